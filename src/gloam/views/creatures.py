"""The other creatures that a player knows of: seen, unseen, or last known."""

from collections.abc import Sequence

from gloam.knowledge.awareness import Looks
from gloam.play.beliefs import own_rulings
from gloam.play.finding import tracked_by
from gloam.play.state import Play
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


def _held_light(play: Play, creature: Creature) -> str | None:
    beams = (play.rules.beam(item) for item in creature.holds if item.lit)
    return next((beam.color for beam in beams if beam), None)


def _seen(play: Play, viewer: Creature, other: Creature) -> Json:
    shown = [condition for condition in other.conditions if condition in ("down", "asleep")]
    return _marker(viewer, "seen", other.at, Looks.of(other)) | {
        "conditions": shown,
        "light": _held_light(play, other),
    }


def creatures_known(play: Play, viewers: Sequence[Creature], *, rulings: bool) -> list[Json]:
    """The best that any of the viewers knows of each other creature."""
    now, found = play.now, {}
    for viewer in viewers:
        for id, known in now.knowledge.get(viewer.id, {}).items():
            if known.last_known and known.floor == viewer.floor:
                found[id] = _marker(viewer, "last known", known.last_known, known.looks)
    for viewer in viewers:
        tracked = tracked_by(play, viewer)
        odds = (
            [ruling.to_dict() for ruling in own_rulings(play, viewer, tracked)]
            if rulings
            else [None] * len(tracked)
        )
        for other, ruling in zip(tracked, odds, strict=True):
            if now.state(viewer.id, other.id) == "seen":
                found[other.id] = _seen(play, viewer, other) | {"ruling": ruling}
            elif found.get(other.id, {}).get("state") != "seen":
                marker = _marker(viewer, "unseen", other.at, now.known(viewer.id, other.id).looks)
                # To know where it is, is to know every square that it fills.
                found[other.id] = marker | {"size": other.size, "ruling": ruling}
    for viewer in viewers if not rulings else ():
        found[viewer.id] = _seen(play, viewer, viewer) | {"ruling": None}
    return sorted(
        found.values(),
        key=lambda marker: (marker["at"], marker["state"], marker["name"] or "", marker["size"]),
    )
