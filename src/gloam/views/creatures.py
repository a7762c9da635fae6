"""The other creatures that a player knows of: seen, unseen, or last known."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from gloam.facts.situations import Situation
from gloam.geometry.raster import grown, overlap
from gloam.knowledge.awareness import Looks, as_placed
from gloam.play.actions.attack import usual_attack
from gloam.play.hit_points import is_bloodied
from gloam.play.narration import as_known
from gloam.play.player_rulings import is_seen_through, player_rulings
from gloam.play.reach import altitude_as_known
from gloam.play.stealth.believed import OwnExposure, own_result
from gloam.play.transaction import Transaction
from gloam.play.turns.known_turns import surprised_as_shown
from gloam.rulings.ruling import Ruling
from gloam.scene import NEUTRAL, Creature, Square, square_name
from gloam.views.types.player import Chunk, Marker, MarkerState, Side, You


def _side(viewer: Creature, side: str) -> Side:
    if side == viewer.side:
        return "ally"
    return "neutral" if NEUTRAL in (side, viewer.side) else "enemy"


def _marker(viewer: Creature, state: MarkerState, at: Square, looks: Looks | None) -> Marker:
    return {
        "state": state,
        "at": at,
        "square": square_name(at),
        "name": looks.name if looks else None,
        "size": looks.size if looks else 1,
        "side": _side(viewer, looks.side) if looks else None,
        "picture": looks.picture if looks else None,
    }


def held_light(txn: Transaction, creature: Creature) -> str | None:
    """The colour of the first light that it holds alight."""
    for item in creature.holds:
        if item.lit and (beam := txn.rules.beam(item)):
            return beam.color
    return None


def tell_height(txn: Transaction, viewer: Creature, other: Creature, view: Marker | You) -> None:
    if not txn.snapshots[other.floor].facts.has_heights or not view["at"]:
        return
    if feet := txn.cube_of(other).feet:
        view["feet"] = feet
    if other.altitude:
        box = (*view["at"], view["size"], view["size"])
        view["altitude"] = altitude_as_known(txn, viewer, other, box)


def _seen(txn: Transaction, viewer: Creature, other: Creature, ruling: Ruling | None) -> Marker:
    marker = _marker(viewer, "seen", other.at, Looks.of(other))
    marker["conditions"], marker["light"] = txn.rules.unaware_by(other), held_light(txn, other)
    marker["ruling"] = ruling
    if is_bloodied(other) and txn.world.setting.bloodied and not txn.rules.is_fallen(other):
        marker["bloodied"] = True
    return marker


def _odds(txn: Transaction, viewer: Creature, others: Sequence[Creature]) -> dict[int, Ruling]:
    """By id, the viewer's own ruling on the attack that it would usually make on each."""
    by_attack = defaultdict(list)
    for other in others:
        by_attack[usual_attack(txn, viewer, other)].append(other)
    return {
        other.id: ruling
        for attack, alike in by_attack.items()
        for other, ruling in zip(alike, player_rulings(txn, viewer, alike, attack), strict=True)
    }


def _last_known(txn: Transaction, viewers: Sequence[Creature], eyes: Creature) -> dict[int, Marker]:
    """By id, where the viewers lost each creature on the floor of `eyes`, but for those last seen down."""
    found: dict[int, Marker] = {}
    for viewer in viewers:
        for id, known in txn.now.knowledge.get(viewer.id, {}).items():
            if known.looks and known.looks.down:
                continue
            if known.last_known and known.floor == eyes.floor and (known.looks or id not in found):
                found[id] = _marker(eyes, "last known", known.last_known, known.looks)
    return found


def _tracked(
    txn: Transaction,
    viewers: Sequence[Creature],
    me: Creature | None,
    own: Collection[int],
    others: list[Creature],
) -> dict[int, Marker]:
    """By id, the markers of these creatures, whose squares are known."""
    now, eyes, found = txn.now, viewers[0], {}
    odds: dict[int, Ruling] = {}
    if me and others:
        seen = now.as_seen_by(me, "ranged")
        odds = _odds(txn, me, [it if (me.id, it.id) in seen else as_known(now, me, it) for it in others])
    for other in others:
        viewer, ruling = now.best_informed(viewers, other.id), odds.get(other.id)
        if other.id in own or now.state(viewer.id, other.id) == "seen":
            found[other.id] = marker = _seen(txn, eyes, other, ruling)
            if me and other.id in own:
                marker["name"], marker["side"], marker["yours"] = other.name, "ally", True
                marker["hiding"] = own_result(txn, other) is not None
        else:
            known = now.known(viewer.id, other.id)
            marker = _marker(eyes, "unseen", as_placed(viewer, other, known).at, known.looks)
            found[other.id] = marker = marker | {"ruling": ruling}
        tell_height(txn, eyes, other, marker)
    return found


