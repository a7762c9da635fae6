"""Finding the very item that a command names.

| a command says | it means |
|---|---|
| `torch` | Whichever torch suits the action best. |
| `torch#2` | The second, counting those carried and then those within reach. Using one leaves their order. |
| `torch@1f3a9c2e` | The one that a player's view gave this `ref`. |
| a number | For the GM, the item with that id. |

An id would tell a player how many things the GM has made. So a `ref` is a digest of what the player knows of
the item and those like it. Once any of them changes it names nothing, and so never names another item.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cache
from typing import Literal, NamedTuple

from gloam.errors import RefusedError, suggest
from gloam.geometry.raster import grown, overlap, union
from gloam.play.actions.command import Which
from gloam.play.hands import can_reach
from gloam.play.item_memory import is_seen_gone, items_remembered, items_seen, times_exchanged
from gloam.play.item_order import keep_order, place_of
from gloam.play.item_places import GRIP, ItemAt, carried_by
from gloam.play.lying_items import lies_at
from gloam.play.time.fuel import clock_of, left_s
from gloam.play.transaction import Transaction
from gloam.scene import Creature, Item, Square, square_name
from gloam.scene.floor import digest_of
from gloam.text import listed, the, tidy

Pocket = Literal["held", "stowed", "near"]

_NUMBERED = re.compile(r"(.+?) ?#(\d{1,4})")
_REF = re.compile(r"(.+)@[0-9a-f]{8}")


class Choice(NamedTuple):
    """An item that a creature has or can reach."""

    kept: ItemAt
    pocket: Pocket
    names: tuple[str, ...]
    """What it answers to, with its usual name first."""
    number: int | None = None
    """Its place among those of its name, if there are several."""
    ref: str = ""

    def answers_to(self, word: str) -> bool:
        return tidy(word) in map(tidy, self.names)

    def __str__(self) -> str:
        item = self.kept.item
        where = f"at {square_name(lies_at(item))}" if item.point else self.pocket.replace("held", "in hand")
        return f"{self.names[0]}#{self.number or 1} ({where})"


def is_plain_name(which: Which) -> bool:
    return isinstance(which, str) and not (_NUMBERED.fullmatch(which) or _REF.fullmatch(which))


def _within_reach(txn: Transaction, creature: Creature, items: Collection[Item]) -> list[Item]:
    ground, near = txn.layout(creature.floor).ground, grown(creature.box, 1)

    @cache
    def is_reached(square: Square, altitude: float) -> bool:
        feet = ground.at(square) + altitude
        return bool(overlap(near, (*square, 1, 1))) and can_reach(txn, creature, square, (feet, feet + 1))

    return [item for item in items if is_reached(lies_at(item), item.altitude)]


def _known_near(txn: Transaction, creature: Creature) -> list[Item]:
    """By what the player can tell of them, since the order of their ids is the GM's."""
    if creature.offstage:
        return []
    snapshot, seat = txn.snapshots[creature.floor], txn.now.seat_on_floor(creature)
    reach = grown(creature.box, 1)
    remembered = [item for own in seat for item in items_remembered(txn, own, reach)]
    if not (remembered or snapshot.items.any_in(reach)):
        return []
    grounds = snapshot.look(seat)
    seen = union([ground.seen.within(reach) for ground in grounds])
    known = {item.id: item for item in remembered if not is_seen_gone(item, seen, grounds)}
    known |= {item.id: item for item in items_seen(snapshot, seen, grounds)}
    near = _within_reach(txn, creature, known.values()) if known else []
    near.sort(key=lambda item: (lies_at(item)[::-1], item.kind, _looks(txn, item)))
    return sorted(near, key=lambda item: place_of(txn, creature, item))


def lying_near(txn: Transaction, creature: Creature) -> list[Item]:
    """What lies within reach. A player can reach only for what the creature sees or remembers."""
    if txn.seat:
        return _known_near(txn, creature)
    near = _within_reach(txn, creature, txn.world.items.ordered(creature.floor))
    return sorted(near, key=lambda item: lies_at(item)[::-1])


def as_it_lies(txn: Transaction, floor: str, believed: Item) -> Item:
    """The item itself, where a player knows of it only from memory."""
    item = txn.world.items[floor].get(believed.id)
    if not item or lies_at(item) != lies_at(believed):
        raise RefusedError(f"The {believed.kind} is no longer at {square_name(lies_at(believed))}.")
    return item


def _looks(txn: Transaction, item: Item) -> tuple[int, ...]:
    """What a player can tell of an item's state. None of it changes as a light merely burns."""
    left = left_s(txn, item)
    if item.point:
        return not item.lit, left == 0, item.hooded, *lies_at(item)
    burns_until = (left or 0) + (txn.world.count(clock_of(txn, item)) if item.lit and left else 0)
    return item.lit, item.hooded, burns_until


def _state(txn: Transaction, creature: Creature, alike: Sequence[Choice]) -> str:
    items = [(choice.pocket, choice.kept.item) for choice in alike]
    known = [(pocket, _looks(txn, item), times_exchanged(txn, creature, item.kind)) for pocket, item in items]
    return digest_of(repr((known, [place_of(txn, creature, item) for _, item in items])).encode())


