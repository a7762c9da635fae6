"""Wording a ruling for the GM: the rule set's findings, and the things on the map behind them."""

import re
from collections.abc import Callable, Iterable

import numpy as np

from gloam.facts.cast import Cast, Rows
from gloam.facts.facts import Facts
from gloam.facts.lighting import Light
from gloam.facts.lines import COVER_NAMES, TOTAL, fewest
from gloam.facts.situations import Situation, bodies_between
from gloam.facts.veils import find_veils
from gloam.rules.light_reasons import why_light
from gloam.rules.naming import listed, name_blockers, name_veil, sentence
from gloam.rules.ruleset import RuleSet
from gloam.rules.verdicts import Finding, Reason
from gloam.scene import Creature, Square

_BLANK = re.compile(r"\{(viewer|target|bodies|area)\}")


def fill(findings: Iterable[Finding], blank: Callable[[str, Finding], str]) -> list[Reason]:
    """One pass over each text, so that a name that looks like a blank stays as it was typed."""
    return [
        Reason(each.rule, _BLANK.sub(lambda match, each=each: blank(match[1], each), each.text))  # type: ignore[misc]
        for each in findings
    ]


class Line:
    """One viewer and one target, judged from square `a` to square `b`."""

    def __init__(
        self, facts: Facts, rules: RuleSet, viewer: Creature, target: str, a: Square, b: Square
    ) -> None:
        self.facts, self.rules, self.viewer, self.target, self.a, self.b = facts, rules, viewer, target, a, b

    def _rows(self, cast: Cast) -> Rows:
        return Rows(np.array([cast.index[self.viewer.id]]), np.array([self.a]), np.array([self.b]))

    def word(self, findings: Iterable[Finding], bodies: Callable[[], Iterable[str]] = tuple) -> list[Reason]:
        def blank(name: str, finding: Finding) -> str:
            if name == "area":
                return self._area(finding.area)
            return {"viewer": self.viewer.name, "target": self.target}.get(name) or listed(bodies())

        return fill(findings, blank)

    def _area(self, kind: str | None) -> str:
        facts = self.facts
        rows = self._rows(facts.cast)
        blocked = facts.layout.walls("cover").corner_lines(rows.a, rows.b)
        hits = [hit for hit in find_veils(facts, facts.cast, rows, blocked) if hit.kind == kind]
        best = max(hits, key=lambda hit: int(hit.codes[0]), default=None)
        return name_veil(facts, best.thing, self.a, self.b) if best else f"the {kind}"

    def bodies(self, target: Creature) -> list[str]:
        cast = self.facts.cast
        everyone = np.ones(len(cast.creatures), np.bool_)
        _, found, _ = bodies_between(
            self.facts, cast, self._rows(cast), np.array([cast.index[target.id]]), everyone
        )
        return [cast.creatures[row].name for row in found.tolist()]

    def sight(self, situation: Situation) -> list[Reason]:
        if situation.line_of_sight or situation.decreed_cover is not None:
            return []
        layout = self.facts.layout
        blocker = listed(name_blockers(layout, layout.walls("sight"), self.a, self.b))
        reasons = [
            Reason(
                "G3", f"{self.viewer.name} has no line of sight to {self.target}: {blocker} is in the way."
            )
        ]
        if situation.cover < TOTAL:
            reasons.append(Reason("G6", "A shut curtain gives total concealment, but no cover."))
        return reasons

    def light(self, situation: Situation) -> list[Reason]:
        if not situation.line_of_sight:
            return []
        reasons = why_light(self.facts, self.rules, self.b, situation.light, self.target, self.viewer)
        if self.rules.level(situation.light).value and self._crosses_darkness():
            reasons.append(
                Reason("L6", "The darkness between them does not matter: it hides only what is in it.")
            )
        return reasons

    def _crosses_darkness(self) -> bool:
        steps = max(abs(self.a[0] - self.b[0]), abs(self.a[1] - self.b[1]))
        between = np.linspace(self.a, self.b, steps + 1)[1:-1].round().astype(np.int64)
        between = between[~self.facts.layout.shape.solid.sample(between)]
        lights = map(Light.unpack, set(self.facts.lighting.packed(between).tolist()))
        return any(not (light.darkness or self.rules.level(light).value) for light in lights)

    def cover(self, situation: Situation, source: str) -> list[Reason]:
        """G5, from `source`: the viewer, or an attack's origin."""
        if situation.decreed_cover is not None:
            return []
        layout, grade = self.facts.layout, COVER_NAMES[situation.cover]
        if not situation.cover:
            return [Reason("G5", f"No wall gives {self.target} cover from {source}.")]
        walls = layout.walls("cover")
        if situation.cover == TOTAL:
            why = (
                ""
                if source == self.viewer.name
                else f": {listed(name_blockers(layout, walls, self.a, self.b))} is in the way"
            )
            return [Reason("G5", f"{self.target} has total cover from {source}{why}.")]
        lines = int(fewest(walls.corner_lines(np.array([self.a]), np.array([self.b])))[0])
        blockers = name_blockers(layout, walls, self.a, self.b, most=2)
        blocks = f"{listed(blockers)} block{'s' * (len(blockers) == 1)} {lines} of the 4 lines"
        return [
            Reason(
                "G5", sentence(f"{self.target} has {grade} cover: {blocks} from the best corner of {source}.")
            )
        ]
