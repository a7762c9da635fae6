"""The items that a player's creature sees lying on the floor, and those that it has lost sight of there.

Memory lets it feel for a lantern that has just gone out. It holds only what the creature perceived, so an
item that is taken in the dark is still believed to be there.
"""

from collections.abc import Sequence

from gloam.geometry.raster import Box, Raster, overlap
from gloam.knowledge.seen_walls import VisibleGround
from gloam.play.ceilings import is_over_a_roof, roof_altitude
from gloam.play.item_places import carried_by
from gloam.play.lying_items import lies_at
from gloam.play.snapshot import Snapshot
from gloam.play.transaction import Transaction
from gloam.play.world import square_key
from gloam.scene import Creature, Item
from gloam.scene.squares import centre_of

_IS_LIGHT = 1 << 20
"""Above every `square_key`."""
_ON_A_ROOF = 1 << 21


def _is_seen_from_above(item: Item, grounds: Sequence[VisibleGround]) -> bool:
    """For one that lies on a roof."""
    return any(ground.shows_roof(lies_at(item)) for ground in grounds)


def items_seen(snapshot: Snapshot, seen: Raster, grounds: Sequence[VisibleGround]) -> list[Item]:
    """In the `seen` squares, and on the roofs that the `grounds` show. To see one is not to see the other."""
    lying, layout = snapshot.items, snapshot.facts.layout
    found = [
        item for item in lying.in_spaces(seen, layout.walls("sight")) if not is_on_a_roof(snapshot, item)
    ]
    if layout.relief and any(ground.look_down for ground in grounds):
        on_roofs = (item for item in lying.within(layout.relief.rooftops) if is_on_a_roof(snapshot, item))
        found += [item for item in on_roofs if _is_seen_from_above(item, grounds)]
    return found


def is_on_a_roof(snapshot: Snapshot, item: Item) -> bool:
    return is_over_a_roof(snapshot.facts.layout, (*lies_at(item), 1, 1), item.altitude)


def _group(creature: Creature, kind: str = "") -> str:
    """The counters of this name hold, by its id, each remembered item's `square_key` and flags."""
    return f"item/{creature.id}/{creature.floor}/{kind}"


def remember_item(txn: Transaction, creature: Creature, item: Item) -> None:
    if creature.has_player:
        memory = square_key(lies_at(item)) + (_IS_LIGHT if txn.rules.is_light(item) else 0)
        if is_on_a_roof(txn.snapshots[creature.floor], item):
            memory += _ON_A_ROOF
        txn.world.counters.put(_group(creature, item.kind), {item.id: memory})


def items_remembered(txn: Transaction, creature: Creature, near: Box | None = None) -> list[Item]:
    """What it believes to lie out of sight, on its floor or in a box. It knows just each kind and square."""
    prefix, shroud, items = _group(creature), txn.shroud(creature.floor), []
    for group, memories in txn.world.counters.groups.items():
        for id, memory in memories.items() if group.startswith(prefix) else ():
            square, is_light = divmod(memory % _IS_LIGHT, 1 << 10), int(bool(memory & _IS_LIGHT))
            if near and not overlap(near, (*square, 1, 1)):
                continue
            roof = roof_altitude(txn.layout(creature.floor), (*square, 1, 1)) if memory & _ON_A_ROOF else 0
            kind, point = group.removeprefix(prefix), centre_of(square)
            items.append(Item(kind, point=point, lit=False, dim=is_light, id=id, altitude=roof or 0))
    return [item for item in items if lies_at(item) not in shroud]


def is_seen_gone(remembered: Item, seen: Raster, grounds: Sequence[VisibleGround]) -> bool:
    """Whether sight overrules the memory."""
    if remembered.altitude:
        return _is_seen_from_above(remembered, grounds)
    return bool(seen.at(*lies_at(remembered)))


def times_exchanged(txn: Transaction, creature: Creature, kind: str) -> int:
    """How often it has gained or parted with an item of this kind."""
    return txn.world.count(f"exchanged/{kind}", creature.id)


def _count_exchanges(txn: Transaction, creature: Creature) -> None:
    before = txn.start.creatures.get(creature.id, creature)
    if before.holds is creature.holds and before.stowed is creature.stowed:
        return
    had, has = ({(kept.item.id, kept.item.kind) for kept in carried_by(each)} for each in (before, creature))
    for _, kind in had ^ has:
        txn.world.add(f"exchanged/{kind}", key=creature.id)


def _forget_what_is_known(txn: Transaction, creature: Creature, now: VisibleGround) -> None:
    """Memory is not needed for what the creature carries or sees, and is wrong about a square seen empty."""
    if remembered := items_remembered(txn, creature):
        known = {item.id for item in items_seen(txn.snapshots[creature.floor], now.seen, [now])}
        known |= {kept.item.id for kept in carried_by(creature)}
        for item in remembered:
            if item.id in known or is_seen_gone(item, now.seen, [now]):
                txn.world.counters.put(_group(creature, item.kind), {item.id: None})


def _lost_from_sight(txn: Transaction, creature: Creature, now: VisibleGround) -> list[Item]:
    """What it saw as the command began, and which lies there still, out of its sight."""
    lying = txn.world.items[creature.floor]
    before = txn.start.visible_ground(creature.id) if lying else None
    if (
        not before
        or before.creature.floor != creature.floor
        or (before.seen is now.seen and before.look_down is now.look_down)
    ):
        return []
    then = txn.start.snapshots[creature.floor]
    return [
        item
        for item in items_seen(then, before.seen, [before])
        if not (now.shows_roof if is_on_a_roof(then, item) else now.shows)(lies_at(item))
        and item.id in lying
        and lying[item.id].point == item.point
    ]


def remember_items(txn: Transaction) -> None:
    """At the end of a command, bring each player's memory of items up to date."""
    for creature in txn.listeners:
        _count_exchanges(txn, creature)
        if ground := txn.now.visible_ground(creature.id):
            _forget_what_is_known(txn, creature, ground)
            for item in _lost_from_sight(txn, creature, ground):
                remember_item(txn, creature, item)
