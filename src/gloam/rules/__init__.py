"""The rule-set protocol, rulings with reasons, and a folder for each rule set.

A rule set of one's own needs only the names here. docs/house-rules.md works through one.
"""

from gloam.facts.cast import Eyes
from gloam.facts.light import Light
from gloam.facts.lines import NONE, PARTIAL, SUPERIOR, TOTAL
from gloam.facts.situations import Situation
from gloam.facts.veils import Veil
from gloam.rules.graded import GradedRules, GradedTables
from gloam.rules.hiding import Check, Contest, Found, Hiding, Search, Sneak
from gloam.rules.loading import DEFAULT_RULES, RULE_SETS, load_rules, own_rules
from gloam.rules.ruleset import RuleSet
from gloam.rules.ruling import Ruling
from gloam.rules.tables import LightRow, Row, Tables
from gloam.rules.verdicts import (
    Attack,
    Case,
    Cover,
    Effects,
    Examination,
    Exposure,
    Finding,
    Level,
    Reason,
    Sight,
)

__all__ = [
    "DEFAULT_RULES",
    "NONE",
    "PARTIAL",
    "RULE_SETS",
    "SUPERIOR",
    "TOTAL",
    "Attack",
    "Case",
    "Check",
    "Contest",
    "Cover",
    "Effects",
    "Examination",
    "Exposure",
    "Eyes",
    "Finding",
    "Found",
    "GradedRules",
    "GradedTables",
    "Hiding",
    "Level",
    "Light",
    "LightRow",
    "Reason",
    "Row",
    "RuleSet",
    "Ruling",
    "Search",
    "Sight",
    "Situation",
    "Sneak",
    "Tables",
    "Veil",
    "load_rules",
    "own_rules",
]
