"""What follows every step or edit: new facts, then sight, then knowledge, then what the change sets off."""

from collections.abc import Collection, Iterable
from itertools import compress

from gloam.play import dispelling
from gloam.play.ceilings import keep_to_their_sides, roof_under
from gloam.play.effects.ending import review_effects
from gloam.play.features.finding import find_features
from gloam.play.hands import can_touch
from gloam.play.item_places import GRIP, everything, rewrite
from gloam.play.narration import tell_act
from gloam.play.shroud_memory import follow_shroud
from gloam.play.snapshot import Snapshot
from gloam.play.stealth.noticing import Noticing
from gloam.play.time import fire
from gloam.play.transaction import Transaction
from gloam.play.world import pair_of
from gloam.scene import Creature
from gloam.scene.squares import in_feet


def settle(txn: Transaction, *, silent: Collection[int] = (), sneaking: Collection[int] = ()) -> None:
    """`silent` creatures have moved unheard by all, and `sneaking` ones unheard by other sides."""
    txn.previous = txn.now
    _end_overrides(txn)
    changed: set[int] = set()
    while changes := _refresh(txn):
        for old, new in changes:
            Noticing(txn, old, new, silent, sneaking).run()
            follow_shroud(txn, old, new)
            txn.follow_sight(old, new)
        for old, new in changes:
            fire.scorch(txn, old, new)
            fire.kindle(txn, new)
            find_features(txn, new)
            changed.update(compress(new.facts.arrays.index, new.facts.arrays.changed.tolist()))
        _end_grips(txn)
    _warn_of_falls(txn, map(txn.creature, sorted(changed)))


def _refresh(txn: Transaction) -> list[tuple[Snapshot | None, Snapshot]]:
    """Before anybody looks, fliers follow the roofs and spells end each other. So neither shows anything."""
    review_effects(txn)
    before, changes = txn.caches.snapshots, txn.caches.refresh()
    while any(
        (old and keep_to_their_sides(txn, old.facts, new.facts)) or dispelling.dispel(txn, new)
        for old, new in changes
    ):
        txn.caches.snapshots = before
        changes = txn.caches.refresh()
    return changes


def _end_grips(txn: Transaction) -> None:
    """A grip lasts while the two are side by side, with no barrier between them."""
    grips, creatures = txn.world.counters[GRIP], txn.world.creatures[""]
    held = {kept.item.id: kept for kept in everything(txn)} if grips else {}
    for id, victim_id in grips.items():
        kept, victim = held.get(id), creatures.get(victim_id)
        holder = kept.bearer if kept else None
        together = holder and victim and not victim.offstage and victim.floor == holder.floor
        if not (holder and victim and together and can_touch(txn, holder, victim)):
            txn.world.counters.put(GRIP, {id: None})
            if kept and holder:
                rewrite(txn, kept, None)
                tell_act(txn, "release", holder, " loses its grip.")


def _warn_of_falls(txn: Transaction, changed: Iterable[Creature]) -> None:
    """Z6: only the GM knows whether a flier hovers, or stands on something that the map does not show."""
    for flier in (each for each in changed if each.altitude and not each.offstage):
        was = txn.previous.creatures.get(flier.id)
        if was and txn.rules.is_awake(was) and not txn.rules.is_awake(flier):
            landing = roof_under(txn.layout(flier.floor), flier, flier.box)
            if drop := flier.altitude - landing:
                remedy = f"Unless it hovers, set its altitude to {in_feet(landing)}."
                txn.tell(None, "note", flier.name, f"{flier.name} would fall {in_feet(drop)}. {remedy}")


def _end_overrides(txn: Transaction) -> None:
    """The GM's override on a pair lasts until either moves, unless it is pinned."""
    now = txn.world.creatures[""]
    for key, override in txn.world.overrides[""].items():
        pairs = [(txn.previous.creatures.get(id), now.get(id)) for id in pair_of(key)]
        gone = any(not new or new.offstage for _, new in pairs)
        moved = any(old and new and not old.is_where(new) for old, new in pairs)
        parted = len({new.floor for _, new in pairs if new}) > 1
        if gone or parted or (moved and not override.pinned):
            txn.world.overrides.put("", {key: None})
            txn.stirred.setdefault(pair_of(key), None)
