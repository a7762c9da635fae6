"""Grabbing, which takes a hand (H1)."""

import math
from typing import Literal

from gloam import limits
from gloam.errors import RefusedError
from gloam.play.actions.attack import gap, usual_attack
from gloam.play.actions.command import Act, Where, action
from gloam.play.consequences import settle
from gloam.play.effects.ending import end_on
from gloam.play.hands import can_touch, take_in_hand, way_to
from gloam.play.item_places import GRIP
from gloam.play.lookup import able_actor, actor_named, target_named
from gloam.play.narration import SOMETHING, called, tell_act
from gloam.play.reach import layout_around
from gloam.play.stealth import hiding
from gloam.play.stealth.noticing import locate
from gloam.play.transaction import Transaction
from gloam.scene import Creature, Item, Square
from gloam.scene.squares import centre_of
from gloam.text import sentence


class GrabCommand(Act):
    """Grab a creature with a free hand."""

    words = ("name", "target")
    action: Literal["grab"]
    target: Where


class ReleaseCommand(Act):
    """Let go of a grabbed creature."""

    action: Literal["release"]


def _barrier_before(txn: Transaction, actor: Creature, square: Square) -> str:
    """What keeps a hand from a square beside the actor. A player is told only of what they remember."""
    layout = layout_around(txn, actor)
    start = min(actor.squares, key=lambda each: math.dist(each, square))
    if not (crossed := layout.walls("air").crossed(centre_of(start), centre_of(square))):
        return SOMETHING
    barrier = layout.barrier_of(crossed[0])
    return f"the {barrier.kind if barrier else 'wall'}"


@action
def grab(txn: Transaction, command: GrabCommand) -> None:
    actor = able_actor(txn, command.name)
    other = target_named(txn, actor, command.target)
    name = called(txn.now, actor, other)
    if not txn.now.tracks(actor.id, other.id):
        whom = name if txn.seat else other.name
        raise RefusedError(f"{actor.name} does not know where {whom} is. It can search first.")
    if not can_touch(txn, actor, txn.creature(other.id)):
        refusal = f"{actor.name} cannot reach {name if txn.seat else other.name}"
        if usual_attack(txn, actor, other) == "melee":
            beside = [square for square in other.squares if gap(actor, square) <= 1]
            raise RefusedError(f"{refusal}: {_barrier_before(txn, actor, beside[0])} is in the way.")
        raise RefusedError(f"{refusal}. {way_to(txn, actor, txn.cube_of(other))} it first.")
    grip = Item(GRIP, f"grip on {name}"[: limits.NAME_LENGTH], lit=False, id=txn.world.add("id"))
    take_in_hand(txn, actor, grip)
    txn.world.counters.put(GRIP, {grip.id: other.id})
    settle(txn)
    tell_act(txn, "grab", actor, f" grabs {other.name}.", own=f" grabs {name}.", seen=" makes a grab.")
    hiding.after_act(txn, actor, "attacks")
    if end_on(txn, actor, "attack"):
        settle(txn)
    locate(txn, other, actor)
    if other.has_player:
        txn.tell(
            other, "grabbed", None, sentence(f"{called(txn.now, other, actor)} has hold of {other.name}.")
        )


@action
def release(txn: Transaction, command: ReleaseCommand) -> None:
    actor = actor_named(txn, command.name)
    if not any(item.kind == GRIP for item in actor.holds):
        raise RefusedError(f"{actor.name} has nobody in its grip.")
    txn.update(actor, holds=tuple(item for item in actor.holds if item.kind != GRIP))
    settle(txn)
    tell_act(txn, "release", actor, " lets go.", seen=" lets go.")
