"""Starting a game, and carrying out one command from first check to last event."""

import secrets
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from gloam.errors import RefusedError
from gloam.play import commands
from gloam.play.actions import (
    attacks,
    casting,
    directing,
    doors,
    editing,
    flames,
    grabbing,
    guessing,
    items,
    moving,
    overruling,
    roster,
    sending,
    senses,
    settings,
)
from gloam.play.adopting import put_scenes
from gloam.play.clock import advance
from gloam.play.commands import Command
from gloam.play.doubts import doubts
from gloam.play.events import Event, Told
from gloam.play.finding import tracked_by
from gloam.play.finding_items import carried_names
from gloam.play.fire import sum_up_fire
from gloam.play.item_memory import remember_items
from gloam.play.settling import settle
from gloam.play.state import Play
from gloam.play.stealth import end_futile_hiding
from gloam.play.telling import called, tell_changes
from gloam.play.world import Settings, World
from gloam.rules.loading import freeze
from gloam.rules.ruleset import RuleSet
from gloam.scene import Setup

_DOUBTS_TOLD = 6


def _indicate(play: Play, command: commands.Indicate) -> None:
    (senses.point if command.action == "point" else grabbing.grab)(play, command)


_HANDLERS: dict[type[Command], Callable[[Play, Any], None]] = {
    commands.Move: moving.move,
    commands.Hide: moving.hide,
    commands.Put: moving.place,
    commands.Seek: senses.search,
    commands.Speak: senses.speak,
    commands.Indicate: _indicate,
    commands.Noise: senses.noise,
    commands.Strike: attacks.attack,
    commands.Guess: guessing.guess,
    commands.Swing: doors.swing,
    commands.Handle: items.handle,
    commands.Equip: items.equip,
    commands.Send: sending.send,
    commands.Release: grabbing.release,
    commands.Kindle: flames.kindle,
    commands.Spark: flames.spark,
    commands.Burn: flames.burn,
    commands.Next: directing.pass_time,
    commands.Wait: directing.pass_time,
    commands.Mark: directing.mark,
    commands.Order: directing.order,
    commands.Freeze: directing.freeze_players,
    commands.Afflict: directing.afflict,
    commands.Overrule: overruling.overrule,
    commands.Set: settings.set_value,
    commands.Rules: settings.switch_rules,
    commands.Add: roster.add,
    commands.Stamp: roster.stamp,
    commands.Remove: roster.remove,
    commands.Cast: casting.cast,
    commands.Edit: editing.edit,
    commands.AddFloors: editing.add_floors,
}


def begin(setup: Setup, rules: RuleSet, seed: int | None = None) -> Play:
    """A game at its first moment."""
    world = World()
    seed = secrets.randbits(48) if seed is None else seed
    world.settings.put("", {0: Settings(setup.title, seed, setup.pace)})
    world.rules.put("", {0: freeze(rules)})
    play = Play(world, rules)
    with play.turn():
        put_scenes(play, setup.scenes)
        settle(play)
        play.trails.write()
        notes = (*setup.notes, *islice(doubts(play), _DOUBTS_TOLD))
        world.settings.put("", {0: world.setting._replace(notes=notes)})
    return play


def vocabulary(play: Play) -> Iterator[str]:
    """The names that the seat now acting could use in a command."""
    tables, seat = play.rules.tables, play.seat
    yield from (*tables.lights, *tables.areas, *tables.flammables, "sight range")
    for creature in [seat] if seat else play.creatures:
        yield from (creature.name, creature.side, *carried_names(creature))
    if not seat:
        yield from (item.name for stage in play.stages.values() for item in stage.scene.items if item.name)
    else:
        yield from (called(play.now, seat, other) for other in tracked_by(play, seat))


def perform(play: Play, command: Command | None, *, real_s: int = 0) -> list[Told]:
    """Carry out a command within `play.turn`, after `real_s` seconds of the table's own time."""
    if play.seat and command and not command.for_players:
        raise RefusedError(f"Only the GM can use {command.action}.")  # type: ignore[attr-defined]
    if real_s:
        advance(play, real_s, "real")
        play.seat = play.seat and play.creature(play.seat.id)
    if command:
        _HANDLERS[type(command)](play, command)
    end_futile_hiding(play)
    play.trails.write()
    remember_items(play)
    sum_up_fire(play)
    tell_changes(play)
    counts, told = dict(play.world.counters["seq"]), []
    for seat, event in play.told:
        counts[seat] = counts.get(seat, 0) + 1
        told.append(
            Told(seat, Event(event.type, event.actor, event.text, event.data, counts[seat], event.clock_s))
        )
    play.world.counters.put("seq", counts)
    return told
