"""The effects in force as one seat knows them, and finding the one that a command names."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from typing_extensions import TypedDict

from gloam.errors import InputError, RefusedError, suggest
from gloam.play.copying import is_spell
from gloam.play.effects.effect import Effect
from gloam.play.effects.giving import effects_in_force, spell_of
from gloam.play.item_places import ItemAt, carried_by
from gloam.play.lying_items import lies_at
from gloam.play.time.fuel import left_s
from gloam.play.transaction import Transaction
from gloam.play.turns.edges import ends_a_begun_turn
from gloam.scene import Area, Creature, square_name
from gloam.scene.durations import duration_name
from gloam.scene.squares import box_name, how_high, square_of
from gloam.text import listed, tidy

_NUMBERED = re.compile(r"(.+?) ?#(\d{1,4})")
_IN_THE_AIR = ("fog", "darkness", "silence")


class EffectJson(TypedDict):
    """One effect in force, as a seat knows it."""

    name: str
    kind: Literal["spell", "condition", "tag", "area", "light"]
    """An area or a light is one that the GM or the scene has put down with no spell."""
    ref: int | str | None
    """What `end` and `send` call it. Null if this seat cannot end it."""
    caster: str | None
    targets: list[str]
    where: str
    """Such as "on Orc" or "at F3"."""
    floor: str | None
    """For the GM, where it lies."""
    left_s: int | None
    until: str | None
    """Such as "the end of Orc's next turn"."""
    concentration: bool
    moves: int | None
    """How many squares `send` can move it."""
    secret: bool


class Entry(NamedTuple):
    """A line of the list, with its effect, or else the id of the one thing that it is."""

    json: EffectJson
    effect: Effect | None
    id: int


def time_left(effect: EffectJson) -> str:
    if effect["until"]:
        return f"until {effect['until']}"
    return "until it is ended" if effect["left_s"] is None else f"for {duration_name(effect['left_s'])}"


def _plain(
    name: str, kind: Literal["area", "light"], where: str, floor: str | None, left_s: int | None
) -> EffectJson:
    return {
        "name": name,
        "kind": kind,
        "ref": None,
        "caster": None,
        "targets": [],
        "where": where,
        "floor": floor,
        "left_s": left_s,
        "until": None,
        "concentration": False,
        "moves": None,
        "secret": False,
    }


def aimed_at(effect: Effect) -> str:
    """Such as "F3", or "F3, 30 ft up"."""
    return listed(map(square_name, effect.squares)) + how_high(effect.altitude)


def _where(targets: list[str], effect: Effect | None = None) -> str:
    at, bearer = f"at {aimed_at(effect)}" if effect and effect.squares else "", effect and effect.bearer
    on = f"on {listed([bearer] if bearer else targets)}" if targets or bearer else ""
    return ", ".join(filter(None, (at, on)))


def _until(txn: Transaction, effect: Effect, viewer: Creature | None) -> str | None:
    """A player is told whose turn only if it is that of another player's creature on the same side."""
    if not effect.until:
        return None
    whose = txn.world.creatures[""].get(effect.until.creature)
    if not whose or (
        viewer and whose.id != viewer.id and not (whose.has_player and whose.side == viewer.side)
    ):
        return "a later turn"
    turn = "turn" if ends_a_begun_turn(txn, effect.until) else "next turn"
    return f"the {effect.until.edge} of {whose.public_name if viewer else whose.name}'s {turn}"


def _floor_of(txn: Transaction, effect: Effect) -> str | None:
    tables = txn.world.areas, txn.world.items, txn.world.barriers
    return next(
        (floor for id in effect.things[:1] for floor in txn.floors for table in tables if id in table[floor]),
        None,
    )


def describe(txn: Transaction, effect: Effect, viewer: Creature | None = None) -> EffectJson:
    """As the GM knows it, or the player of its caster or of one of its targets."""
    caster = txn.world.creatures[""].get(effect.caster or 0)
    is_own = not viewer or effect.caster == viewer.id
    if not viewer:
        targets = [txn.creature(target.creature).name for target in effect.targets]
    else:
        targets = [t.known_as for t in effect.targets if t.known_as] if is_own else [viewer.name]
    return {
        "name": effect.name,
        "kind": effect.kind,
        "ref": None,
        "caster": (caster.public_name if not is_own else caster.name) if caster else None,
        "targets": targets,
        "where": _where(targets, effect if is_own else None),
        "floor": None if viewer else _floor_of(txn, effect),
        "left_s": None if effect.ends_s is None else effect.ends_s - txn.world.clock_s,
        "until": _until(txn, effect, viewer),
        "concentration": effect.concentration,
        "moves": spell_of(txn, effect).moves if is_own and effect.squares else None,
        "secret": effect.secret,
    }


def _place_of(area: Area) -> str:
    if area.follows:
        return f"on {area.follows}"
    return (
        f"at {box_name(area.boxes[0]) if area.boxes else square_name(area.at or square_of(area.polygon[0]))}"
    )


