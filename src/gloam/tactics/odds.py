"""Which faces of the die would hide a creature, found by putting them to the rules."""

from bisect import bisect_left
from collections.abc import Callable, Iterable

Faces = range
"""A better roll never does worse, so the faces that win are one run, at the top or at the bottom."""


def winning(wins: Callable[[int], bool], die: int, likely: Faces | None = None) -> Faces:
    """The faces that win. Where the `likely` answer is right, two tries show it."""
    faces = range(1, die + 1)
    if likely and len(likely) < die:
        inside, outside = (likely[-1], likely.stop) if likely[0] == 1 else (likely[0], likely[0] - 1)
        if wins(inside) and not wins(outside):
            return likely
    low, high = wins(1), wins(die)
    if low == high:
        return faces if low else range(0)
    turn = bisect_left(faces, True, key=lambda face: wins(face) == high)
    return faces[turn:] if high else faces[:turn]


def chance_of_all(runs: Iterable[Faces], die: int) -> float:
    """The chance that one roll is among the faces of every run."""
    start, stop = 1, die + 1
    for run in runs:
        start, stop = max(start, run.start), min(stop, run.stop)
    return max(stop - start, 0) / die
