"""Creatures as arrays, for judging many pairs at once."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import compress, count
from operator import attrgetter, is_not
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gloam.facts.ground import PLACES, Columns, Ground
from gloam.scene import NEUTRAL, Box, Creature, Sense

Indices = NDArray[np.intp]

_TOWERS_BY = 2


class Eyes(NamedTuple):
    """All that a viewer brings to a ruling."""

    senses: tuple[Sense, ...]
    conditions: tuple[str, ...]


class Rows(NamedTuple):
    """Lines of inquiry: from square `a` of a viewer, an index into the creatures, to square `b`."""

    viewer: Indices
    a: NDArray[np.int64]
    b: NDArray[np.int64]
    az: Columns | None = None
    bz: Columns | None = None
    """The columns at the two ends, where heights count."""

    def only(self, chosen: NDArray[Any]) -> "Rows":
        # To take rows is several times as quick as to index them.
        rows = chosen.nonzero()[0] if chosen.dtype == np.bool_ else chosen
        return Rows._make(part if part is None else part.take(rows, axis=0) for part in self)

    @property
    def boxes(self) -> NDArray[np.int64]:
        """The box that holds each row's two squares."""
        return np.hstack([np.minimum(self.a, self.b), np.abs(self.a - self.b) + 1])


def _only_moved(old: Sequence[Creature], new: Sequence[Creature]) -> list[int] | None:
    """The rows that differ, unless any differs in who it is, whose side it is on or how it perceives."""
    if len(old) != len(new):
        return None
    rows = list(compress(count(), map(is_not, old, new)))
    nature = attrgetter("id", "side", "senses", "conditions")
    return rows if all(nature(old[row]) == nature(new[row]) for row in rows) else None


