"""The GM's Effects tool."""

import pytest
from playwright.sync_api import expect

FIELD = 'size = [12, 6]\nrules = "percent"\ncreature = [{ name = "Orc", at = "C3" }]'


@pytest.fixture
def field(scene):
    with scene(FIELD) as served:
        yield served


@pytest.fixture
def gm(field, open_screen):
    gm = open_screen(field.link("gm"))
    gm.press("Effects")
    return gm


def put_down(gm, kind, square, **typed):
    gm.press(kind)
    gm.settle()  # Until the next frame, the last kind's fields are still there.
    for label, text in typed.items():
        gm.page.get_by_label(label).fill(text)
    gm.click(square)
    gm.catch_up()


def test_radius_and_lasts_belong_to_one_effect(field, gm):
    put_down(gm, "Fog", (6, 2), Radius="10", Lasts="1 min")
    gm.click((10, 4))
    gm.page.get_by_label("Radius").fill("20 ft")
    put_down(gm, "Smoke", (10, 1))
    assert [(area.radius, area.expires_s) for area in field.game.scene().areas] == [
        (2, 60),
        (None, None),
        (None, None),
    ]


def test_a_slip_keeps_all_that_was_typed(field, gm):
    put_down(gm, "Torch", (6, 2), Radius="10", Lasts="a while", Strength="40")
    expect(gm.page.locator("#toasts")).to_contain_text("a while")
    gm.page.get_by_label("Lasts").fill("1 min")
    gm.click((6, 2))
    gm.shows("puts torch", "#log")
    assert [(item.bright, item.burn_s, item.strength) for item in field.game.scene().items] == [(2, 60, 40)]


def test_an_occupied_square_asks_whether_the_effect_follows(field, gm):
    put_down(gm, "Fog", (2, 2))
    assert field.game.scene().areas == ()
    gm.press("On C3, and it stays", "menuitem")
    gm.click((2, 2))
    gm.press("On Orc, and it follows", "menuitem")
    gm.catch_up()
    assert [area.follows for area in field.game.scene().areas] == [None, "Orc"]


def test_a_custom_light_a_darkness_and_gas_take_their_options(field, gm):
    gm.press("Custom light")
    gm.page.get_by_label("Radius").fill("5")
    gm.page.get_by_label("Dim out to").fill("15")
    gm.page.get_by_label("Flame").select_option("shielded")
    gm.page.get_by_label("Made magical").check()
    gm.click((6, 2))
    gm.catch_up()
    put_down(gm, "Magical darkness", (8, 2), Strength="30")
    gm.press("Flammable gas")
    expect(gm.page.get_by_label("burns for")).to_be_in_viewport()
    gm.page.get_by_label("burns for").fill("1 h")
    gm.click((10, 2))
    gm.catch_up()
    (light,), (darkness, gas) = field.game.scene().items, field.game.scene().areas
    assert (light.bright, light.dim, light.flame, light.magical) == (1, 3, "shielded", True)
    assert (darkness.strength, gas.burn_s) == (30, 3600)
