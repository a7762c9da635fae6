"""Tactical answers, and the map's check. They can be slow, so a scout asks each of its own copy."""

from collections.abc import Callable
from typing import Any, TypeVar

from gloam.game import Game
from gloam.play.actions.command import Name, Where
from gloam.views.surroundings import Json
from gloam.web.handlers.registry import PLAYERS, Asker, question

T = TypeVar("T")


async def _aside(asker: Asker, job: Callable[[Game], T]) -> T:
    return await asker.table.scouts.ask(lambda: asker.game, job)


@question(who=PLAYERS)
async def hide_spots(asker: Asker, *, name: Name, reach: int | None = None) -> Json:
    return await _aside(asker, lambda game: game.hide_spots(name, reach=reach, seat=asker.seat).to_dict())


@question(who=PLAYERS)
async def sneak_path(asker: Asker, *, name: Name, square: Where) -> Json:
    return await _aside(asker, lambda game: game.sneak_path(name, square, seat=asker.seat).to_dict())


@question(who=PLAYERS)
async def dark_corners(asker: Asker, *, side: Name = "party", reach: int = 12) -> Json:
    def ask(game: Game) -> Json:
        with game.reading(asker.seat) as play:
            play.shown_floor = asker.connection.floor if asker.connection.floor in play.floors else None
            return game.dark_corners(side, reach=reach, seat=asker.seat).to_dict()

    return await _aside(asker, ask)


@question(who=PLAYERS)
async def what_if(asker: Asker, *, action: str | dict[str, Any], color: Name | None = None) -> Json:
    """A player knows another's light only by its `color`, which then stands for the action's item."""

    def suppose(game: Game) -> Json:
        kinds = {row.color: kind for kind, row in game.rules.tables.lights.items()}
        item = {"item": kinds.get(color, "light")} if color else {}
        return game.what_if(action if isinstance(action, str) else action | item, seat=asker.seat).to_dict()

    return await _aside(asker, suppose)


@question()
async def check(asker: Asker, *, floor: Name) -> list[Json]:
    return await _aside(asker, lambda game: [fault.to_dict() for fault in game.check(floor)])
