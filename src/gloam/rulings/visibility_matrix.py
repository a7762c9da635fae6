"""Who can make out whom on a floor, hiding aside, judged only where it has changed and is asked for."""

from collections.abc import Mapping
from dataclasses import fields
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from gloam.facts.corner_lines import LINES_BY_COVER, NONE, TOTAL
from gloam.facts.creature_arrays import CreatureArrays, Indices
from gloam.facts.facts import Facts
from gloam.facts.situations import Situation, Situations, situations_of_pairs
from gloam.knowledge.awareness import Override
from gloam.rules.answers import Attack, Exposure
from gloam.rules.ruleset import RuleSet
from gloam.scene import Creature

Overrides = Mapping[tuple[int, int], Override]
"""By the ids of viewer and target."""

VISIBLE, LOCATED = 1, 2

Pairs = NDArray[np.bool_]
"""A mask by [viewer, target], for rows of the creatures."""

_BEARS_ON_SIGHT = attrgetter(*{each.name for each in fields(Creature)} - {"stealth_result", "hp", "max_hp"})
_ONE_BATCH = 400
"""To judge so many more pairs costs about as much as to begin another batch."""


def pairs_in(mask: Pairs) -> tuple[Indices, Indices]:
    """As `nonzero`, which is several times slower in two dimensions."""
    return np.divmod(np.flatnonzero(mask), mask.shape[1] or 1)


def _overridden(situation: Situation, override: Override) -> Situation:
    situation = situation._replace(
        decreed_cover=override.cover,
        decreed_cover_name=override.cover_name,
        decreed_concealment=override.concealment,
    )
    if (cover := override.cover) is None:
        return situation
    return situation._replace(
        line_of_sight=cover < TOTAL, cover=cover, blocked_lines=LINES_BY_COVER[cover], barrier_cover=NONE
    )


def assess(
    facts: Facts,
    rules: RuleSet,
    arrays: CreatureArrays,
    viewers: Indices,
    targets: Indices,
    *,
    overrides: Overrides | None = None,
    attack: Attack | None = None,
    bodies: NDArray[np.bool_] | None = None,
    by_cover: bool = False,
) -> Situations:
    """Each pair's situation, by whichever squares of a large creature are best for the viewer (G1, G5).

    `by_cover` is for attacks that need no sight of their target, and so pick the square with least cover.
    """
    (situations, index, rows, colors), pair = situations_of_pairs(facts, arrays, viewers, targets, bodies)
    if len(pair) > len(viewers):

        def rank(situation: Situation) -> tuple[int, ...]:
            sight, cover = rules.exposure(situation).sight, rules.cover(situation, attack).grade
            unseen = (not sight.visible, not situation.line_of_sight)
            ties = (cover, -rules.level(situation.light).value)
            return cover * by_cover, *unseen, *rules.rank(sight, cover), *ties

        counts = np.bincount(pair)
        contested = np.unique(index[counts[pair] > 1]).tolist()
        places = np.zeros(len(situations), np.intp)
        places[sorted(contested, key=lambda number: rank(situations[number]))] = np.arange(len(contested))
        best = np.lexsort((places[index], pair))[np.cumsum(counts) - counts]
        index, rows, colors = index[best], rows.only(best), colors[best]
    for (viewer, target), override in (overrides or {}).items():
        if viewer in arrays.index and target in arrays.index:
            matches = (viewers == arrays.index[viewer]) & (targets == arrays.index[target])
            for chosen in np.flatnonzero(matches):
                situations.append(_overridden(situations[index[chosen]], override))
                index[chosen] = len(situations) - 1
    return Situations(situations, index, rows, colors)


