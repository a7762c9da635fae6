"""The values in a scene file, each read in every way that a GM might write it."""

import re
from collections.abc import Callable, Iterable
from datetime import time
from typing import Annotated, Any, Literal, NamedTuple, get_args

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator

from gloam import limits
from gloam.errors import InputError, unknown
from gloam.scene import BARRIER_KINDS, Box, Point, Sense, Square, Stop, parse_square
from gloam.scene.barriers import CoverName
from gloam.scene.durations import parse_duration
from gloam.scene.features import FeatureKind
from gloam.scene.floor import parse_light_level
from gloam.scene.squares import check_height_limit, parse_box, parse_distance, parse_height
from gloam.scene.things import Flame, Shadows, Stature
from gloam.scene.time_of_day import Moon, parse_time_of_day
from gloam.text import quoted, tidy

_FARTHEST = 1e9
_COMPASS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
_SENSE = re.compile(r"([^\d(:]+)[(:]?\s*(\d[^)]*)?\)?")
_SENSE_NAMES = {"lowlight": "low-light", "lowlightvision": "low-light", "darkvision": "darkvision"}


class Squares(NamedTuple):
    """Squares, and the floor that was named before them, as in cellar/C3."""

    floor: str | None
    box: Box

    @property
    def square(self) -> Square:
        return self.box[:2]


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise InputError(f"This should be text in quotes, not {quoted(value)}.")
    return value


def _name(value: Any) -> str:
    name = " ".join(_text(value).split())
    limits.within(len(name), limits.NAME_LENGTH, "characters in a name")
    if not name or re.search(r"[\x00-\x1f\x7f-\x9f]", name):
        raise InputError(f"This should be a word or a name, not {quoted(value)}.")
    return name


