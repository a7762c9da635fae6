"""Roofs and the lids of force walls (Z1): which lie over a square, and what keeps to its side of them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from gloam.errors import RefusedError
from gloam.facts.facts import Facts
from gloam.facts.ground import Column, rounded
from gloam.facts.layout import Layout
from gloam.facts.roofs import OUTDOORS
from gloam.knowledge.rows import RowTable
from gloam.play.lying_items import lies_at
from gloam.play.transaction import Transaction
from gloam.scene import Area, Box, Creature, Item, Square, square_name
from gloam.text import sentence, the


def roof_altitude(layout: Layout, box: Box) -> float | None:
    """How far above the ground in a box its solid roof is, if it has one (Z1)."""
    relief = layout.relief
    if not relief or layout.ground.under(box) >= relief.roof_height or not relief.roofed.any_in(box):
        return None
    return layout.ground.altitude_at(box, relief.roof_height)


def is_over_a_roof(layout: Layout, box: Box, altitude: float) -> bool:
    """Or on it."""
    roof = altitude and roof_altitude(layout, box)
    return bool(roof and altitude >= roof)


def ceilings(layout: Layout, box: Box) -> list[tuple[float, str]]:
    """The altitude and the name of the roof and of each lid over a box, the lowest first."""
    roof, ground = roof_altitude(layout, box), layout.ground
    found = [(roof, "the roof")] if roof else []
    for lid in (lid for lid in layout.lids if lid.squares.any_in(box) and lid.height > ground.under(box)):
        found.append((ground.altitude_at(box, lid.height), "the top of the force wall"))
    return sorted(found)


def roof_under(layout: Layout, creature: Creature, box: Box) -> float:
    """The altitude of the highest roof or lid in a box that the creature is on or above, or else 0."""
    altitude = layout.ground.altitude_at(box, layout.ground.column_of(creature)[0])
    return max((ceiling for ceiling, _ in ceilings(layout, box) if ceiling <= altitude), default=0)


def resting_column(layout: Layout, creature: Creature, square: Square) -> Column:
    """Where a thing from its hand comes to rest in a square: on the ground, or on a roof that it is above."""
    feet = rounded(layout.ground.at(square) + roof_under(layout, creature, (*square, 1, 1)))
    return feet, feet + 1


def ducked(altitude: float, size: int, overhead: Iterable[float]) -> float:
    """The altitude, or else the highest that leaves room under some ceilings."""
    return min([altitude, *(max(rounded(ceiling - size), 0) for ceiling in overhead)])


def _box_of(thing: Creature | Item | Area) -> Box:
    if isinstance(thing, Creature):
        return thing.box
    square = lies_at(thing) if isinstance(thing, Item) else thing.at
    assert square, "Only an area with a centre has an altitude."
    return (*square, 1, 1)


def _refusal(thing: Creature | Item | Area, problem: str) -> RefusedError:
    name, square = thing.name if isinstance(thing, Creature) else the(thing.title), _box_of(thing)[:2]
    return RefusedError(
        sentence(f"{name} is over a roof at {square_name(square)}, and {problem}. Move it first.")
    )


def _altitude_after(old: Facts, new: Facts, thing: Creature | Item | Area) -> float:
    """One that is over a ceiling stays as far above it, and one that is under a ceiling ducks."""
    box, altitude = _box_of(thing), thing.altitude
    before, after = ceilings(old.layout, box), ceilings(new.layout, box)
    if before == after:
        return altitude
    was, now, relief = old.scene.floor.wall_height, new.scene.floor.wall_height, old.layout.relief
    level, passed = rounded(old.layout.ground.under(box) + altitude), sum(c <= altitude for c, _ in before)
    was_above = relief and level >= relief.roof_height and relief.roofed.any_in(box)
    if was_above and was is not None:
        if now is None:
            raise _refusal(thing, "endless walls would shut it in")
        level += now - was
    if passed or was_above:
        altitude = new.layout.ground.altitude_at(box, level)
    if passed < len(before) or (was is None and old.lighting.sky.roofs.labels.at(*box[:2]) != OUTDOORS):
        altitude = ducked(altitude, box[2], (ceiling for ceiling, _ in after[passed:]))
    if was_above and altitude < (roof_altitude(new.layout, box) or 0):
        raise _refusal(thing, "would have no room under the top of the force wall")
    return altitude


def keep_to_their_sides(txn: Transaction, old: Facts, new: Facts) -> bool:
    """Let no change of the ground or of the wall height put anything through a ceiling. True if any moves."""
    floor, world, any_moved = new.scene.floor, txn.world, False
    if old.layout.ground is new.layout.ground and old.scene.floor.wall_height == floor.wall_height:
        return False
    tables: list[tuple[RowTable[Any], str, Iterable[Creature | Item | Area]]] = [
        (world.creatures, "", old.arrays.creatures),
        (world.items, floor.name, old.scene.items),
        (world.areas, floor.name, old.scene.areas),
    ]
    for table, group, things in tables:
        for thing in things:
            # One that has itself been changed is where it was meant to be.
            is_left_aloft = thing.altitude and table[group].get(thing.id) == thing
            if is_left_aloft and (altitude := _altitude_after(old, new, thing)) != thing.altitude:
                table.put(group, {thing.id: replace(thing, altitude=altitude)})
                any_moved = True
    return any_moved
