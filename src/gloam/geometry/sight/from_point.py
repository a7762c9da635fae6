"""All that one point sees: as a polygon, or as the squares whose centres it sees."""

from functools import cache
from numbers import Real
from typing import Any

import numpy as np
from numba import types
from numpy.typing import ArrayLike, NDArray

from gloam.errors import InputError
from gloam.geometry.compile import entry, unchecked
from gloam.geometry.index import GRID, Grid
from gloam.geometry.lattice import EXTENT, HALF, UNIT, snapped_point
from gloam.geometry.rays import is_clear, nudged
from gloam.geometry.sight.sweep.outline import POINTS, Points, clipped_to_circle, keep_corners
from gloam.geometry.sight.sweep.spans import NOTHING, Records, depth_at, heading
from gloam.geometry.sight.sweep.square_marks import DOUBTFUL, MARKS, SEEN, Marks
from gloam.geometry.sight.sweep.strips import TABLES, scratch, sweep_quarter, viewpoint

Size = tuple[int, int]

_EDGE_OF_WORLD = EXTENT * UNIT
_UNLIMITED = 3 * _EDGE_OF_WORLD
_SLACK = 0.01
_NO_MARKS = np.zeros((0, 0), np.uint8)


def polygon(grid: Grid, size: Size, is_bounded: bool, point: ArrayLike, radius: float | None) -> Points:
    """The (k, 2) corners of all that a point sees, within the map and, if it is given, the radius.

    A map that is not bounded is open all round, so a radius alone limits what is seen on it.
    """
    x, y = _eye(point)
    left, top, right, bottom = 0, 0, size[0] * UNIT, size[1] * UNIT
    if not is_bounded:
        left, top = min(grid.left + UNIT, 0), min(grid.top + UNIT, 0)
    if radius is None:
        return outline_from(grid, x, y, (left, top, right, bottom), False, _SLACK).copy()
    reach = _units(radius)
    if not is_bounded and reach < _UNLIMITED:
        left, top, right, bottom = -_EDGE_OF_WORLD, -_EDGE_OF_WORLD, _EDGE_OF_WORLD, _EDGE_OF_WORLD
    box = reach + HALF
    bounds = max(left, x - box), max(top, y - box), min(right, x + box), min(bottom, y + box)
    corners = outline_from(grid, x, y, bounds, False, _SLACK)
    return clipped_to_circle(corners, x / UNIT, y / UNIT, reach / UNIT)


