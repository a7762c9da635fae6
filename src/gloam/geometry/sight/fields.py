"""The squares to which a viewer has line of sight (G3).

A sweep from each eye settles the squares whose centres it sees, and rules out those that it never enters.
Of the fringe between them, open floor is in sight and rock is not. Only the rest takes the test of one pair.
"""

import numpy as np
from numba import types
from numpy.typing import ArrayLike

from gloam.geometry.compile import entry, kernel
from gloam.geometry.corner_lines.reject import INNER
from gloam.geometry.index import GRID, Grid
from gloam.geometry.lattice import EXTENT, UNIT, snapped
from gloam.geometry.raster import Raster
from gloam.geometry.rays import is_touched
from gloam.geometry.sight.behind_walls import is_behind_wall
from gloam.geometry.sight.sweep.outline import POINTS, Points
from gloam.geometry.sight.sweep.spans import Records
from gloam.geometry.sight.sweep.square_marks import ENTERED, GLIMPSED, MARKS, SEEN, Marks
from gloam.geometry.sight.sweep.strips import TABLES, scratch, sweep_quarter, viewpoint
from gloam.geometry.spaces import EYES, eye_of, space_at
from gloam.geometry.walls import Walls

_IN_SIGHT = 16

Extent = tuple[int, int, int, int]
"""The left, top, right and bottom of some squares, the last two just outside."""

_EXTENT = types.UniTuple(types.int64, 4)  # type: ignore[no-untyped-call]


def field_of_view(walls: Walls, origins: ArrayLike, reach: int | None = None) -> Raster:
    """The squares of the map to which any origin has line of sight, within `reach` squares each way."""
    marks = np.zeros(walls.size, np.uint8)
    units = int(3 * EXTENT if reach is None else min(reach, 3 * EXTENT)) * UNIT
    extent = (*walls.size, 0, 0)
    for x, y in snapped(origins, "origins").tolist():
        while True:
            tables, points = scratch.tables, scratch.points
            count, grown_extent = _mark_sight(walls.grid, x, y, units, *tables, marks, points, extent)
            if count >= 0:
                break
            scratch.grow()
        extent = grown_extent
        if count:
            fringe = points[:count]
            extent = _mark_fringe(marks, fringe, walls.line_of_sight([(x / UNIT, y / UNIT)], fringe), extent)
    left, top, right, bottom = extent if extent[2] else (0, 0, 0, 0)
    return Raster(left, top, marks[left:right, top:bottom] == _IN_SIGHT)


@kernel
def _with_square(extent: Extent, x: int, y: int) -> Extent:
    return min(extent[0], x), min(extent[1], y), max(extent[2], x + 1), max(extent[3], y + 1)


@entry(GRID, *[types.int64] * 3, *TABLES, MARKS, POINTS, _EXTENT)
def _mark_sight(
    grid: Grid,
    x: int,
    y: int,
    reach: int,
    spans: Records,
    edges: Records,
    recent: Records,
    marks: Marks,
    fringe: Points,
    extent: Extent,
) -> tuple[int, Extent]:
    """Mark what is surely in sight of one square, and list what is in doubt.

    Returns how many are listed, or -1 if out of room, and the extent grown to hold those marked.
    """
    left, top = max(-((reach - x) // UNIT), 0), max(-((reach - y) // UNIT), 0)
    right, bottom = min((x + reach) // UNIT + 1, marks.shape[0]), min((y + reach) // UNIT + 1, marks.shape[1])
    space, bounds = space_at(grid, x, y), (left * UNIT, top * UNIT, right * UNIT, bottom * UNIT)
    farthest = 0
    for eye in range(EYES):
        eye_x, eye_y = eye_of(space, eye)
        view = viewpoint(eye_x, eye_y, bounds, False, GLIMPSED)
        for quarter in range(4):
            strips = sweep_quarter(grid, view, quarter, spans, edges, recent, marks)
            if not strips:
                return -1, extent
            farthest = max(farthest, strips + 5)
    count = 0
    for i in range(max(x // UNIT - farthest, 0), min(x // UNIT + farthest, marks.shape[0])):
        for j in range(max(y // UNIT - farthest, 0), min(y // UNIT + farthest, marks.shape[1])):
            mark = marks[i, j]
            if not mark:
                continue
            marks[i, j] = mark & _IN_SIGHT
            if not (left <= i < right and top <= j < bottom):
                continue
            if mark & (_IN_SIGHT | SEEN) or (mark & ENTERED and not is_touched(grid, i, j, INNER)):
                marks[i, j], extent = _IN_SIGHT, _with_square(extent, i, j)
            elif not is_behind_wall(grid, x, y, i, j):
                if count == len(fringe):
                    return -1, extent
                fringe[count, 0], fringe[count, 1] = i, j
                count += 1
    return count, extent


@entry(MARKS, POINTS, types.boolean[::1], _EXTENT)
def _mark_fringe(marks: Marks, fringe: Points, in_sight: Records, extent: Extent) -> Extent:
    """Mark those squares of the fringe that proved to be in sight, and grow the extent to hold them."""
    for row in range(len(fringe)):
        if in_sight[row]:
            i, j = int(fringe[row, 0]), int(fringe[row, 1])
            marks[i, j], extent = _IN_SIGHT, _with_square(extent, i, j)
    return extent
