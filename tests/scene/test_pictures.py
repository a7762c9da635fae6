"""Every kind of picture comes out as upright 8-bit pixels on an opaque ground, or is named."""

import io
import itertools
import random
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageOps, PngImagePlugin, features

from gloam import limits
from gloam.errors import FileError, GloamError, LimitError
from gloam.examples import FOLDER
from gloam.scene import pictures
from gloam.scene.pictures import check_picture, decode, picture_suffix

RED, BLUE = (200, 30, 30), (30, 30, 200)
HAS_AVIF = "avif" in features.get_supported_modules()
AVIF = pytest.param("AVIF", marks=pytest.mark.skipif(not HAS_AVIF, reason="This Pillow has no AVIF."))
OTHER_FORMATS = [AVIF, "TIFF", "BMP", "GIF", "JPEG2000", "TGA", "PPM", "PCX", "SGI"]


def saved(image, kind="PNG", **options):
    out = io.BytesIO()
    image.save(out, kind, **options)
    return out.getvalue()


def flag():
    """Blue, with a red top left corner."""
    image = Image.new("RGB", (96, 64), BLUE)
    image.paste(RED, (0, 0, 32, 32))
    return image


def turned(kind, orientation):
    exif = Image.Exif()
    exif[274] = orientation
    return saved(flag(), kind, exif=exif)


def png_chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def looks_like(image, other):
    return image.size == other.size and np.abs(np.asarray(image, int) - np.asarray(other)).mean() < 6


def greys(data):
    return np.asarray(decode(data))[0, :, 0].tolist()


@pytest.mark.parametrize("kind", OTHER_FORMATS)
def test_other_formats_are_read_and_a_cut_off_one_is_named(kind):
    data = saved(flag(), kind)
    assert check_picture(data, place="art") == (96, 64)
    assert decode(data).mode == "RGB"
    assert looks_like(decode(data), flag())
    assert Image.registered_extensions()[picture_suffix(data)] == kind
    with pytest.raises(FileError, match="art: the picture is cut off"):
        check_picture(data[: len(data) * 2 // 3], place="art")


@pytest.mark.parametrize(
    "data",
    [
        b"8BPS" + struct.pack(">H6xHIIHH14x", 1, 3, 1, 2, 8, 3) + bytes([200, 30, 30, 30, 30, 200]),
        b"qoif" + struct.pack(">IIBB", 2, 1, 3, 0) + bytes([254, *RED, 254, *BLUE]) + bytes(7) + b"\1",
        struct.pack(">8I", 0x59A66A95, 2, 1, 24, 6, 3, 0, 0) + bytes([*RED, *BLUE]),
        b'/* XPM */\nstatic char *a[] = {\n"2 1 2 1",\n"r c #c81e1e",\n"b c #1e1ec8",\n"rb"\n};\n',
        saved(Image.frombytes("RGB", (2, 1), bytes([*RED, *BLUE])), "DDS"),
    ],
    ids=["PSD", "QOI", "SUN", "XPM", "DDS"],
)
def test_rarer_formats_are_read(data):
    assert check_picture(data, place="art") == (2, 1)
    assert decode(data).tobytes() == bytes([*RED, *BLUE])


@pytest.mark.parametrize("kind", ["GIF", "TIFF", "PNG", "WEBP"])
def test_of_several_frames_the_first_is_taken(kind):
    data = saved(flag(), kind, save_all=True, append_images=[Image.new("RGB", (96, 64))])
    assert check_picture(data, place="art") == (96, 64)
    assert looks_like(decode(data), flag())


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", AVIF])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_picture_is_measured_and_decoded_upright(kind, orientation):
    data = turned(kind, orientation)
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(turned("PNG", orientation))))
    assert check_picture(data, place="art") == upright.size
    assert looks_like(decode(data), upright)


def test_a_quick_decode_of_a_turned_photo_is_as_large_as_was_asked():
    assert decode(turned("JPEG", 6), at_least=(32, 48)).size == (32, 48)


