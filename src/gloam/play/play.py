"""A game in play: the stored world, what follows from it, and the command now under way."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from operator import is_
from typing import Any

from gloam.play.events import GM_SEAT, Event, Told
from gloam.play.memory import Trails
from gloam.play.stage import Moment, Stage
from gloam.play.world import World, pair_of
from gloam.rules.loading import thaw
from gloam.rules.ruleset import RuleSet
from gloam.scene import MONSTERS, PARTY, Creature, Floor, Scene, Square


@dataclass
class FireNews:
    """What fire has done in the command under way."""

    caught: dict[str, set[Square]] = field(default_factory=dict)
    scorched: dict[int, tuple[Creature, Square]] = field(default_factory=dict)
    burnt_out: list[str] = field(default_factory=list)
    """These three are yet to be told."""
    reported: set[int] = field(default_factory=set)
    spread: dict[str, set[Square]] = field(default_factory=dict)
    """The creatures and the squares that have been told of."""


class Play:
    def __init__(self, world: World, own_rules: RuleSet | None = None) -> None:
        self.world, self.own_rules = world, own_rules
        self.stages: dict[str, Stage] = {}
        self._sources: list[object] = []
        """What the stages were last made from."""
        self._thawed: dict[str, RuleSet] = {}
        self._moment: tuple[tuple[Any, ...], Moment] | None = None

        self.in_turn = False
        self.seat: Creature | None = None
        """Whose player sent the command, or None for the GM."""
        self.shown_floor: str | None = None
        """The floor that the GM is looking at, which a square with no floor of its own then means."""
        self.told: list[Told] = []
        self.stirred: dict[tuple[int, int], Square | None] = {}
        """Pairs whose state may have changed in this command, and where the target was last seen in it."""
        self.exposed: set[tuple[int, int]] = set()
        """S4: the observers and hiders for which hiding has ended in this command, and cannot begin again."""
        self.flames = FireNews()
        self.trails = Trails(world)
        self.start: Moment
        """The moment before the command."""
        self.previous: Moment
        """The moment before its latest step."""

    @property
    def rules(self) -> RuleSet:
        frozen = self.world.rules[""][0]
        if frozen not in self._thawed:
            self._thawed[frozen] = thaw(frozen, self.own_rules)
        return self._thawed[frozen]

    @property
    def floors(self) -> dict[str, Floor]:
        return {floor.name: floor for floor in self.world.floors.ordered()}

    @property
    def creatures(self) -> tuple[Creature, ...]:
        return self.world.creatures.ordered()

    @property
    def party(self) -> list[Creature]:
        """The players' creatures that share a screen: the party's, or with no party, those of the one side.

        A monster that has a player is never among them.
        """
        players = [each for each in self.creatures if each.has_player and each.side != MONSTERS]
        sides = {each.side for each in self.creatures if each.side == PARTY} or {
            each.side for each in players
        }
        return [each for each in players if {each.side} == sides]

    def creature(self, id: int) -> Creature:
        return self.world.creatures[""][id]

    def update(self, creature: Creature, **changes: Any) -> Creature:
        """Change a creature as it now stands, and return it."""
        self.world.creatures.put("", {creature.id: replace(self.creature(creature.id), **changes)})
        return self.creature(creature.id)

    @property
    def listeners(self) -> list[Creature]:
        """The creatures that are told events of their own."""
        seat = self.seat.id if self.seat else None
        return [creature for creature in self.creatures if creature.has_player or creature.id == seat]

    def refresh(self) -> list[tuple[Stage | None, Stage]]:
        """Bring the stages up to date with the world, and return each that changed with its last self."""
        world, rules, creatures = self.world, self.rules, self.creatures
        sources = [*(rows for table in world.staged for rows in table.groups.values()), rules, self.stages]
        if len(sources) == len(self._sources) and all(map(is_, sources, self._sources)):
            return []
        overrides = {pair_of(key): override for key, override in world.overrides[""].items()}
        stages, changed = {}, []
        for name, floor in self.floors.items():
            old = self.stages.get(name)
            here = tuple(creature for creature in creatures if creature.floor == name)
            if old and len(here) == len(old.scene.creatures) and all(map(is_, here, old.scene.creatures)):
                here = old.scene.creatures
            tables = (world.barriers.ordered(name), world.items.ordered(name), world.areas.ordered(name))
            parts = (floor, *tables, here, world.fires.ordered(name))
            if old and _shows(old, parts) and old.rules is rules and old.matrix.overrides == overrides:
                stages[name] = old
            else:
                stages[name] = Stage(Scene(*parts), rules, overrides, old)
                changed.append((old, stages[name]))
        if changed or len(stages) != len(self.stages):
            self.stages = stages
        self._sources = [*sources[:-1], self.stages]
        return changed

    def adopt(self, world: World) -> None:
        """Take over a world read from a file, keeping each row that is the same, and all derived from it."""
        for name, table in world.tables.items():
            mine = self.world.tables[name]
            for group in table.groups.keys() | mine.groups.keys():
                mine.put(group, dict.fromkeys(mine[group]) | dict(table[group]))
        self.world.commit()
        self.refresh()

    def fork(self) -> "Play":
        """A copy that can be played on without changing this one. It shares all the work done so far."""
        play = Play(World(), self.own_rules)
        for name, table in self.world.tables.items():
            play.world.tables[name].share(table)
        play.stages, play._thawed = self.stages, self._thawed
        return play

    @property
    def now(self) -> Moment:
        """The game as of the last `refresh`, with all that has been learnt since."""
        awareness = self.world.awareness.groups
        parts = (self.stages, *awareness.values())
        if (
            not self._moment
            or len(parts) != len(self._moment[0])
            or not all(map(is_, parts, self._moment[0]))
        ):
            self._moment = parts, Moment(self.stages, awareness)
        return self._moment[1]

    def tell(self, seat: Creature | None, type: str, actor: str | None, text: str, /, **data: Any) -> None:
        """Add an event to one seat's story. With no seat, it is the GM's."""
        self.told.append(
            Told(seat.id if seat else GM_SEAT, Event(type, actor, text, data, 0, self.world.clock_s))
        )

    @contextmanager
    def telling_from(self, place: int) -> Iterator[None]:
        """Events told within go in at an earlier `place`, so that a deed is told before what it led to."""
        consequences, self.told[place:] = self.told[place:], []
        yield
        self.told += consequences

    @contextmanager
    def turn(self, seat: Creature | None = None, *, keep: bool = True) -> Iterator[None]:
        """Run one command. If it fails, or `keep` is false, the game is left exactly as it was."""
        stages, kept = self.stages, False
        self.seat, self.told, self.stirred, self.flames = seat, [], {}, FireNews()
        self.start = self.previous = self.now
        self.in_turn, self.trails, self.exposed = True, Trails(self.world), set()
        try:
            yield
            kept = keep
        finally:
            self.seat, self.shown_floor, self.in_turn = None, None, False
            if kept:
                self.world.commit()
            else:
                self.world.roll_back()
                self.stages = stages


def _shows(stage: Stage, parts: tuple[Any, ...]) -> bool:
    scene = stage.scene
    return all(
        map(is_, parts, (scene.floor, scene.barriers, scene.items, scene.areas, scene.creatures, scene.fires))
    )
