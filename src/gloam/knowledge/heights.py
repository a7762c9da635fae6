"""The heights that a player has seen: of the ground, of roofs, and of the tops of walls."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from gloam.facts.layout import Layout
from gloam.facts.relief import Relief
from gloam.geometry.raster import Box, Raster, overlap
from gloam.knowledge.chunks import bits_by_chunk, chunk_box, mask_of
from gloam.scene import Area

Levels = tuple[tuple[float, int], ...]
"""Each height in a chunk, lowest first, with its squares as bits."""


class SeenHeights(NamedTuple):
    """One chunk's. Known ground that is not listed was at zero, under the open sky."""

    ground: Levels = ()
    roofs: Levels = ()
    from_above: int = 0
    """The squares whose roofs were seen from above."""

    def without(self, bits: int) -> "SeenHeights":
        return SeenHeights(_within(self.ground, ~bits), _within(self.roofs, ~bits), self.from_above & ~bits)

    def with_all_of(self, other: "SeenHeights") -> "SeenHeights":
        ground, roofs = _tidy([*self.ground, *other.ground]), _tidy([*self.roofs, *other.roofs])
        return SeenHeights(ground, roofs, self.from_above | other.from_above)

    def after_seeing(self, layout: Layout, chunk: int, bits: int) -> "SeenHeights":
        """With these squares as they now are."""
        if not layout.relief:
            return self.without(bits)
        ground, roofs, roofed = _true_heights(layout.relief).get(chunk, NO_HEIGHTS)
        if self is NO_HEIGHTS and not (ground or roofs):
            return self
        now = SeenHeights(_within(ground, bits), _within(roofs, bits), self.from_above & roofed & bits)
        if self == NO_HEIGHTS:
            return now
        was = _within(self.ground, bits), _within(self.roofs, bits), self.from_above & bits
        return self if was == now else self.without(bits).with_all_of(now)

    def rooftops_at(self, height: float) -> int:
        """The squares where a roof of this height was seen from above."""
        return dict(self.roofs).get(height, 0) & self.from_above

    def after_seeing_roofs(self, height: float, bits: int) -> "SeenHeights":
        return self._replace(
            roofs=_tidy([*_within(self.roofs, ~bits), (height, bits)]), from_above=self.from_above | bits
        )


NO_HEIGHTS = SeenHeights()
_TRUE_HEIGHTS: WeakKeyDictionary[Relief, dict[int, SeenHeights]] = WeakKeyDictionary()


def _true_heights(relief: Relief) -> dict[int, SeenHeights]:
    """By chunk, as if all had been seen, from above and below."""
    if (known := _TRUE_HEIGHTS.get(relief)) is not None:
        return known
    heights, grounds, roofs = relief.ground.heights, defaultdict(list), {}
    for height in np.unique(heights.cells[heights.cells != 0]).tolist():
        for chunk, bits in bits_by_chunk(Raster(0, 0, heights.cells == height)).items():
            grounds[chunk].append((height, bits))
    if relief.roof:
        roofs = bits_by_chunk(relief.rooftops)
    known = _TRUE_HEIGHTS[relief] = {chunk: SeenHeights(tuple(levels)) for chunk, levels in grounds.items()}
    for chunk, bits in roofs.items():
        known[chunk] = SeenHeights(tuple(grounds[chunk]), ((relief.roof_height, bits),), bits)
    return known


def heights_after_seeing(
    known: Mapping[int, SeenHeights], layout: Layout, seen: Mapping[int, int]
) -> dict[int, SeenHeights]:
    """Those of the chunks that may change, given the bits of the squares that are seen in each."""
    true = _true_heights(layout.relief) if layout.relief else {}
    uneven = (key for key in seen.keys() & (known.keys() | true.keys()) if known.get(key) != true.get(key))
    return {key: known.get(key, NO_HEIGHTS).after_seeing(layout, key, seen[key]) for key in uneven}


def new_rooftops(relief: Relief, known: Mapping[int, SeenHeights]) -> list[Raster]:
    """For each chunk that has any, those that are not yet known from above."""
    news = (
        (chunk, true.from_above & ~known.get(chunk, NO_HEIGHTS).rooftops_at(relief.roof_height))
        for chunk, true in _true_heights(relief).items()
    )
    return [_squares(chunk, bits) for chunk, bits in news if bits]


def _within(levels: Levels, squares: int) -> Levels:
    return levels and tuple([(height, bits & squares) for height, bits in levels if bits & squares])


def _tidy(levels: Iterable[tuple[float, int]]) -> Levels:
    joined: dict[float, int] = {}
    for height, bits in levels:
        joined[height] = joined.get(height, 0) | bits
    return tuple(sorted((height, bits) for height, bits in joined.items() if bits))


def _squares(chunk: int, bits: int) -> Raster:
    return Raster(*chunk_box(chunk)[:2], mask_of(bits))


@lru_cache(maxsize=1024)
def boxes_of(chunk: int, bits: int) -> tuple[Box, ...]:
    return _squares(chunk, bits).boxes()


def _nearest(known: NDArray[np.bool_]) -> NDArray[np.intp]:
    """For each place along the last axis, the nearest that is known, or itself if none is."""
    places, far = np.arange(known.shape[-1]), 4 * known.shape[-1]
    before = np.maximum.accumulate(np.where(known, places, -far), axis=-1)
    after = np.minimum.accumulate(np.where(known, places, far)[..., ::-1], axis=-1)[..., ::-1]
    nearest = np.where(places - before <= after - places, before, after)
    return np.where(known.any(axis=-1, keepdims=True), nearest, places)


@lru_cache(maxsize=64)
def believed_areas(chunks: tuple[tuple[int, int, SeenHeights], ...], box: Box) -> tuple[Area, ...]:
    """The ground and the roofs in a box, from each chunk's key, known squares and heights.

    Ground that was never seen is taken to go on as the nearest that was.
    """
    heights, known, roofs = Raster.zeros(box, np.float64), Raster.zeros(box), []
    for chunk, known_bits, seen in chunks:
        if part := overlap(chunk_box(chunk), box):
            known.part(part)[:] = _squares(chunk, known_bits).part(part)
            for height, bits in seen.ground:
                heights.part(part)[_squares(chunk, bits).part(part)] = height
            roofs += [each for _, bits in seen.roofs for each in boxes_of(chunk, bits)]
    is_known = known.cells
    cells = np.take_along_axis(heights.cells, _nearest(is_known), axis=1)[
        _nearest(np.asarray(is_known.any(axis=1)))
    ]
    levels = np.unique(cells[cells != 0]).tolist()
    areas = [Area(boxes=heights._replace(cells=cells == level).boxes(), ground=level) for level in levels]
    if roofs := [part for each in roofs if (part := overlap(each, box))]:
        areas += [Area(boxes=(box,), roof="outdoors"), Area(boxes=tuple(roofs), roof="indoors")]
    return tuple(areas)
