"""Remembering the ground: each square stays as a player last saw it."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from gloam.facts.layout import squares_in
from gloam.facts.segments import box_around
from gloam.geometry.raster import Box, Raster, overlap, union
from gloam.knowledge.chunks import (
    SLOTS,
    SeenPatch,
    bits_of,
    chunk_box,
    chunk_key,
    chunks_over,
    glimpse_key,
    glimpse_place,
)
from gloam.knowledge.seen_walls import PatchInView, SeenWalls, Spot, swung
from gloam.play.stage import Stage, VisibleGround
from gloam.play.world import World
from gloam.scene import Barrier, Creature


def ground_group(creature: Creature) -> str:
    return f"{creature.id}/{creature.floor}"


class Trail:
    """What one creature has made out since its memory was last written, while the walls stood still."""

    def __init__(self, creature: Creature, glimpses: SeenWalls) -> None:
        self.group, self.glimpses = ground_group(creature), glimpses
        self._ground: VisibleGround | None = None
        self._box: Box | None = None
        self._here: list[Raster] = []
        """What it has made out from the box where it now stands."""
        self._already: Raster | None = None
        self._seen: list[Raster] = []
        self._spots: list[NDArray[np.int64]] = []
        self._boxes: list[Box] = []

    def see(self, ground: VisibleGround, last: VisibleGround | None) -> None:
        self._ground, box, seen = (
            ground,
            ground.creature.box,
            ground.seen,
        )
        if box != self._box:
            self._leave()
            # Between commands, memory holds all that is in sight. So that need not be written again.
            stood = last and not self._box and last.creature.box == box and last.creature.has_player
            self._already = last.seen if last and stood and last.glimpses is self.glimpses else None
            self._box = box
        if seen is not (self._here[-1] if self._here else self._already):
            self._here.append(seen)

    def _leave(self) -> None:
        if self._box and self._here:
            fresh = union(self._here)
            if self._already:
                fresh = Raster(
                    fresh.x, fresh.y, fresh.cells & ~self._already.within(fresh.box).cells
                ).cropped()
            if fresh.cells.size:
                self._seen.append(fresh)
                self._spots += self.glimpses.spots(self._box, fresh)
                self._boxes.append(self._box)
        self._here = []

    def write(self, world: World) -> None:
        if self._ground and len(self._here) == 1 and not (self._seen or self._already):
            remember(world, self._ground)  # One look from one place: the vista has worked that out already.
            self._here = []
        self._leave()
        if self._seen:
            seen = union(self._seen)
            spots = self.glimpses.at([*self._spots, *self.glimpses.spots(None, seen)], self._boxes)
            openings = {opening for sighted in spots.values() for opening in sighted.openings}
            if self._box and not self._already:
                openings |= self.glimpses.beside(self._box)
            plain = _write(world, self.group, seen, spots, openings)
            # What was written must be what a whole look would leave. Otherwise some later event that
            # calls for one, and that may be a secret, would show in the view.
            if self._ground and self._already and not plain:
                remember(world, self._ground)
        self._seen, self._spots, self._boxes = [], [], []


class Trails:
    """The players' memories in the making. A walk adds to them at each step, and they are written once."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._trails: dict[int, Trail] = {}

    def follow(self, old: Stage | None, new: Stage) -> None:
        for ground in new.look(new.players):
            last = old.grounds.get(ground.creature.id) if old else None
            if ground is not last:
                self._trail(ground.creature, new).see(ground, last)

    def _trail(self, player: Creature, stage: Stage) -> Trail:
        trail = self._trails.get(player.id)
        if not trail or trail.glimpses is not stage.glimpses:
            if trail:
                trail.write(self.world)
            trail = self._trails[player.id] = Trail(player, stage.glimpses)
        return trail

    def write(self) -> None:
        for id, trail in self._trails.items():
            if id in self.world.creatures[""]:
                trail.write(self.world)


