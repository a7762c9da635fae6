"""Remembered ground as a view gives it: a list of chunks, each rebuilt only when it changes."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain, repeat
from operator import is_
from typing import Literal, NamedTuple

from gloam.geometry.raster import Raster, enclosing
from gloam.knowledge.chunks import (
    CHUNK,
    SLOTS,
    WHOLE_CHUNK,
    SeenPatch,
    bits_of,
    chunk_box,
    faces_by_top,
    faces_of,
    mask_of,
    patch_place,
)
from gloam.knowledge.heights import NO_HEIGHTS, Levels, SeenHeights, boxes_of
from gloam.knowledge.memory import GroundRows, Memory
from gloam.knowledge.seen_walls import VisibleGround
from gloam.views.types.player import Chunk

_Patches = list[Mapping[int, SeenPatch]]
"""The patches of one chunk, as each player remembers them."""
_BARE: Mapping[int, SeenPatch] = {}


def ground_mask(chunks: Sequence[Chunk], which: Literal["known", "whole", "outdoors"]) -> Raster:
    """The squares of a view's ground that are known, that were seen whole, or that are outdoors."""
    boxes = [(chunk["x"], chunk["y"], CHUNK, CHUNK) for chunk in chunks]
    mask = Raster.zeros(enclosing(boxes))
    for box, chunk in zip(boxes, chunks, strict=True):
        mask.part(box)[:] = mask_of(chunk.get(which, 0))
    return mask


class ChunkWalls(NamedTuple):
    """A chunk with its walls and parts, but as yet no known squares, and what it was built from."""

    patches: _Patches
    settled: dict[int, SeenPatch]
    """What is shown at each spot that the players remember differently."""
    split: int
    """The bits of the squares that are shown only in part."""
    chunk: Chunk


class _Squares(NamedTuple):
    """What is remembered of a chunk's squares."""

    known: int
    outdoors: int
    heights: SeenHeights


