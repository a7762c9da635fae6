"""All that a game stores, as rows in tables, with a record of each change so that it can be undone."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, TypeVar, cast

from gloam.knowledge.awareness import Awareness, BelievedStealth, Override
from gloam.knowledge.chunks import SeenPatch
from gloam.scene import Area, Barrier, Creature, Fire, Floor, Item, Square

V = TypeVar("V")
D = TypeVar("D")
_EMPTY: Mapping[int, Any] = MappingProxyType({})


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


class Change(NamedTuple):
    """One row, before and after. None means that there was none."""

    table: str
    group: str
    key: int
    before: Any
    after: Any


def _by_key(rows: Mapping[int, V]) -> tuple[V, ...]:
    return tuple(map(rows.__getitem__, sorted(rows)))


class RowTable(Generic[V]):
    """Rows by group and key. A write replaces its group, so a group once read never changes."""

    def __init__(self, row: type[V]) -> None:
        self.row = row
        self.groups: dict[str, Mapping[int, V]] = {}
        self.touched: dict[str, tuple[Mapping[int, V], set[int]]] = {}
        """For each group written since the last commit: what it was, and the keys written."""
        self._derived: dict[tuple[str, object], tuple[Mapping[int, V], Any]] = {}

    def __getitem__(self, group: str) -> Mapping[int, V]:
        return self.groups.get(group, _EMPTY)

    def derived(self, group: str, work: Callable[[Mapping[int, V]], D]) -> D:
        """What `work` makes of a group's rows, kept for as long as they are the same."""
        rows, kept = self[group], self._derived.get((group, work))
        if not kept or kept[0] is not rows:
            kept = self._derived[group, work] = rows, work(rows)
        return cast(D, kept[1])

    def ordered(self, group: str = "") -> tuple[V, ...]:
        """A group's rows by key. The tuple is the same object for as long as they are the same."""
        return self.derived(group, _by_key)

    def put(self, group: str, rows: Mapping[int, V | None]) -> None:
        """Write rows, and delete those given as None."""
        old = self[group]
        if not (
            rows := {key: row for key, row in rows.items() if row is not (was := old.get(key)) and row != was}
        ):
            return
        self.touched.setdefault(group, (old, set()))[1].update(rows)
        new = dict(old)
        for key, row in rows.items():
            if row is None:
                del new[key]
            else:
                new[key] = row
        self.replace(group, new)

    def replace(self, group: str, rows: Mapping[int, V]) -> None:
        if rows:
            self.groups[group] = rows
        else:
            self.groups.pop(group, None)

    def share(self, other: "RowTable[V]") -> None:
        self.groups, self._derived = dict(other.groups), dict(other._derived)

    def clear(self, group: str) -> None:
        self.put(group, dict.fromkeys(self[group]))


def square_key(square: Square) -> int:
    return square[0] << 10 | square[1]


def pair_key(viewer: int, target: int) -> int:
    return viewer << 30 | target


def pair_of(key: int) -> tuple[int, int]:
    return key >> 30, key & (1 << 30) - 1


class World:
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
        self.tables: dict[str, RowTable[Any]] = dict(vars(self))
        names = ("floors", "creatures", "overrides", "barriers", "items", "areas", "fires")
        self.staged = [self.tables[name] for name in names]
        """The tables that the facts follow from."""

    @property
    def setting(self) -> Settings:
        return self.settings[""][0]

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

    def changes(self) -> Iterator[Change]:
        """The net changes since the last commit."""
        for name, table in self.tables.items():
            for group, (old, keys) in table.touched.items():
                new = table[group]
                for key in sorted(keys):
                    if old.get(key) != new.get(key):
                        yield Change(name, group, key, old.get(key), new.get(key))

    def commit(self) -> None:
        for table in self.tables.values():
            table.touched = {}

    def roll_back(self) -> None:
        for table in self.tables.values():
            for group, (old, _) in table.touched.items():
                table.replace(group, old)
        self.commit()

    def apply(self, changes: Iterable[Change], *, backwards: bool = False) -> None:
        """Redo or undo stored changes. No rule runs, so a later release cannot rewrite an old game."""
        batches: dict[tuple[str, str], dict[int, Any]] = {}
        for table, group, key, before, after in changes:
            batches.setdefault((table, group), {})[key] = before if backwards else after
        for (table, group), rows in batches.items():
            self.tables[table].put(group, rows)
