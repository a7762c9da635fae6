"""Attacks on creatures and on squares (S5)."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

import numpy as np

from gloam.errors import InputError, RefusedError
from gloam.facts.ground import Cube, rounded
from gloam.geometry.raster import enclosing, grown, overlap
from gloam.knowledge.awareness import State
from gloam.play.actions.command import Act, AttackKind, Height, Reach, Where, action
from gloam.play.actions.ignite import set_alight
from gloam.play.consequences import settle
from gloam.play.effects.ending import end_on
from gloam.play.effects.turn_ends import end_due_effects
from gloam.play.lookup import able_actor, names_a_square, square_near, standing_at, target_named, tracked_by
from gloam.play.narration import as_known, called, sees, witnesses
from gloam.play.player_rulings import blind_rulings, player_rulings
from gloam.play.reach import (
    gaps_between,
    has_line,
    in_burst,
    in_effect,
    known_ground,
    known_under,
    knows_of_barrier,
    remembered_under,
)
from gloam.play.scene_checks import check_altitude
from gloam.play.stealth import hiding
from gloam.play.stealth.hearing import warn_of_waking
from gloam.play.stealth.noticing import known, locate
from gloam.play.transaction import Transaction
from gloam.rules.answers import Attack
from gloam.rulings.ruling import Ruling
from gloam.scene import Creature, Square, square_name
from gloam.scene.squares import how_high, in_feet, placed
from gloam.text import sentence

_WHATEVER = "whatever is there"
_UNAWARE = {"hidden": ", where it is {}", "unnoticed": ", unaware that it is there"}


class AttackCommand(Act):
    """Attack a creature or a square."""

    words = ("name", "target")
    action: Literal["attack"]
    target: Where
    attack: AttackKind | None = None
    origin: Where | None = None
    burst: Reach = 0
    fire: bool = False
    altitude: Height | None = None
    """Of what is attacked in a square, where that is not on the ground."""


class Strike(NamedTuple):
    """One attack, aimed."""

    attacker: Creature
    square: Square
    kind: Attack
    origin: Square | None = None
    burst: int = 0
    fire: bool = False
    feet: float | None = None
    """The height that it is aimed at. With none, it is aimed at the ground."""

    @property
    def aim(self) -> Cube:
        return Cube.at(self.square, self.feet)

    @property
    def centre(self) -> Cube | None:
        """Its origin, which is in the air if it is where the attack is aimed."""
        return self.origin and (self.aim if self.origin == self.square else Cube.at(self.origin))

    def start(self, txn: Transaction) -> Cube:
        """Where its cover is traced from, and where a burst spreads from."""
        return self.centre or txn.cube_of(self.attacker)

    def spreads_to(self, txn: Transaction, cube: Cube) -> bool:
        """Whether the burst is wide enough to catch what is there, walls aside, as far as the seat knows."""
        ground = known_ground(txn, self.attacker.floor, enclosing([self.start(txn).box, cube.box]))
        return in_burst(txn, ground, self.start(txn), cube, self.burst, is_point=bool(self.origin))


def gap(creature: Creature, square: Square) -> int:
    """The steps from a creature's nearest square to this one, walls aside."""
    return min(max(abs(x - square[0]), abs(y - square[1])) for x, y in creature.squares)


def usual_attack(txn: Transaction, attacker: Creature, target: Creature | Cube) -> Attack:
    if not overlap(grown(attacker.box, 1), target.box):
        return "ranged"
    if isinstance(target, Cube):
        ground = known_ground(txn, attacker.floor, target.box)
    else:
        ground = txn.layout(attacker.floor).ground
        target = ground.cube_of(target)
    return "melee" if max(gaps_between(ground, txn.cube_of(attacker), target)) <= 1 else "ranged"


def _aimed_at(txn: Transaction, creatures: Iterable[Creature], square: Square, feet: float) -> list[Creature]:
    """Of those who fill any of a square's cube at a height, whoever's feet are nearest its own."""
    rises = [(each, feet - (txn.cube_of(each).feet or 0)) for each in standing_at(creatures, square)]
    within = [(each, abs(rise)) for each, rise in rises if -1 < rise < each.size]
    return [each for each, gap in within if gap == min(gap for _, gap in within)]


def can_land(txn: Transaction, strike: Strike) -> bool:
    """Whether the attacker has line of effect to the attack's origin."""
    layout = txn.layout(strike.attacker.floor)
    return not strike.centre or has_line(layout, txn.cube_of(strike.attacker), strike.centre)


