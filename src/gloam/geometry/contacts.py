"""Which segments stand in a line's way, so that a ruling can name them."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from numba import types

from gloam.geometry.compile import entry
from gloam.geometry.index import GRID, WALL, Grid, costs_of, ends_of, is_present, piece_at, run_of, walk_along
from gloam.geometry.lattice import Ints, side, touches


class Contact(NamedTuple):
    """Where a line meets a given segment. They sort nearest first."""

    fraction: float
    segment: int
    cost: int
    is_across: bool


def contacts(grid: Grid, start: list[int], stop: list[int]) -> list[Contact]:
    """All that is present and touches the line, nearest first. A segment may come up more than once."""
    (ax, ay), (bx, by) = start, stop
    found = np.empty((32, 6), np.int64)
    while (count := _touching(grid, ax, ay, bx, by, found)) > len(found):
        found = np.empty((count, 6), np.int64)
    length = (bx - ax) ** 2 + (by - ay) ** 2 or 1
    result = []
    for segment, cost, x0, y0, x1, y1 in found[:count].tolist():
        side_a, side_b = ((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0) for x, y in (start, stop))
        side_0, side_1 = ((bx - ax) * (y - ay) - (by - ay) * (x - ax) for x, y in ((x0, y0), (x1, y1)))
        if side_a == side_b:
            fraction = (
                max(0, min((bx - ax) * (x - ax) + (by - ay) * (y - ay) for x, y in ((x0, y0), (x1, y1))))
                / length
            )
        else:
            fraction = side_a / (side_a - side_b)
        result.append(Contact(fraction, segment, cost, side_a * side_b < 0 and side_0 * side_1 < 0))
    return sorted(result)


def blockers(grid: Grid, a: Ints, b: Ints, lines: int, seen: bool) -> list[int]:
    """The segments behind these blocked lines, or behind the lack of sight, the most telling first.

    `a` and `b` are the two spaces' points: four corners and a centre.
    """
    near, far = a.tolist(), b.tolist()
    blamed: Counter[int] = Counter()
    for line in range(16):
        if lines >> line & 1:
            met = contacts(grid, near[line >> 2], far[line & 3])
            # Where a wall stands squarely across the line, those that it only grazes are not the cause.
            decided = any(contact.is_across and contact.cost == WALL for contact in met)
            blamed.update(sorted({c.segment for c in met if c.cost and (c.is_across or not decided)}))
    central = [
        c.segment for c in contacts(grid, near[4], far[4]) if c.cost and (c.segment in blamed or not seen)
    ]
    return list(dict.fromkeys(central + [segment for segment, _ in blamed.most_common()]))


@entry(GRID, types.int64, types.int64, types.int64, types.int64, types.int64[:, ::1])
def _touching(grid: Grid, ax: int, ay: int, bx: int, by: int, found: Ints) -> int:
    """Write rows of segment, cost and ends while there is room, and return how many there are."""
    count = 0
    walk = walk_along(grid, ax, ay, bx, by, 0)
    for step in range(walk.columns):
        first, last = run_of(grid, walk, step)
        for item in range(first, last):
            piece = piece_at(grid, item)
            x0, y0, x1, y1 = ends_of(grid, piece)
            if not touches(ax, ay, bx, by, x0, y0, x1, y1) or not is_present(grid, piece):
                continue
            if count < len(found):
                from_left, from_right = costs_of(grid, piece)
                turn = side(x0, y0, x1, y1, ax, ay) - side(x0, y0, x1, y1, bx, by)
                found[count, 0] = grid.pieces[piece, 4]
                found[count, 1] = (
                    from_right if turn > 0 else from_left if turn < 0 else max(from_left, from_right)
                )
                found[count, 2], found[count, 3], found[count, 4], found[count, 5] = x0, y0, x1, y1
            count += 1
    return count
