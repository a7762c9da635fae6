"""Tell a file's format from its content, and hand it to that format's reader."""

import codecs
import gc
import io
import json
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from gloam import limits
from gloam.errors import FileError, InputError
from gloam.formats.scale import split_grid
from gloam.formats.source import Packed, Source, packed_source, read_file
from gloam.scene import Setup
from gloam.scene.file_kinds import other_file
from gloam.scene.pictures import check_picture, picture_suffix

READS = (
    "Gloam reads scene files, Universal VTT maps, Foundry scenes, Watabou and donjon dungeons, "
    "pictures, and a zip that holds one of those."
)
_UNIVERSAL = "In {}, export the map as Universal VTT, and open that file."
_FOUNDRY = "In Foundry, right-click the scene in the sidebar and choose Export Data."

# A scene file may also open with a bracket, but then a bare word follows.
_JSON_START = re.compile(r'\s*(?:\{|(?:\[\s*)+(?:[{\]"\d-]|\Z))')
_DONJON_TSV = re.compile(r"\t *F *[\t\n]", re.IGNORECASE)
# Parsed, each costs some 200 bytes. A Foundry scene at the limit for walls has a fifth as many.
_JSON_CONTAINERS = 5_000_000

_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
_OTHER_JSON = (
    ({"header", "world"}, "is Dungeondraft's own save. " + _UNIVERSAL.format("Dungeondraft")),
    ({"id", "compatibility"}, f"is a Foundry package's manifest, not a scene. {_FOUNDRY}"),
    ({"name", "type", "system"}, f"is a Foundry actor or item, not a scene. {_FOUNDRY}"),
    ({"tilesets", "layers"}, "is a Tiled map. Export it as a picture, and open that."),
    ({"features", "type"}, "is GeoJSON, which has no walls or grid. Export the map as a picture."),
)


def read_setup(path: Path, *, picture: Path | None = None, grid: str | None = None) -> Setup:
    """Read a scene file or any map that Gloam imports, or a zip that holds one.

    `picture` is a background to lay under it. `grid` gives a plain picture's grid, as "30x20" squares
    or as pixels a square with an optional offset, "70px+12+8". It may end with the size of one cell,
    as in "30x20 10ft", and for any other map it is that size alone.
    """
    if path.is_dir() and (path / "CURRENT").exists():
        raise FileError(f"{path} is a Foundry database folder, which only Foundry reads. {_FOUNDRY}")
    data, art = read_file(path), read_file(picture) if picture else None
    if picture and art is not None:
        check_picture(art, place=picture.name)
    return _read(Source(path.name, data, path.absolute().parent), art, grid)


def read_upload(name: str, data: bytes, *, picture: bytes | None = None, grid: str | None = None) -> Setup:
    """As `read_setup`, for bytes that came from elsewhere. No path in them reaches the disk."""
    limits.within(max(len(data), len(picture or b"")), limits.FILE_BYTES, "bytes", place=name)
    if picture is not None:
        check_picture(picture, place=f"The background for {name}")
    return _read(Source(name, data), picture, grid)


def _read(source: Source, picture: bytes | None, grid: str | None) -> Setup:
    grid, cell = split_grid(grid)
    source = replace(unpacked(source), picture=picture, grid=grid, cell=cell)
    # A map is many small objects and no cycles. Scanning them as they pile up only slows a big one.
    collecting = gc.isenabled()
    gc.disable()
    try:
        if setup := read_map(source):
            return setup
        if source.cell:
            raise InputError(
                f"{source.name} is a scene file, whose squares are 5 ft. For a map that it names, "
                f'write grid = "{source.cell}" in the file.'
            )
        from gloam.formats.scenefile.reader import read_scene

        return read_scene(source, text_of(source))
    finally:
        if collecting:
            gc.enable()


def unpacked(source: Source) -> Source:
    """The scene or the map in a zip, or else the file itself."""
    if not source.data.startswith(_ZIP_STARTS) or isinstance(source.folder, Packed):
        return source
    from gloam.formats.archive import Archive

    archive = Archive(source.name, source.data)
    return packed_source(archive, archive.main_file()) or source


def read_map(source: Source) -> Setup | None:
    """Import a map. None means that the file is other text, and so may be a scene file."""
    if picture_suffix(source.data):
        from gloam.formats.plain import read_plain

        return read_plain(source)
    text = text_of(source)
    if source.grid is not None:
        raise InputError(
            f"{source.name} has its own grid. Only a plain picture's grid can be corrected, but "
            "a map's cells can be given a size, such as 10ft."
        )
    if _JSON_START.match(text):
        return _read_json(source, _documents(source, text))
    if "=" not in text and _DONJON_TSV.search(text):
        from gloam.formats.donjon import read_donjon_table

        return read_donjon_table(source, text)
    return None


def text_of(source: Source) -> str:
    if problem := other_file(source.data):
        raise FileError(f"{source.name} {problem}")
    if source.name.casefold().endswith(".ldb"):
        raise FileError(f"{source.name} is part of a Foundry database, which only Foundry reads. {_FOUNDRY}")
    try:
        text = io.TextIOWrapper(io.BytesIO(source.data), encoding="utf-8-sig").read()
    except UnicodeDecodeError as error:
        # Text in another encoding has no such bytes, unless it is UTF-16, which starts with its mark.
        if b"\0" in source.data and not source.data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise FileError(f"{source.name} is not a kind of file that Gloam knows. {READS}") from None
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
