"""Rooms, roofs, and the ambient and sky light in each square (L1, L2)."""

import heapq
import math
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gloam.facts.barrier_costs import loss_at
from gloam.facts.ground import Columns
from gloam.facts.layout import Layout
from gloam.facts.obscurement.areas import MappedArea
from gloam.facts.roofs import OUTDOORS, room_labels
from gloam.facts.rule_parameters import ALL
from gloam.geometry.raster import Box, Raster
from gloam.geometry.rooms import Rooms
from gloam.scene import Barrier, Floor
from gloam.scene.squares import square_of


class Roofs:
    """Which room each square is in. Doors may swing without changing it."""

    def __init__(self, layout: Layout, declared: tuple[MappedArea, ...]) -> None:
        self.layout, self.declared = layout, declared

    @cached_property
    def _rooms(self) -> Rooms:
        return Rooms(self.layout.walls("rooms"))

    @cached_property
    def _in_plan(self) -> Raster:
        return room_labels(self._rooms, [(mapped.area.roof, mapped.mask) for mapped in self.declared])

    @cached_property
    def highest_wall(self) -> float:
        """Of those that make rooms."""
        if not (relief := self.layout.relief):
            return math.inf
        tops = relief.tops[: relief.first_ledge][self.layout.walls("rooms").costs.any(axis=1)]
        return float(tops.max(initial=relief.roof_height))

    @cached_property
    def labels(self) -> Raster:
        """Each square's room, or OUTDOORS. Only a painted roof covers ground as high as all the walls."""
        labels, ground = self._in_plan, self.layout.ground
        if not ground or ground.highest < self.highest_wall:
            return labels
        is_bare = Raster(0, 0, ground.heights.cells >= self.highest_wall)
        for mapped in (each for each in self.declared if each.area.roof == "indoors"):
            is_bare.part(mapped.mask.box)[mapped.mask.cells] = False
        return Raster(0, 0, np.where(is_bare.cells, OUTDOORS, labels.cells))

    @cached_property
    def passages(self) -> list[tuple[list[int], set[tuple[int, int]]]]:
        """For each gap in the walls: the openings that lie in it, and the pairs of rooms that it joins."""
        shape, barriers = self.layout.shape, self.layout.barriers
        segments = np.flatnonzero(np.isin(shape.owners, shape.openings))
        joined: dict[int, set[tuple[int, int]]] = defaultdict(set)
        for owner, sides in zip(shape.owners[segments].tolist(), self._rooms.sides(segments), strict=True):
            joined[owner] |= sides
        stacks = defaultdict(list)
        for index, gap in zip(shape.openings, shape.opening_joins[0].tolist(), strict=True):
            stacks[gap].append(index)
        return [
            (stack, {pair for i in stack for pair in joined[i] | self._declared_sides(barriers[i])})
            for stack in stacks.values()
        ]

    def _declared_sides(self, opening: Barrier) -> set[tuple[int, int]]:
        """The walls know nothing of declared rooms, so look at the squares on either side."""
        if not self.declared:
            return set()
        (x0, y0), (x1, y1), (x, y) = opening.points[0], opening.points[-1], opening.middle
        scale = 0.6 / (np.hypot(x1 - x0, y1 - y0) or 1)
        a, b = (square_of((x + side * (y1 - y0), y - side * (x1 - x0))) for side in (scale, -scale))
        if not any(mapped.mask.at(*square) for mapped in self.declared for square in (a, b)):
            return set()
        return {(self._in_plan.at(*a), self._in_plan.at(*b))}

    @cached_property
    def open_sides(self) -> set[tuple[int, int]]:
        """The pairs of rooms, or of outdoors and a room, that meet with no barrier between them."""
        if not self.declared:
            return set()
        labels, walls, pairs = self._in_plan, self.layout.walls("rooms"), set[tuple[int, int]]()
        across, down = labels.cells[:-1] != labels.cells[1:], labels.cells[:, :-1] != labels.cells[:, 1:]
        for differs, step in ((across, (1, 0)), (down, (0, 1))):
            squares = np.argwhere(differs)
            squares = squares[walls.clear(squares + 0.5, squares + step + 0.5)]
            here, there = labels.sample(squares), labels.sample(squares + step)
            pairs.update(zip(here.tolist(), there.tolist(), strict=True))
        return pairs

    @cached_property
    def courtyards(self) -> list[int]:
        """The walled rooms that have no roof at all."""
        if not self.declared:
            return []
        rooms: list[int] = np.setdiff1d(self._rooms.labels, self._in_plan.cells).tolist()
        return rooms


