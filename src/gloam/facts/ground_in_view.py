"""The ground before one viewer as rasters: which squares are alike, and what may lie in the way of each.

It gives the facts about sight that `situations_of_ground` does, whose row for each square is slow.
"""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gloam.facts.corner_lines import EVERY_CORNER, TOTAL, at_any_level, corners_with
from gloam.facts.creature_arrays import Indices, Rows
from gloam.facts.facts import Facts
from gloam.facts.ground import offsets, rise
from gloam.facts.obscurement.darkness_between import least_darkness
from gloam.facts.obscurement.fences import Fence
from gloam.facts.obscurement.veils import Veil, veil_codes, weather_codes
from gloam.facts.obscurement.volumes import Volume
from gloam.facts.roofs import OUTDOORS
from gloam.facts.situations import Situation, cover_of_ground, rows_to_ground
from gloam.geometry.raster import Box, Raster, enclosing, grown, overlap
from gloam.geometry.region_shadows import by_square, shadows
from gloam.scene import Creature, Square

_TOO_FEW_FOR_RUNS = 400

Mask = NDArray[np.bool_]


class InTheWay(NamedTuple):
    """One thing between a viewer and a square: a value for a field of its `Situation`, or a veil's code."""

    field: Literal["veils", "cover", "darkness_between"]
    value: int
    kind: str = ""

    def added_to(self, situation: Situation) -> Situation:
        if not self.value:
            return situation
        if self.field == "cover":
            return situation._replace(cover=self.value)
        if self.field == "darkness_between":
            return situation._replace(darkness_between=self.value)
        return situation._replace(veils=tuple(sorted({*situation.veils, Veil.unpack(self.kind, self.value)})))


class Hindrance(NamedTuple):
    """Something that may be in the way of some squares, but has not yet been traced."""

    at_worst: InTheWay
    """No square has a greater value."""
    trace: Callable[[Mask], NDArray[Any]]
    """Its value for each square of a mask. What it gives for the others means nothing."""


