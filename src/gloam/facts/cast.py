"""Creatures as arrays, for judging many pairs at once."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gloam.scene import NEUTRAL, Creature, Sense
from gloam.scene.things import Condition

Indices = NDArray[np.intp]


class Eyes(NamedTuple):
    """All that a viewer brings to a ruling."""

    senses: tuple[Sense, ...]
    conditions: tuple[Condition, ...]


class Rows(NamedTuple):
    """Lines of inquiry: from square `a` of a viewer, an index into the cast, to square `b`."""

    viewer: Indices
    a: NDArray[np.int64]
    b: NDArray[np.int64]

    def only(self, chosen: NDArray[Any]) -> "Rows":
        return Rows(self.viewer[chosen], self.a[chosen], self.b[chosen])

    @property
    def boxes(self) -> NDArray[np.int64]:
        """The box that holds each row's two squares."""
        return np.hstack([np.minimum(self.a, self.b), np.abs(self.a - self.b) + 1])


class Cast:
    def __init__(self, creatures: Sequence[Creature]) -> None:
        self.creatures = tuple(creatures)
        places = np.array([(*c.at, c.size, c.size) for c in creatures], np.int64)
        self.boxes = places.reshape(-1, 4)
        self.at, self.size = self.boxes[:, :2], self.boxes[:, 2]

    @cached_property
    def index(self) -> dict[int, int]:
        """Each creature's row, by its id."""
        return {creature.id: row for row, creature in enumerate(self.creatures)}

    @cached_property
    def eyes(self) -> tuple[list[Eyes], Indices]:
        """The different kinds of viewer, and which each creature is."""
        kinds: dict[Any, int] = {}
        index = [kinds.setdefault((c.senses, c.conditions), len(kinds)) for c in self.creatures]
        return [Eyes(*kind) for kind in kinds], np.array(index, np.intp)

    @cached_property
    def invisible(self) -> NDArray[np.bool_]:
        kinds, index = self.eyes
        return np.array(["invisible" in kind.conditions for kind in kinds], np.bool_)[index]

    @cached_property
    def _sides(self) -> Indices:
        sides = {NEUTRAL: 0}
        return np.array([sides.setdefault(c.side, len(sides)) for c in self.creatures], np.intp)

    def are_enemies(self, one: Indices, other: Indices) -> NDArray[np.bool_]:
        a, b = self._sides[one], self._sides[other]
        enemies: NDArray[np.bool_] = (a != b) & (a > 0) & (b > 0)
        return enemies

    def named(self, names: frozenset[str]) -> NDArray[np.bool_]:
        return np.array([creature.name in names for creature in self.creatures], np.bool_)

    def gaps(self, viewers: Indices, targets: Indices) -> NDArray[np.int64]:
        """G1: the offset between the two nearest squares of each pair, without its signs."""
        a, b = self.boxes[viewers], self.boxes[targets]
        apart = np.maximum(a[:, :2] - b[:, :2] - b[:, 2:], b[:, :2] - a[:, :2] - a[:, 2:])
        gaps: NDArray[np.int64] = np.maximum(apart + 1, 0)
        return gaps

    def rows(self, viewers: Indices, targets: Indices) -> tuple[Rows, Indices]:
        """A row from each square of each viewer to each square of its target, and each row's pair."""
        a, b = self.size[viewers], self.size[targets]
        counts = (a * b) ** 2
        pair = np.repeat(np.arange(len(viewers)), counts)
        if len(pair) == len(viewers):
            return Rows(viewers, self.at[viewers], self.at[targets]), pair
        own, far = np.divmod(np.arange(len(pair)) - (np.cumsum(counts) - counts)[pair], b[pair] ** 2)
        starts = self.at[viewers[pair]] + np.column_stack(np.divmod(own, a[pair])[::-1])
        ends = self.at[targets[pair]] + np.column_stack(np.divmod(far, b[pair])[::-1])
        return Rows(viewers[pair], starts, ends), pair
