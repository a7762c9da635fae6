"""A secret door in a thick wall has a leaf in each face of the wall. The two are one door."""

import math
from collections.abc import Iterable

from gloam.scene.barriers import Barrier


def leaves_of(door: Barrier, barriers: Iterable[Barrier]) -> list[Barrier]:
    """The door, and any secret door that is the opposite side of a square with it."""
    if door.kind != "secret door" or len(door.points) != 2:
        return [door]
    (x0, y0), (x1, y1) = door.points
    opposite = [[(x + way * (y1 - y0), y - way * (x1 - x0)) for x, y in door.points] for way in (-1, 1)]

    def faces_it(other: Barrier) -> bool:
        is_alike = other.kind == door.kind and len(other.points) == 2
        return is_alike and any(max(map(math.dist, other.points, side)) < 1e-6 for side in opposite)

    return [door, *filter(faces_it, barriers)]
