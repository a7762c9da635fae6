"""All the light on a floor: ambient and sky, sources, magical darkness, and the GM's override."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gloam.facts.creature_arrays import CreatureArrays, Indices
from gloam.facts.ground import Column, Columns
from gloam.facts.layout import Layout, squares_in
from gloam.facts.light.aloft import LightAloft
from gloam.facts.light.blaze import blaze_of, burning_squares
from gloam.facts.light.carried_and_fixed import Shading, Source, carried_sources, lying_sources
from gloam.facts.light.parts import Light, packed, packed_override
from gloam.facts.light.sky import Roofs, Sky
from gloam.facts.light.source import Emitter, light_of, light_on, reach_of, reach_on, tinted
from gloam.facts.light.strongest_source import CombinedLight
from gloam.facts.obscurement.areas import MappedArea
from gloam.facts.obscurement.volumes import Volume, joined
from gloam.geometry import Walls
from gloam.geometry.raster import Box, Raster, enclosing, overlap
from gloam.scene import Creature, Scene, Square


def changed_boxes(old: Sequence[Any], new: Sequence[Any]) -> list[Box]:
    """The boxes of the areas or obscurements that are in one list and not in the other."""
    return [] if old == new else [each.mask.box for each in set(old) ^ set(new)]


class Lighting:
    def __init__(
        self,
        scene: Scene,
        creatures: Sequence[Creature],
        layout: Layout,
        mapped_areas: Sequence[MappedArea],
        old: "Lighting | None",
        walls_changed: Sequence[Box],
    ) -> None:
        """`old` lends whatever of its work still holds, given where the walls have changed since."""
        self.scene, self.layout = scene, layout
        self._reaches: dict[Emitter, Raster] = {}
        params, floor = layout.params, scene.floor
        self.darknesses = tuple(mapped for mapped in mapped_areas if mapped.area.kind in params.darkness)
        self.overrides = tuple(mapped for mapped in mapped_areas if mapped.area.light is not None)
        self.sky: Sky = self._sky(mapped_areas, old)
        shaded = tuple(mapped for mapped in mapped_areas if mapped.area.shadows)
        wanted = (floor.shadows or params.shadows, shaded, self.sky.roofs)
        reused = old and wanted == (old.shading.usual, old.shading.mapped_areas, old.shading.roofs)
        self.shading: Shading = old.shading if old and reused else Shading(*wanted)

        darkened = changed_boxes(old.darknesses, self.darknesses) if old else []
        still = old and reused and scene.items is old.scene.items
        self._lying: list[Source] = (
            old._lying if old and still else lying_sources(scene, layout, self.shading)
        )
        same_fires = old and scene.fires is old.scene.fires
        self.burning: Raster = old.burning if old and same_fires else burning_squares(scene.fires)
        unsettled = scene.fires or (params.suppressing and (darkened or self.darknesses))
        if old and still and same_fires and not (unsettled and (walls_changed or darkened)):
            blaze, sources = old.fixed.blaze, old.fixed.sources
        else:
            blaze, fires = blaze_of(self.burning, layout, self.shading, self.darknesses)
            sources = self._suppressed([*self._lying, *fires])
        borne_sources = self._suppressed(carried_sources(creatures, layout, self.shading))
        self.darkness: Volume | None = self._stopping_light(chain(sources, borne_sources))
        """L7, P1: where magical darkness stops ordinary light."""
        if old and old.darkness and self.darkness and params.sums_light:
            was, now = old.darkness.mask, self.darkness.mask
            box = enclosing([was.box, now.box])
            if not np.array_equal(was.within(box).cells, now.within(box).cells):
                darkened.append(box)
        if old:
            fixed, carried = old.fixed, old.carried
        else:
            fixed = carried = CombinedLight((), {}, Raster.zeros(floor.box, np.uint32))
        stale = [*walls_changed, *darkened]
        fixed, moved = fixed.after(sources, layout, self.darkness, stale, blaze)
        carried, borne = carried.after(borne_sources, layout, self.darkness, stale)
        self.fixed: CombinedLight = fixed
        self.carried: CombinedLight = carried

        self.changed: list[Box] = [*moved, *borne, *darkened]
        """Outside these boxes, the light is as it was in `old`."""
        if old:
            self.changed += changed_boxes(old.overrides, self.overrides)
            if self.sky is not old.sky:
                differs = Raster(0, 0, self.sky.background != old.sky.background).cropped()
                if differs.cells.size:
                    self.changed.append(differs.box)
        self._aloft: LightAloft = LightAloft(layout, (fixed, carried), self.darkness)
        if old:
            self._aloft.inherit(old._aloft, self.changed)

    def _suppressed(self, sources: list[Source]) -> list[Source]:
        """A magical light counts as an ordinary one while it reaches a darkness that is no weaker."""
        levels = self.layout.params.suppressing
        for mapped in (each for each in self.darknesses if each.area.kind in levels):
            for number, source in enumerate(sources):
                beam, level = source.emitter.beam, levels[mapped.area.kind or ""]
                near = beam.magical and beam.level <= level and overlap(source.emitter.box, mapped.mask.box)
                if near and self._light_in(mapped.volume, source.emitter)[mapped.volume.mask.cells].any():
                    emitter = source.emitter._replace(beam=beam._replace(magical=False))
                    sources[number] = source._replace(emitter=emitter)
        return sources

    def _stopping_light(self, sources: Iterable[Source]) -> Volume | None:
        if not self.darknesses:
            return None
        darkness = joined([mapped.volume for mapped in self.darknesses])
        if not self.layout.params.sums_light:
            return darkness
        surplus = Raster.zeros(darkness.mask.box, np.int64)
        for mapped in self.darknesses:
            surplus.part(mapped.mask.box)[mapped.mask.cells] += self.strength_of(mapped)
        for emitter, _, _ in sources:
            if emitter.beam.magical and overlap(emitter.box, surplus.box):
                surplus.cells[:] -= self._light_in(darkness, emitter)
        return darkness.where(surplus.cells > 0)

    def _light_in(self, darkness: Volume, emitter: Emitter) -> NDArray[np.uint8]:
        """A source's light in each square of a darkness, as near to its own height as that comes."""
        mask, low, high = darkness.mask, darkness.low, darkness.high
        if low is None or high is None:
            return light_of(emitter, self.layout, None).within(mask.box).cells
        squares, light = mask.squares(), np.zeros(mask.cells.shape, np.uint8)
        nearest = np.minimum(np.maximum(emitter.feet, low), high - 1)[mask.cells]
        feet = np.maximum(nearest, self.layout.ground.sample(squares))
        light[mask.cells] = light_on(emitter, self.layout, None, squares, feet[:, None] + (0, 1))
        return light

    def strength_of(self, darkness: MappedArea) -> int:
        return darkness.area.strength or self.layout.params.darkness[darkness.area.kind or ""]

    def _sky(self, mapped_areas: Sequence[MappedArea], old: "Lighting | None") -> Sky:
        floor, layout = self.scene.floor, self.layout
        declared = tuple(mapped for mapped in mapped_areas if mapped.area.roof)
        ambient = tuple(mapped for mapped in mapped_areas if mapped.area.ambient is not None)
        if (
            not old
            or old.layout.shape is not layout.shape
            or old.sky.roofs.declared != declared
            or (floor.wall_height is not None and old.layout.ground is not layout.ground)
        ):
            return Sky(floor, layout, Roofs(layout, declared), ambient)
        sky = old.sky
        if sky.floor is floor and sky.ambient_areas == ambient and (sky.layout is layout or not floor.sky):
            return sky
        return Sky(floor, layout, sky.roofs, ambient)

    @property
    def sources(self) -> list[Source]:
        """All but the fires of a blaze."""
        return [*self.fixed.sources, *self.carried.sources]

    def light_from(self, source: Source, square: Square, column: Column | None = None) -> int:
        """What one source adds to one square."""
        if column:
            return int(
                light_on(source.emitter, self.layout, self.darkness, np.array([square]), np.array([column]))[
                    0
                ]
            )
        return (self.carried if source.bearer else self.fixed).light_of(source.emitter).at(*square) >> 24

    @cached_property
    def held(self) -> dict[int, list[Emitter]]:
        """The sources that each creature carries, by its id."""
        held: dict[int, list[Emitter]] = {}
        for emitter, _, bearer in self.carried.sources:
            if bearer:
                held.setdefault(bearer.id, []).append(emitter)
        return held

    @cached_property
    def lit_box(self) -> Box:
        """A box outside which there is no light at all."""
        boxes = [part.lit_box for part in (self.sky, self.fixed, self.carried)]
        return enclosing(box for box in (*boxes, *(mapped.mask.box for mapped in self.overrides)) if box[2])

    @cached_property
    def rasters(self) -> list[Raster]:
        """All that `measure` reads. Squares that are alike in these have the same light on the ground."""
        rasters = [Raster(0, 0, self.sky.background)]
        for combined in (each for each in (self.fixed, self.carried) if each.sources or each.blaze):
            rasters.append(combined.strongest)
            if self.layout.params.sums_light and (self.fixed.magical or self.carried.magical):
                rasters += combined.by_nature
        if areas := (*self.darknesses, *self.overrides):
            rasters += [
                self.layout.ground.heights,
                *(each for mapped in areas for each in mapped.volume.rasters),
            ]
        return rasters

    def any_light(self, box: Box) -> Raster:
        """The squares of a box on the map that may have some light."""
        sky = Raster(0, 0, self.sky.background).part(box)
        lit = Raster(*box[:2], (self.fixed.strongest.part(box) | self.carried.strongest.part(box) | sky) > 0)
        for shared in filter(None, (overlap(mapped.mask.box, box) for mapped in self.overrides)):
            lit.part(shared)[:] = True
        return lit

    def _cast(self, emitter: Emitter, squares: NDArray[np.int64], columns: Columns | None) -> NDArray[Any]:
        """A carried source's light for everyone else."""
        cast: NDArray[Any] = self.carried.lights[emitter].sample(squares) >> 24
        if columns is not None and len(rows := self._off_the_ground(squares, columns)):
            cast[rows] = light_on(emitter, self.layout, self.darkness, squares[rows], columns[rows])
        return cast

    def _off_the_ground(self, squares: NDArray[np.int64], columns: Columns) -> Indices:
        ground = self.layout.ground.sample(squares)
        return np.flatnonzero((columns[:, 0] != ground) | (columns[:, 1] != ground + 1))

    def own(
        self, emitter: Emitter, squares: NDArray[np.int64], columns: Columns | None = None
    ) -> NDArray[np.uint32]:
        """L5: a source's light for its bearer, who has line of sight to these squares, `tinted`."""
        layout, relief = self.layout, self.layout.relief
        if emitter not in self._reaches:
            self._reaches[emitter] = reach_of(emitter, layout, self.darkness)
        light = self._reaches[emitter].sample(squares)
        if columns is not None and len(rows := self._off_the_ground(squares, columns)):
            light[rows] = reach_on(emitter, layout, self.darkness, squares[rows], columns[rows])

        def is_clear(walls: Walls, start: NDArray[Any], rows: Any) -> NDArray[np.bool_]:
            if not relief:
                return walls.line_of_sight(start, squares[rows])
            ends = layout.stacks(squares, columns)[rows]
            return relief.raised(walls).line_of_sight((*start, *emitter.column), ends)

        if layout.has_screens and not emitter.through_walls:
            walls = layout.walls("beams", emitter.centre)
            light = light * np.any([is_clear(walls, start, slice(None)) for start in emitter.origins], axis=0)
        if layout.params.sums_light and layout.shape.openings:
            # Shadows are waived, but not what openings take from the light on its way.
            cast = self._cast(emitter, squares, columns)
            shaded = np.flatnonzero((light > 0) & (cast == 0))
            walls, groups, losses = layout.losses_from(emitter.centre)
            if len(shaded):
                shaded = shaded[~is_clear(walls, np.subtract(emitter.centre, 0.5), shaded)]
            for row in shaded.tolist():
                crossed = set(groups[walls.crossed(emitter.centre, squares[row] + 0.5)].tolist()) - {-1}
                lost = int(losses[list(crossed)].sum()) or layout.params.losses["open"]
                light[row] = max(int(light[row]) - lost, 0)
            light = np.where(cast > 0, cast, light).astype(np.uint8)
        return tinted(emitter, light)

    def measure(
        self,
        squares: NDArray[np.int64],
        held: Iterable[tuple[Indices, Emitter]] = (),
        spared: Callable[[MappedArea], NDArray[np.bool_] | None] = lambda mapped: None,
        columns: Columns | None = None,
    ) -> tuple[NDArray[np.int64], NDArray[np.uint32]]:
        """Each square's `Light` as one number, and the colour of its strongest source.

        `held` pairs a source with the rows whose viewer holds it (L5). `spared` gives the rows whose viewer
        is exempt from a darkness, if any is. With no `columns`, it is the light on the ground.
        """
        x, y = squares[:, 0], squares[:, 1]
        strongest = np.maximum(self.fixed.strongest.cells[x, y], self.carried.strongest.cells[x, y])
        background, aloft = self.sky.background[x, y], None
        if columns is not None and len(rows := self._off_the_ground(squares, columns)):
            aloft = rows, self._aloft.on(squares[rows], columns[rows])
            strongest[rows] = aloft[1][0]
            above = rows[self.sky.is_on_a_roof(squares[rows], columns[rows])]
            background[above] = max(self.scene.floor.ambient, self.scene.floor.sky)
        own = [
            (rows, emitter, self.own(emitter, squares[rows], None if columns is None else columns[rows]))
            for rows, emitter in held
        ]
        for rows, _, light in own:
            strongest[rows] = np.maximum(strongest[rows], light)
        source, magical, darkness = strongest >> 24, None, None
        if self.layout.params.sums_light and (self.fixed.magical or self.carried.magical):
            source, magical = self._summed(squares, columns, own, aloft)
        if columns is None and (self.darknesses or self.overrides):
            columns = self.layout.ground.columns(squares)
        if self.darknesses:
            darkness = np.zeros(len(squares), np.int64)
            for mapped in self.darknesses:
                inside, exempt = mapped.volume.holds(squares, columns), spared(mapped)
                darkness[inside if exempt is None else inside & ~exempt] += self.strength_of(mapped)
        lights = packed(background, source, magical, darkness)
        for mapped in self.overrides:
            lights[mapped.volume.holds(squares, columns)] = packed_override(mapped.area.light or 0)
        return lights, strongest & np.uint32(0xFFFFFF)

    def _summed(
        self,
        squares: NDArray[np.int64],
        columns: Columns | None,
        own: Iterable[tuple[Indices, Emitter, NDArray[np.uint32]]],
        aloft: tuple[Indices, NDArray[np.int64]] | None,
    ) -> tuple[NDArray[Any], NDArray[Any]]:
        """P1: the light of the sources that count, and the magical part of that."""
        fixed, carried = (
            [part.sample(squares) for part in combined.by_nature] for combined in (self.fixed, self.carried)
        )
        ordinary, magical = np.maximum(fixed[0], carried[0]), fixed[1] + carried[1]
        if aloft:
            ordinary[aloft[0]], magical[aloft[0]] = aloft[1][1:]
        for rows, emitter, light in own:
            if emitter.beam.magical:
                counted = self._cast(emitter, squares[rows], None if columns is None else columns[rows])
                magical[rows] += np.maximum(light >> 24, counted) - counted
            else:
                ordinary[rows] = np.maximum(ordinary[rows], light >> 24)
        return ordinary + magical, magical

    def packed(self, squares: NDArray[np.int64], columns: Columns | None = None) -> NDArray[np.int64]:
        return self.measure(squares, columns=columns)[0]

    def underfoot(self, arrays: CreatureArrays, columns: Columns | None = None) -> NDArray[np.int64]:
        """The packed light in each creature's own square, or in the best lit of a large one's."""
        lights = self.packed(arrays.at, columns)
        for row in arrays.large:
            squares = squares_in(tuple(arrays.boxes[row].tolist()))
            own = self.packed(squares, None if columns is None else columns[[row] * len(squares)]).tolist()
            lights[row] = max(own, key=lambda light: (Light.unpack(light).total, light))
        return lights

    def at(self, square: Square) -> Light:
        return Light.unpack(int(self.packed(np.array([square]))[0]))
