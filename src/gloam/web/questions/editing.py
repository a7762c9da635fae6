"""The editor's gestures that need the game's own squares and rooms. Each becomes one `edit` command."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from gloam.errors import RefusedError
from gloam.facts.sky import OUTDOORS, Roofs
from gloam.geometry.raster import Box, Raster, grown, overlap
from gloam.play.commands import Name
from gloam.play.finding import floor_named
from gloam.play.stage import Stage
from gloam.rules.checking import check_floor, check_on_map
from gloam.scene import Area, Picture, Point, Square
from gloam.views.surroundings import Json
from gloam.web.questions.playing import told
from gloam.web.questions.registry import Asker, question

ROCK = "solid rock"
_DECLARED = {"roof": Area(roof="indoors"), "open sky": Area(roof="outdoors")}
_SLIVER = 0.05
"""So little of a picture past a grid line is the hand's error, and no reason for another row of squares."""


def _edit(asker: Asker, floor: str, changes_to: Callable[[Stage], Json]) -> list[Json]:
    """A gesture that changes nothing is no step to undo."""
    with asker.game.reading() as play:
        changes = changes_to(play.stages[floor_named(play, floor).name])
    return told(asker.game.do({"action": "edit", "floor": floor, **changes})) if any(changes.values()) else []


def _shapeless(area: Area) -> Area:
    return replace(area, boxes=(), polygon=(), radius=None, at=None, id=0)


def _painted(stage: Stage, blank: Area, stroke: Raster) -> Json:
    """A stroke joins the like areas that it meets, so that one bank of fog stays one thing."""
    met = [
        zone
        for zone in stage.facts.zones
        if zone.area.boxes and _shapeless(zone.area) == blank and overlap(zone.mask.box, grown(stroke.box, 1))
    ]
    boxes = Raster.of_boxes([*stroke.boxes(), *(box for zone in met for box in zone.mask.boxes())]).boxes()
    if len(met) == 1 and boxes == met[0].mask.boxes():
        return {}
    return {"areas": [replace(blank, boxes=boxes)], "remove": [zone.area.id for zone in met]}


def _rubbed_out(stage: Stage, blank: Area, stroke: Raster) -> Json:
    changes: dict[str, list[Any]] = {"areas": [], "remove": []}
    for zone in stage.facts.zones:
        area, mask = zone.area, zone.mask
        rubbed = mask.cells & stroke.within(mask.box).cells
        is_alike = area.kind == blank.kind if blank.kind else not area.kind and area.roof == blank.roof
        if not is_alike or area.follows or not rubbed.any():
            continue
        if boxes := mask._replace(cells=mask.cells & ~rubbed).boxes():
            changes["areas"].append(replace(_shapeless(area), boxes=boxes, id=area.id))
        else:
            changes["remove"].append(area.id)
    return changes


@question(changes=True)
def paint(asker: Asker, *, floor: Name, kind: Name, boxes: list[Box], erase: bool = False) -> list[Json]:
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

    return _edit(asker, floor, changes_to)


@question(changes=True)
def toggle_roof(asker: Asker, *, floor: Name, square: Square) -> list[Json]:
    """Open the room that holds a square to the sky, or roof it again (L2)."""

    def changes_to(stage: Stage) -> Json:
        check_on_map((*square, 1, 1), stage.scene.floor, "")
        roofs = stage.facts.lighting.sky.roofs
        rooms = Roofs(roofs.layout, ()).labels
        is_walled = rooms.at(*square) != OUTDOORS
        declared = [zone.area for zone in roofs.declared if zone.mask.at(*square)]
        if not (is_walled or declared):
            raise RefusedError("No walls enclose that square. Draw the room, or paint a roof over it.")
        areas = [replace(a, roof=None) for a in declared if _shapeless(a) != Area(name=a.name, roof=a.roof)]
        remove = {area.id for area in declared} - {area.id for area in areas}
        if is_walled and roofs.labels.at(*square) != OUTDOORS:
            room = rooms._replace(cells=rooms.cells == rooms.at(*square))
            areas.append(Area(name="courtyard", boxes=room.boxes(), roof="outdoors"))
        return {"areas": areas, "remove": sorted(remove)}

    return _edit(asker, floor, changes_to)


@question(changes=True)
def mend_all(asker: Asker, *, floor: Name) -> list[Json]:
    return told(asker.game.mend(floor))


class _Regridding:
    """Where things go when the grid under a picture changes, so that each stays on the same art."""

    def __init__(self, old: Picture, new: Picture, size: tuple[int, int]) -> None:
        self._scale = np.array([new.width / old.width, new.height / old.height])
        self._shift = np.array([new.x, new.y]) - self._scale * (old.x, old.y)
        self._size = size

    def point(self, point: Point) -> Point:
        x, y = (self._scale * point + self._shift).tolist()
        return x, y

    def square(self, square: Square, size: int = 1) -> Square:
        middle = np.floor(self.point((square[0] + 0.5, square[1] + 0.5)))
        x, y = middle.clip(0, np.subtract(self._size, size)).astype(int).tolist()
        return x, y

    def boxes(self, boxes: tuple[Box, ...]) -> tuple[Box, ...]:
        middles = np.indices(self._size).reshape(2, -1).T + 0.5
        was = np.floor((middles - self._shift) / self._scale).astype(int)
        return Raster(0, 0, Raster.of_boxes(boxes).sample(was).reshape(self._size)).boxes()

    def area(self, area: Area) -> Area:
        boxes = area.boxes and (self.boxes(area.boxes) or ((*self.square(area.boxes[0][:2]), 1, 1),))
        polygon = tuple(map(self.point, area.polygon))
        return replace(area, boxes=boxes, polygon=polygon, at=area.at and self.square(area.at))


@question(changes=True)
def regrid(asker: Asker, *, floor: Name, pin: Point, step: Point) -> list[Json]:
    """Lay a new grid on the picture, with a crossing at `pin` and squares of `step`, in present squares."""

    def changes_to(stage: Stage) -> Json:
        scene, old = stage.scene, stage.scene.floor.picture
        if not old or min(step) < 1e-3:
            raise RefusedError("A grid needs a picture to lie on, and squares of some size.")
        if scene.fires:
            raise RefusedError("The grid cannot change under a fire. Quench it first.")
        x, y = (
            ((a - b) / c + _SLIVER) % 1 - _SLIVER for a, b, c in zip((old.x, old.y), pin, step, strict=True)
        )
        new = Picture(old.digest, x, y, old.width / step[0], old.height / step[1])
        size = math.ceil(x + new.width - _SLIVER), math.ceil(y + new.height - _SLIVER)
        check_floor(replace(scene.floor, width=size[0], height=size[1]), stage.rules)
        moved, solids = _Regridding(old, new, size), scene.floor.solids
        fill = moved.boxes(solids)
        rock = Raster.of_boxes(fill).within((0, 0, *size))
        return {
            "picture": new,
            "size": size,
            "fill": fill,
            "dig": rock._replace(cells=~rock.cells).boxes() if solids else (),
            "barriers": [replace(b, points=tuple(map(moved.point, b.points))) for b in scene.barriers],
            "items": [replace(item, point=item.point and moved.point(item.point)) for item in scene.items],
            "areas": [moved.area(area) for area in scene.areas],
            "creatures": [replace(c, at=moved.square(c.at, c.size)) for c in scene.creatures],
        }

    return _edit(asker, floor, changes_to)
