"""The map editor's tools."""

from gloam.game.editor.rooms import RoomSetting
from gloam.play.actions.command import Name
from gloam.play.events import EventJson
from gloam.scene import Box, Point, Square
from gloam.scene.squares import FEET_A_SQUARE
from gloam.web.handlers.registry import Caller, events_json, handler


@handler(changes=True)
def paint(
    caller: Caller, *, floor: Name, kind: Name, boxes: list[Box], erase: bool = False
) -> list[EventJson]:
    return events_json(caller.game.paint(kind, boxes, erase=erase, floor=floor))


@handler(changes=True)
def toggle_roof(caller: Caller, *, floor: Name, square: Square) -> list[EventJson]:
    return events_json(caller.game.toggle_roof(square, floor=floor))


@handler(changes=True)
def light_room(
    caller: Caller, *, floor: Name, square: Square, key: RoomSetting, value: Name | None
) -> list[EventJson]:
    return events_json(caller.game.light_room(square, key, value, floor=floor))


@handler(changes=True)
def mend_all(caller: Caller, *, floor: Name) -> list[EventJson]:
    return events_json(caller.game.mend(floor))


@handler(changes=True)
def regrid(
    caller: Caller, *, floor: Name, pin: Point = (0, 0), step: Point = (1, 1), feet: float = FEET_A_SQUARE
) -> list[EventJson]:
    return events_json(caller.game.regrid(pin=pin, step=step, feet=feet, floor=floor))
