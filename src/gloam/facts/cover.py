"""What the barriers between pairs of squares do to sight and to attacks (G3, G5, G6)."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gloam.facts.barrier_costs import COVER_CHANNELS
from gloam.facts.centre_lines import CentreLines, middles
from gloam.facts.corner_lines import LINES_BY_COVER, PARTIAL, TOTAL, Lines, cover_by, fewest
from gloam.facts.layout import Heights, Layout


class Between(NamedTuple):
    """One entry for each pair. Lines are bits, as in `gloam.facts.corner_lines`."""

    in_sight: NDArray[np.bool_]
    blocked: Lines
    """The corner lines that meet something that stops sight."""
    in_reach: NDArray[np.bool_]
    shielded: Lines
    """The corner lines that meet something that stops attacks."""
    cover: NDArray[Any]
    barrier_cover: NDArray[Any]
    """The cover from a barrier that attacks pass, such as a portcullis, where opaque walls give less."""
    screen: NDArray[Any] | None = None
    """Where cover goes by the centre line: the grade that it would be if all that stops sight gave it."""

    @property
    def blocked_lines(self) -> NDArray[Any]:
        """See `Situation.blocked_lines`."""
        return fewest(self.blocked) if self.screen is None else np.take(LINES_BY_COVER, self.screen)

    @property
    def open(self) -> NDArray[np.bool_]:
        """Whether either sight or an attack gets through."""
        return self.in_sight | self.in_reach

    @property
    def walled(self) -> Lines:
        """The corner lines along which neither does."""
        return self.blocked & self.shielded


def between(
    layout: Layout,
    a: NDArray[Any],
    b: NDArray[Any],
    az: Heights = None,
    bz: Heights = None,
    centres: CentreLines | None = None,
) -> Between:
    """`centres` are those of the two spaces, where a square is only a part of one."""
    in_sight, blocked = in_reach, shielded = layout.sightlines("sight", a, b, az, bz)
    if layout.differs("cover", "sight"):
        in_reach, shielded = layout.sightlines("cover", a, b, az, bz)
    cover = cover_by(in_reach, shielded)
    graded = np.zeros_like(cover)
    for grade in layout.partial_covers:
        # Such a barrier gives its grade, but no more than a wall would give in its place.
        rows = np.flatnonzero((graded < grade) & (in_sight | in_reach))
        ends = (None if z is None else np.broadcast_to(z, a.shape)[rows] for z in (az, bz))
        as_walls = cover_by(*layout.sightlines(COVER_CHANNELS[grade], a[rows], b[rows], *ends))
        graded[rows] = np.maximum(graded[rows], np.minimum(as_walls, grade))
    if layout.partial_covers:
        cover = np.maximum(cover, graded)
        graded[graded <= cover_by(in_sight | in_reach, blocked & shielded)] = 0
    found = Between(in_sight, blocked, in_reach, shielded, cover, graded)
    if not layout.params.centre_lines:
        return found
    return _by_centres(
        layout, found, centres or CentreLines(middles(layout, a, 1, az), middles(layout, b, 1, bz))
    )


def _by_centres(layout: Layout, found: Between, centres: CentreLines) -> Between:
    """A wall across the centre line gives partial cover, and a barrier that attacks pass its own grade."""
    walled = screened = centres.through_barriers(layout, "cover", found.in_reach)
    if layout.differs("cover", "sight"):
        screened = centres.through_barriers(layout, "sight", found.in_sight)
    graded = np.zeros_like(found.cover)
    open_ = found.in_reach | found.in_sight
    for grade in layout.partial_covers:
        maybe = open_ & (graded < grade) & (~walled | (found.barrier_cover >= grade))
        graded[centres.through_barriers(layout, COVER_CHANNELS[grade], maybe)] = grade
    cover = np.where(found.in_reach, np.maximum(PARTIAL * walled, graded), TOTAL)
    screen = np.where(found.in_sight, PARTIAL * screened, TOTAL)
    return found._replace(cover=cover, barrier_cover=graded, screen=screen)
