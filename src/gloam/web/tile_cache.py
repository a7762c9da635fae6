"""Encoded tiles and portraits, kept up to a fixed number of bytes."""

from collections import OrderedDict
from collections.abc import Callable, Hashable


class TileCache:
    """The one that was used longest ago goes first. Only one thread may use it."""

    def __init__(self, budget_bytes: int) -> None:
        self._budget_bytes, self.held_bytes = budget_bytes, 0
        self._tiles: OrderedDict[Hashable, bytes] = OrderedDict()

    def get(self, key: Hashable, make: Callable[[], bytes | None]) -> bytes | None:
        if key in self._tiles:
            self._tiles.move_to_end(key)
            return self._tiles[key]
        if (tile := make()) is not None:
            self._tiles[key] = tile
            self.held_bytes += len(tile)
            while self.held_bytes > self._budget_bytes:
                self.held_bytes -= len(self._tiles.popitem(last=False)[1])
        return tile
