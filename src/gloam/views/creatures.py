"""The other creatures that a player knows of: seen, unseen, or last known."""

from collections.abc import Sequence

from gloam.knowledge.awareness import Looks
from gloam.play.actions.attack import usual_attack
from gloam.play.lookup import tracked_by
from gloam.play.own_rulings import own_rulings
from gloam.play.transaction import Transaction
from gloam.scene import NEUTRAL, Creature, Square, square_name
from gloam.views.surroundings import Json


def _marker(viewer: Creature, state: str, at: Square, looks: Looks | None) -> Json:
    side = looks and (
        "ally"
        if looks.side == viewer.side
        else "neutral"
        if NEUTRAL in (looks.side, viewer.side)
        else "enemy"
    )
    return {
        "state": state,
        "at": list(at),
        "square": square_name(at),
        "name": looks and looks.name,
        "size": looks.size if looks else 1,
        "side": side,
        "picture": looks and looks.picture,
    }


def _held_light(txn: Transaction, creature: Creature) -> str | None:
    beams = (txn.rules.beam(item) for item in creature.holds if item.lit)
    return next((beam.color for beam in beams if beam), None)


def _seen(txn: Transaction, viewer: Creature, other: Creature) -> Json:
    shown = [condition for condition in other.conditions if condition in ("down", "asleep")]
    return _marker(viewer, "seen", other.at, Looks.of(other)) | {
        "conditions": shown,
        "light": _held_light(txn, other),
    }


def _odds(txn: Transaction, viewer: Creature, others: Sequence[Creature]) -> dict[int, Json]:
    """By id, the viewer's own ruling on the attack that it would usually make on each."""
    odds: dict[int, Json] = {}
    for attack in ("melee", "ranged"):
        if alike := [other for other in others if usual_attack(viewer, other) == attack]:
            rulings = own_rulings(txn, viewer, alike, attack)
            odds |= {other.id: ruling.to_dict() for other, ruling in zip(alike, rulings, strict=True)}
    return odds


def creatures_known(txn: Transaction, viewers: Sequence[Creature], *, rulings: bool) -> list[Json]:
    """The best that any of the viewers knows of each other creature."""
    now, found = txn.now, {}
    for viewer in viewers:
        for id, known in now.knowledge.get(viewer.id, {}).items():
            if known.last_known and known.floor == viewer.floor:
                found[id] = _marker(viewer, "last known", known.last_known, known.looks)
    for viewer in viewers:
        tracked = tracked_by(txn, viewer)
        odds = _odds(txn, viewer, tracked) if rulings else {}
        for other in tracked:
            ruling = odds.get(other.id)
            if now.state(viewer.id, other.id) == "seen":
                found[other.id] = _seen(txn, viewer, other) | {"ruling": ruling}
            elif found.get(other.id, {}).get("state") != "seen":
                marker = _marker(viewer, "unseen", other.at, now.known(viewer.id, other.id).looks)
                found[other.id] = marker | {"ruling": ruling}
    for viewer in viewers if not rulings else ():
        found[viewer.id] = _seen(txn, viewer, viewer) | {"ruling": None}
    return sorted(
        found.values(),
        key=lambda marker: (marker["at"], marker["state"], marker["name"] or "", marker["size"]),
    )
