"""Tell a file's format from its content, and hand it to that format's reader."""

import gc
import io
import json
import re
from pathlib import Path
from typing import Any

from gloam import limits
from gloam.errors import FileError, InputError
from gloam.formats.source import Source, read_file
from gloam.scene import Setup
from gloam.scene.pictures import check_picture, picture_suffix

READS = (
    "Gloam reads scene files, Universal VTT maps, Foundry scenes, Watabou and donjon dungeons, "
    "and PNG, JPEG or WebP pictures."
)
_UNIVERSAL = "In {}, export the map as Universal VTT, and open that file."
_FOUNDRY = "In Foundry, right-click the scene in the sidebar and choose Export Data."

# A scene file may also open with a bracket, but then a bare word follows.
_JSON_START = re.compile(r'\s*(?:\{|(?:\[\s*)+(?:[{\]"\d-]|\Z))')
_DONJON_TSV = re.compile(r"\t *F *[\t\n]", re.IGNORECASE)
# Parsed, each costs some 200 bytes. A Foundry scene at the limit for walls has a fifth as many.
_JSON_CONTAINERS = 5_000_000

_OTHER_FILES = {
    b"SQLite format 3": "is a saved game or another database, not a scene or a map.",
    b"PK\x03\x04": "is a zip archive. Unpack it, and open the map that is inside.",
    b"%PDF": "is a PDF. Save the page with the map as a PNG, JPEG or WebP picture.",
    b"GIF8": "is a GIF. Save it as a PNG, JPEG or WebP picture.",
    b"\x1a\x45\xdf\xa3": "is a video. Save one frame of it as a PNG, JPEG or WebP picture.",
}
_OTHER_JSON = (
    ({"header", "world"}, "is Dungeondraft's own save. " + _UNIVERSAL.format("Dungeondraft")),
    ({"id", "compatibility"}, f"is a Foundry package's manifest, not a scene. {_FOUNDRY}"),
    ({"name", "type", "system"}, f"is a Foundry actor or item, not a scene. {_FOUNDRY}"),
    ({"tilesets", "layers"}, "is a Tiled map. Export it as a picture, and open that."),
    ({"features", "type"}, "is GeoJSON, which has no walls or grid. Export the map as a picture."),
)


def read_setup(path: Path, *, picture: Path | None = None, grid: str | None = None) -> Setup:
    """Read a scene file or any map that Gloam imports.

    `picture` is a background to lay under it. `grid` gives a plain picture's grid, as "30x20" squares
    or as pixels a square with an optional offset, "70px+12+8".
    """
    if path.is_dir() and (path / "CURRENT").exists():
        raise FileError(f"{path} is a Foundry database folder, which only Foundry reads. {_FOUNDRY}")
    data, art = read_file(path), read_file(picture) if picture else None
    if picture and art is not None:
        check_picture(art, place=picture.name)
    return _read(Source(path.name, data, path.absolute().parent, art, grid))


def read_upload(name: str, data: bytes, *, picture: bytes | None = None, grid: str | None = None) -> Setup:
    """As `read_setup`, for bytes that came from elsewhere. No path in them reaches the disk."""
    limits.within(max(len(data), len(picture or b"")), limits.FILE_BYTES, "bytes", place=name)
    if picture is not None:
        check_picture(picture, place=f"The background for {name}")
    return _read(Source(name, data, None, picture, grid))


def _read(source: Source) -> Setup:
    # A map is many small objects and no cycles. Scanning them as they pile up only slows a big one.
    collecting = gc.isenabled()
    gc.disable()
    try:
        if setup := read_map(source):
            return setup
        from gloam.formats.scenefile.reader import read_scene

        return read_scene(source, _text(source))
    finally:
        if collecting:
            gc.enable()


def read_map(source: Source) -> Setup | None:
    """Import a map. None means that the file is other text, and so may be a scene file."""
    if picture_suffix(source.data):
        from gloam.formats.plain import read_plain

        return read_plain(source)
    text = _text(source)
    if source.grid is not None:
        raise InputError(f"{source.name} has its own grid. Only a plain picture's grid can be corrected.")
    if _JSON_START.match(text):
        return _read_json(source, _documents(source, text))
    if "=" not in text and _DONJON_TSV.search(text):
        from gloam.formats.donjon import read_donjon_table

        return read_donjon_table(source, text)
    return None


def _text(source: Source) -> str:
    for start, problem in _OTHER_FILES.items():
        if source.data.startswith(start):
            raise FileError(f"{source.name} {problem}")
    if source.name.casefold().endswith(".ldb"):
        raise FileError(f"{source.name} is part of a Foundry database, which only Foundry reads. {_FOUNDRY}")
    try:
        text = io.TextIOWrapper(io.BytesIO(source.data), encoding="utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = source.data.count(b"\n", 0, error.start) + 1
        raise FileError(
            f"{source.name}, line {line}: this is not UTF-8 text. If it is a scene file or a map, "
            f"save it as UTF-8. {READS}"
        ) from None
    if not text or text.isspace():
        raise FileError(f"{source.name} is empty. Save or export it again.")
    return text


def _documents(source: Source, text: str) -> list[Any]:
    """The one JSON value in a file, or each of them where it has one to a line, as NeDB does."""
    limits.within(text.count("{") + text.count("["), _JSON_CONTAINERS, "JSON entries", place=source.name)
    decoder, documents, position = json.JSONDecoder(), [], 0
    try:
        while start := re.compile(r"\S").search(text, position):
            document, position = decoder.raw_decode(text, start.start())
            documents.append(document)
    except json.JSONDecodeError as error:
        ends = error.msg.startswith("Unterminated") or not re.search(r"[\]}]", text[error.pos :])
        problem = "is cut off" if ends else f"is damaged ({error.msg.removesuffix(' at').lower()})"
        raise FileError(
            f"{source.name}, line {error.lineno}, column {error.colno}: the JSON {problem}. "
            "Export or download the map again."
        ) from None
    except (RecursionError, ValueError):
        raise FileError(f"{source.name} is JSON, but nested or numbered as no map is. {READS}") from None
    return documents


def _read_json(source: Source, documents: list[Any]) -> Setup:
    first = documents[0]
    keys = set(first) if isinstance(first, dict) else set()
    if keys & {"resolution", "line_of_sight"}:
        from gloam.formats.uvtt import read_uvtt

        return read_uvtt(source, first)
    if "rects" in keys:
        from gloam.formats.watabou import read_watabou

        return read_watabou(source, first)
    if "cells" in keys and keys & {"cell_bit", "rooms", "settings"}:
        from gloam.formats.donjon import read_donjon

        return read_donjon(source, first)
    from gloam.formats.foundry.reader import find_scenes, read_foundry

    if scenes := find_scenes(documents):
        return read_foundry(source, scenes)
    for marks, problem in _OTHER_JSON:
        if marks <= keys:
            raise FileError(f"{source.name} {problem}")
    raise FileError(f"{source.name} is JSON, but not a map of any kind that Gloam knows. {READS}")
