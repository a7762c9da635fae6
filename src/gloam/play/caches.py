"""All that follows from a world's rows, kept from one command to the next."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter, is_

from gloam.facts.layout import Layout
from gloam.play.snapshot import Moment, Snapshot
from gloam.play.stealth.stored_pairs import StoredPairs
from gloam.play.world import World, pair_of
from gloam.rules.loading import thaw
from gloam.rules.ruleset import RuleSet
from gloam.scene import Scene

_LAYOUTS_KEPT = 48
"""Among heights, a hider needs one for each span of chunks between it and a watcher."""
_PARTS = attrgetter("floor", "barriers", "items", "areas", "creatures", "fires", "features")


class Caches:
    """A world's rule set, and a `Snapshot` for each of its floors.

    Nothing here is stored. Rows are frozen, so a change is found by comparing identities, and undo needs no
    special care.
    """

    def __init__(self, world: World, own_rules: RuleSet | None = None) -> None:
        """`own_rules` is a rule set written in Python, whose code the world cannot hold."""
        self.world, self.own_rules = world, own_rules
        self.snapshots: dict[str, Snapshot] = {}
        self._sources: list[object] = []
        """What the snapshots were last made from."""
        self.lay_out = lru_cache(_LAYOUTS_KEPT)(Layout.of)
        self.stored_pairs: dict[str, StoredPairs] = defaultdict(lambda: StoredPairs(world.awareness))
        """By floor."""
        self._thawed: dict[str, RuleSet] = {}
        self._moment: Moment | None = None
        self._awareness_stamp: object = None

    @property
    def rules(self) -> RuleSet:
        frozen = self.world.rules[""][0]
        if frozen not in self._thawed:
            self._thawed[frozen] = thaw(frozen, self.own_rules)
        return self._thawed[frozen]

    def refresh(self) -> list[tuple[Snapshot | None, Snapshot]]:
        """Bring the snapshots up to date with the world, and return each that changed with its last self."""
        world, rules, creatures = self.world, self.rules, self.world.creatures.ordered()
        sources = [
            *(rows for table in world.physical for rows in table.groups.values()),
            rules,
            self.snapshots,
        ]
        if _same(sources, self._sources):
            return []
        overrides = {pair_of(key): override for key, override in world.overrides[""].items()}
        snapshots, changed = {}, []
        for floor in world.floors.ordered():
            name, old = floor.name, self.snapshots.get(floor.name)
            here = tuple(creature for creature in creatures if creature.floor == name)
            if old and _same(here, old.scene.creatures):
                here = old.scene.creatures
            tables = (world.barriers.ordered(name), world.items.ordered(name), world.areas.ordered(name))
            parts = (floor, *tables, here, world.fires.ordered(name), world.features.ordered(name))
            if (
                old
                and _same(parts, _PARTS(old.scene))
                and old.rules is rules
                and old.matrix.overrides == overrides
            ):
                snapshots[name] = old
            else:
                snapshots[name] = Snapshot(Scene(*parts), rules, overrides, old)
                changed.append((old, snapshots[name]))
        if changed or len(snapshots) != len(self.snapshots):
            self.snapshots = snapshots
        self._sources = [*sources[:-1], self.snapshots]
        return changed

    def adopt(self, world: World) -> None:
        """Take over a world read from a file, keeping each row that is the same, and all derived from it."""
        for name, table in world.tables.items():
            mine = self.world.tables[name]
            for group in table.groups.keys() | mine.groups.keys():
                mine.put(group, dict.fromkeys(mine[group]) | dict(table[group]))
        self.world.commit()
        self.refresh()

    def fork(self) -> "Caches":
        """A copy that can be played on without changing this one. It shares all the work done so far."""
        copy = Caches(World(), self.own_rules)
        for name, table in self.world.tables.items():
            copy.world.tables[name].share(table)
        copy.snapshots, copy._thawed = self.snapshots, self._thawed
        return copy

    @property
    def now(self) -> Moment:
        """The game as of the last `refresh`, with all that has been learnt since."""
        awareness, fight, moment = self.world.awareness, self.world.fight, self._moment
        surprised = fight.surprised_in(fight.round) if fight else ()
        if (
            not moment
            or moment.snapshots is not self.snapshots
            or moment.surprised != surprised
            or self._awareness_stamp is not awareness.stamp
        ):
            moment = self._moment = Moment(self.snapshots, awareness.groups, surprised)
            self._awareness_stamp = awareness.stamp
        return moment


def _same(these: Sequence[object], those: Sequence[object]) -> bool:
    return len(these) == len(those) and all(map(is_, these, those))
