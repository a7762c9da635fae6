"""Grabbing, which takes a hand (H1)."""

from typing import Literal

from gloam import limits
from gloam.errors import RefusedError
from gloam.play.actions.command import Act, Where, action
from gloam.play.hands import can_reach, take_in_hand
from gloam.play.lookup import able_actor, actor_named, target_named
from gloam.play.narration import called, tell_act
from gloam.play.settle import settle
from gloam.play.stealth import hiding
from gloam.play.stealth.noticing import locate
from gloam.play.time.fuel import GRIP
from gloam.play.transaction import Transaction
from gloam.scene import Item
from gloam.text import sentence


class GrabCommand(Act):
    """Grab a creature with a free hand."""

    words = ("name", "target")
    action: Literal["grab"]
    target: Where


class ReleaseCommand(Act):
    """Let go of a grabbed creature."""

    action: Literal["release"]


@action
def grab(txn: Transaction, command: GrabCommand) -> None:
    actor = able_actor(txn, command.name)
    other = target_named(txn, actor, command.target)
    name = called(txn.now, actor, other)
    if not txn.now.tracks(actor.id, other.id):
        raise RefusedError(f"{actor.name} does not know where {other.name} is. It can search first.")
    if not any(can_reach(txn, actor, square) for square in other.squares):
        raise RefusedError(
            f"{actor.name} cannot reach {name if txn.seat else other.name}. Move beside it first."
        )
    grip = Item(GRIP, f"grip on {name}"[: limits.NAME_LENGTH], lit=False, id=txn.world.add("id"))
    take_in_hand(txn, actor, grip)
    txn.world.counters.put(GRIP, {grip.id: other.id})
    settle(txn)
    tell_act(txn, "grab", actor, f" grabs {other.name}.", own=f" grabs {name}.", seen=" makes a grab.")
    hiding.reveal(txn, actor, "attacks")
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
