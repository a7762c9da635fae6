"""Splits walls where others end on them, so that snapping to the lattice opens no T-joint."""

import numpy as np
from numpy.typing import NDArray

from gloam import limits
from gloam.geometry.compile import entry
from gloam.geometry.index import GRID, Grid, build_index, ends_of, piece_at, run_at
from gloam.geometry.lattice import ROWS, Ints, side

_NEAR = 2
"""Snapping moves an end and a wall half a unit each, along each axis. This is twice their sum."""

_MOST_JOINTS = 20 * limits.WALL_SEGMENTS


def index_with_joints(segments: Ints, costs: NDArray[np.uint8]) -> Grid:
    """The grid of these snapped segments, each made to pass through every end that lies next to it."""
    pieces = np.empty((len(segments), 5), np.int32)
    pieces[:, :4], pieces[:, 4] = segments, np.arange(len(segments))
    has_length = (segments[:, 0] != segments[:, 2]) | (segments[:, 1] != segments[:, 3])
    grid = build_index(pieces if has_length.all() else pieces[has_length], costs)
    joints = np.empty((2 * len(pieces), 3), np.int64)
    count = _find_joints(grid, joints)
    if count > len(joints):
        limits.within(count, _MOST_JOINTS, "places where one wall ends on another")
        joints = np.empty((count, 3), np.int64)
        _find_joints(grid, joints)
    return build_index(_split(grid.pieces, joints[:count]), costs) if count else grid


@entry(GRID, ROWS)
def _find_joints(grid: Grid, joints: Ints) -> int:
    """Write rows of piece, x, y while there is room, and return how many there are."""
    count = 0
    for end in range(2 * len(grid.pieces)):
        x0, y0, x1, y1 = ends_of(grid, end >> 1)
        x, y = (x1, y1) if end & 1 else (x0, y0)
        first, last = run_at(grid, x, y)
        found = count
        for item in range(first, last):
            piece = piece_at(grid, item)
            x0, y0, x1, y1 = ends_of(grid, piece)
            if abs(side(x0, y0, x1, y1, x, y)) > _NEAR * (abs(x1 - x0) + abs(y1 - y0)):
                continue
            if (x == x0 and y == y0) or (x == x1 and y == y1):
                if piece < end >> 1:  # That piece has reported this point already.
                    count = found
                    break
            elif (
                abs(2 * x - x0 - x1) <= abs(x1 - x0) + 2 * _NEAR
                and abs(2 * y - y0 - y1) <= abs(y1 - y0) + 2 * _NEAR
            ):
                if count < len(joints):
                    joints[count, 0], joints[count, 1], joints[count, 2] = piece, x, y
                count += 1
        if count > _MOST_JOINTS:
            break
    return count


def _split(pieces: NDArray[np.int32], joints: Ints) -> NDArray[np.int32]:
    """Each piece as a chain through its ends and its joints, in its own direction."""
    numbers = np.arange(len(pieces))
    owners = np.concatenate([numbers, joints[:, 0], numbers])
    x, y = np.concatenate([pieces[:, 0:2], joints[:, 1:], pieces[:, 2:4]]).T
    x0, y0, x1, y1, segments = pieces[owners].T.astype(np.int64)
    order = np.lexsort((x, y, (x - x0) * (x1 - x0) + (y - y0) * (y1 - y0), owners))
    owners, x, y = owners[order], x[order], y[order]
    chain = np.stack([x[:-1], y[:-1], x[1:], y[1:], segments[order[1:]]], axis=1, dtype=np.int32)
    return np.ascontiguousarray(chain[owners[:-1] == owners[1:]])
