"""Rulings on one floor: the facts, graded by the rule set, in the light of who knows what."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from gloam.facts.corner_lines import COVER_NAMES
from gloam.facts.creature_arrays import CreatureArrays, Indices
from gloam.facts.situations import Situation, distinct
from gloam.knowledge.awareness import UNNOTICED, Awareness, State, state_of
from gloam.rules.answers import GM, UNAIMED, Attack, Case, Finding, Reason
from gloam.rules.ruleset import RuleSet
from gloam.rulings.reasons import Line, deciding_lines
from gloam.rulings.ruling import Ruling, Verdict, why_state
from gloam.rulings.visibility_matrix import LOCATED, VISIBLE, Assessment, VisibilityMatrix, assess
from gloam.scene import Creature, Point, Square
from gloam.scene.squares import centre_of

STATES: tuple[State, ...] = ("seen", "unseen", "hidden", "unnoticed")
_BY_MARK = np.array(
    [STATES.index(state_of(bool(m & VISIBLE), bool(m & LOCATED), UNNOTICED)) for m in range(4)]
)


@lru_cache(maxsize=1 << 15)
def verdict_of(
    rules: RuleSet,
    situation: Situation,
    aimed: Situation,
    attack: Attack,
    state: State,
    perception: int,
    seen_back: bool | None,
    obscurity_back: int | None = None,
) -> Verdict:
    """`aimed` is the situation from the attack's origin, which decides the cover."""
    sight, cover = rules.exposure(situation).sight, rules.cover(aimed, attack)
    effects = rules.effects(
        Case(situation, sight, cover.grade, attack, state == "seen", seen_back, perception, obscurity_back)
    )
    return Verdict(situation, sight, cover, effects, state)


def override_findings(situation: Situation) -> list[Finding]:
    """The GM's override on a pair's cover and concealment."""
    findings = []
    if (cover := situation.decreed_cover) is not None:
        findings.append(
            Finding(GM, f"The GM sets {{target}}'s cover from {{viewer}} to {COVER_NAMES[cover]}.")
        )
    if (amount := situation.decreed_concealment) is not None:
        word = {0: "none", 50: "partial", 100: "total"}.get(amount, amount)
        findings.append(Finding(GM, f"The GM sets {{target}}'s concealment from {{viewer}} to {word}."))
    return findings


