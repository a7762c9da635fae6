"""Remembering the ground: each square stays as a player last saw it."""

from collections import defaultdict

import numpy as np

from gloam.knowledge.ground import SLOTS, Glimpse, bits_of, chunk_box, chunk_key, chunks_over, glimpse_key
from gloam.play.stage import Stage, Vista
from gloam.play.world import World
from gloam.scene import Creature


def ground_group(creature: Creature, floor: str | None = None) -> str:
    return f"{creature.id}/{floor or creature.floor}"


def remember_all(world: World, old: Stage | None, new: Stage) -> None:
    players = [creature for creature in new.facts.cast.creatures if creature.has_player]
    for vista in new.look(players):
        last = old.vistas.get(vista.creature.id) if old else None
        # What the last vista held is in memory already, as long as no barrier has changed since.
        usable = last and last.creature.has_player and old and old.facts.layout is new.facts.layout
        if not (last and usable and last.spots is vista.spots):
            remember(world, vista, last if usable else None)


def remember(world: World, vista: Vista, last: Vista | None = None) -> None:
    group, seen = ground_group(vista.creature), vista.outlook.seen
    fresh = seen._replace(cells=seen.cells & ~last.outlook.seen.within(seen.box).cells) if last else seen
    writes: dict[int, dict[int, Glimpse | None]] = defaultdict(dict)
    known = {}
    for chunk in chunks_over(seen.box):
        part = fresh.within(chunk_box(chunk))
        if not (bits := bits_of(part.cells)):
            continue
        known[chunk] = world.known[group].get(chunk, 0) | bits
        if glimpses := world.glimpses[f"{group}/{chunk}"]:
            for i, j in np.argwhere(part.cells).tolist():
                key = glimpse_key(i, j, 0)
                if key in glimpses and (part.x + i, part.y + j, 0) not in vista.spots:
                    writes[chunk].update(dict.fromkeys(range(key, key + SLOTS)))  # Its walls are gone.
    for x, y, slot in vista.spots.keys() - last.spots.keys() if last else vista.spots:
        writes[chunk_key(x, y)][glimpse_key(x, y, slot)] = vista.spots[x, y, slot].glimpse
    world.known.put(group, known)
    for chunk, rows in writes.items():
        world.glimpses.put(f"{group}/{chunk}", rows)
        if chunk not in world.known[group]:
            world.known.put(group, {chunk: 0})  # Only offcuts so far, but the chunk must be listed.


def memory_of(world: World, vista: Vista) -> World:
    """Where a creature's memory is. One with no player has none, and knows only what it now sees."""
    if vista.creature.has_player:
        return world
    passing = World()
    remember(passing, vista)
    return passing


def forget(world: World, creature: Creature) -> None:
    for table in (world.known, world.glimpses):
        for group in [group for group in table.groups if group.startswith(f"{creature.id}/")]:
            table.clear(group)
    world.awareness.clear(str(creature.id))
