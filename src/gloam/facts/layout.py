"""A floor's barriers as geometry: one set of walls for each thing that they can stop (G6)."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import compress, count, repeat
from operator import is_not
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray

from gloam.facts.physics import ALL, Physics
from gloam.facts.runs import joined
from gloam.facts.shape import Shape, box_around
from gloam.geometry import Walls, field
from gloam.geometry.raster import Box, Raster
from gloam.scene import BARRIER_KINDS, Barrier, Floor, Square

Channel = Literal[
    "sight", "cover", "light", "beams", "movement", "sound", "rooms", "reflection", "air", "drawn"
]
"""`light` is what shadows a source, and `beams` what stops one outright: not an opening that lessens it."""
_CHANNELS = get_args(Channel)
_COSTS = {"none": 0, "terrain": 1, "full": 2, "proximity": 2, "reverse proximity": 2}
_ROCK = Barrier(())
_FIELDS_KEPT = 256


def loss_at(barrier: Barrier, physics: Physics) -> int:
    """The light lost at an opening as it now stands."""
    if barrier.open or barrier.light == "none":
        return physics.losses["open"]
    return max(physics.losses[barrier.kind], physics.losses["door"] * (barrier.light == "full"))


@lru_cache(maxsize=1024)
def _costs(barrier: Barrier, physics: Physics) -> tuple[tuple[int, int], ...]:
    """What a barrier costs to cross, from its left and from its right, in each channel."""
    kind = BARRIER_KINDS[barrier.kind]
    shut = not (kind.opening and barrier.open)
    sight = _COSTS[barrier.sight or kind.sight] * shut
    if kind.opening and (physics.openings_lessen or not barrier.light):
        beams = 2 * (loss_at(barrier, physics) >= ALL)
    else:
        beams = _COSTS[barrier.light or kind.sight] * shut
    light = 2 if kind.opening and physics.openings_lessen else beams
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
        "beams": sided(beams),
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
    def of(
        floor: Floor, barriers: tuple[Barrier, ...], physics: Physics, old: "Layout | None" = None
    ) -> "Layout":
        """An `old` layout of the same barriers under other rules lends its shape."""
        same = old and old.barriers is barriers and old.shape.fits(floor)
        shape = old.shape if old and same else Shape(floor, barriers)
        return Layout(shape, barriers, physics, _cost_table((*barriers, _ROCK), physics))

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
        return self._edited(floor, barriers)

    def _edited(self, floor: Floor, barriers: tuple[Barrier, ...]) -> tuple["Layout", list[Box]]:
        places = dict(zip(map(id, self.barriers), count()))
        was = np.fromiter(map(places.pop, map(id, barriers), repeat(-1)), np.intp, len(barriers))
        fresh = np.flatnonzero(was < 0).tolist()
        drawn = [barriers[index] for index in fresh]
        table = self._table[np.append(was, len(self.barriers))]
        if drawn:
            table[fresh] = _cost_table(drawn, self.physics)
        boxes = [box_around(b.points) for b in (*drawn, *(self.barriers[index] for index in places.values()))]
        return Layout(Shape(floor, barriers, (self.shape, was)), barriers, self.physics, table), boxes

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
    def has_screens(self) -> bool:
        """Whether anything stops light that does not stop sight."""
        beams, sight = (self._table[:, _CHANNELS.index(channel)] for channel in ("beams", "sight"))
        return bool((beams > sight).any())

    @cached_property
    def opening_losses(self) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
        """Each segment's opening, or -1, and each opening's loss (P2).

        Light crosses a gap once: a shutter over a window loses the worse of the two, and the leaves of a
        double door count as one.
        """
        openings, (gaps, neighbours) = self.shape.openings, self.shape.opening_joins
        losses = np.zeros(len(openings), np.int64)
        np.maximum.at(losses, gaps, [loss_at(self.barriers[i], self.physics) for i in openings] or 0)
        alike = [(gaps[i], gaps[j]) for i, j in neighbours if losses[gaps[i]] == losses[gaps[j]]]
        groups = np.full(len(self.barriers) + 1, -1, np.int32)
        groups[openings] = joined(len(openings), alike)[gaps]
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
    return replace(old, open=new.open, locked=new.locked, revealed=new.revealed, name=new.name) == new
