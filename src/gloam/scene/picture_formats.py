"""Telling a picture's format from its first bytes, without loading Pillow."""

import re
from typing import NamedTuple

_ADVICE = "a PNG, JPEG or WebP picture"


class Format(NamedTuple):
    name: str
    """As Pillow calls it."""
    suffix: str
    signature: bytes
    """A regular expression. None of these matches the start of a scene file or a map."""


# Pillow also reads EPS and WMF, but by handing them to an outside program, so they are left out.
_FORMATS = (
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
    Format("XBM", ".xbm", rb"#define \S*_width \d"),
    Format("XPM", ".xpm", rb"/\* XPM \*/"),
    # TGA has no signature, so this is its header: the kind of pixels, and later their depth.
    Format("TGA", ".tga", rb".[\0\x01][\x01-\x03\x09-\x0b].{13}[\x01\x08\x10\x18\x20]"),
)

_SAVE, _FRAME = f"Save it as {_ADVICE}.", f"Save one frame of it as {_ADVICE}."
_UNREADABLE = (
    (rb"....ftyp(?:he[iv][cxms]|m[is]f1)", "a HEIC photo", _SAVE),
    (rb"....ftypcrx |FUJIFILMCCD|IIR[OS]|IIU\0", "a camera's raw photo", _SAVE),
    (rb"....(?:ftypqt  |moov\0|wide\0)", "a QuickTime video", _FRAME),
    (rb"\0...ftyp", "an MP4 video", _FRAME),
    (rb"\x1a\x45\xdf\xa3", "a WebM or Matroska video", _FRAME),
    (rb"RIFF....AVI |OggS\0|\0\0\x01[\xb3\xba]", "a video", _FRAME),
    (rb"%PDF", "a PDF", f"Save the page with the map as {_ADVICE}."),
    (rb"%!PS|\xc5\xd0\xd3\xc6", "a PostScript drawing", _SAVE),
    (rb"(?:\xef\xbb\xbf)?\s*(?:<[?!].*)?<svg[\s>]", "an SVG drawing", _SAVE),
    (rb"\xd7\xcd\xc6\x9a|\x01\0\0\0.{36} EMF", "a Windows metafile", _SAVE),
    (rb"\xff\x0a|\0\0\0\x0cJXL ", "a JPEG XL picture", _SAVE),
    (rb"gimp xcf", "GIMP's own save", f"Export it as {_ADVICE}."),
    (rb"8BPS\0\x02", "a large Photoshop document", f"Export it as {_ADVICE}."),
    (rb"\x76\x2f\x31\x01|#\?RADIANCE", "an HDR picture", _SAVE),
    (rb"\xabKTX ", "a KTX texture", _SAVE),
)
_START_BYTES = 2048


def _starts_with(signature: bytes, data: bytes) -> bool:
    return re.match(signature, data[:_START_BYTES], re.DOTALL) is not None


def format_of(data: bytes) -> Format | None:
    return next((known for known in _FORMATS if _starts_with(known.signature, data)), None)


def unreadable_kind(data: bytes) -> str | None:
    """For a picture or a video that Gloam cannot read, what it is and what to do, to follow its name."""
    for signature, kind, remedy in () if format_of(data) else _UNREADABLE:
        if _starts_with(signature, data):
            return f"is {kind}, which Gloam cannot read. {remedy}"
    return None
