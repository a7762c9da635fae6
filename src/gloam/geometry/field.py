"""The squares to which a viewer has line of sight (G3).

A sweep from each eye settles the squares whose centres it sees, and rules out those that it never enters.
Only the fringe between them takes the test of one pair.
"""

from typing import TYPE_CHECKING

import numpy as np
from numba import types
from numpy.typing import ArrayLike, NDArray

from gloam.geometry.compile import entry
from gloam.geometry.index import GRID, Grid
from gloam.geometry.lattice import EXTENT, UNIT, Ints, snapped
from gloam.geometry.outward import GLIMPSED, MARKS, SEEN, TABLES, Marks, scratch, sweep_quarter, view_from
from gloam.geometry.raster import Raster, enclosing
from gloam.geometry.spaces import EYES, eye_of, space_at
from gloam.geometry.spans import Table

if TYPE_CHECKING:
    from gloam.geometry.walls import Walls

_IN_SIGHT = 8


def field_of_view(walls: "Walls", origins: ArrayLike, reach: int | None = None) -> Raster:
    """The squares of the map that any of the origins has line of sight to, within `reach` squares each way."""
    marks = np.zeros(walls.size, np.uint8)
    units = int(3 * EXTENT if reach is None else min(reach, 3 * EXTENT)) * UNIT
    boxes = []
    for x, y in snapped(origins, "origins").tolist():
        while True:
            fringe = scratch.points
            count, left, top, right, bottom = _look(walls.grid, x, y, units, *scratch.tables, marks, fringe)
            if count >= 0:
                break
            scratch.grow()
        fringe = fringe[:count]
        found = fringe[walls.line_of_sight(np.full((count, 2), (x / UNIT, y / UNIT)), fringe)].astype(int)
        marks[found[:, 0], found[:, 1]] = _IN_SIGHT
        if left < right and top < bottom:
            boxes.append((left, top, right - left, bottom - top))
    left, top, width, height = enclosing(boxes)
    cells = marks[left : left + width, top : top + height] != 0
    columns, rows = np.flatnonzero(cells.any(1)), np.flatnonzero(cells.any(0))
    if not len(columns):
        return Raster.zeros((0, 0, 0, 0))
    cells = cells[columns[0] : columns[-1] + 1, rows[0] : rows[-1] + 1].copy()
    return Raster(left + int(columns[0]), top + int(rows[0]), cells)


@entry(GRID, *[types.int64] * 3, *TABLES, MARKS, types.float64[:, ::1])
def _look(
    grid: Grid,
    x: int,
    y: int,
    reach: int,
    spans: Table,
    edges: Table,
    recent: NDArray[np.int32],
    marks: Marks,
    fringe: Ints,
) -> tuple[int, int, int, int, int]:
    left, top = max(-((reach - x) // UNIT), 0), max(-((reach - y) // UNIT), 0)
    right, bottom = min((x + reach) // UNIT + 1, marks.shape[0]), min((y + reach) // UNIT + 1, marks.shape[1])
    space = space_at(grid, x, y)
    farthest = 0
    for eye in range(EYES):
        eye_x, eye_y = eye_of(space, eye)
        bounds = left * UNIT, top * UNIT, right * UNIT, bottom * UNIT
        view = view_from(eye_x, eye_y, bounds, False, SEEN | GLIMPSED)
        for quarter in range(4):
            strips = sweep_quarter(grid, view, quarter, spans, edges, recent, marks)
            if not strips:
                return -1, 0, 0, 0, 0
            farthest = max(farthest, strips + 5)
    count = 0
    for i in range(max(x // UNIT - farthest, 0), min(x // UNIT + farthest, marks.shape[0])):
        for j in range(max(y // UNIT - farthest, 0), min(y // UNIT + farthest, marks.shape[1])):
            mark = marks[i, j]
            if mark:
                wanted = left <= i < right and top <= j < bottom
                known = mark & _IN_SIGHT != 0 or (wanted and mark & SEEN != 0)
                marks[i, j] = _IN_SIGHT if known else 0
                if wanted and not known:
                    if count == len(fringe):
                        return -1, 0, 0, 0, 0
                    fringe[count, 0], fringe[count, 1] = i, j
                    count += 1
    left, top = max(left, x // UNIT - farthest), max(top, y // UNIT - farthest)
    return count, left, top, min(right, x // UNIT + farthest), min(bottom, y // UNIT + farthest)
