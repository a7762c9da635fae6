"""One square's light, and why."""

from typing import NamedTuple

from gloam.facts.facts import Facts
from gloam.rules.answers import Reason
from gloam.rules.ruleset import RuleSet
from gloam.rulings.light_reasons import why_light
from gloam.rulings.ruling import ReasonJson, reasons_json
from gloam.scene import Square, square_name
from gloam.scene.squares import SquareJson, placed


class SquareLightJson(SquareJson):
    light: str
    value: int
    reasons: list[ReasonJson]


class SquareLight(NamedTuple):
    square: Square
    light: str
    """In the rule set's own words."""
    value: int
    """From 0 to 100."""
    reasons: list[Reason]

    def to_dict(self) -> SquareLightJson:
        reasons = reasons_json(self.reasons)
        return {**placed(self.square), "light": self.light, "value": self.value, "reasons": reasons}


def square_light(facts: Facts, rules: RuleSet, square: Square) -> SquareLight:
    light = facts.lighting.at(square)
    level, reasons = rules.level(light), why_light(facts, rules, square, light, square_name(square))
    return SquareLight(square, level.name, level.value, reasons)
