"""Tactical answers, and the map's check. They can be slow, so each runs on a worker's copy of the game."""

from collections.abc import Callable
from typing import TypeVar

from gloam.check.faults import FaultJson
from gloam.game import Game
from gloam.play.actions.command import Name, Where
from gloam.play.actions.ignite import LightCommand
from gloam.tactics.dark_corners import DarkCornersJson
from gloam.tactics.hide_spots import HideSpotsJson
from gloam.tactics.sneaking import SneakPathJson
from gloam.tactics.what_if import WhatIfJson
from gloam.web.handlers.registry import PLAYERS, Caller, SentAction, handler

T = TypeVar("T")


async def _on_worker(caller: Caller, job: Callable[[Game], T]) -> T:
    return await caller.table.workers.run(lambda: caller.game, job)


@handler(who=PLAYERS)
async def hide_spots(caller: Caller, *, name: Name, reach: int | None = None) -> HideSpotsJson:
    return await _on_worker(
        caller, lambda game: game.hide_spots(name, reach=reach, seat=caller.seat).to_dict()
    )


@handler(who=PLAYERS)
async def sneak_path(caller: Caller, *, name: Name, square: Where) -> SneakPathJson:
    return await _on_worker(caller, lambda game: game.sneak_path(name, square, seat=caller.seat).to_dict())


@handler(who=PLAYERS)
async def dark_corners(caller: Caller, *, side: Name = "party", reach: int = 12) -> DarkCornersJson:
    def job(game: Game) -> DarkCornersJson:
        floor = caller.connection.floor if caller.connection.floor in game.floors else None
        return game.dark_corners(side, reach=reach, seat=caller.seat, floor=floor).to_dict()

    return await _on_worker(caller, job)


@handler(who=PLAYERS)
async def what_if(caller: Caller, *, action: SentAction, color: Name | None = None) -> WhatIfJson:
    """A player knows another's light only by its `color`, which then stands for the action's item."""

    def job(game: Game) -> WhatIfJson:
        supposed = action
        if color and isinstance(action, LightCommand):
            kinds = {row.color: kind for kind, row in game.rules.tables.lights.items()}
            supposed = action.model_copy(update={"item": kinds.get(color, "light")})
        return game.what_if(supposed, seat=caller.seat).to_dict()

    return await _on_worker(caller, job)


@handler()
async def check(caller: Caller, *, floor: Name) -> list[FaultJson]:
    return await _on_worker(caller, lambda game: [fault.to_dict() for fault in game.check(floor)])
