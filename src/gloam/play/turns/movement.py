"""Adding up a creature's moves over a turn, and keeping players to their own turns (T3)."""

import math
from collections.abc import Sequence
from itertools import pairwise

from gloam.errors import RefusedError
from gloam.play.transaction import Transaction
from gloam.play.turns.fight import Moved
from gloam.play.turns.known_turns import has_the_turn
from gloam.scene import Creature, Square
from gloam.scene.squares import in_feet


def moved_so_far(txn: Transaction, creature: Creature) -> Moved | None:
    """None if it is in no fight."""
    fight = txn.world.fight
    is_fighting = fight and fight.place_of(creature.id) is not None
    return txn.world.moved[""].get(creature.id, Moved()) if is_fighting else None


def is_confined(txn: Transaction, creature: Creature) -> bool:
    """Whether its player must wait for its turn to move it."""
    return (
        txn.world.setting.confine
        and creature.id in txn.world.shown_turns[""]
        and not has_the_turn(txn, creature)
    )


def check_may_move(txn: Transaction, creature: Creature) -> None:
    if txn.seat and txn.world.setting.frozen:
        raise RefusedError("The GM has locked movement. Wait until it is unlocked.")
    if txn.seat and is_confined(txn, creature):
        raise RefusedError(f"It is not {creature.name}'s turn. Wait for it, or ask the GM.")


def resume_move(txn: Transaction, creature: Creature) -> Moved:
    """The move that this one carries on. Whoever spotted the creature in it cannot be hidden from (S4)."""
    moved = moved_so_far(txn, creature) or Moved()
    txn.exposed.update((observer, creature.id) for observer in moved.found_by)
    return moved


def _diagonals(txn: Transaction, trail: Sequence[Square]) -> int:
    return (
        sum(a[0] != b[0] and a[1] != b[1] for a, b in pairwise(trail)) if txn.rules.params.alternating else 0
    )


def length_of(txn: Transaction, creature: Creature, trail: Sequence[Square]) -> int:
    """The squares of movement that a walk from the first of these takes. Diagonals add up over a turn."""
    odd = (moved_so_far(txn, creature) or Moved()).diagonals % 2
    return len(trail) - 1 + (odd + _diagonals(txn, trail)) // 2


def sneak_ends(txn: Transaction, creature: Creature, trail: Sequence[Square]) -> list[int]:
    """The places in a trail at which each sneaking move ends, where each is an action with its own check."""
    reach = int(creature.present_speed * txn.rules.hiding.sneak_share)
    diagonals, ends, length = (moved_so_far(txn, creature) or Moved()).diagonals, list[int](), 0
    for place, step in enumerate(pairwise(trail)):
        is_diagonal = _diagonals(txn, step)
        cost, diagonals = 1 + is_diagonal * (diagonals % 2), diagonals + is_diagonal
        if length and length + cost > reach:
            ends, length = [*ends, place], 0
        length += cost
    return [*ends, len(trail) - 1]


def actions_used(txn: Transaction, creature: Creature, moved: Moved) -> int:
    """0 where they are not counted. Each lets it move its speed."""
    if not txn.rules.tables.turns.actions:
        return 0
    return moved.actions + math.ceil(moved.unbroken / max(creature.present_speed, 1))


def running_total(txn: Transaction, creature: Creature, squares: int) -> str:
    """A sentence to follow a move that is yet to be added, if it is a later one or passes the speed."""
    moved, speed = moved_so_far(txn, creature), creature.present_speed
    if not (moved and squares and (moved.squares or squares > speed)):
        return ""
    return f" That makes {in_feet(moved.squares + squares)} this turn, at speed {in_feet(speed)}."


def add_move(txn: Transaction, creature: Creature, squares: int, trail: Sequence[Square] = ()) -> None:
    if (moved := moved_so_far(txn, creature)) is not None:
        found_by = tuple(sorted(observer for observer, hider in txn.exposed if hider == creature.id))
        diagonals = moved.diagonals + _diagonals(txn, trail)
        moved = Moved(moved.squares + squares, moved.unbroken + squares, found_by, moved.actions, diagonals)
        txn.world.moved.put("", {creature.id: moved})


def end_move(txn: Transaction, creature: Creature, actions: int = 0, *, in_all: bool = False) -> None:
    """It has done something else, which took so many actions, so its next move is a new one.

    With `in_all`, those actions include the move.
    """
    if (moved := moved_so_far(txn, creature)) is not None:
        unpaid = 0 if in_all else moved.unbroken
        used = actions_used(txn, creature, moved._replace(unbroken=unpaid, actions=moved.actions + actions))
        ended = Moved(moved.squares, actions=used, diagonals=moved.diagonals)
        txn.world.moved.put("", {creature.id: None if ended == Moved() else ended})
