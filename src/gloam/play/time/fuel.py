"""How long each light has left, and where each item is kept (H3)."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from gloam.play.play import Play
from gloam.scene import Creature, Item

Clock = Literal["clock", "real"]
"""The game's time, or the time that the table has spent at play."""

GRIP = "grip"
"""The kind of item that stands for a hand on another creature. A counter of that name says on which."""

WARNING_SHARE = 10
"""H3: a light warns when one part in this many is left."""


class ItemAt(NamedTuple):
    """An item, and where it is."""

    item: Item
    floor: str
    bearer: Creature | None = None
    stowed: bool = False


def everything(play: Play) -> Iterator[ItemAt]:
    for floor in play.floors:
        yield from (ItemAt(item, floor) for item in play.world.items.ordered(floor))
    for creature in play.creatures:
        yield from carried_by(creature)


def carried_by(creature: Creature) -> Iterator[ItemAt]:
    yield from (ItemAt(item, creature.floor, creature) for item in creature.holds)
    yield from (ItemAt(item, creature.floor, creature, stowed=True) for item in creature.stowed)


def rewrite(play: Play, kept: ItemAt, item: Item | None) -> None:
    """Change an item where it is, or take it away."""
    if not kept.bearer:
        play.world.items.put(kept.floor, {kept.item.id: item})
        return
    place = "stowed" if kept.stowed else "holds"
    items = (
        item if each.id == kept.item.id else each for each in getattr(play.creature(kept.bearer.id), place)
    )
    changes: dict[str, Any] = {place: tuple(filter(None, items))}
    play.update(kept.bearer, **changes)


def clock_of(play: Play, item: Item) -> Clock:
    return "real" if play.rules.light_row(item).real_time else "clock"


def used_s(play: Play, item: Item) -> int:
    return item.used_s + (play.world.count(clock_of(play, item)) - item.lit_at_s) * item.lit


def left_s(play: Play, item: Item) -> int | None:
    """The fuel that it has left, or None if it needs none."""
    burn_s = play.rules.burn_s(item)
    return None if burn_s is None else max(burn_s - used_s(play, item), 0)


def switched(play: Play, item: Item, *, lit: bool) -> Item:
    """The item lit or put out, with the fuel that it has used so far counted."""
    return replace(item, lit=lit, used_s=used_s(play, item), lit_at_s=play.world.count(clock_of(play, item)))
