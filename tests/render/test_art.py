"""A map's art and tokens' pictures, as `render` draws them."""

import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from gloam.formats import read_upload
from gloam.game import start


def saved(image, **options):
    out = io.BytesIO()
    image.save(out, "PNG", **options)
    return out.getvalue()


def game_on(art):
    game = start(read_upload("map_6x4.png", art))
    game.do("set ambient bright")
    game.do("add Ann B2 --side party")
    return game


def shades():
    return Image.fromarray(np.random.default_rng(1).integers(256, size=(4, 6), dtype=np.uint8)).resize(
        (300, 200)
    )


def on_its_side(image):
    exif = Image.Exif()
    exif[274] = 6
    return saved(image.transpose(Image.Transpose.ROTATE_90), exif=exif)


@pytest.mark.parametrize("seat", [None, "Ann"])
def test_turned_and_16_bit_art_is_drawn_as_the_plain_picture_is(seat):
    deep = Image.fromarray(np.asarray(shades()).astype(np.uint16) * 257)
    files = saved(shades()), on_its_side(shades()), saved(deep)
    assert len({game_on(art).render(seat=seat, scale=20) for art in files}) == 1


def test_a_tokens_picture_is_drawn_upright():
    def drawn(face):
        game = game_on(saved(shades()))
        ann = game.creature("Ann")
        game.do({"action": "edit", "creatures": [replace(ann, picture=game.add_picture(face))]})
        return game.render(scale=20)

    assert drawn(on_its_side(shades())) == drawn(saved(shades())) != drawn(saved(shades().rotate(180)))
