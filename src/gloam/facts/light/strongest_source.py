"""The strongest of many sources in each square, redone only where a change touches."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from gloam.facts.layout import Layout
from gloam.facts.light.blaze import Blaze
from gloam.facts.light.carried_and_fixed import Source
from gloam.facts.light.source import Emitter, light_of, reach_of, shaded_by, tinted
from gloam.facts.obscurement.volumes import Volume
from gloam.geometry.raster import Box, Raster, boxes_touching, enclosing, few, overlap


def _tinted(emitter: Emitter, layout: Layout, darkness: Volume | None, within: Box | None = None) -> Raster:
    own = light_of(emitter, layout, darkness, within)
    return own._replace(cells=tinted(emitter, own.cells))


def _faded(light: Raster, blaze: Blaze | None) -> list[Box]:
    """Where a blaze gives less than its last light, which is nowhere while it only spreads."""
    now = blaze.light.within(light.box).cells if blaze else 0
    less = light._replace(cells=light.cells > now).cropped()
    return [less.box] if less.cells.size else []


class CombinedLight:
    """A group of sources. Fixed and carried ones are kept apart, since they change at different rates."""

    def __init__(
        self,
        sources: Sequence[Source],
        lights: dict[Emitter, Raster],
        strongest: Raster,
        blaze: Blaze | None = None,
    ) -> None:
        self.sources, self.lights = sources, lights
        """Each source's own light, `tinted`."""
        self.strongest, self.blaze = strongest, blaze
        """The blaze's fires are not among the `sources`."""

    @property
    def _pools(self) -> list[Raster]:
        return [*self.lights.values(), *([self.blaze.light] if self.blaze else [])]

    @cached_property
    def _boxes(self) -> NDArray[np.int64]:
        return np.array([light.box for light in self.lights.values()], np.int64).reshape(-1, 4)

    @cached_property
    def lit_box(self) -> Box:
        return enclosing(light.box for light in self._pools)

    @cached_property
    def by_item(self) -> dict[int, list[Emitter]]:
        """By the item's id."""
        found: dict[int, list[Emitter]] = {}
        for emitter, item, _ in self.sources:
            if item:
                found.setdefault(item.id, []).append(emitter)
        return found

    @cached_property
    def magical(self) -> list[Emitter]:
        """One for each magical source, since two that are alike both count (P1)."""
        return [source.emitter for source in self.sources if source.emitter.beam.magical]

    @cached_property
    def by_nature(self) -> tuple[Raster, Raster]:
        """P1: the light of the strongest ordinary source, and that of all the magical ones together."""
        ordinary, magical = Raster.zeros(self.lit_box, np.int32), Raster.zeros(self.lit_box, np.int32)
        if self.blaze:
            ordinary.part(self.blaze.light.box)[:] = self.blaze.light.cells >> 24
        for emitter, light in self.lights.items():
            if not emitter.beam.magical:
                part = ordinary.part(light.box)
                np.maximum(part, light.cells >> 24, out=part)
        for light in map(self.lights.__getitem__, self.magical):
            magical.part(light.box)[:] += light.cells >> 24
        return ordinary, magical

    def after(
        self,
        sources: Sequence[Source],
        layout: Layout,
        darkness: Volume | None,
        stale: Sequence[Box],
        blaze: Blaze | None = None,
    ) -> tuple["CombinedLight", list[Box]]:
        """The glow of these sources, and the boxes outside which it is the same as this one."""
        if sources is self.sources and not stale:
            return self, []
        stale = few(stale)
        touched = set(compress(self.lights, boxes_touching(self._boxes, stale).tolist())) if stale else ()
        lights, added, gone = {}, [], []
        for emitter, _, _ in sources:
            if (light := self.lights.get(emitter)) is None:
                added.append(light := _tinted(emitter, layout, darkness))
            elif emitter in touched and (part := shaded_by(emitter, light.box, stale)):
                light = light.within(light.box)
                light.part(part)[:] = _tinted(emitter, layout, darkness, part).cells
                gone.append(part)
            lights[emitter] = light
        gone += [light.box for emitter, light in self.lights.items() if emitter not in lights]
        if blaze is not self.blaze:
            added += [blaze.light] if blaze else []
            gone += _faded(self.blaze.light, blaze) if self.blaze else []
        combined = CombinedLight(sources, lights, self.strongest, blaze)
        changed = list(dict.fromkeys([*(light.box for light in added), *gone]))
        if changed:
            combined._repaint(few(gone), added)
        if combined.magical != self.magical:
            recounted = Counter(combined.magical).items() - Counter(self.magical).items()
            changed += [lights[emitter].box for emitter, _ in recounted]
        return combined, list(few(changed))

    def _repaint(self, cleared: Sequence[Box], added: Sequence[Raster]) -> None:
        self.strongest = Raster(0, 0, self.strongest.cells.copy())
        for box in cleared:
            self.strongest.part(box)[:] = 0
        # Painting a whole light again outside the boxes changes nothing there.
        touched = [*boxes_touching(self._boxes, cleared).tolist(), True] if cleared else []
        for light in {id(light): light for light in (*compress(self._pools, touched), *added)}.values():
            part = self.strongest.part(light.box)
            np.maximum(part, light.cells, out=part)

    def reaching(self, squares: NDArray[np.int64]) -> list[tuple[Emitter, NDArray[np.bool_]]]:
        """Each source whose range takes in any of the squares, and which those are."""
        emitters, boxes = list(self.lights), self._boxes
        if self.blaze:
            near = (self.blaze.near((x, y, 1, 1)) for x, y in np.unique(squares, axis=0).tolist())
            fires = list({source.emitter for sources in near for source in sources})
            emitters += fires
            boxes = np.vstack([boxes, *(fire.box for fire in fires)])
        offsets = squares - boxes[:, None, :2]
        inside = np.asarray(((offsets >= 0) & (offsets < boxes[:, None, 2:])).all(axis=2))
        return [(emitters[row], inside[row]) for row in np.flatnonzero(inside.any(axis=1)).tolist()]

    def near(self, box: Box) -> list[Source]:
        """The sources whose range takes in any of the box."""
        near = [source for source in self.sources if overlap(self.lights[source.emitter].box, box)]
        fires = [
            *(source for source in near if not source.item),
            *(self.blaze.near(box) if self.blaze else ()),
        ]
        return [*(source for source in near if source.item), *sorted(fires, key=lambda fire: fire.square)]

    def light_of(self, emitter: Emitter) -> Raster:
        """One source's own light, `tinted`."""
        if (light := self.lights.get(emitter)) is None:
            assert self.blaze
            own = reach_of(emitter, self.blaze.layout, None)
            light = own._replace(cells=tinted(emitter, own.cells))
        return light
