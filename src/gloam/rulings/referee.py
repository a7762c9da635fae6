"""Rulings on one floor: the facts, graded by the rule set, in the light of who knows what."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from gloam.facts.creature_arrays import CreatureArrays, Indices
from gloam.facts.ground import Cube
from gloam.facts.layout import middle_of
from gloam.facts.situations import Situation, Situations
from gloam.geometry.repeats import distinct
from gloam.knowledge.awareness import UNNOTICED, Awareness, State, state_of
from gloam.rules.answers import GM, UNAIMED, Attack, Case, Finding, Reason
from gloam.rules.ruleset import RuleSet
from gloam.rulings.reasons import Line, deciding_lines
from gloam.rulings.ruling import Ruling, Verdict
from gloam.rulings.visibility_matrix import LOCATED, VISIBLE, VisibilityMatrix, assess
from gloam.scene import Creature, Point
from gloam.scene.squares import centre_of

STATES: tuple[State, ...] = ("seen", "unseen", "hidden", "unnoticed")
_BY_MARK = [STATES.index(state_of(bool(m & VISIBLE), bool(m & LOCATED), UNNOTICED)) for m in range(4)]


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
    target_is: tuple[str, ...] = (),
    lost: bool = False,
) -> Verdict:
    """`aimed` is the situation from the attack's origin, which decides the cover."""
    sight, cover = rules.exposure(situation).sight, rules.cover(aimed, attack)
    seen = state == "seen"
    case = Case(
        situation,
        sight,
        cover.grade,
        attack,
        seen,
        seen_back,
        perception,
        obscurity_back,
        target_is,
        state,
        lost,
        cover.name,
    )
    return Verdict(situation, sight, cover, rules.effects(case), state)


def target_is(target: Creature, surprised: Collection[int]) -> tuple[str, ...]:
    """See `Case.target_is`."""
    return ("surprised",) if target.id in surprised else ()


def override_findings(rules: RuleSet, situation: Situation) -> list[Finding]:
    """The GM's override on a pair's cover and concealment."""
    texts = []
    if (cover := situation.decreed_cover) is not None:
        name = situation.decreed_cover_name or rules.tables.words.covers[cover]
        texts.append(f"The GM sets {{target}}'s cover from {{viewer}} to {name}.")
    if (amount := situation.decreed_concealment) is not None:
        word = {0: "none", 50: "partial", 100: "total"}.get(amount, amount)
        texts.append(f"The GM sets {{target}}'s concealment from {{viewer}} to {word}.")
    return [Finding(GM, text) for text in texts]


