"""Tactical answers, and the map's check. They can be slow, so a scout asks each of its own copy."""

from collections.abc import Callable
from typing import Any, TypeVar

from gloam.game import Game
from gloam.play.actions.command import Name, Where
from gloam.views.surroundings import Json
from gloam.web.handlers.registry import PLAYERS, Caller, handler

T = TypeVar("T")


async def _aside(caller: Caller, job: Callable[[Game], T]) -> T:
    return await caller.table.workers.ask(lambda: caller.game, job)


@handler(who=PLAYERS)
async def hide_spots(caller: Caller, *, name: Name, reach: int | None = None) -> Json:
    return await _aside(caller, lambda game: game.hide_spots(name, reach=reach, seat=caller.seat).to_dict())


@handler(who=PLAYERS)
async def sneak_path(caller: Caller, *, name: Name, square: Where) -> Json:
    return await _aside(caller, lambda game: game.sneak_path(name, square, seat=caller.seat).to_dict())


@handler(who=PLAYERS)
async def dark_corners(caller: Caller, *, side: Name = "party", reach: int = 12) -> Json:
    def ask(game: Game) -> Json:
        with game.reading(caller.seat) as txn:
            txn.shown_floor = caller.connection.floor if caller.connection.floor in txn.floors else None
            return game.dark_corners(side, reach=reach, seat=caller.seat).to_dict()

    return await _aside(caller, ask)


@handler(who=PLAYERS)
async def what_if(caller: Caller, *, action: str | dict[str, Any], color: Name | None = None) -> Json:
    """A player knows another's light only by its `color`, which then stands for the action's item."""

    def suppose(game: Game) -> Json:
        kinds = {row.color: kind for kind, row in game.rules.tables.lights.items()}
        item = {"item": kinds.get(color, "light")} if color else {}
        return game.what_if(action if isinstance(action, str) else action | item, seat=caller.seat).to_dict()

    return await _aside(caller, suppose)


@handler()
async def check(caller: Caller, *, floor: Name) -> list[Json]:
    return await _aside(caller, lambda game: [fault.to_dict() for fault in game.check(floor)])
