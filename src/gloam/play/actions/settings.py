"""Changing the rules, their options, and the light and weather over a floor."""

from dataclasses import replace
from typing import Annotated, Any, Literal, get_args

from pydantic import InstanceOf
from pydantic.json_schema import SkipJsonSchema

from gloam.errors import InputError, RefusedError, unknown
from gloam.play.actions.command import Command, Name, Word, action
from gloam.play.consequences import settle
from gloam.play.item_places import everything, rewrite
from gloam.play.kept_options import keep_options, keep_starting_options, kept_options
from gloam.play.lookup import floor_named
from gloam.play.narration import tell_all
from gloam.play.placing import check_lifted
from gloam.play.ready_made import follow_the_rules
from gloam.play.rule_changes import end_what_is_unknown, set_aside_what_is_unknown
from gloam.play.scene_checks import check_floor, check_scene
from gloam.play.stealth.hiding import reveal
from gloam.play.time.clock import advance
from gloam.play.time.daylight import follow_clock, set_time_of_day, time_of_day_s
from gloam.play.time.fuel import clock_of, switched
from gloam.play.transaction import Transaction
from gloam.rules.loading import freeze, is_own, load_rules, parse_rules, with_options
from gloam.rules.ruleset import RuleSet
from gloam.rulings.light_reasons import unreached
from gloam.scene import Creature, Scene
from gloam.scene.floor import Floor, parse_light_level
from gloam.scene.squares import in_feet, parse_distance, parse_height
from gloam.scene.things import Shadows
from gloam.scene.time_of_day import NIGHT_SKIES, parse_time_of_day
from gloam.text import listed, tidy

_FLOOR_KEYS = ("ambient", "sky", "weather", "shadows", "sight range", "wall height")
_SPOKEN = {"ambient": "the light everywhere"} | {
    key: f"the {key}" for key in ("sky", "weather", "time", "moon")
}
_TABLE_SWITCHES = ("confine", "bloodied")
_SWITCHES = {"true": True, "on": True, "false": False, "off": False}
_NOTHING = ("none", "off", "clear", "unlimited", "endless")


class SetCommand(Command):
    """Set a floor's ambient, sky, weather, shadows and so on; time, moon, pace, confine or an option."""

    words = ("key", "value")
    action: Literal["set"]
    key: Annotated[Name, Word]
    value: bool | int | float | Name | None
    floor: Name | None = None


class RulesCommand(Command):
    """Switch to another rule set, by its name or its file."""

    words = ("rules",)
    action: Literal["rules"]
    rules: str | SkipJsonSchema[InstanceOf[RuleSet]]
    text: str | None = None
    """The file's contents, where it is not on this machine."""


def _by_name(txn: Transaction) -> dict[str, Creature]:
    return {creature.name: creature for creature in txn.creatures}


def _check_playable(txn: Transaction, rules: RuleSet) -> None:
    names, world = _by_name(txn), txn.world
    try:
        for name, floor in txn.floors.items():  # Walls are the same under all.
            here = tuple(creature for creature in txn.creatures if creature.floor == name)
            check_scene(
                Scene(floor, (), world.items.ordered(name), world.areas.ordered(name), here), rules, names
            )
    except InputError as error:
        raise RefusedError(f"This game cannot be played under {rules.name}. {error}") from None


def use_rules(txn: Transaction, rules: RuleSet) -> None:
    old = txn.rules.hiding
    for creature in txn.creatures:
        # A roll of one die means nothing to rules that use another, and a secret one must not come out.
        if rules.hiding.die != old.die or (old.secret and not rules.hiding.secret and creature.has_player):
            reveal(txn, creature, "must roll afresh under the new rules")
    end_what_is_unknown(txn, rules)
    counted = [(kept, switched(txn, kept.item, lit=True)) for kept in everything(txn) if kept.item.lit]
    if is_own(rules):
        txn.caches.own_rules = rules
    txn.world.rules.put("", {0: freeze(rules)})
    follow_the_rules(txn, rules.tables.bestiary)
    set_aside_what_is_unknown(txn, rules)
    _check_playable(txn, rules)
    for kept, item in counted:  # A light may now burn by the other clock.
        rewrite(txn, kept, replace(item, lit_at_s=txn.world.count(clock_of(txn, item))))
    settle(txn)
    advance(txn, 0)


