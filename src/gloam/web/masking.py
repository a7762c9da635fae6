"""A player's tiles: the map's own pixels, blacked out but for the ground in that player's view.

Tiles lie on the grid of squares, so that they tell nothing of where the picture starts or ends. They are
masked before they are resampled, so that no hidden pixel tints a shown one.
"""

import math
from collections.abc import Iterator
from itertools import pairwise, product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gloam.knowledge.chunks import CHUNK, mask_of
from gloam.scene import Picture, Point
from gloam.scene.floor import digest_of
from gloam.views.types.player import Chunk
from gloam.web.art import DecodedArt, webp

TILE_SQUARES = 4
ZOOMS = (16, 64, 128)
"""Pixels to the square."""
_SLACK = 1e-3
"""Of a pixel, for rounding."""


class Stencil(NamedTuple):
    """The ground that is shown in one tile."""

    x: int
    y: int
    whole: bytes
    """A byte for each square, indexed [x, y]."""
    parts: tuple[tuple[Point, ...], ...]


def stencils(chunk: Chunk) -> Iterator[Stencil]:
    """The tiles of a view's chunk in which any ground is shown."""
    whole = mask_of(chunk["whole"])
    parts: dict[tuple[int, int], list[tuple[Point, ...]]] = {}
    for part in chunk["parts"]:
        x, y = part["at"]
        parts.setdefault((x - x % TILE_SQUARES, y - y % TILE_SQUARES), []).append(part["points"])
    for i, j in product(range(0, CHUNK, TILE_SQUARES), repeat=2):
        corner, squares = (chunk["x"] + i, chunk["y"] + j), whole[i : i + TILE_SQUARES, j : j + TILE_SQUARES]
        if squares.any() or corner in parts:
            yield Stencil(*corner, squares.tobytes(), tuple(parts.get(corner, ())))


def _inside(polygon: tuple[Point, ...], xs: NDArray[Any], ys: NDArray[Any]) -> NDArray[np.bool_]:
    """Which points of a lattice are in the polygon. Pillow's own fill takes in one pixel more."""
    inside = np.zeros((len(ys), len(xs)), np.bool_)
    for (x0, y0), (x1, y1) in pairwise((*polygon, polygon[0])):
        if y0 != y1:
            rows = slice(*np.searchsorted(ys, sorted((y0, y1))))
            inside[rows] ^= xs < (x0 + (ys[rows] - y0) * (x1 - x0) / (y1 - y0))[:, None]
    return inside


def _mask(stencil: Stencil, xs: NDArray[Any], ys: NDArray[Any]) -> NDArray[np.bool_]:
    """Which points of a lattice, given in squares, are on shown ground, by [row, column]."""
    whole = np.pad(np.frombuffer(stencil.whole, np.bool_).reshape(TILE_SQUARES, -1).T, 1)
    columns, rows = (
        np.clip(np.floor(points).astype(int) - start + 1, 0, TILE_SQUARES + 1)
        for points, start in ((xs, stencil.x), (ys, stencil.y))
    )
    mask: NDArray[np.bool_] = whole.take(rows, axis=0).take(columns, axis=1)
    for polygon in stencil.parts:
        low, high = np.min(polygon, axis=0), np.max(polygon, axis=0)
        across = slice(*np.searchsorted(xs, (low[0], high[0])))
        down = slice(*np.searchsorted(ys, (low[1], high[1])))
        mask[down, across] |= _inside(polygon, xs[across], ys[down])
    return mask


def _pixels_under(start: int, origin: float, per_square: float) -> range:
    """Along one axis, the pixels that lie wholly within a tile."""
    first = math.ceil((start - origin) * per_square - _SLACK)
    return range(first, max(math.floor((start + TILE_SQUARES - origin) * per_square + _SLACK), first + 1))


class Tile(NamedTuple):
    """All that decides one tile's pixels."""

    art: DecodedArt
    picture: Picture
    stencil: Stencil

    def _masked(self) -> Image.Image:
        """A pixel is kept only if all four of its corners are on shown ground."""
        (width, height), picture, stencil = self.art.levels[0], self.picture, self.stencil
        across, down = width / picture.width, height / picture.height
        columns, rows = _pixels_under(stencil.x, picture.x, across), _pixels_under(stencil.y, picture.y, down)
        image = self.art.crop(0, columns.start, rows.start, columns.stop, rows.stop)
        lefts, tops = np.arange(columns.start, columns.stop), np.arange(rows.start, rows.stop)
        shown = np.ones((len(rows), len(columns)), np.bool_)
        for right, lower in product((2 * _SLACK, 1 - 2 * _SLACK), repeat=2):
            shown &= _mask(stencil, picture.x + (lefts + right) / across, picture.y + (tops + lower) / down)
        if not shown.all():
            image.paste(0, mask=Image.fromarray(~shown))
        return image

    def name(self) -> str:
        """A hash of what it shows, and of nothing else."""
        image = self._masked()
        return digest_of(repr(image.size).encode() + image.tobytes())

    def encode(self, zoom: int) -> bytes:
        image = self._masked()
        side = min(zoom * TILE_SQUARES, max(image.size))
        return webp(image.resize((side, side), Image.Resampling.HAMMING))
