"""What a new scene says that is allowed, but is more likely a slip than meant."""

from collections.abc import Iterator

from gloam.play.state import Play
from gloam.scene import Creature, Square, square_name
from gloam.scene.squares import FEET_A_SQUARE, square_of

_USUAL_FEET = (30, 60, 90, 120)


def _about(play: Play, creature: Creature) -> Iterator[str]:
    name, rules = creature.name, play.rules
    for kind, reach in creature.senses:
        if reach in _USUAL_FEET:
            feet = reach * FEET_A_SQUARE
            yield f'{name}\'s {kind} {reach} is in squares, which is {feet} ft. For feet, write "{reach} ft".'
    if rules.tables.options.hands and (hands := sum(map(rules.hands, creature.holds))) > creature.hands:
        yield f"What {name} holds takes {hands} hands, and it has {creature.hands}."
    if creature.stealth_result is not None and not creature.offstage:
        rivals = (other for other in play.creatures if other.side != creature.side)
        if seer := next((o for o in rivals if play.now.state(o.id, creature.id) == "seen"), None):
            yield f"{name} has a Stealth result, but {seer.name} sees it all the same."


def doubts(play: Play) -> Iterator[str]:
    for stage in play.stages.values():
        standing: dict[Square, Creature] = {}
        for creature in stage.facts.cast.creatures:
            yield from _about(play, creature)
            if (other := standing.setdefault(creature.at, creature)) is not creature:
                yield f"{other.name} and {creature.name} are both at {square_name(creature.at)}."
        for item in stage.scene.items:
            if item.point and stage.facts.layout.is_solid(square := square_of(item.point)):
                yield f"The {item.title} at {square_name(square)} is inside a solid square."
