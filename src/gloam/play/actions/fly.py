"""Flying up and down (Z6)."""

import math
from dataclasses import replace
from typing import Literal

from gloam.errors import NeedlessRollError, RefusedError
from gloam.geometry.raster import overlap
from gloam.play import dice
from gloam.play.actions.command import Act, Height, action
from gloam.play.ceilings import ceilings
from gloam.play.consequences import settle
from gloam.play.features.traps import step_on_traps
from gloam.play.lookup import actor_named, check_able
from gloam.play.narration import called, tell_act
from gloam.play.placing import at_one_height, sharing_with, wall_across, warn_if_sharing
from gloam.play.reach import altitude_as_known, remembered_under
from gloam.play.routes import in_the_way
from gloam.play.scene_checks import check_altitude, check_standing
from gloam.play.stealth import by_degrees, hiding
from gloam.play.stealth.noticing import locate, make_sound
from gloam.play.transaction import Transaction
from gloam.play.turns.movement import add_move, check_may_move, end_move, resume_move, running_total
from gloam.rules.hiding import Sneak
from gloam.scene import Creature
from gloam.scene.squares import in_feet


class FlyCommand(Act):
    """Take a creature straight up or down, to a height above the ground. At 0, it lands."""

    words = ("name", "height")
    ends_in_a_number = True
    is_movement = True
    action: Literal["fly"]
    height: Height
    hide: bool = False
    roll: int | None = None


def _stopped_by_ceiling(txn: Transaction, flier: Creature, altitude: float) -> tuple[float, str] | None:
    """The altitude at which a roof or a lid stops it, and why, if one is in its way."""
    stops = []
    for ceiling, name in ceilings(txn.layout(flier.floor), flier.box):
        highest = max(ceiling - flier.size, flier.altitude)
        if altitude < ceiling <= flier.altitude:
            stops.append((ceiling, f"{name} is in the way"))
        elif flier.altitude < ceiling and altitude > highest:
            stops.append((highest, f"{name} is in the way"))
    return min(stops, key=lambda stop: abs(stop[0] - flier.altitude), default=None)


def _met(txn: Transaction, flier: Creature, there: Creature) -> Creature | None:
    """The first enemy that it would pass through on its way, or else whoever it would end up in."""
    ground = txn.layout(flier.floor).ground
    (feet, head), (new_feet, new_head) = ground.column_of(flier), ground.column_of(there)
    others = [
        other
        for other in txn.creatures_on(flier.floor)
        if overlap(other.box, flier.box) and not at_one_height(ground, flier, other)
    ]
    for other in sorted(others, key=ground.column_of, reverse=new_feet < feet):
        low, high = ground.column_of(other)
        if in_the_way(txn, flier, other) and low < max(head, new_head) and min(feet, new_feet) < high:
            return other
    return sharing_with(txn, there, others)


def _obstacle(txn: Transaction, flier: Creature, there: Creature, *, falls: bool) -> str | None:
    """One that falls has no say in whom it lands on."""
    layout = txn.layout(flier.floor)
    if wall_across(layout, there) and not wall_across(layout, flier):
        return "a wall runs through its space there"
    if falls or not (other := _met(txn, flier, there)):
        return None
    locate(txn, flier, other)
    name = called(txn.now, flier, other) if txn.seat else other.name
    return f"{name} is {'there' if at_one_height(layout.ground, there, other) else 'in the way'}"


