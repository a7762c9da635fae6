"""Tell a map's format from its content, and hand it to that format's importer."""

import json
import re
from typing import Any

from gloam import limits
from gloam.errors import FileError, InputError
from gloam.formats.source import FOUNDRY_EXPORT, WHAT_GLOAM_READS, Source, text_of
from gloam.scene import Setup
from gloam.scene.pictures import picture_suffix

_DUNGEONDRAFT = "In Dungeondraft, export the map as Universal VTT, and open that file."

# A scene file may also open with a bracket, but then a bare word follows.
_JSON_START = re.compile(r'\s*(?:\{|(?:\[\s*)+(?:[{\]"\d-]|\Z))')
_DONJON_TSV = re.compile(r"\t *F *[\t\n]", re.IGNORECASE)
# Parsed, each costs some 200 bytes. A Foundry scene at the limit for walls has a fifth as many.
_JSON_CONTAINERS = 5_000_000

_OTHER_JSON = (
    ({"header", "world"}, f"is Dungeondraft's own save. {_DUNGEONDRAFT}"),
    ({"id", "compatibility"}, f"is a Foundry package's manifest, not a scene. {FOUNDRY_EXPORT}"),
    ({"name", "type", "system"}, f"is a Foundry actor or item, not a scene. {FOUNDRY_EXPORT}"),
    ({"tilesets", "layers"}, "is a Tiled map. Export it as a picture, and open that."),
    ({"features", "type"}, "is GeoJSON, which has no walls or grid. Export the map as a picture."),
)


def read_map(source: Source) -> Setup | None:
    """Import a map. None means that the file is other text, and so may be a scene file."""
    if picture_suffix(source.data):
        from gloam.formats.importers.picture import read_picture

        return read_picture(source)
    text = text_of(source)
    if source.grid is not None:
        raise InputError(
            f"{source.name} has its own grid. Only a plain picture's grid can be corrected, but "
            "a map's cells can be given a size, such as 10ft."
        )
    if _JSON_START.match(text):
        return _read_json(source, _documents(source, text))
    if "=" not in text and _DONJON_TSV.search(text):
        from gloam.formats.importers.donjon import read_donjon_table

        return read_donjon_table(source, text)
    return None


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
        raise FileError(
            f"{source.name} is JSON, but nested or numbered as no map is. {WHAT_GLOAM_READS}"
        ) from None
    return documents


def _read_json(source: Source, documents: list[Any]) -> Setup:
    first = documents[0]
    keys = set(first) if isinstance(first, dict) else set()
    if keys & {"resolution", "line_of_sight"}:
        from gloam.formats.importers.uvtt import read_uvtt

        return read_uvtt(source, first)
    if "rects" in keys:
        from gloam.formats.importers.watabou import read_watabou

        return read_watabou(source, first)
    if "cells" in keys and keys & {"cell_bit", "rooms", "settings"}:
        from gloam.formats.importers.donjon import read_donjon

        return read_donjon(source, first)
    from gloam.formats.importers.foundry.reader import find_scenes, read_foundry

    if scenes := find_scenes(documents):
        return read_foundry(source, scenes)
    for marks, problem in _OTHER_JSON:
        if marks <= keys:
            raise FileError(f"{source.name} {problem}")
    raise FileError(f"{source.name} is JSON, but not a map of any kind that Gloam knows. {WHAT_GLOAM_READS}")
