"""What commands print with --json: mostly one of the game's answers, with a version and the game's notes."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from gloam.game.info import FloorInfo
from gloam.game.square_light import SquareLightJson
from gloam.play.events import EventJson
from gloam.rulings.examining import InspectionJson
from gloam.rulings.ruling import RulingJson
from gloam.scene import Square


class Output(TypedDict):
    version: Literal[1]


class Problem(TypedDict):
    code: str
    message: str


class Mistake(Output):
    error: Problem


class Rulings(Output):
    rules: str
    rulings: list[RulingJson]
    notes: NotRequired[list[str]]


class Events(Output):
    events: list[EventJson]


class SquareLight(Output, SquareLightJson):
    notes: list[str]


class Inspection(Output, InspectionJson):
    notes: list[str]


class LightMap(Output):
    floor: str
    size: Square
    rows: Annotated[list[list[int]], Field(description="From 0 to 100, row by row from the top: rows[y][x].")]
    notes: list[str]


class Info(Output, FloorInfo):
    pass
