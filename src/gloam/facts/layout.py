"""A floor's barriers as geometry: one set of walls for each thing that they can stop (G6)."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import chain, compress, count
from operator import is_not
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray

from gloam.facts.physics import ALL, Physics
from gloam.geometry import Walls, field, regions
from gloam.geometry.raster import Box, Raster
from gloam.scene import BARRIER_KINDS, Barrier, Floor, Point, Square

Channel = Literal["sight", "cover", "light", "movement", "sound", "rooms", "reflection", "air", "drawn"]
_CHANNELS = get_args(Channel)
_COSTS = {"none": 0, "terrain": 1, "full": 2}
_ROCK = Barrier(())
_FIELDS_KEPT = 256


def loss_at(barrier: Barrier, physics: Physics) -> int:
    """The light lost at an opening as it now stands."""
    if barrier.open or barrier.light == "none":
        return physics.losses["open"]
    return physics.losses[barrier.kind]


@lru_cache(maxsize=1024)
def _costs(barrier: Barrier, physics: Physics) -> tuple[tuple[int, int], ...]:
    """What a barrier costs to cross, from its left and from its right, in each channel."""
    kind = BARRIER_KINDS[barrier.kind]
    shut = not (kind.opening and barrier.open)
    sight = _COSTS[barrier.sight or kind.sight] * shut
    if kind.opening and physics.openings_lessen:
        light = 2
    elif kind.opening and not barrier.light:
        light = 2 * (loss_at(barrier, physics) >= ALL)
    else:
        light = _COSTS[barrier.light or kind.sight] * shut
    stops = kind.stops_movement if barrier.stops_movement is None else barrier.stops_movement
    encloses = kind.opening or (light == 2 and not barrier.blocks_from)

    def sided(cost: int) -> tuple[int, int]:
        return cost * (barrier.blocks_from != "right"), cost * (barrier.blocks_from != "left")

    def both(stopped: bool) -> tuple[int, int]:
        return 2 * stopped, 2 * stopped

    by_channel = {
        "sight": sided(sight),
        "cover": sided(sight * kind.gives_cover),
        "light": sided(light),
        "movement": both(stops and shut),
        "sound": both(stops and not kind.opening),
        "rooms": both(encloses),
        "reflection": both(encloses or light > 0),
        "air": both(encloses and shut),
        "drawn": both(True) if kind.opening or kind.obstacle else sided(sight),
    }
    return tuple(by_channel[channel] for channel in _CHANNELS)


def _cost_table(barriers: Iterable[Barrier], physics: Physics) -> NDArray[np.uint8]:
    """(barrier, channel, side). Thousands of barriers share a handful of behaviours."""
    rows: dict[tuple[Any, ...], int] = {}
    costs, index = [], []
    for b in barriers:
        behaviour = (b.kind, b.open, b.sight, b.light, b.stops_movement, b.blocks_from)
        if behaviour not in rows:
            rows[behaviour] = len(rows)
            costs.append(_costs(replace(b, points=(), name=None, id=0), physics))
        index.append(rows[behaviour])
    return np.array(costs, np.uint8)[index]


def box_around(points: Iterable[Point]) -> Box:
    """The squares that a line through these points can touch or reshape."""
    xs, ys = zip(*points, strict=True)
    x, y = math.floor(min(xs)) - 1, math.floor(min(ys)) - 1
    return x, y, math.floor(max(xs)) + 2 - x, math.floor(max(ys)) + 2 - y


def segments_of(barriers: Iterable[Barrier]) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
    """An (n, 4) array of segments, and the index of the barrier that each belongs to."""
    lines = [barrier.points for barrier in barriers]
    points = np.fromiter(chain.from_iterable(chain.from_iterable(lines)), np.float64).reshape(-1, 2)
    owners = np.repeat(np.arange(len(lines)), [len(line) for line in lines])
    joined = owners[:-1] == owners[1:]
    return np.hstack([points[:-1], points[1:]])[joined], owners[1:][joined]


class Shape:
    """What stays the same while doors swing: where the barriers and the solid squares are."""

    def __init__(self, floor: Floor, barriers: tuple[Barrier, ...]) -> None:
        self.floor = floor
        self.solid = Raster.of_boxes(floor.solids)
        segments, owners = segments_of(barriers)
        rock = regions.outline(self.solid) if floor.solids else np.empty((0, 4))
        self.owners = np.concatenate([owners, np.full(len(rock), len(barriers))])
        """Each segment's index among the barriers. The faces of solid squares come one past the last."""
        self.walls = Walls(np.vstack([segments, rock]), size=(floor.width, floor.height))
        self.openings = [i for i, barrier in enumerate(barriers) if barrier.is_opening]
        self.fences = [i for i, barrier in enumerate(barriers) if BARRIER_KINDS[barrier.kind].obstacle]

    def fits(self, floor: Floor) -> bool:
        return floor.box == self.floor.box and floor.solids == self.floor.solids


