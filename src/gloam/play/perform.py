"""Starting a game, and carrying out one command from first check to last event."""

import secrets
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from operator import attrgetter

from gloam.errors import RefusedError
from gloam.play.actions.cast import CastCommand
from gloam.play.actions.command import HANDLERS, Command
from gloam.play.adding import put_scenes
from gloam.play.caches import Caches
from gloam.play.consequences import settle
from gloam.play.dispelling import dispel
from gloam.play.events import GM_SEAT, Told
from gloam.play.item_memory import remember_items
from gloam.play.lookup import tracked_by
from gloam.play.narration import called, tell_changes
from gloam.play.scene_warnings import scene_warnings
from gloam.play.seats import share_memories, told_by_seat
from gloam.play.stances import follow_stances
from gloam.play.stealth.by_degrees import before_deed
from gloam.play.stealth.diverting import end_diversions
from gloam.play.stealth.hiding import end_futile_hiding
from gloam.play.stealth.overhearing import overhear
from gloam.play.time.clock import advance
from gloam.play.time.fire import sum_up_fire
from gloam.play.transaction import Transaction, transaction
from gloam.play.turns.movement import end_move
from gloam.play.turns.passing import follow_fight
from gloam.play.world import Settings, World
from gloam.rules.loading import freeze
from gloam.rules.ruleset import RuleSet
from gloam.scene import Creature, Setup
from gloam.text import tidy

_WARNINGS_TOLD = 6


def begin(setup: Setup, rules: RuleSet, seed: int | None = None) -> Caches:
    """A game at its first moment."""
    world = World()
    seed = secrets.randbits(48) if seed is None else seed
    world.settings.put(
        "", {0: Settings(setup.title, seed, setup.pace, start_time_s=setup.time_s, moon=setup.moon)}
    )
    world.rules.put("", {0: freeze(rules)})
    caches = Caches(world, rules)
    with transaction(caches) as txn:
        put_scenes(txn, setup.scenes)
        settle(txn)
        overhear(txn)
        txn.write_memories()
        ended = (event.text for seat, event in txn.told if seat == GM_SEAT and event.type == "dispelled")
        notes = (*setup.notes, *ended, *islice(scene_warnings(txn), _WARNINGS_TOLD))
        world.change_settings(notes=notes)
    return caches


def vocabulary(txn: Transaction) -> Iterator[str]:
    """The names that the seat now acting could use in a command."""
    tables, seat = txn.rules.tables, txn.seat
    yield from (
        *tables.lights,
        *tables.areas,
        *tables.flammables,
        *tables.spells,
        *tables.actions,
        "sight range",
    )
    yield from txn.rules.degrees
    creatures = txn.now.seat_of(seat) if seat else txn.creatures
    items = [item for each in creatures for item in each.holds + each.stowed]
    yield from [each.name for each in creatures]
    yield from {each.side for each in creatures} | {name for it in items for name in (it.title, it.kind)}
    if not seat:
        yield from (effect.name for effect in txn.world.effects.ordered())
        yield from (each.title for floor in txn.floors for each in txn.world.features.ordered(floor))
        for snapshot in txn.snapshots.values():
            yield from filter(None, map(attrgetter("name"), snapshot.scene.items))
    else:
        for own in txn.now.seat_of(seat):
            yield from (called(txn.now, own, other) for other in tracked_by(txn, own))


def _doer(txn: Transaction, command: Command) -> Creature | None:
    """The one creature whose deed the command was, if it was one's."""
    name = tidy(command.doer or "")
    return next((c for c in txn.creatures if name and tidy(c.name) == name), txn.seat)


def _actions_taken(txn: Transaction, command: Command) -> int:
    tables = txn.rules.tables
    if isinstance(command, CastCommand) and command.kind in tables.spells:
        return tables.spells[command.kind].actions
    return int(command.verb not in tables.turns.free and not getattr(command, "off", False))


def perform(txn: Transaction, command: Command | None, *, real_s: int = 0) -> list[Told]:
    """Carry out a command within a transaction, after `real_s` seconds of the table's own time."""
    if txn.seat and command and not command.for_players:
        raise RefusedError(f"Only the GM can use {command.verb}.")
    # A game of an earlier release may hold a light and a darkness that did not yet end each other.
    if any(dispel(txn, snapshot) for snapshot in txn.snapshots.values()):
        settle(txn)
    if real_s:
        advance(txn, real_s, "real")
    if command and txn.rules.hiding.unobtrusive is not None and (doer := _doer(txn, command)):
        before_deed(txn, doer, command.verb)
    txn.seat = txn.seat and txn.creature(txn.seat.id)
    if command:
        HANDLERS[type(command)](txn, command)
        if txn.world.fight and not command.is_movement and (doer := _doer(txn, command)):
            end_move(txn, doer, _actions_taken(txn, command))
        is_attack = command.verb in ("attack", "guess", "grab")
        if txn.rules.tables.actions and follow_stances(txn, _doer(txn, command) if is_attack else None):
            settle(txn)
    end_diversions(txn)
    end_futile_hiding(txn)
    overhear(txn)
    follow_fight(txn)
    txn.write_memories()
    share_memories(txn)
    remember_items(txn)
    sum_up_fire(txn)
    tell_changes(txn)
    before = txn.world.counters["seq"]
    counts, told = dict(before), []
    for seat, event in told_by_seat(txn):
        counts[seat] = counts.get(seat, 0) + 1
        told.append(Told(seat, replace(event, seq=counts[seat], action_seq=before.get(seat, 0) + 1)))
    txn.world.counters.put("seq", counts)
    return told
