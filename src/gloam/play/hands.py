"""What a creature can reach, and has hands for (H1)."""

from dataclasses import replace

import numpy as np

from gloam.errors import RefusedError
from gloam.facts.ground import Column, Cube, rise
from gloam.geometry.raster import grown, overlap
from gloam.play.item_places import GRIP, ItemAt, rewrite
from gloam.play.reach import gaps_between, known_ground
from gloam.play.transaction import Transaction
from gloam.scene import Creature, Item, Square, square_name
from gloam.scene.squares import centre_of
from gloam.text import listed, the

_ARMPIT = 0.8


def can_reach(txn: Transaction, creature: Creature, square: Square, column: Column | None = None) -> bool:
    """Whether the square is the creature's own, or beside it with no barrier between.

    It reaches for the ground there, or for what fills the `column`.
    """
    facts = txn.snapshots[creature.floor].facts
    if not all(overlap(box, (*square, 1, 1)) for box in (grown(creature.box, 1), facts.scene.floor.box)):
        return False
    layout, starts = facts.layout, np.array(creature.squares)
    own, column = layout.ground.column_of(creature), column or layout.ground.column(Cube.at(square))
    if facts.has_heights and rise(own, column) > 1:
        return False
    # A hand goes over a wall that the higher of the two looks down on, but not through a roof.
    air = layout.walls_above("air", max(own[0], column[0]) + _ARMPIT)
    clear = air.clear(starts + 0.5, centre_of(square))
    if layout.relief:
        clear &= layout.line_of_sight("air", starts, np.full(starts.shape, square), own, column)
    return bool(clear.any())


def can_touch(txn: Transaction, creature: Creature, other: Creature) -> bool:
    column = txn.layout(creature.floor).ground.column_of(other)
    return any(can_reach(txn, creature, square, column) for square in other.squares)


def way_to(txn: Transaction, actor: Creature, cube: Cube) -> str:
    """How it could come within reach of a cube, as far as the seat knows: "Move beside", or "Fly down to"."""
    ground, own = known_ground(txn, actor.floor, cube.box), txn.cube_of(actor)
    *across, up_or_down = gaps_between(ground, own, cube)
    if max(across) > 1 or up_or_down <= 1:
        return "Move beside"
    way = "up" if ground.column(cube) > ground.column(own) else "down"
    return f"{'Fly' if actor.altitude or actor.fly_speed else 'Climb'} {way} to"


def check_reach(txn: Transaction, actor: Creature, square: Square, column: Column | None = None) -> None:
    if txn.seat and square in txn.shroud(actor.floor) and overlap(grown(actor.box, 1), (*square, 1, 1)):
        raise RefusedError(f"The GM has yet to show {square_name(square)}. Choose another square.")
    if not can_reach(txn, actor, square, column):
        way = way_to(txn, actor, Cube.at(square, column[0] if column and not txn.seat else None))
        raise RefusedError(f"{actor.name} cannot reach {square_name(square)}. {way} it first.")


def ways_to_free_a_hand(txn: Transaction, item: Item) -> str:
    rules = txn.rules
    if item.kind == GRIP:
        return "release its grip"
    flaming = rules.burning_flame(item) != "none"
    stow = "douse and stow, " if rules.light_row(item).can_douse else ""
    return f"{stow if flaming else 'stow, '}drop, put down, throw or give {the(item.title)}"


def take_in_hand(txn: Transaction, creature: Creature, item: Item, source: ItemAt | None = None) -> None:
    """H1: refused unless enough hands are free."""
    rules, creature = txn.rules, txn.creature(creature.id)
    if source and not source.bearer and not rules.light_row(item).portable:
        raise RefusedError(f"A {item.kind} cannot be carried.")
    busy = [held for held in creature.holds if rules.hands(held)]
    if rules.tables.options.hands and sum(map(rules.hands, busy)) + rules.hands(item) > creature.hands:
        needs = "a free hand" if rules.hands(item) == 1 else f"{rules.hands(item)} free hands"
        busy.sort(key=lambda held: not rules.is_light(held))
        ways = "; or ".join(ways_to_free_a_hand(txn, held) for held in busy)
        holds = f"holds {listed(the(held.title) for held in busy)}. It can {ways}" if busy else "has too few"
        raise RefusedError(f"{creature.name} needs {needs} for {the(item.title)}, and {holds}.")
    if source:
        rewrite(txn, source, None)
    txn.update(
        creature, holds=(*txn.creature(creature.id).holds, replace(item, point=None, glows=False, altitude=0))
    )
