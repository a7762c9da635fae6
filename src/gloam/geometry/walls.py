"""`Walls`: a fixed set of segments, and the questions that can be asked of it."""

from copy import copy

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gloam import limits
from gloam.errors import InputError
from gloam.geometry.index import WALL
from gloam.geometry.joints import jointed
from gloam.geometry.lattice import UNIT, snapped, snapped_point


class Walls:
    """Segments that stop lines, given as an (n, 4) array of x0, y0, x1, y1 in squares. It never changes.

    `costs` is (n, 2): the cost of crossing each segment from its left and from its right, where 2 is a wall
    (the default), 1 is terrain and 0 is free. A segment that is free both ways is absent.
    `size` is the map's width and height in squares; by default, enough to hold the segments.
    """

    def __init__(
        self, segments: ArrayLike, *, costs: ArrayLike | None = None, size: tuple[int, int] | None = None
    ) -> None:
        if isinstance(segments, (list, tuple)) or np.ndim(segments):
            limits.within(len(segments), limits.WALL_SEGMENTS, "wall segments")  # type: ignore[arg-type]
        ends = snapped(segments, "segments", columns=4)
        self.segments: NDArray[np.float64] = np.array(segments, np.float64).reshape(-1, 4)
        self.segments.flags.writeable = False
        self.has_stated_size = size is not None
        if size is None:
            width, height = (-(-int(ends[:, axis::2].max(initial=1)) // UNIT) for axis in (0, 1))
            self.size = width, height
        else:
            self.size = _checked_size(size)
        costs = np.full((len(ends), 2), WALL, np.uint8) if costs is None else costs
        self.grid = jointed(ends, _checked_costs(costs, len(ends)))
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
