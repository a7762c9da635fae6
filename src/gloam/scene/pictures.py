"""Pictures are measured and checked from their headers, and decoded only when their pixels are needed."""

import io
import struct
from typing import TYPE_CHECKING

from gloam import limits
from gloam.errors import FileError

if TYPE_CHECKING:
    from PIL.Image import Image


def picture_suffix(data: bytes) -> str | None:
    """The usual extension for these bytes, if they start as a PNG, a JPEG or a WebP does."""
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        return ".png"
    if data.startswith(b"\xff\xd8\xff"):
        return ".jpg"
    return ".webp" if data[:4] == b"RIFF" and data[8:12] == b"WEBP" else None


def check_picture(data: bytes, *, place: str) -> tuple[int, int]:
    """The width and height in pixels of a picture that is whole and within the limits."""
    suffix = picture_suffix(data)
    if suffix is None:
        raise FileError(f"{place}: the picture is not a PNG, JPEG or WebP. Save it as one of those.")
    measure = {".png": _png, ".jpg": _jpeg, ".webp": _webp}[suffix]
    try:
        width, height, whole = measure(data)
    except (OSError, SyntaxError, ValueError, struct.error):
        raise broken_picture(place) from None
    if suffix == ".webp":
        limits.within(width * height, limits.WEBP_PIXELS, "pixels in a WebP picture", place=place)
    limits.within(width * height, limits.PICTURE_PIXELS, "pixels in a picture", place=place)
    if not (whole and width and height):
        raise broken_picture(place)
    return width, height


def decode(data: bytes, *, place: str = "The map", at_least: tuple[int, int] | None = None) -> "Image":
    """The pixels of a picture that `check_picture` has passed.

    With `at_least`, a JPEG may be decoded at less than its full size, which is much quicker.
    """
    from PIL import Image

    Image.MAX_IMAGE_PIXELS = limits.PICTURE_PIXELS
    try:
        picture = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
        picture.draft(None, at_least)
        picture.load()
    except (OSError, SyntaxError, ValueError):
        raise broken_picture(place) from None
    return picture


def broken_picture(place: str) -> FileError:
    return FileError(f"{place}: the picture is cut off or damaged. Export or download it again.")


# Pillow's own `open` applies a smaller limit than ours, so these go to its readers directly.
def _png(data: bytes) -> tuple[int, int, bool]:
    from PIL.PngImagePlugin import PngImageFile

    image = PngImageFile(io.BytesIO(data))
    try:
        image.verify()  # Checksums only.
    except (OSError, SyntaxError, IndexError):
        return *image.size, False
    return *image.size, True


def _jpeg(data: bytes) -> tuple[int, int, bool]:
    from PIL.JpegImagePlugin import JpegImageFile

    stream = io.BytesIO(data)
    image = JpegImageFile(stream)
    return *image.size, data.rfind(b"\xff\xd9") >= stream.tell()


def _webp(data: bytes) -> tuple[int, int, bool]:
    """Pillow sets aside the whole canvas just to open a WebP, so read its three kinds of header here."""
    whole = struct.unpack_from("<I", data, 4)[0] + 8 <= len(data)
    chunk = data[12:16]
    if chunk == b"VP8X":
        width, height = (int.from_bytes(side, "little") + 1 for side in struct.unpack_from("3s3s", data, 24))
    elif chunk == b"VP8L" and data[20:21] == b"\x2f":
        (bits,) = struct.unpack_from("<I", data, 21)
        width, height = (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    elif chunk == b"VP8 " and data[23:26] == b"\x9d\x01\x2a":
        width, height = (side & 0x3FFF for side in struct.unpack_from("<HH", data, 26))
    else:
        return 0, 0, False
    return width, height, whole
