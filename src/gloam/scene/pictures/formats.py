"""Telling a picture's format from its first bytes, without loading Pillow."""

import re
from typing import NamedTuple


class Format(NamedTuple):
    name: str
    """As Pillow calls it."""
    suffix: str
    signature: bytes
    """A regular expression. None of these matches the start of a scene file or a map."""


# Pillow also reads EPS and WMF, but by handing them to an outside program, so they are left out.
FORMATS = (
    Format("PNG", ".png", rb"\x89PNG\r\n\x1a\n"),
    Format("JPEG", ".jpg", rb"\xff\xd8\xff"),
    Format("WEBP", ".webp", rb"RIFF....WEBP"),
    Format("AVIF", ".avif", rb"....ftyp(?:m[is]f1....(?:....){0,6})?avi[fs]"),
    Format("TIFF", ".tif", rb"II[*+]\0|MM\0[*+]"),
    Format("GIF", ".gif", rb"GIF8[79]a"),
    Format("BMP", ".bmp", rb"BM.{13}\0\0\0"),
    Format("JPEG2000", ".jp2", rb"\0\0\0\x0cjP  |\xff\x4f\xff\x51"),
    Format("PSD", ".psd", rb"8BPS\0\x01"),
    Format("QOI", ".qoi", rb"qoif"),
    Format("DDS", ".dds", rb"DDS \x7c\0"),
    Format("PPM", ".pnm", rb"P[1-6f]\s+[#\d]"),
    Format("PCX", ".pcx", rb"\x0a[\0\x02\x03\x05]\x01[\x01\x02\x04\x08]"),
    Format("SGI", ".sgi", rb"\x01\xda[\0\x01][\x01\x02]"),
    Format("SUN", ".ras", rb"\x59\xa6\x6a\x95"),
    Format("ICO", ".ico", rb"\0\0\x01\0[^\0]\0"),
    Format("ICNS", ".icns", rb"icns\0"),
    Format("BLP", ".blp", rb"BLP[12].\0\0\0"),
    Format("MSP", ".msp", rb"DanM|LinS"),
    Format("XBM", ".xbm", rb"#define \S{0,200}_width \d"),
    Format("XPM", ".xpm", rb"/\* XPM \*/"),
    # TGA has no signature, so this is its header: the kind of pixels, and later their depth.
    Format("TGA", ".tga", rb".[\0\x01][\x01-\x03\x09-\x0b].{13}[\x01\x08\x10\x18\x20]"),
)


def format_of(data: bytes) -> Format | None:
    return next((known for known in FORMATS if re.match(known.signature, data, re.DOTALL)), None)
