"""TEMPORARY, until these types are in scene/squares.py, rulings/examining.py and tactics/board.py."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from gloam.scene import squares

XY = Annotated[list[int], Field(min_length=2, max_length=2)]


class SquareJson(TypedDict):
    square: str
    xy: XY


def placed(square: squares.Square) -> SquareJson:
    return {"square": squares.square_name(square), "xy": list(square)}


class HideJson(TypedDict):
    action: Literal["hide"]
    name: str


class WalkJson(TypedDict):
    action: Literal["move"]
    name: str
    path: list[str]
    hide: bool


MoveJson = HideJson | WalkJson