def _reads_as(marker: Marker, other: Marker) -> bool:
    mine, theirs = marker.get("ruling"), other.get("ruling")
    if mine and theirs and mine.reads_as(theirs):
        return marker | {"ruling": theirs} == other
    return marker == other


class _Kept(NamedTuple):
    creature: Creature
    situation: Situation
    marker: Marker
    by_memory: bool
    """Its ruling may go by the walls or the heights that the viewer remembers."""

    def outlasts_learning(self, txn: Transaction, me: Creature) -> bool:
        """Whether it still holds, now that the viewer remembers other ground."""
        other, told = self.creature, self.marker.get("altitude")
        return not self.by_memory and not (told and told != altitude_as_known(txn, me, other, other.box))


class KeptMarkers:
    """The markers of those whom one creature saw, while all that they go by is the same."""

    def __init__(self) -> None:
        self._outlook: tuple[object, ...] = ()
        self._ground: Sequence[Chunk] = ()
        self._kept: dict[int, _Kept] = {}
        self._last: dict[int, Marker] = {}

    def still_true(self, txn: Transaction, me: Creature, ground: Sequence[Chunk]) -> dict[int, Marker]:
        """`ground` stands for its memory, by which it judges walls and heights."""
        now, world, facts = txn.now, txn.world, txn.snapshots[me.floor].facts
        surprised = surprised_as_shown(txn, world.shown_turns[""].get(me.id))
        outlook: tuple[object, ...] = (
            txn.rules,
            world.setting.bloodied,
            surprised,
            facts.layout.relief,
            facts.has_heights,
            bool(txn.memory(me).heights),
        )
        outlook += (*OwnExposure(txn, me).standing, [each.id for each in now.seat_of(me)])
        if outlook != self._outlook:
            self._outlook, self._kept = outlook, {}
        situations, creatures = now.as_seen_by(me, "ranged"), now.creatures
        self._kept = {
            id: kept
            for id, kept in self._kept.items()
            if creatures.get(id) is kept.creature and situations.get((me.id, id)) == kept.situation
        }
        if ground is not self._ground:
            self._ground = ground
            self._kept = {id: kept for id, kept in self._kept.items() if kept.outlasts_learning(txn, me)}
        return {id: kept.marker for id, kept in self._kept.items()}

    def steady(self, markers: dict[int, Marker]) -> dict[int, Marker]:
        """Each, or the last of its id if that reads the same, as most do after a step."""
        for id, marker in markers.items():
            if (last := self._last.get(id)) and last is not marker and _reads_as(marker, last):
                markers[id] = last
        self._last = markers
        return markers

    def keep(self, txn: Transaction, me: Creature, markers: dict[int, Marker]) -> None:
        now, beside = txn.now, grown(me.box, 1)
        situations = now.as_seen_by(me, "ranged")
        is_hiding = own_result(txn, me) is not None
        for id, marker in markers.items():
            other, situation = now.creatures[id], situations.get((me.id, id))
            # The kind of attack chooses among a large creature's squares, and these are the ranged ones.
            is_ranged = max(me.size, other.size) == 1 or not overlap(beside, other.box)
            if situation and "yours" not in marker and is_ranged:
                self._kept[id] = _Kept(other, situation, marker, is_hiding or is_seen_through(situation))


def creatures_known(
    txn: Transaction,
    viewers: Sequence[Creature],
    me: Creature | None,
    kept: KeptMarkers,
    ground: Sequence[Chunk],
) -> list[Marker]:
    """The best that any of the viewers knows of each creature, with the rulings of `me`, who is left out."""
    own = {each.id: each for each in (txn.now.seat_of(me) if me else viewers)}
    found = {id: it for id, it in _last_known(txn, [*own.values()], viewers[0]).items() if id not in own}
    same = kept.still_true(txn, me, ground) if me else {}
    others = [it for it in txn.now.tracked(viewers) if it.id not in same and not (me and it.id == me.id)]
    new = _tracked(txn, viewers, me, own, others)
    found = kept.steady(found | dict(sorted((same | new).items())))
    if me:
        kept.keep(txn, me, {id: found[id] for id in new})
    return sorted(
        found.values(),
        key=lambda it: (it["at"], it["state"], it["name"] or "", it["size"], it.get("feet", 0)),
    )
