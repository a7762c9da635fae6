"""A Foundry scene's records, each brought to one shape whichever version wrote it.

Version stamps are often missing, so the keys decide. A migrated record can have both, and the newer wins.
"""

from typing import Annotated, Any

from pydantic import AliasChoices, AliasPath, BeforeValidator, Field, model_validator

from gloam.formats.validation import Number, SparseRecord

NONE, LIMITED, NORMAL, PROXIMITY, REVERSE_PROXIMITY = 0, 10, 20, 30, 40
_OLD_SENSES = {0: NONE, 1: NORMAL, 2: LIMITED}


def _at(*paths: str, default: Any = None) -> Any:
    """A field that comes from the first of these dotted paths that the record has."""
    return Field(default, validation_alias=AliasChoices(*(AliasPath(*path.split(".")) for path in paths)))


def _height(value: Any) -> float | None:
    """Modules write an unlimited height as null, as nothing, or as the word Infinity."""
    try:
        return float(value) if abs(float(value)) < 1e9 else None
    except (TypeError, ValueError, OverflowError):
        return None


def _sense(code: Any) -> Any:
    return _OLD_SENSES.get(code, code) if isinstance(code, int) else code


Amount = Annotated[Number, BeforeValidator(lambda value: value or 0)]
Switch = Annotated[bool, BeforeValidator(lambda value: value or False)]
Height = Annotated[float | None, BeforeValidator(_height)]
Restriction = Annotated[int, BeforeValidator(_sense)]


class Wall(SparseRecord):
    c: tuple[Number, Number, Number, Number]
    sight: Restriction = _at("sight", "sense", default=NORMAL)
    light: Restriction = _at("light", "sense", "sight", default=NORMAL)
    move: int = NORMAL
    door: int = 0
    ds: int = 0
    dir: int = 0
    levels: tuple[str, ...] = ()
    bottom: Height = _at("flags.wall-height.bottom", "flags.wallHeight.wallHeightBottom")
    top: Height = _at("flags.wall-height.top", "flags.wallHeight.wallHeightTop")


class Placed(SparseRecord):
    """What lights and tokens share: a place, and the light that they give."""

    x: Number
    y: Number
    name: str = ""
    rotation: Number = 0
    hidden: bool = False
    levels: tuple[str, ...] = ()
    elevation: Height = _at("elevation", "flags.levels.rangeBottom")
    walls: bool = True
    old_type: str = _at("t", default="l")
    dim: Amount = _at("config.dim", "light.dim", "dimLight", "dim", default=0)
    bright: Amount = _at("config.bright", "light.bright", "brightLight", "bright", default=0)
    angle: Amount = _at("config.angle", "light.angle", "lightAngle", "angle", default=0)
    color: str | None = _at("config.color", "light.color", "lightColor", "tintColor")
    negative: Switch = _at("config.negative", "light.negative", default=False)
    luminosity: Amount = _at("config.luminosity", "light.luminosity", default=0)
    least_darkness: Amount = _at(
        "config.darkness.min", "light.darkness.min", "darkness.min", "darknessThreshold", default=0
    )
    most_darkness: Number | None = _at("config.darkness.max", "light.darkness.max", "darkness.max")


class Mode(SparseRecord):
    id: str = ""
    enabled: bool = True
    range: Height = None


def _modes(raw: Any) -> Any:
    if isinstance(raw, dict):
        return [{"id": key, **mode} for key, mode in raw.items() if isinstance(mode, dict)]
    return raw


class Token(Placed):
    width: Number = 1
    height: Number = 1
    disposition: int = -1
    level: str | None = None
    image: str | None = _at("texture.src", "img")
    sight_range: Height = _at("sight.range")
    dim_sight: Amount = _at("dimSight", default=0)
    bright_sight: Amount = _at("brightSight", default=0)
    modes: Annotated[tuple[Mode, ...], BeforeValidator(_modes)] = _at("detectionModes", default=())


class Level(SparseRecord):
    id: str = _at("_id", default="")
    name: str = ""
    image: str | None = _at("background.src")
    bottom: Height = _at("elevation.bottom")
    offset_x: Amount = _at("textures.offsetX", default=0)
    offset_y: Amount = _at("textures.offsetY", default=0)


class Shape(SparseRecord):
    type: str = ""
    hole: bool = False
    points: tuple[Number, ...] = ()
    x: Number = 0
    y: Number = 0
    width: Number = 0
    height: Number = 0
    rotation: Number = 0
    anchor_x: Number | None = _at("anchorX")
    anchor_y: Amount = _at("anchorY", default=0)
    radius_x: Number = _at("radiusX", "radius", default=0)
    radius_y: Number = _at("radiusY", "radius", default=0)


class Behavior(SparseRecord):
    type: str = ""
    disabled: bool = False
    mode: Height = _at("system.mode")
    modifier: Height = _at("system.modifier")


class Region(SparseRecord):
    name: str = ""
    levels: tuple[str, ...] = ()
    elevation: Height = _at("elevation.bottom")
    shapes: tuple[Shape, ...] = ()
    behaviors: tuple[Behavior, ...] = ()


class SceneRecord(SparseRecord):
    name: str = ""
    width: Number
    height: Number
    padding: Number = 0.25
    grid: Number = _at("grid.size", "grid", default=100)
    grid_type: int = _at("grid.type", "gridType", default=1)
    distance: Number | None = _at("grid.distance", "gridDistance")
    units: str | None = _at("grid.units", "gridUnits")
    image: str | None = _at("background.src", "img")
    shift_x: Amount = _at("background.offsetX", "shiftX", default=0)
    shift_y: Amount = _at("background.offsetY", "shiftY", default=0)
    darkness: Amount = _at("environment.darknessLevel", "darkness", default=0)
    token_vision: bool = _at("tokenVision", default=True)
    global_light: Switch = _at("environment.globalLight.enabled", "globalLight", default=False)
    global_bright: Switch = _at("environment.globalLight.bright", default=False)
    least_darkness: Amount = _at("environment.globalLight.darkness.min", default=0)
    most_darkness: Number | None = _at("environment.globalLight.darkness.max", "globalLightThreshold")
    weather: str = ""
    walls: tuple[Wall, ...] = ()
    lights: tuple[Placed, ...] = ()
    tokens: tuple[Token, ...] = ()
    regions: tuple[Region, ...] = ()
    tiles: tuple[Any, ...] = ()
    levels: tuple[Level, ...] = ()
    initial_level: str | None = _at("initialLevel")
    module_levels: tuple[tuple[Any, ...], ...] | None = _at("flags.levels.sceneLevels")

    @model_validator(mode="before")
    @classmethod
    def _prefer_the_newer(cls, raw: Any) -> Any:
        raw = dict(raw)
        if raw.get("levels") and "shiftX" in raw:  # v14 went back to the oldest name for the offset.
            raw.pop("background", None)
        flags = raw.get("flags")
        if not raw.get("tokens") and isinstance(flags, dict) and isinstance(flags.get("ddb"), dict):
            raw["tokens"] = flags["ddb"].get("tokens") or ()
        return raw
