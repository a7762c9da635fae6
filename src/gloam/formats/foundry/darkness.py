"""Foundry's darkness sources, as magical darkness."""

from collections.abc import Sequence

import numpy as np

from gloam.formats.foundry.canvas import Canvas
from gloam.formats.foundry.records import Placed
from gloam.geometry.raster import Raster, grown, overlap
from gloam.scene import BARRIER_KINDS, Area, Barrier, Point
from gloam.scene.squares import square_of

_KIND = "magical darkness"


def darkness_of(
    source: Placed,
    point: Point,
    canvas: Canvas,
    size: tuple[int, int],
    barriers: Sequence[Barrier],
    bearer: str | None = None,
) -> Area | None:
    """A plain source is a radius, and follows its bearer. Any other becomes the squares that it darkens."""
    reach, (x, y) = canvas.squares(source.reach), square_of(point)
    if bearer and not source.cone:
        return Area(_KIND, radius=reach, follows=bearer)
    if not source.cone and not source.passes_walls and overlap((x, y, 1, 1), (0, 0, *size)):
        return Area(_KIND, radius=reach, at=(x, y))
    if not (box := overlap(grown((x, y, 1, 1), int(reach) + 1), (0, 0, *size))):
        return None
    across, down = np.indices(box[2:]) + np.reshape(np.add(box[:2], 0.5) - point, (2, 1, 1))
    inside = np.hypot(across, down) <= reach
    if source.cone:
        # A rotation of 0 points down the map.
        off_axis = (np.degrees(np.arctan2(down, across)) - source.rotation - 90 + 180) % 360 - 180
        inside &= (np.abs(off_axis) <= source.cone / 2 + 1e-6) | (np.hypot(across, down) < 0.5)
    dark = Raster(box[0], box[1], inside)
    if not source.passes_walls:
        _clear_behind_walls(dark, point, barriers)
    return Area(_KIND, boxes=boxes) if (boxes := dark.boxes()) else None


def _clear_behind_walls(dark: Raster, point: Point, barriers: Sequence[Barrier]) -> None:
    import shapely

    walls = [
        shapely.LineString(barrier.points)
        for barrier in barriers
        if (barrier.light or BARRIER_KINDS[barrier.kind].sight) == "full" and not barrier.open
    ]
    squares = dark.squares()
    rays = shapely.linestrings(np.stack([np.broadcast_to(point, squares.shape), squares + 0.5], axis=1))
    hidden = squares[shapely.STRtree(walls).query(rays, "crosses")[0]] - dark.box[:2]
    dark.cells[hidden[:, 0], hidden[:, 1]] = False
