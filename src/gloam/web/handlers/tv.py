"""Steering the TV, and sizing its squares."""

from typing import Annotated

from pydantic import Field

from gloam.errors import InputError
from gloam.play.actions.command import Name
from gloam.web.handlers.registry import Caller, handler

Extent = Annotated[float, Field(gt=0, le=10_000)]


@handler(changes=True)
def steer(
    caller: Caller, *, floor: Name | None = None, centre: tuple[float, float] | None = None, fit: bool = False
) -> None:
    """Point the TV at a place. With none, it follows the party."""
    caller.table.steering = {"floor": floor, "centre": centre and list(centre), "fit": fit}


@handler(changes=True)
def size_tv(caller: Caller, *, inches: float) -> None:
    if not 5 <= inches <= 300:
        raise InputError(f"A TV's diagonal is from 5 to 300 inches, not {inches:g}.")
    caller.table.settings.update({"tv_inches": inches})


@handler(who=("tv",), changes=True)
def measure(caller: Caller, *, across: Extent, down: Extent) -> None:
    """The TV says how many squares it shows, so that the GM's map can frame them."""
    caller.table.tv_squares = across, down
