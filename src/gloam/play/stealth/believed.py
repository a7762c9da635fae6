"""How well a player's creature thinks that another sees it, going only by what it knows itself (S5)."""

import math
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from gloam.facts.centre_lines import CentreLines, middles
from gloam.facts.corner_lines import EVERY_CORNER, TOTAL
from gloam.facts.cover import between
from gloam.facts.creature_arrays import CreatureArrays, Eyes
from gloam.facts.facts import Facts
from gloam.facts.ground import Cube
from gloam.facts.light.parts import Light
from gloam.facts.obscurement.veils import Veil
from gloam.facts.rule_parameters import RuleParameters
from gloam.facts.situations import Situation
from gloam.geometry.raster import enclosing, grown
from gloam.knowledge.awareness import BelievedStealth
from gloam.play.reach import gaps_between
from gloam.play.transaction import Transaction
from gloam.rules.hiding import PASSIVE, Contest
from gloam.rulings.made_out import ACROSS_ANY_MAP
from gloam.scene import Creature

DIVERSION = "diversion"
"""The counter that has, for each creature that has made one, the turn or the time at which it holds."""


def own_result(txn: Transaction, creature: Creature) -> int | None:
    """The Stealth result that it thinks it is hiding by. A player is never told whom a roll beat.

    Where the roll itself is secret, it goes by an average one.
    """
    belief = txn.world.believed_stealth[""].get(creature.id)
    result = belief.result if belief else txn.creature(creature.id).stealth_result
    return PASSIVE + creature.stealth if result is not None and txn.rules.hiding.secret else result


def thinks_it_hides(txn: Transaction, creature: Creature) -> bool:
    return own_result(txn, creature) is not None or bool(txn.world.count(DIVERSION, creature.id))


def set_results(txn: Transaction, creature: Creature, *, true: int | None, believed: int | None) -> None:
    differs = creature.has_player and believed != true
    txn.world.believed_stealth.put("", {creature.id: BelievedStealth(believed) if differs else None})
    txn.update(creature, stealth_result=true)


@lru_cache(maxsize=4096)
def _distance(params: RuleParameters, dx: int, dy: int, dz: float) -> int:
    return math.ceil(params.distance(np.array(dx), np.array(dy), np.array(dz)))


def _kinds_around(facts: Facts, me: Creature) -> list[str]:
    """Of the areas that hold all of it, and of the weather if it is out in that."""
    if not (facts.obscurements or facts.scene.floor.weather):
        return []
    squares, column = np.array(me.squares), facts.layout.ground.column_of(me)
    columns = np.full(squares.shape, column, np.float64) if facts.has_heights else None
    around = {each.kind for each in facts.obscurements if each.volume.holds(squares, columns).all()}
    if (weather := facts.scene.floor.weather) and facts.lighting.sky.is_outdoors(squares, columns)[0]:
        around.add(weather)
    return sorted(around)


