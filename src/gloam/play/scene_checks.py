"""Whether a scene makes sense: its kinds are in the rule set, its things on the map, its names usable."""

import math
import re
from collections.abc import Iterable, Mapping
from typing import get_args

from gloam import limits
from gloam.errors import InputError, UnknownNameError, slip_for, unknown
from gloam.facts.ground import Ground
from gloam.geometry.raster import Box, overlap
from gloam.play.height_checks import check_heights
from gloam.rules.house_rules import UNPRINTABLE
from gloam.rules.ruleset import RuleSet
from gloam.scene import (
    BARRIER_KINDS,
    MONSTERS,
    NEUTRAL,
    PARTY,
    Area,
    Barrier,
    Creature,
    Floor,
    Item,
    Point,
    Scene,
    square_name,
)
from gloam.scene.barriers import CoverName, Stop
from gloam.scene.floor import BRIGHTEST
from gloam.scene.squares import check_height_limit, in_feet, reads_as_square, square_of

_MARGIN = 100
"""Walls and lights may lie this many squares outside the map."""
_STOPS = get_args(Stop)


def unknown_spell(name: str, rules: RuleSet, place: str = "") -> UnknownNameError:
    advice = "Gloam has only spells that change sight or hearing. A template shows any other's area."
    tables = rules.tables
    return unknown("spell", name, tables.spells, place=place, advice=advice, renamed=tables.renamed)


def check_name(name: str | None, place: str) -> None:
    if name is None:
        return
    limits.within(len(name), limits.NAME_LENGTH, "characters in a name", place=place)
    if not name.strip() or UNPRINTABLE.search(name):
        raise InputError(f"{place}: a name cannot be blank or hold control characters.")


def check_on_map(box: Box, floor: Floor, place: str) -> None:
    if overlap(box, floor.box) != box:
        what = "is off the map" if box[2] == 1 else f"leaves a creature of size {box[2]} partly off the map"
        last = square_name((floor.width - 1, floor.height - 1))
        raise InputError(
            f"{place}{': ' if place else ''}{square_name(box[:2])} {what}, which runs from A1 to {last}."
        )


def check_standing(creature: Creature, floor: Floor) -> None:
    check_on_map(creature.box, floor, creature.name)
    if creature.altitude and floor.wall_height is not None:
        return  # It may be over the rock, which `check_heights` can tell.
    x, y, size, _ = creature.box
    for box in floor.solids:
        if y - box[3] < box[1] < y + size and (solid := overlap(box, creature.box)):
            raise InputError(
                f"{creature.name} cannot stand at {square_name((x, y))}: {square_name(solid[:2])} is solid."
            )


def _check_points(points: Iterable[Point], floor: Floor, place: str) -> None:
    for x, y in points:
        if not (-_MARGIN <= x <= floor.width + _MARGIN and -_MARGIN <= y <= floor.height + _MARGIN):
            problem = "is far off the map" if math.isfinite(x + y) else "is not finite"
            raise InputError(f"{place}: the point ({x:g}, {y:g}) {problem}.")


def _check_range(place: str, least: float, most: float, **values: float | None) -> None:
    for name, value in values.items():
        if value is not None and not least <= value <= most:
            raise InputError(f"{place}: {name} must be from {least:,} to {most:,}, not {value:g}.")


def _check_height(place: str, **heights: float | None) -> None:
    for name, height in heights.items():
        if not height:
            continue
        if not math.isfinite(height):
            raise InputError(f"{place}: {name} must be a finite number, not {height:g}.")
        check_height_limit(height, f"{place}, {name}: ")


def check_altitude(place: str, altitude: float) -> None:
    _check_height(place, altitude=altitude)
    if altitude < 0:
        raise InputError(
            f"{place}: an altitude of {in_feet(altitude)} is inside the ground. "
            "It counts from the ground there, even in a pit, so it is 0 or more."
        )


def _check_stop(key: str, stop: Stop | None, distance: float | None, place: str) -> None:
    if stop and stop not in _STOPS:
        raise unknown(f"setting for {key}", stop, _STOPS, place=place)
    if distance is None:
        return
    _check_range(place, 0, 10**6, **{f"{key}_distance": distance})
    if stop not in ("proximity", "reverse proximity"):
        raise InputError(f'{place}: {key}_distance goes with {key} = "proximity" or "reverse proximity".')


def check_dc(dc: int | None, place: str) -> None:
    _check_range(place, 0, 1000, dc=dc)