def _number(value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise InputError(f"This should be a number, not {quoted(value)}.")
    if not abs(value) <= _FARTHEST:
        raise InputError(f"This should be a finite number of a sensible size, not {quoted(value)}.")
    return value


def _whole(value: Any) -> Any:
    if isinstance(value, str):
        return value.strip().removesuffix("%").replace("−", "-")
    return _number(value)


def _distance(value: Any) -> float:
    squares = _number(parse_distance(value) if isinstance(value, str) else value)
    if squares < 0:
        raise InputError(f"A distance cannot be less than 0, and this is {squares:g}.")
    return squares


def _height(value: Any) -> float:
    squares = _number(parse_height(value) if isinstance(value, str) else value)
    check_height_limit(squares)
    return squares


def _point(value: Any) -> Point:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise InputError(f"This should be a pair of numbers such as [3, 2.5], not {quoted(value)}.")
    return _number(value[0]), _number(value[1])


def _region(value: Any) -> Squares:
    if isinstance(value, str):
        floor, _, squares = value.rpartition("/")
        return Squares(floor.strip() or None, parse_box(squares))
    if not isinstance(value, list | tuple) or any(part % 1 for part in _point(value)):
        raise InputError(f'This should be a square such as "C3" or [2, 2], not {quoted(value)}.')
    return Squares(None, (int(value[0]), int(value[1]), 1, 1))


def _spot(value: Any) -> Squares:
    if isinstance(value, str):
        parse_square(value.rpartition("/")[2])
    return _region(value)


def _regions(value: Any) -> tuple[Squares, ...]:
    if isinstance(value, str):
        return tuple(map(_region, value.split(",")))
    if isinstance(value, list) and not any(isinstance(part, int | float) for part in value):
        return tuple(map(_region, value))
    return (_region(value),)


def _size(value: Any) -> Square:
    if isinstance(value, str) and (match := re.fullmatch(r"(\d{1,9}) ?[x×] ?(\d{1,9})", tidy(value))):
        return int(match[1]), int(match[2])
    if not isinstance(value, list) or len(value) != 2 or any(_number(part) % 1 for part in value):
        raise InputError(f"This should be whole squares across and down, as [20, 12], not {quoted(value)}.")
    return int(value[0]), int(value[1])


def _creature_size(size: int) -> int:
    limits.within(size, limits.CREATURE_SIZE, "squares across")
    return size


def _duration(value: Any) -> int:
    return parse_duration(value if isinstance(value, str) else quoted(value))


def _time_of_day(value: Any) -> int:
    """TOML has times of its own, written with no quotes."""
    return parse_time_of_day(f"{value:%H:%M:%S}" if isinstance(value, time) else str(value))


def _level(value: Any) -> int:
    return parse_light_level(value if isinstance(value, str) else _number(value))


def _color(value: Any) -> str:
    from PIL import ImageColor

    word = _text(value).replace(" ", "")
    try:
        rgb = ImageColor.getrgb(f"#{word}" if re.fullmatch(r"[0-9a-fA-F]{6}", word) else word)
        return f"#{bytes(rgb[:3]).hex()}"
    except ValueError:
        raise InputError(f'{quoted(value)} is not a colour. Write it as "#ff9933" or "orange".') from None


def _facing(value: Any) -> float:
    if not isinstance(value, str):
        return _number(value) % 360
    return 45 * _COMPASS.index(_choice("direction", _COMPASS)(re.sub("[ -]", "", value)))


def _sense(value: Any) -> Sense:
    match = _SENSE.fullmatch(tidy(_name(value)))
    if not match:
        raise InputError(f'{quoted(value)} is not a sense. Write it as "low-light" or "darkvision 60 ft".')
    kind = _SENSE_NAMES.get(re.sub("[ -]", "", match[1]), match[1].strip())
    return Sense(kind, int(_distance(match[2])) if match[2] else None)


def _choice(what: str, known: Iterable[str]) -> Callable[[Any], str]:
    def choose(value: Any) -> str:
        word = tidy(_text(value)).replace("-", " ")
        if word not in known:
            raise unknown(what, value, known)
        return word

    return choose


def _reads(parse: Callable[[Any], Any], written: Any) -> PlainValidator:
    return PlainValidator(parse, json_schema_input_type=written)


_WrittenSquare = str | tuple[int, int]

Name = Annotated[str, _reads(_name, str)]
Word = Annotated[str, _reads(lambda value: tidy(_name(value)), str)]
Whole = Annotated[int, BeforeValidator(_whole)]
Bonus = Annotated[Whole, Field(ge=-1000, le=1000)]
Count = Annotated[Whole, Field(ge=0, le=1000)]
HitPoints = Annotated[int, Field(ge=0, le=limits.HIT_POINTS)]
CreatureSize = Annotated[Whole, Field(ge=1), AfterValidator(_creature_size)]
Finite = Annotated[float, _reads(_number, float)]
Distance = Annotated[float, _reads(_distance, float | str)]
Height = Annotated[float, _reads(_height, float | str)]
Steps = Annotated[int, _reads(lambda value: int(_distance(value)), int | str)]
Position = Annotated[Point, _reads(_point, tuple[float, float])]
Spot = Annotated[Squares, _reads(_spot, _WrittenSquare)]
Regions = Annotated[tuple[Squares, ...], _reads(_regions, _WrittenSquare | list[_WrittenSquare])]
Size = Annotated[Square, _reads(_size, _WrittenSquare)]
Duration = Annotated[int, _reads(_duration, str)]
TimeOfDay = Annotated[int, _reads(_time_of_day, str)]
MoonValue = Annotated[Moon, BeforeValidator(_choice("moon", get_args(Moon)))]
FeatureValue = Annotated[FeatureKind, BeforeValidator(_choice("kind of feature", get_args(FeatureKind)))]
Level = Annotated[int, _reads(_level, str | int)]
Color = Annotated[str, _reads(_color, str)]
Facing = Annotated[float, _reads(_facing, float | str)]
SenseValue = Annotated[Sense, _reads(_sense, str)]
BarrierKind = Annotated[
    str,
    Field(json_schema_extra={"enum": list(BARRIER_KINDS)}),
    BeforeValidator(_choice("kind of wall", BARRIER_KINDS)),
]
StopValue = Annotated[Stop, BeforeValidator(_choice("setting", get_args(Stop)))]
CoverValue = Annotated[CoverName, BeforeValidator(_choice("grade of cover", get_args(CoverName)))]
FlameValue = Annotated[Flame, BeforeValidator(_choice("kind of flame", get_args(Flame)))]
StatureValue = Annotated[Stature, BeforeValidator(_choice("stature", get_args(Stature)))]
ShadowsValue = Annotated[Shadows, BeforeValidator(_choice("kind of shadows", get_args(Shadows)))]
Hand = Annotated[Literal["left", "right"], BeforeValidator(_choice("side", ("left", "right")))]
Roof = Annotated[Literal["indoors", "outdoors"], BeforeValidator(_choice("roof", ("indoors", "outdoors")))]
