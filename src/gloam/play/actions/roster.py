"""Adding creatures to a game, and taking them out."""

import re
from dataclasses import replace

from gloam.errors import InputError
from gloam.play import commands
from gloam.play.adopting import put_creatures, rename_in_areas, unused
from gloam.play.copying import fresh_copy
from gloam.play.finding import creature_named, place_named
from gloam.play.memory import forget
from gloam.play.placing import check_room
from gloam.play.settling import settle
from gloam.play.state import Play
from gloam.scene import PARTY, Creature, square_name
from gloam.text import tidy


def _arrive(play: Play, like: Creature, places: list[tuple[str, commands.Where]]) -> None:
    for name, word in places:
        floor, square = place_named(play, word, like.floor if like.floor in play.floors else None)
        (creature,) = put_creatures(play, [replace(like, name=name, at=square, offstage=False)], floor)
        check_room(play, creature)
        play.tell(None, "add", name, f"{name} is added at {square_name(square)}.")
    settle(play)


def names_a_side(play: Play, name: str) -> bool:
    """A creature of such a name would hide that side from every command."""
    return tidy(name) in {PARTY, *(tidy(creature.side) for creature in play.creatures)}


def add(play: Play, command: commands.Add) -> None:
    if names_a_side(play, command.name):
        raise InputError(f'"{command.name}" is a side. Name the creature, and add --side {command.name}.')
    like = Creature(command.name)
    if command.like:
        like = fresh_copy(creature_named(play, command.like), play.rules)
    like = replace(
        like, side=command.side or like.side, size=like.size if command.size is None else command.size
    )
    _arrive(play, like, [(command.name, command.square)])


def stamp(play: Play, command: commands.Stamp) -> None:
    like = creature_named(play, command.like) if isinstance(command.like, str) else command.like
    if like.id:  # One that was never in play arrives as it is described.
        like = fresh_copy(like, play.rules)
    taken = {tidy(creature.name) for creature in play.creatures}
    # "Orc 7" would tell the players that there are six more.
    like = replace(like, label=like.label or re.sub(r"\s+\d+$", "", like.name))
    _arrive(play, like, [(unused(like.name, taken, numbered=True), word) for word in command.squares])


def remove_creature(play: Play, creature: Creature) -> None:
    play.world.creatures.put("", {creature.id: None})
    rename_in_areas(play, creature.name, None)
    forget(play.world, creature)


def remove(play: Play, command: commands.Remove) -> None:
    creature = creature_named(play, command.name)
    if command.offstage:
        play.update(creature, offstage=True)
    else:
        remove_creature(play, creature)
    settle(play)
    play.tell(
        None, "remove", creature.name, f"{creature.name} leaves the {'map' if command.offstage else 'game'}."
    )