@action
def switch_rules(txn: Transaction, command: RulesCommand) -> None:
    rules = (
        load_rules(command.rules) if command.text is None else parse_rules(str(command.rules), command.text)
    )
    keep_starting_options(txn)
    chosen = kept_options(txn, rules)
    rules = with_options(rules, chosen, place="rules")
    tell_all(txn, "rules", f"The rules are now {rules.name}.")
    if chosen:
        options = listed(key.replace("_", " ") for key in chosen)
        txn.tell(None, "note", None, f"These options are as the GM left them: {options}.")
    use_rules(txn, rules)


def floor_value(key: str, value: str) -> Any:
    if key in ("ambient", "sky"):
        return 0 if value == "none" else parse_light_level(value)
    if value in _NOTHING:
        return None
    if key == "shadows" and value not in get_args(Shadows):
        raise unknown("kind of shadows", value, get_args(Shadows))
    if key == "wall height":
        return parse_height(value)
    return parse_distance(value) if key == "sight range" else value


def _set_daylight(txn: Transaction, key: str, value: str, floor: Floor) -> None:
    """L9: the time of day, the moon, or a sky that is to follow the clock."""
    if key == "time":
        set_time_of_day(txn, None if value in _NOTHING else parse_time_of_day(value), floor)
    elif key == "sky":
        time_of_day_s(txn)
        txn.world.floors.put("", {floor.id: replace(floor, follows_clock=True, light_guessed=False)})
    elif value in NIGHT_SKIES:
        txn.world.change_settings(moon=value)
    else:
        raise unknown("moon", value, NIGHT_SKIES)
    follow_clock(txn)
    settle(txn)


@action
def set_value(txn: Transaction, command: SetCommand) -> None:
    key, value, world = command.key.replace("-", " "), tidy(str(command.value)), txn.world
    options = [tidy(option) for option in type(txn.rules.tables.options).model_fields]
    spoken = in_feet(parse_height(value)) if key == "wall height" and value not in _NOTHING else value
    txn.tell(None, "set", None, f"The GM sets {_SPOKEN.get(key, key)} to {spoken}.")
    if key in ("time", "moon") or (key, value) == ("sky", "clock"):
        _set_daylight(txn, key, value, floor_named(txn, command.floor))
    elif key in _FLOOR_KEYS:
        floor = floor_named(txn, command.floor)
        floor = replace(floor, **{key.replace(" ", "_"): floor_value(key, value)})
        floor = replace(floor, light_guessed=floor.light_guessed and key not in ("ambient", "sky"))
        floor = replace(floor, follows_clock=floor.follows_clock and key != "sky")
        check_floor(floor, txn.rules)
        world.floors.put("", {floor.id: floor})
        settle(txn)
        if key == "wall height":
            check_scene(txn.snapshots[floor.name].scene, txn.rules, _by_name(txn))
            check_lifted(txn, floor.name)
        if key in ("sky", "weather") and getattr(floor, key):
            for note in unreached(txn.snapshots[floor.name].facts):
                txn.tell(None, "note", None, note)
    elif key == "pace":
        world.change_settings(pace=None if value in _NOTHING else int(parse_distance(value)) or None)
    elif key in _TABLE_SWITCHES:
        if value not in _SWITCHES:
            raise InputError(f'{key} is either on or off, and not "{value}".')
        world.change_settings(**{key: _SWITCHES[value]})
    elif key in options:
        typed = int(value) if value.removeprefix("-").isdecimal() else _SWITCHES.get(value, value)
        option = key.replace(" ", "_")
        rules = with_options(txn.rules, {option: typed}, place="set")
        keep_options(txn, txn.rules, rules, [option])
        use_rules(txn, rules)
    else:
        raise unknown("setting", key, [*_FLOOR_KEYS, "time", "moon", "pace", *_TABLE_SWITCHES, *options])
