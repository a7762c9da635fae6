"""Peopling a game: reading the creature form, the bestiary, and putting newcomers on the map."""

import re
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from gloam import limits
from gloam.errors import InputError
from gloam.formats.scenefile.creatures import read_alone
from gloam.play.actions.command import Name
from gloam.play.actions.creatures import names_a_side
from gloam.play.copying import fresh_copy
from gloam.play.lookup import place_named
from gloam.play.placing import gathered, has_room
from gloam.play.scene_warnings import too_few_hands
from gloam.play.transaction import Transaction
from gloam.play.validation import check_creature
from gloam.scene import Creature
from gloam.scene.squares import FEET_A_SQUARE
from gloam.text import tidy
from gloam.views.gm import record_of
from gloam.views.surroundings import Json
from gloam.web.bestiary import OnClash
from gloam.web.handlers.playing import told
from gloam.web.handlers.registry import Caller, handler

Squares = Annotated[list[Name], Field(max_length=limits.CREATURES)]

_LISTS = ("senses", "holds")
_BARE_NUMBER = re.compile(r"(?<![\d.])(\d{1,9})\s*\)?$")


def _check_unit(what: str, text: str) -> None:
    """A bare number is in squares, but one such as 30 or 60 was more likely copied from a book in feet."""
    match = _BARE_NUMBER.search(text)
    if match and (number := int(match[1])) > FEET_A_SQUARE and number % FEET_A_SQUARE == 0:
        raise InputError(f'Is {what} in feet or in squares? Write "{number} ft" or "{number} squares".')


def _check_name_is_free(txn: Transaction, creature: Creature, id: int | None) -> None:
    if names_a_side(txn, creature.name) or tidy(creature.name) == creature.side:
        raise InputError(f'"{creature.name}" is a side. Give the creature another name.')
    is_stamped = id is None and not creature.has_player  # Each copy gets a number.
    if not is_stamped and any(tidy(c.name) == tidy(creature.name) and c.id != id for c in txn.creatures):
        raise InputError(f'Another creature is named "{creature.name}". Give each a name of its own.')


@handler()
def read_creature(caller: Caller, *, typed: dict[str, str | int], id: int | None = None) -> Json:
    """The record of a creature from the form's fields, read as a scene file's are. An edit gives its id."""
    lists = {key: [part.strip() for part in re.split("[,;]", str(typed.get(key, "")))] for key in _LISTS}
    creature = read_alone(typed | {key: list(filter(None, parts)) for key, parts in lists.items()})
    with caller.game.reading() as txn:
        check_creature(replace(creature, offstage=True), next(iter(txn.floors.values())), txn.rules)
        old = txn.world.creatures[""].get(id or 0)
        if not old or old.name != creature.name:
            _check_name_is_free(txn, creature, id)
        if problem := too_few_hands(creature, txn.rules):
            raise InputError(f"{problem} Leave something out, and give it to the creature later, stowed.")
    for sense in lists["senses"]:
        _check_unit(f'"{sense}"', sense)
    _check_unit("its speed", str(typed.get("speed", "")))
    return record_of(creature)


@handler(changes=True)
def keep(caller: Caller, *, names: list[Name], on_clash: OnClash = "ask") -> list[str] | None:
    """The names that others are kept under already, if the GM must first say what to do about them."""
    game = caller.game
    return caller.table.bestiary.keep(game, map(game.creature, names), on_clash) or None


@handler(changes=True)
def forget(caller: Caller, *, name: Name) -> None:
    caller.table.bestiary.forget(name)


@handler(changes=True)
def restore(caller: Caller, *, key: str) -> None:
    caller.table.bestiary.restore(key)


@handler(changes=True)
def stamp(caller: Caller, *, like: Creature, squares: Squares) -> list[Json]:
    """The `stamp` command, for a creature that may come from the bestiary.

    A drag passes over the squares where a copy has no room.
    """
    game, roomy = caller.game, []
    with game.reading() as txn:
        like, others = fresh_copy(like, txn.rules), list(txn.creatures)
        for word in squares:
            floor, square = place_named(txn, word)
            copy = replace(like, floor=floor, at=square, offstage=False)
            if has_room(txn, copy, others):
                roomy.append(word)
                others.append(copy)
    caller.table.bestiary.lend_picture(game, like)
    # With room nowhere, the command itself says why.
    return told(game.do({"action": "stamp", "like": like, "squares": roomy or squares}))


@handler(changes=True)
def muster(
    caller: Caller, *, creatures: Annotated[list[Creature], Field(max_length=limits.CREATURES)], square: Name
) -> list[Json]:
    """Add creatures under their own names, in the free squares nearest to one."""
    game = caller.game
    with game.reading() as txn:
        floor, centre = place_named(txn, square)
        placed = gathered(txn, (fresh_copy(each, txn.rules) for each in creatures), floor, centre)
    for creature in placed:
        caller.table.bestiary.lend_picture(game, creature)
    return told(game.do({"action": "edit", "floor": floor, "creatures": placed}))
