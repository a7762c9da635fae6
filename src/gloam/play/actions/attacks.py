"""Attacks on creatures and on squares (S5), and the monster's guess (S7)."""

from typing import Any

import numpy as np

from gloam.errors import InputError, RefusedError
from gloam.facts.layout import squares_in
from gloam.geometry import field, walking
from gloam.geometry.raster import Raster, grown, overlap
from gloam.play import commands, dice, stealth
from gloam.play.actions.moving import check_able
from gloam.play.beliefs import blind_rulings, own_rulings
from gloam.play.events import placed
from gloam.play.finding import actor_named, names_a_square, square_near, standing_at, target_named, tracked_by
from gloam.play.noticing import locate
from gloam.play.state import Play
from gloam.play.telling import called, sees
from gloam.rules.naming import sentence
from gloam.rules.ruling import Ruling
from gloam.rules.verdicts import Attack
from gloam.scene import Creature, Square, square_name

_USUAL_RANGE = 10


def _gap(creature: Creature, square: Square) -> int:
    return max(
        max(at - to, to - (at + creature.size - 1), 0) for at, to in zip(creature.at, square, strict=True)
    )


def in_effect(play: Play, floor: str, origins: list[Square], reach: int) -> Raster:
    """The squares within reach that have less than total cover from any of the origins."""
    layout = play.stages[floor].facts.layout
    found = field.field_of_view(layout.walls("cover"), np.array(origins), reach)
    return found._replace(cells=found.cells & ~layout.shape.solid.within(found.box).cells)


def _caught(play: Play, attacker: Creature, square: Square, burst: int) -> list[Creature]:
    others = [c for c in play.stages[attacker.floor].facts.cast.creatures if c.id != attacker.id]
    if not burst or not overlap((*square, 1, 1), play.floors[attacker.floor].box):
        return standing_at(others, square)
    area = in_effect(play, attacker.floor, [square], burst)
    return [other for other in others if any(area.at(*each) for each in other.squares)]


def _rulings(
    play: Play, attacker: Creature, targets: list[Creature], kind: Attack, origin: Square | None
) -> list[Ruling]:
    referee = play.now.referee(attacker.floor)
    rows = np.array([referee.cast.index[target.id] for target in targets], np.intp)
    return referee.rulings(
        np.full(len(rows), referee.cast.index[attacker.id]), rows, attack=kind, origin=origin
    )


def _own_odds(
    play: Play, attacker: Creature, square: Square, kind: Attack, origin: Square | None
) -> tuple[str, Ruling]:
    """What the attacker's player is told, which is the same whether or not the square is empty (S5)."""
    where = square_name(square)
    if known := standing_at(tracked_by(play, attacker), square):
        ruling = own_rulings(play, attacker, known[:1], kind, origin)[0]
        return f"{attacker.name} attacks {ruling.target} at {where}: {ruling.summary}.", ruling
    ruling = blind_rulings(play, attacker, [(f"whatever is at {where}", square)], kind, origin)[0]
    return f"{attacker.name} attacks {where}, blind: {ruling.summary}. The GM will say if it hits.", ruling


def resolve(
    play: Play,
    attacker: Creature,
    square: Square,
    kind: Attack,
    origin: Square | None,
    burst: int,
    only: Creature | None = None,
) -> None:
    """Rule on an attack while any hiding still holds, and then reveal the attacker (S4)."""
    targets = (
        [only]
        if only and not burst
        else _caught(play, attacker, (origin or square) if burst else square, burst)
    )
    rulings, where = _rulings(play, attacker, targets, kind, origin), square_name(square)
    for target, ruling in zip(targets, rulings, strict=True):
        blind = {"hidden": ", where it is hidden", "unnoticed": ", unaware that it is there"}.get(
            ruling.state, ""
        )
        text = f"{attacker.name} attacks {target.name} at {square_name(target.at)}{blind} ({kind}): {ruling.summary}."
        play.tell(
            None, "attack", attacker.name, text, target=target.name, ruling=ruling.to_dict(), **placed(square)
        )
    if not targets:
        text = f"{attacker.name} attacks {where} ({kind}), and misses: nobody is there."
        play.tell(None, "attack", attacker.name, text, target=None, **placed(square))
    if attacker in play.listeners:
        text, own = _own_odds(play, attacker, square, kind, origin)
        play.tell(attacker, "attack", attacker.name, text, ruling=own.to_dict(), **placed(square))
    stealth.reveal(play, attacker, "attacks")
    hit = [
        t
        for t, ruling in zip(targets, rulings, strict=True)
        if ruling.cover != "total" and "down" not in t.conditions
    ]
    for target in hit:
        locate(play, target, attacker)
    for listener in play.listeners:
        if listener in hit:
            text = sentence(
                f"{called(play.now, listener, attacker)} attacks {listener.name} from {square_name(attacker.at)}."
            )
            play.tell(listener, "attack", None, text, **placed(attacker.at))
        elif listener.id != attacker.id and sees(play, listener, attacker):
            aim = f" {where}" if play.now.shows(listener.id, attacker.floor, square) else ""
            play.tell(listener, "attack", attacker.public_name, f"{attacker.public_name} attacks{aim}.")


