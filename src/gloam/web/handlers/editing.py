"""The editor's gestures that need the game's own squares and rooms. Each becomes one `edit` command."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gloam.errors import RefusedError
from gloam.facts.light.sky import OUTDOORS, Roofs
from gloam.geometry.raster import Box, Raster, grown, overlap
from gloam.play.actions.command import Name
from gloam.play.lookup import floor_named
from gloam.play.stage import Stage
from gloam.play.validation import check_floor, check_on_map
from gloam.scene import Area, Point, Square
from gloam.scene.regridding import Regridding
from gloam.scene.squares import FEET_A_SQUARE
from gloam.views.surroundings import Json
from gloam.web.handlers.playing import told
from gloam.web.handlers.registry import Caller, handler

ROCK = "solid rock"
_DECLARED = {"roof": Area(roof="indoors"), "open sky": Area(roof="outdoors")}
_FINEST = 1e-3
_SLIVER = 0.05
"""So little of a picture past a grid line is the hand's error, and no reason for another row of squares."""


def _edit(caller: Caller, floor: str, changes_to: Callable[[Stage], Json]) -> list[Json]:
    """A gesture that changes nothing is no step to undo."""
    with caller.game.reading() as txn:
        changes = changes_to(txn.stages[floor_named(txn, floor).name])
    return (
        told(caller.game.do({"action": "edit", "floor": floor, **changes})) if any(changes.values()) else []
    )


def _shapeless(area: Area) -> Area:
    return replace(area, boxes=(), polygon=(), radius=None, at=None, id=0)


def _painted(stage: Stage, blank: Area, stroke: Raster) -> Json:
    """A stroke joins the like areas that it meets, so that one bank of fog stays one thing."""
    met = [
        mapped
        for mapped in stage.facts.mapped_areas
        if mapped.area.boxes
        and _shapeless(mapped.area) == blank
        and overlap(mapped.mask.box, grown(stroke.box, 1))
    ]
    boxes = Raster.of_boxes(
        [*stroke.boxes(), *(box for mapped in met for box in mapped.mask.boxes())]
    ).boxes()
    if len(met) == 1 and boxes == met[0].mask.boxes():
        return {}
    return {"areas": [replace(blank, boxes=boxes)], "remove": [mapped.area.id for mapped in met]}


def _rubbed_out(stage: Stage, blank: Area, stroke: Raster) -> Json:
    changes: dict[str, list[Any]] = {"areas": [], "remove": []}
    for mapped in stage.facts.mapped_areas:
        area, mask = mapped.area, mapped.mask
        rubbed = mask.cells & stroke.within(mask.box).cells
        is_alike = area.kind == blank.kind if blank.kind else not area.kind and area.roof == blank.roof
        if not is_alike or area.follows or not rubbed.any():
            continue
        if boxes := mask._replace(cells=mask.cells & ~rubbed).boxes():
            changes["areas"].append(replace(_shapeless(area), boxes=boxes, id=area.id))
        else:
            changes["remove"].append(area.id)
    return changes


@handler(changes=True)
def paint(caller: Caller, *, floor: Name, kind: Name, boxes: list[Box], erase: bool = False) -> list[Json]:
    """Lay down or rub out a kind of area, "solid rock", "roof" or "open sky"."""

    def changes_to(stage: Stage) -> Json:
        ground = stage.scene.floor
        stroke = Raster.of_boxes(filter(None, (overlap(box, ground.box) for box in boxes)))
        if not stroke.cells.any():
            return {}
        if kind == ROCK:
            solid = Raster.of_boxes(ground.solids).within(stroke.box).cells
            differing = stroke._replace(cells=stroke.cells & (solid == erase))
            return {"dig" if erase else "fill": differing.boxes()}
        return (_rubbed_out if erase else _painted)(stage, _DECLARED.get(kind, Area(kind)), stroke)

    return _edit(caller, floor, changes_to)


@handler(changes=True)
def toggle_roof(caller: Caller, *, floor: Name, square: Square) -> list[Json]:
    """Open the room that holds a square to the sky, or roof it again (L2)."""

    def changes_to(stage: Stage) -> Json:
        check_on_map((*square, 1, 1), stage.scene.floor, "")
        roofs = stage.facts.lighting.sky.roofs
        rooms = Roofs(roofs.layout, ()).labels
        is_walled = rooms.at(*square) != OUTDOORS
        declared = [mapped.area for mapped in roofs.declared if mapped.mask.at(*square)]
        if not (is_walled or declared):
            raise RefusedError("No walls enclose that square. Draw the room, or paint a roof over it.")
        areas = [replace(a, roof=None) for a in declared if _shapeless(a) != Area(name=a.name, roof=a.roof)]
        remove = {area.id for area in declared} - {area.id for area in areas}
        if is_walled and roofs.labels.at(*square) != OUTDOORS:
            room = rooms._replace(cells=rooms.cells == rooms.at(*square))
            areas.append(Area(name="courtyard", boxes=room.boxes(), roof="outdoors"))
        return {"areas": areas, "remove": sorted(remove)}

    return _edit(caller, floor, changes_to)


@handler(changes=True)
def mend_all(caller: Caller, *, floor: Name) -> list[Json]:
    return told(caller.game.mend(floor))


@handler(changes=True)
def regrid(
    caller: Caller, *, floor: Name, pin: Point = (0, 0), step: Point = (1, 1), feet: float = FEET_A_SQUARE
) -> list[Json]:
    """Lay a new grid on the map, with a crossing at `pin` and cells of `step`, in present squares.

    Each cell is `feet` across, and is divided into squares of 5 ft (G1).
    """

    def changes_to(stage: Stage) -> Json:
        scene, old, split = stage.scene, stage.scene.floor.picture, feet / FEET_A_SQUARE
        if not all(_FINEST <= length <= 1 / _FINEST for length in (*step, split)) or not math.isfinite(
            sum(pin)
        ):
            raise RefusedError("A grid needs squares of some size.")
        if scene.fires:
            raise RefusedError("The grid cannot change under a fire. Quench it first.")
        corner, extent = np.reshape((old.x, old.y, old.width, old.height) if old else scene.floor.box, (2, 2))
        scale = np.divide(split, step)
        start = ((corner - pin) * scale + _SLIVER) % 1 - _SLIVER
        width, height = (math.ceil(end - _SLIVER) for end in start + extent * scale)
        check_floor(replace(scene.floor, width=width, height=height), stage.rules)
        shift = start - corner * scale
        if np.allclose([*scale, *shift, split], [1, 1, 0, 0, 1]):
            return {}
        new = Regridding(_pair(scale), _pair(shift), (width, height), split).scene(scene)
        rock = Raster.of_boxes(new.floor.solids).within(new.floor.box)
        return {
            "picture": new.floor.picture,
            "size": (width, height),
            "fill": new.floor.solids,
            "dig": rock._replace(cells=~rock.cells).boxes() if scene.floor.solids else (),
            "barriers": new.barriers,
            "items": new.items,
            "areas": new.areas,
            "creatures": new.creatures,
            "regridded": True,
        }

    return _edit(caller, floor, changes_to)


def _pair(values: NDArray[np.float64]) -> Point:
    return values.item(0), values.item(1)