class Referee:
    """Answers for one moment. It holds nothing that later play changes."""

    def __init__(self, matrix: VisibilityMatrix, knowledge: Mapping[int, Mapping[int, Awareness]]) -> None:
        self.matrix, self.knowledge = matrix, knowledge
        self.facts, self.rules, self.arrays = matrix.facts, matrix.rules, matrix.facts.arrays

    def state(self, viewer: int, target: int) -> State:
        """S0, by ids."""
        mark = self.matrix.mark(viewer, target)
        known = self.knowledge.get(viewer, {}).get(target, UNNOTICED)
        override = self.matrix.overrides.get((viewer, target))
        return state_of(bool(mark & VISIBLE), bool(mark & LOCATED), known, override)

    def states(self, viewers: Indices, targets: Indices) -> Indices:
        """The same for rows of the creatures, as indices into STATES."""
        found: Indices = self.state_table[viewers, targets]
        return found

    @cached_property
    def state_table(self) -> Indices:
        """[viewer, target]."""
        states, rows = _BY_MARK.take(self.matrix.marks), self.arrays.index
        stored = [
            (viewer, target)
            for viewer, known in self.knowledge.items()
            for target, awareness in known.items()
            if awareness.state != "unnoticed"
        ]
        for viewer, target in (*stored, *self.matrix.overrides):
            if viewer in rows and target in rows:
                states[rows[viewer], rows[target]] = STATES.index(self.state(viewer, target))
        return states

    def tracked(self, viewer: int) -> list[int]:
        """The rows of the creatures whose squares a viewer knows."""
        rows, matrix = self.arrays.index, self.matrix
        found = set(matrix.marks[rows[viewer]].nonzero()[0].tolist())
        decreed = (target for watcher, target in matrix.overrides if watcher == viewer)
        for target in (*self.knowledge.get(viewer, ()), *decreed):
            if target in rows:
                (found.add if self.state(viewer, target) in ("seen", "unseen") else found.discard)(
                    rows[target]
                )
        return sorted(found)

    def as_they_see(self, viewers: Sequence[int], attack: Attack) -> dict[tuple[int, int], Situation]:
        """By ids, the situations of all that these viewers see, with only the bodies that each sees."""
        seen, creatures = self.state_table == 0, self.arrays.creatures
        rows = np.array([self.arrays.index[viewer] for viewer in viewers], np.intp)
        asking, targets = seen[rows].nonzero()
        if not len(targets):
            return {}
        situations, index, _ = self.assess(rows[asking], targets, attack, bodies=seen)
        pairs = zip(asking.tolist(), targets.tolist(), index.tolist(), strict=True)
        return {(viewers[i], creatures[row].id): situations[number] for i, row, number in pairs}

    def assess(
        self,
        viewers: Indices,
        targets: Indices,
        attack: Attack,
        origin: Square | None = None,
        bodies: NDArray[np.bool_] | None = None,
        *,
        by_cover: bool = False,
    ) -> Assessment:
        """With an origin, each viewer stands there instead, as close and area attacks do (E4)."""
        arrays, overrides = self.arrays, self.matrix.overrides
        bodies = np.ones(len(arrays.creatures), np.bool_) if bodies is None else bodies
        if origin:
            moved = set(viewers.tolist())
            stand_ins = [
                replace(c, at=origin, size=1, id=-c.id)
                for row, c in enumerate(arrays.creatures)
                if row in moved
            ]
            viewers = len(arrays.creatures) + np.unique(viewers, return_inverse=True)[1]
            arrays, bodies = (
                CreatureArrays([*arrays.creatures, *stand_ins]),
                np.append(bodies, [False] * len(stand_ins)),
            )
            overrides = {(-viewer, target): word for (viewer, target), word in overrides.items()}
        return assess(
            self.facts,
            self.rules,
            arrays,
            viewers,
            targets,
            overrides=overrides,
            attack=attack,
            bodies=bodies,
            by_cover=by_cover,
        )

    def obscurities(self, viewers: Indices, targets: Indices) -> Indices:
        """Each target's `Sight.obscurity` to its viewer, which is 100 where it is not made out at all."""
        found = np.full(len(viewers), 100)
        visible = np.flatnonzero(self.matrix.marks[viewers, targets] & VISIBLE)
        if len(visible):
            overrides = self.matrix.overrides
            situations, index, _ = assess(
                self.facts, self.rules, self.arrays, viewers[visible], targets[visible], overrides=overrides
            )
            found[visible] = np.take(
                [self.rules.exposure(each).sight.obscurity for each in situations], index
            )
        return found

    def rulings(
        self, viewers: Indices, targets: Indices, *, attack: Attack = "ranged", origin: Square | None = None
    ) -> list[Ruling]:
        if not len(viewers):
            return []
        rules, creatures = self.rules, self.arrays.creatures
        own = self.assess(viewers, targets, attack)
        aimed = self.assess(viewers, targets, attack, origin, by_cover=True) if attack in UNAIMED else own
        states, back = np.split(self.states(np.append(viewers, targets), np.append(targets, viewers)), 2)
        perceptions, keenness = np.unique(
            [rules.hiding.perception(c) for c in creatures], return_inverse=True
        )
        columns = [own.index, aimed.index, states, back == 0, keenness[viewers]]
        columns.append(
            self.obscurities(targets, viewers) if rules.judges_defence else np.full(len(viewers), -1)
        )
        first, index = distinct(columns)
        verdicts = [
            verdict_of(
                rules,
                own.situations[i],
                aimed.situations[j],
                attack,
                STATES[k],
                int(perceptions[p]),
                seen,
                None if b < 0 else b,
            )
            for i, j, k, seen, p, b in zip(*(column[first].tolist() for column in columns), strict=True)
        ]

        def word(pair: int) -> list[Reason]:
            viewer, target = creatures[viewers[pair]], creatures[targets[pair]]
            line, aim = (
                Line(self.facts, rules, viewer, target.name, rows.a[pair], rows.b[pair], start)
                for rows, start in ((own.rows, None), (aimed.rows, origin))
            )
            return self._reasons(
                target, verdicts[index[pair]], line, aim, aimed.situations[aimed.index[pair]]
            )

        names = [creature.name for creature in creatures]
        pairs = zip(viewers.tolist(), targets.tolist(), index.tolist(), strict=True)
        return [Ruling(names[v], names[t], verdicts[i], word, pair) for pair, (v, t, i) in enumerate(pairs)]

    def _reasons(
        self, target: Creature, verdict: Verdict, line: Line, aim: Line, aimed: Situation
    ) -> list[Reason]:
        viewer, situation = line.viewer, verdict.situation
        override = self.matrix.overrides.get((viewer.id, target.id))
        result = self.knowledge.get(viewer.id, {}).get(target.id, UNNOTICED).result
        state = why_state(viewer, target, verdict.state, result, self.rules.hiding.rule)
        if override and override.state:
            state = Reason(GM, f"The GM rules it so: {state.text}")
        return [
            *line.word(override_findings(situation)),
            *line.sight(situation),
            *line.light(situation),
            *line.darkness(situation, verdict.sight),
            *line.word(verdict.sight.findings),
            *aim.cover(aimed),
            *aim.word(verdict.cover.findings, lambda: aim.bodies(target)),
            state,
            *line.word(verdict.effects.findings),
        ]

    def corner_lines(
        self, viewer: Creature, target: Creature, *, attack: Attack = "ranged", origin: Square | None = None
    ) -> list[tuple[Point, Point, bool]]:
        """The four lines that decided the walls' cover: where each starts and ends, and if it is blocked."""
        pair = np.array([[self.arrays.index[viewer.id]], [self.arrays.index[target.id]]])
        _, a, b = self.assess(pair[0], pair[1], attack, origin, by_cover=attack in UNAIMED).rows
        return deciding_lines(self.facts.layout.walls("cover", centre_of(a[0])), a[0], b[0])