class OwnExposure:
    """How one creature takes itself to stand before others, whose senses it assumes to be ordinary."""

    def __init__(self, txn: Transaction, me: Creature) -> None:
        self._txn, self._me, self._now, facts = txn, me, txn.now, txn.snapshots[me.floor].facts
        self._ground, self._cube = facts.layout.ground, facts.cube_of(me)
        self._veils = tuple(Veil(kind, EVERY_CORNER, True, False, TOTAL) for kind in _kinds_around(facts, me))
        self._light = Light.unpack(facts.underfoot.item(facts.arrays.index[me.id]))
        self._invisible = facts.params.is_invisible(me.conditions)
        self._rules, self._result = txn.rules, own_result(txn, me)
        self._screens: dict[int, dict[str, Any]] = {}
        self._granted = {
            viewer: word
            for (viewer, target), word in txn.snapshots[me.floor].matrix.overrides.items()
            if target == me.id and (word.cover or word.concealment)
        }

    @property
    def standing(self) -> tuple[object, ...]:
        """All that its answers take from its surroundings, but for the walls that it remembers."""
        return self._me, self._cube, self._veils, self._light, self._result, self._granted

    def _situation(self, other: Creature, cube: Cube | None = None) -> Situation:
        """From the other to this one, by the light and the fog in this one's own square."""
        me, rules = self._me, self._rules
        gaps = gaps_between(self._ground, self._cube, cube or self._ground.cube_of(other))
        obvious = (
            rules.unaware_by(other) if other.conditions and self._now.state(me.id, other.id) == "seen" else ()
        )
        return self._seen_from(_distance(rules.params, *gaps), tuple(obvious), adjacent=max(gaps) <= 1)

    def _seen_from(self, distance: int, conditions: tuple[str, ...], *, adjacent: bool) -> Situation:
        return Situation(
            Eyes((), conditions),
            self._light,
            self._light,
            distance,
            adjacent=adjacent,
            invisible=self._invisible,
            veils=self._veils,
            marks=self._rules.params.marks(self._me.conditions),
        )

    @cached_property
    def _shows_from_afar(self) -> bool:
        """Then it shows from any nearer too, as in daylight, and no distance need be measured."""
        return self._rules.exposure(self._seen_from(ACROSS_ANY_MAP, (), adjacent=False)).sight.visible

    def _judged_with(self, other: Creature) -> list[Creature]:
        """All that it sees cost little more than one. But heights are guessed from the ground near a pair."""
        if self._txn.memory(self._me).heights:
            return [other]
        seen = self._now.as_seen_by(self._me, "ranged")
        return [self._now.creatures[target] for viewer, target in seen if viewer == self._me.id]

    def _screens_from(self, others: list[Creature]) -> dict[int, dict[str, Any]]:
        """By id, the fields of each one's situation that come from the barriers that this one remembers."""
        arrays, count = CreatureArrays([*others, self._me]), len(others)
        box = grown(enclosing(each.box for each in arrays.creatures), 1)
        layout = self._txn.remembered_layout(self._me, box)
        columns = np.array([layout.ground.column(self._ground.cube_of(each)) for each in arrays.creatures])
        (rows, pair), centres = arrays.rows(np.arange(count), np.full(count, count), columns), None
        if layout.params.centre_lines:
            points = middles(layout, arrays.at, arrays.size, columns)
            centres = CentreLines(points[pair], points[np.full_like(pair, count)])
        barriers, firsts = between(layout, *rows[1:], centres), np.searchsorted(pair, np.arange(count))
        best = {
            "line_of_sight": np.logical_or.reduceat(barriers.in_sight, firsts).tolist(),
            **{
                name: np.minimum.reduceat(getattr(barriers, name), firsts).tolist()
                for name in ("blocked_lines", "cover", "barrier_cover")
            },
        }
        return {other.id: {name: best[name][row] for name in best} for row, other in enumerate(others)}

    def _before(self, other: Creature, looking: Situation) -> Situation:
        """How it stands before one that it sees. It knows of cover that the GM grants, but not denies."""
        if other.id not in self._screens:
            self._screens |= self._screens_from(self._judged_with(other))
        situation = self._situation(other)._replace(
            **self._screens[other.id], outsized_by=looking.outsized_by
        )
        matrix, areas = self._txn.snapshots[self._me.floor].matrix, self._rules.tables.areas
        if matrix.facts.fences or looking.veils:  # The fence that it stands behind is not in its own way.
            true = matrix.exposures([(other, self._me)])[0].situation
            between = (v for v in true.veils if areas[v.kind].group == "obstacle" and not v.around_target)
            situation = situation._replace(veils=(*self._veils, *between), obstacle_cover=true.obstacle_cover)
        if word := self._granted.get(other.id):
            return situation._replace(
                decreed_cover=word.cover or None,
                decreed_cover_name=word.cover_name,
                decreed_concealment=word.concealment or None,
            )
        return situation

    def in_plain_sight(self, other: Creature, result: int, *, hiding_afresh: bool) -> bool:
        """Whether it can tell that the rules leave it no way to be hidden from the other."""
        me, hiding = self._me, self._rules.hiding
        looking = self._now.as_seen_by(me, "ranged").get((me.id, other.id))
        if not looking or looking.darkness_between or looking.light.darkness:
            return False
        if {veil.kind for veil in looking.veils} - {veil.kind for veil in self._veils}:
            return False  # What lies between them may look otherwise from the far end.
        situation = self._before(other, looking)
        ordinary = replace(other, perception=0, senses=(), conditions=situation.eyes.conditions)
        contest = Contest(me, ordinary, self._rules.exposure(situation), result)
        return bool(hiding.cannot_hide(contest) if hiding_afresh else hiding.cannot_stay(contest))

    def cover_from(self, other: Creature) -> int:
        """From one that it only hears, this goes by the barriers that it remembers."""
        if looking := self._now.as_seen_by(self._me, "ranged").get((self._me.id, other.id)):
            situation = self._before(other, looking)
        else:
            situation = self._situation(other)._replace(**self._screens_from([other])[other.id])
        return self._rules.exposure(situation).cover

    def is_unseen_by(self, other: Creature, cube: Cube | None = None) -> bool:
        """`cube` is where the player takes it to be, if it is not known to be anywhere."""
        is_in_doubt = other.conditions or not self._shows_from_afar
        if is_in_doubt and not self._rules.exposure(self._situation(other, cube)).sight.visible:
            return True
        return self._result is not None and not self.in_plain_sight(other, self._result, hiding_afresh=False)