class CreatureArrays:
    def __init__(self, creatures: Sequence[Creature], old: "CreatureArrays | None" = None) -> None:
        """`old` holds them as they were a moment ago. Most steps move only one."""
        self.creatures = creatures = tuple(creatures)
        moved = _only_moved(old.creatures, creatures) if old else None
        self.changed = np.full(len(creatures), moved is None)
        """Which creatures are not just as they were in `old`."""
        if old and moved is not None:
            self.boxes: NDArray[np.int64] = old.boxes.copy()
            self.altitudes: NDArray[np.float64] = old.altitudes.copy()
            for row in moved:
                self.altitudes[row] = creatures[row].altitude
                self.changed[row], self.boxes[row] = True, creatures[row].box
            kept = ("index", "ids", "eyes", "sides", "rivals")
            vars(self).update({name: vars(old)[name] for name in kept if name in vars(old)})
        else:
            self.boxes = np.array([creature.box for creature in creatures], np.int64).reshape(-1, 4)
            self.altitudes = np.array([creature.altitude for creature in creatures], np.float64)
        self.at, self.size = self.boxes[:, :2], self.boxes[:, 2]
        self.large: list[int] = (self.size > 1).nonzero()[0].tolist()

    @cached_property
    def index(self) -> dict[int, int]:
        """Each creature's row, by its id."""
        return {creature.id: row for row, creature in enumerate(self.creatures)}

    @cached_property
    def ids(self) -> Indices:
        return np.fromiter(self.index, np.intp)

    @cached_property
    def eyes(self) -> tuple[list[Eyes], Indices]:
        """The different kinds of viewer, and which each creature is."""
        kinds: dict[Any, int] = {}
        index = [kinds.setdefault((c.senses, c.conditions), len(kinds)) for c in self.creatures]
        return [Eyes(*kind) for kind in kinds], np.array(index, np.intp)

    @cached_property
    def bulks(self) -> NDArray[np.int64]:
        return np.array([creature.bulk for creature in self.creatures], np.int64)

    @cached_property
    def towering(self) -> NDArray[np.bool_]:
        """Those two sizes larger than two others. Where cover goes by the centre line, each is a screen."""
        return self.bulks >= int(np.sort(self.bulks)[:2].max(initial=-1)) + _TOWERS_BY

    def columns(self, ground: Ground) -> Columns:
        """The heights of each one's feet and top (Z1)."""
        under = ground.sample(self.at)
        for row in self.large if ground else ():
            under[row] = ground.under(tuple(self.boxes[row].tolist()))
        feet = (under + self.altitudes).round(PLACES)
        return np.column_stack([feet, feet + self.size])

    def having(self, conditions: frozenset[str]) -> NDArray[np.bool_]:
        """Which creatures have any of these conditions."""
        kinds, index = self.eyes
        return np.array([not conditions.isdisjoint(kind.conditions) for kind in kinds], np.bool_)[index]

    @cached_property
    def sides(self) -> Indices:
        """A number for each creature's side. The neutral have 0."""
        sides = {NEUTRAL: 0}
        return np.array([sides.setdefault(c.side, len(sides)) for c in self.creatures], np.intp)

    @cached_property
    def rivals(self) -> NDArray[np.bool_]:
        """By [one, other], whether the two are on different sides."""
        rivals: NDArray[np.bool_] = self.sides[:, None] != self.sides
        return rivals

    def are_enemies(self, one: Indices, other: Indices) -> NDArray[np.bool_]:
        a, b = self.sides[one], self.sides[other]
        enemies: NDArray[np.bool_] = (a != b) & (a > 0) & (b > 0)
        return enemies

    def among(self, ids: Iterable[int]) -> NDArray[np.bool_]:
        """Which creatures have one of these ids."""
        chosen = np.zeros(len(self.creatures), np.bool_)
        chosen[[self.index[id] for id in ids if id in self.index]] = True
        return chosen

    def near(self, targets: Indices | slice, reach: int) -> NDArray[np.bool_]:
        """By [creature, target], whether the two are within so many squares, as if there were no walls."""
        boxes = self.boxes.T.astype(np.int32, order="C")  # Narrow numbers are compared several at a time.
        (left, top), (right, bottom) = boxes[:2, :, None], (boxes[:2] + boxes[2])[..., None]
        x, y, size, _ = boxes[:, targets]
        across = (left < x + size + reach) & (right > x - reach)
        near: NDArray[np.bool_] = across & (top < y + size + reach) & (bottom > y - reach)
        return near

    def named(self, names: frozenset[str]) -> NDArray[np.bool_]:
        return np.array([creature.name in names for creature in self.creatures], np.bool_)

    def gaps(self, viewers: Indices, targets: Indices) -> NDArray[np.int64]:
        """G1: the offset between the two nearest squares of each pair, without its signs."""
        gaps = np.empty((2, len(viewers)), np.int64)  # NumPy is several times as quick along the long axis.
        for gap, first in zip(gaps, self.at.T, strict=True):
            last = first + self.size - 1
            np.maximum(first[viewers] - last[targets], first[targets] - last[viewers], out=gap)
        return np.maximum(gaps, 0).T

    def pairs_across(self, box: Box) -> tuple[Indices, Indices]:
        """The viewers and targets between whom some line might touch the box."""
        # Their lines miss it when both lie wholly to one side of it,
        sides = np.hstack([self.at + self.size[:, None] <= box[:2], self.at >= np.add(box[:2], box[2:])])
        side_bits = sides @ np.array([1, 2, 4, 8], np.uint8)
        viewers, targets = ((side_bits[:, None] & side_bits) == 0).nonzero()
        # or when it lies wholly to one side of the band that joins them. All lengths here are doubled.
        x, y = (2 * self.at + self.size[:, None] - np.multiply(box[:2], 2) - box[2:]).T
        dx, dy, size = x[targets] - x[viewers], y[targets] - y[viewers], int(self.size.max(initial=1))
        band = (box[2] + size) * np.abs(dy) + (box[3] + size) * np.abs(dx)
        near = np.abs(x[viewers] * dy - y[viewers] * dx) <= band
        return viewers[near], targets[near]

    def rows(
        self, viewers: Indices, targets: Indices, columns: Columns | None = None
    ) -> tuple[Rows, Indices]:
        """A row from each square of each viewer to each square of its target, and each row's pair."""
        rows, pair = self._squares(viewers, targets)
        if columns is not None:
            rows = rows._replace(az=columns.take(rows.viewer, axis=0), bz=columns.take(targets[pair], axis=0))
        return rows, pair

    def _squares(self, viewers: Indices, targets: Indices) -> tuple[Rows, Indices]:
        starts, ends = self.at.take(viewers, axis=0), self.at.take(targets, axis=0)
        if not self.large:
            return Rows(viewers, starts, ends), np.arange(len(viewers))
        a, b = self.size[viewers], self.size[targets]
        counts = (a * b) ** 2
        pair = np.repeat(np.arange(len(viewers)), counts)
        own, far = np.divmod(np.arange(len(pair)) - (np.cumsum(counts) - counts)[pair], b[pair] ** 2)
        starts = starts[pair] + np.column_stack(np.divmod(own, a[pair])[::-1])
        ends = ends[pair] + np.column_stack(np.divmod(far, b[pair])[::-1])
        return Rows(viewers[pair], starts, ends), pair
