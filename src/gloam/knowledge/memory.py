"""Remembering the ground: each square stays as a player last saw it."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

from gloam.facts.layout import squares_in
from gloam.facts.segments import box_around
from gloam.geometry.raster import Box, Raster, enclosing, overlap, union
from gloam.knowledge.chunks import (
    CHUNK,
    SLOTS,
    SeenPatch,
    bits_by_chunk,
    bits_of,
    chunk_box,
    chunk_key,
    chunks_over,
    mask_of,
    patch_key,
    patch_place,
)
from gloam.knowledge.heights import NO_HEIGHTS, SeenHeights, heights_after_seeing, new_rooftops
from gloam.knowledge.rows import RowTable
from gloam.knowledge.seen_walls import PatchInView, SeenWalls, Spot, VisibleGround, swung
from gloam.scene import Barrier, Creature, Square

T = TypeVar("T")
_Writes = dict[int, dict[int, SeenPatch | None]]
"""The patches to write or to delete, by chunk and then by key."""


class GroundRows(NamedTuple):
    """All that one creature remembers of a floor, in tables by chunk. See `Memory`."""

    chunks: Mapping[int, int]
    outdoors: Mapping[int, int]
    heights: Mapping[int, SeenHeights]
    patches: Mapping[int, Mapping[int, SeenPatch]]


class Memory:
    """What one creature remembers of the floor that it is on: a handle on rows of the world's tables."""

    def __init__(
        self,
        creature: Creature,
        known: RowTable[int],
        patches: RowTable[SeenPatch],
        counters: RowTable[int],
        heights: RowTable[SeenHeights],
    ) -> None:
        self.group = f"{creature.id}/{creature.floor}"
        self._known, self._patches, self._counters = known, patches, counters
        self._heights = heights

    @property
    def chunks(self) -> Mapping[int, int]:
        """The squares that it has seen in each chunk, as bits."""
        return self._known[self.group]

    @property
    def outdoors(self) -> Mapping[int, int]:
        """Those of them that lay under the sky, for each chunk that has any."""
        return self._known[f"{self.group}/outdoors"]

    def _put_outdoors(self, chunks: Mapping[int, int]) -> None:
        self._known.put(f"{self.group}/outdoors", {chunk: bits or None for chunk, bits in chunks.items()})

    def patches(self, chunk: int) -> Mapping[int, SeenPatch]:
        """How the squares that barriers touch looked. It is the same object while nothing in it changes."""
        return self._patches[f"{self.group}/{chunk}"]

    @property
    def heights(self) -> Mapping[int, SeenHeights]:
        """By chunk, for those that have any."""
        return self._heights[self.group]

    @property
    def stamps(self) -> tuple[object, ...]:
        """While each is the same object, it remembers the same ground."""
        return self.chunks, self.outdoors, self.heights, self._patches.stamp

    @property
    def walled(self) -> dict[int, Mapping[int, SeenPatch]]:
        """The `patches` of each chunk that has any."""
        prefix, groups = f"{self.group}/", self._patches.groups.items()
        return {int(name[len(prefix) :]): rows for name, rows in groups if name.startswith(prefix)}

    def rows(self) -> GroundRows:
        return GroundRows(self.chunks, self.outdoors, self.heights, self.walled)

    def ground_at(self, square: Square) -> float | None:
        """The height that the ground had there, or None if it was never seen."""
        chunk, bit = chunk_key(*square), patch_key(*square, 0) // SLOTS
        if not self.chunks.get(chunk, 0) >> bit & 1:
            return None
        return next(
            (height for height, bits in self.heights.get(chunk, NO_HEIGHTS).ground if bits >> bit & 1), 0
        )

    def _put_heights(self, chunks: Mapping[int, SeenHeights]) -> None:
        self._heights.put(
            self.group, {key: None if seen == NO_HEIGHTS else seen for key, seen in chunks.items()}
        )

    def _heights_in(self, chunk: int) -> SeenHeights:
        return self.heights.get(chunk, NO_HEIGHTS)

    def see_roofs(self, ground: VisibleGround) -> None:
        """A roof looks the same each time, so only those that it does not yet know are judged."""
        relief = ground.walls.layout.relief
        if ground.look_down and relief and (new := new_rooftops(relief, self.heights)):
            roofs, height = bits_by_chunk(ground.look_down(union(new))), relief.roof_height
            self._put_heights(
                {key: self._heights_in(key).after_seeing_roofs(height, bits) for key, bits in roofs.items()}
            )
            self._known.put(self.group, dict.fromkeys(roofs.keys() - self.chunks.keys(), 0))

    def derived(self, chunk: int, work: Callable[[Mapping[int, SeenPatch]], T]) -> T:
        return self._patches.derived(f"{self.group}/{chunk}", work)

    def chunks_under(self, box: Box | None) -> list[int]:
        return sorted(self.chunks.keys() & chunks_over(box) if box else self.chunks)

    def known(self, box: Box | None = None) -> Raster:
        """The squares that it has seen in the chunks under a box, or on the whole floor."""
        known = Raster.zeros(enclosing(map(chunk_box, chunks_over(box) if box else self.chunks)))
        for chunk in self.chunks_under(box):
            known.part(chunk_box(chunk))[:] = mask_of(self.chunks[chunk])
        return known

    @property
    def bumps(self) -> Mapping[int, int]:
        """Where its steps were stopped: see `gloam.knowledge.bumps`."""
        return self._counters[f"{self.group}/bumps"]

    def put_bumps(self, bumps: Mapping[int, int | None]) -> None:
        self._counters.put(f"{self.group}/bumps", bumps)

    def forget(self, squares: Raster) -> None:
        """As if it had never seen them."""
        for chunk in self.chunks_under(squares.box):
            gone = bits_of(squares.within(chunk_box(chunk)).cells)
            keys = [key for key in self.patches(chunk) if gone >> key // SLOTS & 1]
            self._patches.put(f"{self.group}/{chunk}", dict.fromkeys(keys))
            self._put_heights({chunk: self._heights_in(chunk).without(gone)})
            self._put_outdoors({chunk: self.outdoors.get(chunk, 0) & ~gone})
            left = self.chunks[chunk] & ~gone
            self._known.put(
                self.group, {chunk: left if left or self.patches(chunk) or chunk in self.heights else None}
            )

    def learn_from(self, other: "Memory") -> None:
        """Take in the squares that only the other has seen."""
        for chunk, bits in other.chunks.items():
            mine, patches = self.chunks.get(chunk, 0), other.patches(chunk).items()
            news = {key: patch for key, patch in patches if not mine >> key // SLOTS & 1}
            self._patches.put(f"{self.group}/{chunk}", news)
            self._known.put(self.group, {chunk: mine | bits})
            self._put_outdoors({chunk: self.outdoors.get(chunk, 0) | other.outdoors.get(chunk, 0) & ~mine})
            if theirs := other.heights.get(chunk):
                self._put_heights({chunk: self._heights_in(chunk).with_all_of(theirs.without(mine))})

    def remember(self, ground: VisibleGround) -> None:
        self.write(ground.seen, ground.spots, ground.openings, ground.walls)
        self.see_roofs(ground)

    def write(
        self, seen: Raster, spots: Mapping[Spot, PatchInView], openings: set[Barrier], walls: SeenWalls
    ) -> bool:
        """Returns whether it only added to memory, with nothing out of sight and nothing wiped."""
        writes: _Writes = defaultdict(dict)
        remembered, in_sight = self.chunks, bits_by_chunk(seen)
        fresh = in_sight.items() - remembered.items()
        known = {chunk: remembered.get(chunk, 0) | bits for chunk, bits in sorted(fresh)}
        layout, was, now = walls.layout, self.outdoors, walls.outdoors
        unsure = in_sight.items() - (was.items() & now.items()) if was or now else ()
        self._put_outdoors(
            {key: was.get(key, 0) & ~bits | now.get(key, 0) & bits for key, bits in sorted(unsure)}
        )
        self._put_heights(heights_after_seeing(self.heights, layout, in_sight))
        walled, guessed = self.walled, False
        for chunk in sorted(walled.keys() & in_sight.keys()):
            (left, top, _, _), bits = chunk_box(chunk), in_sight[chunk]
            for square in [key // SLOTS for key in walled[chunk] if key % SLOTS == 0]:
                if bits >> square & 1 and (left + square // CHUNK, top + square % CHUNK, 0) not in spots:
                    writes[chunk].update(dict.fromkeys(range(square * SLOTS, (square + 1) * SLOTS)))  # Gone.
        for (x, y, slot), in_view in spots.items():
            chunk, key = chunk_key(x, y), patch_key(x, y, slot)
            old = walled[chunk].get(key) if chunk in walled else None
            if old is in_view.patch:
                continue
            if in_view.whole or not old:
                guessed |= not in_view.whole
                writes[chunk][key] = in_view.patch
            if in_view.whole and old and slot == 0 and old.outline != in_view.patch.outline:
                # The square is split otherwise than it was, so its old offcuts are no more.
                writes[chunk].update({key + n: None for n in range(1, SLOTS) if (x, y, n) not in spots})
        self._swing_the_far_sides(spots, openings, writes)
        # A chunk of nothing but offcuts must still be listed.
        self._known.put(self.group, dict.fromkeys(writes.keys() - remembered.keys(), 0) | known)
        for chunk, rows in writes.items():
            self._patches.put(f"{self.group}/{chunk}", rows)
        return not guessed and all(all(rows.values()) for rows in writes.values())

    def _swing_the_far_sides(
        self, spots: Mapping[Spot, PatchInView], openings: set[Barrier], writes: _Writes
    ) -> None:
        """A door that is seen to be open is open from both sides, and all along its length."""
        for opening in sorted(openings, key=lambda barrier: barrier.id):
            box = box_around(opening.points)
            for chunk in chunks_over(box):
                remembered, written = self.patches(chunk), writes.get(chunk, {})
                for key in _keys_in(overlap(box, chunk_box(chunk))) & (remembered.keys() | written.keys()):
                    in_view = spots.get(patch_place(chunk, key))
                    patch = written.get(key, remembered.get(key))
                    if patch and not (in_view and in_view.whole) and (now := swung(patch, opening)):
                        writes[chunk][key] = now


@lru_cache(maxsize=1024)
def _keys_in(box: Box | None) -> frozenset[int]:
    squares = squares_in(box).tolist() if box else ()
    return frozenset(patch_key(x, y, slot) for x, y in squares for slot in range(SLOTS))
