"""Where a creature's memory is."""

from gloam.play.stage import Stage
from gloam.play.world import World
from gloam.scene import Creature


def ground_group(creature: Creature) -> str:
    return f"{creature.id}/{creature.floor}"


def memory_of(world: World, stage: Stage, creature: Creature) -> World:
    """Where a creature's memory is. One with no player has none, and knows only what it now sees."""
    if creature.has_player:
        return world
    passing = World()
    passing.memory(creature).remember(stage.look([creature])[0])
    return passing
