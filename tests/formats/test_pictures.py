import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from gloam.errors import FileError, InputError, LimitError
from gloam.formats import read_upload
from gloam.scene.pictures import check_picture
from tests.formats.samples import notes, picture

KINDS = [("PNG", {}), ("JPEG", {}), ("WEBP", {}), ("WEBP", {"lossless": True}), ("WEBP", {"xmp": b"<a/>"})]


def mottled(kind, *, pixels=None, offset=(0, 0), size=(900, 700)):
    """Blotchy, grainy ground, with faint grid lines if `pixels` is given."""
    rng = np.random.default_rng(1)
    blotches = Image.fromarray(rng.integers(70, 200, (20, 25), np.uint8)).resize(
        size, Image.Resampling.BICUBIC
    )
    grey = np.asarray(blotches) + rng.normal(0, 8, size[::-1])
    if pixels:
        grey[:, np.arange(offset[0], size[0], pixels).astype(int)] -= 15
        grey[np.arange(offset[1], size[1], pixels).astype(int)] -= 15
    data = io.BytesIO()
    Image.fromarray(grey.clip(0, 255).astype(np.uint8)).save(data, kind)
    return data.getvalue()


@pytest.mark.parametrize(("kind", "options"), KINDS)
def test_a_picture_is_measured_and_a_cut_off_one_is_named(kind, options):
    data = picture(300, 200, kind, **options)
    assert check_picture(data, place="art") == (300, 200)
    for length in (16, len(data) // 2, len(data) - 13):
        with pytest.raises(FileError, match="art: the picture is cut off"):
            check_picture(data[:length], place="art")


def test_a_picture_past_the_limit_is_refused_from_its_header():
    header = b"IHDR" + struct.pack(">II", 20_000, 20_000) + picture()[24:29]
    png = picture()[:12] + header + struct.pack(">I", zlib.crc32(header)) + picture()[33:]
    with pytest.raises(LimitError, match="400,000,000 pixels"):
        check_picture(png, place="art")
    webp = picture(kind="WEBP")
    with pytest.raises(LimitError, match="WebP"):
        check_picture(webp[:26] + struct.pack("<HH", 12_000, 12_000) + webp[30:], place="art")


@pytest.mark.parametrize(
    ("name", "grid", "box"),
    [
        ("crypt_30x20.png", None, (30, 20)),
        ("Crypt [20 × 30].png", None, (30, 20)),
        ("crypt 600x400 (15x10).png", None, (15, 10)),
        ("crypt-40ppi.png", None, (15, 10)),
        ("crypt_5x5.png", None, (6, 4)),
        ("crypt_30x20.png", "12 X 8", (12, 8)),
        ("crypt.png", "50px", (12, 8)),
    ],
)
def test_the_grid_comes_from_the_gm_or_the_name(name, grid, box):
    assert read_upload(name, picture(600, 400), grid=grid).scenes[0].floor.box[2:] == box


def test_an_offset_puts_the_pictures_corner_inside_a1():
    floor = read_upload("a.png", picture(600, 400), grid="50px+10-10").scenes[0].floor
    assert (floor.picture.x, floor.picture.y, floor.box) == (0.8, 0.2, (0, 0, 13, 9))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
@pytest.mark.parametrize(("pixels", "offset"), [(50, (0, 0)), (70, (12, 31)), (37.4, (20, 5))])
def test_the_grid_is_found_from_its_lines(kind, pixels, offset):
    art = read_upload("a", mottled(kind, pixels=pixels, offset=offset)).scenes[0].floor.picture
    assert 900 / art.width == pytest.approx(pixels, abs=0.1)
    assert (-art.x % 1 * pixels, -art.y % 1 * pixels) == pytest.approx(offset, abs=1.5)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_picture_with_no_lines_gets_a_grid_that_is_called_a_guess(kind):
    assert "as a guess" in notes(read_upload("a", mottled(kind)))


@pytest.mark.parametrize(
    ("grid", "message"), [("0x20", "zero"), ("0px", "zero"), ("big", "not a grid"), ("0.1px", "limit")]
)
def test_bad_grids(grid, message):
    with pytest.raises(InputError, match=message):
        read_upload("a.png", picture(600, 400), grid=grid)


def ruled(kind):
    """Lines every 70 pixels, from (12, 31), in one of the ways that pixels can be stored."""
    lines = np.zeros((700, 900), np.uint8)
    lines[:, 12::70] = lines[31::70] = 1
    data, exif = io.BytesIO(), Image.Exif()
    if kind == "transparent":
        Image.fromarray(np.dstack([0 * lines, 255 * lines])).save(data, "PNG")
    elif kind == "16-bit":
        Image.fromarray(60_000 - 30_000 * lines.astype(np.uint16)).save(data, "PNG")
    elif kind == "turned":
        exif[274] = 6
        Image.fromarray(np.rot90(230 - 200 * lines)).save(data, "JPEG", exif=exif)
    else:
        Image.fromarray(230 - 200 * lines).save(data, kind)
    return data.getvalue()


@pytest.mark.parametrize("kind", ["transparent", "16-bit", "turned", "TIFF", "BMP", "GIF"])
def test_the_grid_is_found_however_the_pixels_are_stored(kind):
    art = read_upload("a", ruled(kind)).scenes[0].floor.picture
    assert (900 / art.width, 700 / art.height) == pytest.approx((70, 70), abs=0.1)
    assert (-art.x % 1 * 70, -art.y % 1 * 70) == pytest.approx((12, 31), abs=1.5)