def _on_map(txn: Transaction, strike: Strike, square: Square) -> bool:
    """A player may aim past the edge of a map that they have not seen."""
    return bool(overlap((*square, 1, 1), txn.floors[strike.attacker.floor].box))


def caught_by(txn: Transaction, strike: Strike) -> list[Creature]:
    """Whoever is really there, the attacker's allies included."""
    start, floor = strike.start(txn), strike.attacker.floor
    if not _on_map(txn, strike, start.box[:2]):
        return []
    others = [other for other in txn.creatures_on(floor) if other.id != strike.attacker.id]
    layout = txn.layout(floor)
    if not strike.burst:
        return _aimed_at(txn, others, strike.square, layout.ground.column(strike.aim)[0])
    near = (
        o
        for o in others
        if in_burst(txn, layout.ground, start, txn.cube_of(o), strike.burst, is_point=bool(strike.origin))
    )
    return [
        other for other in near if has_line(layout, start, _within(txn.cube_of(other), start, strike.burst))
    ]


def _within(cube: Cube, start: Cube, reach: int) -> Cube:
    """The part of a large creature that a burst gets to."""
    return cube._replace(box=overlap(cube.box, grown(start.box, reach)) or cube.box)


def _squares_hit(txn: Transaction, strike: Strike) -> list[Square]:
    """F3: the whole of a burst, or else the one square, as far as barriers let the attack reach."""
    floor, square, start = strike.attacker.floor, strike.square, strike.start(txn)
    if not (_on_map(txn, strike, start.box[:2]) and can_land(txn, strike)):
        return []
    if not strike.burst:
        layout = txn.layout(floor)
        lands = _on_map(txn, strike, square) and layout.ground.column(strike.aim)[0] <= layout.ground.at(
            square
        )
        return [square] if lands and has_line(layout, start, strike.aim) else []
    spared = [] if strike.origin else strike.attacker.squares
    burst = in_effect(txn, floor, start, strike.burst, is_point=bool(strike.origin)).squares().tolist()
    return [(x, y) for x, y in burst if (x, y) not in spared]


def _odds(ruling: Ruling) -> str:
    """What the attacker rolls, and then what the target suffers, as the end of a sentence and another."""
    defence = ruling.verdict.effects.defence
    return f"{ruling.wording}. {sentence(ruling.target)} {defence}" if defence else ruling.wording


def _rulings(txn: Transaction, strike: Strike, targets: list[Creature]) -> list[Ruling]:
    referee = txn.now.referee(strike.attacker.floor)
    rows = np.array([referee.arrays.index[target.id] for target in targets], np.intp)
    viewers = np.full(len(rows), referee.arrays.index[strike.attacker.id])
    return referee.rulings(viewers, rows, attack=strike.kind, origin=strike.centre)


def aim_name(strike: Strike, ground: float) -> str:
    """Its square, and how far above this ground it is aimed."""
    altitude = 0 if strike.feet is None else rounded(max(strike.feet - ground, 0))
    return square_name(strike.square) + how_high(altitude)


def _tell_gm(txn: Transaction, strike: Strike, targets: list[Creature], rulings: list[Ruling]) -> None:
    name, data = strike.attacker.name, placed(strike.square)
    for target, ruling in zip(targets, rulings, strict=True):
        unaware = _UNAWARE.get(ruling.state, "").format(ruling.state_word)
        whom = f"{target.name} at {square_name(target.at)}{unaware}"
        text = f"{name} attacks {whom} ({strike.kind}): {_odds(ruling)}."
        txn.tell(None, "attack", name, text, target=target.name, ruling=ruling.to_dict(), **data)
    if not targets:
        why = "nobody is there" if can_land(txn, strike) else "a barrier is in the way"
        aim = aim_name(strike, txn.layout(strike.attacker.floor).ground.at(strike.square))
        text = f"{name} attacks {aim} ({strike.kind}), and misses: {why}."
        for other in standing_at(txn.creatures_on(strike.attacker.floor), strike.square):
            if other.altitude and other.id != strike.attacker.id:
                text += f" {other.name} is {in_feet(other.altitude)} up."
        txn.tell(None, "attack", name, text, target=None, **data)


