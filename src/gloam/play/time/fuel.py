"""How long each light has left, and where each item is kept (H3)."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from gloam.play.transaction import Transaction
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


def everything(txn: Transaction) -> Iterator[ItemAt]:
    for floor in txn.floors:
        yield from (ItemAt(item, floor) for item in txn.world.items.ordered(floor))
    for creature in txn.creatures:
        yield from carried_by(creature)


def carried_by(creature: Creature) -> Iterator[ItemAt]:
    yield from (ItemAt(item, creature.floor, creature) for item in creature.holds)
    yield from (ItemAt(item, creature.floor, creature, stowed=True) for item in creature.stowed)


def rewrite(txn: Transaction, kept: ItemAt, item: Item | None) -> None:
    """Change an item where it is, or take it away."""
    if not kept.bearer:
        txn.world.items.put(kept.floor, {kept.item.id: item})
        return
    place = "stowed" if kept.stowed else "holds"
    items = (
        item if each.id == kept.item.id else each for each in getattr(txn.creature(kept.bearer.id), place)
    )
    changes: dict[str, Any] = {place: tuple(filter(None, items))}
    txn.update(kept.bearer, **changes)


def clock_of(txn: Transaction, item: Item) -> Clock:
    return "real" if txn.rules.light_row(item).real_time else "clock"


def used_s(txn: Transaction, item: Item) -> int:
    return item.used_s + (txn.world.count(clock_of(txn, item)) - item.lit_at_s) * item.lit


def left_s(txn: Transaction, item: Item) -> int | None:
    """The fuel that it has left, or None if it needs none."""
    burn_s = txn.rules.burn_s(item)
    return None if burn_s is None else max(burn_s - used_s(txn, item), 0)


def switched(txn: Transaction, item: Item, *, lit: bool) -> Item:
    """The item lit or put out, with the fuel that it has used so far counted."""
    return replace(item, lit=lit, used_s=used_s(txn, item), lit_at_s=txn.world.count(clock_of(txn, item)))