class Way(NamedTuple):
    """How sky light best reaches a room."""

    loss: int
    opening: Barrier | None


class Sky:
    """The light that is there without any source."""

    def __init__(self, floor: Floor, layout: Layout, roofs: Roofs, ambient: tuple[MappedArea, ...]) -> None:
        self.floor, self.layout, self.roofs, self.ambient_areas = floor, layout, roofs, ambient

    @cached_property
    def ways(self) -> dict[int, Way]:
        """L2: the cheapest way in from outdoors, for each room that has one."""
        params, barriers = self.layout.params, self.layout.barriers
        joins = []
        for stack, pairs in self.roofs.passages:
            # A shutter over a window is one gap, and the worse of the two decides.
            worst = max((barriers[i] for i in stack), key=lambda opening: loss_at(opening, params))
            joins += [(pair, Way(loss_at(worst, params), worst)) for pair in pairs]
        for pair in self.roofs.open_sides:  # Two roofs that meet are one roof.
            joins.append((pair, Way(params.losses["open"] if OUTDOORS in pair else 0, None)))
        links = defaultdict(list)
        for (a, b), way in joins:
            links[a].append((b, way))
            links[b].append((a, way))
        links[OUTDOORS] += [(room, Way(0, None)) for room in self.roofs.courtyards]
        ways, queue = {OUTDOORS: Way(0, None)}, [(0, OUTDOORS)]
        while queue:
            lost, room = heapq.heappop(queue)
            for beyond, way in links[room]:
                total = lost + way.loss
                if total < (ways[beyond].loss if beyond in ways else ALL):
                    ways[beyond] = Way(total, way.opening if way.loss else way.opening or ways[room].opening)
                    heapq.heappush(queue, (total, beyond))
        return ways

    @cached_property
    def skylight(self) -> NDArray[np.uint8]:
        if not self.floor.sky:
            return np.zeros(self.floor.box[2:], np.uint8)
        labels = self.roofs.labels.cells
        by_room = np.zeros(max(int(labels.max()), *self.ways) + 1, np.uint8)
        for room, way in self.ways.items():
            by_room[room] = max(self.floor.sky - way.loss, 0)
        return by_room.take(labels)

    @cached_property
    def ambient(self) -> NDArray[np.uint8]:
        ambient = Raster(0, 0, np.full(self.floor.box[2:], self.floor.ambient, np.uint8))
        for mapped in self.ambient_areas:
            ambient.part(mapped.mask.box)[mapped.mask.cells] = mapped.area.ambient
        return ambient.cells

    @cached_property
    def background(self) -> NDArray[np.uint8]:
        """L1: the better of the two, in each square."""
        return np.maximum(self.ambient, self.skylight)

    def is_outdoors(self, squares: NDArray[np.int64], columns: Columns | None = None) -> NDArray[np.bool_]:
        outdoors: NDArray[np.bool_] = self.roofs.labels.sample(squares) == OUTDOORS
        return outdoors if columns is None else outdoors | self.is_on_a_roof(squares, columns)

    def is_on_a_roof(self, squares: NDArray[np.int64], columns: Columns) -> NDArray[np.bool_]:
        """Or above one, and so under the open sky whatever the room below is like.

        A room whose ground is above the solid roofs counts as a wall's height tall.
        """
        if not ((relief := self.layout.relief) and relief.roof):
            return np.zeros(len(squares), np.bool_)
        ground, height = self.layout.ground.sample(squares), relief.roof_height
        roof = np.where(ground < height, height, np.maximum(ground + height, self.roofs.highest_wall))
        is_on: NDArray[np.bool_] = relief.roofed.sample(squares) & (columns[:, 0] >= roof)
        return is_on

    @cached_property
    def lit_box(self) -> Box:
        return Raster(0, 0, self.background).cropped().box
