"""The squares that each area covers (O, L7)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import repeat

import numpy as np

from gloam.facts.ground import Cube, burst_origin, drawn_squares, offsets
from gloam.facts.layout import Layout, squares_in
from gloam.facts.obscurement.volumes import FAR, Volume, joined
from gloam.facts.rule_parameters import RuleParameters
from gloam.geometry import Walls, regions, walking
from gloam.geometry.raster import Box, Raster, grown, overlap
from gloam.geometry.sight import fields
from gloam.scene import Area, Scene


@dataclass(frozen=True, eq=False)
class MappedArea:
    """An area, with the squares that it now covers."""

    area: Area
    origin: Cube | None
    volume: Volume

    @property
    def mask(self) -> Raster:
        """Its squares, at whatever height it is in them."""
        return self.volume.mask

    @cached_property
    def _reach(self) -> Box | None:
        return grown(self.origin.box, math.ceil(self.area.radius or 0)) if self.origin else None

    def is_bounded_in(self, boxes: Sequence[Box]) -> bool:
        """Whether a barrier in any of them could bear on where it spreads."""
        return self._reach is not None and touches(self._reach, boxes)

    def exempt(self, params: RuleParameters) -> frozenset[str]:
        """The names of the creatures that it does not hinder."""
        area = self.area
        bearer = [area.follows] if area.follows and area.kind in params.spare_bearer else []
        return frozenset([*area.exempt, *bearer])


@dataclass(frozen=True, eq=False)
class Obscurement:
    """Areas that obscure alike, joined so that a line along the seam of two counts as inside (O1)."""

    kind: str
    exempt: frozenset[str]
    mapped_areas: tuple[MappedArea, ...]
    volume: Volume

    @property
    def mask(self) -> Raster:
        return self.volume.mask

    @property
    def box(self) -> Box:
        return self.mask.box

    @cached_property
    def as_walls(self) -> Walls:
        """Solid squares in its place, which cap the cover that it gives (O2)."""
        return Walls(regions.outline(self.mask))


def touches(box: Box, others: Sequence[Box]) -> bool:
    return any(map(overlap, repeat(box), others))


def _offsets(layout: Layout, origin: Cube, box: Box, *, is_point: bool) -> tuple[np.ndarray, np.ndarray]:
    return offsets(burst_origin(layout.params, origin.box, is_point=is_point), box)


def spread(layout: Layout, origin: Cube, radius: float, *, is_point: bool = False) -> Raster:
    """The squares that an area of this radius fills, as far as tall barriers let it (O)."""
    starts, reach = squares_in(origin.box), math.floor(radius)
    air = layout.walls_above("air", layout.headroom(origin))
    steps = walking.distances(air, starts, reach)
    if not layout.params.spreads_round_corners:
        steps.cells[~fields.field_of_view(air, starts, reach).within(steps.box).cells] = 0
    near = (
        layout.params.distance(*_offsets(layout, origin, steps.box, is_point=is_point and radius > 0))
        <= radius
    )
    return Raster(steps.x, steps.y, near & (steps.cells > 0))


def ball(layout: Layout, origin: Cube, radius: float, *, is_point: bool = False) -> Volume:
    """Z5: the same with its heights. It is a sphere, or a cube where diagonals count 1."""
    mask, (feet, head) = spread(layout, origin, radius, is_point=is_point), layout.ground.column(origin)
    beyond = layout.params.rise_within(*_offsets(layout, origin, mask.box, is_point=is_point), radius)
    low, high = feet - beyond, head + beyond
    for lid in layout.lids:  # It keeps to the side of a lid that it starts on.
        boxed = lid.squares.within(mask.box).cells
        if lid.squares.any_in(origin.box) and feet < lid.height:
            mask, high = mask._replace(cells=mask.cells & boxed), np.minimum(high, lid.height)
        else:
            low = np.where(boxed, np.maximum(low, lid.height), low)
    return _between_ground_and_roof(layout, Volume(mask, low, high), feet)


def _between_ground_and_roof(layout: Layout, volume: Volume, feet: float = -FAR) -> Volume:
    """It keeps to the side of the roofs that it starts on."""
    mask, low, high, relief = volume.mask, volume.low, volume.high, layout.relief
    assert low is not None and high is not None
    if not relief:
        return volume
    ground, roof = layout.ground.heights.within(mask.box).cells, relief.roof_height
    roofed = relief.roofed.within(mask.box).cells & (ground < roof)
    if feet >= roof:
        low = np.where(roofed, np.maximum(low, roof), low)
    else:
        high = np.where(roofed, np.minimum(high, roof), high)
    return replace(volume, low=low, high=high).where((high > np.maximum(ground, low)) | volume.has_top)


def _flat(area: Area, origin: Cube | None, layout: Layout) -> Raster:
    if origin and area.radius is not None and area.ground is None:
        return spread(layout, origin, area.radius, is_point=not area.follows)
    return layout.ground.masks.get(id(area)) or drawn_squares(area, layout.shape.floor.box, layout.params)


def _with_heights(area: Area, origin: Cube | None, layout: Layout) -> Volume:
    usual, top = layout.params.heights.get(area.kind or ""), FAR if area.top is None else area.top
    if origin and area.radius is not None and area.ground is None and (usual is None or area.follows):
        volume = ball(layout, origin, area.radius, is_point=not area.follows)
        return replace(volume, high=np.minimum(np.asarray(volume.high), top), has_top=area.top is not None)
    mask = _flat(area, origin, layout)
    ground = layout.ground.heights.within(mask.box).cells
    high = np.full(ground.shape, top) if usual is None or area.top is not None else ground + usual
    return _between_ground_and_roof(
        layout, Volume(mask, np.full(ground.shape, -FAR), high, area.top is not None)
    )


def map_areas(
    scene: Scene, layout: Layout, old: tuple[MappedArea, ...], stale: Sequence[Box], *, heights: bool = False
) -> tuple[MappedArea, ...]:
    """Each area that is on the map, reusing those of `old` that nothing has touched, or `old` itself."""
    known, ground = {id(mapped.area): mapped for mapped in old}, layout.ground
    bearers = {c.name: c for c in scene.creatures if not c.offstage} if scene.areas else {}
    mapped_areas = []
    for area in scene.areas:
        mapped = known.get(id(area))
        if mapped and not area.follows and not (stale and mapped.is_bounded_in(stale)):
            mapped_areas.append(mapped)
            continue
        origin = Cube.at(area.at, ground.at(area.at) + area.altitude) if area.at else None
        if area.follows:
            if area.follows not in bearers:
                continue
            origin = ground.cube_of(bearers[area.follows])
        if not mapped or mapped.origin != origin or mapped.is_bounded_in(stale):
            has_depth = heights and (area.kind or area.burn_s or area.light is not None)
            volume = _with_heights(area, origin, layout) if has_depth else Volume(_flat(area, origin, layout))
            if not (mapped and mapped.origin == origin and mapped.volume.is_like(volume)):
                mapped = MappedArea(area, origin, volume)
        if mapped.mask.cells.size:
            mapped_areas.append(mapped)
    return old if tuple(mapped_areas) == old else tuple(mapped_areas)


def find_obscurements(
    mapped_areas: Sequence[MappedArea], params: RuleParameters, old: Sequence[Obscurement]
) -> tuple[Obscurement, ...]:
    groups: dict[tuple[str, frozenset[str], object], list[MappedArea]] = {}
    for mapped in mapped_areas:
        area = mapped.area
        if area.kind and area.kind in params.obscuring:
            # An aura is an obscurement of its own, so that its moving leaves the still ones cached.
            apart = area.follows, area.top, area.altitude
            groups.setdefault((area.kind, mapped.exempt(params), apart), []).append(mapped)
    known = {obscurement.mapped_areas: obscurement for obscurement in old}
    return tuple(
        known.get(tuple(group))
        or Obscurement(kind, exempt, tuple(group), joined([mapped.volume for mapped in group]))
        for (kind, exempt, _), group in groups.items()
    )