def _own_odds(txn: Transaction, strike: Strike) -> list[tuple[Square, Ruling]]:
    """What the attacker's player knows: a ruling on each creature known to be caught, or else a blind one."""
    attacker, square, kind, _, burst, _, feet = strike
    known, origin = tracked_by(txn, attacker), strike.centre
    if burst:
        caught = [each for each in known if strike.spreads_to(txn, txn.cube_of(each))]
    else:
        level = remembered_under(txn, attacker, strike.aim.box) if feet is None else feet
        caught = _aimed_at(txn, known, square, level)[:1]
    rulings = player_rulings(txn, attacker, caught, kind, origin, rolling=True)
    odds = [(c.at, r) for c, r in zip(caught, rulings, strict=True) if not burst or r.cover != "total"]
    start = strike.start(txn)
    aim = Cube.at(start.box[:2], start.feet) if burst else strike.aim
    state: State = "hidden" if txn.rules.hiding.by_degrees else "unseen"
    return odds or [(aim.box[:2], blind_rulings(txn, attacker, [(_WHATEVER, aim)], kind, origin, state)[0])]


def _burst_name(strike: Strike) -> str:
    centre = f"at {square_name(strike.origin)}" if strike.origin else f"around {strike.attacker.name}"
    return f"a burst of {strike.burst} {centre}"


def _tell_attacker(txn: Transaction, strike: Strike) -> None:
    """S5: a wrong square looks to the attacker like any other miss."""
    name = strike.attacker.name
    for square, ruling in _own_odds(txn, strike):
        text = f"{name} attacks {ruling.target} at {square_name(square)}: {_odds(ruling)}."
        if ruling.target == _WHATEVER:
            aim = _burst_name(strike) if strike.burst else square_name(square)
            if txn.seat and not strike.burst:  # The GM's altitude counts from ground that may be unseen.
                aim = aim_name(strike, remembered_under(txn, strike.attacker, strike.aim.box))
            text = (
                f"{name} attacks {aim}, knowing of nobody there: {_odds(ruling)}. The GM will say if it hits."
            )
        txn.tell(strike.attacker, "attack", name, text, ruling=ruling.to_dict(), **placed(strike.square))


def _tell_onlookers(txn: Transaction, strike: Strike, reached: dict[int, Ruling]) -> None:
    attacker = strike.attacker
    for listener in txn.listeners:
        unplaced = not txn.rules.is_awake(listener) or txn.shroud(attacker.floor).hides(listener, attacker)
        if listener.id in reached and unplaced:
            txn.tell(listener, "attack", None, f"Something attacks {listener.name}.")
        elif listener.id in reached:
            name, at = called(txn.now, listener, attacker), as_known(txn.now, listener, attacker).at
            text = sentence(f"{name} attacks {listener.name} from {square_name(at)}.")
            if defence := reached[listener.id].verdict.effects.defence:
                text += f" {listener.name} {defence}."
            txn.tell(listener, "attack", None, text, **placed(at))
    for listener in witnesses(txn, attacker):
        seat = txn.now.seat_of(listener)
        is_told = listener.id == attacker.id or any(
            own.id in reached and txn.rules.is_awake(own) for own in seat
        )
        if not is_told and sees(txn, listener, attacker):
            shown = any(txn.now.shows(own.id, attacker.floor, strike.square) for own in seat)
            aim = f" {square_name(strike.square)}" if shown else ""
            txn.tell(listener, "attack", attacker.public_name, f"{attacker.public_name} attacks{aim}.")


def resolve(txn: Transaction, strike: Strike, named: Creature | None = None) -> None:
    """Rule on an attack while any hiding still holds, and then reveal the attacker (S4)."""
    targets = caught_by(txn, strike) if can_land(txn, strike) else []
    if named and not strike.burst:
        targets = [target for target in targets if target.id == named.id] or targets
    end_due_effects(txn, secretly=not any(target.has_player for target in targets))
    rulings = _rulings(txn, strike, targets)
    _tell_gm(txn, strike, targets, rulings)
    if strike.attacker in txn.listeners:
        _tell_attacker(txn, strike)
    hiding.after_act(txn, strike.attacker, "attacks")
    if end_on(txn, strike.attacker, "attack"):
        settle(txn)
    reached = {
        target.id: ruling
        for target, ruling in zip(targets, rulings, strict=True)
        if ruling.cover != "total" and not txn.rules.is_fallen(target)
    }
    for target in map(txn.creature, reached):
        if known(txn, target, strike.attacker).state != "hidden":
            locate(txn, target, strike.attacker)
    warn_of_waking(txn, map(txn.creature, reached))
    _tell_onlookers(txn, strike, reached)
    if strike.fire:
        set_alight(txn, strike.attacker.floor, _squares_hit(txn, strike))


