"""Walking, sneaking and being placed."""

from typing import Annotated, Literal

from pydantic import Field

from gloam.errors import NeedlessRollError
from gloam.facts.layout import squares_in
from gloam.geometry import walking
from gloam.geometry.raster import grown
from gloam.play import dice
from gloam.play.actions.command import Act, Command, Name, Places, Where, action
from gloam.play.consequences import settle
from gloam.play.effects.aiming import places_in
from gloam.play.lookup import check_able, creature_named, group_named, place_named, square_near
from gloam.play.narration import SOMETHING, as_known, called, witnesses
from gloam.play.placing import arriving, check_room, put_at
from gloam.play.routes import Route, is_one_step, plan_file
from gloam.play.stances import stealthy_stances
from gloam.play.stealth import by_degrees, hiding
from gloam.play.stealth.believed import own_result, thinks_it_hides
from gloam.play.stealth.hearing import warn_of_waking, within_earshot
from gloam.play.time.clock import advance
from gloam.play.transaction import Transaction
from gloam.play.turns.movement import (
    add_move,
    check_may_move,
    end_move,
    length_of,
    moved_so_far,
    resume_move,
    running_total,
)
from gloam.play.walk import Walk
from gloam.rules.hiding import Sneak
from gloam.scene import Creature, square_name
from gloam.scene.durations import ROUND_S
from gloam.scene.squares import in_feet, placed
from gloam.text import sentence, tidy

_STOPS = 200


class MoveCommand(Act):
    """Walk a creature, or a side in its marching order, through each square in turn."""

    words = ("name", "path")
    is_movement = True
    action: Literal["move"]
    path: Annotated[list[Where], Field(min_length=1, max_length=_STOPS)]
    hide: bool = False
    run: bool = False
    shout: bool = False
    careful: bool = False
    climb: bool = False
    """It may go up and down ledges of any height (Z6)."""
    roll: int | None = None


class HideCommand(Act):
    """Try to hide without moving, or after walking openly to a square."""

    is_movement = True
    action: Literal["hide"]
    at: Places | None = None
    shout: bool = False
    roll: int | None = None


class PlaceCommand(Command):
    """Put a creature in a square, on any floor, unheard."""

    words = ("name", "square")
    action: Literal["place"]
    name: Name
    square: Where


def _tell_walk(txn: Transaction, mover: Creature, walk: Walk, verb: str, stop: str | None) -> None:
    route = walk.walked[mover.id]
    where, length = square_name(mover.at), length_of(txn, mover, [txn.start.creatures[mover.id].at, *route])
    went = f"{verb} {in_feet(length)} to {where}" if route else f"stays at {where}"
    text = f"{mover.name} {went}{f', and stops: {stop}' if stop else ''}."
    text += running_total(txn, mover, length)
    data = {**placed(mover.at), "path": [list(square) for square in route]}
    txn.tell(None, "move", mover.name, text, **data)
    now, has_moved = txn.now, txn.start.creatures[mover.id].at != mover.at
    for listener in witnesses(txn, mover):
        if listener.id == mover.id:
            txn.tell(listener, "move", mover.name, text, **data)
            continue
        was_tracked = any(txn.start.tracks(own.id, mover.id) for own in now.seat_of(listener))
        path = [list(square) for square in walk.watched(mover.id, listener.id)]
        if has_moved and was_tracked and now.tracks(listener.id, mover.id):
            name = called(now, listener, mover)
            actor = None if name == SOMETHING else name
            at = as_known(now, listener, mover).at
            told = sentence(f"{name} moves to {square_name(at)}.")
            txn.tell(listener, "move", actor, told, **placed(at), path=path)
        elif len(path) > 1:
            txn.ways_into_view[now.seat_of(listener)[0].id, mover.id] = path


