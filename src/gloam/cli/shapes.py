"""The shapes of the JSON that commands print. They serve only to make schemas, and any may gain keys."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from gloam.knowledge.awareness import State
from gloam.scene import Point, Square

Percent = Annotated[int, Field(ge=0, le=100)]
Color = Annotated[str, Field(pattern="^#[0-9a-fA-F]{6}$")]
Bits = Annotated[str, Field(description="Hex, little-endian: bit 16 * i + j is the square (x + i, y + j).")]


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


class Item(BaseModel):
    name: str
    light: bool
    lit: bool = False
    left_s: int | None = None
    number: int | None = Field(description="Where there are several of one name: the 2 of torch#2.")
    ref: str = Field(description="Names this very item in a command, until it or one like it changes.")


class NearItem(Item):
    square: str
    spent: bool


class Sense(BaseModel):
    kind: str
    reach: int | None


class You(BaseModel):
    name: str
    at: Square | None
    size: int
    speed: int
    picture: str | None
    senses: list[Sense]
    conditions: list[str]
    stealth_result: int | None
    holds: list[Item]
    stowed: list[Item]
    near: list[NearItem] = Field(description="What it sees, or remembers, lying within reach.")


class Sight(BaseModel):
    """A box of squares. Its bytes are base64, and the square (x + i, y + j) comes at i * height + j."""

    x: int
    y: int
    width: int
    height: int
    light: str = Field(description="A byte a square: 0 if it is not perceived, and else 1 + its light.")
    color: str = Field(description="Three bytes a square: the colour of its strongest source, or 0.")


class Part(BaseModel):
    at: Square
    points: list[Point]


class Chunk(BaseModel):
    """16 × 16 squares of remembered ground. The `whole` squares and the `parts` are what was seen."""

    x: int
    y: int
    known: Bits
    whole: Bits
    parts: list[Part]
    walls: list[tuple[str, bool, float, float, float, float]] = Field(
        description="Kind, whether open, x0, y0, x1, y1, with the side that was seen on the right."
    )


class Marker(BaseModel):
    state: Literal["seen", "unseen", "last known"]
    at: Square
    square: str
    name: str | None
    size: int
    side: Literal["ally", "enemy", "neutral"] | None
    picture: str | None
    conditions: list[str] = []
    light: Color | None = None
    ruling: Ruling | None = None


class Area(BaseModel):
    kind: str
    group: str
    squares: list[Square]


class Thing(BaseModel):
    kind: str
    point: Point
    light: bool
    color: Color | None


class Weather(BaseModel):
    kind: str
    outdoors: str = Field(description="A byte for each square of `sight`.")


class View(Output):
    seat: str | None
    you: You | None
    clock_s: int
    round: int
    rules: str
    frozen: bool
    sight: Sight | None
    ground: list[Chunk]
    creatures: list[Marker]
    areas: list[Area]
    items: list[Thing]
    fires: list[Square]
    ashes: list[Square]
    weather: Weather | None
