"""Painting areas, heights, solid rock and roofs onto squares, and rubbing them out."""

from collections.abc import Iterable
from dataclasses import replace

from gloam.errors import InputError
from gloam.facts.ground import drawn_squares
from gloam.geometry.raster import Box, Raster, grown, overlap
from gloam.play.actions.edit import EditCommand
from gloam.play.snapshot import Snapshot
from gloam.scene import Area
from gloam.scene.squares import box_name, in_feet, parse_height

_ROCK, _GROUND = "solid rock", "ground"
_ROOFS = {"roof": Area(roof="indoors"), "open sky": Area(roof="outdoors")}


def shapeless(area: Area) -> Area:
    return replace(area, boxes=(), polygon=(), radius=None, at=None, id=0)


def edit_areas(snapshot: Snapshot, areas: list[Area], remove: list[int]) -> EditCommand | None:
    if not (areas or remove):
        return None
    return EditCommand(action="edit", floor=snapshot.scene.floor.name, areas=areas, remove=remove)


def paint(
    snapshot: Snapshot, kind: str, boxes: Iterable[Box], *, erase: bool, height: float | str | None
) -> EditCommand | None:
    floor = snapshot.scene.floor
    if not erase and (kind == _GROUND) != (height is not None):
        raise InputError('A height goes with "ground", and with no other kind.')
    stroke = Raster.of_boxes(filter(None, (overlap(box, floor.box) for box in boxes)))
    if not stroke.cells.any():
        return None
    if kind == _GROUND:
        level = parse_height(height) if isinstance(height, str) else height or 0
        return _level(snapshot, stroke, 0 if erase else level)
    if kind != _ROCK:
        blank = _ROOFS.get(kind, Area(kind))
        return _rub_out(snapshot, blank, stroke) if erase else _lay_down(snapshot, blank, stroke)
    solid = Raster.of_boxes(floor.solids).within(stroke.box).cells
    changed = list(stroke._replace(cells=stroke.cells & (solid == erase)).boxes())
    fill, dig = ([], changed) if erase else (changed, [])
    return EditCommand(action="edit", floor=floor.name, fill=fill, dig=dig) if changed else None


def _level(snapshot: Snapshot, stroke: Raster, height: float) -> EditCommand | None:
    """Bring the ground to a height. It joins the painted ground at that height which it meets."""
    ground, params = snapshot.facts.layout.ground, snapshot.facts.layout.params
    if (ground.heights.within(stroke.box).cells[stroke.cells] == height).all():
        return None
    blank, boxes, areas, remove = Area(ground=height), list(stroke.boxes()), [], []
    must_lay = bool(height)
    for area in ground.areas:
        mask = drawn_squares(area, snapshot.scene.floor.box, params)
        rubbed = mask.cells & stroke.within(mask.box).cells
        if height and shapeless(area) == blank and overlap(mask.box, grown(stroke.box, 1)):
            # Where a later area lies over it, that one keeps the last word.
            boxes += mask._replace(cells=mask.cells & (ground.heights.part(mask.box) == height)).boxes()
            remove.append(area.id)
        elif not rubbed.any():
            continue
        elif shapeless(area) != Area(name=area.name, ground=area.ground):
            must_lay = True  # Its straw or its light stays, under the new ground.
        elif left := mask._replace(cells=mask.cells & ~rubbed).boxes():
            areas.append(replace(shapeless(area), boxes=left, id=area.id))
        else:
            remove.append(area.id)
    laid = [replace(blank, boxes=Raster.of_boxes(boxes).boxes())] if must_lay else []
    where = f"the ground at {box_name(stroke.box)}"
    deed = f"sets {where} to {in_feet(height)}" if height else f"levels {where}"
    floor = snapshot.scene.floor.name
    return EditCommand(action="edit", floor=floor, areas=[*areas, *laid], remove=remove, deed=deed)


def _lay_down(snapshot: Snapshot, blank: Area, stroke: Raster) -> EditCommand | None:
    """A stroke joins the like areas that it meets, so that one bank of fog stays one thing."""
    met = [
        mapped
        for mapped in snapshot.facts.mapped_areas
        if mapped.area.boxes
        and shapeless(mapped.area) == blank
        and overlap(mapped.mask.box, grown(stroke.box, 1))
    ]
    met_boxes = [box for mapped in met for box in mapped.mask.boxes()]
    boxes = Raster.of_boxes([*stroke.boxes(), *met_boxes]).boxes()
    if len(met) == 1 and boxes == met[0].mask.boxes():
        return None
    return edit_areas(snapshot, [replace(blank, boxes=boxes)], [mapped.area.id for mapped in met])


def _rub_out(snapshot: Snapshot, blank: Area, stroke: Raster) -> EditCommand | None:
    areas, remove = [], []
    for mapped in snapshot.facts.mapped_areas:
        area, mask = mapped.area, mapped.mask
        rubbed = mask.cells & stroke.within(mask.box).cells
        is_alike = area.kind == blank.kind if blank.kind else not area.kind and area.roof == blank.roof
        if not is_alike or area.follows or not rubbed.any():
            continue
        if boxes := mask._replace(cells=mask.cells & ~rubbed).boxes():
            areas.append(replace(shapeless(area), boxes=boxes, id=area.id))
        else:
            remove.append(area.id)
    return edit_areas(snapshot, areas, remove)
