"""What a player is shown of a square that walls touch.

A patch is the part of one square that a sample point in it sees, with every wall opaque both ways. It must
bear no trace of walls that lie behind, though those split and slightly bend the pieces that the sweep works
on. So its corners are worked out again from the segments as they were given.
"""

import math
from typing import NamedTuple

import numpy as np
from numba import types
from numpy.typing import ArrayLike

from gloam.geometry.compile import entry, inline
from gloam.geometry.index import GRID, Grid, is_present, piece_at, run_at
from gloam.geometry.lattice import HALF, UNIT
from gloam.geometry.sight.from_point import outline_from
from gloam.geometry.sight.sample_points import SAMPLE_X, SAMPLE_Y, seen_patches
from gloam.geometry.sight.sweep.outline import POINTS, Points
from gloam.geometry.walls import Walls

__all__ = ["Patch", "patches", "seen_patches"]

_BEND_UNITS = 6.0
"""More than snapping and joints can move a wall."""

_BEND = _BEND_UNITS / UNIT
_PLACES = 10_000

Line = tuple[float, float, float, float]


class Patch(NamedTuple):
    outline: tuple[tuple[float, float], ...]
    """Its corners, or none when it is the whole square."""
    faces: tuple[tuple[int, float, float, float, float], ...]
    """The stretches of given segments that bound it: segment, x0, y0, x1, y1. The patch is on the right."""


def patches(walls: Walls, rows: ArrayLike) -> list[Patch]:
    """The patch for each row of x, y and slot."""
    result = []
    room = np.empty((64, 5))
    for x, y, slot in np.asarray(rows, np.int64).reshape(-1, 3).tolist():
        left, top = x * UNIT, y * UNIT
        sample_x, sample_y = left + SAMPLE_X[slot], top + SAMPLE_Y[slot]
        bounds = left, top, left + UNIT, top + UNIT
        ring = outline_from(walls.grid, sample_x, sample_y, bounds, True, _BEND_UNITS)
        while (count := _trace_patch(walls.grid, walls.segments, left, top, ring, room)) > len(room):
            room = np.empty((count, 5))
        corners = list(map(tuple, room[: len(ring), :2].tolist()))
        corners = [corner for i, corner in enumerate(corners) if corner != corners[i - 1]] or corners[:1]
        first = corners.index(min(corners))
        outline = tuple(corners[first:] + corners[:first])
        faces = {(int(s), x0, y0, x1, y1) for x0, y0, x1, y1, s in room[len(ring) : count].tolist()}
        whole = outline == ((x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1))
        # Sorted by place, since the segments' numbers depend on walls elsewhere.
        result.append(Patch(() if whole else outline, tuple(sorted(faces, key=lambda f: (f[1:], f[0])))))
    return result


@inline
def _rounded(value: float) -> float:
    """To four places. The bias settles the ties that pixel grids make, whatever the last bits are."""
    return math.floor(value * _PLACES + 0.5003) / _PLACES


@inline
def _line_at(table: Points, row: int) -> Line:
    return table[row, 0], table[row, 1], table[row, 2], table[row, 3]


@inline
def _overlap(edge: Line, wall: Line) -> tuple[bool, Line]:
    """Whether a wall runs along some of an edge, and that part of the edge."""
    ax, ay, bx, by = edge
    x0, y0, x1, y1 = wall
    dx, dy = x1 - x0, y1 - y0
    squared = dx * dx + dy * dy
    off = max(abs(dx * (ay - y0) - dy * (ax - x0)), abs(dx * (by - y0) - dy * (bx - x0)))
    at_a, at_b = (dx * (ax - x0) + dy * (ay - y0)) / squared, (dx * (bx - x0) + dy * (by - y0)) / squared
    start, end = min(max(at_a, 0.0), 1.0), min(max(at_b, 0.0), 1.0)
    length = math.sqrt(squared)
    along = off <= _BEND * length and abs(end - start) * length > _BEND
    if abs(start - at_a) * length > _BEND:
        ax, ay = x0 + start * dx, y0 + start * dy
    if abs(end - at_b) * length > _BEND:
        bx, by = x0 + end * dx, y0 + end * dy
    return along, (ax, ay, bx, by)


@inline
def _meeting(first: Line, second: Line, x: float, y: float) -> tuple[float, float]:
    """Where two lines cross, if that is at about (x, y)."""
    ax, ay, bx, by = first
    px, py, qx, qy = second
    share = ((px - ax) * (qy - py) - (py - ay) * (qx - px)) / ((bx - ax) * (qy - py) - (by - ay) * (qx - px))
    cross_x, cross_y = ax + share * (bx - ax), ay + share * (by - ay)
    return (cross_x, cross_y) if abs(cross_x - x) + abs(cross_y - y) < 100 * _BEND else (x, y)


@entry(GRID, types.Array(types.float64, 2, "C", readonly=True), types.int64, types.int64, POINTS, POINTS)
def _trace_patch(grid: Grid, segments: Points, left: int, top: int, ring: Points, room: Points) -> int:
    """Fill `room` with the ring's corners and then its faces, and return how many rows that needs."""
    corners = count = len(ring)
    if corners > len(room):
        return 3 * corners
    first, last = run_at(grid, left + HALF, top + HALF)
    before = (0.0, 0.0, 0.0, 0.0)
    for corner in range(-1, corners):
        x, y, following = ring[corner, 0], ring[corner, 1], (corner + 1) % corners
        line = edge = (x, y, ring[following, 0], ring[following, 1])
        for item in range(last - 1, first - 1, -1):
            wall = _line_at(segments, grid.pieces[piece_at(grid, item), 4])
            if _overlap(edge, wall)[0] and is_present(grid, piece_at(grid, item)):
                line = wall
        if corner >= 0:
            room[corner, 0], room[corner, 1] = _meeting(before, line, x, y)
        before = line
    for corner in range(corners):
        following = (corner + 1) % corners
        edge = (ring[corner, 0], ring[corner, 1], ring[following, 0], ring[following, 1])
        for item in range(first, last):
            segment = grid.pieces[piece_at(grid, item), 4]
            along, (x0, y0, x1, y1) = _overlap(edge, _line_at(segments, segment))
            if along and is_present(grid, piece_at(grid, item)):
                if x0 == edge[0] and y0 == edge[1]:
                    x0, y0 = room[corner, 0], room[corner, 1]
                if x1 == edge[2] and y1 == edge[3]:
                    x1, y1 = room[following, 0], room[following, 1]
                x0, y0, x1, y1 = _rounded(x0), _rounded(y0), _rounded(x1), _rounded(y1)
                if count < len(room):
                    room[count, 0], room[count, 1], room[count, 2], room[count, 3] = x0, y0, x1, y1
                    room[count, 4] = segment
                count += x0 != x1 or y0 != y1
    for corner in range(corners):
        room[corner, 0], room[corner, 1] = _rounded(room[corner, 0]), _rounded(room[corner, 1])
    return count
