"""A Foundry wall as a barrier: the nearest kind, with whatever differs from it stated."""

from typing import Literal

from gloam.formats.foundry.canvas import Canvas
from gloam.formats.foundry.records import LIMITED, NONE, PROXIMITY, REVERSE_PROXIMITY, Wall
from gloam.scene import BARRIER_KINDS, Barrier, Stop

_DOOR, _SECRET_DOOR = 1, 2
_OPEN, _LOCKED = 1, 2
_STOPS: dict[int, Stop] = {NONE: "none", LIMITED: "terrain", PROXIMITY: "none", REVERSE_PROXIMITY: "none"}
_KINDS = {"full": "wall", "terrain": "terrain wall", "none": "invisible wall"}
_SIDES: dict[int, Literal["left", "right"]] = {1: "left", 2: "right"}


def barrier_of(wall: Wall, canvas: Canvas, *, low: bool) -> Barrier | None:
    """None for a wall that stops nothing but sound. A `low` one does not reach eye height."""
    points = canvas.point(*wall.c[:2]), canvas.point(*wall.c[2:])
    sight, light = _STOPS.get(wall.sight, "full"), _STOPS.get(wall.light, "full")
    stops_movement = wall.move != NONE
    if wall.door == _SECRET_DOOR:
        kind = "secret door"
    elif wall.sight in (PROXIMITY, REVERSE_PROXIMITY):
        kind = "window"
    elif wall.door == _DOOR:
        kind = "door"
    elif sight == light == "none" and not stops_movement:
        return None
    elif low and sight != "none":
        return Barrier(points, "low wall", stops_movement=stops_movement or None)
    else:
        kind = _KINDS[sight]
    usual = BARRIER_KINDS[kind]
    return Barrier(
        points,
        kind,
        # Plain walls can carry a door's state, left over from when they were doors.
        open=usual.opening and bool(wall.door) and wall.ds == _OPEN,
        locked=usual.opening and bool(wall.door) and wall.ds == _LOCKED,
        sight=None if sight == usual.sight else sight,
        light=None if light == sight == usual.sight else light,
        stops_movement=None if stops_movement else False,
        blocks_from=_SIDES.get(wall.dir),
    )
