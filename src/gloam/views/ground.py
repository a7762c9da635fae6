"""Remembered ground as a view gives it: a list of chunks, each rebuilt only when it changes."""

from collections.abc import Iterable, Mapping, Sequence
from operator import is_
from typing import Any, NamedTuple

from gloam.knowledge.ground import CHUNK, Face, Glimpse, chunk_box, glimpse_place
from gloam.play.memory import ground_group, memory_of
from gloam.play.stage import Stage, Vista
from gloam.play.world import World


class _Drawn(NamedTuple):
    bits: int
    glimpses: tuple[Mapping[int, Glimpse], ...]
    chunk: dict[str, Any]


def _runs(faces: Iterable[Face]) -> list[Face]:
    """Faces along the grid joined end to end, since most walls are long and straight."""
    by_start = {
        (face.kind, face.open, face.x0, face.y0, face.x1 == face.x0, face.y1 == face.y0): face
        for face in faces
    }
    rest = set(faces) - set(by_start.values())
    for key in sorted(by_start):
        while key in by_start and (key[4] or key[5]):
            face = by_start[key]
            after = by_start.get((*key[:2], face.x1, face.y1, *key[4:]))
            if (
                not after
                or (after.x1 - after.x0) * (face.x1 - face.x0) + (after.y1 - after.y0) * (face.y1 - face.y0)
                <= 0
            ):
                break
            del by_start[(*key[:2], face.x1, face.y1, *key[4:])]
            by_start[key] = face._replace(x1=after.x1, y1=after.y1)
    return sorted({*rest, *by_start.values()})


def _draw(key: int, bits: int, glimpses: Mapping[int, Glimpse]) -> dict[str, Any]:
    x, y, _, _ = chunk_box(key)
    whole, parts = bits, []
    for spot, glimpse in sorted(glimpses.items()):
        square_x, square_y, slot = glimpse_place(key, spot)
        if glimpse.outline:
            parts.append({"at": [square_x, square_y], "points": [list(point) for point in glimpse.outline]})
            if slot == 0:
                whole &= ~(1 << (square_x - x) * CHUNK + square_y - y)
    faces = _runs(sorted({face for glimpse in glimpses.values() for face in glimpse.faces}))
    return {
        "x": x,
        "y": y,
        "known": bits.to_bytes(CHUNK * CHUNK // 8, "little").hex(),
        "whole": whole.to_bytes(CHUNK * CHUNK // 8, "little").hex(),
        "parts": parts,
        "walls": [list(face) for face in faces],
    }


class Atlas:
    """Keeps each seat's chunks. An unchanged chunk is the same object, so a server can tell at once."""

    def __init__(self) -> None:
        self._drawn: dict[tuple[str, ...], dict[int, _Drawn]] = {}

    def chunks(self, world: World, stage: Stage, vistas: Sequence[Vista]) -> list[dict[str, Any]]:
        memories = [
            (memory_of(world, stage, vista.creature), ground_group(vista.creature), vista) for vista in vistas
        ]
        drawn = self._drawn.setdefault(tuple(group for _, group, _ in memories), {})
        keys = sorted({key for memory, group, _ in memories for key in memory.known[group]})
        for key in keys:
            bits = 0
            for memory, group, _ in memories:
                bits |= memory.known[group].get(key, 0)
            glimpses = tuple(memory.glimpses[f"{group}/{key}"] for memory, group, _ in memories)
            old = drawn.get(key)
            if not (old and old.bits == bits and all(map(is_, old.glimpses, glimpses))):
                drawn[key] = _Drawn(bits, glimpses, _draw(key, bits, _pooled(key, glimpses, vistas)))
        return [drawn[key].chunk for key in keys]


def _pooled(
    key: int, memories: Sequence[Mapping[int, Glimpse]], vistas: Sequence[Vista]
) -> Mapping[int, Glimpse]:
    """Where memories of a square differ, whoever sees it now is right."""
    if len(memories) == 1:
        return memories[0]
    pooled: dict[int, Glimpse] = {}
    for glimpses, vista in zip(memories, vistas, strict=True):
        for spot, glimpse in glimpses.items():
            if pooled.setdefault(spot, glimpse) is not glimpse and glimpse_place(key, spot) in vista.spots:
                pooled[spot] = glimpse
    return pooled
