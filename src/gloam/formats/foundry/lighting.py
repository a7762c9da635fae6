"""Foundry's lights, global light and darkened regions."""

import re

from gloam.formats.foundry.canvas import Canvas
from gloam.formats.foundry.records import DARKNESS_BEHAVIOR, Placed, Region, SceneRecord
from gloam.formats.importing import Import
from gloam.formats.names import plain_name
from gloam.scene import Area, Item

_DUSK = 0.5
"""The darkness level past which Foundry's global light reads as dim."""


def ambient_of(scene: SceneRecord, darkness: float) -> int:
    """Without its global light, Foundry shows only what a source lights, whatever the darkness level."""
    if scene.token_vision and not (scene.global_light and is_on(scene, darkness)):
        return 0
    return 100 if scene.global_bright or darkness <= _DUSK else 50


def is_on(thing: SceneRecord | Placed, darkness: float) -> bool:
    """Whether a source, or the global light, works at this darkness level."""
    return thing.least_darkness <= darkness <= (1 if thing.most_darkness is None else thing.most_darkness)


def light_of(source: Placed, canvas: Canvas, darkness: float, *, magical: bool) -> Item:
    """The light that a light or a token gives, as yet without a place."""
    color = (source.color or "").lower()
    return Item(
        lit=is_on(source, darkness),
        bright=canvas.squares(source.bright),
        dim=canvas.squares(source.reach),
        magical=magical or None,
        color=color if re.fullmatch("#[0-9a-f]{6}", color) else None,
        cone_degrees=source.cone,
        facing_degrees=(source.rotation + 180) % 360
        if source.cone
        else 0,  # Foundry's 0 points down the map.
        through_walls=source.passes_walls,
    )


def area_of(
    region: Region, scene: SceneRecord, canvas: Canvas, size: tuple[int, int], result: Import
) -> Area | None:
    """The squares of a region whose own darkness level lights them differently from the rest."""
    darkness = scene.darkness
    for behavior in region.behaviors:
        if behavior.type == DARKNESS_BEHAVIOR and not behavior.disabled:
            by, level = behavior.modifier or 0, scene.darkness
            darkness = {1.0: level * (1 - by), 2.0: 1 - (1 - level) * (1 - by)}.get(behavior.mode or 0, by)
    ambient = ambient_of(scene, darkness)
    if ambient == ambient_of(scene, scene.darkness):
        return None
    from gloam.formats.foundry.regions import SHAPES, squares_of

    unknown = any(shape.type not in SHAPES for shape in region.shapes)
    result.cannot_match(unknown, "region", "a shape of a new kind in {}")
    result.cannot_match(region.walled, "region", "the way that walls bound {}")
    result.cannot_match(bool(region.bearer), "region", "the token that carries each of {}")
    boxes = squares_of(region, canvas, size)
    return Area(name=plain_name(region.name) or None, boxes=boxes, ambient=ambient) if boxes else None
