"""Lights that gutter, and then go out, as their fuel is used (H3)."""

from dataclasses import replace

from gloam.play.item_places import ItemAt, everything, rewrite
from gloam.play.lying_items import lies_at
from gloam.play.narration import tell_act, tell_seen
from gloam.play.time.fuel import WARNING_SHARE, Clock, clock_of, left_s, switched
from gloam.play.transaction import Transaction
from gloam.scene import square_name
from gloam.scene.durations import duration_name
from gloam.text import sentence, the


def burning(txn: Transaction, clock: Clock) -> list[tuple[int, ItemAt]]:
    """Each lit light that burns by this clock, with the seconds until it warns or goes out."""
    due = []
    for kept in everything(txn):
        item = kept.item
        if item.lit and (burn_s := txn.rules.burn_s(item)) and clock_of(txn, item) == clock:
            margin_s = 0 if item.warned else burn_s // WARNING_SHARE
            due.append((max((left_s(txn, item) or 0) - margin_s, 0), kept))
    return due


def burn_down(txn: Transaction, kept: ItemAt) -> None:
    """A light whose time has come gutters if it has fuel left, and else goes out."""
    item = kept.item if left_s(txn, kept.item) else switched(txn, kept.item, lit=False)
    rewrite(txn, kept, replace(item, warned=True))


def tell_burning_down(txn: Transaction, kept: ItemAt) -> None:
    item, left = kept.item, left_s(txn, kept.item)
    kind, does = ("guttering", f"gutters: {duration_name(left)} left") if left else ("out", "goes out")
    if kept.bearer:
        shown = None if left or kept.stowed else f"'s {item.kind} goes out."
        tell_act(txn, kind, kept.bearer, f"'s {item.title} {does}.", seen=shown)
    elif left:
        txn.tell(None, kind, None, sentence(f"{the(item.title)} at {square_name(lies_at(item))} {does}."))
    else:
        tell_seen(txn, kind, kept.floor, [lies_at(item)], lambda at: f"The {item.kind} at {at} {does}.")
