"""Which squares' centres lie inside closed rings of edges."""

import numpy as np
from numpy.typing import NDArray

from gloam.geometry.raster import Box

# G2: a centre on an edge counts as a hair to the right of it and a third as far down. The third is a
# little long, so that the centre also leaves an edge that runs in just that direction.
_HAIR_X, _HAIR_Y = 3e-9, 1.001e-9


def paint(edges: NDArray[np.float64], values: NDArray[np.int32], box: Box) -> NDArray[np.int32]:
    """For each square of the box, the sum of the values of the rings round its centre.

    Each edge carries its ring's value. A ring counts as positive when its inside is on its edges' right,
    and as negative when it is on their left.
    """
    left, top, width, height = box
    x0, y0, x1, y1 = (edges - (left + 0.5 + _HAIR_X, top + 0.5 + _HAIR_Y) * 2).T
    first = np.ceil(np.minimum(y0, y1).clip(0, height)).astype(np.int64)
    counts = np.ceil(np.maximum(y0, y1).clip(0, height)).astype(np.int64) - first
    edge = np.repeat(np.arange(len(edges)), counts)
    rows = np.arange(len(edge)) + (first + counts - counts.cumsum())[edge]
    crossings = x0[edge] + (rows - y0[edge]) / (y1 - y0)[edge] * (x1 - x0)[edge]
    changes = np.zeros((width + 1, height), np.int32)
    columns = np.ceil(crossings.clip(0, width)).astype(np.int64)
    np.add.at(changes, (columns, rows), np.where(y1 < y0, values, -values)[edge])
    return changes[:width].cumsum(0, dtype=np.int32)
