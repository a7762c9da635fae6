"""All the light on a floor: ambient and sky, sources, magical darkness, and the GM's word."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gloam.facts.creature_arrays import Cast, Indices
from gloam.facts.layout import Layout
from gloam.facts.light.carried_and_fixed import Shading, Source, carried_sources, fixed_sources
from gloam.facts.light.combined import Glow, tinted
from gloam.facts.light.parts import Light, packed, packed_decree
from gloam.facts.light.sky import Roofs, Sky
from gloam.facts.light.source import Shine, light_of, reach_of
from gloam.facts.obscurement.areas import Zone
from gloam.geometry.raster import Box, Raster, enclosing, overlap, union
from gloam.scene import Creature, Scene, Square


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
        still = old and reused and scene.items is old.scene.items and scene.fires is old.scene.fires
        sources = old.fixed.sources if old and still else fixed_sources(scene, physics, self.shading)
        borne_sources = carried_sources(creatures, physics, self.shading)
        self.darkness: Raster | None = (
            self._stopping_light([*sources, *borne_sources]) if self.dark_zones else None
        )
        """L7, P1: the squares where magical darkness stops ordinary light."""
        if old and old.darkness and self.darkness and physics.sums_light:
            box = enclosing([old.darkness.box, self.darkness.box])
            if not np.array_equal(old.darkness.within(box).cells, self.darkness.within(box).cells):
                darkened.append(box)
        fixed, carried = (old.fixed, old.carried) if old else (Glow.none(floor.box),) * 2
        stale = [*walls_changed, *darkened]
        fixed, moved = fixed.after(sources, layout, self.darkness, stale)
        carried, borne = carried.after(borne_sources, layout, self.darkness, stale)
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

    def _stopping_light(self, sources: Sequence[Source]) -> Raster:
        darkness = union([zone.mask for zone in self.dark_zones])
        if not self.layout.physics.sums_light:
            return darkness
        surplus = Raster.zeros(darkness.box, np.int64)
        for zone in self.dark_zones:
            surplus.part(zone.mask.box)[zone.mask.cells] += self.strength_of(zone)
        for shine, _, _ in sources:
            if shine.beam.magical and overlap(shine.box, surplus.box):
                surplus.cells[:] -= light_of(shine, self.layout, None).within(surplus.box).cells
        return surplus._replace(cells=surplus.cells > 0)

    def strength_of(self, darkness: Zone) -> int:
        return darkness.area.strength or self.layout.physics.darkness[darkness.area.kind or ""]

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

    def own(self, shine: Shine, squares: NDArray[np.int64]) -> NDArray[np.uint32]:
        """L5: a source's light for its bearer, who has line of sight to these squares, `tinted`."""
        layout = self.layout
        if shine not in self._reaches:
            self._reaches[shine] = reach_of(shine, layout, self.darkness)
        light = self._reaches[shine].sample(squares)
        if layout.has_screens and not shine.through_walls:
            walls, starts = layout.walls("beams", shine.centre), shine.origins
            reached = walls.line_of_sight(starts.repeat(len(squares), 0), np.tile(squares, (len(starts), 1)))
            light = light * reached.reshape(len(starts), -1).any(axis=0)
        if layout.physics.sums_light and layout.shape.openings:
            # Shadows are waived, but not what openings take from the light on its way.
            cast = self.carried.lights[shine].sample(squares) >> 24
            shaded = np.flatnonzero((light > 0) & (cast == 0))
            walls, groups, losses = layout.losses_from(shine.centre)
            middle = np.broadcast_to(np.subtract(shine.centre, 0.5), (len(shaded), 2))
            for row in shaded[~walls.line_of_sight(middle, squares[shaded])].tolist():
                crossed = set(groups[walls.crossed(shine.centre, squares[row] + 0.5)].tolist()) - {-1}
                lost = int(losses[list(crossed)].sum()) or layout.physics.losses["open"]
                light[row] = max(int(light[row]) - lost, 0)
            light = np.where(cast > 0, cast, light).astype(np.uint8)
        return tinted(shine, light)

    def measure(
        self,
        squares: NDArray[np.int64],
        held: Iterable[tuple[Indices, Shine]] = (),
        spared: Callable[[Zone], NDArray[np.bool_] | None] = lambda zone: None,
    ) -> tuple[NDArray[np.int64], NDArray[np.uint32]]:
        """Each square's `Light` as one number, and the colour of its strongest source.

        `held` pairs a source with the rows whose viewer holds it (L5). `spared` gives the rows whose viewer
        is exempt from a darkness, if any is.
        """
        x, y = squares[:, 0], squares[:, 1]
        strongest = np.maximum(self.fixed.strongest.cells[x, y], self.carried.strongest.cells[x, y])
        own = [(rows, shine, self.own(shine, squares[rows])) for rows, shine in held]
        for rows, _, light in own:
            strongest[rows] = np.maximum(strongest[rows], light)
        source, magical, darkness = strongest >> 24, None, None
        if self.layout.physics.sums_light and (self.fixed.magical or self.carried.magical):
            source, magical = self._summed(squares, own)
        if self.dark_zones:
            darkness = np.zeros(len(squares), np.int64)
            for zone in self.dark_zones:
                inside, exempt = zone.mask.sample(squares), spared(zone)
                darkness[inside if exempt is None else inside & ~exempt] += self.strength_of(zone)
        lights = packed(self.sky.background[x, y], source, magical, darkness)
        for zone in self.decrees:
            lights[zone.mask.sample(squares)] = packed_decree(zone.area.light or 0)
        return lights, strongest & np.uint32(0xFFFFFF)

    def _summed(
        self, squares: NDArray[np.int64], own: Iterable[tuple[Indices, Shine, NDArray[np.uint32]]]
    ) -> tuple[NDArray[Any], NDArray[Any]]:
        """P1: the light of the sources that count, and the magical part of that."""
        fixed, carried = (
            [part.sample(squares) for part in glow.by_nature] for glow in (self.fixed, self.carried)
        )
        ordinary, magical = np.maximum(fixed[0], carried[0]), fixed[1] + carried[1]
        for rows, shine, light in own:
            if shine.beam.magical:
                counted = self.carried.lights[shine].sample(squares[rows])
                magical[rows] += (np.maximum(light, counted) >> 24) - (counted >> 24)
            else:
                ordinary[rows] = np.maximum(ordinary[rows], light >> 24)
        return ordinary + magical, magical

    def packed(self, squares: NDArray[np.int64]) -> NDArray[np.int64]:
        return self.measure(squares)[0]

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
