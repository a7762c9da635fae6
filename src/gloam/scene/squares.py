"""The names of squares (G1) and distances, as people type them."""

import math
import re
from numbers import Integral
from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from gloam import limits
from gloam.errors import InputError, LimitError
from gloam.geometry.raster import Box

Square = tuple[int, int]
Point = tuple[float, float]
XY = Annotated[list[int], Field(min_length=2, max_length=2)]
"""A square as JSON holds it."""

FEET_A_SQUARE = 5
_SQUARE = re.compile(r"([a-z]{1,3})([0-9]{1,5})", re.IGNORECASE | re.ASCII)
_DISTANCE = re.compile(r"(\d+(?:\.\d+)?)\s*(ft\.?|feet|foot|'|squares?|sq)?", re.IGNORECASE | re.ASCII)


def column_name(x: int) -> str:
    """0 is A, and AA follows Z."""
    return (column_name(x // 26 - 1) if x >= 26 else "") + chr(ord("A") + x % 26)


def square_name(square: Square) -> str:
    """(2, 1) is C2. A square above or left of A1 has no name, and is shown as a pair."""
    x, y = square
    return f"{column_name(x)}{y + 1}" if x >= 0 and y >= 0 else f"[{x}, {y}]"


class SquareJson(TypedDict):
    """A square by name, and as a pair."""

    square: str
    xy: XY


def placed(square: Square) -> SquareJson:
    return {"square": square_name(square), "xy": list(square)}


def reads_as_square(text: str) -> bool:
    """Whether this could name a square on the largest map, whose last column is ALL."""
    return _SQUARE.fullmatch(text.strip()) is not None and parse_square(text)[0] < 1000


def parse_square(text: str) -> Square:
    """C2 is (2, 1), in any letter case."""
    match = _SQUARE.fullmatch(text.strip())
    if not match:
        raise InputError(f'"{text}" is not a square. Write its column and then its row, such as C2.')
    x = 0
    for letter in match[1].upper():
        x = x * 26 + ord(letter) - ord("A") + 1
    return x - 1, int(match[2]) - 1


def parse_box(text: str) -> Box:
    """One square, or a range such as I2:J4 with its corners in any order."""
    first, _, last = text.partition(":")
    (x0, y0), (x1, y1) = parse_square(first), parse_square(last or first)
    return min(x0, x1), min(y0, y1), abs(x1 - x0) + 1, abs(y1 - y0) + 1


def box_name(box: Box) -> str:
    x, y, width, height = box
    first, last = square_name((x, y)), square_name((x + width - 1, y + height - 1))
    return first if first == last else f"{first}:{last}"


def square_of(point: Point) -> Square:
    return math.floor(point[0]), math.floor(point[1])


def centre_of(square: Square) -> Point:
    return square[0] + 0.5, square[1] + 0.5


def parse_distance(text: str) -> float:
    """A distance in squares, from "12" or "60 ft"."""
    match = _DISTANCE.fullmatch(text.strip())
    if not match:
        raise InputError(f'"{text}" is not a distance. Write squares as 12, or feet as "60 ft".')
    is_feet = (match[2] or "s")[0].lower() != "s"
    return float(match[1]) / (FEET_A_SQUARE if is_feet else 1)


def parse_height(text: str) -> float:
    """A height in squares, from "2", "15 ft" or "-10 ft"."""
    word = text.strip().replace("−", "-")
    try:
        return -parse_distance(word[1:]) if word.startswith("-") else parse_distance(word.removeprefix("+"))
    except InputError:
        raise InputError(f'"{text}" is not a height. Write squares as 2, or feet as "10 ft".') from None


def check_height_limit(squares: float, prefix: str = "") -> None:
    if abs(squares) > limits.HEIGHT:
        raise LimitError(
            f"{prefix}{squares * FEET_A_SQUARE:,.10g} ft is past Gloam's limit of {limits.HEIGHT:,} squares "
            f"of height, which is {limits.HEIGHT * FEET_A_SQUARE:,} ft."
        )


def whole_squares(distance: object, what: str) -> int:
    """A distance that is given as a number of squares, or as text such as "30 ft". `what` names it."""
    squares = parse_distance(distance) if isinstance(distance, str) else distance
    if isinstance(squares, float) and isinstance(distance, str) and squares.is_integer():
        return int(squares)
    if isinstance(squares, bool) or not isinstance(squares, Integral) or int(squares) < 0:
        raise InputError(f"{what} is a whole number of squares of 5 ft, 0 or more, not {distance!r:.40}.")
    return int(squares)


def in_feet(squares: float) -> str:
    return f"{squares * FEET_A_SQUARE:g} ft"


def how_high(altitude: float) -> str:
    """What follows the name of a square, for something in the air over it."""
    return f", {in_feet(altitude)} up" if altitude else ""
