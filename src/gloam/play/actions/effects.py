"""Ending an effect, and moving a spell that can be moved."""

from dataclasses import replace
from typing import Literal

from gloam.errors import InputError, RefusedError
from gloam.facts.ground import Cube
from gloam.play.actions.command import Command, Name, Names, Places, Which, action
from gloam.play.consequences import settle
from gloam.play.effects.aiming import (
    Aim,
    Casting,
    altitude_of,
    check_range,
    check_together,
    feet_of,
    is_barred,
    landing,
    place_of,
    places_in,
)
from gloam.play.effects.effect import Effect
from gloam.play.effects.ending import end_effect, end_for, remove_things
from gloam.play.effects.giving import spell_of
from gloam.play.effects.listing import aimed_at, describe, effect_named
from gloam.play.lookup import (
    SquareName,
    actor_named,
    check_able,
    creature_named,
    creatures_named,
    names_a_square,
    on_the_map,
    place_named,
)
from gloam.play.lying_items import lies_at
from gloam.play.narration import tell_act
from gloam.play.reach import known_ground, range_between, within_range
from gloam.play.transaction import Transaction
from gloam.scene import Creature, Square, square_name
from gloam.scene.squares import centre_of, in_feet
from gloam.text import counted, listed, sentence, the


class EndCommand(Command):
    """End a spell, a timed condition, a tag or an area, for all or only on some creatures."""

    words = ("effect",)
    for_players = True
    action: Literal["end"]
    effect: Which
    by: Name | None = None
    on: Names | None = None


class SendCommand(Command):
    """Move a spell that its caster can move, such as dancing lights."""

    words = ("effect", "to")
    for_players = True
    action: Literal["send"]
    effect: Which
    to: Places
    by: Name | None = None


def _caster_named(txn: Transaction, name: str | None) -> Creature | None:
    return None if name is None else actor_named(txn, name) if txn.seat else creature_named(txn, name)


@action
def end(txn: Transaction, command: EndCommand) -> None:
    if command.on and txn.seat:
        raise RefusedError("Only the GM can end a spell for some of its targets.")
    on = creatures_named(txn, command.on) if command.on else []
    json, effect, id = effect_named(txn, command.effect, _caster_named(txn, command.by), on)
    if on and not (effect and any(effect.target(creature.id) for creature in on)):
        raise RefusedError(
            sentence(f"{the(json['name'])} is not on {listed(creature.name for creature in on)}.")
        )
    if not effect:
        remove_things(txn, [id])
        txn.tell(None, "end", None, sentence(f"{the(json['name'])} {json['where']} ends."))
    elif on:
        end_for(txn, effect, [creature.id for creature in on])
    else:
        end_effect(txn, effect)
    settle(txn)


def _destinations(
    txn: Transaction, effect: Effect, caster: Creature | None, floor: str, words: list[SquareName]
) -> tuple[Square, ...]:
    """Given one square for several lights, the first goes there and the rest keep their places round it."""
    places = [place_named(txn, w, floor) if names_a_square(w) else place_of(txn, caster, w) for w in words]
    if any(other != floor for other, _ in places):
        raise RefusedError(sentence(f"{the(effect.name)} cannot leave its floor."))
    if len(places) == len(effect.squares):
        return tuple(square for _, square in places)
    if len(places) != 1:
        raise InputError(f"Give one square, or {counted(len(effect.squares), 'square')}: one for each.")
    (x, y), (x0, y0) = places[0][1], effect.squares[0]
    return tuple((max(x + x1 - x0, 0), max(y + y1 - y0, 0)) for x1, y1 in effect.squares)


def _move_thing(txn: Transaction, floor: str, id: int, to: Square, feet: float | None) -> None:
    ground = txn.layout(floor).ground

    def arrival(start: Square, altitude: float) -> tuple[Square, float]:
        square = landing(txn, floor, Cube.at(start, ground.at(start) + altitude), to, feet)
        if square != to:  # What stopped it may be a roof, so it keeps its altitude.
            return square, altitude
        return square, 0 if feet is None else ground.altitude_at((*square, 1, 1), feet)

    if item := txn.world.items[floor].get(id):
        square, altitude = arrival(lies_at(item), item.altitude)
        txn.world.items.put(floor, {id: replace(item, point=centre_of(square), altitude=altitude)})
    elif (area := txn.world.areas[floor].get(id)) and area.at:
        square, altitude = arrival(area.at, area.altitude)
        txn.world.areas.put(floor, {id: replace(area, at=square, altitude=altitude)})


@action
def send(txn: Transaction, command: SendCommand) -> None:
    json, effect, _ = effect_named(txn, command.effect, _caster_named(txn, command.by))
    floor = describe(txn, effect)["floor"] if effect else None
    if not (effect and floor and json["moves"]):
        raise RefusedError(sentence(f"{the(json['name'])} cannot be moved."))
    caster = txn.world.creatures[""].get(effect.caster or 0)
    if caster and check_able(txn, on_the_map(caster)).floor != floor:
        raise RefusedError(f"{caster.name} has left the floor that {the(effect.name)} is on.")
    casting = Casting(effect.name, spell_of(txn, effect), caster)
    words = places_in(txn, command.to)
    squares, feet = _destinations(txn, effect, caster, floor, words), feet_of(txn, caster, words)
    for start, square in zip(effect.squares, squares, strict=True):
        ends = known_ground(txn, floor, (*square, 1, 1)), Cube.at(start, effect.feet), Cube.at(square, feet)
        there = square_name(square)
        if not within_range(txn, *ends, json["moves"]):
            raise RefusedError(
                f"{there} is {in_feet(range_between(txn, *ends))} from {square_name(start)}, and "
                f"{the(effect.name)} can be moved {in_feet(json['moves'])} at a time."
            )
        if casting.row.stays_in_range:
            check_range(txn, casting, Cube.at(square, feet), there)
    if is_barred(txn, caster, floor, Cube.at(effect.squares[0], effect.feet), Cube.at(squares[0], feet)):
        raise RefusedError(
            f"A barrier lies between {square_name(effect.squares[0])} and {square_name(squares[0])}."
        )
    check_together(txn, casting, squares)
    effect = replace(
        effect,
        squares=squares,
        feet=feet,
        altitude=altitude_of(txn, caster, Aim(floor, squares=squares, feet=feet)),
    )
    for id, square in effect.placed:
        _move_thing(txn, floor, id, square, feet)
    txn.world.effects.put("", {effect.id: effect})
    deed = f" sends {the(effect.name)} to {aimed_at(effect)}."
    if caster:
        tell_act(txn, "send", caster, deed)
    else:
        txn.tell(None, "send", None, f"The GM{deed}")
    settle(txn)
