"""Files that people bring in place of a map or a picture, each named for what it is."""

import re

_AS_A_PICTURE = "as a PNG, JPEG or WebP picture."
_HEAD_BYTES = 1024

# Each pattern matches the start of a file. The first that matches wins.
_KINDS = (
    (rb"SQLite format 3", "is a saved game or another database, not a scene, a map or a picture."),
    (rb"PK(\x03\x04|\x05\x06)", "is a zip archive. Unpack it, and use the file that is inside."),
    (
        rb"Rar!\x1a|7z\xbc\xaf|\x1f\x8b|\xfd7zXZ|BZh\d1AY|.{257}ustar",
        "is an archive, but not a zip. Unpack it, and use the file that is inside.",
    ),
    (rb"%PDF", f"is a PDF. Save the page with the map {_AS_A_PICTURE}"),
    (rb".{4}ftyp(hei[cxms]|hev[cx]|mif1|msf1)", f"is a HEIC photo. Save it {_AS_A_PICTURE}"),
    (
        rb".{4}ftypavi[fs]",
        f"is an AVIF picture, which this copy of Pillow cannot read. Save it {_AS_A_PICTURE}",
    ),
    (rb"\xff\x0a|\0\0\0\x0cJXL ", f"is a JPEG XL picture. Save it {_AS_A_PICTURE}"),
    (
        rb"%!PS|\xc5\xd0\xd3\xc6|\xd7\xcd\xc6\x9a",
        f"is a PostScript or WMF drawing. Export it {_AS_A_PICTURE}",
    ),
    (rb".{4}ftypcrx|v/1\x01|\xabKTX", f"is a raw photo, an EXR or a KTX texture. Save it {_AS_A_PICTURE}"),
    (rb"gimp xcf", f"is a GIMP project. Export it {_AS_A_PICTURE}"),
    (rb"(\xef\xbb\xbf)?\s*(<[?!][^>]*>\s*)*<svg", f"is an SVG drawing. Export it {_AS_A_PICTURE}"),
    (
        rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html)",
        "is a web page. Download the map itself, and not the page that shows it.",
    ),
    (
        rb"ID3[\x02-\x04]|fLaC|RIFF.{4}WAVE|.{4}ftypM4A|OggS.{24}(\x01vorbis|Opus)",
        "is a sound file, not a map.",
    ),
    (
        rb"\0.{3}(ftyp|moov|mdat|wide)|\x1a\x45\xdf\xa3|RIFF.{4}AVI |OggS|FLV\x01|\0\0\x01[\xba\xb3]|0&\xb2u",
        f"is a video. Save one frame of it {_AS_A_PICTURE}",
    ),
)


def other_file(data: bytes) -> str | None:
    """What to say after the name of a file that is of a known kind, but one that Gloam does not read."""
    head = data[:_HEAD_BYTES]
    return next((problem for start, problem in _KINDS if re.match(start, head, re.DOTALL)), None)
