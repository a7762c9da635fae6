"""Which patches of floor a viewer is shown. A patch is named by its square and its witness's slot."""

from typing import TYPE_CHECKING

import numpy as np
from numba import types
from numpy.typing import ArrayLike, NDArray

from gloam.geometry.compile import entry, inline, kernel
from gloam.geometry.index import GRID, Grid, ends_of, is_present, piece_at, run_at
from gloam.geometry.lattice import HALF, UNIT, Ints, side, snapped
from gloam.geometry.raster import Raster
from gloam.geometry.rays import is_clear, nudged
from gloam.geometry.spaces import EYES, eye_of, space_at
from gloam.geometry.steps import is_open_between

if TYPE_CHECKING:
    from gloam.geometry.walls import Walls

_NEAR, _FAR = UNIT // 256, UNIT - UNIT // 256
WITNESS_X = (HALF, _NEAR, _FAR, _NEAR, _FAR, HALF, _NEAR, _FAR, HALF)
WITNESS_Y = (HALF, _NEAR, _NEAR, _FAR, _FAR, _NEAR, HALF, HALF, _FAR)
"""Where each slot's witness stands in its square: the centre, the corners, then the edges' middles."""

_SLOTS = len(WITNESS_X)
_ROWS = types.int64[:, ::1]


def seen_patches(walls: "Walls", origins: ArrayLike, seen: Raster) -> Ints:
    """Sorted rows of x, y and slot for the squares that walls touch, in and beside the seen ones.

    Slot 0 is a seen square's own space. The others are offcuts: floor that is seen, and joins a seen square,
    but that a wall cuts off from its own square's centre.
    """
    corners = snapped(origins, "origins")
    cells = np.require(seen.cells, np.bool_, "CW")
    points = np.empty((_SLOTS + EYES * len(corners), 2), np.int64)
    rows = np.empty((512, 3), np.int64)
    while (count := _list(walls.grid, *walls.size, corners, seen.x, seen.y, cells, points, rows)) > len(rows):
        rows = np.empty((count, 3), np.int64)
    return rows[:count]


@inline
def _is_touched(grid: Grid, left: int, top: int) -> bool:
    """Whether a wall touches the square with this corner, edges included."""
    x, y = left + HALF, top + HALF
    first, last = run_at(grid, x, y)
    for item in range(first, last):
        x0, y0, x1, y1 = ends_of(grid, piece_at(grid, item))
        if (
            (abs(x0 + x1 - 2 * x) <= UNIT + abs(x1 - x0))
            & (abs(y0 + y1 - 2 * y) <= UNIT + abs(y1 - y0))
            & (abs(side(x0, y0, x1, y1, x, y)) <= HALF * (abs(x1 - x0) + abs(y1 - y0)))
        ) and is_present(grid, piece_at(grid, item)):
            return True
    return False


@inline
def _seen_around(seen: NDArray[np.bool_], i: int, j: int) -> int:
    """Bit 3a + b is set when the square a - 1 to the right and b - 1 down is seen."""
    around = 0
    for a in range(max(i - 1, 0), min(i + 2, seen.shape[0])):
        for b in range(max(j - 1, 0), min(j + 2, seen.shape[1])):
            around |= int(seen[a, b]) << (3 * (a - i + 1) + b - j + 1)
    return around


@kernel
def _joins(grid: Grid, left: int, top: int, around: int, x: int, y: int) -> bool:
    """Whether the centre of a seen square beside this one sees a point."""
    for bit in range(9):
        if around >> bit & 1 and bit != 4:
            centre = nudged(grid, left + (bit // 3 - 1) * UNIT + HALF, top + (bit % 3 - 1) * UNIT + HALF)
            if is_clear(grid, x, y, centre[0], centre[1], True):
                return True
    return False


@entry(GRID, types.int64, types.int64, _ROWS, types.int64, types.int64, types.boolean[:, ::1], _ROWS, _ROWS)
def _list(
    grid: Grid,
    width: int,
    height: int,
    origins: Ints,
    seen_x: int,
    seen_y: int,
    seen: NDArray[np.bool_],
    points: Ints,
    rows: Ints,
) -> int:
    """Fill `rows` as far as it goes, and return how many it needs.

    `points` is room for one square's witnesses, and then for the eyes.
    """
    for origin in range(len(origins)):
        space = space_at(grid, origins[origin, 0], origins[origin, 1])
        for eye in range(EYES):
            row = _SLOTS + EYES * origin + eye
            points[row, 0], points[row, 1] = eye_of(space, eye)
    count = 0
    for i in range(max(seen_x - 1, 0), min(seen_x + seen.shape[0] + 1, width)):
        for j in range(max(seen_y - 1, 0), min(seen_y + seen.shape[1] + 1, height)):
            around = _seen_around(seen, i - seen_x, j - seen_y)
            if not around or not _is_touched(grid, i * UNIT, j * UNIT):
                continue
            listed = 0
            for slot in range(_SLOTS):
                x, y = nudged(grid, i * UNIT + WITNESS_X[slot], j * UNIT + WITNESS_Y[slot])
                wanted = True
                for earlier in range(listed):
                    if is_open_between(grid, points[earlier, 0], points[earlier, 1], x, y):
                        wanted = False
                        break
                if slot == 0:
                    wanted = around & 16 != 0
                elif wanted:
                    wanted = False
                    if _joins(grid, i * UNIT, j * UNIT, around, x, y):
                        for row in range(_SLOTS, len(points)):
                            if is_clear(grid, points[row, 0], points[row, 1], x, y, False):
                                wanted = True
                                break
                if wanted or slot == 0:
                    points[listed, 0], points[listed, 1] = x, y
                    listed += 1
                if wanted and count < len(rows):
                    rows[count, 0], rows[count, 1], rows[count, 2] = i, j, slot
                count += wanted
    return count
