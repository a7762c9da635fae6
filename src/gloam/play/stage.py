"""One floor at one moment, with all that follows from it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from gloam.facts.facts import Facts
from gloam.facts.zones import touches
from gloam.geometry.raster import grown
from gloam.knowledge.awareness import UNNOTICED, Awareness, State
from gloam.play.glimpses import Glimpses, Sighted, Spot
from gloam.rules.ground import Outlook, field_of, outlooks
from gloam.rules.referee import Referee
from gloam.rules.ruleset import RuleSet
from gloam.rules.sightings import Overrides, Sightings
from gloam.scene import Creature, Scene, Square


class Vista(NamedTuple):
    """The ground and the barriers that one creature now makes out."""

    creature: Creature
    outlook: Outlook
    spots: Mapping[Spot, Sighted]

    def shows(self, square: Square) -> bool:
        return bool(self.outlook.seen.at(*square))

    @property
    def openings(self) -> set[int]:
        return {opening for sighted in self.spots.values() for opening in sighted.openings}


class Stage:
    def __init__(
        self, scene: Scene, rules: RuleSet, overrides: Overrides, old: "Stage | None" = None
    ) -> None:
        self.scene, self.rules = scene, rules
        self.facts: Facts = Facts(scene, rules.physics, old.facts if old else None)
        self.sightings: Sightings = Sightings(self.facts, rules, overrides, old.sightings if old else None)
        layout = self.facts.layout
        self._glimpses: Glimpses = (
            old._glimpses.after(layout, self.facts.walls_changed) if old else Glimpses(layout)
        )
        self.vistas: dict[int, Vista] = {}
        """Those worked out so far, by creature id."""
        self._near_misses: dict[int, Vista] = {}
        """Last moment's vistas whose light may have changed, but not their walls or eyes."""
        if old and old.rules is rules and layout is old.facts.layout:
            self._inherit(old)

    def _inherit(self, old: "Stage") -> None:
        facts = self.facts
        changed = [*facts.lines_changed, *facts.lighting.changed]
        for vista in old.vistas.values():
            creature = vista.creature
            if self.creature(creature.id) is creature:
                stale = touches(grown(field_of(facts, creature).box, 1), changed)
                (self._near_misses if stale else self.vistas)[creature.id] = vista

    def creature(self, id: int) -> Creature | None:
        cast = self.facts.cast
        return cast.creatures[cast.index[id]] if id in cast.index else None

    def look(self, creatures: Sequence[Creature]) -> list[Vista]:
        """The vistas of creatures on this floor, judged together."""
        if missing := [creature for creature in creatures if creature.id not in self.vistas]:
            for creature, outlook in zip(missing, outlooks(self.facts, self.rules, missing), strict=True):
                last = self._near_misses.pop(creature.id, None)
                same = last and np.array_equal(last.outlook.squares, outlook.squares)
                spots = last.spots if last and same else self._glimpses.seen_from(creature.box, outlook.seen)
                self.vistas[creature.id] = Vista(creature, outlook, spots)
        return [self.vistas[creature.id] for creature in creatures]


class Moment:
    """The whole game at one moment. Later play does not change it."""

    def __init__(self, stages: Mapping[str, Stage], awareness: Mapping[str, Mapping[int, Awareness]]) -> None:
        self.stages = stages
        self.creatures = {c.id: c for stage in stages.values() for c in stage.scene.creatures}
        self.knowledge = {int(observer): rows for observer, rows in awareness.items()}
        self._referees: dict[str, Referee] = {}

    def referee(self, floor: str) -> Referee:
        if floor not in self._referees:
            self._referees[floor] = Referee(self.stages[floor].sightings, self.knowledge)
        return self._referees[floor]

    def known(self, viewer: int, target: int) -> Awareness:
        return self.knowledge.get(viewer, {}).get(target, UNNOTICED)

    def state(self, viewer: int, target: int) -> State:
        """S0, by ids."""
        creature = self.creatures.get(viewer)
        return self.referee(creature.floor).state(viewer, target) if creature else "unnoticed"

    def tracks(self, viewer: int, target: int) -> bool:
        """Whether the viewer knows the target's square."""
        return self.state(viewer, target) in ("seen", "unseen")

    def vista(self, id: int) -> Vista | None:
        creature = self.creatures.get(id)
        return self.stages[creature.floor].look([creature])[0] if creature and not creature.offstage else None

    def shows(self, id: int, floor: str, square: Square) -> bool:
        """Whether a creature makes out a square."""
        vista = self.vista(id)
        return bool(vista and vista.creature.floor == floor and vista.shows(square))
