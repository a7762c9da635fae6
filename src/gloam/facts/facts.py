"""Everything physical about one floor at one moment, worked out once."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from gloam.facts.creature_arrays import Cast, Indices
from gloam.facts.layout import Layout, squares_in
from gloam.facts.light.combined import boxes_touching, few
from gloam.facts.light.lighting import Lighting, changed_boxes
from gloam.facts.obscurement.areas import Bank, Zone, find_banks, find_zones
from gloam.facts.obscurement.fences import Fence, find_fences
from gloam.facts.physics import Physics
from gloam.geometry import walking
from gloam.geometry.raster import Box, Raster
from gloam.scene import Creature, Scene


class Facts:
    """Never changed once made: `after` gives the facts of a changed scene, and reuses what still holds."""

    def __init__(self, scene: Scene, physics: Physics, old: "Facts | None" = None) -> None:
        floor = scene.floor
        last = old.layout if old else None
        if old and (old.physics is not physics or old.scene.floor.box != floor.box):
            old = None
        self.scene: Scene = scene
        self.physics: Physics = physics
        layout, walls_changed = (
            old.layout.after(floor, scene.barriers)
            if old
            else (Layout.of(floor, scene.barriers, physics, last), [])
        )
        self.layout: Layout = layout
        self.walls_changed: Sequence[Box] = walls_changed if old else [floor.box]
        present = [creature for creature in scene.creatures if not creature.offstage]
        self.cast: Cast = Cast(present, old.cast if old else None)
        self.zones: tuple[Zone, ...] = find_zones(scene, layout, old.zones if old else (), walls_changed)
        self.lighting: Lighting = Lighting(
            scene, self.cast.creatures, layout, self.zones, old.lighting if old else None, walls_changed
        )
        self._whole_banks: tuple[Bank, ...] = find_banks(self.zones, layout, old._whole_banks if old else ())
        self.banks: tuple[Bank, ...] = tuple(map(self._less_what_is_lit, self._whole_banks))
        self.fences: list[Fence] = (
            old.fences if old and old.layout.shape is layout.shape else find_fences(layout)
        )
        self._earshots: dict[tuple[Box, int], Raster] = old._earshots if old and old.layout is layout else {}

        self.lines_changed: Sequence[Box] = [floor.box]
        """A line that touches none of these boxes meets what it met in `old`."""
        if old and old.scene.floor is floor and not self._weather_moved(old):
            self.lines_changed = few([*walls_changed, *changed_boxes(old.banks, self.banks)])

    def after(self, scene: Scene) -> "Facts":
        return Facts(scene, self.physics, self)

    def _weather_moved(self, old: "Facts") -> bool:
        return bool(self.scene.floor.weather) and old.lighting.sky.roofs is not self.lighting.sky.roofs

    def _less_what_is_lit(self, bank: Bank) -> Bank:
        """V4: where magical light lights magical darkness, the darkness hides nothing."""
        if not (self.physics.magic_lights_darkness and bank.kind in self.physics.darkness):
            return bank
        box, lighting = bank.mask.box, self.lighting
        lit = (lighting.fixed.strongest.part(box) | lighting.carried.strongest.part(box)) > 0
        return Bank(bank.kind, bank.exempt, bank.zones, bank.mask._replace(cells=bank.mask.cells & ~lit))

    def earshot(self, box: Box, reach: int) -> Raster:
        """S0: the squares within `reach` by walking, through openings whether shut or not."""
        if (box, reach) not in self._earshots:
            if len(self._earshots) > 256:
                self._earshots.clear()
            self._earshots[box, reach] = walking.distances(self.layout.walls("sound"), squares_in(box), reach)
        return self._earshots[box, reach]

    def within_earshot(self, box: Box, reach: int) -> list[Creature]:
        heard, creatures = self.earshot(box, reach), self.cast.creatures
        near = np.flatnonzero(boxes_touching(self.cast.boxes, [heard.box])).tolist()
        return [creatures[row] for row in near if heard.any_in(creatures[row].box)]

    @cached_property
    def underfoot(self) -> NDArray[np.int64]:
        return self.lighting.underfoot(self.cast)

    def pairs_moved(self) -> NDArray[np.bool_]:
        """[viewer, target]: the pairs that have changed since the last facts, or whose lines may have."""
        cast = self.cast
        pairs = cast.changed[:, None] | cast.changed
        for box in self.lines_changed:
            viewers, targets = cast.pairs_across(box)
            pairs[viewers, targets] = True
        return pairs

    def pairs_relit(self, old: "Facts") -> NDArray[np.bool_]:
        """[viewer, target]: of the other pairs, those whose light may differ from that in `old`."""
        cast, lighting = self.cast, self.lighting
        if not lighting.changed or cast.changed.all():
            return np.zeros(1, np.bool_)
        targets = self.underfoot != old.underfoot
        if cast.large:
            targets[cast.large] = boxes_touching(cast.boxes[cast.large], lighting.changed)
        # P3: what a viewer sees depends on the darkness in its own square too.
        viewers = targets & (self.physics.darkness_hides_beyond and bool(lighting.dark_zones))
        for bearer, shines in lighting.held.items():  # L5: its own light is not the map's.
            viewers[cast.index[bearer]] |= shines != old.lighting.held.get(bearer)
        relit: NDArray[np.bool_] = viewers[:, None] | targets
        return relit

    def in_reach(self, viewers: Indices, targets: Indices) -> NDArray[np.bool_]:
        """Whether barriers leave each pair any line at all, for sight or for an attack."""
        layout, (rows, pair) = self.layout, self.cast.rows(viewers, targets)
        open_rows = layout.line_of_sight("cover", rows.a, rows.b)
        if layout.has_force_walls:
            open_rows |= layout.line_of_sight("sight", rows.a, rows.b)
        return open_rows if len(pair) == len(viewers) else np.bincount(pair, open_rows, len(viewers)) > 0