def attack(play: Play, command: commands.Strike) -> None:
    attacker, target = actor_named(play, command.name), None
    check_able(attacker)
    if names_a_square(command.target):
        square = square_near(play, command.target, attacker)
    else:
        target = target_named(play, attacker, command.target)
        square = (
            min(target.squares, key=lambda each: _gap(attacker, each))
            if play.now.state(attacker.id, target.id) == "seen"
            else target.at
        )
    kind = command.attack or (
        "area" if command.burst else "melee" if _gap(attacker, square) <= 1 else "ranged"
    )
    if (command.origin or command.burst) and kind not in ("close", "area"):
        raise InputError("Only close and area attacks have an origin or a burst. Add --attack area.")
    origin = (
        square_near(play, command.origin, attacker) if command.origin else square if command.burst else None
    )
    if origin and not overlap((*origin, 1, 1), play.floors[attacker.floor].box):
        origin = None
    if target and not play.now.tracks(attacker.id, target.id):
        raise RefusedError(
            f"{attacker.name} does not know where {target.name} is, so it cannot be targeted. "
            f'Name a square, or let the monster pick one with: guess "{attacker.name}" "{target.name}"'
        )
    if target:
        odds = own_rulings if play.seat else _rulings
        if (ruling := odds(play, attacker, [target], kind, origin)[0]).cover == "total":
            raise RefusedError(
                f"{ruling.target} has total cover from {attacker.name}, which allows no attack. Move first."
            )
    resolve(play, attacker, square, kind, origin, command.burst, target)


def _in_range(play: Play, monster: Creature, kind: Attack, burst: int, reach: int | None) -> Raster:
    if kind == "melee":  # It may first move up to the square.
        walls = play.stages[monster.floor].facts.layout.walls("movement")
        return walking.distances(
            walls, squares_in(monster.box), monster.speed + 1 if reach is None else reach
        )
    usual = burst + 1 if kind == "close" else _USUAL_RANGE
    return in_effect(play, monster.floor, monster.squares, usual if reach is None else reach)


def guess(play: Play, command: commands.Guess) -> None:
    monster = actor_named(play, command.name)
    check_able(monster)
    quarry, burst, table = target_named(play, monster, command.target), command.burst, play.rules.tables.guess
    if play.now.tracks(monster.id, quarry.id):
        raise RefusedError(f"{monster.name} knows where {quarry.name} is, and need not guess. Use attack.")
    kind = command.attack or ("area" if burst else "ranged" if (command.range or 0) > 1 else "melee")
    chance = max(table.chance - table.per_square * play.world.count("walked", quarry.id), table.least)
    roll = dice.roll(play.world, monster.name, 100, command.roll)

    in_range = _in_range(play, monster, kind, burst, command.range)
    beside = in_effect(play, monster.floor, quarry.squares, max(burst, 1))
    taken = {*quarry.squares, *monster.squares}
    near = [(x, y) for x, y in beside.squares().tolist() if (x, y) not in taken]
    if burst:  # Sight need not be mutual, so ask again from where the attack would land.
        near = [square for square in near if quarry in _caught(play, monster, square, burst)]
    near = [square for square in near if in_range.at(*square)] or near
    catches = grown(quarry.box, max(burst, 1))
    wide = [
        (x, y)
        for x, y in in_range.squares().tolist()
        if (x, y) not in taken and not overlap((x, y, 1, 1), catches)
    ]
    exact = [min(quarry.squares, key=lambda square: _gap(monster, square))]
    choices = [("exact", exact), ("near", near), ("wide", wide)]
    wanted = 0 if roll <= chance else 1 if roll - chance < table.near else 2
    outcome, squares = next(choice for choice in choices[wanted::-1] if choice[1])
    square = squares[int(dice.stream(play.world, monster.name).random() * len(squares))]

    must_close = kind == "melee" and _gap(monster, square) > 1
    there = standing_at(play.stages[monster.floor].facts.cast.creatures, square)
    result = {"exact": "the right square", "near": "a near miss", "wide": "well wide"}[outcome]
    text = f"{monster.name} guesses {square_name(square)} for {quarry.name}, {result} ({roll} against {chance}%)."
    if must_close:
        text += f" {there[0].name if there else 'Nobody'} is there. It may move up, and then attack {square_name(square)}."
    data: dict[str, Any] = {"chance": chance, "roll": roll, "outcome": outcome, **placed(square)}
    play.tell(None, "guess", monster.name, text, **data)
    if not must_close:
        resolve(play, monster, square, kind, square if burst else None, burst)
