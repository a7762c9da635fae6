"""What rule sets with three levels of light share: bright, dim and dark, and graded terrain (E1, O)."""

from collections.abc import Callable, Mapping
from typing import Literal, Self

from pydantic import model_validator

from gloam.facts.lighting import Light
from gloam.facts.lines import COVER_NAMES
from gloam.facts.situations import Situation
from gloam.facts.veils import Veil
from gloam.rules.ruleset import BRIGHT, DIM, Rings, RuleSet, two_rings, veil_text
from gloam.rules.tables import AreaRow, LightRow, Options, Percent, Squares, Tables
from gloam.rules.verdicts import Cover, Finding, Level

CLEAR, PARTLY, WHOLLY = 0, 50, 100
"""The three steps of `Sight.obscurity`."""

Graded = tuple[int, tuple[Finding, ...]]
"""One of those steps, and why."""

BRIGHT_LIGHT = Level("bright", BRIGHT, "in bright light")
DIM_LIGHT = Level("dim", DIM, "in dim light")
DARKNESS = Level("dark", 0, "in darkness")


class GradedOptions(Options):
    bright_from: Percent
    dim_from: Percent


class GradedLight(LightRow):
    bright: Squares | None = None
    dim: Squares | None = None

    @model_validator(mode="after")
    def _has_a_range(self) -> Self:
        if not (self.bright or self.dim):
            raise ValueError("a light needs a bright or a dim radius")
        return self


class GradedArea(AreaRow):
    obscures: Literal["no", "lightly", "heavily", "totally"] = "no"
    cover: Literal["none", "partial", "superior"] = "none"


class GradedTables(Tables):
    options: GradedOptions
    lights: Mapping[str, GradedLight]
    areas: Mapping[str, GradedArea]


def decreed_obscurity(concealment: int) -> int:
    return CLEAR if concealment == 0 else WHOLLY if concealment >= WHOLLY else PARTLY


def worst_of(*causes: Graded) -> Graded:
    return max(grade for grade, _ in causes), tuple(finding for _, found in causes for finding in found)


class GradedRules(RuleSet):
    tables: GradedTables
    cover_words: tuple[str, ...] = COVER_NAMES

    def rings(self, row: GradedLight, strength: int | None) -> Rings:
        return two_rings(row.bright, row.dim, strength)

    def level(self, light: Light) -> Level:
        """E1, L1. A source's levels are its own, so moving the thresholds leaves torches as they are."""
        background = light.decreed if light.decreed is not None else 0 if light.darkness else light.background
        options = self.tables.options
        if background >= options.bright_from or light.source > DIM:
            return BRIGHT_LIGHT
        return DIM_LIGHT if background >= options.dim_from or light.source else DARKNESS

    def gives_cover(self, kind: str) -> bool:
        return self.tables.areas[kind].cover != "none"

    def worst_veil(self, situation: Situation, grade_of: Callable[[Veil], int]) -> tuple[int, Veil | None]:
        """The veil that does most from the viewer's best corner, if any does anything, and its grade."""

        def judge(veils: list[Veil]) -> tuple[int, Veil | None]:
            worst = max(filter(grade_of, veils), key=grade_of, default=None)
            return grade_of(worst) if worst else 0, worst

        return self.from_best_corner(situation, judge)

    def terrain_cover(self, situation: Situation) -> Cover:
        """The better of what walls and obstacles give (G5, O2)."""

        def given(veil: Veil) -> int:
            return min(COVER_NAMES.index(self.tables.areas[veil.kind].cover), veil.most_cover)

        grade, veil = self.worst_veil(situation, given)
        if not veil or grade <= situation.cover:
            return Cover(situation.cover)
        text = f"{veil_text(veil, 'obstacle')}, which gives it {self.cover_words[grade]} cover."
        return Cover(grade, (Finding("O1" if veil.around_target else "O2", text, veil.kind),))
