"""The integer lattice on which every geometric question is decided.

Bit budget: a coordinate lies within EXTENT squares of the origin, so it fits int32, a difference of two is
under 2**30.8, and a cross or dot product of differences is under 2**62.5. A product of two of those would
overflow silently, so no kernel forms one. Floats may steer a search; only integers decide.
"""

from typing import Any

import numpy as np
from numba import types
from numpy.typing import ArrayLike, NDArray

from gloam import limits
from gloam.errors import InputError, LimitError
from gloam.geometry.compile import entry, inline

UNIT = 806_400
"""Lattice units to a square. It holds tenths, 256ths and the common pixel grids exactly."""

HALF = UNIT // 2
EXTENT = limits.SQUARES_A_SIDE + 100

ROWS = types.int64[:, ::1]
"""Numba's type for a two-dimensional `Ints`."""

Ints = NDArray[np.int64]
Point = tuple[int, int]
Segment = tuple[int, int, int, int]


def snapped(values: ArrayLike, what: str, *, columns: int = 2) -> Ints:
    """Rows of coordinates in squares as a new (n, columns) array in lattice units. One bare row will do."""
    try:
        rows: NDArray[Any] = np.asarray(values, np.float64, order="C")
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"The {what} must be numbers, in rows of {columns}.") from None
    if rows.shape in ((0,), (columns,)):
        rows = rows.reshape(-1, columns)
    if rows.ndim != 2 or rows.shape[1] != columns:
        raise InputError(f"The {what} must have the shape (n, {columns}), not {rows.shape}.")
    units = np.empty(rows.shape, np.int64)
    if (bad := _snap(rows.ravel(), units.ravel())) >= 0:
        problem = f"Row {bad // columns} of the {what} holds {rows.flat[bad]:g}, which is"
        if not np.isfinite(rows.flat[bad]):
            raise InputError(f"{problem} not a finite number.")
        raise LimitError(f"{problem} past Gloam's limit of {limits.SQUARES_A_SIDE:,} squares a side.")
    return units


@entry(types.Array(types.float64, 1, "C", readonly=True), types.int64[::1])
def _snap(values: NDArray[np.float64], units: Ints) -> int:
    """Fill in the nearest lattice units. Returns the place of the first value that has none, or -1."""
    for place in range(len(values)):
        if not abs(values[place]) <= EXTENT:
            return place
        units[place] = round(values[place] * UNIT)
    return -1


def snapped_point(point: ArrayLike, what: str) -> tuple[int, int]:
    """One point in squares, in lattice units."""
    rows = snapped(point, what)
    if len(rows) != 1:
        raise InputError(f"The {what} must be one pair of x and y, not {len(rows)}.")
    x, y = rows[0].tolist()
    return x, y


@inline
def side(ax: int, ay: int, bx: int, by: int, px: int, py: int) -> int:
    """Positive when p is right of the line from a to b (y runs down), negative when left, 0 on it."""
    return (bx - ax) * (py - ay) - (by - ay) * (px - ax)


@inline
def along(ax: int, ay: int, bx: int, by: int, px: int, py: int) -> int:
    """How far p lies along the line from a to b: 0 at a, and the squared length at b."""
    return (bx - ax) * (px - ax) + (by - ay) * (py - ay)


@inline
def same_side(first: int, second: int) -> bool:
    """Whether two results of `side` put their points strictly on one side."""
    return ((first > 0) & (second > 0)) | ((first < 0) & (second < 0))


@inline
def touches(ax: int, ay: int, bx: int, by: int, px: int, py: int, qx: int, qy: int) -> bool:
    """Whether the segments ab and pq share a point. ab may be a single point; pq may not."""
    if same_side(side(ax, ay, bx, by, px, py), side(ax, ay, bx, by, qx, qy)):
        return False
    side_a, side_b = side(px, py, qx, qy, ax, ay), side(px, py, qx, qy, bx, by)
    if side_a != 0 or side_b != 0:
        return not same_side(side_a, side_b)
    at_a, at_b = along(px, py, qx, qy, ax, ay), along(px, py, qx, qy, bx, by)
    return max(at_a, at_b) >= 0 and min(at_a, at_b) <= along(px, py, qx, qy, qx, qy)


@inline
def meets_box(x0: int, y0: int, x1: int, y1: int, x: int, y: int, half: int) -> bool:
    """Whether a segment comes within `half` units of the point (x, y) along both axes."""
    width, height = abs(x1 - x0), abs(y1 - y0)
    near = (abs(x0 + x1 - 2 * x) <= width + 2 * half) & (abs(y0 + y1 - 2 * y) <= height + 2 * half)
    return near and abs(side(x0, y0, x1, y1, x, y)) <= half * (width + height)
