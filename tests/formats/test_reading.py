import copy
import json
import random
import subprocess
import sys
from contextlib import suppress

import pytest

from gloam import limits
from gloam.errors import FileError, GloamError, LimitError
from gloam.formats import read_setup, read_upload
from tests.formats.samples import foundry, line, read, uvtt, xy

MAPS = {
    "Universal VTT": uvtt(
        [(1, 1), (2, 2)],
        portals=[{"bounds": line((2, 2), (3, 2))}],
        lights=[{"position": xy(1, 1), "range": 2}],
    ),
    "Foundry": foundry(
        globalLight=True,
        walls=[
            {
                "c": [0, 0, 100, 100],
                "sight": 30,
                "threshold": {"sight": 5},
                "flags": {"wall-height": {"bottom": 0, "top": 10}},
            }
        ],
        lights=[
            {"x": 5, "y": 5, "config": {"dim": 5, "color": "#ffffff"}},
            {"x": 5, "y": 5, "config": {"dim": -5, "angle": 90}},
        ],
        tokens=[
            {
                "x": 5,
                "delta": {"effects": [{"statuses": ["blind"]}]},
                "y": 5,
                "width": 1,
                "sight": {"range": 5},
                "detectionModes": [{"id": "seeAll"}],
            }
        ],
        regions=[
            {
                "shapes": [
                    {"type": "cone", "x": 5, "y": 5, "radius": 300, "angle": 60, "curvature": "semicircle"},
                    {
                        "type": "emanation",
                        "radius": 50,
                        "base": {"type": "ring", "radius": 90, "innerWidth": 9},
                    },
                    {"type": "grid", "offsets": [{"i": 1, "j": 2}]},
                ],
                "behaviors": [{"type": "adjustDarknessLevel", "system": {"mode": 0, "modifier": 1}}],
            }
        ],
        flags={"levels": {"sceneLevels": [[0, 10, "Ground"]]}},
    ),
    "Watabou": {"rects": [{"x": 0, "y": 0, "w": 3, "h": 3}], "doors": [{**xy(1, 1), "dir": xy(0, 1)}]},
    "donjon": {"cells": [[0, 2], [0x20004, 4]], "cell_bit": {"room": 2}, "settings": {"name": "Pit"}},
}


@pytest.mark.parametrize("kind", MAPS)
def test_the_format_is_known_by_content(kind):
    saved = "\ufeff" + json.dumps(MAPS[kind], indent=2).replace("\n", "\r\n")
    assert kind in read(saved, "misnamed.toml").notes[0]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (json.dumps(uvtt([(1, 1), (2, 2)])).encode()[:-9], "line 1, column .*cut off"),
        (b'{"image": "iVBOR', "cut off"),
        (b'{"a": 1,, "b": [2]}', "damaged"),
        (b"[1, 2, 3]", "not a map"),
        (b'{"name": "left-pad", "version": "1.0"}', "not a map"),
        (b'{"header": {}, "world": {}}', "In Dungeondraft, export"),
        (b'{"name": "Orc", "type": "npc", "system": {}}', "Export Data"),
        (b"[" * 100_000, "nested"),
        (b"PK\x03\x04", "zip"),
        (b"\0\0\0\x20ftypisom\0\0\2\0\xff", "is a video"),
        (b"\0\0\0\x14ftypqt  \0\0\2\0\xff", "is a video"),
        (b"\x1a\x45\xdf\xa3\x9f", "is a video"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic\xff", "is a HEIC photo"),
        (b"%PDF-1.7\n%\xe2\xe3", "is a PDF"),
        (b'<?xml version="1.0"?>\n<svg width="5">', "is an SVG drawing"),
        (b"<!DOCTYPE html><title>Map</title>", "is a web page"),
        (b"Rar!\x1a\x07\x01\0\xff", "is an archive, but not a zip"),
        (b"ID3\x04\0\xff", "is a sound file"),
        (b"\x7fELF\x02\0\xff", "is not a kind of file that Gloam knows"),
        ('title = "Café"'.encode("cp1252"), "save it as UTF-8"),
        ("size = [3, 3]".encode("utf-16"), "save it as UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_of_another_kind_is_named(data, message):
    with pytest.raises(FileError, match=f"^thing.*{message}"):
        read_upload("thing", data)


def test_paths_that_are_not_files(tmp_path):
    with pytest.raises(FileError, match="no file"):
        read_setup(tmp_path / "gone.toml")
    with pytest.raises(FileError, match="is a folder"):
        read_setup(tmp_path)
    (tmp_path / "CURRENT").touch()
    with pytest.raises(FileError, match="Export Data"):
        read_setup(tmp_path)


def test_an_oversized_file_is_refused_unread(tmp_path):
    with (tmp_path / "big.json").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(LimitError):
        read_setup(tmp_path / "big.json")


def _slots(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _slots(value[key])


@pytest.mark.parametrize("kind", MAPS)
def test_a_wrong_value_anywhere_gives_a_map_or_a_message(kind):
    rng, read_anyway = random.Random(1), 0
    for _ in range(400):
        document = copy.deepcopy(MAPS[kind])
        holder, key = rng.choice(list(_slots(document)))
        holder[key] = rng.choice(
            [None, "", "x", 0, -1, 1e-300, 1e8, 1e308, 10**400, float("nan"), True, [], {}, [[]]]
        )
        with suppress(GloamError):
            read_anyway += bool(read(document).scenes)
    assert 0 < read_anyway < 400


def test_reading_a_map_loads_no_compiler_and_no_other_reader():
    script = (
        "import sys; from gloam.formats import read_upload; read_upload('a', sys.stdin.buffer.read());"
        "print(list({'numba', 'PIL', 'gloam.formats.importers.foundry', 'tomllib'} & set(sys.modules)))"
    )
    data = json.dumps(MAPS["Universal VTT"])
    assert subprocess.check_output([sys.executable, "-c", script], input=data, text=True).strip() == "[]"


def test_every_real_map_imports(real_maps):
    paths = sorted(real_maps.glob("*/*"))
    assert paths
    for path in paths:
        scene = read_setup(path).scenes[0]
        assert scene.barriers or scene.floor.solids, path