def _check_line(txn: Transaction, attacker: Creature, origin: Cube | None, end: Cube) -> None:
    start = origin or txn.cube_of(attacker)
    if txn.seat:
        blocked = knows_of_barrier(txn, attacker, start, end)
    else:
        blocked = not has_line(txn.layout(attacker.floor), start, end)
    if blocked:
        name = square_name(origin.box[:2]) if origin else attacker.name
        raise RefusedError(f"A barrier lies between {name} and {square_name(end.box[:2])}. Move first.")


def _plainly_at(txn: Transaction, strike: Strike) -> list[Creature]:
    """Whoever is in the square, or for a player whoever is seen there."""
    viewer = strike.attacker.id
    return [c for c in caught_by(txn, strike) if not txn.seat or txn.now.state(viewer, c.id) == "seen"]


def _check_aim(txn: Transaction, strike: Strike, target: Creature | None) -> None:
    """Refuse an attack that cannot land. A player is refused only on what their creature knows (S5)."""
    attacker = strike.attacker
    if target and not txn.now.tracks(attacker.id, target.id):
        raise RefusedError(
            f"{attacker.name} does not know where {target.name} is, so it cannot be targeted. "
            f"Name a square, or let the dice pick one with: guess {attacker.name} {target.name}"
        )
    if strike.burst and not strike.spreads_to(txn, txn.cube_of(target) if target else strike.aim):
        name = square_name(strike.square)
        if target:
            name = called(txn.now, attacker, target) if txn.seat else target.name
        raise RefusedError(
            sentence(f"{name} is outside {_burst_name(strike)}. Widen the burst, or give it another origin.")
        )
    if strike.centre:
        _check_line(txn, attacker, None, strike.centre)
    if strike.burst and not target:
        if not strike.origin:
            _check_line(txn, attacker, None, strike.aim)
        return
    if not (targets := [target] if target else _plainly_at(txn, strike)):
        _check_line(txn, attacker, strike.centre, strike.aim)
        return
    if txn.seat:
        rulings = player_rulings(txn, attacker, targets, strike.kind, strike.centre)
    else:
        rulings = _rulings(txn, strike, targets)
    if all(ruling.cover == "total" for ruling in rulings):
        raise RefusedError(f"{rulings[0].target} has total cover, which allows no attack. Move first.")


def _may_be_a_foe(txn: Transaction, attacker: Creature, other: Creature) -> bool:
    """Of another side, and on its feet. A player can tell only by sight."""
    if txn.seat and txn.now.state(attacker.id, other.id) != "seen":
        return True
    return other.side != attacker.side and not txn.rules.is_fallen(other)


def _height_aimed_at(
    txn: Transaction, attacker: Creature, square: Square, altitude: float | None
) -> float | None:
    """That of the altitude, or of whoever the attacker knows is there. With none, the lowest foe is meant."""
    if not (altitude or txn.snapshots[attacker.floor].facts.has_heights):
        return None
    there = standing_at(tracked_by(txn, attacker), square)
    if altitude is None:
        foes = [each for each in there if _may_be_a_foe(txn, attacker, each)]
        return min((txn.cube_of(each).feet or 0 for each in foes or there), default=None)
    feet = known_under(txn, attacker.floor, (*square, 1, 1)) + altitude
    if meant := _aimed_at(txn, there, square, feet):
        return txn.cube_of(meant[0]).feet
    return feet if altitude else None


@action
def attack(txn: Transaction, command: AttackCommand) -> None:
    attacker, target = able_actor(txn, command.name), None
    check_altitude("The attack", command.altitude or 0)
    if names_a_square(command.target):
        square = square_near(txn, command.target, attacker)
        feet = _height_aimed_at(txn, attacker, square, command.altitude)
    else:
        target = target_named(txn, attacker, command.target)
        square = min(as_known(txn.now, attacker, target).squares, key=lambda each: gap(attacker, each))
        feet = txn.cube_of(target).feet
        if command.attack == "close" and command.burst and not txn.now.tracks(attacker.id, target.id):
            target = None  # It is aimed at nobody, so the attacker need not know who is there.
        elif txn.seat and not txn.now.tracks(attacker.id, target.id):
            target = None  # Only a companion has found it, so this is an attack on its square.
    usual = "area" if command.burst else usual_attack(txn, attacker, target or Cube.at(square, feet))
    kind = command.attack or usual
    if (command.origin or command.burst) and kind not in ("close", "area"):
        raise InputError("Only close and area attacks have an origin or a burst. Make it one of those.")
    centre = square if command.burst and kind == "area" else None
    origin = square_near(txn, command.origin, attacker) if command.origin else centre
    strike = Strike(attacker, square, kind, origin, command.burst, command.fire, feet)
    _check_aim(txn, strike, target)
    resolve(txn, strike, target)
