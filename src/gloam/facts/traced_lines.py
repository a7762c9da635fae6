"""One pair's deciding lines where heights count, and what each meets, for reasons and for drawing (Z4)."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from gloam.facts.corner_lines import best_corner
from gloam.facts.ground import Column
from gloam.facts.layout import Layout
from gloam.facts.lids import LiddedWalls
from gloam.geometry import Walls
from gloam.geometry.raster import enclosing, grown
from gloam.scene import Point
from gloam.scene.squares import square_of

Point3 = tuple[float, float, float]
"""x, y and a height."""

_EYE_DROP = 1 / 256


class TracedLine(NamedTuple):
    start: Point3
    end: Point3
    level: int
    """0 for the lowest third of the target, and 2 for its top."""
    blocked: bool


class Trace:
    """From the column `az` in the square `a` to the column `bz` in `b`, among some of a layout's walls."""

    def __init__(self, layout: Layout, walls: Walls, a: Point, b: Point, az: Column, bz: Column) -> None:
        self.layout, self.a, self.b, self.az, self.bz = layout, a, b, az, bz
        relief = layout.relief
        self.walls = (
            relief.raised(walls) if relief else LiddedWalls(walls, np.full(len(walls.segments), np.inf), None)
        )
        heads = relief.headroom(np.array([a, b]), np.array([az, bz])).tolist() if relief else (az[1], bz[1])
        self._heads: list[float] = list(heads)

    @property
    def is_flat(self) -> bool:
        """Whether it comes to the same as on a flat map."""
        relief, box = (
            self.layout.relief,
            grown(enclosing((*square_of(at), 1, 1) for at in (self.a, self.b)), 1),
        )
        return not (relief and relief.matters(box, min(self.az[0], self.bz[0]), max(self._heads)))

    @property
    def central(self) -> tuple[Point3, Point3]:
        """From the middle eye to the middle of the target's top."""
        (ax, ay), (bx, by), (near, far) = self.a, self.b, self._heads
        return (ax + 0.5, ay + 0.5, near - _EYE_DROP), (bx + 0.5, by + 0.5, far - 1e-6)

    @property
    def blocked(self) -> int:
        """The lines that its walls stop, as bits."""
        return int(self.walls.corner_lines((*self.a, *self.az), (*self.b, *self.bz))[0])

    def lines(self, also_blocked: int = 0) -> list[TracedLine]:
        """The twelve from the best corner."""
        bits = self.blocked | also_blocked
        corner, (near, far) = best_corner(bits), self._heads
        x, y = self.walls.above(self.az[0]).corners(self.a)[corner].tolist()
        ends = self.walls.above(self.bz[0]).corners(self.b).tolist()
        return [
            TracedLine(
                (x, y, near),
                (ex, ey, far - (2 - level) / 3),
                level,
                bool(bits >> 16 * level + 4 * corner + j & 1),
            )
            for level in range(3)
            for j, (ex, ey) in enumerate(ends)
        ]

    def from_above(self) -> list[tuple[Point, Point, bool]]:
        """As four lines, of which as many are blocked as the cover counts: those that are most blocked."""
        lines = self.lines()
        blocked = [sum(line.blocked for line in lines[corner::4]) for corner in range(4)]
        is_open = self.walls.line_of_sight((*self.a, *self.az), (*self.b, *self.bz))[0]
        count = -(-sum(blocked) // 3) if is_open else 4
        worst = sorted(range(4), key=lambda corner: -blocked[corner])[:count]
        return [(line.start[:2], line.end[:2], corner in worst) for corner, line in enumerate(lines[:4])]

    @property
    def _between_centres(self) -> tuple[Point3, Point3]:
        (ax, ay, near), (bx, by, far) = self.central
        return (ax, ay, (self.az[0] + near + _EYE_DROP) / 2), (bx, by, (self.bz[0] + far) / 2)

    def _met_by(self, start: Point3, end: Point3) -> list[tuple[float, int]]:
        """How far along a line each segment is that it passes below the top of."""
        return [(at, segment) for at, segment, below in self.walls.crossed(start, end) if below]

    def blockers(self) -> list[int]:
        """The segments that the blocked lines pass below the tops of, the most telling first."""
        ends = (*self.a, *self.az), (*self.b, *self.bz)
        if lids := [lid.segment for lid in self.walls.lids if lid.parts(*ends)[0]]:
            return lids
        blocked = [line[:2] for line in self.lines() if line.blocked]
        met = [self._met_by(*line) for line in (self.central, *blocked)]
        point, relief = self.through_roofs(), self.layout.relief
        if point and relief and relief.roofed.at(*square_of(point)) and not met[0]:
            return []  # A roof is to blame.
        if self.layout.params.centre_lines and (deciding := self._met_by(*self._between_centres)):
            met = [deciding]
        # A wall that a line only starts or ends on is to blame if nothing else is.
        blamed = Counter(
            s for each in met for s in [s for at, s in each if 0 < at < 1] or [s for _, s in each]
        )
        return [segment for segment, _ in blamed.most_common()]

    def cleared(self) -> list[int]:
        """The segments that the central line passes over, the highest first."""
        over = [segment for _, segment, below in self.walls.crossed(*self.central) if not below]
        return sorted(over, key=lambda segment: -self.walls.tops[segment])

    def through_roofs(self) -> Point | None:
        """Where the central line passes the height of the roofs, if it does."""
        (ax, ay, az), (bx, by, bz), roof = *self.central, self.walls.roof
        if not roof or not min(az, bz) < roof.height <= max(az, bz):
            return None
        share = (roof.height - az) / (bz - az)
        return ax + share * (bx - ax), ay + share * (by - ay)
