"""What the barriers between pairs of squares do to sight and to attacks (G3, G5, G6)."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gloam.facts.barrier_costs import COVER_CHANNELS
from gloam.facts.corner_lines import cover_by
from gloam.facts.layout import Layout


class Between(NamedTuple):
    """One entry for each pair. Lines are bits, as in `gloam.facts.corner_lines`."""

    in_sight: NDArray[np.bool_]
    blocked: NDArray[np.uint16]
    """The corner lines that meet something that stops sight."""
    in_reach: NDArray[np.bool_]
    shielded: NDArray[np.uint16]
    """The corner lines that meet something that stops attacks."""
    cover: NDArray[Any]
    barrier_cover: NDArray[Any]
    """`cover` where it comes from a barrier that does not stop attacks, such as a portcullis, and else 0."""

    @property
    def open(self) -> NDArray[np.bool_]:
        """Whether either sight or an attack gets through."""
        return self.in_sight | self.in_reach

    @property
    def walled(self) -> NDArray[np.uint16]:
        """The corner lines along which neither does."""
        return self.blocked & self.shielded


def between(layout: Layout, a: NDArray[Any], b: NDArray[Any]) -> Between:
    in_sight, blocked = in_reach, shielded = layout.sightlines("sight", a, b)
    if layout.differs("cover", "sight"):
        in_reach, shielded = layout.sightlines("cover", a, b)
    by_walls = cover = cover_by(in_reach, shielded)
    for grade in layout.partial_covers:
        # Such a barrier gives its grade, but no more than a wall would give in its place.
        rows = np.flatnonzero(cover < grade)
        as_walls = cover_by(*layout.sightlines(COVER_CHANNELS[grade], a[rows], b[rows]))
        cover = cover.copy()
        cover[rows] = np.maximum(cover[rows], np.minimum(as_walls, grade))
    return Between(in_sight, blocked, in_reach, shielded, cover, cover * (cover > by_walls))
