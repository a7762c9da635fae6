"""The items that lie on a floor, found by their squares."""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from gloam.geometry import Walls
from gloam.geometry.raster import Box, Raster
from gloam.scene import Item, Square
from gloam.scene.squares import square_of


def lies_at(item: Item) -> Square:
    assert item.point, "A carried item lies nowhere."
    return square_of(item.point)


class LyingItems:
    def __init__(self, items: Sequence[Item]) -> None:
        self._items = items
        self._places = sorted((*lies_at(item), row) for row, item in enumerate(items))
        """Each one's square and row, in order."""
        self._points = np.array([item.point for item in items], np.float64).reshape(-1, 2)
        self._in_space: tuple[Walls, list[bool]] | None = None

    def _places_in(self, box: Box) -> list[tuple[int, int, int]]:
        left, top, width, height = box
        first, last = bisect_left(self._places, (left,)), bisect_left(self._places, (left + width,))
        return [place for place in self._places[first:last] if top <= place[1] < top + height]

    def _rows_in(self, squares: Raster) -> list[int]:
        return sorted(row for x, y, row in self._places_in(squares.box) if squares.at(x, y))

    def any_in(self, box: Box) -> bool:
        return bool(self._places_in(box))

    def within(self, squares: Raster) -> list[Item]:
        return [self._items[row] for row in self._rows_in(squares)]

    def in_spaces(self, squares: Raster, walls: Walls) -> list[Item]:
        """The same, less any on the far side of a wall that splits its square (G2)."""
        if not (rows := self._rows_in(squares)):
            return []
        if not (kept := self._in_space) or kept[0] is not walls:
            kept = self._in_space = walls, walls.clear(np.floor(self._points) + 0.5, self._points).tolist()
        return [self._items[row] for row in rows if kept[1][row]]
