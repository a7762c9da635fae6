"""Remembered ground as a view gives it: a list of chunks, each rebuilt only when it changes."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from operator import is_
from typing import Any, Literal, NamedTuple

from gloam.geometry.raster import Raster, enclosing
from gloam.knowledge.chunks import CHUNK, SLOTS, Face, SeenPatch, chunk_box, glimpse_place, mask_of
from gloam.play.memory import ground_group, memory_of
from gloam.play.stage import Stage, VisibleGround
from gloam.play.world import World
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
    glimpses: tuple[Mapping[int, SeenPatch], ...]
    settled: dict[int, SeenPatch]
    """What is shown at each spot that the players remember differently."""
    chunk: Chunk


def _runs(faces: Iterable[Face]) -> list[Face]:
    """Faces along the grid joined end to end, since most walls are long and straight."""

    def heading(face: Face) -> tuple[Any, ...]:
        return face.kind, face.open, face.x1 > face.x0, face.x1 < face.x0, face.y1 > face.y0

    runs: dict[tuple[Any, ...], Face] = {}
    rest = []
    for face in sorted(faces, key=lambda f: ((f.x0 + f.y0) * (1 if f.x1 + f.y1 > f.x0 + f.y0 else -1), f)):
        before = runs.pop((heading(face), face.x0, face.y0), face)
        end = (heading(face), face.x1, face.y1)
        if end in runs:
            rest.append(runs[end])
        runs[end] = Face(*before[:4], face.x1, face.y1)
    return [*rest, *runs.values()]


@lru_cache(maxsize=1 << 15)
def _partial_square(key: int, spot: int, outline: tuple[Point, ...]) -> PartialSquare:
    return {"at": glimpse_place(key, spot)[:2], "points": outline}


def _chunk(key: int, bits: int, glimpses: Mapping[int, SeenPatch]) -> Chunk:
    x, y, _, _ = chunk_box(key)
    split = sorted((spot, glimpse.outline) for spot, glimpse in glimpses.items() if glimpse.outline)
    whole = bits & ~sum(1 << spot // SLOTS for spot, _ in split if spot % SLOTS == 0)
    faces = {face for glimpse in glimpses.values() for face in glimpse.faces}
    square = {face for face in faces if face.x0 == face.x1 or face.y0 == face.y1}
    return {
        "x": x,
        "y": y,
        "known": bits,
        "whole": whole,
        "parts": [_partial_square(key, spot, outline) for spot, outline in split],
        "walls": sorted([*faces - square, *_runs(square)]),
    }


class ChunkCache:
    """Keeps each seat's chunks. An unchanged chunk is the same object, so a server can tell at once."""

    def __init__(self) -> None:
        self._built: dict[tuple[str, ...], dict[int, _Built]] = {}

    def chunks(self, world: World, stage: Stage, grounds: Sequence[VisibleGround]) -> list[Chunk]:
        memories = [(memory_of(world, stage, each.creature), ground_group(each.creature)) for each in grounds]
        built = self._built.setdefault(tuple(group for _, group in memories), {})
        keys = sorted({key for memory, group in memories for key in memory.known[group]})
        for key in keys:
            bits = 0
            for memory, group in memories:
                bits |= memory.known[group].get(key, 0)
            glimpses = tuple(memory.glimpses[f"{group}/{key}"] for memory, group in memories)
            old = built.get(key)
            if old and not (old.bits == bits and all(map(is_, old.glimpses, glimpses))):
                old = None
            disputed = old.settled if old else _disputed(glimpses)
            settled = {spot: _latest(key, spot, glimpses, grounds) for spot in disputed}
            if not old or settled != old.settled:
                pooled = {spot: glimpse for memory in glimpses for spot, glimpse in memory.items()}
                built[key] = _Built(bits, glimpses, settled, _chunk(key, bits, pooled | settled))
        return [built[key].chunk for key in keys]


def _disputed(memories: Sequence[Mapping[int, SeenPatch]]) -> set[int]:
    """The spots that the players remember differently."""
    if len(memories) == 1:
        return set()
    first: dict[int, SeenPatch] = {}
    pairs = (pair for memory in memories for pair in memory.items())
    return {spot for spot, glimpse in pairs if first.setdefault(spot, glimpse) != glimpse}


def _latest(
    key: int, spot: int, memories: Sequence[Mapping[int, SeenPatch]], grounds: Sequence[VisibleGround]
) -> SeenPatch:
    """Whoever sees all of it now is right. Failing that, it is whoever saw most."""
    for ground in grounds:
        if (sighted := ground.spots.get(glimpse_place(key, spot))) and sighted.whole:
            return sighted.glimpse
    remembered = (memory[spot] for memory in memories if spot in memory)
    return max(remembered, key=lambda glimpse: sum(face.kind != "wall" for face in glimpse.faces))
