"""Letting phones in, handing out links, and steering the TV."""

from typing import Annotated, Literal

import segno
from pydantic import Field

from gloam.errors import InputError, unknown
from gloam.play.actions.command import Name
from gloam.web.handlers.registry import Caller, handler
from gloam.web.network import is_loopback
from gloam.web.seats import GM, TV, Role, Seat

Extent = Annotated[float, Field(gt=0, le=10_000)]
_GOING_AWAY = 1001


def _seat(caller: Caller, role: Role, name: str) -> Seat:
    if role != "play":
        return GM if role == "gm" else TV
    seats = {seat.name: seat for seat in caller.table.session.players} if caller.table.session else {}
    if name not in seats:
        raise unknown("player", name, seats)
    return seats[name]


@handler(changes=True)
async def let_in(caller: Caller, *, lan: bool) -> None:
    await caller.table.network.let_in(lan)
    for connection in caller.table.connections if not lan else ():
        if not (connection.socket.client and is_loopback(connection.socket.client.host)):
            connection.close(_GOING_AWAY)


@handler()
def qr_code(caller: Caller, *, role: Literal["play", "tv"], name: str = "") -> str:
    link = caller.table.link(_seat(caller, role, name))
    return segno.make_qr(link, error="m").svg_data_uri(border=3, light="#fff", omitsize=True)


@handler(changes=True)
def revoke(caller: Caller, *, role: Role, name: str = "") -> str:
    """End a seat's link, and close the pages that used it."""
    seat = _seat(caller, role, name)
    caller.table.keys.revoke(seat)
    if seat == GM:
        caller.connection.key = caller.table.keys.key(GM)
    return caller.table.keys.path(seat)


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