class GroundInView:
    """Some squares to which a creature has line of sight. Every array here has the shape of their box."""

    def __init__(self, facts: Facts, creature: Creature, asked: Raster) -> None:
        self.facts, self.creature, self.asked, self.box = facts, creature, asked, asked.box
        self.viewer = facts.arrays.index[creature.id]
        self._column = facts.layout.ground.column_of(creature) if facts.has_heights else None
        self._starts = self._find_starts().ravel().nonzero()[0]
        self.has_traced_cover = False

    @cached_property
    def _feet(self) -> NDArray[np.float64] | None:
        return self.facts.layout.ground.heights.within(self.box).cells if self._column else None

    @cached_property
    def distance(self) -> NDArray[Any]:
        params, (dx, dy) = self.facts.params, offsets(self.creature.box, self.box)
        distance = params.distance(dx, dy)
        if self._column and self._feet is not None:
            i, j = np.divmod(np.flatnonzero(self._feet != self._column[0]), self.box[3])
            dz, distance = rise(self._column, self._feet[i, j, None] + (0, 1)), distance.astype(np.float64)
            distance[i, j] = params.distance(dx[i, 0], dy[0, j], dz)
        return distance

    def _find_starts(self) -> Mask:
        """Where each run begins: squares down one column that are alike to `situations_in_the_clear`."""
        asked, lighting, own = self.asked.cells, self.facts.lighting, self.creature.box
        if np.count_nonzero(asked) <= _TOO_FEW_FOR_RUNS:
            return asked
        starts = self.asked._replace(cells=np.ones(asked.shape, np.bool_))
        starts.cells[:, 1:] = ~asked[:, :-1]
        rasters = lighting.rasters
        if (sight_range := self.facts.scene.floor.sight_range) is not None:
            rasters = [*rasters, self.asked._replace(cells=self.distance > sight_range)]
        for raster in rasters:
            if shared := overlap(grown(raster.box, 1), self.box):
                cells = raster.within(shared).cells
                starts.part(shared)[:, 1:] |= cells[:, 1:] != cells[:, :-1]
        # Squares stand alone beside it, in its own light (L5), and where the nearest of its squares changes.
        alone = [grown(own, 1), *(emitter.box for emitter in lighting.held.get(self.creature.id, ()))]
        alone.append((self.box[0], own[1] + 1, self.box[2], own[3] - 1))
        for shared in filter(None, (overlap(grown(box, 1), self.box) for box in alone if box[3])):
            starts.part(shared)[:] = True
        starts.cells[~asked] = False
        return starts.cells

    def first_squares(self) -> NDArray[np.int64]:
        """The first of each run, which stands for the rest."""
        return self.asked.squares_at(self._starts)

    @cached_property
    def _lengths(self) -> Indices:
        """Each run takes in the squares after it that were not asked for, and the first those before it."""
        lengths = np.concatenate([self._starts[1:], [self.asked.cells.size]])
        lengths[1:] -= self._starts[1:]
        return lengths

    def spread(self, by_run: NDArray[Any]) -> NDArray[Any]:
        """Each square's value, from that of each run."""
        return by_run.repeat(self._lengths).reshape(self.box[2:])

    def hindrances(self) -> Iterator[Hindrance]:
        """All that may be in the way of any square, beginning with what is quickest to trace."""
        facts, name, own = self.facts, self.creature.name, self.creature.box
        near = enclosing([self.box, own])
        if weather := facts.scene.floor.weather:
            yield Hindrance(InTheWay("veils", int(weather_codes(True, True)), weather), self._through_weather)
        darknesses = [
            mapped
            for mapped in (facts.lighting.darknesses if facts.params.darkness_hides_beyond else ())
            if overlap(mapped.mask.box, near) and name not in mapped.exempt(facts.params)
        ]
        if darknesses:
            yield Hindrance(
                InTheWay("darkness_between", sum(map(facts.lighting.strength_of, darknesses))),
                lambda wanted: least_darkness(
                    facts, darknesses, lambda each: self._through(each.volume, wanted)
                ),
            )
        for area in facts.obscurements:
            if overlap(area.box, near) and name not in area.exempt:
                worst = InTheWay(
                    "veils", int(veil_codes(EVERY_CORNER, True, area.mask.any_in(own))), area.kind
                )
                yield Hindrance(worst, partial(self._through, area.volume))
        for fence in facts.fences:
            if overlap(fence.box, near):
                yield Hindrance(InTheWay("veils", EVERY_CORNER, fence.kind), partial(self._over, fence))
        if facts.layout.has_force_walls:
            yield Hindrance(InTheWay("cover", TOTAL), self._cover)

    def _by_own_square(self) -> Iterator[tuple[Square, Box]]:
        """Each of its squares, with the part of the box to which that is the nearest."""
        left, top, size, _ = own = self.creature.box
        x, y, width, height = enclosing([self.box, own])
        xs, ys = [x, *range(left + 1, left + size), x + width], [y, *range(top + 1, top + size), y + height]
        for i, j in np.ndindex(size, size):
            if part := overlap((xs[i], ys[j], xs[i + 1] - xs[i], ys[j + 1] - ys[j]), self.box):
                yield (left + i, top + j), part

    def _through(self, volume: Volume, wanted: Mask) -> NDArray[Any]:
        codes, column = Raster.zeros(self.box, np.uint8), self._column
        for square, part in self._by_own_square():
            feet = None if self._feet is None else codes._replace(cells=self._feet).part(part)
            some = Raster(*part[:2], codes._replace(cells=wanted).part(part))
            corners = volume.corners_through(square, some, column, feet)
            is_inside = volume.holds(np.array([square]), np.array([column]) if column else None)[0]
            codes.part(part)[:] = veil_codes(corners, volume.holds_on(part, feet), is_inside)
        return codes.cells

    def _through_weather(self, wanted: Mask) -> NDArray[Any]:
        sky, codes = self.facts.lighting.sky, Raster.zeros(self.box, np.uint8)
        for square, part in self._by_own_square():
            is_outdoors = sky.is_outdoors(
                np.array([square]), np.array([self._column]) if self._column else None
            )
            codes.part(part)[:] = weather_codes(sky.roofs.labels.part(part) == OUTDOORS, is_outdoors[0])
        return codes.cells

    def _over(self, fence: Fence, wanted: Mask) -> NDArray[Any]:
        """Only the squares in the shadow of the ground that it stands on are traced."""
        codes = Raster.zeros(self.box, np.uint8)
        for square, part in self._by_own_square():
            codes.part(part)[:] = by_square(shadows(square, part, fence.footprint))
        if (behind := wanted & (codes.cells > 0)).any():
            codes.cells[behind] = corners_with(at_any_level(fence.lines_across(self._rows(behind))))
        return codes.cells

    def _cover(self, wanted: Mask) -> NDArray[Any]:
        self.has_traced_cover, grades = True, np.zeros(wanted.shape, np.uint8)
        grades[wanted] = cover_of_ground(self.facts, self._rows(wanted))
        return grades

    def _rows(self, wanted: Mask) -> Rows:
        """What is drawn with lines is traced to one square at a time."""
        squares = self.asked._replace(cells=wanted).squares()
        return rows_to_ground(self.facts, self.facts.arrays, np.full(len(squares), self.viewer), squares)
