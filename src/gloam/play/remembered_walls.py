"""What a player's creature believes stops a walk: the barriers that it saw, and those that it bumped into.

It is made only from what the creature knows, so no route that is planned over it gives a secret away.
"""

import zlib
from collections.abc import Iterator, Mapping
from enum import IntEnum
from functools import cached_property
from itertools import count, takewhile
from typing import NamedTuple

import numpy as np

from gloam import limits
from gloam.geometry import Walls, walking
from gloam.geometry.raster import Box, Raster, grown, overlap
from gloam.knowledge.chunks import Face, SeenPatch, chunks_over
from gloam.play.memory import ground_group, memory_of
from gloam.play.remembered_map import remembered_map
from gloam.play.transaction import Transaction
from gloam.scene import BARRIER_KINDS, Barrier, Creature, Square

Segment = tuple[float, float, float, float]

_LARGEST_MAP = (0, 0, limits.SQUARES_A_SIDE, limits.SQUARES_A_SIDE)
_KEY_SHAPE = (limits.SQUARES_A_SIDE + 1, limits.SQUARES_A_SIDE + 1, 3)
_CORNER_REACH = 0.05
_TOUCHING = 1e-3


class Part(IntEnum):
    LEFT = 0
    TOP = 1
    CORNER = 2


class Bump(NamedTuple):
    """The left side, the top side or the top-left corner of a square, where a step was stopped."""

    x: int
    y: int
    part: Part

    @staticmethod
    def of_key(key: int) -> "Bump":
        x, y, part = map(int, np.unravel_index(key, _KEY_SHAPE))
        return Bump(x, y, Part(part))

    @property
    def key(self) -> int:
        return int(np.ravel_multi_index(self, _KEY_SHAPE))

    @property
    def segment(self) -> Segment:
        x, y, part = self
        if part == Part.CORNER:
            return x - _CORNER_REACH, y, x + _CORNER_REACH, y
        return (x, y, x, y + 1) if part == Part.LEFT else (x, y, x + 1, y)

    def along(self, squares: int) -> "Bump":
        """The same side of a square further along the same line."""
        if self.part == Part.LEFT:
            return self._replace(y=self.y + squares)
        return self._replace(x=self.x + squares)

    def known_sides(self, known: Raster) -> tuple[bool, bool]:
        before = (self.x - 1, self.y) if self.part == Part.LEFT else (self.x, self.y - 1)
        return bool(known.at(*before)), bool(known.at(self.x, self.y))


def _crossed(mover: Creature, square: Square) -> list[Bump]:
    """What the front of the mover crosses in a step to the square."""
    (x, y), size = mover.at, mover.size
    front_x, front_y = x + size * (square[0] > x), y + size * (square[1] > y)
    if square[1] == y:
        return [Bump(front_x, y + offset, Part.LEFT) for offset in range(size)]
    if square[0] == x:
        return [Bump(x + offset, front_y, Part.TOP) for offset in range(size)]
    return [Bump(front_x, front_y, Part.CORNER)]


def _bumps_group(creature: Creature) -> str:
    """The counters that hold a creature's bumps on its floor, each with the `_looks` of its place."""
    return f"{ground_group(creature)}/bumps"


def _shut_faces(glimpses: Mapping[int, SeenPatch]) -> list[Face]:
    return [face for key in sorted(glimpses) for face in glimpses[key].faces if not face.open]


def _faces_over(txn: Transaction, creature: Creature, box: Box) -> list[Face]:
    """The shut faces that it remembers in the chunks under the box."""
    txn.trails.write()
    world, group = memory_of(txn.world, txn.stages[creature.floor], creature), ground_group(creature)
    chunks = sorted(world.known[group].keys() & chunks_over(box))
    return [face for chunk in chunks for face in world.glimpses.derived(f"{group}/{chunk}", _shut_faces)]


def _are_near(a: Segment, b: Segment, gap: float) -> bool:
    """Whether the boxes around two segments come within the gap of each other."""
    return all(
        min(a[axis::2]) - gap <= max(b[axis::2]) and min(b[axis::2]) - gap <= max(a[axis::2])
        for axis in (0, 1)
    )


