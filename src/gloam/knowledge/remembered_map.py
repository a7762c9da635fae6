"""The map as a creature believes it to be. A player's routes, odds and tactical answers all go by it.

It is made only from what the creature remembers, so nothing that is worked out on it gives a secret away.
"""

from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from itertools import chain

from gloam import limits
from gloam.facts.layout import Layout
from gloam.facts.rule_parameters import RuleParameters
from gloam.geometry.raster import Box, Raster, enclosing, overlap
from gloam.knowledge.bumps import bumped
from gloam.knowledge.chunks import Face, SeenPatch, chunk_box, chunks_over, faces_by_top
from gloam.knowledge.heights import NO_HEIGHTS, SeenHeights, believed_areas
from gloam.knowledge.memory import Memory
from gloam.knowledge.seen_walls import merged
from gloam.scene import BARRIER_KINDS, Area, Barrier, Floor
from gloam.scene.barriers import CoverName

LayOut = Callable[[Floor, tuple[Barrier, ...], RuleParameters, None, tuple[Area, ...]], Layout]
_Opening = tuple[Face, CoverName | None, float | None]
"""With its own cover and its top."""
_LARGEST_MAP = (0, 0, limits.SQUARES_A_SIDE, limits.SQUARES_A_SIDE)


@lru_cache(maxsize=1 << 13)
def _barrier(face: Face, cover: CoverName | None, top: float | None) -> Barrier:
    # A terrain wall may be a hedge or a cliff, and only trying tells which.
    stops_movement = False if face.kind == "terrain wall" else None
    points = face[2:4], face[4:]
    return Barrier(points, face.kind, open=face.open, stops_movement=stops_movement, cover=cover, top=top)


def _walls_and_openings(patches: Mapping[int, SeenPatch]) -> tuple[list[Barrier], list[_Opening]]:
    walls = [
        _barrier(face, None, top)
        for face, top in faces_by_top(patches)
        if not BARRIER_KINDS[face.kind].opening
    ]
    faces = ((face, patch) for patch in patches.values() for face in patch.faces)
    return walls, [
        (f, dict(patch.covers).get(f.kind), patch.top_of(f))
        for f, patch in faces
        if BARRIER_KINDS[f.kind].opening
    ]


@lru_cache(maxsize=256)
def _whole_openings(*openings: _Opening) -> list[Barrier]:
    """An opening is remembered square by square and from each side, but it swings as one."""
    alike: dict[tuple[CoverName | None, float | None], list[Face]] = {}
    for face, cover, top in openings:
        start, end = sorted((face[2:4], face[4:]))
        alike.setdefault((cover, top), []).append(Face(face.kind, face.open, *start, *end))
    return [_barrier(face, *key) for key in sorted(alike, key=str) for face in merged(alike[key])]


def _touches(piece: Barrier, box: Box) -> bool:
    ((x0, y0), (x1, y1)), (x, y, width, height) = piece.points, box
    return (
        (x0 >= x or x1 >= x)
        and (y0 >= y or y1 >= y)
        and (x0 <= x + width or x1 <= x + width)
        and (y0 <= y + height or y1 <= y + height)
    )


class RememberedMap:
    """Of the chunks under a box, or with none of all the ground that the creature knows."""

    def __init__(
        self, memory: Memory, params: RuleParameters, box: Box | None = None, *, lay_out: LayOut = Layout.of
    ) -> None:
        """`lay_out` may keep its layouts, since most steps change no wall that a creature remembers."""
        self._memory, self._params, self._lay_out = memory, params, lay_out
        chunks = enclosing(map(chunk_box, chunks_over(box) if box else memory.chunks))
        self._box = overlap(chunks, _LARGEST_MAP) or (0, 0, 1, 1)
        self._keys = memory.chunks_under(self._box)

    @cached_property
    def known(self) -> Raster:
        return self._memory.known(self._box).within(self._box)

    @cached_property
    def seen(self) -> tuple[Barrier, ...]:
        """The barriers that it has seen, as they looked."""
        chunks = [self._memory.derived(key, _walls_and_openings) for key in self._keys]
        openings = _whole_openings(*chain.from_iterable(faces for _, faces in chunks))
        return *(wall for walls, _ in chunks for wall in walls), *openings

    @cached_property
    def bumped(self) -> tuple[Barrier, ...]:
        """What it has walked into, as barriers that stop a walk and nothing else."""
        segments = bumped(self._memory, self.known)
        return tuple(Barrier((each[:2], each[2:]), "invisible wall") for each in segments)

    @cached_property
    def _heights(self) -> dict[int, SeenHeights]:
        heights = self._memory.heights
        return {key: heights[key] for key in self._keys if key in heights}

    @property
    def wall_height(self) -> float | None:
        """That of the roofs that it has seen."""
        return max((height for seen in self._heights.values() for height, _ in seen.roofs), default=None)

    def areas(self, box: Box) -> tuple[Area, ...]:
        """The ground and the roofs in a box, as it takes them to be."""
        if not self._heights:
            return ()
        known, heights = self._memory.chunks, self._heights
        return believed_areas(
            tuple((key, known[key], heights.get(key, NO_HEIGHTS)) for key in self._keys), box
        )

    def layout(self) -> Layout:
        """For walking, with what it has bumped into."""
        return self._laid_out((*self.seen, *self.bumped))

    def layout_in(self, box: Box) -> Layout:
        """For lines that keep to a box. A step seldom shows a new wall there, so it is usually a kept one."""
        return self._laid_out(tuple(piece for piece in self.seen if _touches(piece, box)))

    def _laid_out(self, barriers: tuple[Barrier, ...]) -> Layout:
        x, y, width, height = self._box
        floor = Floor("", x + width, y + height, wall_height=self.wall_height)
        return self._lay_out(floor, barriers, self._params, None, self.areas(self._box))
