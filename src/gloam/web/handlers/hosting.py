"""Letting phones in, handing out links, and steering the TV."""

from typing import Annotated, Literal

import segno
from pydantic import Field

from gloam.errors import InputError, unknown
from gloam.play.actions.command import Name
from gloam.web.handlers.registry import Asker, question
from gloam.web.network import is_loopback
from gloam.web.seats import GM, TV, Role, Seat

Extent = Annotated[float, Field(gt=0, le=10_000)]
_GOING_AWAY = 1001


def _seat(asker: Asker, role: Role, name: str) -> Seat:
    if role != "play":
        return GM if role == "gm" else TV
    seats = {seat.name: seat for seat in asker.table.sitting.players} if asker.table.sitting else {}
    if name not in seats:
        raise unknown("player", name, seats)
    return seats[name]


@question(changes=True)
async def let_in(asker: Asker, *, lan: bool) -> None:
    await asker.table.network.let_in(lan)
    for connection in asker.table.connections if not lan else ():
        if not (connection.socket.client and is_loopback(connection.socket.client.host)):
            connection.close(_GOING_AWAY)


@question()
def qr_code(asker: Asker, *, role: Literal["play", "tv"], name: str = "") -> str:
    link = asker.table.link(_seat(asker, role, name))
    return segno.make_qr(link, error="m").svg_data_uri(border=3, light="#fff", omitsize=True)


@question(changes=True)
def revoke(asker: Asker, *, role: Role, name: str = "") -> str:
    """End a seat's link, and close the pages that used it."""
    seat = _seat(asker, role, name)
    asker.table.keys.revoke(seat)
    if seat == GM:
        asker.connection.key = asker.table.keys.key(GM)
    return asker.table.keys.path(seat)


@question(changes=True)
def steer(
    asker: Asker, *, floor: Name | None = None, centre: tuple[float, float] | None = None, fit: bool = False
) -> None:
    """Point the TV at a place. With none, it follows the party."""
    asker.table.steering = {"floor": floor, "centre": centre and list(centre), "fit": fit}


@question(changes=True)
def size_tv(asker: Asker, *, inches: float) -> None:
    if not 5 <= inches <= 300:
        raise InputError(f"A TV's diagonal is from 5 to 300 inches, not {inches:g}.")
    asker.table.settings.update({"tv_inches": inches})


@question(who=("tv",), changes=True)
def measure(asker: Asker, *, across: Extent, down: Extent) -> None:
    """The TV says how many squares it shows, so that the GM's map can frame them."""
    asker.table.tv_squares = [across, down]