def _carried(txn: Transaction, creature: Creature) -> list[Choice]:
    return [
        Choice(kept, "stowed" if kept.stowed else "held", (kept.item.title, kept.item.kind))
        for kept in carried_by(creature)
        if not txn.rules.light_row(kept.item).intangible
    ]


def _lying(txn: Transaction, items: Sequence[Item], floor: str) -> list[Choice]:
    """A player knows an item on the floor only by its kind."""
    tangible = (item for item in items if not txn.rules.light_row(item).intangible)
    return [Choice(ItemAt(i, floor), "near", (i.kind,) if txn.seat else (i.title, i.kind)) for i in tangible]


def _as_counted(txn: Transaction, creature: Creature, choices: Sequence[Choice]) -> list[Choice]:
    return sorted(choices, key=lambda each: (each.pocket == "near", place_of(txn, creature, each.kept.item)))


def choices_of(txn: Transaction, creature: Creature, *, near: bool = True) -> list[Choice]:
    """All that the creature carries, and then what lies within its reach, numbered and with refs."""
    choices = _carried(txn, creature) + _lying(txn, lying_near(txn, creature) if near else (), creature.floor)
    by_name = defaultdict(list)
    for choice in _as_counted(txn, creature, choices):
        for name in dict.fromkeys(map(tidy, choice.names)):
            by_name[name].append(choice)
    numbered = {}
    for name, alike in by_name.items():
        # A carried item keeps its ref as its bearer walks past others of its kind.
        carried = [choice for choice in alike if choice.kept.bearer]
        of_all = _state(txn, creature, alike)
        of_carried = _state(txn, creature, carried) if 0 < len(carried) < len(alike) else of_all
        for number, choice in enumerate(alike, 1):
            if tidy(choice.names[0]) == name:
                digest = digest_of(f"{number} {of_carried if choice.kept.bearer else of_all}".encode())
                numbered[choice.kept.item.id] = choice._replace(
                    number=number if len(alike) > 1 else None, ref=f"{choice.names[0]}@{digest[:8]}"
                )
    return [numbered[choice.kept.item.id] for choice in choices]


def _meant(txn: Transaction, choices: Sequence[Choice], which: Which) -> list[Choice]:
    if isinstance(which, int):
        if txn.seat:
            raise RefusedError("Name the item, such as torch or torch#2.")
        return [choice for choice in choices if choice.kept.item.id == which]
    if found := [choice for choice in choices if choice.answers_to(which) or choice.ref == which]:
        return found
    if numbered := _NUMBERED.fullmatch(which):
        alike = [choice for choice in choices if choice.answers_to(numbered[1])]
        return [choice for number, choice in enumerate(alike, 1) if number == int(numbered[2])]
    return []


def lying_named(txn: Transaction, items: Sequence[Item], which: Which) -> list[Item]:
    """Those of the items in one square that a command could mean."""
    return [choice.kept.item for choice in _meant(txn, _lying(txn, items, ""), which)]


def _not_found(creature: Creature, choices: Sequence[Choice], which: Which) -> RefusedError:
    if isinstance(which, int):
        return RefusedError(
            f"{creature.name} neither has that item nor can reach it. It may have been moved."
        )
    if ref := _REF.fullmatch(which):
        return RefusedError(f"That {ref[1]} has been moved or changed since it was shown. Choose it again.")
    numbered = _NUMBERED.fullmatch(which)
    if numbered and (alike := [str(choice) for choice in choices if choice.answers_to(numbered[1])]):
        return RefusedError(f"{creature.name} has no {which}, but only {listed(alike)}.")
    hint = suggest(which, [choice.names[0] for choice in choices]) if choices else "It carries nothing."
    return RefusedError(
        f'{creature.name} has no "{which}" within reach. {hint} It can be given one, or the GM can equip it.'
    )


def item_named(
    txn: Transaction,
    creature: Creature,
    which: Which,
    *pockets: Pocket,
    lit: bool | None = None,
    spent: bool = False,
) -> ItemAt:
    """The item, from the first of these places that has one. `lit` and `spent` say which to prefer."""
    choices = [choice for choice in choices_of(txn, creature) if choice.kept.item.kind != GRIP]
    choices = _as_counted(txn, creature, choices)
    meant = _meant(txn, choices, which)
    if not meant:
        raise _not_found(creature, choices, which)
    alike = (each for each in choices if each.number and each.answers_to(meant[0].names[0]))
    # The GM counts what lies on the floor by id, which must not become a player's order.
    keep_order(txn, creature, (each.kept.item for each in alike if each.kept.bearer or txn.seat))
    if not (found := [choice.kept for pocket in pockets for choice in meant if choice.pocket == pocket]):
        name = the(meant[0].names[0])
        problems = {
            "held": f"is holding {name} already.",
            "stowed": f"has {name} stowed, and not in hand. It can take it out with hold.",
            "near": f"is not carrying {name}. It can pick it up with take.",
        }
        raise RefusedError(f"{creature.name} {problems[meant[0].pocket]}")
    kept = min(
        found,
        key=lambda kept: (lit is not None and kept.item.lit != lit, (left_s(txn, kept.item) == 0) != spent),
    )
    return kept if kept.bearer else kept._replace(item=as_it_lies(txn, kept.floor, kept.item))
