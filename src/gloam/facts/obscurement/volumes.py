"""The space that an area fills, and what is in it or passes through it (O1, Z5)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gloam.facts.corner_lines import LEVEL_SHIFTS, Lines, at_any_level, from_above
from gloam.facts.creature_arrays import Indices
from gloam.facts.ground import Column, Columns
from gloam.geometry import regions
from gloam.geometry.heights.regions import Layer
from gloam.geometry.raster import Box, Raster, grown, union
from gloam.geometry.region_shadows import Bits, by_square, shadows
from gloam.scene import Square

_OFF_THE_GROUND = 1 / 256
_LOWEST_LINE = 2 / 3
"""Z4: how far under a target's top its lowest lines end."""


def are_level(az: Columns, bz: Columns) -> NDArray[np.bool_]:
    """Z5: between creatures on one level, whatever is there counts in full, as on a flat map."""
    level: NDArray[np.bool_] = az[:, 0] == bz[:, 0]
    return level


def at_foot(columns: Columns) -> Columns:
    """Just the lowest sliver of each."""
    return columns[:, :1] + (0, _OFF_THE_GROUND)


@dataclass(frozen=True, eq=False)
class Volume:
    """Some squares, each from a `low` height to a `high` one. With none, they are filled all the way up."""

    mask: Raster
    low: NDArray[np.float64] | None = None
    high: NDArray[np.float64] | None = None
    has_top: bool = False
    """Its top was stated, so even a creature on its level may rise above it."""

    @cached_property
    def _layer(self) -> Layer | None:
        return None if self.low is None or self.high is None else Layer.of(self.mask, self.low, self.high)

    @cached_property
    def _always_filled(self) -> Column:
        """The heights between which every one of its squares is filled, with a little to spare."""
        assert self.low is not None and self.high is not None
        floor, ceiling = (
            self.low[self.mask.cells].max(initial=-FAR),
            self.high[self.mask.cells].min(initial=FAR),
        )
        return floor + _OFF_THE_GROUND, ceiling - _OFF_THE_GROUND

    def _spans(self, *heights: Any) -> bool:
        """Whether no line between these heights can go over or under it, so that it is as on a flat map."""
        floor, ceiling = self._always_filled
        return all(floor < np.min(each) and np.max(each) < ceiling for each in heights)

    @property
    def rasters(self) -> list[Raster]:
        """Its mask, and its heights if it has any."""
        heights = (self.mask._replace(cells=each) for each in (self.low, self.high) if each is not None)
        return [self.mask, *heights]

    def is_like(self, other: "Volume") -> bool:
        pairs = zip(self.rasters, other.rasters, strict=True)
        return all(one.box == its.box and np.array_equal(one.cells, its.cells) for one, its in pairs)

    def holds(self, squares: NDArray[Any], columns: Columns | None = None) -> NDArray[np.bool_]:
        inside: NDArray[np.bool_] = self.mask.sample(squares)
        if columns is None or self.low is None or not inside.any():
            return inside
        i, j = ((squares - (self.mask.x, self.mask.y)) * inside[:, None]).T
        return inside & self._holds(i, j, columns[:, 0], columns[:, 1])

    def holds_on(self, box: Box, feet: NDArray[np.float64] | None) -> NDArray[np.bool_]:
        """The same for a cube in each square of a box."""
        inside = self.mask.within(box).cells
        if feet is not None and self.low is not None:
            i, j = np.divmod(np.flatnonzero(inside), box[3])
            there = feet[i, j]
            inside[i, j] = self._holds(i + box[0] - self.mask.x, j + box[1] - self.mask.y, there, there + 1)
        return inside

    def _holds(self, i: Indices, j: Indices, feet: NDArray[Any], top: NDArray[Any]) -> NDArray[np.bool_]:
        """For cells of its mask."""
        assert self.low is not None and self.high is not None
        lowest = top - _LOWEST_LINE if self.has_top else feet
        held: NDArray[np.bool_] = (lowest < self.high[i, j]) & (top > self.low[i, j])
        return held

    def surrounds(self, box: Box, column: Column) -> bool:
        """Whether every line from what fills this box and column begins inside it."""
        inside, *heights = (each.within(grown(box, 1)).cells for each in self.rasters)
        if heights:
            inside &= (heights[0] < column[0]) & (heights[1] > column[1])
        return bool(inside.all())

    def lines_through(
        self,
        a: NDArray[Any],
        b: NDArray[Any],
        az: Columns | None = None,
        bz: Columns | None = None,
        among: Lines | None = None,
    ) -> NDArray[np.uint16]:
        """For each pair, the corner lines that pass through it at any level, or any that is `among` some."""
        lines = regions.lines_through(a, b, self.mask)
        if among is not None:
            lines &= at_any_level(among)
        if az is None or bz is None or not lines.any() or not self._layer or self._spans(az, bz):
            return lines
        (a, b), (az, bz) = np.broadcast_arrays(a, b), np.broadcast_arrays(az, bz)
        is_flat, layer = are_level(az, bz)[:, None] & (not self.has_top), self._layer

        def still_through(some: NDArray[np.uint16], deepest: float, shallowest: float) -> NDArray[np.uint16]:
            heights = np.column_stack([az[:, 1], bz[:, 1] - deepest, bz[:, 1] - shallowest])
            return layer.still_through(a, b, np.where(is_flat, at_foot(az)[:, 1:], heights), some)

        lines = still_through(lines, _LOWEST_LINE, 0)
        if among is not None and (partly := lines & ~from_above(among)).any():
            lines &= ~partly
            for shift, depth in zip(LEVEL_SHIFTS, (_LOWEST_LINE, _LOWEST_LINE / 2, 0), strict=True):
                lines |= still_through(partly & (among >> shift).astype(np.uint16), depth, depth)
        return lines

    def corners_through(
        self, square: Square, wanted: Raster, column: Column | None, feet: NDArray[np.float64] | None
    ) -> Bits:
        """For a cube in each wanted square, a bit for each of one square's corners with such a line to it."""
        box = wanted.box
        if column is None or feet is None or not self._layer or self._spans(column, feet, feet + 1):
            return by_square(shadows(square, box, self.mask))
        corners, level = np.zeros(box[2:], np.uint8), (feet == column[0]) & (not self.has_top)
        if (level & wanted.cells).any():
            sliced = self._layer.sliced(column[0] + _OFF_THE_GROUND)
            corners |= by_square(shadows(square, box, sliced)) * level
        if (sloping := wanted._replace(cells=wanted.cells & ~level)).cells.any():
            sloping = sloping.cropped()
            sloping = sloping.within(part := sloping.box)
            tops, from_above = wanted._replace(cells=feet).part(part) + 1, shadows(square, part, self.mask)
            from_above *= by_square(sloping.within(grown(part, 1)).cells)
            wanted._replace(cells=corners).part(part)[:] |= self._layer.still_shadowed(
                square, column[1], sloping, tops, _LOWEST_LINE, from_above
            )
        return corners

    def where(self, cells: NDArray[np.bool_]) -> "Volume":
        """The part of it in some of its squares."""
        return replace(self, mask=self.mask._replace(cells=self.mask.cells & cells))

    def at_level(self, ground: Raster, level: float = -np.inf) -> Raster:
        """The squares in which it holds a cube that flies at a level, or stands on the ground."""
        if self.low is None:
            return self.mask
        box = self.mask.box
        return self.mask._replace(cells=self.holds_on(box, np.maximum(ground.within(box).cells, level)))


FAR = 1e6
"""Stands for no end at all, where infinity would not survive being multiplied by 0."""


def joined(volumes: Sequence[Volume]) -> Volume:
    """All of them as one, which in each square runs from the lowest to the highest."""
    mask = union([volume.mask for volume in volumes])
    if len(volumes) == 1 or volumes[0].low is None:
        return replace(volumes[0], mask=mask)
    low, high = (mask._replace(cells=np.full(mask.cells.shape, far)) for far in (FAR, -FAR))
    for volume in volumes:
        own, bottom, top = volume.mask, volume.low, volume.high
        assert bottom is not None and top is not None, "all of a floor's areas have heights, or none has"
        np.minimum(low.part(own.box), bottom, out=low.part(own.box), where=own.cells)
        np.maximum(high.part(own.box), top, out=high.part(own.box), where=own.cells)
    return Volume(mask, low.cells, high.cells, all(volume.has_top for volume in volumes))
