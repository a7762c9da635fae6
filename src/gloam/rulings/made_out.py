"""Which squares of the ground a viewer makes out, with no more traced than it takes to tell.

It counts on two things from a rule set: a viewer looks from its best corner (O1), and nothing comes into
sight by being farther off, or by having more in its way. So each situation has a reach. A square is made out
if it is within reach with every hindrance at its worst, and is not if it is out of reach with none. Only the
squares between are in doubt. In daylight a thin wood leaves none, and no line is traced at all.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from gloam.facts.corner_lines import EVERY_CORNER
from gloam.facts.creature_arrays import Indices
from gloam.facts.ground_in_view import GroundInView, Hindrance, InTheWay
from gloam.facts.situations import Situation, numbered
from gloam.geometry.region_shadows import Bits
from gloam.rules.ruleset import RuleSet

ACROSS_ANY_MAP = 2048


class Judged:
    """A situation and its reach. Each is made once, so that it is quick to look up what follows from it."""

    def __init__(self, rules: RuleSet, situation: Situation) -> None:
        self.rules, self.situation = rules, situation
        self.at_most = ACROSS_ANY_MAP
        """The reach of the same situation with less in the way."""

    @cached_property
    def reach(self) -> int:
        if not (most := self.at_most) or not self._is_lost_at(most):
            return most
        return 0 if self._is_lost_at(1) else bisect_left(range(1, most), True, key=self._is_lost_at)

    def _is_lost_at(self, distance: int) -> bool:
        return not self.rules.sight(self.situation._replace(distance=distance)).visible


_judged = lru_cache(maxsize=1 << 15)(Judged)


@lru_cache(maxsize=1 << 15)
def _behind(judged: Judged, *things: InTheWay) -> Judged:
    situation = judged.situation
    for thing in things:
        situation = thing.added_to(situation)
    hindered = _judged(judged.rules, situation)
    hindered.at_most = min(hindered.at_most, judged.reach)
    return hindered


def reach_of(rules: RuleSet, situation: Situation) -> int:
    """How far off ground is made out in such a situation. A creature can always feel its own squares."""
    return _judged(rules, situation).reach


def each_judged(rules: RuleSet, situations: Iterable[Situation]) -> list[Judged]:
    return [_judged(rules, each) for each in situations]


def made_out(
    view: GroundInView, situations: Sequence[Judged], index: Indices, hindrances: Iterable[Hindrance]
) -> NDArray[np.bool_]:
    """A mask over the view's box. `index` gives the situation of each of its runs, as if in the clear."""
    if not (untraced := list(hindrances)):  # Then none is in doubt.
        reach = np.array([each.reach for each in situations]).take(index)
        is_all_seen = reach.min() == ACROSS_ANY_MAP
        return view.asked.cells if is_all_seen else view.asked.cells & (view.distance <= view.spread(reach))
    used, index = numbered(index)
    # Squares that are alike in all that has been traced so far are a group.
    by_group = [situations[number] for number in used]

    def reaches(hindrances: Iterable[Hindrance]) -> NDArray[np.float64]:
        worst = [each.at_worst for each in hindrances]
        return np.array([_behind(judged, *worst).reach for judged in by_group], np.float64)

    at_worst = reaches(untraced)
    if (is_sure := at_worst == ACROSS_ANY_MAP).all():
        return view.asked.cells
    seen: NDArray[np.bool_] = view.spread(is_sure.take(index)) & view.asked.cells
    # A row for each square in doubt, and for some of the viewer's corners that are alike toward it.
    doubt = np.flatnonzero(view.asked.cells & ~seen)
    groups, corners = view.spread(index).take(doubt), np.full(len(doubt), EVERY_CORNER, np.uint8)
    # The one that hides most is traced first, since it often leaves no doubt.
    untraced.sort(key=lambda each: reaches([each]).sum())
    while True:
        distance = view.distance.take(doubt)
        seen.put(doubt[distance <= at_worst.take(groups)], True)
        at_best = np.array([judged.reach for judged in by_group], np.float64)
        if not len(left := np.flatnonzero(~seen.take(doubt) & (distance <= at_best.take(groups)))):
            return seen
        doubt, corners, groups, hindrance = doubt[left], corners[left], groups[left], untraced.pop(0)
        wanted, (field, most, kind) = np.zeros(seen.shape, np.bool_), hindrance.at_worst
        wanted.put(doubt, True)
        values, span = hindrance.trace(wanted).take(doubt), most + 1
        if field == "veils":
            rows, corners, values = _by_corners(corners, values)
            doubt, groups = doubt[rows], groups[rows]
        used, groups = numbered(groups * span + values)
        things = {value: InTheWay(field, value, kind) for value in {key % span for key in used}}
        by_group = [_behind(by_group[key // span], things[key % span]) for key in used]
        at_worst = reaches(untraced)


def _by_corners(corners: Bits, codes: Bits) -> tuple[Indices, Bits, Bits]:
    """Rows parted between the corners that look through a veil and those that do not, with a code for each.

    So a veil is all or nothing, and a few kinds of them make a few situations and not thousands.
    """
    through, past = corners & codes, corners & ~codes
    veiled, clear = np.flatnonzero(through), np.flatnonzero(past)
    return (
        np.concatenate([veiled, clear]),
        np.concatenate([through[veiled], past[clear]]),
        np.concatenate([codes[veiled] | EVERY_CORNER, codes[clear] & ~np.uint8(EVERY_CORNER)]),
    )