def check_barrier(barrier: Barrier, floor: Floor, place: str) -> None:
    if barrier.kind not in BARRIER_KINDS:
        raise unknown("kind of wall", barrier.kind, BARRIER_KINDS, place=place)
    if len(barrier.points) < 2:
        raise InputError(f"{place}: a wall needs at least two points.")
    check_name(barrier.name, place)
    check_dc(barrier.dc, place)
    _check_points(barrier.points, floor, place)
    if barrier.top:
        _check_height(place, top=barrier.top)
    if BARRIER_KINDS[barrier.kind].fixed and (barrier.open or barrier.locked):
        raise InputError(f"{place}: the {barrier.kind} is fixed, so it can be neither open nor locked.")
    if barrier.cover and barrier.cover not in get_args(CoverName):
        raise unknown("grade of cover", barrier.cover, get_args(CoverName), place=place)
    _check_stop("sight", barrier.sight, barrier.sight_distance, place)
    _check_stop("light", barrier.light, barrier.light_distance, place)


def check_item(item: Item, floor: Floor | None, rules: RuleSet, place: str) -> None:
    """With no floor, the item is carried."""
    check_name(item.name, place)
    check_name(item.kind, place)
    check_altitude(place, item.altitude)
    _check_range(place, 0, limits.SQUARES_A_SIDE * 2, bright=item.bright, dim=item.dim, hands=item.hands)
    _check_range(place, 1, 250, strength=item.strength)
    _check_range(place, -720, 720, cone=item.cone_degrees, facing=item.facing_degrees)
    _check_range(place, 0, 10**12, burns=item.burn_s, used=item.used_s, lit_at=item.lit_at_s)
    if item.color and not re.fullmatch("#[0-9a-fA-F]{6}", item.color):
        raise InputError(f'{place}: write a colour as "#ffb060", not "{item.color}".')
    if floor:
        if item.point is None:
            raise InputError(f"{place}: say where it is.")
        _check_points([item.point], floor, place)
    if rules.is_light(item):
        return
    if floor and item.lit:
        raise unknown("kind of light", item.kind, rules.tables.tangible_lights, place=place)
    is_known = item.hands is not None or item.kind in rules.tables.hands
    if not is_known and (meant := _light_meant(item.kind, rules)):
        raise UnknownNameError(
            f'{place}: there is no kind of light "{item.kind}". Did you mean "{meant}"? '
            "For gear of that name, state its hands in a scene file."
        )


def _light_meant(kind: str, rules: RuleSet) -> str | None:
    """Gear may be anything, but a "trch" or a "hooded lantern" would silently fail to shine."""
    lights = rules.tables.tangible_lights
    for part in filter(None, (part.strip() for part in re.split("[,()]", kind))):
        noun = part.split()[-1]
        named = (n for n in (noun, noun.removesuffix("s"), noun.removesuffix("es")) if n in lights)
        begun = (name for name in lights if name.split()[0] == part)
        if meant := slip_for(part, lights) or next(named, None) or next(begun, None):
            return meant
    return None


def check_area(area: Area, floor: Floor, rules: RuleSet, names: Iterable[str], place: str) -> None:
    kinds = [*rules.tables.areas, *rules.tables.flammables]
    if area.kind is not None and area.kind not in kinds:
        raise unknown("kind of area", area.kind, [*kinds, "indoors", "outdoors"], place=place)
    check_name(area.name, place)
    _check_range(place, 0, limits.SQUARES_A_SIDE, radius=area.radius)
    _check_range(place, 1, 250, strength=area.strength)
    _check_range(place, 0, BRIGHTEST, ambient=area.ambient, light=area.light)
    _check_range(place, 1, 10**12, burns=area.burn_s)
    _check_points(area.polygon, floor, place)
    _check_height(place, ground=area.ground, top=area.top)
    check_altitude(place, area.altitude)
    if area.follows and area.ground is not None:
        raise InputError(f"{place}: the ground cannot follow a creature. Give it squares or a polygon.")
    if area.altitude and area.at is None:
        raise InputError(f"{place}: an altitude goes with a radius that is at a square. Others take a top.")
    if (area.radius is None) != (area.at is None and area.follows is None):
        raise InputError(
            f"{place}: a radius goes with a square that it is at, or a creature that it follows."
        )
    if area.radius is None and not area.boxes and len(area.polygon) < 3:
        raise InputError(f"{place}: give it squares, a polygon or a radius.")
    for x, y, width, height in [*area.boxes, *([(*area.at, 1, 1)] if area.at else [])]:
        check_on_map((x, y, 1, 1), floor, place)
        check_on_map((x + max(width, 1) - 1, y + max(height, 1) - 1, 1, 1), floor, place)
    for name in filter(None, (area.follows, *area.exempt)):
        if name not in names:
            raise unknown("creature", name, names, place=place)


