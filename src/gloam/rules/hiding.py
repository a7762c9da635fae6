"""The part of a rule set that decides hiding, and the d20 search that most rule sets share (S6)."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Literal, NamedTuple

from gloam.rules.answers import Exposure, Reason
from gloam.rules.tables import Tables
from gloam.scene import Creature
from gloam.text import signed

PASSIVE = 10


class Sneak(NamedTuple):
    """The move that an attempt to hide is part of."""

    steps: int = 0
    run: bool = False
    shout: bool = False


class Check(NamedTuple):
    total: int
    text: str
    """Such as "Stealth 18: 11 + 7"."""


class Contest(NamedTuple):
    """One hider against one observer."""

    hider: Creature
    observer: Creature
    exposure: Exposure
    result: int


class Search(NamedTuple):
    """One searcher against one creature that it does not see."""

    contest: Contest
    hidden: bool
    """Otherwise it is merely unnoticed."""
    total: int
    """The searcher's Perception check."""
    through: Literal["door", "wall"] | None
    roll_hider: Callable[[], int]
    """Rolls the hiding die afresh, for rule sets in which a search calls for that."""
    second_total: int
    """The same check with a second die, for rule sets that may take the worse of two."""


class Found(NamedTuple):
    found: bool
    reason: Reason
    result: int
    """What keeps it hidden from now on, if it is not found."""


def check_of(skill: str, roll: int, *modifiers: tuple[int, str]) -> Check:
    parts = [f"{signed(n)[0]} {abs(n)}{f' for {why}' if why else ''}" for n, why in modifiers if n]
    total = roll + sum(n for n, _ in modifiers)
    return Check(total, f"{skill} {total}" + (f": {roll} {' '.join(parts)}" if parts else ""))


class Hiding(ABC):
    """Each question is answered with the reason why hiding fails, or None if it holds."""

    die = 20
    rule = "S1"
    all_or_nothing = False
    """An attempt fails altogether if it is impossible against any one enemy."""
    search_wins_ties = False
    hider_rolls_in_search = False

    def __init__(self, tables: Tables) -> None:
        self.tables = tables

    def check(self, hider: Creature, roll: int, sneak: Sneak) -> Check:
        return check_of("Stealth", roll, (hider.stealth, ""))

    @abstractmethod
    def cannot_hide(self, contest: Contest) -> Reason | None:
        """Why no roll could hide it from this observer."""

    @abstractmethod
    def cannot_stay(self, contest: Contest) -> Reason | None:
        """Why a creature that was hidden is so no longer. Asked after every change."""

    @abstractmethod
    def noticed(self, contest: Contest, *, was_hidden: bool) -> Reason | None:
        """Why the result is not good enough."""

    def falls_short(self, hider: Creature, result: int) -> Reason | None:
        """Why the result is not good enough against anybody, for rules that set it against a fixed number."""
        return None

    def needs_fresh_check(self, sneak: Sneak) -> bool:
        """Whether a hidden creature must roll again for this move."""
        return False

    def perception(self, creature: Creature) -> int:
        """Its bonus to Perception, with its conditions."""
        table, conditions = self.tables.perception, creature.conditions
        return (
            creature.perception
            + table.asleep * ("asleep" in conditions)
            + table.blinded * ("blinded" in conditions)
        )

    def search(self, search: Search) -> Found:
        """S6, and S0 for a creature that is only unnoticed."""
        hider, searcher, exposure, result = search.contest
        table = self.tables.search
        to_beat = check_of(
            "Stealth" if search.hidden else "passive Stealth",
            result if search.hidden else PASSIVE + hider.stealth,
            (table.when_far * (exposure.situation.distance > table.far), "distance"),
            (table.through_door * (search.through == "door"), "a door"),
            (table.through_wall * (search.through == "wall"), "a wall"),
        )
        found = search.total + self.search_wins_ties > to_beat.total
        outcome = "does not beat" if not found else "beats" if search.total > to_beat.total else "matches"
        text = f"{searcher.name}'s Perception {search.total} {outcome} {hider.name}'s {to_beat.text}."
        return Found(found, Reason("S6" if search.hidden else "S0", text), result)