def _write(
    world: World, group: str, seen: Raster, spots: Mapping[Spot, PatchInView], openings: set[Barrier]
) -> bool:
    """Returns whether it only added to memory, with nothing out of sight and nothing wiped."""
    writes: dict[int, dict[int, SeenPatch | None]] = defaultdict(dict)
    remembered, known = world.known[group], {}
    for chunk in chunks_over(seen.box):
        part = seen.within(chunk_box(chunk))
        if not (bits := bits_of(part.cells)):
            continue
        known[chunk] = remembered.get(chunk, 0) | bits
        for key in world.glimpses[f"{group}/{chunk}"]:
            if key % SLOTS == 0 and bits >> key // SLOTS & 1 and glimpse_place(chunk, key) not in spots:
                writes[chunk].update(dict.fromkeys(range(key, key + SLOTS)))  # Its walls are gone.
    chunks: dict[int, Mapping[int, SeenPatch]] = {}
    guessed = False
    for (x, y, slot), sighted in spots.items():
        chunk, key = chunk_key(x, y), glimpse_key(x, y, slot)
        if chunk not in chunks:
            chunks[chunk] = world.glimpses[f"{group}/{chunk}"]
        old = chunks[chunk].get(key)
        if old is sighted.glimpse:
            continue
        if sighted.whole or not old:
            guessed |= not sighted.whole
            writes[chunk][key] = sighted.glimpse
        if sighted.whole and old and slot == 0 and old.outline != sighted.glimpse.outline:
            # The square is split otherwise than it was, so its old offcuts are no more.
            writes[chunk].update({key + n: None for n in range(1, SLOTS) if (x, y, n) not in spots})
    _swing_the_far_sides(world, group, spots, openings, writes)
    # A chunk of nothing but offcuts must still be listed.
    world.known.put(group, dict.fromkeys(writes.keys() - remembered.keys(), 0) | known)
    for chunk, rows in writes.items():
        world.glimpses.put(f"{group}/{chunk}", rows)
    return not guessed and all(all(rows.values()) for rows in writes.values())


def _swing_the_far_sides(
    world: World,
    group: str,
    spots: Mapping[Spot, PatchInView],
    openings: set[Barrier],
    writes: dict[int, dict[int, SeenPatch | None]],
) -> None:
    """A door that is seen to be open is open from both sides, and all along its length."""
    for opening in sorted(openings, key=lambda barrier: barrier.id):
        box = box_around(opening.points)
        for chunk in chunks_over(box):
            remembered, written = world.glimpses[f"{group}/{chunk}"], writes.get(chunk, {})
            for key in _keys_in(overlap(box, chunk_box(chunk))) & (remembered.keys() | written.keys()):
                in_sight = spots.get(glimpse_place(chunk, key))
                glimpse = written.get(key, remembered.get(key))
                if glimpse and not (in_sight and in_sight.whole) and (now := swung(glimpse, opening)):
                    writes[chunk][key] = now


@lru_cache(maxsize=1024)
def _keys_in(box: Box | None) -> frozenset[int]:
    squares = squares_in(box).tolist() if box else ()
    return frozenset(glimpse_key(x, y, slot) for x, y in squares for slot in range(SLOTS))


def remember(world: World, ground: VisibleGround) -> None:
    _write(
        world,
        ground_group(ground.creature),
        ground.seen,
        ground.spots,
        ground.openings,
    )


def memory_of(world: World, stage: Stage, creature: Creature) -> World:
    """Where a creature's memory is. One with no player has none, and knows only what it now sees."""
    if creature.has_player:
        return world
    passing = World()
    remember(passing, stage.look([creature])[0])
    return passing


def forget(world: World, creature: Creature, floor: str | None = None) -> None:
    """All that a creature remembers, or all that it remembers of one floor."""
    mine = f"{creature.id}/{f'{floor}/' if floor else ''}"
    for table in (world.known, world.glimpses, world.counters):
        for group in [group for group in table.groups if f"{group}/".startswith(mine)]:
            table.clear(group)
    known = world.awareness[str(creature.id)]
    if floor:
        marked = {id: row for id, row in known.items() if row.floor == floor}
        world.awareness.put(
            str(creature.id), {id: row._replace(floor=None, last_known=None) for id, row in marked.items()}
        )
    else:
        world.awareness.clear(str(creature.id))