class Referee:
    """Answers for one moment. It holds nothing that later play changes."""

    def __init__(
        self,
        matrix: VisibilityMatrix,
        knowledge: Mapping[int, Mapping[int, Awareness]],
        surprised: Collection[int],
    ) -> None:
        self.matrix, self.knowledge, self.surprised = matrix, knowledge, surprised
        self.facts, self.rules, self.arrays = matrix.facts, matrix.rules, matrix.facts.arrays
        self._assess = partial(assess, self.facts, self.rules)

    def state(self, viewer: int, target: int) -> State:
        """S0, by ids."""
        mark = self.matrix.mark(viewer, target)
        known = self.knowledge.get(viewer, {}).get(target, UNNOTICED)
        override = self.matrix.overrides.get((viewer, target))
        if override and self.matrix.is_shrouded(viewer, target):
            override = None
        return state_of(bool(mark & VISIBLE), bool(mark & LOCATED), known, override)

    def _states(self, viewers: Indices, targets: Indices) -> Indices:
        """The same for rows of the creatures, which are broadcast together, as indices into STATES."""
        states, rows = np.take(_BY_MARK, self.matrix.marks_of(viewers, targets)), self.arrays.index
        ids = list(rows)
        stored = [
            (ids[row], target)
            for row in set(viewers.ravel().tolist())
            for target, awareness in self.knowledge.get(ids[row], {}).items()
            if awareness.state != "unnoticed"
        ]
        pairs = [(rows[a], rows[b]) for a, b in (*stored, *self.matrix.overrides) if a in rows and b in rows]
        if pairs:
            special = np.zeros_like(self.matrix.touched)
            special[tuple(zip(*pairs, strict=True))] = True
            chosen = special[viewers, targets]
            ends = (divmod(pair, len(ids)) for pair in (viewers * len(ids) + targets)[chosen].tolist())
            states[chosen] = [STATES.index(self.state(ids[a], ids[b])) for a, b in ends]
        return states

    def seen_by(self, viewers: Sequence[int]) -> dict[int, set[int]]:
        """By the id of each of these that is on the floor, the ids of all that it sees."""
        rows, overrides = self.arrays.index, self.matrix.overrides
        here, ids = [id for id in viewers if id in rows], self.arrays.ids
        asking = np.array([rows[id] for id in here], np.intp)
        marks = self.matrix.marks_of(asking[:, None], np.arange(len(ids)))
        seen = {id: set(ids[row].tolist()) for id, row in zip(here, marks & VISIBLE > 0, strict=True)}
        # Only what is stored, or the GM's word, can make a pair's state differ from its mark.
        stored = ((id, target) for id in here for target in seen[id] & self.knowledge.get(id, {}).keys())
        for viewer, target in [*stored, *(pair for pair in overrides if pair[0] in seen and pair[1] in rows)]:
            (set.add if self.state(viewer, target) == "seen" else set.discard)(seen[viewer], target)
        return seen

    @cached_property
    def _lost(self) -> NDArray[np.bool_]:
        """[viewer, target]: whether the viewer has lost track of one that is not hiding."""
        rows, lost = self.arrays.index, np.zeros((len(self.arrays.creatures),) * 2, np.bool_)
        for viewer in self.knowledge.keys() & rows.keys():
            known = self.knowledge[viewer]
            lost[rows[viewer], [rows[id] for id in known.keys() & rows.keys() if known[id].last_known]] = True
        return lost

    def tracked(self, viewers: Sequence[int], but: Iterable[int] = ()) -> list[Creature]:
        """These viewers and all whose squares any of them knows, `but` for some. Both are given by id."""
        arrays, left_out = self.arrays, set(but)
        rows, found = arrays.index, {id for id in viewers if id in arrays.index}
        asked = np.flatnonzero(~arrays.among(left_out)) if left_out else np.arange(len(rows))
        for viewer in [*found]:
            marks = self.matrix.marks_of(np.array(rows[viewer]), asked)
            # As in `seen_by`.
            special = {
                id for id, known in self.knowledge.get(viewer, {}).items() if known.state != "unnoticed"
            }
            special.update(target for other, target in self.matrix.overrides if other == viewer)
            found.update(id for id in arrays.ids[asked[marks > 0]].tolist() if id not in special)
            special = special & rows.keys() - left_out
            found.update(id for id in special if self.state(viewer, id) in ("seen", "unseen"))
        return [arrays.creatures[row] for row in sorted(map(rows.__getitem__, found - left_out))]

    def as_they_see(self, viewers: Sequence[int], attack: Attack) -> dict[tuple[int, int], Situation]:
        """By ids, the situations of all that these viewers see, with only the bodies that each sees."""
        creatures = self.arrays.creatures
        rows = np.array([self.arrays.index[viewer] for viewer in viewers], np.intp)
        seen = np.zeros((len(creatures),) * 2, np.bool_)
        for viewer, ids in self.seen_by(viewers).items():
            seen[self.arrays.index[viewer]] = self.arrays.among(ids)
        asking, targets = seen[rows].nonzero()
        if not len(targets):
            return {}
        situations, index, *_ = self._assess(
            self.arrays, rows[asking], targets, overrides=self.matrix.overrides, attack=attack, bodies=seen
        )
        pairs = zip(asking.tolist(), targets.tolist(), index.tolist(), strict=True)
        return {(viewers[i], creatures[row].id): situations[number] for i, row, number in pairs}

    def _attacked(
        self, viewers: Indices, targets: Indices, attack: Attack, origin: Cube | None, *, by_cover: bool
    ) -> Situations:
        """With an origin, each viewer stands there instead, as close and area attacks do (E4)."""
        arrays, overrides, count = self.arrays, self.matrix.overrides, len(self.arrays.creatures)
        if origin:
            ground, square = self.facts.layout.ground, origin.box[:2]
            altitude = ground.altitude_at(origin.box, ground.column(origin)[0])
            rows, places = np.unique(viewers, return_inverse=True)
            movers = map(arrays.creatures.__getitem__, rows.tolist())
            stand_ins = [
                replace(mover, at=square, size=1, altitude=altitude, id=-mover.id) for mover in movers
            ]
            arrays, viewers = CreatureArrays([*arrays.creatures, *stand_ins]), count + places
            overrides = {(-viewer, target): word for (viewer, target), word in overrides.items()}
        bodies = np.arange(len(arrays.creatures)) < count  # A stand-in has none.
        return self._assess(
            arrays, viewers, targets, overrides=overrides, attack=attack, bodies=bodies, by_cover=by_cover
        )

    def covers(self, viewers: Indices, targets: Indices, attack: Attack, origin: Cube | None) -> list[int]:
        """Each target's grade of cover from a close or an area attack, without the rest of a ruling."""
        aimed = self._attacked(viewers, targets, attack, origin, by_cover=True)
        return [self.rules.cover(aimed.situations[number], attack).grade for number in aimed.index]

    def obscurities(self, viewers: Indices, targets: Indices) -> Indices:
        """Each target's `Sight.obscurity` to its viewer, which is 100 where it is not made out at all."""
        found = np.full(len(viewers), 100)
        visible = np.flatnonzero(self.matrix.marks_of(viewers, targets) & VISIBLE)
        if len(visible):
            exposures, index = self.matrix.distinct_exposures(viewers[visible], targets[visible])
            found[visible] = np.take([each.sight.obscurity for each in exposures], index)
        return found

    def rulings(
        self, viewers: Indices, targets: Indices, *, attack: Attack = "ranged", origin: Cube | None = None
    ) -> list[Ruling]:
        if not len(viewers):
            return []
        rules, creatures, start = self.rules, self.arrays.creatures, origin.box[:2] if origin else None
        own = aimed = self._attacked(viewers, targets, attack, None, by_cover=False)
        if attack in UNAIMED:
            aimed = self._attacked(viewers, targets, attack, origin, by_cover=True)
        states, seen_back = self._states(viewers, targets), self._states(targets, viewers) == 0
        perceptions, keenness = np.unique(list(map(rules.hiding.perception, creatures)), return_inverse=True)
        back = self.obscurities(targets, viewers) if rules.judges_defence else np.full(len(viewers), -1)
        columns = [own.index, aimed.index, states, keenness[viewers], seen_back, back]
        marks = [target_is(creature, self.surprised) for creature in creatures]
        kinds = list(set(marks))
        columns.append(np.take(list(map(kinds.index, marks)), targets))
        columns.append(
            self._lost[viewers, targets] if rules.minds_lost_track else np.zeros(len(viewers), np.bool_)
        )
        first, index = distinct(columns)
        verdicts = []
        for i, j, state, keen, seen, obscurity, kind, lost in zip(
            *(c[first].tolist() for c in columns), strict=True
        ):
            case = own.situations[i], aimed.situations[j], attack, STATES[state], int(perceptions[keen])
            verdicts.append(
                verdict_of(rules, *case, seen, None if obscurity < 0 else obscurity, kinds[kind], lost)
            )

        def word(pair: int) -> list[Reason]:
            viewer, target = creatures[viewers[pair]], creatures[targets[pair]]
            situation, sight, cover, effects, state = verdicts[index[pair]]
            line = Line(self.facts, rules, viewer, target.name, own.rows.only(np.array([pair])))
            aim = Line(self.facts, rules, viewer, target.name, aimed.rows.only(np.array([pair])))
            return [
                *line.word(override_findings(rules, situation)),
                *line.sight(situation),
                *line.distance(situation),
                *line.light(situation),
                *line.darkness(situation, sight),
                *line.areas_cleared(situation),
                *line.word(sight.findings),
                *aim.cover(aimed.situations[aimed.index[pair]], start),
                *aim.word(cover.findings, lambda: aim.bodies(target, start)),
                self._why_state(viewer, target, state),
                *line.word(effects.findings),
            ]

        names = [creature.name for creature in creatures]
        pairs = zip(viewers.tolist(), targets.tolist(), index.tolist(), strict=True)
        return [Ruling(names[v], names[t], verdicts[i], word, pair) for pair, (v, t, i) in enumerate(pairs)]

    def _why_state(self, viewer: Creature, target: Creature, state: State) -> Reason:
        """Why the viewer does or does not know where the target is (S0)."""
        one, other = viewer.name, target.name
        known = self.knowledge.get(viewer.id, {}).get(target.id, UNNOTICED)
        roll = "" if known.result is None else f", with a result of {known.result}"
        word = self.rules.tables.words.hidden
        hidden = f"{word} {'from' if word == 'hidden' else 'by'}"
        text = {
            "seen": f"{one} sees {other}.",
            "unseen": f"{one} does not see {other}, but knows its square.",
            "hidden": f"{other} is {hidden} {one}{roll}: to attack it, {one} must name a square.",
            "unnoticed": f"{one} has not noticed {other}, and does not know its square.",
        }[state]
        if state == "unseen" and known.placed:
            state, how = "hidden", " by a diversion" if known.diverted else roll
            text = f"{other} hides from {one}{how}, so {one} knows its square but does not see it."
        elif state == "unnoticed" and known.last_known and self.rules.minds_lost_track:
            text = f"{one} has lost track of {other}, and does not know its square."
        if self.facts.shroud.hides(viewer, target):
            return Reason(GM, f"The GM has shrouded {other}'s square: {text}")
        if (override := self.matrix.overrides.get((viewer.id, target.id))) and override.state:
            return Reason(GM, f"The GM rules it so: {text}")
        return Reason(self.rules.hiding.rule if state == "hidden" else "S0", text)

    def corner_lines(
        self, viewer: Creature, target: Creature, *, attack: Attack = "ranged", origin: Cube | None = None
    ) -> list[tuple[Point, Point, bool]]:
        """The four lines that decided the walls' cover: where each starts and ends, and if it is blocked."""
        line = self.line(viewer, target, attack=attack, origin=origin)
        if self.facts.params.centre_lines:
            start, end = (middle_of(box) for box in (origin.box if origin else viewer.box, target.box))
            one, other = (np.array([self.arrays.index[each.id]]) for each in (viewer, target))
            aimed = self._attacked(one, other, attack, origin, by_cover=attack in UNAIMED)
            return [(start, end, self.rules.cover(aimed.situations[aimed.index[0]], attack).grade > 0)]
        if not (trace := line.trace("cover")) or trace.is_flat:
            return deciding_lines(self.facts.layout.walls("cover", centre_of(line.a)), line.a, line.b)
        return trace.from_above()

    def line(
        self, viewer: Creature, target: Creature, *, attack: Attack = "ranged", origin: Cube | None = None
    ) -> Line:
        """Between the two squares that decide the cover."""
        pair = np.array([[self.arrays.index[viewer.id]], [self.arrays.index[target.id]]])
        rows = self._attacked(pair[0], pair[1], attack, origin, by_cover=attack in UNAIMED).rows
        return Line(self.facts, self.rules, viewer, target.name, rows)
