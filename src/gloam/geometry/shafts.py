"""The shaft between two squares, which holds every line from one to the other.

Most pairs on a map have rock between them. Following one wall across their shaft settles all their lines.
"""

from gloam.geometry.compile import inline, kernel
from gloam.geometry.index import WALL, Grid, costs_of, ends_of, piece_at, run_at, run_of, walk_along
from gloam.geometry.lattice import HALF, same_side, side, touches

INNER = HALF - 1
"""Half the side of a box that holds a square's eyes, and all that sight aims at in it."""

OUTER = HALF + 64
"""Half the side of a box that holds a square's corners and threads, even after a nudge (G2)."""

_LONGEST_CHAIN = 64
_NONE = -1


@inline
def meets_box(x0: int, y0: int, x1: int, y1: int, x: int, y: int, half: int) -> bool:
    """Whether a segment comes within `half` units of the point (x, y) along both axes."""
    width, height = abs(x1 - x0), abs(y1 - y0)
    near = (abs(x0 + x1 - 2 * x) <= width + 2 * half) & (abs(y0 + y1 - 2 * y) <= height + 2 * half)
    return near and abs(side(x0, y0, x1, y1, x, y)) <= half * (width + height)


@inline
def _is_solid(grid: Grid, piece: int) -> bool:
    from_left, from_right = costs_of(grid, piece)
    return from_left + from_right == 2 * WALL


@inline
def _onward(
    grid: Grid, piece: int, x: int, y: int, from_x: int, from_y: int, order: int
) -> tuple[int, int, int]:
    """A solid piece that goes on from the point (x, y) and not straight back, and its other end."""
    # Walls are mostly drawn in order, so the next piece in the list is the likeliest.
    item, last, other = 0, -1, min(max(piece + order, 0), len(grid.pieces) - 1)
    while True:
        x0, y0, x1, y1 = ends_of(grid, other)
        far_x, far_y = x0 + x1 - x, y0 + y1 - y
        joined = ((x0 == x) & (y0 == y)) | ((x1 == x) & (y1 == y))
        if joined & ((far_x != from_x) | (far_y != from_y)) and _is_solid(grid, other):
            return other, far_x, far_y
        if last < 0:
            item, last = run_at(grid, x, y)
        if item == last:
            return _NONE, x, y
        other = piece_at(grid, item)
        item += 1


@kernel
def cuts_shaft(grid: Grid, piece: int, ax: int, ay: int, bx: int, by: int, half: int) -> bool:
    """Whether the solid wall through this piece crosses the whole shaft between the boxes round a and b.

    It must leave by both sides, touch neither box, and meet the line of their centres only between them.
    """
    width = half * (abs(bx - ax) + abs(by - ay))
    exits = 0
    for order in range(-1, 2, 2):
        x0, y0, x1, y1 = ends_of(grid, piece)
        if order < 0:
            x0, y0, x1, y1 = x1, y1, x0, y0
        link, offset = piece, side(ax, ay, bx, by, x0, y0)
        for _ in range(_LONGEST_CHAIN):
            before, offset = offset, side(ax, ay, bx, by, x1, y1)
            if meets_box(x0, y0, x1, y1, ax, ay, half) | meets_box(x0, y0, x1, y1, bx, by, half):
                return False
            if not same_side(before, offset) and not touches(ax, ay, bx, by, x0, y0, x1, y1):
                return False
            if abs(offset) > width:
                exits |= 1 if offset > 0 else 2
                break
            link, x, y = _onward(grid, link, x1, y1, x0, y0, order)
            if link == _NONE:
                return False
            x0, y0, x1, y1 = x1, y1, x, y
    return exits == 3


@kernel
def severed(grid: Grid, a_left: int, a_top: int, b_left: int, b_top: int, half: int) -> bool:
    """True only if solid wall parts two squares, taken as boxes of INNER or OUTER. False proves nothing."""
    ax, ay, bx, by = a_left + HALF, a_top + HALF, b_left + HALF, b_top + HALF
    tried = _NONE
    walk = walk_along(grid, ax, ay, bx, by, 0)
    for step in range(walk.columns):
        first, last = run_of(grid, walk, step)
        for item in range(first, last):
            piece = piece_at(grid, item)
            x0, y0, x1, y1 = ends_of(grid, piece)
            if (side(ax, ay, bx, by, x0, y0) > 0) == (side(ax, ay, bx, by, x1, y1) > 0) or piece == tried:
                continue
            tried = piece
            if _is_solid(grid, piece) and cuts_shaft(grid, piece, ax, ay, bx, by, half):
                return True
    return False
