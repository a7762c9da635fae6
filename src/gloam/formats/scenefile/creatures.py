"""A scene file's creatures, which may copy one another."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from gloam.errors import InputError, errors_at, unknown
from gloam.formats.scenefile.tables import CreatureTable
from gloam.formats.scenefile.things import item_of
from gloam.scene import Creature
from gloam.validation import validate


def creature_of(table: CreatureTable, model: Creature | None, digest: Callable[[str], str]) -> Creature:
    stated = table.stated(but=("like", "floor"))
    if table.at:
        stated["at"] = table.at.square
    if table.picture is not None:
        stated["picture"] = digest(table.picture)
    for key in {"holds", "stowed"} & set(stated):
        with errors_at(key):
            stated[key] = tuple(item_of(item, lit=key == "holds") for item in stated[key])
    return replace(model or Creature(table.name), **stated)


def read_creatures(
    tables: Sequence[tuple[str, CreatureTable]], imported: Iterable[Creature], digest: Callable[[str], str]
) -> list[Creature]:
    """One creature for each table, which comes with its place. `like` may name one further down."""
    known = {creature.name.casefold(): creature for creature in imported}
    names = [creature.name for creature in known.values()] + [table.name for _, table in tables]
    made: dict[int, Creature] = {}
    while len(made) < len(tables):
        waiting = [(index, *entry) for index, entry in enumerate(tables) if index not in made]
        for index, place, table in waiting:
            model = known.get(table.like.casefold()) if table.like else None
            if table.like and not model:
                continue
            with errors_at(place):
                made[index] = creature = creature_of(table, model, digest)
                if not (table.at or creature.offstage):
                    raise InputError('Say where it is, as in at = "C3", or write offstage = true.')
            known[creature.name.casefold()] = creature
        if not any(index in made for index, _, _ in waiting):
            for _, place, table in waiting:
                if str(table.like).casefold() not in map(str.casefold, names):
                    raise unknown("creature", str(table.like), names, place=f"{place}, like")
            raise InputError(f"{waiting[0][1]}, like: following it leads round in a circle.")
    return [made[index] for index in range(len(tables))]


def read_alone(mapping: Mapping[str, Any]) -> Creature:
    """A creature with no scene around it, and so no other creatures and no folder."""
    table = validate(CreatureTable, mapping, place="Creature")
    with errors_at(table.name):
        if table.like:
            raise InputError("Only a creature in a scene file can be like another.")
        return creature_of(table, None, _digest)


def _digest(written: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{32}", written):
        raise InputError("Only a creature in a scene file can name a picture file.")
    return written
