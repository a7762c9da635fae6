"""Which squares a source lights (L3), and what it loses through openings to light the rest (P2)."""

from typing import NamedTuple

import numpy as np
from numba import types
from numpy.typing import NDArray

from gloam.geometry.compile import entry, inline, kernel
from gloam.geometry.corner_lines import corner_lines, has_clear_corner
from gloam.geometry.index import GRID, Grid, ends_of, is_present, piece_at, run_of, walk_along
from gloam.geometry.lattice import HALF, UNIT, Ints, side
from gloam.geometry.raster import Raster
from gloam.geometry.shafts import OUTER, meets_box, severed
from gloam.geometry.sight import sees
from gloam.geometry.spaces import Space, space_at

NEVER = 255
"""The loss of a square that no light reaches."""

_UNDECIDED, _KEPT, _TAKEN, _FORCED = range(4)
_GROUP, _SHAPES_SPACE, _CHOICE = range(3)


class Openings(NamedTuple):
    """The groups of segments that may be taken away, and room to search among them."""

    groups: NDArray[np.int32]
    losses: Ints
    shut: NDArray[np.uint8]
    """The costs with every group standing."""
    gone: NDArray[np.uint8]
    """The costs with every group taken away."""
    segments: Ints
    """Scratch: rows of segment and candidate, for the groups' segments in one shaft."""
    candidates: Ints
    """Scratch: rows of _GROUP, _SHAPES_SPACE and _CHOICE, for the groups in one shaft."""


_OPENINGS = types.NamedTuple(
    [types.int32[::1], types.int64[::1], *[types.uint8[:, ::1]] * 2, *[types.int64[:, ::1]] * 2], Openings
)


def least_loss(
    grid: Grid, origins: Ints, wanted: Raster, groups: NDArray[np.int32], losses: Ints
) -> NDArray[np.uint8]:
    """Each wanted square's smallest loss from any origin. With no losses, that is 0 or NEVER."""
    shut = gone = grid.costs
    room = len(groups) if len(losses) else 0
    if room:
        gone = (shut.view(np.uint16)[:, 0] * (groups < 0)).view(np.uint8).reshape(-1, 2)
        grid = grid._replace(
            costs=shut.copy()
        )  # The search writes to these, and other threads read the walls'.
    openings = Openings(
        groups, losses, shut, gone, np.empty((room, 2), np.int64), np.empty((room, 3), np.int64)
    )
    cells = np.array(wanted.cells, np.bool_, order="C")
    least = np.full(cells.shape, NEVER, np.uint8)
    _shine(grid, openings, origins, wanted.x * UNIT, wanted.y * UNIT, cells, np.empty_like(cells), least)
    return least


@entry(
    GRID,
    _OPENINGS,
    types.int64[:, ::1],
    types.int64,
    types.int64,
    types.boolean[:, ::1],
    types.boolean[:, ::1],
    types.uint8[:, ::1],
)
def _shine(
    grid: Grid,
    openings: Openings,
    origins: Ints,
    left: int,
    top: int,
    wanted: NDArray[np.bool_],
    dark: NDArray[np.bool_],
    least: NDArray[np.uint8],
) -> None:
    """Work outward. A ray enters a square from a nearer one, so darkness spreads untested."""
    width, height = wanted.shape
    fixed = Grid(
        grid.left,
        grid.top,
        grid.shift,
        grid.columns,
        grid.rows,
        grid.starts,
        grid.items,
        grid.pieces,
        openings.gone,
    )
    for origin in range(len(origins)):
        source = space_at(grid, origins[origin, 0], origins[origin, 1])
        for column in range(width):
            i, inner_i = _outward(column, source.left - left, width)
            for row in range(height):
                j, inner_j = _outward(row, source.top - top, height)
                dark[i, j] = inner_i >= 0 and inner_j >= 0 and dark[inner_i, j] and dark[i, inner_j]
                if dark[i, j] or not wanted[i, j] or least[i, j] == 0:
                    continue
                x, y = left + i * UNIT, top + j * UNIT
                if severed(fixed, source.left, source.top, x, y, OUTER):
                    dark[i, j] = True
                elif _is_lit(grid, source, x, y):
                    least[i, j] = 0
                elif len(openings.segments):
                    least[i, j] = _cheapest(
                        grid, openings, source.left, source.top, x, y, np.int64(least[i, j])
                    )


