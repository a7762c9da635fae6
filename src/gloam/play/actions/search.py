"""Searching, speaking, pointing and noises."""

from typing import Literal

from gloam.errors import RefusedError
from gloam.play.actions.command import Act, Command, Reach, Where, action
from gloam.play.lookup import able_actor, actor_named, place_named, target_named
from gloam.play.narration import called, tell_act
from gloam.play.play import Play
from gloam.play.stealth import hiding, searching
from gloam.play.stealth.noticing import hearers, warn_of_waking
from gloam.scene import square_name
from gloam.scene.squares import placed
from gloam.text import listed, sentence


class SearchCommand(Act):
    """Look and listen for what is hidden or unnoticed."""

    action: Literal["search"]
    roll: int | None = None


class SpeakCommand(Act):
    """Speak aloud, which gives a hider away, or step out of hiding in silence."""

    action: Literal["speak", "unhide"]
    whisper: bool = False


class NoiseCommand(Command):
    """Make a noise in a square, and learn who hears it."""

    words = ("square",)
    action: Literal["noise"]
    square: Where
    range: Reach | None = None


class PointCommand(Act):
    """Point a creature out to allies."""

    words = ("name", "target")
    action: Literal["point"]
    target: Where


@action
def search(play: Play, command: SearchCommand) -> None:
    searcher = able_actor(play, command.name)
    searching.search(play, searcher, command.roll)


@action
def speak(play: Play, command: SpeakCommand) -> None:
    speaker = actor_named(play, command.name)
    if command.action == "unhide":
        if not hiding.is_hiding(play, speaker):
            raise RefusedError(f"{speaker.name} is not hiding.")
        hiding.reveal(play, speaker, "shows itself", loud=False)
    elif command.whisper:
        tell_act(play, "speak", speaker, " whispers.")
    else:
        first = len(play.told)
        hiding.reveal(play, speaker, "speaks aloud")
        with play.telling_from(first):
            near = hearers(play, speaker)
            heard_by = f", heard by {listed(creature.name for creature in near)}" if near else ""
            tell_act(play, "speak", speaker, f" speaks{heard_by}.", own=" speaks.")
            for listener in play.listeners:
                if listener in near:
                    play.tell(
                        listener, "speak", None, sentence(f"{called(play.now, listener, speaker)} speaks.")
                    )


@action
def point(play: Play, command: PointCommand) -> None:
    pointer = able_actor(play, command.name)
    target = target_named(play, pointer, command.target)
    if not play.now.tracks(pointer.id, target.id):
        raise RefusedError(f"{pointer.name} does not know where {target.name} is. It can search first.")
    allies = searching.point_out(play, pointer, target)
    where, whom = square_name(target.at), listed(ally.name for ally in allies) or "nobody"
    own = f" points out {called(play.now, pointer, target)} at {where}."
    tell_act(
        play, "point", pointer, f" points out {target.name} at {where} to {whom}.", own=own, seen=" points."
    )


@action
def noise(play: Play, command: NoiseCommand) -> None:
    floor, square = place_named(play, command.square)
    reach = play.rules.tables.options.earshot if command.range is None else command.range
    in_earshot = play.stages[floor].facts.within_earshot((*square, 1, 1), reach)
    near = [creature for creature in in_earshot if creature.is_awake]
    names, where = [creature.name for creature in near], square_name(square)
    text = f"A noise at {where} is heard by {listed(names) or 'nobody'}."
    play.tell(None, "noise", None, text, by=names, **placed(square))
    warn_of_waking(play, in_earshot)
    for listener in play.listeners:
        if listener in near:
            play.tell(listener, "noise", None, f"{listener.name} hears a noise at {where}.", **placed(square))
