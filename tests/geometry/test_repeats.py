"""The kernels for repeats agree with NumPy."""

import numpy as np
import pytest

from gloam.geometry.repeats import distinct, runs


@pytest.mark.parametrize("count", [0, 1, 2, 63, 64, 5000])
@pytest.mark.parametrize("values", [[0], [0, 1], [-1, 7, 1 << 40, -(1 << 62)], range(0, 1 << 50, 1 << 40)])
def test_distinct_rows_come_in_order(count, values):
    table = np.random.default_rng(count).choice(values, (3, count))
    examples, index = distinct(list(table))
    assert table.T[examples].tolist() == np.unique(table.T, axis=0).tolist()
    assert np.array_equal(table[:, examples[index]], table)


def test_a_run_ends_with_its_line():
    numbers, edges = runs(np.array([[5, 5, 0], [0, 0, 0], [0, 0xFFFFFF, 0]], np.uint32))
    assert [part.tolist() for part in np.split(numbers, edges[1:-1])] == [
        [5, 2, 0, 1],
        [0, 3],
        [0, 1, 0xFFFFFF, 1, 0, 1],
    ]
