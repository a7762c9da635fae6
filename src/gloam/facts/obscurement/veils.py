"""The areas, fences and weather that a target is in or behind (O1, O2)."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gloam.facts.corner_lines import (
    EVERY_CORNER,
    NONE,
    TOTAL,
    Lines,
    at_any_level,
    corners_with,
    cover_by,
    looked_along,
)
from gloam.facts.creature_arrays import CreatureArrays, Rows
from gloam.facts.facts import Facts
from gloam.facts.obscurement.areas import Obscurement
from gloam.facts.obscurement.fences import Fence
from gloam.facts.obscurement.volumes import Volume
from gloam.geometry.raster import boxes_touching, overlap

_TARGET_IN, _VIEWER_IN, _COVER_SHIFT = 16, 32, 6


class Veil(NamedTuple):
    """One area, fence or weather that bears on a pair."""

    kind: str
    corners: int
    """A bit for each of the viewer's corners from which it counts."""
    around_target: bool
    around_viewer: bool
    most_cover: int
    """O2: what a solid square would give in its place. It bears on cover, and never on sight."""

    @staticmethod
    def unpack(kind: str, code: int) -> "Veil":
        around_target, around_viewer = bool(code & _TARGET_IN), bool(code & _VIEWER_IN)
        return Veil(kind, code & EVERY_CORNER, around_target, around_viewer, code >> _COVER_SHIFT)


@lru_cache(maxsize=1 << 12)
def veils_of(kinds: tuple[str, ...], codes: tuple[int, ...]) -> tuple[Veil, ...]:
    """A situation's veils, from the code of each thing that may be in the way."""
    return tuple(sorted({Veil.unpack(kind, code) for kind, code in zip(kinds, codes, strict=True) if code}))


def veil_codes(corners: Any, around_target: Any, around_viewer: Any, most_cover: Any = NONE) -> Any:
    """What `Veil.unpack` reads, for arrays or for one. What is around a target counts from every corner."""
    target, viewer = np.uint8(EVERY_CORNER | _TARGET_IN), np.uint8(_VIEWER_IN)
    return corners | around_target * target | around_viewer * viewer | most_cover << _COVER_SHIFT


def weather_codes(target_outdoors: Any, viewer_outdoors: Any) -> Any:
    return veil_codes(viewer_outdoors * np.uint8(EVERY_CORNER), target_outdoors, viewer_outdoors)


def corners_in_or_behind(codes: NDArray[Any]) -> NDArray[Any]:
    """The corners that are in a thing or look through it, unless the target is in it."""
    corners = np.where(codes & _VIEWER_IN, EVERY_CORNER, codes & EVERY_CORNER)
    return np.where(codes & _TARGET_IN, 0, corners)


class Hit(NamedTuple):
    """One thing, and for each row a number that `Veil.unpack` reads: 0 where it has no bearing."""

    kind: str
    thing: Obscurement | Fence | None
    """None for the weather."""
    codes: NDArray[Any]


def find_veils(facts: Facts, arrays: CreatureArrays, rows: Rows, blocked: Lines) -> Iterator[Hit]:
    """All that bears on any of the rows. `blocked` holds the corner lines that walls stop."""
    if weather := facts.scene.floor.weather:
        sky = facts.lighting.sky
        target, viewer = sky.is_outdoors(rows.b, rows.bz), sky.is_outdoors(rows.a, rows.az)
        yield Hit(weather, None, weather_codes(target, viewer))
    if not (facts.obscurements or facts.fences) or not len(blocked):
        return
    boxes, along = rows.boxes, looked_along(blocked)
    (x, y), (right, bottom) = boxes[:, :2].min(0).tolist(), (boxes[:, :2] + boxes[:, 2:]).max(0).tolist()
    whole = (x, y, right - x, bottom - y)
    things: list[Obscurement | Fence] = [*facts.obscurements, *facts.fences]
    for thing in things:
        if not overlap(thing.box, whole):
            continue
        near = boxes_touching(boxes, [thing.box])
        if isinstance(thing, Obscurement) and thing.exempt:
            near &= ~arrays.named(thing.exempt)[rows.viewer]
        codes = np.zeros(len(near), np.int64)
        codes[near] = _through_thing(facts, thing, rows.only(near), along[near])
        if codes.any():
            yield Hit(thing.kind, thing, codes)


def _through_thing(facts: Facts, thing: Obscurement | Fence, rows: Rows, along: Lines) -> NDArray[Any]:
    """Each row's code, by the corner lines that it looks `along`."""
    if isinstance(thing, Fence):
        crossed, most = thing.between(rows)
        corners = corners_with(crossed & at_any_level(along))
        return np.where(corners > 0, veil_codes(corners, False, False, most), 0)
    codes = through_volume(thing.volume, rows, along)
    if thing.kind in facts.params.obstacles:
        counts = codes & EVERY_CORNER > 0
        most, behind = np.where(counts, TOTAL, NONE), counts & (codes & (_TARGET_IN | _VIEWER_IN) == 0)
        most[behind] = cover_by(*thing.as_walls.sightlines(rows.a[behind], rows.b[behind]))
        codes = codes | most << _COVER_SHIFT
    return codes


def through_volume(volume: Volume, rows: Rows, along: Lines) -> NDArray[Any]:
    """The same, leaving cover out."""
    _, a, b, az, bz = rows
    corners = corners_with(volume.lines_through(a, b, az, bz, along))
    codes: NDArray[Any] = veil_codes(corners, volume.holds(b, bz), volume.holds(a, az))
    return codes
