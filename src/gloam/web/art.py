"""Pictures, decoded once: the GM's pyramid of tiles, and tokens' portraits."""

import io
from collections.abc import Callable
from functools import lru_cache

from PIL import Image

from gloam.scene.pictures import decode, decode_token

TILE_PIXELS = 512
_PORTRAIT_PIXELS = 256


def webp(image: Image.Image) -> bytes:
    out = io.BytesIO()
    image.save(out, "WEBP", quality=82, method=1)
    return out.getvalue()


def portrait(data: bytes) -> bytes:
    """A token's picture, small and square, with none of its file's metadata."""
    return webp(decode_token(data, _PORTRAIT_PIXELS))


class Art:
    """A map's picture. Level 0 is its own pixels, and each level after is half as wide."""

    def __init__(self, data: bytes, progress: Callable[[float], None]) -> None:
        progress(0.1)
        self.levels = [decode(data)]
        while max(self.levels[-1].size) > TILE_PIXELS:
            progress(1 - 0.4 / len(self.levels) ** 2)
            self.levels.append(self.levels[-1].reduce(2))
        self.tile = lru_cache(maxsize=2048)(self._tile)

    def _tile(self, level: int, column: int, row: int) -> bytes | None:
        """An unmasked tile, which only the GM may have."""
        if level >= len(self.levels):
            return None
        image, left, top = self.levels[level], column * TILE_PIXELS, row * TILE_PIXELS
        if left >= image.width or top >= image.height:
            return None
        right, bottom = min(left + TILE_PIXELS, image.width), min(top + TILE_PIXELS, image.height)
        return webp(image.crop((left, top, right, bottom)))