def _walls_of(key: int, patches: _Patches, settled: dict[int, SeenPatch]) -> ChunkWalls:
    x, y, _, _ = chunk_box(key)
    pooled: dict[int, SeenPatch] = {}
    for each in (*patches, settled):
        pooled.update(each)
    chunk: Chunk = {"x": x, "y": y, "known": 0, "whole": 0, "parts": [], "walls": []}
    if any(patch.tops for patch in pooled.values()):
        topped = faces_by_top(pooled)
        chunk["walls"] = sorted(face for face, _ in topped)
        chunk["tops"] = sorted((*face[2:], top) for face, top in topped if top is not None)
    else:
        chunk["walls"] = faces_of(pooled)
    split = 0
    for spot in sorted(pooled):
        if outline := pooled[spot].outline:
            square, slot = divmod(spot, SLOTS)
            chunk["parts"].append({"at": (x + square // CHUNK, y + square % CHUNK), "points": outline})
            if slot == 0:
                split |= 1 << square
    return ChunkWalls(patches, settled, split, chunk)


def _chunk_of(key: int, walls: ChunkWalls, squares: _Squares) -> Chunk:
    known, outdoors, (ground, roofs, from_above) = squares
    chunk = walls.chunk | {"known": known, "whole": known & ~walls.split}
    if outdoors:
        chunk["outdoors"] = outdoors
    if ground:
        chunk["heights"] = _as_boxes(key, ground, WHOLE_CHUNK)
    if from_above:
        chunk["roofs"] = _as_boxes(key, roofs, from_above)
    return chunk


@lru_cache(maxsize=1024)
def _as_boxes(key: int, levels: Levels, squares: int) -> list[tuple[float, int, int, int, int]]:
    return [(height, *box) for height, bits in levels for box in boxes_of(key, bits & squares)]


class RememberedChunks:
    """The chunks of one seat's floor. An unchanged one is the same object, so a server can tell at once."""

    def __init__(self, shared: dict[int, ChunkWalls]) -> None:
        """`shared` has the walls that any seat last built at each key, since a party remembers much alike."""
        self._shared = shared
        self._stamps: list[object] = []
        self._rows: list[GroundRows] = []
        """Each memory's, when they were last read."""
        self._built: dict[int, tuple[ChunkWalls, _Squares, Chunk]] = {}
        self._disputed: set[int] = set()
        """The chunks that the players remember differently, in which what is shown goes by who sees what."""
        self._chunks: list[Chunk] = []

    def of(self, memories: Sequence[Memory], grounds: Sequence[VisibleGround]) -> list[Chunk]:
        """The list too is the same object, for as long as nothing is remembered otherwise."""
        changed = self._read(memories)
        before = {key: self._built[key][-1] for key in self._disputed}
        for key in changed | self._disputed:
            self._update(key, grounds)
        if changed or any(self._built[key][-1] is not chunk for key, chunk in before.items()):
            self._chunks = [self._built[key][-1] for key in sorted(self._built)]
        return self._chunks

    def _read(self, memories: Sequence[Memory]) -> set[int]:
        """Returns the chunks that have changed."""
        stamps = [stamp for memory in memories for stamp in memory.stamps]
        if self._stamps and all(map(is_, stamps, self._stamps)):
            return set()
        rows = [memory.rows() for memory in memories]
        tables = zip(chain(*self._rows) if self._rows else repeat({}), chain(*rows), strict=False)
        pairs = [(old, new) for old, new in tables if old is not new and old != new]
        self._stamps, self._rows = stamps, rows
        return {key for old, new in pairs for key in old.keys() | new.keys() if old.get(key) != new.get(key)}

    def _update(self, key: int, grounds: Sequence[VisibleGround]) -> None:
        built = self._built.pop(key, None)
        self._disputed.discard(key)
        if not (rows := [each for each in self._rows if key in each.chunks]):
            return
        known = outdoors = 0
        heights, agree = rows[0].heights.get(key, NO_HEIGHTS), True
        for each in rows:
            known, outdoors = known | each.chunks[key], outdoors | each.outdoors.get(key, 0)
            agree &= each.heights.get(key, NO_HEIGHTS) == heights
        squares = _Squares(known, outdoors, heights if agree else _pooled_heights(key, rows, grounds))
        walls = self._walls(key, [each.patches.get(key, _BARE) for each in rows], built and built[0], grounds)
        is_same = built and built[0] is walls and built[1] == squares
        self._built[key] = built if built and is_same else (walls, squares, _chunk_of(key, walls, squares))
        if walls.settled or not agree:
            self._disputed.add(key)

    def _walls(
        self, key: int, patches: _Patches, last: ChunkWalls | None, grounds: Sequence[VisibleGround]
    ) -> ChunkWalls:
        if last and last.patches != patches:
            last = None
        disputed = last.settled if last else _disputed(patches)
        settled = {spot: _latest(key, spot, patches, grounds) for spot in disputed}
        if last and settled == last.settled:
            return last
        alike = self._shared.get(key)
        if not alike or (alike.patches, alike.settled) != (patches, settled):
            alike = self._shared[key] = _walls_of(key, patches, settled)
        return alike._replace(patches=patches)


def _pooled_heights(
    key: int, memories: Sequence[GroundRows], grounds: Sequence[VisibleGround]
) -> SeenHeights:
    """Whoever sees a square now is right. Failing that, it is the first who saw it."""
    pooled, taken = NO_HEIGHTS, 0
    for memory in memories:
        pooled = pooled.with_all_of(memory.heights.get(key, NO_HEIGHTS).without(taken))
        taken |= memory.chunks[key]
    for ground in grounds:
        pooled = pooled.after_seeing(
            ground.walls.layout, key, bits_of(ground.seen.within(chunk_box(key)).cells)
        )
    return pooled


def _disputed(memories: _Patches) -> set[int]:
    """The spots that the players remember differently."""
    if len(memories) == 1:
        return set()
    first: dict[int, SeenPatch] = {}
    pairs = (pair for memory in memories for pair in memory.items())
    return {spot for spot, patch in pairs if first.setdefault(spot, patch) != patch}


def _latest(key: int, spot: int, memories: _Patches, grounds: Sequence[VisibleGround]) -> SeenPatch:
    """Whoever sees all of it now is right. Failing that, it is whoever saw most."""
    for ground in grounds:
        if (sighted := ground.spots.get(patch_place(key, spot))) and sighted.whole:
            return sighted.patch
    remembered = (memory[spot] for memory in memories if spot in memory)
    return max(remembered, key=lambda patch: sum(face.kind != "wall" for face in patch.faces))
