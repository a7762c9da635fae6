"""`Walls`: a fixed set of segments, and the questions that can be asked of it."""

from copy import copy
from operator import length_hint

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gloam import limits
from gloam.errors import InputError
from gloam.geometry import blockers, pairs
from gloam.geometry.index import WALL
from gloam.geometry.joints import index_with_joints
from gloam.geometry.lattice import EXTENT, UNIT, Ints, snapped, snapped_point
from gloam.geometry.raster import Raster
from gloam.geometry.shadows import many_squares
from gloam.geometry.sight import from_point

_MOST_SQUARES = 20_000
"""The table of that many takes 400 MB."""


class Walls:
    """Segments that stop lines, given as an (n, 4) array of x0, y0, x1, y1 in squares. It never changes.

    `costs` is (n, 2): the cost of crossing each segment from its left and from its right, where 2 is a wall
    (the default), 1 is terrain and 0 is free. A segment that is free both ways is absent.
    `size` is the map's width and height in squares; by default, enough to hold the segments.
    """

    def __init__(
        self, segments: ArrayLike, *, costs: ArrayLike | None = None, size: tuple[int, int] | None = None
    ) -> None:
        limits.within(length_hint(segments), limits.WALL_SEGMENTS, "wall segments")
        ends = snapped(segments, "segments", columns=4)
        self.segments: NDArray[np.float64] = np.array(segments, np.float64).reshape(-1, 4)
        self.segments.flags.writeable = False
        self._is_bounded = size is not None
        if size is None:
            width, height = (-(-int(ends[:, axis::2].max(initial=1)) // UNIT) for axis in (0, 1))
            self.size = width, height
        else:
            self.size = _checked_size(size)
        costs = np.full((len(ends), 2), WALL, np.uint8) if costs is None else costs
        self.grid = index_with_joints(ends, _checked_costs(costs, len(ends)))
        """What kernels take: see `gloam.geometry.index`."""

    def __repr__(self) -> str:
        return f"<Walls: {len(self.segments):,} segments on {self.size[0]} x {self.size[1]} squares>"

    @property
    def costs(self) -> NDArray[np.uint8]:
        costs = self.grid.costs.view()
        costs.flags.writeable = False
        return costs

    def with_costs(self, costs: ArrayLike) -> "Walls":
        """The same segments at other costs, as when a door opens. The index is shared, so this is cheap."""
        sibling = copy(self)
        sibling.grid = self.grid._replace(costs=_checked_costs(costs, len(self.segments)))
        return sibling

    def pieces(self) -> tuple[NDArray[np.float64], NDArray[np.int32]]:
        """The segments as snapped and split at their joints, and the given segment that each came from."""
        return self.grid.pieces[:, :4] / UNIT, self.grid.pieces[:, 4].copy()

    def line_of_sight(self, a: ArrayLike, b: ArrayLike) -> NDArray[np.bool_]:
        """Whether each square a[i] has line of sight to b[i] (G3). A light at p is the square p - 0.5."""
        return self._judge(a, b, pairs.SIGHT)[0]

    def corner_lines(self, a: ArrayLike, b: ArrayLike) -> NDArray[np.uint16]:
        """For each pair, bit 4 * i + j is set when the line from a's corner i to b's j is blocked (G4).

        Corners are numbered 0 (x, y), 1 (x+1, y), 2 (x, y+1), 3 (x+1, y+1).
        """
        return self._judge(a, b, pairs.LINES)[1]

    def sightlines(self, a: ArrayLike, b: ArrayLike) -> tuple[NDArray[np.bool_], NDArray[np.uint16]]:
        """`line_of_sight` and `corner_lines` at once, with every line blocked where there is no sight."""
        return self._judge(a, b, pairs.SIGHT | pairs.LINES)

    def blocked_lines(self, squares: ArrayLike) -> NDArray[np.uint8]:
        """For n squares, the (n, n) counts of blocked lines from the best corner, sight aside (G5).

        The row is the attacker.
        """
        corners = snapped(squares, "squares")
        limits.within(len(corners), _MOST_SQUARES, "squares in one table")
        counts = np.empty((len(corners), len(corners)), np.uint8)
        pairs.count_blocked(self.grid, corners, np.empty((len(corners), 7), np.int64), counts)
        return counts

    def corners(self, square: ArrayLike) -> NDArray[np.float64]:
        """The four corners of a square's space, as walls draw them back (G2)."""
        return pairs.space_points(self.grid, *snapped_point(square, "square"))[:4] / UNIT

    def blockers(self, a: ArrayLike, b: ArrayLike) -> list[int]:
        """The segments that block one pair's corner lines or sight: first those across the centre line."""
        near, far = (pairs.space_points(self.grid, *snapped_point(square, "square")) for square in (a, b))
        lines, seen = int(self.corner_lines(a, b)[0]), bool(self.line_of_sight(a, b)[0])
        return blockers.blockers(self.grid, near, far, lines, seen)

    def clear(self, p: ArrayLike, q: ArrayLike) -> NDArray[np.bool_]:
        """Whether each point p[i] sees q[i]: one ray, which any touch of a wall stops."""
        starts, stops = _paired(p, q, "points")
        clear = np.empty(len(starts), np.bool_)
        pairs.shoot_rays(self.grid, starts, stops, clear)
        return clear

    def crossed(self, p: ArrayLike, q: ArrayLike) -> list[int]:
        """The segments with any cost that the ray from point p to point q touches, nearest first."""
        start, stop = (np.array([snapped_point(point, "point")], np.int64) for point in (p, q))
        pairs.shoot_rays(self.grid, start, stop, np.empty(1, np.bool_))
        met = blockers.contacts(self.grid, np.hstack([start, stop]))
        return list(dict.fromkeys(segment for _, _, segment, *_ in met))

    def unshadowed(self, origins: ArrayLike, wanted: Raster) -> Raster:
        """Those of the wanted squares that have no cover from at least one of the origin squares (L3)."""
        least = self._least_loss(origins, wanted, np.empty(0, np.int32), np.empty(0, np.int64))
        return Raster(wanted.x, wanted.y, least == 0)

    def least_loss(self, origins: ArrayLike, wanted: Raster, groups: ArrayLike, losses: ArrayLike) -> Raster:
        """For each wanted square, the least total loss of groups to take away to unshadow it (P2), or 255.

        `groups` gives each segment's group, or -1 for one that stays. `losses` gives each group's loss.
        """
        members, prices = np.array(groups, np.int32), np.array(losses, np.int64)
        if prices.ndim != 1 or prices.min(initial=0) < 0:
            raise InputError("The losses must be one whole number for each group, each 0 or more.")
        if members.shape != (len(self.segments),) or members.max(initial=-1) >= len(prices):
            raise InputError(f"The groups must be one number for each segment, from -1 to {len(prices) - 1}.")
        least = self._least_loss(origins, wanted, members, np.minimum(prices, many_squares.NEVER))
        return Raster(wanted.x, wanted.y, least)

    def polygon(self, point: ArrayLike, radius: float | None = None) -> NDArray[np.float64]:
        """All that a point sees, within the map and the radius, as a (k, 2) array of vertices."""
        return from_point.polygon(self.grid, self.size, self._is_bounded, point, radius)

    def squares(self, point: ArrayLike, radius: float | None = None) -> NDArray[np.bool_]:
        """A mask, indexed [x, y], of the squares within the radius whose centres the point sees."""
        return from_point.squares(self.grid, self.size, self._is_bounded, point, radius)

    def _judge(self, a: ArrayLike, b: ArrayLike, asked: int) -> tuple[NDArray[np.bool_], NDArray[np.uint16]]:
        viewers, targets = _paired(a, b, "squares")
        seen, lines = np.empty(len(viewers), np.bool_), np.empty(len(viewers), np.uint16)
        pairs.judge_pairs(self.grid, viewers, targets, asked, seen, lines)
        return seen, lines

    def _least_loss(
        self, origins: ArrayLike, wanted: Raster, groups: NDArray[np.int32], losses: Ints
    ) -> NDArray[np.uint8]:
        x, y, width, height = wanted.box
        limits.within(max(-x, -y, x + width, y + height), EXTENT, "squares from the map's corner")
        return many_squares.least_loss(self.grid, snapped(origins, "origins"), wanted, groups, losses)


def _paired(first: ArrayLike, second: ArrayLike, what: str) -> tuple[Ints, Ints]:
    """Two lists of the same length, in lattice units. A single row is paired with each of the others."""
    a, b = snapped(first, what), snapped(second, what)
    if len(a) == len(b):
        return a, b
    if len(a) == 1:
        return a.repeat(len(b), axis=0), b
    if len(b) == 1:
        return a, b.repeat(len(a), axis=0)
    raise InputError(f"The {what} must come in pairs, but there are {len(a):,} and {len(b):,}.")


def _checked_size(size: tuple[int, int]) -> tuple[int, int]:
    width, height = snapped_point(size, "size")
    if min(width, height) <= 0 or width % UNIT or height % UNIT:
        raise InputError(f"The size must be two whole numbers of squares, each 1 or more, not {size}.")
    limits.within(max(width, height) // UNIT, limits.SQUARES_A_SIDE, "squares a side")
    return width // UNIT, height // UNIT


def _checked_costs(costs: ArrayLike, count: int) -> NDArray[np.uint8]:
    problem = (
        f"The costs must be {count:,} rows of two whole numbers, each 0 (free), 1 (terrain) or 2 (wall)."
    )
    try:
        given = np.asarray(costs)
    except ValueError:
        raise InputError(problem) from None
    if count == given.size == 0:
        return np.empty((0, 2), np.uint8)
    if given.shape != (count, 2) or given.dtype.kind not in "iu" or given.min() < 0 or given.max() > WALL:
        raise InputError(problem)
    return given.astype(np.uint8, order="C")