@pytest.mark.parametrize("exif", [b"Exif\0\0nonsense", b"Exif\0\0II*\0", b"Exif\0\0MM\0*\0\0\0\x08\0\x09"])
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.filterwarnings("ignore:Corrupt EXIF")
def test_damaged_exif_does_not_spoil_a_picture(kind, exif):
    assert looks_like(decode(saved(flag(), kind, exif=exif)), flag())


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_rotation_is_cut_out_with_no_change_to_the_pixels(kind):
    data, plain = turned(kind, 6), saved(flag(), kind)
    assert decode(pictures.without_rotation(data)).tobytes() == Image.open(io.BytesIO(data)).tobytes()
    assert check_picture(pictures.without_rotation(data), place="art") == (96, 64)
    assert [pictures.without_rotation(other) for other in (plain, data[:20])] == [plain, data[:20]]
    assert decode(pictures.turned_to_fit(data, 12, 8)).size == (96, 64)
    assert pictures.turned_to_fit(data, 8, 12) == pictures.turned_to_fit(data, 8, 8) == data


def inked(mode):
    """Black ink in the top left corner of a transparent sheet, and what to save it with."""
    ink = np.zeros((64, 96), np.uint8)
    ink[:32, :32] = 1
    if mode == "P":
        image = Image.fromarray(ink).convert("P")
        image.putpalette([0, 0, 0, 0, 0, 0])
        return image, {"transparency": 0}
    if mode in ("L", "RGB", "I;16"):
        image = (
            Image.fromarray(ink.astype(np.uint16)) if mode == "I;16" else Image.fromarray(ink).convert(mode)
        )
        return image, {"transparency": (0, 0, 0) if mode == "RGB" else 0}
    image = Image.new(mode, (96, 64))
    image.putalpha(Image.fromarray(ink * 255))
    return image, {}


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("PNG", mode) for mode in ("RGBA", "LA", "P", "L", "RGB", "I;16")]
    + [(kind, "RGBA") for kind in ("WEBP", "TIFF", "TGA", "GIF")],
)
def test_black_ink_on_a_transparent_ground_shows(kind, mode):
    image, options = inked(mode)
    shown = decode(saved(image, kind, **options))
    assert max(shown.getpixel((8, 8))) < 8
    assert min(shown.getpixel((80, 50))) > 180


@pytest.mark.parametrize("size", [(256, 256), (300, 200)])
def test_an_erased_pixel_keeps_nothing_of_its_colour(size):
    def erased(color):
        image = Image.new("RGBA", size, (*color, 0))
        image.paste((9, 99, 9, 255), (0, 0, 101, 101))
        return saved(image)

    assert decode(erased(RED)).tobytes() == decode(erased(BLUE)).tobytes()
    one, other = (pictures.decode_token(erased(color), 256) for color in (RED, BLUE))
    assert one.tobytes() == other.tobytes()
    assert (one.getpixel((9, 9)), one.getpixel((250, 250))) == ((9, 99, 9, 255), (0, 0, 0, 0))


@pytest.mark.parametrize(
    ("kind", "type", "white"),
    [
        ("PNG", "<u2", 65_535),
        ("TIFF", "<u2", 65_535),
        ("TIFF", ">u2", 65_535),
        ("PPM", "<i4", 65_535),
        ("TIFF", "<i4", 65_535),
        ("TIFF", "<i4", 255),
        ("TIFF", "<f4", 1),
        ("TIFF", "<f4", 255),
    ],
)
def test_deep_grey_keeps_its_shades(kind, type, white):
    values = (np.array([[0, 0.2, 0.6, 1]]) * white).astype(type)
    assert greys(saved(Image.fromarray(values), kind)) == [0, 51, 153, 255]


def test_a_highlight_or_a_gap_does_not_darken_a_picture_of_floats():
    values = np.array([[0.2, 1.7, -3, np.nan, np.inf]], np.float32)
    assert greys(saved(Image.fromarray(values), "TIFF")) == [51, 255, 0, 0, 0]


@pytest.mark.parametrize(
    ("kind", "mode"), [("JPEG", "CMYK"), ("TIFF", "CMYK"), ("TIFF", "LAB"), ("PNG", "P")]
)
def test_other_colour_models_keep_their_colours(kind, mode):
    image = flag().quantize() if mode == "P" else flag().convert(mode)
    assert looks_like(decode(saved(image, kind)), flag())


def test_inks_are_shown_as_their_profile_says_and_a_damaged_profile_is_passed_over():
    # A press on which every ink is black, as a table of Lab with two steps for each ink.
    ramp, unit = bytes(range(256)), struct.pack(">9i", *(np.eye(3, dtype=int).ravel() << 16))
    lab = b"\xff\x80\x80" + b"\0\x80\x80" * 15
    table = b"mft1" + bytes(4) + bytes([4, 3, 2, 0]) + unit + ramp * 4 + lab + ramp * 3
    header = struct.pack(">I4xI12s12x4s88x", 144 + len(table), 0x02100000, b"prtrCMYKLab ", b"acsp")
    profile = header + struct.pack(">I4sII", 1, b"A2B0", 144, len(table)) + table
    inks = flag().convert("CMYK")
    assert np.ptp(decode(saved(inks, "JPEG", icc_profile=profile)).getpixel((9, 9))) < 4
    assert looks_like(decode(saved(inks, "JPEG", icc_profile=b"nonsense")), flag())


