"""Remembered ground as a view gives it: a list of chunks, each rebuilt only when it changes."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from operator import is_
from typing import Literal, NamedTuple

from gloam.geometry.raster import Raster, enclosing
from gloam.knowledge.chunks import CHUNK, SLOTS, SeenPatch, chunk_box, faces_of, mask_of, patch_place
from gloam.knowledge.seen_walls import VisibleGround
from gloam.play.transaction import Transaction
from gloam.scene import Point
from gloam.views.types.player import Chunk, PartialSquare


def ground_mask(chunks: Sequence[Chunk], which: Literal["known", "whole"]) -> Raster:
    """The squares of a view's ground that are known, or that were seen whole."""
    boxes = [(chunk["x"], chunk["y"], CHUNK, CHUNK) for chunk in chunks]
    mask = Raster.zeros(enclosing(boxes))
    for box, chunk in zip(boxes, chunks, strict=True):
        mask.part(box)[:] = mask_of(chunk[which])
    return mask


class _Built(NamedTuple):
    """A chunk, and what it was built from."""

    bits: int
    patches: tuple[Mapping[int, SeenPatch], ...]
    settled: dict[int, SeenPatch]
    """What is shown at each spot that the players remember differently."""
    chunk: Chunk


@lru_cache(maxsize=1 << 15)
def _partial_square(key: int, spot: int, outline: tuple[Point, ...]) -> PartialSquare:
    return {"at": patch_place(key, spot)[:2], "points": outline}


def _chunk(key: int, bits: int, patches: Mapping[int, SeenPatch]) -> Chunk:
    x, y, _, _ = chunk_box(key)
    split = sorted((spot, patch.outline) for spot, patch in patches.items() if patch.outline)
    whole = bits & ~sum(1 << spot // SLOTS for spot, _ in split if spot % SLOTS == 0)
    return {
        "x": x,
        "y": y,
        "known": bits,
        "whole": whole,
        "parts": [_partial_square(key, spot, outline) for spot, outline in split],
        "walls": faces_of(patches),
    }


class ChunkCache:
    """Keeps each seat's chunks. An unchanged chunk is the same object, so a server can tell at once."""

    def __init__(self) -> None:
        self._built: dict[tuple[str, ...], dict[int, _Built]] = {}

    def chunks(self, txn: Transaction, grounds: Sequence[VisibleGround]) -> list[Chunk]:
        memories = [txn.memory(each.creature) for each in grounds]
        built = self._built.setdefault(tuple(memory.group for memory in memories), {})
        keys = sorted({key for memory in memories for key in memory.chunks})
        for key in keys:
            bits = 0
            for memory in memories:
                bits |= memory.chunks.get(key, 0)
            patches = tuple(memory.patches(key) for memory in memories)
            old = built.get(key)
            if old and not (old.bits == bits and all(map(is_, old.patches, patches))):
                old = None
            disputed = old.settled if old else _disputed(patches)
            settled = {spot: _latest(key, spot, patches, grounds) for spot in disputed}
            if not old or settled != old.settled:
                pooled = {spot: patch for memory in patches for spot, patch in memory.items()}
                built[key] = _Built(bits, patches, settled, _chunk(key, bits, pooled | settled))
        return [built[key].chunk for key in keys]


def _disputed(memories: Sequence[Mapping[int, SeenPatch]]) -> set[int]:
    """The spots that the players remember differently."""
    if len(memories) == 1:
        return set()
    first: dict[int, SeenPatch] = {}
    pairs = (pair for memory in memories for pair in memory.items())
    return {spot for spot, patch in pairs if first.setdefault(spot, patch) != patch}


def _latest(
    key: int, spot: int, memories: Sequence[Mapping[int, SeenPatch]], grounds: Sequence[VisibleGround]
) -> SeenPatch:
    """Whoever sees all of it now is right. Failing that, it is whoever saw most."""
    for ground in grounds:
        if (sighted := ground.spots.get(patch_place(key, spot))) and sighted.whole:
            return sighted.patch
    remembered = (memory[spot] for memory in memories if spot in memory)
    return max(remembered, key=lambda patch: sum(face.kind != "wall" for face in patch.faces))
