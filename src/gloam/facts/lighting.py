"""All the light on a floor: ambient and sky, sources, magical darkness, and the GM's word."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gloam.facts.cast import Cast
from gloam.facts.glow import Glow, tinted
from gloam.facts.layout import Layout
from gloam.facts.shining import Shine, reach_of
from gloam.facts.sky import Roofs, Sky
from gloam.facts.sources import Shading, Source, carried_sources, fixed_sources
from gloam.facts.zones import Zone, union
from gloam.geometry.raster import Box, Raster, enclosing, overlap
from gloam.scene import Creature, Scene, Square


class Light(NamedTuple):
    """The parts of one square's light, for a rule set to sum or grade."""

    background: int
    """The better of ambient and sky."""
    source: int
    """The strongest source."""
    darkness: int
    """The strength of magical darkness here."""
    decreed: int | None = None
    """The GM's word, which stands in for all the rest."""

    @property
    def total(self) -> int:
        """P1, before senses and clamping."""
        return self.background + self.source - self.darkness if self.decreed is None else self.decreed

    @staticmethod
    @cache
    def unpack(packed: int) -> "Light":
        decreed = packed >> 24
        return Light(packed & 255, packed >> 8 & 255, packed >> 16 & 255, decreed - 1 if decreed else None)


def changed_boxes(old: Sequence[Any], new: Sequence[Any]) -> list[Box]:
    """The boxes of the zones or banks that are in one list and not in the other."""
    return [] if old == new else [each.mask.box for each in set(old) ^ set(new)]


