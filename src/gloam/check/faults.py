"""What the map check finds, and the edits that put it right."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Annotated, Literal, NamedTuple, NotRequired, cast

from pydantic import Field
from typing_extensions import TypedDict

from gloam.play.actions.edit import EditCommand
from gloam.scene import Barrier, Floor, Item, Point, Square, square_name
from gloam.scene.squares import SquareJson, placed, square_of

Kind = Literal["gap", "loose door", "buried light", "unreachable room"]
Bridge = tuple[Point, Point]
PointJson = Annotated[list[float], Field(min_length=2, max_length=2)]


class NewWallJson(TypedDict):
    points: list[PointJson]


class MendJson(TypedDict):
    action: Literal["edit"]
    floor: str
    barriers: NotRequired[list[NewWallJson]]
    items: NotRequired[list[Item]]


class FaultJson(SquareJson):
    kind: Kind
    floor: str
    point: PointJson
    text: str
    mend: MendJson | None


class Fault(NamedTuple):
    kind: Kind
    floor: str
    square: Square
    point: Point
    text: str
    edit: EditCommand | None
    """The command that puts it right, or None where the GM must choose."""

    @property
    def mend(self) -> MendJson | None:
        """The same command as JSON."""
        if not self.edit:
            return None
        walls = [{"points": [list(point) for point in wall.points]} for wall in self.edit.barriers]
        items = [asdict(item) | {"point": list(item.point or ())} for item in self.edit.items]
        things = {"barriers": walls} if walls else {"items": items}
        return cast(MendJson, {"action": "edit", "floor": self.floor, **things})

    def to_dict(self) -> FaultJson:
        return {
            "kind": self.kind,
            "floor": self.floor,
            **placed(self.square),
            "point": list(self.point),
            "text": self.text,
            "mend": self.mend,
        }

    def __str__(self) -> str:
        return f"{square_name(self.square)}: {self.text}"


def fault_at(kind: Kind, floor: Floor, point: Point, text: str, edit: EditCommand | None = None) -> Fault:
    x, y = square_of(point)
    square = min(max(x, 0), floor.width - 1), min(max(y, 0), floor.height - 1)
    return Fault(kind, floor.name, square, (round(point[0], 3), round(point[1], 3)), text, edit)


def walling(floor: Floor, bridges: Iterable[Bridge]) -> EditCommand:
    """New scraps of wall. Moving an old one would open the joints that others make with it."""
    return EditCommand(action="edit", floor=floor.name, barriers=[Barrier(bridge) for bridge in bridges])


def moving(floor: Floor, item: Item, point: Point) -> EditCommand:
    return EditCommand(action="edit", floor=floor.name, items=[replace(item, point=point)])


def all_mends(faults: Iterable[Fault]) -> list[EditCommand]:
    """The plain mends, as one edit for each floor."""
    by_floor = defaultdict(list)
    for fault in faults:
        if fault.edit:
            by_floor[fault.floor].append(fault.edit)
    return [
        EditCommand(
            action="edit",
            floor=floor,
            barriers=[wall for edit in edits for wall in edit.barriers],
            items=[item for edit in edits for item in edit.items],
        )
        for floor, edits in by_floor.items()
    ]
