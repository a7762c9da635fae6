"""Questions about a game as it stands. None of them changes it."""

from typing import Any, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from gloam.errors import InputError, RefusedError, unknown
from gloam.formats.notes import still_true
from gloam.game.core import Core
from gloam.play.lookup import (
    SquareName,
    actor_named,
    floor_named,
    place_named,
    square_near,
    target_named,
    tracked_by,
)
from gloam.play.own_examining import own_inspection
from gloam.play.own_rulings import own_rulings
from gloam.play.transaction import Transaction
from gloam.rules.answers import Attack, Reason
from gloam.rulings.examining import Inspection, inspect, light_map
from gloam.rulings.light_reasons import unreached, why_light
from gloam.rulings.ruling import Ruling
from gloam.scene import BARRIER_KINDS, Creature, Square, square_name
from gloam.scene.squares import placed
from gloam.tactics.believed import believe
from gloam.text import tidy
from gloam.views.player import party_view, player_view


class SquareLight(NamedTuple):
    """One square's light, and why."""

    square: Square
    light: str
    """In the rule set's own words."""
    value: int
    """From 0 to 100."""
    reasons: list[Reason]

    def to_dict(self) -> dict[str, Any]:
        return (
            self._asdict() | placed(self.square) | {"reasons": [reason._asdict() for reason in self.reasons]}
        )


def aim(
    txn: Transaction, viewer: Creature | None, attack: str, origin: SquareName | None
) -> tuple[Attack, Square | None]:
    """An attack's kind and origin, checked."""
    kinds: dict[str, Attack] = {kind: kind for kind in get_args(Attack)}
    if not (kind := kinds.get(tidy(attack))):
        raise unknown("kind of attack", attack, kinds)
    if origin is None:
        return kind, None
    if kind not in ("close", "area"):
        raise InputError(
            "Only close and area attacks have an origin. Ask for one of those, or leave the origin out."
        )
    return kind, square_near(txn, origin, viewer) if viewer else place_named(txn, origin).square


class Asking(Core):
    def see(
        self,
        viewer: str,
        target: SquareName,
        *,
        attack: str = "ranged",
        origin: SquareName | None = None,
        seat: str | None = None,
    ) -> Ruling:
        """The ruling on one pair. With a seat, it tells only what that player may know."""
        with self.reading(seat) as txn:
            one = actor_named(txn, viewer)
            other = target_named(txn, one, target)
            kind, square = aim(txn, one, attack, origin)
            if seat:
                return own_rulings(txn, one, [other], kind, square)[0]
            referee = txn.now.referee(one.floor)
            rows = (np.array([referee.arrays.index[creature.id]]) for creature in (one, other))
            return referee.rulings(*rows, attack=kind, origin=square)[0]

    def can_see(self, viewer: str, target: str) -> bool:
        with self.reading() as txn:
            one, other = actor_named(txn, viewer), actor_named(txn, target)
            return txn.now.state(one.id, other.id) == "seen"

    def see_all(
        self,
        viewer: str | None = None,
        *,
        attack: str = "ranged",
        origin: SquareName | None = None,
        seat: str | None = None,
    ) -> list[Ruling]:
        """A ruling on every pair that shares a floor, or on all that one viewer could look at."""
        with self.reading(seat) as txn:
            name = viewer or seat
            one = actor_named(txn, name) if name else None
            kind, square = aim(txn, one, attack, origin)
            if one and seat:
                return own_rulings(txn, one, tracked_by(txn, one), kind, square)
            rulings = []
            home = one.floor if one else place_named(txn, origin).floor if origin else None
            for floor in [home] if home else txn.floors:
                referee = txn.now.referee(floor)
                pairs = ~np.eye(len(referee.arrays.creatures), dtype=np.bool_)
                if one:
                    pairs[np.arange(len(pairs)) != referee.arrays.index[one.id]] = False
                viewers, targets = pairs.nonzero()
                rulings += referee.rulings(viewers, targets, attack=kind, origin=square)
            return rulings

    def light(self, square: SquareName) -> SquareLight:
        with self.reading() as txn:
            floor, at = place_named(txn, square)
            facts = txn.stages[floor].facts
            light = facts.lighting.at(at)
            level = txn.rules.level(light)
            return SquareLight(
                at, level.name, level.value, why_light(facts, txn.rules, at, light, square_name(at))
            )

    def light_map(self, floor: str | None = None) -> NDArray[np.uint8]:
        """Each square's light from 0 to 100 as the rules read it, indexed [x, y]."""
        with self.reading() as txn:
            return light_map(txn.stages[floor_named(txn, floor).name].facts, txn.rules)[0]

    def examine(
        self, viewer: str, square: SquareName, *, waive: bool = False, seat: str | None = None
    ) -> Inspection:
        """The penalty to a skill check on what is in a square (E7). With a seat, as that player knows it."""
        with self.reading(seat) as txn:
            one = actor_named(txn, viewer)
            stage, at = txn.stages[one.floor], square_near(txn, square, one)
            if not seat:
                return inspect(stage.facts, txn.rules, one, at, waive=waive)
            if waive:
                raise RefusedError("Only the GM can waive the shadow.")
            (believed,) = believe(txn, one, player_view(txn, one, self._chunk_cache)).txn.stages.values()
            return own_inspection(stage, believed, one, at)

    @property
    def notes(self) -> list[str]:
        """What the import said, and any sky or weather that reaches no square."""
        with self.reading() as txn:
            unlit = (note for stage in txn.stages.values() for note in unreached(stage.facts))
            return [*still_true(txn.world.setting.notes, txn.floors.values()), *unlit]

    def info(self, floor: str | None = None) -> dict[str, Any]:
        """A floor's size, and how many of each thing it has. `walls` counts segments."""
        with self.reading() as txn:
            stage = txn.stages[floor_named(txn, floor).name]
            scene, ground = stage.scene, stage.scene.floor
            openings = [barrier for barrier in scene.barriers if barrier.is_opening]
            doors = sum(barrier.kind.endswith("door") or barrier.kind == "portcullis" for barrier in openings)
            carried = (item for creature in scene.creatures for item in (*creature.holds, *creature.stowed))
            fixed = sum(len(b.points) - 1 for b in scene.barriers if BARRIER_KINDS[b.kind].opening)
            return {
                "title": self.title,
                "rules": txn.rules.name,
                "floor": ground.name,
                "floors": list(txn.floors),
                "size": [ground.width, ground.height],
                "walls": len(stage.facts.layout.shape.owners) - fixed,
                "doors": doors,
                "windows": len(openings) - doors,
                "lights": sum(map(txn.rules.is_light, (*scene.items, *carried))),
                "creatures": len(scene.creatures),
                "areas": len(scene.areas),
                "ambient": ground.ambient,
                "sky": ground.sky,
                "weather": ground.weather,
                "picture": ground.picture is not None,
                "clock_s": txn.world.clock_s,
                "notes": self.notes,
            }

    def view(self, seat: str) -> dict[str, Any]:
        """All that this creature's player may know, ready to send as JSON. Treat it as read-only."""
        with self.reading(seat) as txn:
            assert txn.seat
            return player_view(txn, txn.seat, self._chunk_cache)

    def party_view(self, floor: str | None = None) -> dict[str, Any]:
        """What the players' creatures on a floor know between them, in the same form."""
        with self.reading() as txn:
            return party_view(txn, floor_named(txn, floor).name, self._chunk_cache)
