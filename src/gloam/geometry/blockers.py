"""Which segments stand in a line's way, so that a ruling can name them."""

from collections import Counter

import numpy as np
from numba import types
from numpy.typing import NDArray

from gloam.geometry.compile import entry
from gloam.geometry.index import GRID, WALL, Grid, costs_of, ends_of, is_present, piece_at, run_of, walk_along
from gloam.geometry.lattice import ROWS, Ints, along, side, touches

Contact = tuple[float, int, int, int, bool]
"""The fraction of its line at which a segment is met, the line, the segment, the cost of crossing it that
way, and whether it stands squarely across the line."""


def contacts(grid: Grid, lines: Ints) -> list[Contact]:
    """All that is present and touches these (k, 4) lines, nearest first. A segment may come up twice."""
    count = 256
    while True:
        fractions, found = np.empty(count), np.empty((4, count), np.int64)
        count = _touching(grid, lines, fractions, found)
        if count <= len(fractions):
            return sorted(zip(fractions[:count].tolist(), *found[:, :count].tolist(), strict=True))


def blockers(grid: Grid, a: Ints, b: Ints, blocked: int, seen: bool) -> list[int]:
    """The segments behind these blocked lines, or behind the lack of sight, the most telling first.

    `a` and `b` are the two spaces' points: four corners and a centre.
    """
    near, far = a.tolist(), b.tolist()
    lines = [near[4] + far[4]] + [near[bit >> 2] + far[bit & 3] for bit in range(16) if blocked >> bit & 1]
    met = [contact[1:] for contact in contacts(grid, np.array(lines, np.int64)) if contact[3]]
    # Where a wall stands squarely across a line, those that the line only grazes are not the cause.
    decided = {line for line, _, cost, is_across in met if is_across and cost == WALL}
    causes = [(line, segment) for line, segment, _, is_across in met if is_across or line not in decided]
    blamed = Counter(segment for line, segment in dict.fromkeys(causes) if line)
    central = [segment for line, segment, *_ in met if line == 0 and (segment in blamed or not seen)]
    return list(dict.fromkeys(central + [segment for segment, _ in blamed.most_common()]))


@entry(GRID, ROWS, types.float64[::1], ROWS)
def _touching(grid: Grid, lines: Ints, fractions: NDArray[np.float64], found: Ints) -> int:
    """Write a column for each Contact while there is room, and return how many there are."""
    count = 0
    for line in range(len(lines)):
        ax, ay, bx, by = lines[line, 0], lines[line, 1], lines[line, 2], lines[line, 3]
        walk = walk_along(grid, ax, ay, bx, by, 0)
        for step in range(walk.columns):
            first, last = run_of(grid, walk, step)
            for item in range(first, last):
                piece = piece_at(grid, item)
                x0, y0, x1, y1 = ends_of(grid, piece)
                if not touches(ax, ay, bx, by, x0, y0, x1, y1) or not is_present(grid, piece):
                    continue
                count += 1
                if count > len(fractions):
                    continue
                from_left, from_right = costs_of(grid, piece)
                side_a, side_b = side(x0, y0, x1, y1, ax, ay), side(x0, y0, x1, y1, bx, by)
                side_0, side_1 = side(ax, ay, bx, by, x0, y0), side(ax, ay, bx, by, x1, y1)
                if side_a == side_b:
                    start = max(min(along(ax, ay, bx, by, x0, y0), along(ax, ay, bx, by, x1, y1)), 0)
                    fraction, cost = start / max(along(ax, ay, bx, by, bx, by), 1), max(from_left, from_right)
                else:
                    fraction, cost = side_a / (side_a - side_b), from_right if side_a > side_b else from_left
                at, segment = count - 1, grid.pieces[piece, 4]
                fractions[at], found[0, at], found[1, at], found[2, at] = fraction, line, segment, cost
                found[3, at] = (side_a != 0) & (side_b != 0) & (side_0 != 0) & (side_1 != 0)
    return count