@pytest.mark.parametrize("where", ["text", "profile", "after the pixels"])
def test_a_png_with_much_metadata_is_read(where):
    bulk, text = b"x" * 3_000_000, PngImagePlugin.PngInfo()
    text.add_itxt("XML:com.adobe.xmp", bulk.decode(), zip=True)
    plain = saved(flag())
    data = {
        "text": saved(flag(), pnginfo=text),
        "profile": saved(flag(), icc_profile=bulk),
        "after the pixels": plain[:-12] + png_chunk(b"zTXt", b"a\0\0" + zlib.compress(bulk)) + plain[-12:],
    }[where]
    assert check_picture(data, place="art") == (96, 64)
    assert (decode(data).tobytes(), decode(data).info) == (flag().tobytes(), {})


@pytest.mark.parametrize(
    ("start", "kind"),
    [
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "a HEIC photo"),
        (b"\0\0\0\x18ftypmif1\0\0\0\0mif1heic", "a HEIC photo"),
        (b"\0\0\0\x20ftypisom\0\0\2\0isomiso2avc1mp41", "a video"),
        (b"\0\0\0\x14ftypqt  ", "a video"),
        (b"\x1a\x45\xdf\xa3\x9fB\x86\x81", "a video"),
        (b"%PDF-1.7\n", "a PDF"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "a PostScript or WMF drawing"),
        (b'<?xml version="1.0"?>\n<!-- A map -->\n<svg xmlns="">', "an SVG drawing"),
        (b"<svg>", "an SVG drawing"),
        (b"\xff\x0a\xfa\x7f", "a JPEG XL"),
        (b"gimp xcf v011\0", "a GIMP project"),
        (b"hello", "not a picture"),
        (b"", "not a picture"),
    ],
)
def test_what_cannot_be_read_is_named(start, kind):
    assert picture_suffix(start) is None
    for read in (check_picture, decode):
        with pytest.raises(FileError, match=f"art is {kind}.* PNG, JPEG or WebP"):
            read(start, place="art")


def test_no_text_is_taken_for_a_picture():
    texts = [path.read_text() for path in FOLDER.glob("*.toml")] + ["\n\n{}", "\tF\tF\n", "BMX = 1\n" * 9]
    for text, encoding in itertools.product(texts, ("utf-8", "utf-8-sig", "utf-16", "utf-16-le")):
        assert picture_suffix(text.encode(encoding)) is None


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "ICO", *OTHER_FORMATS])
def test_a_picture_past_the_limit_is_refused_before_its_pixels_have_memory(kind, monkeypatch):
    data = saved(flag(), kind)
    monkeypatch.setattr(limits, "PICTURE_PIXELS", 1000)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", None)
    monkeypatch.setattr(Image.core, "new", lambda *_: pytest.fail("Memory was set aside."))
    for read in (check_picture, decode):
        with pytest.raises(LimitError, match="limit of 1,000"):
            read(data, place="art")


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", *OTHER_FORMATS])
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_damaged_picture_is_refused_or_comes_out_at_its_measured_size(kind, monkeypatch):
    monkeypatch.setattr(limits, "PICTURE_PIXELS", 1_000_000)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", None)
    whole, dice = saved(flag(), kind), random.Random(1)
    for _ in range(40):
        data = bytearray(whole)
        data[dice.randrange(min(len(data), 200))] = dice.randrange(256)
        try:
            size, shown = check_picture(bytes(data), place="art"), decode(bytes(data), place="art")
        except GloamError as error:
            assert str(error).startswith("art")
        else:
            assert (shown.size, shown.mode) == (size, "RGB")


def test_only_a_picture_that_every_program_shows_alike_is_portable():
    assert all(pictures.is_portable(saved(flag(), kind)) for kind in ("PNG", "JPEG", "WEBP"))
    assert pictures.is_portable(saved(flag().convert("RGBA")))
    others = (
        turned("JPEG", 3),
        saved(flag(), "TIFF"),
        saved(inked("RGBA")[0]),
        saved(flag().convert("CMYK"), "JPEG"),
    )
    assert not any(map(pictures.is_portable, others))