def _looks(txn: Transaction, creature: Creature, bump: Bump) -> int:
    """A checksum of the barriers that the creature remembers beside a bump, never 0.

    The bump counts only while this is unchanged, so a door that is seen to open ends it.
    """
    faces = _faces_over(txn, creature, grown((bump.x, bump.y, 1, 1), 2))
    beside = sorted(repr(face) for face in faces if _are_near(face[2:], bump.segment, 0.5))
    return zlib.crc32("".join(beside).encode()) + 1


def note_blocked(txn: Transaction, mover: Creature, square: Square) -> None:
    """Remember a step that was stopped. After a diagonal one, the mover feels the two sides that it faces."""
    (x, y), walls = mover.at, txn.stages[mover.floor].facts.layout.walls("movement")
    sides = [side for side in ((square[0], y), (x, square[1])) if side != mover.at]
    blocked = [side for side in sides if not walking.can_step(walls, mover.at, side, size=mover.size)]
    bumps = [bump for goal in blocked or [square] for bump in _crossed(mover, goal)]
    txn.world.counters.put(_bumps_group(mover), {bump.key: _looks(txn, mover, bump) for bump in bumps})


def note_passed(txn: Transaction, mover: Creature, square: Square) -> None:
    """Forget any bump that this step has shown to be gone."""
    if txn.world.counters[_bumps_group(mover)]:
        txn.world.counters.put(_bumps_group(mover), {bump.key: None for bump in _crossed(mover, square)})


def _where_ground_ends(bump: Bump, known: Raster) -> Iterator[Bump]:
    """If nothing is known past a bump, the rest of the line at which the ground ends, as at a map's edge."""
    sides = bump.known_sides(known)
    for step in (-1, 1) if bump.part != Part.CORNER and sides[0] != sides[1] else ():
        yield from takewhile(
            lambda each: each.known_sides(known) == sides, map(bump.along, count(step, step))
        )


def _joined_to(segments: list[Segment], others: list[Segment]) -> list[Segment]:
    """Those of the others that touch one of the segments, or touch one that does."""
    found, waiting, left = [], list(segments), set(others)
    while waiting:
        last = waiting.pop()
        touching = sorted(other for other in left if _are_near(other, last, _TOUCHING))
        left.difference_update(touching)
        found += touching
        waiting += touching
    return found


def _stops_walk(face: Face) -> bool:
    """A terrain wall may be a hedge or a cliff, and only trying tells which."""
    kind = BARRIER_KINDS[face.kind]
    return kind.stops_movement and kind.sight != "terrain"


class RememberedWalls:
    """Of the chunks under a box, or with none of all the ground that the creature knows."""

    def __init__(self, txn: Transaction, creature: Creature, box: Box | None = None) -> None:
        self._txn, self._creature = txn, creature
        known = remembered_map(txn, creature, box).known
        self.known = known.within(overlap(known.box, _LARGEST_MAP) or (0, 0, 1, 1))
        self._faces = _faces_over(txn, creature, self.known.box)

    @cached_property
    def bumped(self) -> list[Segment]:
        """Where steps were stopped, with the rest of any terrain wall or end of the ground found there."""
        txn, creature = self._txn, self._creature
        rows = sorted(txn.world.counters[_bumps_group(creature)].items())
        bumps = [bump for key, looks in rows if looks == _looks(txn, creature, bump := Bump.of_key(key))]
        felt = [bump.segment for bump in bumps]
        terrain = [face[2:] for face in self._faces if BARRIER_KINDS[face.kind].sight == "terrain"]
        ends = {each.segment for bump in bumps for each in _where_ground_ends(bump, self.known)}
        return [*felt, *sorted(ends), *_joined_to(felt, terrain)]

    @property
    def bumped_barriers(self) -> list[Barrier]:
        """What was bumped into, as barriers that stop a walk and nothing else."""
        return [Barrier(((x0, y0), (x1, y1)), "invisible wall") for x0, y0, x1, y1 in self.bumped]

    @property
    def doors(self) -> list[Face]:
        """The shut openings that could be opened."""
        return [face for face in self._faces if BARRIER_KINDS[face.kind].opens and _stops_walk(face)]

    def walls(self, *, doors: bool = True, bumps: bool = True) -> Walls:
        faces = [f for f in self._faces if _stops_walk(f) and (doors or not BARRIER_KINDS[f.kind].opens)]
        segments = [*(face[2:] for face in faces), *(self.bumped if bumps else ())]
        x, y, width, height = self.known.box
        return Walls(np.array(segments, np.float64).reshape(-1, 4), size=(x + width, y + height))
