"""What walls do within a square or two, and so one step of a body (G7)."""

from gloam.geometry.compile import inline, kernel
from gloam.geometry.corner_lines.reject import meets_box
from gloam.geometry.index import Grid, ends_of, is_present, piece_at, run_at
from gloam.geometry.lattice import HALF, UNIT, same_side, side, touches
from gloam.geometry.rays import nudged


@inline
def _is_bare(grid: Grid, x: int, y: int) -> bool:
    """Whether no wall comes near a square."""
    first, last = run_at(grid, x * UNIT + HALF, y * UNIT + HALF)
    return first == last


@inline
def is_touched(grid: Grid, x: int, y: int, half: int) -> bool:
    """Whether anything with a cost comes within `half` units, along each axis, of a square's centre."""
    centre_x, centre_y = x * UNIT + HALF, y * UNIT + HALF
    first, last = run_at(grid, centre_x, centre_y)
    for item in range(first, last):
        x0, y0, x1, y1 = ends_of(grid, piece_at(grid, item))
        if meets_box(x0, y0, x1, y1, centre_x, centre_y, half) and is_present(grid, piece_at(grid, item)):
            return True
    return False


@kernel
def is_open_between(grid: Grid, ax: int, ay: int, bx: int, by: int) -> bool:
    """Whether nothing with any cost touches a line that stays within the squares of its two ends."""
    here, there = run_at(grid, ax, ay), run_at(grid, bx, by)
    for end in range(1 if here[0] == there[0] and here[1] == there[1] else 2):
        first, last = there if end else here
        for item in range(first, last):
            piece = piece_at(grid, item)
            x0, y0, x1, y1 = ends_of(grid, piece)
            # Most pieces are nowhere near, and one branch that says so is easy to predict.
            apart = same_side(side(ax, ay, bx, by, x0, y0), side(ax, ay, bx, by, x1, y1))
            apart |= same_side(side(x0, y0, x1, y1, ax, ay), side(x0, y0, x1, y1, bx, by))
            if not apart and touches(ax, ay, bx, by, x0, y0, x1, y1) and is_present(grid, piece):
                return False
    return True


@kernel
def _are_joined(grid: Grid, x: int, y: int, dx: int, dy: int) -> bool:
    """Whether the line from a square's centre to its neighbour's touches no wall."""
    ax, ay = nudged(grid, x * UNIT + HALF, y * UNIT + HALF)
    bx, by = nudged(grid, (x + dx) * UNIT + HALF, (y + dy) * UNIT + HALF)
    return is_open_between(grid, ax, ay, bx, by)


@kernel
def _all_step(grid: Grid, x: int, y: int, width: int, height: int, dx: int, dy: int) -> bool:
    """Whether each square of a box is joined to its neighbour in one direction."""
    for i in range(x, x + width):
        for j in range(y, y + height):
            bare = _is_bare(grid, i, j) and _is_bare(grid, i + dx, j + dy)
            if not bare and not _are_joined(grid, i, j, dx, dy):
                return False
    return True


@kernel
def is_whole(grid: Grid, x: int, y: int, size: int) -> bool:
    """Whether no wall separates the squares of a body."""
    for dx in range(2):  # noqa: SIM110  (Numba has no generators.)
        if not _all_step(grid, x, y, size - dx, size - 1 + dx, dx, 1 - dx):
            return False
    return True


@inline
def slides(grid: Grid, x: int, y: int, dx: int, dy: int, size: int) -> bool:
    """Whether each square of a body can take a step."""
    return _all_step(grid, x, y, size, size, dx, dy)
