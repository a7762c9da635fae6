"""Rulings on creatures that are asked for by name. A player's tell only what that player may know."""

from typing import TYPE_CHECKING, NamedTuple, get_args

import numpy as np

from gloam.errors import InputError, unknown
from gloam.facts.ground import Cube
from gloam.play.lookup import SquareName, actor_named, place_named, square_near, target_named, tracked_by
from gloam.play.player_rulings import player_rulings
from gloam.play.transaction import Transaction
from gloam.rules.answers import Attack
from gloam.rulings.ruling import Ruling
from gloam.scene import Creature, Point
from gloam.text import tidy

if TYPE_CHECKING:
    from gloam.render.frame import RulingOverlay

CornerLine = tuple[Point, Point, bool]
"""Where it starts and ends, and whether it is blocked."""


def _aim(
    txn: Transaction, viewer: Creature | None, attack: str, origin: SquareName | None
) -> tuple[Attack, Cube | None]:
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
    return kind, Cube.at(square_near(txn, origin, viewer) if viewer else place_named(txn, origin).square)


class Pair(NamedTuple):
    """A viewer, its target, and the attack that is to be ruled on."""

    viewer: Creature
    target: Creature
    attack: Attack
    origin: Cube | None

    def ruling(self, txn: Transaction) -> Ruling:
        if txn.seat:
            return player_rulings(txn, self.viewer, [self.target], self.attack, self.origin, in_full=True)[0]
        referee = txn.now.referee(self.viewer.floor)
        rows = (np.array([referee.arrays.index[creature.id]]) for creature in (self.viewer, self.target))
        return referee.rulings(*rows, attack=self.attack, origin=self.origin)[0]

    def corner_lines(self, txn: Transaction) -> list[CornerLine]:
        referee = txn.now.referee(self.viewer.floor)
        return referee.corner_lines(self.viewer, self.target, attack=self.attack, origin=self.origin)

    def overlay(self, txn: Transaction) -> "RulingOverlay":
        """The ruling with the two boxes that it joins, and for the GM its corner lines."""
        from gloam.render.frame import RulingOverlay

        start = self.origin.box if self.origin else self.viewer.box
        if txn.seat:  # The size of what is only heard is a secret, so a player is shown just its square.
            return RulingOverlay(self.ruling(txn), (start, (*self.target.at, 1, 1)), [])
        return RulingOverlay(self.ruling(txn), (start, self.target.box), self.corner_lines(txn))


def pair_named(
    txn: Transaction, viewer: str, target: SquareName, attack: str, origin: SquareName | None
) -> Pair:
    one = actor_named(txn, viewer)
    return Pair(one, target_named(txn, one, target), *_aim(txn, one, attack, origin))


def see_all(txn: Transaction, viewer: str | None, attack: str, origin: SquareName | None) -> list[Ruling]:
    one = actor_named(txn, viewer) if viewer else None
    kind, square = _aim(txn, one, attack, origin)
    if one and txn.seat:
        return player_rulings(txn, one, tracked_by(txn, one), kind, square)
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