class VisibilityMatrix:
    """Each pair has a mark, of VISIBLE and LOCATED. In a crowd most are never asked for, nor judged."""

    def __init__(
        self, facts: Facts, rules: RuleSet, overrides: Overrides, old: "VisibilityMatrix | None" = None
    ) -> None:
        """`old` must be the sightings of the facts from which `facts` were derived."""
        self.facts, self.rules, self.overrides = facts, rules, overrides
        rows = facts.arrays.index
        others = ~np.eye(len(rows), dtype=np.bool_)
        self.touched: Pairs = others
        """The pairs for which anything but a Stealth result may have changed since `old`."""
        self.stale: Pairs = others
        """Those of them whose marks may have."""
        self._unjudged: Pairs = others.copy()
        self._marks: NDArray[np.uint8] = np.zeros(others.shape, np.uint8)
        self._untraced: Pairs = others.copy()
        self._in_reach: Pairs = np.zeros_like(others)
        self._batches = 0
        self._exposures: dict[tuple[int, int], Exposure] = {}
        self._last_batch: tuple[Indices, Indices, list[Exposure], Indices] | None = None
        """The pairs that were last judged, with their exposures. Those of hiders are often asked for next."""
        if old and rows == old.facts.arrays.index and facts.scene.floor.box not in facts.lines_changed:
            self._inherit(old, others)

    def _inherit(self, old: "VisibilityMatrix", others: Pairs) -> None:
        """Another thread may be judging `old`, so what it lacks is read before what it has."""
        arrays, then = self.facts.arrays, old.facts.arrays.creatures
        rows, changed, altered = arrays.index, arrays.changed.copy(), arrays.changed.copy()
        for row in changed.nonzero()[0].tolist():
            now, was = arrays.creatures[row], then[row]
            changed[row] = _BEARS_ON_SIGHT(now) != _BEARS_ON_SIGHT(was)
            altered[row] = changed[row] or (now.hp, now.max_hp) != (was.hp, was.max_hp)
        moved = self.facts.pairs_moved(changed) & others
        stale = (moved | self.facts.pairs_relit(old.facts)) & others
        for (viewer, target), _ in old.overrides.items() ^ self.overrides.items():
            if viewer in rows and target in rows:
                stale[rows[viewer], rows[target]] = True
        self.stale, self.touched = stale, stale | ((altered[:, None] | altered) & others)
        self._unjudged, self._marks = old._unjudged | stale, old._marks.copy()
        self._untraced, self._in_reach = old._untraced | moved, old._in_reach.copy()

    def _judge(self, viewers: Indices, targets: Indices) -> None:
        # Tracing only spares the rules the pairs that are walled off, which one just made out seldom is.
        untraced = (self._untraced & ~(self._in_reach & (self._marks > 0)))[viewers, targets]
        if untraced.any():
            pairs = viewers[untraced], targets[untraced]
            self._in_reach[pairs] = self.facts.in_reach(*pairs)
            self._untraced[pairs] = False
        marks, worth = np.zeros(len(viewers), np.uint8), self._worth_asking()[viewers, targets]
        if worth.any():
            pairs = viewers[worth], targets[worth]
            exposures, index = self.distinct_exposures(*pairs)
            self._last_batch = *pairs, exposures, index
            found = [VISIBLE * each.sight.visible + LOCATED * each.sight.located for each in exposures]
            marks[worth] = np.array(found, np.uint8)[index]
        self._marks[viewers, targets] = marks
        self._unjudged[viewers, targets] = False

    def marks_of(self, viewers: Indices, targets: Indices) -> NDArray[np.uint8]:
        """For rows of the creatures, which are broadcast against each other.

        Once the batches so far have cost as much as it would to judge all that are left, all are judged.
        """
        wanted = self._unjudged[viewers, targets]
        if count := np.count_nonzero(wanted):
            self._batches += 1
            if np.count_nonzero(self._unjudged) < count + self._batches * _ONE_BATCH:
                self._judge(*pairs_in(self._unjudged))
            else:
                self._judge(*np.divmod((viewers * len(self._marks) + targets)[wanted], len(self._marks)))
        return self._marks[viewers, targets]

    def mark(self, viewer: int, target: int) -> int:
        """For two ids: nothing unless both are on this floor.

        Whoever asks of one pair is likely to ask whom else the viewer sees, or who else sees the target.
        """
        rows = self.facts.arrays.index
        if viewer not in rows or target not in rows:
            return 0
        pair = rows[viewer], rows[target]
        if self._unjudged.item(pair):
            crossing = np.zeros_like(self._unjudged)
            crossing[pair[0]] = crossing[:, pair[1]] = True
            self.marks_of(*pairs_in(crossing))
        return self._marks.item(pair)

    def _worth_asking(self) -> Pairs:
        """Most pairs have solid rock between them, and the rules need not be asked about those."""
        kinds, eyes = self.facts.arrays.eyes
        through = self.rules.senses_through_walls
        feels = np.array([any(sense.kind in through for sense in kind.senses) for kind in kinds], np.bool_)
        worth: Pairs = self._in_reach | feels[eyes, None]
        rows = self.facts.arrays.index
        for viewer, target in self.overrides:
            if viewer in rows and target in rows:
                worth[rows[viewer], rows[target]] = True
        if shroud := self.facts.shroud:
            worth &= ~shroud.hidden_pairs(self.facts.arrays.creatures)
        return worth

    def is_shrouded(self, viewer: int, target: int) -> bool:
        """Whether the shroud keeps the one from the other, by ids."""
        rows, creatures = self.facts.arrays.index, self.facts.arrays.creatures
        here = viewer in rows and target in rows
        return here and self.facts.shroud.hides(creatures[rows[viewer]], creatures[rows[target]])

    def distinct_exposures(self, viewers: Indices, targets: Indices) -> tuple[list[Exposure], Indices]:
        """How these rows of the creatures stand before one another, and which exposure is each pair's."""
        found = assess(self.facts, self.rules, self.facts.arrays, viewers, targets, overrides=self.overrides)
        return list(map(self.rules.exposure, found.situations)), found.index

    def exposures(self, pairs: list[tuple[Creature, Creature]]) -> list[Exposure]:
        """How each target stands before its viewer. They are kept, so a side can ask in one batch."""
        if not pairs:
            return []
        rows, kept = self.facts.arrays.index, self._exposures
        keys = [(rows[viewer.id], rows[target.id]) for viewer, target in pairs]
        if batch := self._last_batch:
            self._last_batch, (viewers, targets, exposures, index) = None, batch
            rivals = self.facts.arrays.rivals[viewers, targets]
            self._keep(viewers[rivals], targets[rivals], exposures, index[rivals])
        if new := [key for key in keys if key not in kept]:
            viewers, targets = map(np.array, zip(*new, strict=True))
            self._keep(viewers, targets, *self.distinct_exposures(viewers, targets))
        return [kept[key] for key in keys]

    def _keep(self, viewers: Indices, targets: Indices, exposures: list[Exposure], index: Indices) -> None:
        pairs = zip(viewers.tolist(), targets.tolist(), strict=True)
        self._exposures.update(zip(pairs, map(exposures.__getitem__, index.tolist()), strict=True))
