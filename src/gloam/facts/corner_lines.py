"""Reading the sixteen corner lines between two squares, held as bits: 4 × own corner + far corner.

Where heights count there are three such sets in 64 bits, one for each third of the target, the lowest first.
"""

from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

NONE, PARTIAL, SUPERIOR, TOTAL = range(4)
COVER_NAMES = ("none", "partial", "superior", "total")
COVER_BY_LINES = (NONE, PARTIAL, PARTIAL, SUPERIOR, SUPERIOR)
"""G5: the grade of cover, by how many lines are blocked."""

LINES_BY_COVER = (0, 2, 3, 4)
"""The blocked lines that each grade stands for, where it does not come from counting them."""

EVERY_CORNER = 0b1111

Lines = NDArray[Any]
"""Of uint16 for one set of lines, and of int64 for three."""

LEVEL_SHIFTS = np.array([0, 16, 32])

_EVERY_LEVEL = np.sum(1 << LEVEL_SHIFTS)
_NIBBLE = np.arange(16, dtype=np.uint8)


def _by_corner(combine: np.ufunc, values: list[NDArray[Any]]) -> NDArray[np.uint8]:
    """A table over all 65,536 sets of lines, from a table over each corner's four."""
    return np.ravel(reduce(combine.outer, reversed(values)))


_OWN_LINES = np.array([0xF000F000F << 4 * corner for corner in range(4)])
_FEWEST = _by_corner(np.minimum, [np.bitwise_count(_NIBBLE)] * 4)
_CORNERS = _by_corner(np.bitwise_or, [np.minimum(_NIBBLE, 1) << corner for corner in range(4)])
_SPREAD = np.array([sum(15 << 4 * i for i in range(4) if bits >> i & 1) for bits in range(16)], np.uint16)


def fewest(lines: NDArray[Any]) -> NDArray[np.uint8]:
    """How many of the lines run from the corner that has fewest. Of twelve, it is a third (Z4)."""
    if lines.dtype != np.int64:
        return _FEWEST.take(lines)
    thirds: NDArray[np.uint8] = (np.bitwise_count(np.bitwise_and.outer(_OWN_LINES, lines)).min(0) + 2) // 3
    return thirds


def at_every_level(lines: Lines) -> Lines:
    return lines if lines.dtype == np.int64 else lines * _EVERY_LEVEL


def at_any_level(lines: Lines) -> NDArray[np.uint16]:
    return (lines | lines >> 16 | lines >> 32).astype(np.uint16) if lines.dtype == np.int64 else lines


def from_above(lines: Lines) -> NDArray[np.uint16]:
    """The lines that are among these at every level."""
    return (lines & lines >> 16 & lines >> 32).astype(np.uint16) if lines.dtype == np.int64 else lines


def corners_with(lines: NDArray[Any]) -> NDArray[np.uint8]:
    """A bit for each corner from which any of the lines runs."""
    return _CORNERS.take(lines)


def looked_along(blocked: Lines) -> Lines:
    """The lines that a viewer looks along: the clear ones, or all from a corner that has none."""
    blind = ~_SPREAD.take(corners_with(~from_above(blocked)))
    return ~blocked | (at_every_level(blind) if blocked.dtype == np.int64 else blind)


def cover_by(line_of_sight: NDArray[np.bool_], blocked: Lines) -> NDArray[Any]:
    """G5: the grade of cover of each pair, from its best corner."""
    return np.where(line_of_sight, np.take(COVER_BY_LINES, fewest(blocked)), TOTAL)


def best_corner(lines: int) -> int:
    return min(range(4), key=lambda corner: (lines & int(_OWN_LINES[corner])).bit_count())
