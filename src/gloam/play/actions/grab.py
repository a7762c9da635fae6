"""Grabbing, which takes a hand (H1)."""

from typing import Literal

from gloam import limits
from gloam.errors import RefusedError
from gloam.play.actions.command import Act, Where, action
from gloam.play.hands import can_reach, take_in_hand
from gloam.play.lookup import able_actor, actor_named, target_named
from gloam.play.narration import called, tell_act
from gloam.play.play import Play
from gloam.play.settle import settle
from gloam.play.stealth import hiding
from gloam.play.stealth.noticing import locate
from gloam.play.time.fuel import GRIP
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
def grab(play: Play, command: GrabCommand) -> None:
    actor = able_actor(play, command.name)
    other = target_named(play, actor, command.target)
    name = called(play.now, actor, other)
    if not play.now.tracks(actor.id, other.id):
        raise RefusedError(f"{actor.name} does not know where {other.name} is. It can search first.")
    if not any(can_reach(play, actor, square) for square in other.squares):
        raise RefusedError(
            f"{actor.name} cannot reach {name if play.seat else other.name}. Move beside it first."
        )
    grip = Item(GRIP, f"grip on {name}"[: limits.NAME_LENGTH], lit=False, id=play.world.add("id"))
    take_in_hand(play, actor, grip)
    play.world.counters.put(GRIP, {grip.id: other.id})
    settle(play)
    tell_act(play, "grab", actor, f" grabs {other.name}.", own=f" grabs {name}.", seen=" makes a grab.")
    hiding.reveal(play, actor, "attacks")
    locate(play, other, actor)
    if other.has_player:
        play.tell(
            other, "grabbed", None, sentence(f"{called(play.now, other, actor)} has hold of {other.name}.")
        )


@action
def release(play: Play, command: ReleaseCommand) -> None:
    actor = actor_named(play, command.name)
    if not any(item.kind == GRIP for item in actor.holds):
        raise RefusedError(f"{actor.name} has nobody in its grip.")
    play.update(actor, holds=tuple(item for item in actor.holds if item.kind != GRIP))
    settle(play)
    tell_act(play, "release", actor, " lets go.", seen=" lets go.")
