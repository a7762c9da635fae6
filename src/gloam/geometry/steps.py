"""One step of a body between squares (G7)."""

from gloam.geometry.compile import inline, kernel
from gloam.geometry.index import Grid, ends_of, is_present, piece_at, run_at
from gloam.geometry.lattice import HALF, UNIT, touches
from gloam.geometry.rays import nudged


@inline
def is_bare(grid: Grid, x: int, y: int) -> bool:
    """Whether no wall comes near a square."""
    first, last = run_at(grid, x * UNIT + HALF, y * UNIT + HALF)
    return first == last


@kernel
def is_open_between(grid: Grid, ax: int, ay: int, bx: int, by: int) -> bool:
    """Whether nothing with any cost touches a line that stays within the squares of its two ends."""
    for end in range(2):
        first, last = run_at(grid, bx, by) if end else run_at(grid, ax, ay)
        for item in range(first, last):
            piece = piece_at(grid, item)
            x0, y0, x1, y1 = ends_of(grid, piece)
            if touches(ax, ay, bx, by, x0, y0, x1, y1) and is_present(grid, piece):
                return False
    return True


@kernel
def _are_joined(grid: Grid, x: int, y: int, dx: int, dy: int) -> bool:
    """Whether the line from a square's centre to its neighbour's touches no wall."""
    if is_bare(grid, x, y) and is_bare(grid, x + dx, y + dy):
        return True
    ax, ay = nudged(grid, x * UNIT + HALF, y * UNIT + HALF)
    bx, by = nudged(grid, (x + dx) * UNIT + HALF, (y + dy) * UNIT + HALF)
    return is_open_between(grid, ax, ay, bx, by)


@kernel
def is_whole(grid: Grid, x: int, y: int, size: int) -> bool:
    """Whether no wall separates the squares of a body."""
    for i in range(size):
        for j in range(size - 1):
            if not (_are_joined(grid, x + i, y + j, 0, 1) and _are_joined(grid, x + j, y + i, 1, 0)):
                return False
    return True


@kernel
def slides(grid: Grid, x: int, y: int, dx: int, dy: int, size: int) -> bool:
    """Whether each square of a body can take a step."""
    for i in range(size):
        for j in range(size):
            if not _are_joined(grid, x + i, y + j, dx, dy):
                return False
    return True