class Lighting:
    def __init__(
        self,
        scene: Scene,
        creatures: Sequence[Creature],
        layout: Layout,
        zones: Sequence[Zone],
        old: "Lighting | None" = None,
        walls_changed: Sequence[Box] = (),
    ) -> None:
        """`old` lends whatever of its work still holds, given where the walls have changed since."""
        self.scene, self.layout = scene, layout
        self._reaches: dict[Shine, Raster] = {}
        physics, floor = layout.physics, scene.floor
        self.dark_zones = tuple(zone for zone in zones if zone.area.kind in physics.darkness)
        self.decrees = tuple(zone for zone in zones if zone.area.light is not None)
        self.sky: Sky = self._sky(zones, old)
        shaded = tuple(zone for zone in zones if zone.area.shadows)
        wanted = (floor.shadows or physics.shadows, shaded, self.sky.roofs)
        reused = old and wanted == (old.shading.usual, old.shading.zones, old.shading.roofs)
        self.shading: Shading = old.shading if old and reused else Shading(*wanted)

        darkened = changed_boxes(old.dark_zones, self.dark_zones) if old else []
        self.darkness = union([zone.mask for zone in self.dark_zones]) if self.dark_zones else None
        still = old and reused and scene.items is old.scene.items and scene.fires is old.scene.fires
        sources = old.fixed.sources if old and still else fixed_sources(scene, physics, self.shading)
        fixed, carried = (old.fixed, old.carried) if old else (Glow.none(floor.box),) * 2
        stale = [*walls_changed, *darkened]
        fixed, moved = fixed.after(sources, layout, self.darkness, stale)
        sources = carried_sources(creatures, physics, self.shading)
        carried, borne = carried.after(sources, layout, self.darkness, stale)
        self.fixed: Glow = fixed
        self.carried: Glow = carried

        self.changed: list[Box] = [*moved, *borne, *darkened]
        """Outside these boxes, the light is as it was in `old`."""
        if old:
            self.changed += changed_boxes(old.decrees, self.decrees)
            if self.sky is not old.sky:
                differs = np.argwhere(self.sky.background != old.sky.background)
                if len(differs):
                    (x, y), (width, height) = differs.min(0).tolist(), (np.ptp(differs, 0) + 1).tolist()
                    self.changed.append((x, y, width, height))

    def _sky(self, zones: Sequence[Zone], old: "Lighting | None") -> Sky:
        floor, layout = self.scene.floor, self.layout
        declared = tuple(zone for zone in zones if zone.area.roof)
        ambient = tuple(zone for zone in zones if zone.area.ambient is not None)
        if not old or old.layout.shape is not layout.shape or old.sky.roofs.declared != declared:
            return Sky(floor, layout, Roofs(layout, declared), ambient)
        sky = old.sky
        if sky.floor is floor and sky.ambient_zones == ambient and (sky.layout is layout or not floor.sky):
            return sky
        return Sky(floor, layout, sky.roofs, ambient)

    @property
    def sources(self) -> list[Source]:
        return [*self.fixed.sources, *self.carried.sources]

    def light_from(self, source: Source, square: Square) -> int:
        """What one source adds to one square."""
        return (self.carried if source.bearer else self.fixed).lights[source.shine].at(*square) >> 24

    @cached_property
    def held(self) -> dict[int, list[Shine]]:
        """The sources that each creature carries, by its id."""
        held: dict[int, list[Shine]] = {}
        for shine, _, bearer in self.carried.sources:
            if bearer:
                held.setdefault(bearer.id, []).append(shine)
        return held

    @cached_property
    def lit_box(self) -> Box:
        """A box outside which there is no light at all."""
        boxes = (
            self.sky.lit_box,
            self.fixed.lit_box,
            self.carried.lit_box,
            *(z.mask.box for z in self.decrees),
        )
        return enclosing(box for box in boxes if box[2])

    def any_light(self, box: Box) -> Raster:
        """The squares of a box on the map that may have some light."""
        sky = Raster(0, 0, self.sky.background).part(box)
        lit = Raster(
            box[0], box[1], (self.fixed.strongest.part(box) | self.carried.strongest.part(box) | sky) > 0
        )
        for shared in filter(None, (overlap(zone.mask.box, box) for zone in self.decrees)):
            lit.part(shared)[:] = True
        return lit

    def strongest(self, squares: NDArray[np.int64]) -> NDArray[np.uint32]:
        """The strongest source in each square, `tinted`."""
        x, y = squares[:, 0], squares[:, 1]
        strongest: NDArray[np.uint32] = np.maximum(
            self.fixed.strongest.cells[x, y], self.carried.strongest.cells[x, y]
        )
        return strongest

    def own(self, shine: Shine, squares: NDArray[np.int64]) -> NDArray[np.uint32]:
        """L5: a source's light for its bearer, who has line of sight to these squares, `tinted`."""
        layout = self.layout
        if shine not in self._reaches:
            self._reaches[shine] = reach_of(shine, layout, self.darkness)
        light = self._reaches[shine].sample(squares)
        if layout.has_screens and not shine.through_walls:
            walls, starts = layout.walls("beams"), shine.origins
            reached = walls.line_of_sight(starts.repeat(len(squares), 0), np.tile(squares, (len(starts), 1)))
            light = light * reached.reshape(len(starts), -1).any(axis=0)
        if layout.physics.openings_lessen and layout.shape.openings:
            # Shadows are waived, but not what openings take from the light on its way.
            cast = self.carried.lights[shine].sample(squares) >> 24
            shaded = np.flatnonzero((light > 0) & (cast == 0))
            walls, (groups, losses) = layout.walls("light"), layout.opening_losses
            middle = np.broadcast_to(np.subtract(shine.centre, 0.5), (len(shaded), 2))
            for row in shaded[~walls.line_of_sight(middle, squares[shaded])].tolist():
                crossed = set(groups[walls.crossed(shine.centre, squares[row] + 0.5)].tolist()) - {-1}
                lost = int(losses[list(crossed)].sum()) or layout.physics.losses["open"]
                light[row] = max(int(light[row]) - lost, 0)
            light = np.where(cast > 0, cast, light).astype(np.uint8)
        return tinted(shine, light)

    def packed(self, squares: NDArray[np.int64], strongest: NDArray[np.uint32] | None = None) -> NDArray[Any]:
        """Each square's `Light` as one number, which `Light.unpack` reads."""
        if strongest is None:
            strongest = self.strongest(squares)
        packed = (strongest >> 24 << 8).astype(np.int64) | self.sky.background[squares[:, 0], squares[:, 1]]
        if self.dark_zones:
            usual = self.layout.physics.darkness
            packed |= np.maximum.reduce(
                [
                    zone.mask.sample(squares) * ((zone.area.strength or usual[zone.area.kind or ""]) << 16)
                    for zone in self.dark_zones
                ]
            )
        for zone in self.decrees:
            packed[zone.mask.sample(squares)] = ((zone.area.light or 0) + 1) << 24
        return packed

    def underfoot(self, cast: Cast) -> NDArray[np.int64]:
        """The packed light in each creature's own square, or in the best lit of a large one's."""

        def worth(packed: int) -> tuple[int, int]:
            return Light.unpack(packed).total, packed

        lights = self.packed(cast.at)
        for row in cast.large:
            lights[row] = max(self.packed(np.array(cast.creatures[row].squares)).tolist(), key=worth)
        return lights

    def at(self, square: Square) -> Light:
        return Light.unpack(int(self.packed(np.array([square]))[0]))
