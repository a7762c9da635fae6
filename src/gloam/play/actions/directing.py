"""The GM's say over time, the rules, the weather and any ruling."""

from dataclasses import replace
from typing import Any, get_args

from gloam.errors import InputError, RefusedError, unknown
from gloam.facts.lines import COVER_NAMES
from gloam.geometry.raster import Box, Raster
from gloam.knowledge.awareness import Override
from gloam.play import commands
from gloam.play.clock import advance
from gloam.play.finding import creature_named, floor_named, on_stage, place_named, target_named
from gloam.play.fuel import clock_of, everything, rewrite, switched
from gloam.play.settling import settle
from gloam.play.state import Play
from gloam.play.stealth import reveal
from gloam.play.telling import tell_act, tell_all
from gloam.play.world import pair_key
from gloam.rules.checking import check_floor, check_scene
from gloam.rules.light_reasons import unreached
from gloam.rules.loading import freeze, is_own, load_rules, parse_rules, with_options
from gloam.rules.naming import listed
from gloam.rules.ruleset import RuleSet
from gloam.scene import Area
from gloam.scene.durations import ROUND_S, duration_name, parse_duration
from gloam.scene.floor import parse_light_level, tidy
from gloam.scene.squares import box_name, parse_box, parse_distance
from gloam.scene.things import Shadows

_CONCEALMENTS = {"none": 0, "partial": 50, "total": 100}
_FLOOR_KEYS = ("ambient", "sky", "weather", "shadows", "sight range")
_NOTHING = ("none", "off", "clear", "unlimited")


def pass_time(play: Play, command: commands.Next | commands.Wait) -> None:
    seconds = command.rounds * ROUND_S if isinstance(command, commands.Next) else parse_duration(command.time)
    if isinstance(command, commands.Next):
        tell_all(play, "time", f"Round {(play.world.clock_s + seconds) // ROUND_S + 1} begins.")
    else:
        tell_all(play, "time", f"Time passes: {duration_name(seconds)}.")
    advance(play, seconds)


def mark(play: Play, command: commands.Mark) -> None:
    play.tell(None, "mark", None, f'Mark "{command.name}".')


def order(play: Play, command: commands.Order) -> None:
    creatures = [creature_named(play, name) for name in command.names]
    play.world.settings.put(
        "", {0: play.world.setting._replace(order=tuple(dict.fromkeys(c.id for c in creatures)))}
    )
    play.tell(None, "order", None, f"The marching order is {listed((c.name for c in creatures), most=20)}.")


def freeze_players(play: Play, command: commands.Freeze) -> None:
    frozen = command.action == "freeze"
    play.world.settings.put("", {0: play.world.setting._replace(frozen=frozen)})
    tell_all(play, command.action, f"The GM {'locks' if frozen else 'unlocks'} movement.")


def afflict(play: Play, command: commands.Afflict) -> None:
    creature, condition = creature_named(play, command.name), command.condition
    conditions = set(creature.conditions) - {condition} if command.off else {*creature.conditions, condition}
    play.update(creature, conditions=tuple(sorted(conditions)))
    settle(play)
    text = f" is {'no longer ' * command.off}{condition}."
    tell_act(play, "condition", creature, text, seen=text if condition in ("down", "asleep") else None)


def box_named(play: Play, word: commands.Where) -> tuple[str, Box]:
    """A square or a range, with its floor."""
    if not isinstance(word, str) or ":" not in word:
        floor, square = place_named(play, word)
        return floor, (*square, 1, 1)
    prefix, _, text = word.rpartition("/")
    x, y, width, height = box = parse_box(text)
    place_named(play, (x, y), prefix or None)
    return place_named(play, (x + width - 1, y + height - 1), prefix or None).floor, box


def _overrule_light(play: Play, command: commands.Overrule) -> None:
    if command.light is None and not command.clear:
        raise InputError(
            "Write it as: override SQUARES --light LEVEL, or override VIEWER TARGET --cover GRADE"
        )
    floor, box = box_named(play, command.viewer)
    for area in play.world.areas.ordered(floor):
        if area.light is not None and area.boxes:
            left = Raster.of_boxes(area.boxes)
            left.cells[Raster.of_boxes([box]).within(left.box).cells] = False
            play.world.areas.put(
                floor, {area.id: replace(area, boxes=left.boxes()) if left.cells.any() else None}
            )
    text = f"The GM's word on the light at {box_name(box)} ends."
    if command.light is not None:
        area = Area(boxes=(box,), light=parse_light_level(command.light), id=play.world.add("id"))
        play.world.areas.put(floor, {area.id: area})
        text = f"The GM sets the light at {box_name(box)} to {command.light}."
    settle(play)
    play.tell(None, "override", None, text)


