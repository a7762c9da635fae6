"""Bringing every kind of pixel to 8-bit RGB or RGBA."""

import io
from contextlib import suppress

import numpy as np
from PIL import Image

_BITS_TAG, _PHOTOMETRIC_TAG, _WHITE_IS_ZERO = 258, 262, 0
_BAND_PIXELS = 1_000_000
_HIGHLIGHT = 8
"""In a picture whose white is 1.0, a highlight may be this many times as bright."""


def eight_bit(picture: Image.Image) -> Image.Image:
    """RGBA if it has any kind of transparency, and otherwise RGB."""
    if picture.mode.startswith(("I", "F")):
        picture = _deep_grey(picture)
    elif picture.mode == "CMYK" and (profile := picture.info.get("icc_profile")):
        picture = _as_printed(picture, profile)
    # Pillow gives LAB an alpha that is always opaque, and takes its channel A for one.
    mode = "RGBA" if picture.mode != "LAB" and picture.has_transparency_data else "RGB"
    return picture if picture.mode == mode else picture.convert(mode)


def _as_printed(picture: Image.Image, profile: bytes) -> Image.Image:
    """Inks as their profile describes them. Pillow's plain formula, left for a damaged profile, is garish."""
    from PIL import ImageCms

    with suppress(ImageCms.PyCMSError):
        screen = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(picture, io.BytesIO(profile), screen, outputMode="RGB") or picture
    return picture


def _deep_grey(picture: Image.Image) -> Image.Image:
    """Grey of more than 8 bits, scaled down. Pillow's own conversion cuts it off at 255."""
    rows = max(_BAND_PIXELS // picture.width, 1)
    bands = [(0, y, picture.width, min(y + rows, picture.height)) for y in range(0, picture.height, rows)]
    tags, clear = getattr(picture, "tag_v2", {}), picture.info.get("transparency")
    if picture.mode.startswith("I;16") or (picture.format in ("PNG", "PPM") and picture.mode == "I"):
        white = 2.0 ** tags.get(_BITS_TAG, (16,))[0] - 1
    else:
        white = _likely_white(max(float(_values(picture, band).max()) for band in bands))
    grey = Image.new("L" if clear is None else "LA", picture.size)
    for band in bands:
        values = _values(picture, band)
        levels = (values.clip(0, white) * (255 / white)).round().astype(np.uint8)
        if tags.get(_PHOTOMETRIC_TAG) == _WHITE_IS_ZERO:
            levels = 255 - levels
        if clear is not None:
            levels = np.dstack([levels, (values != clear) * np.uint8(255)])
        grey.paste(Image.fromarray(levels), band)
    return grey


def _values(picture: Image.Image, box: tuple[int, int, int, int]) -> "np.typing.NDArray[np.float32]":
    return np.nan_to_num(np.asarray(picture.crop(box), np.float32), posinf=0, neginf=0)


def _likely_white(brightest: float) -> float:
    """Floats and 32-bit integers state no white, so take the usual one that holds their values."""
    if brightest <= _HIGHLIGHT:
        return 1
    return next(white for white in (255, 65_535, brightest) if brightest <= white)
