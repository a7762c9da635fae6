"""What repeats in an array: rows that are alike, and runs of one value.

Each step asks for these many times, of arrays so small that NumPy's calls would cost more than the work.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numba import types
from numpy.typing import NDArray

from gloam.geometry.compile import entry, inline
from gloam.geometry.lattice import ROWS, Ints

_LIST = types.int64[::1]
_SCATTER = 0x2545F4914F6CDD1D
"""An odd multiplier, which carries every bit of a number into the high bits of the product."""


def distinct(columns: Sequence[NDArray[Any]]) -> tuple[Ints, Ints]:
    """One row for each distinct combination of the columns' values, in their order, and which each row is."""
    table = np.array(columns, np.int64)
    examples, index = np.empty((2, table.shape[1]), np.int64)
    count = _number_rows(table, np.zeros(2 << len(index).bit_length(), np.int64), examples, index)
    order = np.lexsort(table[::-1].take(examples[:count], axis=1))
    return examples.take(order), order.argsort().take(index)


@inline
def _are_alike(table: Ints, one: int, other: int) -> bool:
    differences = 0
    for column in range(len(table)):
        differences |= table[column, one] ^ table[column, other]
    return differences == 0


@entry(ROWS, _LIST, _LIST, _LIST)
def _number_rows(table: Ints, slots: Ints, examples: Ints, index: Ints) -> int:
    """Returns how many differ. `slots` is a hash table, in which each holds one more than a number."""
    count, last_slot = 0, len(slots) - 1
    for row in range(len(index)):
        digest = 0
        for column in range(len(table)):
            digest = (digest ^ digest >> 32 ^ table[column, row]) * _SCATTER
        slot = digest >> 36 & last_slot
        while slots[slot] and not _are_alike(table, row, examples[slots[slot] - 1]):
            slot = slot + 1 & last_slot
        if not slots[slot]:
            examples[count], slots[slot] = row, count + 1
            count += 1
        index[row] = slots[slot] - 1
    return count


def runs(cells: NDArray[Any]) -> tuple[Ints, Ints]:
    """Each run's value and length in turn, line by line, and where in that each line starts or ends."""
    numbers, edges = np.empty(2 * cells.size, np.int64), np.zeros(len(cells) + 1, np.int64)
    return numbers[: _find_runs(cells.astype(np.uint32, order="C"), numbers, edges)], edges


@entry(types.uint32[:, ::1], _LIST, _LIST)
def _find_runs(cells: NDArray[np.uint32], numbers: Ints, edges: Ints) -> int:
    end = 0
    for x in range(cells.shape[0]):
        start = 0
        for y in range(1, cells.shape[1] + 1):
            if y == cells.shape[1] or cells[x, y] != cells[x, start]:
                numbers[end], numbers[end + 1] = cells[x, start], y - start
                start, end = y, end + 2
        edges[x + 1] = end
    return end
