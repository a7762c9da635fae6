"""The ground and the walls that a creature remembers, as geometry to aim by."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gloam.facts.corner_lines import COVER_NAMES, NONE, TOTAL, cover_by, fewest
from gloam.facts.proximity import BESIDE, distances
from gloam.geometry import Walls
from gloam.geometry.raster import Box, Raster, enclosing
from gloam.knowledge.chunks import Face, SeenPatch, chunk_box, chunks_over, mask_of
from gloam.play.memory import ground_group, memory_of
from gloam.play.transaction import Transaction
from gloam.scene import BARRIER_KINDS, Creature

_COVER, _IS_A_SLIT, _FACE_COLUMNS = range(4, 7)
"""The columns that follow a face's x0, y0, x1 and y1."""


def _believed(face: Face) -> tuple[float, ...]:
    kind = BARRIER_KINDS[face.kind]
    # A terrain wall may be a hedge or a cliff, and only trying tells which.
    shut = not face.open and kind.sight != "terrain"
    cover = COVER_NAMES.index(kind.cover) if kind.cover else TOTAL if kind.sight == "full" else NONE
    return *face[2:], cover if shut else NONE, face.kind == "arrow slit"


class RememberedMap(NamedTuple):
    """What a creature remembers of part of its floor."""

    known: Raster
    faces: NDArray[np.float64]

    def cover(self, a: NDArray[Any], b: NDArray[Any], box: Box) -> tuple[NDArray[Any], NDArray[np.uint8]]:
        """Between squares in the box: the cover that it expects, and the lines that solid walls block."""
        corner = np.array(box[:2])
        segments, grades = self.faces[:, :4] - np.concatenate([corner, corner]), self.faces[:, _COVER]
        near = ((segments[:, :2] >= 0) & (segments[:, :2] <= box[2:])).all(axis=1)
        a, b = a - corner, b - corner
        if (slits := near & (self.faces[:, _IS_A_SLIT] > 0)).any():
            near[slits] = distances(segments[slits], a + 0.5).min(axis=0) > BESIDE.distance

        def by_those_giving(grade: int) -> tuple[NDArray[np.bool_], NDArray[np.uint16]]:
            return Walls(segments[near & (grades >= grade)], size=box[2:]).sightlines(a, b)

        in_reach, lines = by_those_giving(TOTAL)
        cover = cover_by(in_reach, lines)
        for grade in set(grades[near].astype(int).tolist()) - {NONE, TOTAL}:
            cover = np.maximum(cover, np.minimum(cover_by(*by_those_giving(grade)), grade))
        return cover, fewest(lines)


def remembered_map(txn: Transaction, creature: Creature, box: Box | None = None) -> RememberedMap:
    """Its memory of the chunks under the box, or of the whole floor."""
    txn.trails.write()
    world, group = memory_of(txn.world, txn.stages[creature.floor], creature), ground_group(creature)
    remembered = world.known[group]
    chunks = list(chunks_over(box) if box else remembered)
    known, faces = Raster.zeros(enclosing(map(chunk_box, chunks))), [np.empty((0, _FACE_COLUMNS))]
    for chunk in sorted(remembered.keys() & chunks):
        known.part(chunk_box(chunk))[:] = mask_of(remembered[chunk])
        faces.append(world.glimpses.derived(f"{group}/{chunk}", _faces))
    return RememberedMap(known, np.concatenate(faces))


def _faces(glimpses: Mapping[int, SeenPatch]) -> NDArray[np.float64]:
    faces = [_believed(face) for key in sorted(glimpses) for face in glimpses[key].faces]
    return np.array(faces, np.float64).reshape(-1, _FACE_COLUMNS)
