"""What a GM would call a thing on the map: "the pillar at F3", "Ranger's torch"."""

import math
import re
from collections.abc import Callable, Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

from gloam.facts.ground import Column, Columns
from gloam.facts.layout import Layout
from gloam.facts.light.carried_and_fixed import Source
from gloam.facts.obscurement.areas import MappedArea
from gloam.facts.traced_lines import Trace
from gloam.geometry import Walls
from gloam.scene import Barrier, Point, Square, square_name
from gloam.scene.squares import centre_of, in_feet, square_of
from gloam.text import the

_Blame = Callable[[int], bool]
_PLAIN_WALL = re.compile(r"the ([\d.]+ ft )?wall at")
_PILLAR_SQUARES = 4
_PILLAR_WIDTH = 2.2
_HEIGHTS_A_SQUARE = 4
"""A steep line is at many heights over one square."""


def name_barrier(barrier: Barrier, near: Point | None = None) -> str:
    xs, ys = zip(*barrier.points, strict=True)
    kind, point = barrier.kind, near or barrier.middle
    ring = len(xs) > 3 and barrier.points[0] == barrier.points[-1]
    if kind == "wall" and ring and max(max(xs) - min(xs), max(ys) - min(ys)) <= _PILLAR_WIDTH:
        kind, point = "pillar", ((max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2)
    elif barrier.is_opening:
        point = barrier.middle
    x, y = square_of(point)
    return f"{the(barrier.name or kind)} at {square_name((max(x, 0), max(y, 0)))}"


def _name_solid(layout: Layout, square: Square) -> str:
    block, edge = {square}, [square]
    while edge and len(block) <= _PILLAR_SQUARES:
        x, y = edge.pop()
        beside = {s for s in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)) if layout.is_solid(s)} - block
        block |= beside
        edge += beside
    return f"the {'pillar' if len(block) <= _PILLAR_SQUARES else 'wall'} at {square_name(square)}"


def name_segment(layout: Layout, segment: int, start: Point, end: Point, *, tall: bool = False) -> str:
    """The wall that a segment belongs to, placed where the line from `start` to `end` comes nearest it.

    With `tall`, one that has a top is named with its height.
    """
    relief, ledge = layout.relief, segment - len(layout.shape.owners)
    ends = relief.ledges[ledge, :4] if relief and ledge >= 0 else layout.shape.walls.segments[segment]
    x0, y0, x1, y1 = ends.tolist()
    dx, dy, run, rise = end[0] - start[0], end[1] - start[1], x1 - x0, y1 - y0
    across = run * dy - rise * dx
    share = ((start[0] - x0) * dy - (start[1] - y0) * dx) / across if across else 0.5
    share = min(max(share, 1e-4), 1 - 1e-4)
    x, y = x0 + share * run, y0 + share * rise
    sides = [square_of((x + side * bool(rise), y + side * bool(run))) for side in (0.5, -0.5)]
    if ledge >= 0:
        return f"the ledge at {square_name(max(sides, key=layout.ground.at))}"
    barrier = layout.barrier_of(segment)
    name = (
        name_barrier(barrier, (x, y))
        if barrier
        else _name_solid(layout, next(filter(layout.is_solid, sides)))
    )
    if not (relief and tall and math.isfinite(top := float(relief.tops[segment]))) or (
        barrier and barrier.name
    ):
        return name
    foot = max((each for each in map(layout.ground.at, sides) if each < top), default=top)
    return f"the {in_feet(top - foot)} {name.removeprefix('the ')}"


def name_blockers(
    layout: Layout,
    walls: Walls,
    a: Square,
    b: Square,
    *,
    most: int = 1,
    only: _Blame | None = None,
    trace: Trace | None = None,
) -> list[str]:
    """What stands between two squares, the most telling first. `only` picks the walls and ledges to blame.

    Where heights count, a `trace` among the same walls tells which of them are passed over.
    """
    blockers = trace.blockers() if trace else walls.blockers(a, b)
    if trace and not blockers and (point := trace.through_roofs()):
        return [f"the roof at {square_name(square_of(point))}"]
    names: dict[str, str] = {}
    for segment in ([s for s in blockers if only and only(s)] or blockers)[: 4 * most]:
        name = name_segment(layout, segment, centre_of(a), centre_of(b), tall=bool(trace))
        # Imports cut one wall into many segments, so one plain wall speaks for them all.
        names.setdefault("wall" if _PLAIN_WALL.match(name) else name, name)
    return list(names.values())[:most] or ["a wall"]


def name_source(source: Source) -> str:
    if source.bearer and source.item:
        return f"{source.bearer.name}'s {source.item.title}"
    return f"{the(source.item.title) if source.item else 'the fire'} at {square_name(source.square)}"


def name_area(mapped: MappedArea, near: Point, *, subject: str | None = None) -> str:
    """`subject` is whom the sentence is about, whose aura is then its own."""
    if subject and mapped.area.follows == subject:
        return f"its own {mapped.area.title}"
    if mapped.area.follows:
        return f"{the(mapped.area.title)} around {mapped.area.follows}"
    squares = np.array([mapped.area.at]) if mapped.area.at else mapped.mask.squares()
    x, y = squares[np.abs(squares - near).sum(1).argmin()].tolist()
    return f"{the(mapped.area.title)} at {square_name((x, y))}"


def squares_along(a: Square, b: Square) -> NDArray[np.int64]:
    """The squares nearest the straight line from `a` to `b`, both included."""
    steps = max(abs(a[0] - b[0]), abs(a[1] - b[1]))
    return np.linspace(a, b, steps + 1).round().astype(np.int64)


def name_area_along(
    mapped_areas: Sequence[MappedArea],
    a: Square,
    b: Square,
    az: Column | None = None,
    bz: Column | None = None,
    *,
    subject: str | None = None,
) -> str:
    """The first of these areas on or beside the line from `a` to `b`, at the line's height if it has one."""
    line = squares_along(a, b)
    heights: list[Columns | None] = [None]
    if az and bz:
        line = line.repeat(_HEIGHTS_A_SQUARE, axis=0)
        heights.insert(0, np.linspace(az, bz, len(line)))
    mapped_areas = [mapped for mapped in mapped_areas if mapped.mask.cells.any()]
    for columns, shift in product(heights, ((0, 0), (0, 1), (1, 0), (0, -1), (-1, 0))):
        steps = line + shift
        inside = np.array([mapped.volume.holds(steps, columns) for mapped in mapped_areas])
        if inside.any():
            step, number = np.argwhere(inside.T)[0].tolist()
            return name_area(mapped_areas[number], steps[step], subject=subject)
    return name_area(mapped_areas[0], a)
