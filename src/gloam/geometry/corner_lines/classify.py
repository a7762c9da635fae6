"""The sixteen lines between the corners of two spaces (G4), and the best corner's count (G5)."""

from gloam.geometry.compile import inline, kernel
from gloam.geometry.corner_lines.exact import is_blocked
from gloam.geometry.corner_lines.reject import INNER, OUTER
from gloam.geometry.index import WALL, Grid, costs_of, ends_of, piece_at, run_of, walk_along
from gloam.geometry.lattice import HALF, Point, Segment, side
from gloam.geometry.spaces import Space, corner_of

ALL_LINES = 0xFFFF
"""Bit 4 * i + j stands for the line from the first square's corner i to the second's corner j."""


Corners = tuple[Point, Point, Point, Point]


@kernel
def corner_lines(grid: Grid, a: Space, b: Space, any_clear_corner: bool) -> tuple[int, int]:
    """The blocked lines from a to b, and those from b to a (numbered as from a to b).

    One walk down their hull settles each line that a solid wall crosses or that nothing touches.
    With `any_clear_corner`, the first result tells only whether a has one: if not, it is ALL_LINES.
    """
    near = corner_of(a, 0), corner_of(a, 1), corner_of(a, 2), corner_of(a, 3)
    far = corner_of(b, 0), corner_of(b, 1), corner_of(b, 2), corner_of(b, 3)
    ax, ay, bx, by = a.left + HALF, a.top + HALF, b.left + HALF, b.top + HALF
    width = OUTER * (abs(bx - ax) + abs(by - ay))
    blocked = doubtful = 0
    one_way = False
    nudge = max(a.x - ax, a.y - ay, b.x - bx, b.y - by)
    walk = walk_along(grid, ax, ay, bx, by, INNER + nudge)
    for step in range(walk.columns):
        first, last = run_of(grid, walk, step)
        for item in range(first, last):
            piece = piece_at(grid, item)
            x0, y0, x1, y1 = ends = ends_of(grid, piece)
            side_0, side_1 = side(ax, ay, bx, by, x0, y0), side(ax, ay, bx, by, x1, y1)
            if (min(side_0, side_1) > width) | (max(side_0, side_1) < -width):
                continue
            # The lines whose ends are on opposite sides of the piece, and those with both on one side.
            near_left, near_right = _corner_sides(a, near, ends, 4)
            far_left, far_right = _corner_sides(b, far, ends, 1)
            opposed = near_left * far_right | near_right * far_left
            open_lines = ALL_LINES & ~(near_left * far_left | near_right * far_right | blocked)
            from_left, from_right = costs_of(grid, piece)
            one_way |= from_left != from_right
            if open_lines == 0 or from_left + from_right == 0:
                continue
            between, beside = _passing(near, far, ends, open_lines)
            doubtful |= open_lines & ~beside
            if from_left + from_right == 2 * WALL:
                blocked |= _by_corner(between & opposed) if any_clear_corner else between & opposed
                if blocked == ALL_LINES:
                    return blocked, blocked
    if any_clear_corner and _by_corner(blocked | doubtful) != ALL_LINES:
        return blocked, blocked
    back = blocked
    for line in range(16 if doubtful & ~blocked else 0):
        if (doubtful & ~blocked) >> line & 1:
            start, stop = near[line >> 2], far[line & 3]
            there = back_too = is_blocked(grid, (a.x, a.y), start, stop, (b.x, b.y))
            if one_way:
                back_too = is_blocked(grid, (b.x, b.y), stop, start, (a.x, a.y))
            blocked |= _by_corner(there << line) if any_clear_corner else there << line
            back |= back_too << line
        if any_clear_corner and line & 3 == 3 and not blocked >> line & 1:
            break
    return blocked, back


@inline
def fewest_blocked(lines: int, stride: int) -> int:
    """The best corner's count (G5): the first square's with a stride of 1, and the second's with 4."""
    fewest = 4
    for corner in range(4):
        bits = lines >> corner * (5 - stride)
        count = (bits & 1) + (bits >> stride & 1) + (bits >> 2 * stride & 1) + (bits >> 3 * stride & 1)
        fewest = min(fewest, count)
    return fewest


@inline
def _by_corner(lines: int) -> int:
    """All four lines of each corner that has any of these."""
    return ((lines | lines >> 1 | lines >> 2 | lines >> 3) & 0x1111) * 15


@inline
def _corner_sides(space: Space, corners: Corners, ends: Segment, stride: int) -> tuple[int, int]:
    """Bits, `stride` apart, for the corners left of a piece's line and for those right of it.

    A thread leaves a corner that is on the line from the centre's side.
    """
    x0, y0, x1, y1 = ends
    centre = side(x0, y0, x1, y1, space.x, space.y)
    left = right = 0
    for corner in range(4):
        turn = side(x0, y0, x1, y1, corners[corner][0], corners[corner][1]) or centre
        left |= (turn < 0) << stride * corner
        right |= (turn > 0) << stride * corner
    return left, right


@inline
def _passing(near: Corners, far: Corners, ends: Segment, lines: int) -> tuple[int, int]:
    """Of at least these lines, those that run between a piece's ends and those that run beside both."""
    x0, y0, x1, y1 = ends
    between = beside = 0
    for i in range(4):
        if lines >> 4 * i & 15:
            for j in range(4):
                (ax, ay), (bx, by) = near[i], far[j]
                side_0, side_1 = side(x0, y0, ax, ay, bx, by), side(x1, y1, ax, ay, bx, by)
                low, high = min(side_0, side_1), max(side_0, side_1)
                between |= ((low < 0) & (high > 0)) << 4 * i + j
                beside |= ((low > 0) | (high < 0)) << 4 * i + j
    return between, beside
