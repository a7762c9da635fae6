"""Foundry's lights, darkness sources, global light and darkened regions."""

import re
from typing import Any

import numpy as np

from gloam.formats.foundry.canvas import Canvas
from gloam.formats.foundry.records import Placed, Region, SceneRecord, Shape
from gloam.formats.names import plain_name
from gloam.geometry.raster import Raster
from gloam.scene import Area, Item

_DUSK = 0.5
"""The darkness level past which Foundry's global light reads as dim."""


def ambient_of(scene: SceneRecord, darkness: float) -> int:
    """Without its global light, Foundry shows only what a source lights, whatever the darkness level."""
    if scene.token_vision and not (scene.global_light and _in_range(scene, darkness)):
        return 0
    return 100 if scene.global_bright or darkness <= _DUSK else 50


def _in_range(thing: SceneRecord | Placed, darkness: float) -> bool:
    return thing.least_darkness <= darkness <= (1 if thing.most_darkness is None else thing.most_darkness)


def source_of(placed: Placed, canvas: Canvas, darkness: float) -> Item | Area | None:
    """The light or the darkness that a light or a token gives off, as yet without a place."""
    reach = canvas.squares(max(abs(placed.dim), abs(placed.bright)))
    if not reach:
        return None
    lit = _in_range(placed, darkness)
    if placed.negative or min(placed.luminosity, placed.dim, placed.bright) < 0:
        return Area("magical darkness", radius=reach) if lit else None
    cone = placed.angle if 0 < placed.angle < 360 else None
    color = (placed.color or "").lower()
    return Item(
        lit=lit,
        bright=canvas.squares(placed.bright),
        dim=reach,
        color=color if re.fullmatch("#[0-9a-f]{6}", color) else None,
        cone_degrees=cone,
        facing_degrees=(placed.rotation + 180) % 360 if cone else 0,  # Foundry's 0 points down the map.
        through_walls=not placed.walls or placed.old_type != "l",
    )


def area_of(region: Region, scene: SceneRecord, canvas: Canvas, size: tuple[int, int]) -> Area | None:
    """The squares of a region whose own darkness level lights them differently from the rest."""
    darkness = scene.darkness
    for behavior in region.behaviors:
        if behavior.type == "adjustDarknessLevel" and not behavior.disabled:
            by, level = behavior.modifier or 0, scene.darkness
            darkness = {1.0: level * (1 - by), 2.0: 1 - (1 - level) * (1 - by)}.get(behavior.mode or 0, by)
    ambient = ambient_of(scene, darkness)
    if ambient == ambient_of(scene, scene.darkness):
        return None
    import shapely

    x, y = np.indices(size) + 0.5
    inside = np.zeros(size, np.bool_)
    for shape in region.shapes:
        covered = shapely.contains_xy(
            _outline(shape), (x + canvas.left) * canvas.pixels, (y + canvas.top) * canvas.pixels
        )
        inside[covered] = not shape.hole
    boxes = Raster(0, 0, inside).boxes()
    return Area(name=plain_name(region.name) or None, boxes=boxes, ambient=ambient) if boxes else None


def _outline(shape: Shape) -> Any:
    import shapely
    from shapely import affinity

    corner = shape.x, shape.y
    if shape.type == "polygon":
        points = list(zip(shape.points[::2], shape.points[1::2], strict=False))
        return shapely.Polygon(points if len(points) > 2 else None)
    if shape.type == "rectangle":
        # From v14 a rectangle hangs and turns from an anchor. Before, it turned about its centre.
        x, y = shape.x - (shape.anchor_x or 0) * shape.width, shape.y - shape.anchor_y * shape.height
        box = shapely.box(x, y, x + shape.width, y + shape.height)
        return affinity.rotate(box, shape.rotation, "center" if shape.anchor_x is None else corner)
    ellipse = affinity.scale(shapely.Point(corner).buffer(1), shape.radius_x, shape.radius_y)
    return affinity.rotate(ellipse, shape.rotation, corner)
