"""One floor at one moment, with all that follows from it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial

from gloam.facts.facts import Facts
from gloam.facts.situations import Situation
from gloam.knowledge.awareness import UNNOTICED, Awareness, State
from gloam.knowledge.seen_walls import SeenWalls, VisibleGround
from gloam.play.lying_items import LyingItems
from gloam.rules.answers import Attack
from gloam.rules.ruleset import RuleSet
from gloam.rulings.outlooks import Outlooks
from gloam.rulings.referee import Referee
from gloam.rulings.visibility_matrix import Overrides, VisibilityMatrix
from gloam.rulings.visible_ground import VisibleSquares, is_above_roofs, roofs_seen
from gloam.scene import Creature, Scene, Square
from gloam.scene.seats import shared_seats


class Snapshot:
    """One floor's scene, with its facts, who makes out whom, and the ground that each creature sees.

    A snapshot never changes. The next one is made from it, and redoes only what the change touches.
    """

    def __init__(
        self, scene: Scene, rules: RuleSet, overrides: Overrides, old: "Snapshot | None" = None
    ) -> None:
        self.scene, self.rules = scene, rules
        self.facts: Facts = Facts(scene, rules.params, old.facts if old else None)
        self.matrix: VisibilityMatrix = VisibilityMatrix(
            self.facts, rules, overrides, old.matrix if old else None
        )
        layout, shroud = self.facts.layout, self.facts.shroud
        roofs = self.facts.lighting.sky.roofs if scene.floor.sky or scene.floor.weather else None
        self.seen_walls: SeenWalls = (
            old.seen_walls.after(layout, shroud, roofs, self.facts.walls_changed)
            if old
            else SeenWalls(layout, shroud, roofs)
        )
        self.grounds: dict[int, VisibleGround] = {}
        """Those worked out so far, by creature id."""
        self._earlier: dict[int, VisibleGround] = {}
        """Those from before a change that may not have touched them."""
        self._outlooks: Outlooks = Outlooks(self.facts, rules, old._outlooks if old else None)
        self.items: LyingItems = (
            old.items if old and old.scene.items is scene.items else LyingItems(scene.items)
        )
        if old and old.rules is rules and old.seen_walls is self.seen_walls:
            kept = {id: each for id, each in old.grounds.copy().items() if each.creature is self.creature(id)}
            if self.facts.lighting.changed or self.facts.lines_changed:
                self._earlier = kept
            else:
                self.grounds = kept

    def creature(self, id: int) -> Creature | None:
        arrays = self.facts.arrays
        return arrays.creatures[arrays.index[id]] if id in arrays.index else None

    @cached_property
    def players(self) -> list[Creature]:
        return [creature for creature in self.facts.arrays.creatures if creature.has_player]

    def look(self, creatures: Sequence[Creature]) -> list[VisibleGround]:
        """The ground that each of these creatures on this floor makes out."""
        if missing := [creature for creature in creatures if creature.id not in self.grounds]:
            if missing[0].has_player:  # The other players will ask too, and one batch costs little more.
                missing += self.players
            for creature, squares in zip(missing, self._outlooks.of(missing), strict=True):
                if creature.id not in self.grounds:
                    self.grounds[creature.id] = self._ground_of(creature, squares)
        return [self.grounds[creature.id] for creature in creatures]

    def _ground_of(self, creature: Creature, squares: VisibleSquares) -> VisibleGround:
        """The same object as before if nothing in it differs, so that no view is built again."""
        earlier = self._earlier.pop(creature.id, None)
        if is_above_roofs(self.facts, creature):
            look_down = partial(roofs_seen, self.facts, self.rules, creature)
            return VisibleGround(creature, *squares, self.seen_walls, look_down)
        if earlier and earlier.shades is squares.shades and earlier.walls is self.seen_walls:
            return earlier
        return VisibleGround(creature, *squares, self.seen_walls)


class Moment:
    """The whole game at one moment. Later play does not change it."""

    def __init__(
        self,
        snapshots: Mapping[str, Snapshot],
        awareness: Mapping[str, Mapping[int, Awareness]],
        surprised: tuple[int, ...],
    ) -> None:
        self.snapshots, self.surprised = snapshots, surprised
        self.knowledge = {int(observer): rows for observer, rows in awareness.items()}
        self._referees: dict[str, Referee] = {}
        self._states: dict[tuple[int, int], State] = {}
        self._seen: dict[tuple[int, Attack], Mapping[tuple[int, int], Situation]] = {}

    @cached_property
    def creatures(self) -> dict[int, Creature]:
        return {
            creature.id: creature
            for snapshot in self.snapshots.values()
            for creature in snapshot.scene.creatures
        }

    @cached_property
    def shared_seats(self) -> dict[int, list[Creature]]:
        return shared_seats(self.creatures.values())

    def seat_of(self, creature: Creature) -> list[Creature]:
        """All that its player commands, with the seat's own creature first. Most are alone."""
        return self.shared_seats.get(creature.id) or [creature]

    def share_a_seat(self, one: Creature, other: Creature) -> bool:
        return self.seat_of(one)[0].id == self.seat_of(other)[0].id

    def seat_on_floor(self, creature: Creature) -> list[Creature]:
        """The creature, and then the others of its seat that are on the map with it."""
        mates = (each for each in self.seat_of(creature) if each.id != creature.id)
        return [creature, *(each for each in mates if each.floor == creature.floor and not each.offstage)]

    def best_informed(self, viewers: Sequence[Creature], target: int) -> Creature:
        """The first of those viewers who know most of the target."""
        if len(viewers) == 1:
            return viewers[0]

        def knowledge(viewer: Creature) -> tuple[bool, bool, bool]:
            id = viewer.id
            return (
                self.state(id, target) == "seen",
                self.tracks(id, target),
                bool(self.known(id, target).looks),
            )

        return max(viewers, key=knowledge)

    def referee(self, floor: str) -> Referee:
        if floor not in self._referees:
            self._referees[floor] = Referee(self.snapshots[floor].matrix, self.knowledge, self.surprised)
        return self._referees[floor]

    def known(self, viewer: int, target: int) -> Awareness:
        return self.knowledge.get(viewer, {}).get(target, UNNOTICED)

    def state(self, viewer: int, target: int) -> State:
        """S0, by ids."""
        if not (state := self._states.get((viewer, target))):
            creature = self.creatures.get(viewer)
            state = self.referee(creature.floor).state(viewer, target) if creature else "unnoticed"
            self._states[viewer, target] = state
        return state

    def tracks(self, viewer: int, target: int) -> bool:
        """Whether the viewer knows the target's square."""
        return self.state(viewer, target) in ("seen", "unseen")

    def tracked(self, viewers: Sequence[Creature], but: Iterable[int] = ()) -> list[Creature]:
        """The viewers, who are on one floor, and all whose squares any of them knows, `but` for some ids."""
        return self.referee(viewers[0].floor).tracked([each.id for each in viewers], but)

    def as_seen_by(self, viewer: Creature, attack: Attack) -> Mapping[tuple[int, int], Situation]:
        """See `Referee.as_they_see`. The other players will ask too, and one batch costs little more."""
        together = self.snapshots[viewer.floor].players if viewer.has_player else [viewer]
        key = (together[0].id, attack)
        if key not in self._seen:
            self._seen[key] = self.referee(viewer.floor).as_they_see([each.id for each in together], attack)
        return self._seen[key]

    def visible_ground(self, id: int) -> VisibleGround | None:
        creature = self.creatures.get(id)
        return (
            self.snapshots[creature.floor].look([creature])[0] if creature and not creature.offstage else None
        )

    def shows(self, id: int, floor: str, square: Square) -> bool:
        """Whether a creature makes out a square."""
        ground = self.visible_ground(id)
        return bool(ground and ground.creature.floor == floor and ground.shows(square))
