"""The monster's guess (S7), so that what the GM knows does not become what the monster knows."""

from typing import Literal

from gloam.errors import RefusedError
from gloam.facts.ground import Cube
from gloam.facts.layout import squares_in
from gloam.geometry import walking
from gloam.geometry.raster import Raster, grown, overlap
from gloam.play import dice
from gloam.play.actions.attack import Strike, aim_name, caught_by, gap, resolve
from gloam.play.actions.command import Act, AttackKind, Name, Reach, action
from gloam.play.lookup import able_actor, standing_at, target_named
from gloam.play.reach import gaps_between, has_line, in_effect, in_effect_aloft
from gloam.play.routes import walls_for
from gloam.play.transaction import Transaction
from gloam.rules.answers import Attack
from gloam.scene import Creature, Square
from gloam.scene.squares import placed

_USUAL_RANGE = 10
_OUTCOMES = {"exact": "the right square", "near": "a near miss", "wide": "well wide"}


class GuessCommand(Act):
    """Have a monster guess where a hidden creature is, and attack there."""

    words = ("name", "target")
    for_players = False
    action: Literal["guess"]
    target: Name
    attack: AttackKind | None = None
    burst: Reach = 0
    range: Reach | None = None
    roll: int | None = None


def _range(kind: Attack, burst: int, reach: int | None) -> int:
    if kind == "close" and burst:  # It spreads from the monster, and so has no range but its own.
        return burst
    if kind == "melee":
        return reach or 1
    return reach if reach is not None else 1 if kind == "close" else _USUAL_RANGE


def _around(txn: Transaction, floor: str, origin: Cube, reach: int, level: float | None) -> Raster:
    """The squares in reach at a flier's level, or with none on the ground."""
    if level is None:
        return in_effect(txn, floor, origin, reach)
    return in_effect_aloft(txn, floor, origin, reach, level)


def _in_range(txn: Transaction, monster: Creature, kind: Attack, reach: int, level: float | None) -> Raster:
    if kind == "melee":  # It may first move up to the square.
        walls = walls_for(txn.layout(monster.floor), monster)
        return walking.distances(walls, squares_in(monster.box), monster.present_speed + reach)
    return _around(txn, monster.floor, txn.cube_of(monster), reach, level)


def _choices(txn: Transaction, aim: Strike, quarry: Creature, in_range: Raster) -> dict[str, list[Square]]:
    """The squares that each outcome may land on."""
    monster, burst = aim.attacker, aim.burst
    taken = {*quarry.squares, *monster.squares}

    def free(raster: Raster) -> list[Square]:
        return [(x, y) for x, y in raster.squares().tolist() if (x, y) not in taken]

    level = aim.feet if quarry.altitude else None
    near = free(_around(txn, monster.floor, txn.cube_of(quarry), max(burst, 1), level))
    if burst and aim.kind == "close":  # Whichever square in range is guessed, the same burst goes off.
        is_caught = quarry in caught_by(txn, aim)
        near = [square for square in near if bool(in_range.at(*square)) == is_caught]
        return {"exact": [aim.square], "near": near, "wide": [] if is_caught else free(in_range)}
    if burst:  # Sight need not be mutual, so ask again from where the attack would land.
        near = [at for at in near if quarry in caught_by(txn, aim._replace(square=at, origin=at, feet=level))]
    close_by = grown(quarry.box, max(burst, 1))
    return {
        "exact": [aim.square],
        "near": [square for square in near if in_range.at(*square)] or near,
        "wide": [square for square in free(in_range) if not overlap((*square, 1, 1), close_by)],
    }


@action
def guess(txn: Transaction, command: GuessCommand) -> None:
    monster, burst, table = able_actor(txn, command.name), command.burst, txn.rules.tables.guess
    quarry = target_named(txn, monster, command.target)
    if txn.now.tracks(monster.id, quarry.id):
        raise RefusedError(f"{monster.name} knows where {quarry.name} is, and need not guess. Use attack.")
    kind = command.attack or ("area" if burst else "ranged" if (command.range or 0) > 1 else "melee")
    chance = max(table.chance - table.per_square * txn.world.count("walked", quarry.id), table.least)
    roll = dice.roll(txn.world, monster.name, 100, command.roll)

    right = min(quarry.squares, key=lambda square: gap(monster, square))
    reach, feet = _range(kind, burst, command.range), txn.cube_of(quarry).feet
    level = feet if quarry.altitude else None  # A flier is sought at its own height.
    in_range = _in_range(txn, monster, kind, reach, level)
    choices = _choices(txn, Strike(monster, right, kind, burst=burst, feet=feet), quarry, in_range)
    rolled = 0 if roll <= chance else 1 if roll - chance < table.near else 2
    outcome = next(name for name in list(choices)[rolled::-1] if choices[name])
    square = choices[outcome][int(dice.stream(txn.world, monster.name).random() * len(choices[outcome]))]

    layout, own = txn.layout(monster.floor), txn.cube_of(monster)
    if outcome != "exact":
        feet = None if level is None else max(level, layout.ground.at(square))
    strike = Strike(monster, square, kind, square if burst and kind != "close" else None, burst, feet=feet)
    where = aim_name(strike, layout.ground.at(square))
    text = f"{monster.name} guesses {where} for {quarry.name}: {_OUTCOMES[outcome]}"
    text += f" ({roll} against a {chance}% chance)."
    is_in_range = in_range.at(*square) and gaps_between(layout.ground, own, strike.aim)[2] <= reach
    is_beside = gap(monster, square) <= reach and has_line(layout, own, strike.aim)
    ready = is_in_range and (kind != "melee" or is_beside)
    if not is_in_range:
        text += f" It cannot reach {where} from where it stands, so it must move before it attacks there."
    elif not ready:
        there = standing_at(txn.creatures_on(monster.floor), square)
        text += f" {there[0].name if there else 'Nobody'} is there. It may move up, and then attack {where}."
    txn.tell(None, "guess", monster.name, text, chance=chance, roll=roll, outcome=outcome, **placed(square))
    if ready:
        resolve(txn, strike)
