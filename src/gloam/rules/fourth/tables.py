"""The shape of 4e.toml."""

from typing import Literal

from gloam.rules.graded import GradedOptions, GradedTables
from gloam.rules.tables import Count, Modifier, Row


class FourthOptions(GradedOptions):
    ties: Literal["hider", "observer"]
    examining: bool


class Penalties(Row):
    partial_concealment: Modifier
    total_concealment: Modifier
    partial_cover: Modifier
    superior_cover: Modifier
    fast_move: Modifier
    running: Modifier
    calling_out: Modifier


class Stealth(Row):
    fast_from: Count


class FourthTables(GradedTables):
    options: FourthOptions
    penalties: Penalties
    stealth: Stealth