@inline
def _outward(turn: int, origin: int, count: int) -> tuple[int, int]:
    """The column to visit at this turn, and the next one toward an origin that it is clear of, or -1."""
    middle = min(max(origin // UNIT, 0), count - 1)
    column = middle - turn if turn <= middle else turn
    if abs(column * UNIT - origin) < UNIT or column == middle:
        return column, -1
    return column, column + 1 if column < middle else column - 1


@kernel
def _is_lit(grid: Grid, source: Space, x: int, y: int) -> bool:
    """No cover (L3). A square can have a clear corner and still be out of sight, so both are needed."""
    target = space_at(grid, x, y)
    return has_clear_corner(corner_lines(grid, source, target)[0]) and sees(grid, source, target)


@inline
def _gather(grid: Grid, openings: Openings, ax: int, ay: int, bx: int, by: int) -> tuple[int, int]:
    """List the groups in the shaft between two centres. Returns the counts of segments and of candidates."""
    segments = candidates = 0
    width = OUTER * (abs(bx - ax) + abs(by - ay))
    walk = walk_along(grid, ax, ay, bx, by, OUTER)
    for step in range(walk.columns):
        first, last = run_of(grid, walk, step)
        for item in range(first, last):
            piece = piece_at(grid, item)
            segment = grid.pieces[piece, 4]
            group = openings.groups[segment]
            x0, y0, x1, y1 = ends_of(grid, piece)
            side_0, side_1 = side(ax, ay, bx, by, x0, y0), side(ax, ay, bx, by, x1, y1)
            if group < 0 or min(side_0, side_1) > width or max(side_0, side_1) < -width:
                continue
            candidate = 0
            while candidate < candidates and openings.candidates[candidate, _GROUP] != group:
                candidate += 1
            if candidate == candidates:
                candidates += 1
                openings.candidates[candidate, _GROUP], openings.candidates[candidate, _SHAPES_SPACE] = (
                    group,
                    0,
                )
                openings.candidates[candidate, _CHOICE] = _UNDECIDED
            if meets_box(x0, y0, x1, y1, ax, ay, HALF - 1) or meets_box(x0, y0, x1, y1, bx, by, HALF - 1):
                openings.candidates[candidate, _SHAPES_SPACE] = 1
            if is_present(grid, piece):
                openings.segments[segments, 0], openings.segments[segments, 1] = segment, candidate
                grid.costs[segment, 0] = grid.costs[segment, 1] = 0  # So that it is listed once.
                segments += 1
    return segments, candidates


@kernel
def _is_lit_as_chosen(
    grid: Grid, openings: Openings, segments: int, left: int, top: int, x: int, y: int
) -> bool:
    """Whether the square is lit when only the kept candidates stand. Leaves them all standing."""
    lit = False
    for restoring in range(2):
        for row in range(segments):
            segment, candidate = openings.segments[row, 0], openings.segments[row, 1]
            stands = restoring or openings.candidates[candidate, _CHOICE] == _KEPT
            for face in range(2):
                grid.costs[segment, face] = openings.shut[segment, face] if stands else 0
        if not restoring:
            lit = _is_lit(grid, space_at(grid, left, top), x, y)
    return lit


@kernel
def _cheapest(grid: Grid, openings: Openings, left: int, top: int, x: int, y: int, best: int) -> int:
    """The smallest loss that lights a square, if that is under `best`: a search by branch and bound.

    Taking more away never darkens a square, unless it reshapes one of the two spaces (G2). So once the groups
    that do are decided, a branch that is dark with all the undecided ones gone is dark throughout.
    """
    segments, count = _gather(grid, openings, left + HALF, top + HALF, x + HALF, y + HALF)
    rows = openings.candidates
    shaping = loss = 0
    for candidate in range(count):
        shaping += rows[candidate, _SHAPES_SPACE]
    if count == 0 or (shaping == 0 and not _is_lit_as_chosen(grid, openings, segments, left, top, x, y)):
        return best
    # Most groups block on their own or not at all. Finding the former first leaves little to search.
    for candidate in range(0 if shaping else count):
        rows[candidate, _CHOICE] = _KEPT
        needed = count == 1 or not _is_lit_as_chosen(grid, openings, segments, left, top, x, y)
        rows[candidate, _CHOICE] = _FORCED if needed else _UNDECIDED
        loss += openings.losses[rows[candidate, _GROUP]] if needed else 0
    depth, step = 0, 1
    while depth >= 0:
        if depth == 2 * count:
            best, step = min(best, loss), -1
            depth -= 1
            continue
        candidate = depth % count
        choice, price = rows[candidate, _CHOICE], openings.losses[rows[candidate, _GROUP]]
        if choice == _FORCED or rows[candidate, _SHAPES_SPACE] != (depth < count):
            depth += step
        elif choice == _TAKEN:
            rows[candidate, _CHOICE], loss, step = _UNDECIDED, loss - price, -1
            shaping += rows[candidate, _SHAPES_SPACE]
            depth -= 1
        else:
            if choice == _UNDECIDED:
                rows[candidate, _CHOICE], shaping = _KEPT, shaping - rows[candidate, _SHAPES_SPACE]
            else:
                rows[candidate, _CHOICE], loss = _TAKEN, loss + price
            if loss < best and (shaping or _is_lit_as_chosen(grid, openings, segments, left, top, x, y)):
                depth, step = depth + 1, 1
    return best
