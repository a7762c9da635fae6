"""Values for a rectangle of squares, so that work follows what is touched and not the map's size."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Box = tuple[int, int, int, int]
"""A rectangle of squares: x, y, width, height."""


def overlap(a: Box, b: Box) -> Box | None:
    """The squares that two boxes share."""
    x, y = max(a[0], b[0]), max(a[1], b[1])
    width, height = min(a[0] + a[2], b[0] + b[2]) - x, min(a[1] + a[3], b[1] + b[3]) - y
    return (x, y, width, height) if width > 0 and height > 0 else None


def grown(box: Box, by: int) -> Box:
    """The box with `by` more squares on every side."""
    return box[0] - by, box[1] - by, box[2] + 2 * by, box[3] + 2 * by


def enclosing(boxes: Iterable[Box]) -> Box:
    """The smallest box that holds them all, which is empty if there are none."""
    edges = [(x, y, x + width, y + height) for x, y, width, height in boxes]
    if not edges:
        return 0, 0, 0, 0
    lefts, tops, rights, bottoms = zip(*edges, strict=True)
    return min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops)


class Raster(NamedTuple):
    """`cells[i, j]` belongs to the square (x + i, y + j). Everything outside counts as zero."""

    x: int
    y: int
    cells: NDArray[Any]

    @staticmethod
    def zeros(box: Box, dtype: type = np.bool_) -> "Raster":
        return Raster(box[0], box[1], np.zeros(box[2:], dtype))

    @staticmethod
    def of_boxes(boxes: Iterable[Box]) -> "Raster":
        """A mask of the squares in any of the boxes."""
        boxes = tuple(boxes)
        raster = Raster.zeros(enclosing(boxes))
        for box in boxes:
            raster.part(box)[:] = True
        return raster

    @property
    def box(self) -> Box:
        width, height = self.cells.shape
        return self.x, self.y, width, height

    def at(self, x: int, y: int) -> int:
        """The value of one square."""
        i, j = x - self.x, y - self.y
        width, height = self.cells.shape
        return int(self.cells[i, j]) if 0 <= i < width and 0 <= j < height else 0

    def sample(self, squares: NDArray[Any]) -> NDArray[Any]:
        """The values of an (n, 2) array of squares."""
        i, j = squares[:, 0] - self.x, squares[:, 1] - self.y
        inside = (i >= 0) & (j >= 0) & (i < self.cells.shape[0]) & (j < self.cells.shape[1])
        values = np.zeros(len(squares), self.cells.dtype)
        values[inside] = self.cells[i[inside], j[inside]]
        return values

    def part(self, box: Box) -> NDArray[Any]:
        """A writable view of a box that lies inside this raster."""
        i, j = box[0] - self.x, box[1] - self.y
        return self.cells[i : i + box[2], j : j + box[3]]

    def within(self, box: Box) -> "Raster":
        """A copy, cropped or padded to the box."""
        result = Raster(box[0], box[1], np.zeros(box[2:], self.cells.dtype))
        if shared := overlap(self.box, box):
            result.part(shared)[:] = self.part(shared)
        return result

    def squares(self) -> NDArray[np.int64]:
        """The squares that are not zero, as an (n, 2) array."""
        i, j = self.cells.nonzero()
        squares = np.empty((len(i), 2), np.int64)
        squares[:, 0], squares[:, 1] = i + self.x, j + self.y
        return squares

    def boxes(self) -> tuple[Box, ...]:
        """The squares that are not zero, as one box for each run along a row."""
        steps = np.diff((self.cells.T != 0).astype(np.int8), axis=1, prepend=0, append=0)
        rows, starts = np.nonzero(steps == 1)
        lengths = np.nonzero(steps == -1)[1] - starts
        runs = zip((starts + self.x).tolist(), (rows + self.y).tolist(), lengths.tolist(), strict=True)
        return tuple((x, y, length, 1) for x, y, length in runs)
