"""The model of one pair's line as seen from the side. Places along it, and heights, are in squares."""

from typing_extensions import TypedDict

Run = tuple[float, float, float]
"""From one place along the line to another, and a height."""


class SideCube(TypedDict):
    start: float
    size: int
    feet: float


class SideBody(SideCube):
    name: str


class SideArea(TypedDict):
    """A stretch of fog, foliage or darkness."""

    kind: str
    group: str
    start: float
    end: float
    low: float
    high: float | None
    """None if it has no top."""


class SideWall(TypedDict):
    at: float
    top: float | None
    """Null if it is endless."""
    kind: str


class SideLine(TypedDict):
    start: tuple[float, float]
    end: tuple[float, float]
    """Each is a place along the line, and a height."""
    blocked: bool


class SideView(TypedDict):
    """It runs from the viewer's back to the far side of the target."""

    length: float
    viewer: SideCube
    target: SideCube
    bodies: list[SideBody]
    """The others whom the lines pass through, over or under."""
    ground: list[Run]
    walls: list[SideWall]
    roofs: list[Run]
    areas: list[SideArea]
    lines: list[SideLine]
    """The twelve that decide the cover (Z4), or the one between the centres where the rules go by that."""
