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

from gloam.knowledge.ground import CHUNK, mask_of
from gloam.scene import Picture, Point
from gloam.scene.floor import digest_of
from gloam.web.art import Art, webp

TILE_SQUARES = 4
ZOOMS = (16, 64, 128)
"""Pixels to the square."""


class Stencil(NamedTuple):
    """The ground that is shown in one tile."""

    x: int
    y: int
    whole: bytes
    """A byte for each square, indexed [x, y]."""
    parts: tuple[tuple[Point, ...], ...]


def stencils(chunk: dict[str, Any]) -> Iterator[Stencil]:
    """The tiles of a view's chunk in which any ground is shown."""
    whole = mask_of(int.from_bytes(bytes.fromhex(chunk["whole"]), "little"))
    parts: dict[tuple[int, int], list[tuple[Point, ...]]] = {}
    for part in chunk["parts"]:
        x, y = part["at"]
        parts.setdefault((x - x % TILE_SQUARES, y - y % TILE_SQUARES), []).append(
            tuple(map(tuple, part["points"]))
        )
    for i, j in product(range(0, CHUNK, TILE_SQUARES), repeat=2):
        corner, squares = (chunk["x"] + i, chunk["y"] + j), whole[i : i + TILE_SQUARES, j : j + TILE_SQUARES]
        if squares.any() or corner in parts:
            yield Stencil(*corner, squares.tobytes(), tuple(parts.get(corner, ())))


def _inside(polygon: tuple[Point, ...], xs: NDArray[Any], ys: NDArray[Any]) -> NDArray[np.bool_]:
    """Which pixels have their centres in the polygon. Pillow's own fill takes in one pixel more."""
    inside = np.zeros((len(ys), len(xs)), np.bool_)
    for (x0, y0), (x1, y1) in pairwise((*polygon, polygon[0])):
        if y0 != y1:
            rows = slice(*np.searchsorted(ys, sorted((y0, y1))))
            inside[rows] ^= xs < (x0 + (ys[rows] - y0) * (x1 - x0) / (y1 - y0))[:, None]
    return inside


def _mask(stencil: Stencil, xs: NDArray[Any], ys: NDArray[Any]) -> NDArray[np.bool_]:
    """By [row, column], given where the pixels' centres are in squares."""
    whole = np.pad(np.frombuffer(stencil.whole, np.bool_).reshape(TILE_SQUARES, -1).T, 1)
    columns, rows = (
        np.clip(np.floor(centres).astype(int) - start + 1, 0, TILE_SQUARES + 1)
        for centres, start in ((xs, stencil.x), (ys, stencil.y))
    )
    mask: NDArray[np.bool_] = whole.take(rows, axis=0).take(columns, axis=1)
    for polygon in stencil.parts:
        low, high = np.min(polygon, axis=0), np.max(polygon, axis=0)
        across = slice(*np.searchsorted(xs, (low[0], high[0])))
        down = slice(*np.searchsorted(ys, (low[1], high[1])))
        mask[down, across] |= _inside(polygon, xs[across], ys[down])
    return mask


class Tile(NamedTuple):
    """All that decides one tile's pixels."""

    art: Art
    picture: Picture
    stencil: Stencil

    def _masked(self) -> tuple[Image.Image, tuple[float, float, float, float]]:
        """The pixels under the tile, and the tile's own edges among them."""
        source, picture, stencil = self.art.levels[0], self.picture, self.stencil
        across, down = source.width / picture.width, source.height / picture.height
        x0, y0 = (stencil.x - picture.x) * across, (stencil.y - picture.y) * down
        x1, y1 = x0 + TILE_SQUARES * across, y0 + TILE_SQUARES * down
        left, top, right, bottom = math.floor(x0), math.floor(y0), math.ceil(x1), math.ceil(y1)
        xs = picture.x + (np.arange(left, right) + 0.5) / across
        ys = picture.y + (np.arange(top, bottom) + 0.5) / down
        image = source.crop((left, top, right, bottom))
        if (hidden := ~_mask(stencil, xs, ys)).any():
            image.paste(0, mask=Image.fromarray(hidden))
        return image, (x0 - left, y0 - top, x1 - left, y1 - top)

    def name(self) -> str:
        """A hash of what it shows, and of nothing else."""
        image, edges = self._masked()
        return digest_of(repr(edges).encode() + image.tobytes())

    def encode(self, zoom: int) -> bytes:
        image, edges = self._masked()
        side = min(zoom * TILE_SQUARES, max(image.size))
        return webp(image.resize((side, side), Image.Resampling.HAMMING, edges))
