"""The shapes of the JSON that commands print. They serve only to make schemas, and any may gain keys."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from gloam.knowledge.awareness import State
from gloam.scene import Square

Percent = Annotated[int, Field(ge=0, le=100)]


class Output(BaseModel):
    version: Literal[1]


class Problem(BaseModel):
    code: str
    message: str


class Mistake(Output):
    error: Problem


class Reason(BaseModel):
    rule: str
    text: str


class Ruling(BaseModel):
    """Each rule set adds keys of its own, such as the attack's penalty."""

    viewer: str
    target: str
    line_of_sight: bool
    seen: bool
    state: State
    cover: Literal["none", "partial", "superior", "total"]
    summary: str
    reasons: list[Reason]


class Rulings(Output):
    rules: str
    rulings: list[Ruling]
    notes: list[str] = []


class Event(BaseModel):
    """Each type adds keys of its own, such as `square`, `xy` and `roll`."""

    seq: int
    type: str
    actor: str | None
    text: str
    clock_s: int


class Events(Output):
    events: list[Event]


class OnSquare(Output):
    square: str
    xy: Square
    reasons: list[Reason]
    notes: list[str]


class SquareLight(OnSquare):
    light: str
    value: Percent


class Inspection(OnSquare):
    viewer: str
    possible: bool
    penalty: int | None


class LightMap(Output):
    floor: str
    size: Square
    rows: list[list[Percent]] = Field(description="Row by row from the top: rows[y][x].")
    notes: list[str]


class Info(Output):
    title: str
    rules: str
    floor: str
    floors: list[str]
    size: Square
    walls: int
    doors: int
    windows: int
    lights: int
    creatures: int
    areas: int
    ambient: Percent
    sky: Percent
    weather: str | None
    picture: bool
    clock_s: int
    notes: list[str]