def _sneak(txn: Transaction, flier: Creature, altitude: float, roll: int | None) -> None:
    """Go there, and hide. Where hiding is by degrees, each action's share of the way has its own check."""
    rules, steps = txn.rules.hiding, math.ceil(abs(altitude - flier.altitude))
    way = [*(flier.altitude + math.copysign(n, altitude - flier.altitude) for n in range(steps)), altitude]
    reach = max(int((flier.fly_speed or flier.speed) * rules.sneak_share) if rules.by_degrees else steps, 1)
    legs = [way[start : start + reach + 1] for start in range(0, max(steps, 1), reach)]
    if rules.by_degrees:
        end_move(txn, flier)
        by_degrees.set_out(txn, flier, steps, sneaks=True)
    earlier = resume_move(txn, flier).unbroken
    for leg in legs:
        for height in leg[1:]:
            flier = txn.update(flier, altitude=height)
            settle(txn, sneaking={flier.id})
        trail = {flier.id: [replace(flier, altitude=height) for height in leg]}
        covers = by_degrees.least_covers(txn, trail)[flier.id] if rules.by_degrees else None
        sneak = Sneak(earlier + len(leg) - 1, goes_on=leg is not legs[-1])
        hiding.attempt(txn, flier, sneak, roll if leg is legs[0] else None, covers)
        if sneak.goes_on:
            by_degrees.sneak_on(txn, txn.creature(flier.id))
    add_move(txn, flier, steps)
    if rules.by_degrees:
        end_move(txn, flier, len(legs), in_all=True)


@action
def fly(txn: Transaction, command: FlyCommand) -> None:
    flier = actor_named(txn, command.name)
    check_may_move(txn, flier)
    check_altitude(flier.name, command.height)
    falls = not txn.rules.is_awake(flier) and command.height < flier.altitude
    if txn.seat or command.hide:
        check_able(txn, flier)
    if command.hide:
        dice.check_roll(command.roll, txn.rules.hiding.die)
        hiding.check_can_hide(txn, flier)
    elif command.roll is not None:
        raise NeedlessRollError("This flight rolls no die. Sneak, or leave the roll out.")
    altitude, ground = command.height, txn.layout(flier.floor).ground
    if txn.seat and altitude:  # A player means so far above the ground as it is remembered.
        level = remembered_under(txn, flier, flier.box) + altitude
        altitude = ground.altitude_at(flier.box, level)
    stop = None
    if stopped := _stopped_by_ceiling(txn, flier, altitude):
        way, (altitude, stop) = "down" if altitude < stopped[0] else "up", stopped
        if not (txn.seat or falls):
            raise RefusedError(f"{flier.name} can fly {way} only to {in_feet(altitude)}: {stop}.")
    check_standing(replace(flier, altitude=altitude), txn.floors[flier.floor])
    if obstacle := _obstacle(txn, flier, replace(flier, altitude=altitude), falls=falls):
        if not txn.seat:
            go = f"fly to {in_feet(altitude)}" if altitude else "land"
            raise RefusedError(f"{flier.name} cannot {go}: {obstacle}.")
        altitude, stop = flier.altitude, obstacle
    first, moved = len(txn.told), abs(altitude - flier.altitude)
    total = running_total(txn, replace(flier, altitude=max(altitude, flier.altitude)), math.ceil(moved))
    if command.hide:
        _sneak(txn, flier, altitude, command.roll)
    else:
        txn.update(flier, altitude=altitude)
        settle(txn)
    flown = txn.creature(flier.id)

    def deed(height: float) -> str:
        if falls and moved:
            return f" falls {in_feet(moved)}."
        went = (
            f"{'flies to' if moved else 'stays at'} {in_feet(height)}"
            if height
            else "lands"
            if moved
            else "stays on the ground"
        )
        return f" {went}{', and stops' if moved else ''}: {stop}.{total}" if stop else f" {went}.{total}"

    with txn.telling_from(first):
        own = deed(altitude_as_known(txn, flown, flown, flown.box)) if flown.has_player else deed(altitude)
        seen = (
            " falls."
            if falls
            else " lands."
            if not altitude
            else f" flies {'up' if altitude > flier.altitude else 'down'}."
        )
        tell_act(
            txn, "fall" if falls else "fly", flown, deed(altitude), own=own, seen=seen if moved else None
        )
    if falls:
        warn_if_sharing(txn, flown)
    if moved:
        step_on_traps(txn, flown)
    if moved and not command.hide:
        make_sound(txn, flown)
        if hiding.walk_reveals(txn, flown, math.ceil(moved)):
            hiding.reveal(txn, flown, "falls" if falls else "flies")
        add_move(txn, flown, 0 if falls else math.ceil(moved))