def _go(txn: Transaction, group: list[Creature], routes: dict[int, Route], command: MoveCommand) -> None:
    hide, run = command.hide, command.run
    dice.check_roll(command.roll, txn.rules.hiding.die)
    check_able(txn, group[0])
    lit = [creature for creature in group if hide and hiding.shown_light(txn, creature)]
    if len(lit) == len(group):
        hiding.check_can_hide(txn, group[0])
    sneaking = {creature.id for creature in group if hide and creature not in lit}
    rules, first, starts = txn.rules.hiding, len(txn.told), {creature.id: creature.at for creature in group}
    for creature in group if rules.by_degrees else ():
        if hide or thinks_it_hides(txn, creature):  # Each of a hider's moves is an action.
            end_move(txn, creature)
        by_degrees.set_out(txn, creature, len(routes[creature.id]), sneaks=creature.id in sneaking)
    earlier = {creature.id: resume_move(txn, creature).unbroken for creature in group}
    walk = Walk(txn, routes, sneaking, climb=command.climb)
    by_stages = {id: route for id, route in routes.items() if id in sneaking and rules.by_degrees and route}
    judged = by_degrees.Sneaking(txn, by_stages, command.roll)
    stop = walk.go(careful=command.careful or bool(txn.seat), pause=judged.pause)
    walked = walk.walked
    with txn.telling_from(first):
        for id in walked if command.path else ():
            is_stealthy = id in sneaking or stealthy_stances(txn, txn.creature(id))
            verb = "runs" if run else "sneaks" if is_stealthy else "moves"
            _tell_walk(txn, txn.creature(id), walk, verb, stop)
    judged.measure(walked)
    hiding.size_up(txn, (creature for creature in group if creature.id in sneaking))
    for id, route in walked.items():
        mover, sneak = txn.creature(id), Sneak(earlier[id] + len(route), run, command.shout)
        trail = [starts[id], *route]
        if id in by_stages:
            judged.check(id, sneak)
        elif id in sneaking:
            hiding.attempt(txn, mover, sneak, command.roll)
        elif command.shout:
            hiding.after_act(txn, mover, "calls out")
        elif hiding.walk_reveals(txn, mover, len(route)):
            hiding.reveal(txn, mover, "walks")
        elif mover.stealth_result is not None or own_result(txn, mover) is not None:
            txn.world.add("walked", len(route), key=id)
            needs_check = txn.rules.hiding.needs_fresh_check
            if needs_check(sneak) and not (earlier[id] and needs_check(Sneak(earlier[id]))):
                hiding.recheck(txn, mover, sneak, command.roll)
        elif run and route:
            warn_of_waking(txn, within_earshot(txn, mover))
        add_move(txn, mover, length_of(txn, mover, trail), trail)
        if hide and rules.by_degrees:
            end_move(txn, mover, judged.checks.get(id, 1), in_all=True)
    for creature in lit:
        text = f"{creature.name} shows a light, and cannot hide."
        txn.tell(None, "hide", creature.name, text, hidden_from=[])
    # A monster's walk leaves the clock alone, since the players can read it. In a fight, rounds move it.
    if (pace := txn.world.setting.pace) and group[0].has_player and moved_so_far(txn, group[0]) is None:
        squares = max(length_of(txn, group[0], [starts[id], *route]) for id, route in walked.items())
        is_slow = sneaking or any(stealthy_stances(txn, creature) for creature in group)
        advance(txn, round(squares * ROUND_S / (pace * (rules.sneak_share if is_slow else 1))))


@action
def move(txn: Transaction, command: MoveCommand) -> None:
    elsewhere = isinstance(command.path[0], str) and "/" in command.path[0]
    group = group_named(txn, command.name, place_named(txn, command.path[0]).floor if elsewhere else None)
    check_may_move(txn, group[0])
    stops = [square_near(txn, word, group[0]) for word in command.path]
    if command.roll is not None and not (command.hide or any(hiding.is_hiding(txn, c) for c in group)):
        raise NeedlessRollError("This move rolls no die. Sneak, or leave the roll out.")
    command = command.model_copy(update={"climb": True}) if is_one_step(group[0], stops) else command
    _go(txn, group, plan_file(txn, group, stops, retry=True, climb=command.climb), command)
    if tidy(command.name) != tidy(group[0].name):
        _tell_left_behind(txn, txn.creature(group[0].id))


def _tell_left_behind(txn: Transaction, leader: Creature) -> None:
    walls = txn.layout(leader.floor).walking()
    side = [creature for creature in txn.creatures if creature.side == leader.side and not creature.offstage]
    reach = 2 * sum(creature.size for creature in side)
    # Ways run both ways, so one search from the leader does for all who fill one square.
    around = walking.distances(walls, squares_in(grown(leader.box, 1)), reach)
    for creature in side:
        near = creature.floor == leader.floor
        if near and creature.size > 1:
            ways = walking.distances(walls, [creature.at], reach, size=creature.size)
            follows = ways.any_in(grown(leader.box, creature.size))
        else:
            follows = near and bool(around.at(*creature.at))
        if not follows:
            why = "it could not follow" if near else f"it is on {creature.floor}"
            txn.tell(None, "note", creature.name, f"{creature.name} is left behind: {why}.")


@action
def hide(txn: Transaction, command: HideCommand) -> None:
    if command.at:
        move(txn, MoveCommand(action="move", name=command.name, path=places_in(txn, command.at)))
    group = group_named(txn, command.name)
    standing = MoveCommand.model_construct(path=[], hide=True, shout=command.shout, roll=command.roll)
    _go(txn, group, {creature.id: [] for creature in group}, standing)


@action
def place(txn: Transaction, command: PlaceCommand) -> None:
    creature = creature_named(txn, command.name)
    floor, square = place_named(txn, command.square, None if creature.offstage else creature.floor)
    check_room(txn, arriving(txn, creature, floor, square))
    put_at(txn, creature, floor, square)
    settle(txn, silent={creature.id})
    where = square_name(square) if floor == creature.floor else f"{floor}/{square_name(square)}"
    txn.tell(None, "place", creature.name, f"{creature.name} is placed at {where}.", **placed(square))
    if creature.has_player:
        text = f"{creature.name} is now at {square_name(square)}."
        txn.tell(creature, "place", creature.name, text, **placed(square))
