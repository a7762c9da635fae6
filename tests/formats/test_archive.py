import io
import json
import random
import struct
import tracemalloc
import unicodedata
import zipfile
from contextlib import suppress

import pytest

from gloam import limits
from gloam.errors import FileError, GloamError, LimitError
from gloam.formats import archive, read_setup, read_upload
from tests.formats.samples import foundry, picture, uvtt

ART = picture()
FILES = {
    "café.toml": 'rules = "café-rules.toml"\nsize = [4, 3]\npicture = "café-1.png"',
    "café-rules.toml": "[lights.torch]\nbright = 2\n",
    "café-1.png": ART,
}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as file:
        for name, data in files.items():
            file.writestr(name, data)
    return packed.getvalue()


def with_field(data, offset, kind, value):
    """The zip with one field of its last entry changed in its directory."""
    changed = bytearray(data)
    struct.pack_into(kind, changed, data.rindex(b"PK\x01\x02") + offset, value)
    return bytes(changed)


def as_macos_does(files):
    """In a folder, with a twin for each file, and with accents decomposed in names not marked as UTF-8."""
    names = {f"Map/{name}": data for name, data in files.items()}
    names |= {f"__MACOSX/Map/._{name}": b"\0\5\x16\7" for name in files} | {"Map/": "", "Map/.DS_Store": "x"}
    accent = unicodedata.normalize("NFD", "é").encode()
    plain = zipped({name.replace("é", "@@@"): data for name, data in names.items()}, zipfile.ZIP_STORED)
    return plain.replace(b"@@@", accent)


def as_windows_does(files):
    extras = {"Map\\Thumbs.db": b"\xd0\xcf", "Map\\desktop.ini": "[x]"}
    names = {f"Map\\{name}".replace("é", "@"): data for name, data in files.items()} | extras
    return zipped(names, zipfile.ZIP_STORED).replace(b"caf@", "café".encode("cp437"))


@pytest.mark.parametrize("pack", [zipped, as_macos_does, as_windows_does])
def test_a_zip_gives_its_scene_with_the_files_that_it_names(tmp_path, pack):
    (tmp_path / "a.zip").write_bytes(pack(FILES))
    for setup in (read_upload("a.zip", pack(FILES)), read_setup(tmp_path / "a.zip")):
        assert (list(setup.pictures.values()), setup.rules_text) == ([ART], FILES["café-rules.toml"])


@pytest.mark.parametrize(
    "files",
    [
        {"crypt.json": json.dumps(foundry(img="worlds/w/art.png")), "art.png": ART, "orc.png": picture(9, 9)},
        {
            "a.toml": 'map_file = "maps/b.uvtt"',
            "maps/b.uvtt": json.dumps(uvtt(image="c.png")),
            "maps/c.png": ART,
        },
        {"a.toml": 'picture = "art/Hall.PNG"', "hall.png": ART, "house.toml": 'extends = "5e"'},
        {"crypt_4x3.png": ART, "readme.txt": "Thank you"},
    ],
)
def test_a_zip_may_hold_any_map(files):
    assert list(read_upload("a.zip", zipped(files)).pictures.values()) == [ART]


def test_a_scene_file_can_name_a_zip_of_a_map(tmp_path):
    (tmp_path / "maps.zip").write_bytes(zipped({"b.uvtt": json.dumps(uvtt(size=(7, 5)))}))
    (tmp_path / "a.toml").write_text('map_file = "maps.zip"')
    assert read_setup(tmp_path / "a.toml").scenes[0].floor.box == (0, 0, 7, 5)


@pytest.mark.parametrize("key", ["picture", "map_file", "size = [3, 3]\nrules"])
@pytest.mark.parametrize("way", ["../", "", "{folder}/"])
def test_no_path_leaves_the_zip(tmp_path, key, way):
    name = "outside.toml" if "rules" in key else "outside.png"
    (tmp_path / "in").mkdir()
    for folder in (tmp_path, tmp_path / "in"):
        (folder / name).write_bytes(b'extends = "5e"' if "rules" in key else ART)
    text = f'{key} = "{way.format(folder=tmp_path.as_posix())}{name}"'
    (tmp_path / "in/a.zip").write_bytes(zipped({"a.toml": text, "../planted.txt": "x"}))
    with pytest.raises(FileError, match=r"no file .* came with the scene"):
        read_setup(tmp_path / "in/a.zip")
    assert not list(tmp_path.rglob("planted.txt"))


SCENE = zipped({"a.toml": "size = [3, 3]"})


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (zipped({}), "no scene file, map or picture"),
        (zipped({"a.uvtt": "{}", "b.uvtt": "{}"}), 'several maps: "a.uvtt" and "b.uvtt"'),
        (SCENE[:-30], "cut off or damaged"),
        (with_field(SCENE, 16, "<I", 0), "cut off or damaged"),
        (with_field(SCENE, 8, "<H", 1), "password"),
        (zipped({"a.toml": "size = [3, 3]"}, zipfile.ZIP_BZIP2), "unusual way"),
        (zipped({"a.toml": 'map_file = "b.zip"', "b.zip": SCENE}), "b.zip is a zip archive"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_zip_that_cannot_be_opened_says_why(data, message):
    with pytest.raises(FileError, match=message):
        read_upload("a.zip", data)


def test_what_would_unpack_past_a_limit_is_refused(monkeypatch):
    with pytest.raises(LimitError, match="bytes"):
        read_upload("a.zip", with_field(SCENE, 24, "<I", limits.FILE_BYTES + 1))
    with pytest.raises(LimitError, match="files in a zip"):
        read_upload("a.zip", zipped(dict.fromkeys(map(str, range(archive.MOST_FILES + 1)), "")))
    monkeypatch.setattr(archive, "MOST_UNPACKED_BYTES", len(ART))
    with pytest.raises(LimitError, match="unpacked"):
        read_upload("a.zip", zipped(FILES))


def test_a_file_that_understates_its_size_is_not_unpacked_beyond_it():
    data = with_field(zipped({"a.toml": b" " * 30_000_000}), 24, "<I", 20)
    tracemalloc.start()
    try:
        with pytest.raises(FileError, match="damaged"):
            read_upload("a.zip", data)
        assert tracemalloc.get_traced_memory()[1] < 3_000_000
    finally:
        tracemalloc.stop()


def test_a_wrong_byte_anywhere_gives_a_scene_or_a_message():
    rng, whole, read_anyway = random.Random(1), zipped(FILES), 0
    for _ in range(600):
        data = bytearray(whole)
        data[rng.randrange(len(data))] = rng.randrange(256)
        with suppress(GloamError):
            read_anyway += bool(read_upload("a.zip", bytes(data)))
    assert 0 < read_anyway < 600
