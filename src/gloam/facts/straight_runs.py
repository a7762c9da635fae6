"""Straight runs of segments, so that a door or a fence counts once however it was drawn."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

Pair = tuple[int, int]

_STRAIGHT = 0.05
"""The sine of the largest bend that is only a slip of the hand."""


def seams(segments: NDArray[np.float64]) -> list[Pair]:
    """The pairs of segments that share an end and lie along one line."""
    meeting = defaultdict(list)
    for number, (x0, y0, x1, y1) in enumerate(segments.tolist()):
        heading = complex(x1 - x0, y1 - y0)
        for end in {(x0, y0), (x1, y1)}:
            meeting[end].append((number, heading / (abs(heading) or 1)))
    return [
        (one, other)
        for met in meeting.values()
        for (one, this_way), (other, that_way) in combinations(met, 2)
        if abs((this_way * that_way.conjugate()).imag) <= _STRAIGHT
    ]


def joined(count: int, pairs: Iterable[Pair]) -> NDArray[np.intp]:
    """For each of `count` things, the first of those that the pairs link it to."""
    parents = list(range(count))

    def first(number: int) -> int:
        while parents[number] != number:
            parents[number] = parents[parents[number]]
            number = parents[number]
        return number

    for pair in pairs:
        low, high = sorted(map(first, pair))
        parents[high] = low
    return np.array([first(number) for number in range(count)], np.intp)
