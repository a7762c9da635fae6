"""A quick proof that a square is out of sight when only its offcut shows, as along every cave wall.

`corner_lines.reject` cannot tell, because the wall passes through the square itself.
"""

from gloam.geometry.compile import inline, kernel
from gloam.geometry.corner_lines.reject import INNER
from gloam.geometry.index import WALL, Grid, costs_of, ends_of, piece_at, run_at
from gloam.geometry.lattice import HALF, UNIT, meets_box, same_side, side
from gloam.geometry.rays import nudged

_LONGEST_CHAIN = 24


@inline
def _is_solid(grid: Grid, piece: int) -> bool:
    from_left, from_right = costs_of(grid, piece)
    return from_left + from_right == 2 * WALL


@inline
def _next_point(grid: Grid, from_x: int, from_y: int, x: int, y: int) -> tuple[int, int]:
    """Where solid wall goes on to from (x, y), other than back; or (x, y) if it ends there."""
    first, last = run_at(grid, x, y)
    for item in range(first, last):
        x0, y0, x1, y1 = ends_of(grid, piece_at(grid, item))
        far_x, far_y = x0 + x1 - x, y0 + y1 - y
        joined = ((x0 == x) & (y0 == y)) | ((x1 == x) & (y1 == y))
        if joined & ((far_x != from_x) | (far_y != from_y)) and _is_solid(grid, piece_at(grid, item)):
            return far_x, far_y
    return x, y


@kernel
def _separates(grid: Grid, piece: int, ax: int, ay: int, bx: int, by: int) -> bool:
    """Whether the wall through a solid piece parts the whole square centred on a from the centre b.

    Every line of sight lies in the hull of the two squares. A wall that leaves the hull at both ends cuts it
    up, and a and b are in different parts if it passes between them an odd number of times.
    """
    width = HALF * (abs(bx - ax) + abs(by - ay))
    cx, cy = nudged(grid, bx, by)
    odd = False
    for backward in range(2):
        x0, y0, x1, y1 = ends_of(grid, piece)
        if backward:
            x0, y0, x1, y1 = x1, y1, x0, y0
        for link in range(_LONGEST_CHAIN + 1):
            if (x0 == x1 and y0 == y1) or link == _LONGEST_CHAIN or meets_box(x0, y0, x1, y1, ax, ay, INNER):
                return False
            straddles = (side(ax, ay, cx, cy, x0, y0) > 0) != (side(ax, ay, cx, cy, x1, y1) > 0)
            if straddles and link >= backward:
                odd ^= not same_side(side(x0, y0, x1, y1, ax, ay), side(x0, y0, x1, y1, cx, cy))
            beyond = max(abs(2 * x1 - ax - bx) - abs(bx - ax), abs(2 * y1 - ay - by) - abs(by - ay))
            if abs(side(ax, ay, bx, by, x1, y1)) > width or beyond > UNIT:
                break
            (x0, y0), (x1, y1) = (x1, y1), _next_point(grid, x0, y0, x1, y1)
    return odd


@inline
def is_behind_wall(grid: Grid, left: int, top: int, i: int, j: int) -> bool:
    """True only if a wall through square (i, j) shuts its space off from the square at (left, top)."""
    x, y = i * UNIT + HALF, j * UNIT + HALF
    first, last = run_at(grid, x, y)
    # Most squares hold one wall, so only the first and last pieces are tried.
    for item in range(first, last, max(last - first - 1, 1)):
        piece = piece_at(grid, item)
        if _is_solid(grid, piece) and _separates(grid, piece, left + HALF, top + HALF, x, y):
            return True
    return False
