"""What the map check finds, and the edits that put it right."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any, Literal, NamedTuple

from gloam.scene import Floor, Item, Point, Square, square_name
from gloam.scene.squares import placed, square_of

Kind = Literal["gap", "loose door", "buried light", "unreachable room"]
Json = dict[str, Any]
Bridge = tuple[Point, Point]


class Fault(NamedTuple):
    kind: Kind
    floor: str
    square: Square
    point: Point
    text: str
    mend: Json | None
    """An `edit` command that puts it right, or None where the GM must choose."""

    def to_dict(self) -> Json:
        place = placed(self.square) | {"point": list(self.point)}
        return self._asdict() | place

    def __str__(self) -> str:
        return f"{square_name(self.square)}: {self.text}"


def fault_at(kind: Kind, floor: Floor, point: Point, text: str, mend: Json | None = None) -> Fault:
    x, y = square_of(point)
    square = min(max(x, 0), floor.width - 1), min(max(y, 0), floor.height - 1)
    return Fault(kind, floor.name, square, (round(point[0], 3), round(point[1], 3)), text, mend)


def walling(floor: Floor, bridges: Iterable[Bridge]) -> Json:
    """New scraps of wall. Moving an old one would open the joints that others make with it."""
    barriers = [{"points": [list(start), list(end)]} for start, end in bridges]
    return {"action": "edit", "floor": floor.name, "barriers": barriers}


def moving(floor: Floor, item: Item, point: Point) -> Json:
    return {"action": "edit", "floor": floor.name, "items": [asdict(item) | {"point": list(point)}]}


def all_mends(faults: Iterable[Fault]) -> list[Json]:
    """The plain mends, as one edit for each floor."""
    edits: dict[str, Json] = {}
    for fault in faults:
        for key in ("barriers", "items") if fault.mend else ():
            edit = edits.setdefault(fault.floor, {"action": "edit", "floor": fault.floor})
            edit.setdefault(key, []).extend((fault.mend or {}).get(key, ()))
    return list(edits.values())