def _loose(txn: Transaction) -> Iterator[Entry]:
    """What no effect owns: areas that run out or hang in the air, and lights that are spells."""
    rules, world = txn.rules, txn.world
    owned = {id for effect in effects_in_force(txn) for id in effect.all_things}
    magical = {kind for kind, row in rules.tables.lights.items() if row.magical}
    lights = [
        kept for creature in txn.creatures for kept in carried_by(creature) if kept.item.kind in magical
    ]
    for floor in txn.floors:
        lights += [ItemAt(item, floor) for item in world.items.ordered(floor) if item.kind in magical]
        for area in world.areas.ordered(floor):
            row = rules.tables.areas.get(area.kind or "")
            if area.id not in owned and (area.expires_s is not None or (row and row.group in _IN_THE_AIR)):
                left = None if area.expires_s is None else area.expires_s - world.clock_s
                yield Entry(_plain(area.title, "area", _place_of(area), floor, left), None, area.id)
    for item, floor, bearer, _ in lights:
        if item.id not in owned and item.lit and (is_spell(item, rules) or rules.light_row(item).intangible):
            where = f"on {bearer.name}" if bearer else f"at {square_name(lies_at(item))}"
            yield Entry(_plain(item.title, "light", where, floor, left_s(txn, item)), None, item.id)


def _entries_for_gm(txn: Transaction) -> list[Entry]:
    entries = [
        *(Entry(describe(txn, effect), effect, effect.id) for effect in effects_in_force(txn)),
        *_loose(txn),
    ]
    for entry in entries:
        entry.json["ref"] = entry.id
    return sorted(entries, key=lambda entry: entry.id)


def _own_entries(txn: Transaction, caster: Creature) -> list[Entry]:
    """An id would tell a player how much the GM has made, so its spells are numbered among themselves."""
    entries, counts = [], Counter[str]()
    for effect in effects_in_force(txn):
        if effect.caster == caster.id:
            counts[effect.name] += 1
            json = describe(txn, effect, caster)
            json["ref"] = f"{effect.name}#{counts[effect.name]}"
            entries.append(Entry(json, effect, effect.id))
    return entries


def _is_known_to(txn: Transaction, effect: Effect, viewer: Creature) -> bool:
    """Of anyone else's spell, a target knows only the condition or the sense that it is left with."""
    if effect.caster == viewer.id or not effect.target(viewer.id):
        return False
    if effect.kind != "spell":
        return not effect.secret
    caster = txn.world.creatures[""].get(effect.caster or 0)
    return bool(caster and caster.has_player and caster.side == viewer.side)


def effects_known(txn: Transaction, viewer: Creature | None) -> list[EffectJson]:
    """All of them for the GM. For a player, the creature's own spells and what it knows to be on it."""
    if not viewer:
        return [entry.json for entry in _entries_for_gm(txn)]
    known = [entry.json for entry in _own_entries(txn, viewer)]
    known += [
        describe(txn, effect, viewer) for effect in effects_in_force(txn) if _is_known_to(txn, effect, viewer)
    ]
    if not viewer.offstage and txn.snapshots[viewer.floor].facts.is_silent(viewer):
        known.append(_plain("silence", "area", f"around {viewer.name}", None, None))
    return known


def effect_named(
    txn: Transaction, which: str | int, by: Creature | None = None, on: list[Creature] | None = None
) -> Entry:
    """One that the seat may end: by name, as "name#2" among those of its name, or for the GM by id."""
    entries = _own_entries(txn, by or txn.seat) if txn.seat else _entries_for_gm(txn)
    if isinstance(which, int):
        if found := [entry for entry in entries if entry.id == which and not txn.seat]:
            return found[0]
        raise RefusedError("That effect is not in force. It may have ended already.")
    if by:
        entries = [entry for entry in entries if entry.effect and entry.effect.caster == by.id]
    if on:
        entries = [entry for entry in entries if entry.effect and any(entry.effect.target(c.id) for c in on)]
    found = [entry for entry in entries if tidy(entry.json["name"]) == tidy(which)]
    if not found and (numbered := _NUMBERED.fullmatch(which)):
        alike = [entry for entry in entries if tidy(entry.json["name"]) == tidy(numbered[1])]
        found = [entry for number, entry in enumerate(alike, 1) if number == int(numbered[2])]
    if not found:
        caster = by or txn.seat
        whose = (f" of {caster.name}'s" if caster else "") + (
            f" on {listed(c.name for c in on)}" if on else ""
        )
        hint = suggest(which, (entry.json["name"] for entry in entries))
        raise RefusedError(f'No effect{whose} is called "{which}". {hint}')
    if len(found) > 1:
        choices = (f"{e.json['name']}#{n} ({e.json['where']})" for n, e in enumerate(found, 1))
        raise InputError(f'"{which}" could be any of several: {listed(choices)}.')
    return found[0]
