"""A secret door in a wall that is a square thick, hung so that neither side shows a niche."""

from collections.abc import Iterable
from dataclasses import replace

from gloam.geometry.raster import Box, Raster
from gloam.scene import Barrier, Square

SECRET_DOOR = "secret door"


def hang_doors(doors: dict[Square, Barrier], solids: Iterable[Box]) -> list[Barrier]:
    """The leaves of each door, which is given on one side of its own square.

    A secret one needs a leaf on each side that does not go on as a passage of its own width, since only
    there would a dead end look natural.
    """
    rock = Raster.of_boxes(solids)
    secret = {square for square, door in doors.items() if door.kind == SECRET_DOOR}

    def is_walled(x: int, y: int, across: Square) -> bool:
        """Whether rock, or another secret door, lies on both sides of a square."""
        sides = [(x + way * across[0], y + way * across[1]) for way in (-1, 1)]
        return all(rock.at(*side) or side in secret for side in sides)

    def leaves(x: int, y: int, door: Barrier) -> list[Barrier]:
        # One step from the leaf through its square, and one along the leaf.
        dx, dy = (round(2 * (corner + 0.5 - edge)) for corner, edge in zip((x, y), door.middle, strict=True))
        along, behind = (abs(dy), abs(dx)), (x + dx, y + dy)
        if not is_walled(x, y, along) or rock.at(*behind) or is_walled(*behind, along):
            return [door]
        far = replace(door, points=tuple((px + dx, py + dy) for px, py in door.points))
        return [far] if is_walled(x - dx, y - dy, along) else [door, far]

    return [
        leaf
        for square, door in doors.items()
        for leaf in (leaves(*square, door) if square in secret else [door])
    ]