class Layout:
    """The barriers of one floor as they now stand."""

    def __init__(
        self, shape: Shape, barriers: tuple[Barrier, ...], physics: Physics, table: NDArray[np.uint8]
    ) -> None:
        self.shape, self.barriers, self.physics = shape, barriers, physics
        self._table = table
        self._walls: dict[Channel, Walls] = {}
        self._fields: dict[tuple[Box, int | None], Raster] = {}

    @staticmethod
    def of(floor: Floor, barriers: tuple[Barrier, ...], physics: Physics) -> "Layout":
        return Layout(Shape(floor, barriers), barriers, physics, _cost_table((*barriers, _ROCK), physics))

    def after(self, floor: Floor, barriers: tuple[Barrier, ...]) -> tuple["Layout", list[Box]]:
        """The layout of a changed floor, and the boxes outside which nothing differs."""
        old = self.barriers
        if not self.shape.fits(floor):
            return Layout.of(floor, barriers, self.physics), [floor.box]
        if barriers is old:
            return self, []
        if len(barriers) == len(old):
            changed = list(compress(count(), map(is_not, old, barriers)))
            if not changed:
                return self, []
            if all(_only_swung(old[i], barriers[i]) for i in changed):
                return self._swung(barriers, changed), [box_around(old[i].points) for i in changed]
        kept = set(map(id, old)) & set(map(id, barriers))
        boxes = [box_around(b.points) for b in chain(old, barriers) if id(b) not in kept]
        return Layout.of(floor, barriers, self.physics), boxes

    def _swung(self, barriers: tuple[Barrier, ...], changed: list[int]) -> "Layout":
        table = self._table.copy()
        table[changed] = _cost_table((barriers[i] for i in changed), self.physics)
        layout = Layout(self.shape, barriers, self.physics, table)
        same = (table[changed] == self._table[changed]).all(axis=(0, 2))
        layout._walls = {name: walls for name, walls in self._walls.items() if same[_CHANNELS.index(name)]}
        return layout

    def walls(self, channel: Channel) -> Walls:
        if channel not in self._walls:
            costs = self._table[:, _CHANNELS.index(channel)].take(self.shape.owners, axis=0)
            self._walls[channel] = self.shape.walls.with_costs(costs)
        return self._walls[channel]

    @cached_property
    def has_curtains(self) -> bool:
        """Whether anything stops sight without giving cover."""
        return any(not BARRIER_KINDS[self.barriers[i].kind].gives_cover for i in self.shape.openings)

    @cached_property
    def opening_losses(self) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
        """Each segment's index among the openings, or -1, and each opening's loss."""
        openings = self.shape.openings
        groups = np.full(len(self.barriers) + 1, -1, np.int32)
        groups[openings] = np.arange(len(openings))
        losses = np.array([loss_at(self.barriers[i], self.physics) for i in openings], np.int64)
        return groups[self.shape.owners], losses

    def barrier_of(self, segment: int) -> Barrier | None:
        """The barrier that a segment belongs to, or None for the face of a solid square."""
        owner = int(self.shape.owners[segment])
        return self.barriers[owner] if owner < len(self.barriers) else None

    def field_of_view(self, box: Box, reach: int | None = None) -> Raster:
        """The squares to which a creature that fills the box has line of sight (G3)."""
        if (box, reach) not in self._fields:
            if len(self._fields) >= _FIELDS_KEPT:
                self._fields.clear()
            self._fields[box, reach] = field.field_of_view(self.walls("sight"), squares_in(box), reach)
        return self._fields[box, reach]

    def is_solid(self, square: Square) -> bool:
        return bool(self.shape.solid.at(*square))


def squares_in(box: tuple[Any, Any, int, int]) -> NDArray[Any]:
    """The squares of a box as an (n, 2) array, row by row."""
    x, y, width, height = box
    return np.array([(x + i, y + j) for j in range(height) for i in range(width)])


def _only_swung(old: Barrier, new: Barrier) -> bool:
    return old.points == new.points and old.kind == new.kind