def check_creature(creature: Creature, floor: Floor, rules: RuleSet) -> None:
    place = creature.name
    for name in (creature.name, creature.label, creature.side):
        check_name(name, f"creature {creature.name!r:.40}")
    if reads_as_square(creature.name):
        raise InputError(
            f'"{creature.name}" reads as a square, so it cannot be a name. Put a space before its number.'
        )
    if meant := slip_for(creature.side, (PARTY, MONSTERS, NEUTRAL)):
        raise unknown("side", creature.side, [meant], place=place)
    _check_range(place, 1, limits.CREATURE_SIZE, size=creature.size)
    check_altitude(place, creature.altitude)
    _check_range(place, 0, 1000, speed=creature.speed, fly_speed=creature.fly_speed, hands=creature.hands)
    _check_range(place, -1000, 1000, perception=creature.perception, stealth=creature.stealth)
    _check_range(place, -1000, 1000, initiative=creature.initiative, deception=creature.deception)
    _check_range(place, 0, limits.HIT_POINTS, hp=creature.hp, max_hp=creature.max_hp)
    for condition in set(creature.conditions) - rules.tables.conditions.keys():
        raise unknown(
            "condition", condition, rules.tables.conditions, place=place, renamed=rules.tables.renamed
        )
    for spell in (spell for spell in creature.spells if spell not in rules.tables.spells):
        raise unknown_spell(spell, rules, place)
    for sense in creature.senses:
        if sense.kind not in rules.tables.senses:
            raise unknown("sense", sense.kind, rules.tables.senses, place=place)
        _check_range(place, 0, 10**6, reach=sense.reach)
    for item in (*creature.holds, *creature.stowed):
        check_item(item, None, rules, place)
    if not creature.offstage:
        check_standing(creature, floor)


def check_floor(floor: Floor, rules: RuleSet) -> None:
    place = f"floor {floor.name!r:.40}"
    check_name(floor.name, place)
    if "/" in floor.name:
        raise InputError(f"{place}: a floor's name cannot hold a slash.")
    limits.within(max(floor.width, floor.height), limits.SQUARES_A_SIDE, "squares a side", place=place)
    _check_range(place, 1, limits.SQUARES_A_SIDE, width=floor.width, height=floor.height)
    _check_range(place, 0, BRIGHTEST, ambient=floor.ambient, sky=floor.sky)
    _check_range(place, 0, 10**6, sight_range=floor.sight_range)
    _check_height(place, wall_height=floor.wall_height)
    if floor.weather is not None and floor.weather not in rules.tables.weathers:
        if floor.weather in rules.tables.areas:
            raise InputError(
                f'"{floor.weather}" is a kind of area, and not of weather. Give it squares or a radius.'
            )
        raise unknown("weather", floor.weather, rules.tables.weathers)
    if picture := floor.picture:
        _check_range(place, -(10**4), 10**4, x=picture.x, y=picture.y)
        _check_range(place, 0.01, 10**4, width=picture.width, height=picture.height)


def check_counts(scene: Scene, rules: RuleSet) -> None:
    segments = sum(len(barrier.points) - 1 for barrier in scene.barriers)
    limits.within(segments, limits.WALL_SEGMENTS, "wall segments")
    limits.within(sum(map(rules.is_light, scene.items)), limits.LIGHTS, "lights")


def check_scene(scene: Scene, rules: RuleSet, names: Mapping[str, object]) -> None:
    """`names` holds the creatures of every floor, since an aura may follow one from elsewhere."""
    floor = scene.floor
    check_floor(floor, rules)
    check_counts(scene, rules)
    for number, barrier in enumerate(scene.barriers, 1):
        check_barrier(barrier, floor, f"wall {number}")
    for number, item in enumerate(scene.items, 1):
        finite = item.point and math.isfinite(sum(item.point))
        where = f" at {square_name(square_of(item.point))}" if item.point and finite else ""
        check_item(item, floor, rules, f"light {number}{where}")
    for number, area in enumerate(scene.areas, 1):
        check_area(area, floor, rules, names, f"area {number}")
    for creature in scene.creatures:
        check_creature(creature, floor, rules)
    check_heights(scene, Ground(floor.box, scene.areas, rules.params), rules.params)
