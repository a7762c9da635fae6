"""The kernels that Python calls for pairs of squares or of points. Coordinates are in lattice units."""

import numpy as np
from numba import types
from numpy.typing import NDArray

from gloam.geometry.compile import entry
from gloam.geometry.corner_lines.classify import ALL_LINES, corner_lines, fewest_blocked
from gloam.geometry.corner_lines.reject import INNER, OUTER, is_walled_off
from gloam.geometry.index import GRID, Grid
from gloam.geometry.lattice import ROWS, Ints
from gloam.geometry.rays import is_clear, nudged
from gloam.geometry.sight.line_of_sight import sees
from gloam.geometry.spaces import Space, corner_of, space_at

SIGHT, LINES = 1, 2


@entry(GRID, ROWS, ROWS, types.int64, types.boolean[::1], types.uint16[::1])
def judge_pairs(
    grid: Grid, a: Ints, b: Ints, asked: int, seen: NDArray[np.bool_], lines: NDArray[np.uint16]
) -> None:
    """Fill in SIGHT, LINES or both. With both, all lines are blocked where there is no sight."""
    half = INNER if asked & SIGHT else OUTER
    for pair in range(len(a)):
        seen[pair], lines[pair] = False, ALL_LINES
        if is_walled_off(grid, (a[pair, 0], a[pair, 1]), (b[pair, 0], b[pair, 1]), half, False):
            continue
        viewer, target = space_at(grid, a[pair, 0], a[pair, 1]), space_at(grid, b[pair, 0], b[pair, 1])
        seen[pair] = asked & SIGHT == 0 or sees(grid, viewer, target)
        if asked & LINES and seen[pair]:
            lines[pair] = corner_lines(grid, viewer, target, False)[0]


@entry(GRID, ROWS, ROWS, types.uint8[:, ::1])
def count_blocked(grid: Grid, squares: Ints, spaces: Ints, counts: NDArray[np.uint8]) -> None:
    """Fill in G5's count for every pair. `spaces` is scratch, with seven columns."""
    for i in range(len(squares)):
        a = space_at(grid, squares[i, 0], squares[i, 1])
        spaces[i, 0], spaces[i, 1], spaces[i, 2] = a.x, a.y, a.whole
        spaces[i, 3], spaces[i, 4], spaces[i, 5], spaces[i, 6] = a.reaches
        for j in range(i + 1):
            counts[i, j] = counts[j, i] = 4
            if not is_walled_off(grid, (a.left, a.top), (squares[j, 0], squares[j, 1]), OUTER, True):
                reaches = spaces[j, 3], spaces[j, 4], spaces[j, 5], spaces[j, 6]
                b = Space(squares[j, 0], squares[j, 1], spaces[j, 0], spaces[j, 1], reaches, spaces[j, 2])
                there, back = corner_lines(grid, a, b, False)
                counts[i, j], counts[j, i] = fewest_blocked(there, 1), fewest_blocked(back, 4)


@entry(GRID, ROWS, ROWS, types.boolean[::1])
def shoot_rays(grid: Grid, p: Ints, q: Ints, clear: NDArray[np.bool_]) -> None:
    """Fill in whether each point sees its partner, and leave both as nudged (G2)."""
    for pair in range(len(p)):
        p[pair, 0], p[pair, 1] = nudged(grid, p[pair, 0], p[pair, 1])
        q[pair, 0], q[pair, 1] = nudged(grid, q[pair, 0], q[pair, 1])
        clear[pair] = is_clear(grid, p[pair, 0], p[pair, 1], q[pair, 0], q[pair, 1], False)


def space_points(grid: Grid, left: int, top: int) -> Ints:
    """A space's four corners and then its centre."""
    points = np.empty((5, 2), np.int64)
    _space_points(grid, left, top, points)
    return points


@entry(GRID, types.int64, types.int64, ROWS)
def _space_points(grid: Grid, left: int, top: int, points: Ints) -> None:
    space = space_at(grid, left, top)
    for corner in range(4):
        points[corner, 0], points[corner, 1] = corner_of(space, corner)
    points[4, 0], points[4, 1] = space.x, space.y
