"""Whether there is room for a creature where the GM puts it, and the nearest square where there is."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from gloam.errors import InputError, RefusedError
from gloam.facts.ground import Ground, is_climb
from gloam.facts.layout import Layout
from gloam.geometry import walking
from gloam.geometry.raster import Raster, overlap
from gloam.play.ceilings import ceilings, ducked, is_over_a_roof, roof_altitude
from gloam.play.height_checks import check_above_rock
from gloam.play.scene_checks import check_standing
from gloam.play.transaction import Transaction
from gloam.rulings.names import name_segment
from gloam.scene import Box, Creature, Square, square_name
from gloam.scene.squares import centre_of

_GATHERING_SQUARES = 8


def wall_across(layout: Layout, creature: Creature) -> str | None:
    """The name of a barrier that parts a large creature's squares, and so would keep it from walking (G7)."""
    squares = set(creature.squares)
    lines = [
        (centre_of((x, y)), centre_of(beside))
        for x, y in creature.squares
        for beside in ((x + 1, y), (x, y + 1))
        if beside in squares
    ]
    walls = layout.walking(layout.ground.level_of(creature), climb=True)
    for start, end in lines:
        for segment in walls.crossed(start, end):
            return name_segment(layout, segment, start, end)
    return None


def _is_above_the_roofs(layout: Layout, flier: Creature) -> bool:
    """One that flies low over high ground does not count."""
    if is_over_a_roof(layout, flier.box, flier.altitude):
        return True
    height = layout.relief.roof_height if layout.relief else math.inf
    return min(flier.altitude, layout.ground.level_of(flier)) >= height


def arriving(txn: Transaction, creature: Creature, floor: str, square: Square) -> Creature:
    """As it would be there. A flier above the floor's roofs holds its level, and any other ducks."""
    there = replace(creature, floor=floor, at=square, offstage=False)
    if not creature.altitude:
        return there
    layout, altitude = txn.layout(floor), creature.altitude
    if is_high := floor == creature.floor and _is_above_the_roofs(layout, creature):
        altitude = layout.ground.altitude_at(there.box, layout.ground.level_of(creature)) or altitude
    over = [ceiling for ceiling, _ in ceilings(layout, there.box) if altitude < ceiling]
    if not is_high and (roof := roof_altitude(layout, there.box)):
        over.append(roof)
    return replace(there, altitude=ducked(altitude, there.size, over))


def at_one_height(ground: Ground, one: Creature, other: Creature) -> bool:
    """Two who are not may share a square."""
    (feet, head), (low, high) = ground.column_of(one), ground.column_of(other)
    return feet < high and low < head


def sharing_with(txn: Transaction, creature: Creature, others: Iterable[Creature]) -> Creature | None:
    """Another creature in its space. One that is down takes up no room."""
    if txn.rules.is_fallen(creature):
        return None
    box = creature.box
    for other in others:
        if not overlap(other.box, box) or other is creature:
            continue
        is_here = other.floor == creature.floor and not other.offstage and not txn.rules.is_fallen(other)
        if is_here and at_one_height(txn.layout(creature.floor).ground, creature, other):
            return other
    return None


def check_room(txn: Transaction, creature: Creature, others: Sequence[Creature] | None = None) -> None:
    """Refuse a creature that is off the map, in rock, across a wall or on another creature.

    By default the `others` are all the rest of the game's creatures.
    """
    snapshot = txn.snapshots[creature.floor]
    check_standing(creature, snapshot.scene.floor)
    check_above_rock(creature, snapshot.scene.floor, snapshot.facts.layout.ground)
    refusal = f"{creature.name} does not fit at {square_name(creature.at)}"
    if wall := wall_across(snapshot.facts.layout, creature):
        raise RefusedError(f"{refusal}: {wall} runs through its space. Choose a more open square.")
    if others is None:
        others = [other for other in txn.creatures if other.id != creature.id]
    if other := sharing_with(txn, creature, others):
        raise RefusedError(f"{refusal}: {other.name} is there. Choose a free square.")


def check_lifted(txn: Transaction, floor: str) -> None:
    """Refuse new ground or roofs that have lifted or lowered one creature into another."""
    old, new, before = (
        txn.start.snapshots[floor].facts.layout.ground,
        txn.layout(floor).ground,
        txn.start.creatures,
    )
    stayed = [
        each for each in txn.creatures_on(floor) if (was := before.get(each.id)) and was.box == each.box
    ]
    for creature in stayed:
        was = before[creature.id]
        if lift := new.column_of(creature)[0] - old.column_of(was)[0]:
            apart = (other for other in stayed if not at_one_height(old, was, before[other.id]))
            if other := sharing_with(txn, creature, apart):
                moves = f"{'lift' if lift > 0 else 'lower'} {creature.name}, at {square_name(creature.at)},"
                raise RefusedError(f"That would {moves} into {other.name}. Move one of them first.")


def has_room(txn: Transaction, creature: Creature, others: Sequence[Creature]) -> bool:
    try:
        check_room(txn, creature, others)
    except (InputError, RefusedError):
        return False
    return True


def put_at(txn: Transaction, creature: Creature, floor: str, square: Square) -> None:
    """On any floor, with its auras."""
    for name in txn.floors.keys() - {floor}:
        auras = {area.id: area for area in txn.world.areas.ordered(name) if area.follows == creature.name}
        txn.world.areas.put(name, dict.fromkeys(auras))
        txn.world.areas.put(floor, auras)
    altitude = arriving(txn, creature, floor, square).altitude
    txn.update(creature, floor=floor, at=square, altitude=altitude, offstage=False)


def gathered(
    txn: Transaction, creatures: Iterable[Creature], floor: str, centre: Square, *, avoid: Sequence[Box] = ()
) -> list[Creature]:
    """The creatures, each in the nearest square with room that can be walked to, or else climbed to."""
    snapshot, placed = txn.snapshots[floor], list[Creature]()
    layout, start = snapshot.facts.layout, np.array([centre])
    level = steps = walking.distances(layout.walking(), start, _GATHERING_SQUARES)
    if ground := layout.ground:
        steps = walking.distances(layout.walking(climb=True), start, _GATHERING_SQUARES)
    shunned, near = Raster.of_boxes(avoid), steps.squares()
    near = near[shunned.sample(near) == 0]
    walks = level.sample(near)
    near = near[np.lexsort((np.abs(near - centre).sum(axis=1), steps.sample(near), walks, walks == 0))]

    def is_perched(creature: Creature) -> bool:
        """A large one whose space reaches out of a pit would stand on the rim."""
        return bool(is_climb(ground.under(creature.box) - ground.at(creature.at)))

    for creature in creatures:
        check_standing(replace(creature, at=centre, size=1), snapshot.scene.floor)
        others = [*txn.creatures, *placed]
        tries: Iterable[Creature] = (arriving(txn, creature, floor, (x, y)) for x, y in near.tolist())
        if ground and creature.size > 1:
            tries = sorted(tries, key=is_perched)
        tries = (each for each in tries if not shunned.any_in(each.box))
        if not (found := next((each for each in tries if has_room(txn, each, others)), None)):
            raise RefusedError(f"There is no room for {creature.name} there. Choose a more open square.")
        placed.append(found)
    return placed


def warn_if_sharing(txn: Transaction, risen: Creature) -> None:
    """One that gets up may find another standing over it."""
    if not risen.offstage and (other := sharing_with(txn, risen, txn.creatures)):
        txn.tell(None, "condition", risen.name, f"{risen.name} shares its space with {other.name}. Move one.")