def squares(
    grid: Grid, size: Size, is_bounded: bool, point: ArrayLike, radius: float | None
) -> NDArray[np.bool_]:
    """A mask, indexed [x, y], of the squares within the radius whose centres a point sees."""
    x, y = _eye(point)
    reach = _UNLIMITED if radius is None else _units(radius)
    width, height = size
    if not is_bounded and reach < _UNLIMITED:
        width = max(width, min((x + reach) // UNIT + 1, EXTENT))
        height = max(height, min((y + reach) // UNIT + 1, EXTENT))
    while True:
        # The kernel leaves each mark as 0 or 1, so the marks are the mask.
        marks = np.zeros((width, height), np.uint8)
        if _unchecked(_mark_squares)(grid, x, y, reach, *scratch.tables, marks):
            return marks.view(np.bool_)
        scratch.grow()


def outline_from(
    grid: Grid, x: int, y: int, bounds: tuple[int, int, int, int], opaque: bool, slack: float
) -> Points:
    """The corners, in squares, of what a lattice point sees, with the point on the outline's right.

    A corner within `slack` units of a straight run is left out. The next sweep overwrites the array.
    """
    while True:
        points = scratch.points
        count = _unchecked(_trace)(grid, x, y, *bounds, opaque, slack, *scratch.tables, _NO_MARKS, points)
        if count >= 0:
            return points[:count]
        scratch.grow()


_unchecked = cache(unchecked)
"""Numba's check of the types, which are fixed here, takes a tenth of `Walls.squares` or `polygon`."""


def _eye(point: Any) -> tuple[int, int]:
    """A point in lattice units. A plain pair of numbers is not worth a trip through NumPy."""
    try:
        x, y = point
        if abs(x) <= EXTENT and abs(y) <= EXTENT:
            return round(float(x) * UNIT), round(float(y) * UNIT)
    except (TypeError, ValueError):
        pass
    return snapped_point(point, "point")


def _units(radius: float) -> int:
    if not isinstance(radius, (int, float, Real)) or not radius >= 0:
        raise InputError(f"The radius must be a number of squares, 0 or more, not {radius!r}.")
    return round(float(radius) * UNIT) if radius < 3 * EXTENT else _UNLIMITED


@entry(GRID, *[types.int64] * 6, types.boolean, types.float64, *TABLES, MARKS, POINTS)
def _trace(
    grid: Grid,
    x: int,
    y: int,
    left: int,
    top: int,
    right: int,
    bottom: int,
    opaque: bool,
    slack: float,
    spans: Records,
    edges: Records,
    recent: NDArray[np.int32],
    no_marks: Marks,
    points: Points,
) -> int:
    """Fill `points` and return their count, or -1 if the tables are too small."""
    x, y = nudged(grid, x, y)
    view = viewpoint(x, y, (left, top, right, bottom), opaque, 0)
    listed, bx, by = 0, np.inf, np.inf
    for quarter in range(4):
        if not sweep_quarter(grid, view, quarter, spans, edges, recent, no_marks):
            return -1
        ux, uy = heading(quarter)
        at = spans[NOTHING].next
        while at != NOTHING:
            stop, start = spans[at].stop, spans[at].start
            while spans[spans[at].next].stop == stop:
                at = spans[at].next
            edge, end = edges[stop], spans[at].end
            at = spans[at].next
            u = depth_at(edge, start)
            ax, ay = x + u * (ux - start * uy), y + u * (uy + start * ux)
            points[np.uint32(listed), 0], points[np.uint32(listed), 1] = ax, ay
            listed += abs(ax - bx) + abs(ay - by) > slack
            u = depth_at(edge, end)
            bx, by = x + u * (ux - end * uy), y + u * (uy + end * ux)
            points[np.uint32(listed), 0], points[np.uint32(listed), 1] = bx, by
            listed += 1
    return keep_corners(points, listed, slack)


@entry(GRID, *[types.int64] * 3, *TABLES, MARKS)
def _mark_squares(
    grid: Grid, x: int, y: int, reach: int, spans: Records, edges: Records, recent: Records, marks: Marks
) -> bool:
    """Leave 1 on the centres seen and 0 elsewhere, so that `marks` is a mask. False if out of room."""
    left, top = max((x - reach + HALF - 1) // UNIT, 0), max((y - reach + HALF - 1) // UNIT, 0)
    right = min((x + reach + HALF) // UNIT, marks.shape[0])
    bottom = min((y + reach + HALF) // UNIT, marks.shape[1])
    eye_x, eye_y = nudged(grid, x, y)
    view = viewpoint(eye_x, eye_y, (left * UNIT, top * UNIT, right * UNIT, bottom * UNIT), False, SEEN)
    farthest = 0
    for quarter in range(4):
        strips = sweep_quarter(grid, view, quarter, spans, edges, recent, marks)
        if not strips:
            return False
        farthest = max(farthest, strips + 4)
    if 0 <= eye_x < marks.shape[0] * UNIT and 0 <= eye_y < marks.shape[1] * UNIT:
        marks[eye_x // UNIT, eye_y // UNIT] |= DOUBTFUL
    left, top = max(left - 1, eye_x // UNIT - farthest), max(top - 1, eye_y // UNIT - farthest)
    right, bottom = min(right + 1, eye_x // UNIT + farthest), min(bottom + 1, eye_y // UNIT + farthest)
    for i in range(max(left, 0), min(right, marks.shape[0])):
        column, centre_x = np.uint32(i), i * UNIT + HALF
        room = reach * reach - (centre_x - x) * (centre_x - x)
        for j in range(max(top, 0), min(bottom, marks.shape[1])):
            centre_y = j * UNIT + HALF
            mark = marks[column, np.uint32(j)] * ((centre_y - y) * (centre_y - y) <= room)
            if mark == DOUBTFUL:
                centre = nudged(grid, centre_x, centre_y)
                mark = SEEN * is_clear(grid, eye_x, eye_y, centre[0], centre[1], False)
            marks[column, np.uint32(j)] = mark & SEEN
    return True