def overrule(play: Play, command: commands.Overrule) -> None:
    if command.target is None:
        return _overrule_light(play, command)
    viewer = on_stage(creature_named(play, str(command.viewer)))
    target = target_named(play, viewer, command.target)
    key = pair_key(viewer.id, target.id)
    given = {
        name: value
        for name in ("state", "cover", "concealment")
        if (value := getattr(command, name)) is not None
    }
    if command.light is not None or not (given or command.clear or command.pin):
        raise InputError("For a pair, give --state, --cover, --concealment or --clear.")
    changes: dict[str, Any] = dict(given)
    if command.cover:
        changes["cover"] = COVER_NAMES.index(command.cover)
    if command.concealment is not None:
        word = tidy(str(command.concealment)).removesuffix("%")
        changes["concealment"] = (
            int(word) if word.isdecimal() and int(word) <= 100 else _CONCEALMENTS.get(word)
        )
        if changes["concealment"] is None:
            raise unknown("concealment", word, [*_CONCEALMENTS, "a number from 0 to 100"])
    override = play.world.overrides[""].get(key, Override())._replace(**changes, pinned=command.pin)
    play.world.overrides.put("", {key: None if command.clear else override})
    play.stirred[viewer.id, target.id] = None
    settle(play)
    said = listed(f"{name} {value}" for name, value in given.items()) or "as before"
    lasts = "until it is cleared" if command.pin else "until either moves"
    text = "ends" if command.clear else f"is {said}, {lasts}"
    return play.tell(None, "override", None, f"The GM's word on how {viewer.name} sees {target.name} {text}.")


def adopt_rules(play: Play, rules: RuleSet) -> None:
    names = {creature.name: creature for creature in play.creatures}
    try:
        for stage in play.stages.values():
            check_scene(stage.scene, rules, names)
    except InputError as error:
        raise RefusedError(f"This game cannot be played under {rules.name}. {error}") from None
    counted = [
        (kept, switched(play, kept.item, lit=kept.item.lit)) for kept in everything(play) if kept.item.lit
    ]
    play.own_rules = rules if is_own(rules) else play.own_rules
    play.world.rules.put("", {0: freeze(rules)})
    for kept, item in counted:  # A light may now burn by the other clock.
        rewrite(play, kept, replace(item, lit_at_s=play.world.count(clock_of(play, item))))
    settle(play)
    advance(play, 0)


def switch_rules(play: Play, command: commands.Rules) -> None:
    rules = (
        parse_rules(str(command.rules), command.text)
        if command.text is not None
        else load_rules(command.rules)
    )
    tell_all(play, "rules", f"The rules are now {rules.name}.")
    if rules.hiding.die != play.rules.hiding.die:
        _end_all_hiding(play)
    adopt_rules(play, rules)


def _end_all_hiding(play: Play) -> None:
    """A roll of one die means nothing to rules that use another."""
    for creature in play.creatures:
        if creature.stealth_result is not None:
            reveal(play, creature, "must roll afresh under the new rules", loud=False)


def _floor_value(key: str, value: str) -> Any:
    if key in ("ambient", "sky"):
        return 0 if value == "none" else parse_light_level(value)
    if value in _NOTHING:
        return None
    if key == "shadows" and value not in get_args(Shadows):
        raise unknown("kind of shadows", value, get_args(Shadows))
    return parse_distance(value) if key == "sight range" else value


def set_value(play: Play, command: commands.Set) -> None:
    key, value, world = command.key.replace("-", " "), tidy(str(command.value)), play.world
    options = [tidy(option) for option in type(play.rules.tables.options).model_fields]
    play.tell(None, "set", None, f"The GM sets {key} to {value}.")
    if key in _FLOOR_KEYS:
        floor = floor_named(play, command.floor)
        floor = replace(floor, **{key.replace(" ", "_"): _floor_value(key, value)})
        floor = replace(floor, light_guessed=floor.light_guessed and key not in ("ambient", "sky"))
        check_floor(floor, play.rules)
        world.floors.put("", {floor.id: floor})
        settle(play)
        if key in ("sky", "weather") and getattr(floor, key):
            for note in unreached(play.stages[floor.name].facts):
                play.tell(None, "note", None, note)
    elif key == "pace":
        world.settings.put(
            "",
            {
                0: world.setting._replace(
                    pace=None if value in _NOTHING else int(parse_distance(value)) or None
                )
            },
        )
    elif key in options:
        typed = (
            int(value)
            if value.removeprefix("-").isdecimal()
            else {"true": True, "on": True, "false": False, "off": False}.get(value, value)
        )
        adopt_rules(play, with_options(play.rules, {key.replace(" ", "_"): typed}, place="set"))
    else:
        raise unknown("setting", key, [*_FLOOR_KEYS, "pace", *options])
