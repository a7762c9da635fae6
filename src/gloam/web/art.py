"""Pictures made ready for the pages: a map's pyramid of pixels, and tokens' portraits."""

import io
import tempfile
import threading
import weakref
from collections.abc import Callable
from pathlib import Path

from PIL import Image

from gloam.errors import FileError
from gloam.scene.pictures import decode, decode_token

TILE_PIXELS = 512
_PORTRAIT_PIXELS = 256
_PIXEL_BYTES = 3

# The C library keeps freed blocks of up to 32 MB, and Pillow's are 16. Larger ones go back to the system.
Image.core.set_block_size(64 << 20)  # type: ignore[attr-defined]


def webp(image: Image.Image) -> bytes:
    out = io.BytesIO()
    image.save(out, "WEBP", quality=82, method=1)
    return out.getvalue()


def portrait(data: bytes, *, place: str = "The token") -> bytes:
    """A token's picture, small and square, with none of its file's metadata."""
    return webp(decode_token(data, _PORTRAIT_PIXELS, place=place))


class DecodedArt:
    """A map's picture. Level 0 is its own pixels, and each level after is half as wide.

    It is decoded once, into a nameless file in `folder` that goes when this does, and holds no pixels in
    memory. Each level is stored as upright strips one tile wide, so that any part takes only a few reads.
    """

    def __init__(self, data: bytes, progress: Callable[[float], None], folder: Path | None = None) -> None:
        self.levels: list[tuple[int, int]] = []
        """The width and height of each."""
        self.disk_bytes = 0
        self._starts: list[int] = []
        self._reading = threading.Lock()
        progress(0.1)
        image = decode(data)
        try:
            if folder:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
            weakref.finalize(self, self._file.close)
            self._store(image)
            while max(image.size) > TILE_PIXELS:
                progress(1 - 0.4 / len(self.levels) ** 2)
                image = image.reduce(2)
                self._store(image)
        except OSError as error:
            raise FileError(
                f"Cannot unpack the map's picture in {folder or tempfile.gettempdir()}: {error.strerror}. "
                "Make room there, and open the game again."
            ) from None

    def _store(self, image: Image.Image) -> None:
        self.levels.append(image.size)
        self._starts.append(self.disk_bytes)
        for left in range(0, image.width, TILE_PIXELS):
            strip = image.crop((left, 0, min(left + TILE_PIXELS, image.width), image.height))
            self._file.write(strip.tobytes())
        self._file.flush()
        self.disk_bytes += image.width * image.height * _PIXEL_BYTES

    def crop(self, level: int, left: int, top: int, right: int, bottom: int) -> Image.Image:
        """Whatever lies off the picture is black."""
        width, height = self.levels[level]
        part = Image.new("RGB", (right - left, bottom - top))
        first, last = max(top, 0), min(bottom, height)
        if first >= last:
            return part
        for x in range(max(left - left % TILE_PIXELS, 0), min(right, width), TILE_PIXELS):
            across, down = min(TILE_PIXELS, width - x), last - first
            with self._reading:
                self._file.seek(self._starts[level] + (x * height + first * across) * _PIXEL_BYTES)
                pixels = self._file.read(across * down * _PIXEL_BYTES)
            part.paste(Image.frombytes("RGB", (across, down), pixels), (x - left, first - top))
        return part

    def tile(self, level: int, column: int, row: int) -> bytes | None:
        """An unmasked tile, which only the GM may have."""
        if level >= len(self.levels):
            return None
        (width, height), left, top = self.levels[level], column * TILE_PIXELS, row * TILE_PIXELS
        if left >= width or top >= height:
            return None
        return webp(
            self.crop(level, left, top, min(left + TILE_PIXELS, width), min(top + TILE_PIXELS, height))
        )
