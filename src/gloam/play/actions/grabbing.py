"""Grabbing, which takes a hand (H1)."""

from gloam.errors import RefusedError
from gloam.geometry.raster import grown, overlap
from gloam.play import commands, stealth
from gloam.play.actions.hands import take_in_hand
from gloam.play.finding import able_actor, actor_named, target_named
from gloam.play.settling import settle
from gloam.play.state import Play
from gloam.play.telling import called, tell_act
from gloam.scene import Item


def grab(play: Play, command: commands.Indicate) -> None:
    actor = able_actor(play, command.name)
    other = target_named(play, actor, command.target)
    name = called(play.now, actor, other)
    if not overlap(grown(actor.box, 1), other.box):
        raise RefusedError(
            f"{actor.name} cannot reach {name if play.seat else other.name}. Move beside it first."
        )
    take_in_hand(play, actor, Item("grip", f"grip on {name}"[:80], lit=False, id=play.world.add("id")))
    settle(play)
    tell_act(play, "grab", actor, f" grabs {other.name}.", own=f" grabs {name}.", seen=" makes a grab.")
    stealth.reveal(play, actor, "attacks")


def release(play: Play, command: commands.Release) -> None:
    actor = actor_named(play, command.name)
    if not any(item.kind == "grip" for item in actor.holds):
        raise RefusedError(f"{actor.name} has nobody in its grip.")
    play.update(actor, holds=tuple(item for item in actor.holds if item.kind != "grip"))
    settle(play)
    tell_act(play, "release", actor, " lets go.", seen=" lets go.")
