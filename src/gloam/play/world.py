"""All that a game stores, as rows in tables, with a record of each change so that it can be undone."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from gloam.knowledge.awareness import Awareness, BelievedStealth, Override
from gloam.knowledge.chunks import SeenPatch
from gloam.knowledge.features import KnownFeature
from gloam.knowledge.heights import SeenHeights
from gloam.knowledge.memory import Memory
from gloam.knowledge.rows import RowTable
from gloam.play.effects.effect import Effect
from gloam.play.turns.fight import Fight, Moved, ShownTurn
from gloam.scene import Area, Barrier, Creature, Fire, Floor, Item, Square
from gloam.scene.features import Feature
from gloam.scene.time_of_day import DAY_S, Moon


class Settings(NamedTuple):
    title: str
    seed: int
    pace: int | None = None
    frozen: bool = False
    """The GM has locked the players' movement."""
    order: tuple[int, ...] = ()
    """The marching order, by creature id."""
    notes: tuple[str, ...] = ()
    """What the imports said."""
    confine: bool = False
    """In a fight, a player can move only on their own turn."""
    bloodied: bool = True
    """Players can tell that a creature which they see has lost half its hit points."""
    start_time_s: int | None = None
    """The time of day when the clock was at 0, in seconds since midnight."""
    moon: Moon = "new"


class Change(NamedTuple):
    """One row, before and after. None means that there was none."""

    table: str
    group: str
    key: int
    before: Any
    after: Any


def square_key(square: Square) -> int:
    return square[0] << 10 | square[1]


def pair_key(viewer: int, target: int) -> int:
    return viewer << 30 | target


def pair_of(key: int) -> tuple[int, int]:
    return key >> 30, key & (1 << 30) - 1


class World:
    """The store: everything that a game saves, and nothing that can be worked out again.

    The attributes' names are those of the tables in the game file.
    """

    def __init__(self) -> None:
        self.settings = RowTable(Settings)
        self.rules = RowTable(str)
        self.floors = RowTable(Floor)
        self.creatures = RowTable(Creature)
        self.overrides = RowTable(Override)
        """By `pair_key`. These five tables have one group, ""."""
        self.barriers = RowTable(Barrier)
        self.items = RowTable(Item)
        self.areas = RowTable(Area)
        self.fires = RowTable(Fire)
        self.ashes = RowTable(int)
        """The last id given out when a square burnt out. These five are grouped by floor."""
        self.awareness = RowTable(Awareness)
        """Grouped by the observer's id."""
        self.known = RowTable(int)
        """A chunk's remembered squares as bits, grouped by "creature/floor"."""
        self.glimpses = RowTable(SeenPatch)
        """Grouped by "creature/floor/chunk"."""
        self.counters = RowTable(int)
        self.believed_stealth = RowTable(BelievedStealth)
        """By the creature's id, in one group."""
        self.fights = RowTable(Fight)
        """The one fight, if there is one."""
        self.shown_turns = RowTable(ShownTurn)
        self.moved = RowTable(Moved)
        """These two are by the creature's id, in one group."""
        self.effects = RowTable(Effect)
        """Spells, timed conditions and tags, in one group."""
        self.features = RowTable(Feature)
        """Grouped by floor."""
        self.found = RowTable(KnownFeature)
        """The features and secret doors that a seat knows of, grouped by "creature/floor"."""
        self.heights = RowTable(SeenHeights)
        """A chunk's remembered heights, grouped like `known`."""
        self.tables: dict[str, RowTable[Any]] = dict(vars(self))
        names = ("floors", "creatures", "overrides", "barriers", "items", "areas", "fires", "features")
        self.physical = [self.tables[name] for name in names]
        """The tables that the facts follow from."""

    @property
    def setting(self) -> Settings:
        return self.settings[""][0]

    @property
    def fight(self) -> Fight | None:
        return self.fights[""].get(0)

    def change_settings(self, **changes: Any) -> None:
        self.settings.put("", {0: self.setting._replace(**changes)})

    def memory(self, creature: Creature) -> Memory:
        return Memory(creature, self.known, self.glimpses, self.counters, self.heights)

    def forget(self, creature: Creature, floor: str | None = None) -> None:
        """All that a creature remembers, or all that it remembers of one floor."""
        mine = f"{creature.id}/{f'{floor}/' if floor else ''}"
        for table in (self.known, self.glimpses, self.counters, self.heights):
            for group in [group for group in table.groups if f"{group}/".startswith(mine)]:
                table.clear(group)
        known = self.awareness[str(creature.id)]
        if floor:
            here = ((id, row) for id, row in known.items() if row.floor == floor)
            self.awareness.put(
                str(creature.id), {i: row._replace(floor=None, last_known=None) for i, row in here}
            )
        else:
            self.awareness.clear(str(creature.id))
            for group in [group for group in self.found.groups if group.startswith(mine)]:
                self.found.clear(group)

    def count(self, name: str, key: int = 0) -> int:
        return self.counters[name].get(key, 0)

    def add(self, name: str, amount: int = 1, *, key: int = 0) -> int:
        """Raise a counter, and return its new value."""
        total = self.count(name, key) + amount
        self.counters.put(name, {key: total or None})
        return total

    @property
    def clock_s(self) -> int:
        return self.count("clock")

    @property
    def time_of_day_s(self) -> int | None:
        start_s = self.setting.start_time_s
        return None if start_s is None else (start_s + self.clock_s) % DAY_S

    def changes(self) -> Iterator[Change]:
        """The net changes since the last commit."""
        for name, table in self.tables.items():
            for group, (old, keys) in table.touched.items():
                new = table[group]
                for key in sorted(keys):
                    if (before := old.get(key)) != (after := new.get(key)):
                        yield Change(name, group, key, before, after)

    def commit(self) -> None:
        for table in self.tables.values():
            if table.touched:
                table.touched = {}

    def roll_back(self) -> None:
        for table in self.tables.values():
            while table.touched:
                group, (old, _) = table.touched.popitem()
                table.replace(group, old)

    def apply(self, changes: Iterable[Change], *, backwards: bool = False) -> None:
        """Redo or undo stored changes. No rule runs, so a later release cannot rewrite an old game."""
        batches: dict[tuple[str, str], dict[int, Any]] = {}
        for table, group, key, before, after in changes:
            batches.setdefault((table, group), {})[key] = before if backwards else after
        for (table, group), rows in batches.items():
            self.tables[table].put(group, rows)
