"""One command, or one question, from its start to its end."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from gloam.facts.ground import Cube
from gloam.facts.layout import Layout
from gloam.facts.shroud import Shroud
from gloam.knowledge.memory import Memory
from gloam.knowledge.remembered_map import RememberedMap
from gloam.knowledge.trail import Trail
from gloam.play.caches import Caches
from gloam.play.events import GM_SEAT, Event, Told
from gloam.play.snapshot import Moment, Snapshot
from gloam.play.world import World
from gloam.rules.ruleset import RuleSet
from gloam.scene import MONSTERS, PARTY, Box, Creature, Floor, Square
from gloam.scene.seats import owners_of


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


def _players(creatures: Mapping[int, Creature]) -> tuple[Creature, ...]:
    return tuple(creatures[id] for id in sorted(creatures) if creatures[id].has_player)


class Transaction:
    """What a handler works with: the world to change, what follows from it, and the events told so far.

    A handler writes rows to `world`, and calls `settle` to bring `snapshots` and `now` up to date with them.
    """

    def __init__(self, caches: Caches) -> None:
        self.caches, self.world = caches, caches.world
        self.seat: Creature | None = None
        """The creature that a player is acting as, or None for the GM."""
        self.pooled: Memory | None = None
        """What the party remembers between them, while a question is asked as the party."""
        self.shown_floor: str | None = None
        """The floor that the GM is looking at, which a square with no floor of its own then means."""
        self.told: list[Told] = []
        self.stirred: dict[tuple[int, int], Square | None] = {}
        """Pairs whose state may have changed in this command, and where the target was last seen in it."""
        self.ways_into_view: dict[tuple[int, int], list[list[int]]] = {}
        """By seat and mover, as much as a player watched of a walk that began out of sight."""
        self.exposed: set[tuple[int, int]] = set()
        """S4: the observers and hiders for which hiding has ended in this command, and cannot begin again."""
        self.flames = FireNews()
        self._trails: dict[tuple[int, str], Trail] = {}
        """What each player's creature has seen that is not yet in a memory, by its id and that memory."""
        self.start = self.previous = caches.now
        """The moment before the command, and the moment before its latest step."""

    @property
    def rules(self) -> RuleSet:
        return self.caches.rules

    @property
    def snapshots(self) -> dict[str, Snapshot]:
        return self.caches.snapshots

    @property
    def now(self) -> Moment:
        return self.caches.now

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
        has_party = any(each.side == PARTY for each in self.creatures)
        sides = {PARTY} if has_party else {each.side for each in players if not each.seat}
        return [each for each in players if {each.side} == sides]

    def party_on(self, floor: str) -> list[Creature]:
        return [each for each in self.party if each.floor == floor and not each.offstage]

    def creatures_on(self, floor: str) -> Sequence[Creature]:
        """Those that are on the map there."""
        return self.snapshots[floor].facts.arrays.creatures

    def layout(self, floor: str) -> Layout:
        return self.snapshots[floor].facts.layout

    def cube_of(self, creature: Creature) -> Cube:
        """Where it is. Whoever knows a creature's square knows its height too."""
        return self.layout(creature.floor).ground.cube_of(creature)

    def shroud(self, floor: str) -> Shroud:
        return self.snapshots[floor].facts.shroud

    def creature(self, id: int) -> Creature:
        return self.world.creatures[""][id]

    def update(self, creature: Creature, **changes: Any) -> Creature:
        """Change a creature as it now stands, and return it."""
        self.world.creatures.put("", {creature.id: replace(self.creature(creature.id), **changes)})
        return self.creature(creature.id)

    @property
    def listeners(self) -> Sequence[Creature]:
        """The creatures that are told events of their own."""
        players = self.world.creatures.derived("", _players)
        if not self.seat or any(player.id == self.seat.id for player in players):
            return players
        return [creature for creature in self.creatures if creature.has_player or creature.id == self.seat.id]

    @property
    def listeners_by_seat(self) -> list[list[Creature]]:
        seats = map(self.now.seat_of, self.listeners)
        return list({seat[0].id: seat for seat in seats}.values())

    def follow_sight(self, old: Snapshot | None, new: Snapshot) -> None:
        """Note what the players on a changed floor now see."""
        for ground in new.look(new.players):
            id = ground.creature.id
            if ground is (last := old.grounds.get(id) if old else None):
                continue
            for memory in self.memories(ground.creature):
                trail = self._trails.get((id, memory.group))
                if not trail or trail.walls is not new.seen_walls:
                    if trail:
                        trail.write()
                    trail = self._trails[id, memory.group] = Trail(memory, new.seen_walls)
                trail.see(ground, last)

    def write_memories(self) -> None:
        for (id, _), trail in self._trails.items():
            if id in self.world.creatures[""]:
                trail.write()

    def memories(self, creature: Creature) -> list[Memory]:
        """All that keep the ground that it sees: its own memory of its floor, and then each owner's."""
        owners = (replace(owner, floor=creature.floor) for owner in owners_of(creature, self.creatures))
        return [self.world.memory(each) for each in (creature, *owners)]

    def memory(self, creature: Creature) -> Memory:
        """What its seat remembers of its floor. One with no player knows only what it now sees."""
        if self.pooled:
            return self.pooled
        self.write_memories()
        if creature.has_player:
            return self.memories(creature)[-1]
        passing = World().memory(creature)
        passing.remember(self.snapshots[creature.floor].look([creature])[0])
        return passing

    def remembered_map(self, creature: Creature, box: Box | None = None) -> RememberedMap:
        return RememberedMap(self.memory(creature), self.rules.params, box, lay_out=self.caches.lay_out)

    def remembered_layout(self, creature: Creature, box: Box) -> Layout:
        """The barriers and the ground that it has seen in a box."""
        return self.remembered_map(creature, box).layout_in(box)

    def tell(self, seat: Creature | None, type: str, actor: str | None, text: str, /, **data: Any) -> None:
        """Add an event to one seat's story. With no seat, it is the GM's."""
        event = Event(
            type, actor, text, data, clock_s=self.world.clock_s, time_of_day_s=self.world.time_of_day_s
        )
        self.told.append(Told(seat.id if seat else GM_SEAT, event))

    def tell_own(self, creature: Creature, type: str, text: str, /, **data: Any) -> None:
        """Tell the GM, and the creature's player in the same words."""
        for seat in (None, creature) if creature.has_player else (None,):
            self.tell(seat, type, creature.name, text, **data)

    @contextmanager
    def telling_from(self, place: int) -> Iterator[None]:
        """Events told within go in at an earlier `place`, so that a deed is told before what it led to."""
        consequences, self.told[place:] = self.told[place:], []
        yield
        self.told += consequences


@contextmanager
def transaction(caches: Caches, *, keep: bool = True) -> Iterator[Transaction]:
    """If what is done within fails, or `keep` is false, the game is left exactly as it was."""
    snapshots, kept = caches.snapshots, False
    try:
        yield Transaction(caches)
        kept = keep
    finally:
        if kept:
            caches.world.commit()
        else:
            caches.world.roll_back()
            caches.snapshots = snapshots
