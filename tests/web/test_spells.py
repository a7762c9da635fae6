"""Spells, tags and conditions on the GM's screen and on a phone."""

import pytest
from playwright.sync_api import expect

from tests.web.pages import PHONE

FIELD = """
size = [20, 9]
rules = "5e"
ambient = "dim"
[[creature]]
name = "Hero"
side = "party"
at = "B3"
holds = ["shield"]
spells = ["faerie fire", "dancing lights", "light"]
[[creature]]
name = "Orc"
at = "F3"
conditions = ["invisible"]
[[creature]]
name = "Imp"
at = "G4"
"""


@pytest.fixture
def field(scene):
    with scene(FIELD) as served:
        yield served


def test_a_player_casts_in_four_gestures_and_then_moves_and_ends_a_spell(field, open_screen):
    phone = open_screen(field.link("Hero"), PHONE)
    phone.press("Spells")
    phone.press("Faerie fire")
    phone.click((5, 2))
    expect(phone.page.locator("#panel")).to_contain_text("On Imp.")
    phone.press("Cast")
    phone.shows("1 min left", "#panel")
    assert field.game.see("Hero", "Orc").to_dict()["attack_mode"] == "advantage"

    phone.press("Dancing lights")
    phone.click((3, 1))
    phone.shows("This ends faerie fire", "#panel")
    phone.press("Cast")
    phone.press("Move dancing lights")
    phone.click((4, 4))
    phone.shows("at E5", "#panel")
    assert [item.point for item in field.game.scene().items] == [(4.5, 4.5)]
    phone.press("End dancing lights")
    phone.catch_up()
    assert field.game.effects() == []

    phone.press("Light")
    phone.click((4, 2))
    phone.shows("out of range", "#panel")
    expect(phone.page.get_by_role("button", name="Cast", exact=True)).to_be_disabled()
    phone.click((1, 2))
    phone.page.get_by_label("Cast it on").select_option("shield")
    phone.press("Cast")
    phone.shows("on Hero's shield", "#panel")


def test_the_gm_casts_for_a_creature_spares_one_and_ends_it_for_another(field, open_screen):
    gm = open_screen(field.link("gm"))
    gm.shows("Hero", "#panel")
    gm.click((1, 2))
    gm.page.keyboard.press("c")
    gm.press("Faerie fire")
    gm.click((5, 2))
    gm.page.locator("#panel").get_by_label("Imp", exact=True).uncheck()
    gm.press("Cast")
    gm.shows("at F3, on Orc", "#panel")
    gm.press("End faerie fire for one")
    gm.press("End it for Orc", "menuitem")
    gm.catch_up()
    assert [effect["targets"] for effect in field.game.effects()] == [[]]


def test_the_gm_gives_spells_and_tags_and_conditions_to_a_selection(field, open_screen):
    gm = open_screen(field.link("gm"))
    gm.shows("Imp", "#panel")
    gm.choose((6, 3), "Give spells…")
    gm.page.locator("dialog").get_by_label("Darkness", exact=True).check()
    gm.press("Save")
    gm.page.locator("dialog").wait_for(state="detached")
    gm.page.keyboard.press("Escape")
    gm.press("Select all of monsters")
    gm.page.keyboard.press("t")
    gm.page.get_by_label("Tag", exact=True).fill("slowed")
    gm.page.get_by_label("Or for").fill("1 min")
    gm.press("Tag")
    gm.page.locator("dialog").wait_for(state="detached")
    gm.press("More actions")
    gm.page.get_by_role("menuitem", name="Conditions").click()
    gm.press("Blinded", "menuitem")
    gm.catch_up()
    assert [(effect["name"], effect["left_s"]) for effect in field.game.effects()] == [("slowed", 60)] * 2
    assert [("blinded" in c.conditions, c.spells) for c in field.game.creatures[1:]] == [
        (True, ()),
        (True, ("darkness",)),
    ]


def test_a_spell_s_name_typed_after_c_chooses_it_and_presses_no_other_key(field, open_screen):
    gm = open_screen(field.link("gm"))
    gm.shows("Hero", "#panel")
    gm.click((1, 2))
    gm.shows("From here", "#panel")
    focused = gm.page.evaluate("""() => {
        dispatchEvent(new KeyboardEvent("keydown", { key: "c" }));
        return document.activeElement.ariaLabel;
    }""")
    assert focused == "Spell", "The next letter may come before the next frame."
    gm.page.keyboard.type("darkn\n")
    gm.click((8, 2))
    gm.press("Cast")
    gm.wait_for(lambda: [effect["name"] for effect in field.game.effects()] == ["darkness"])
    assert (field.game.clock_s, gm.run("screen.parts.game.frozen")) == (0, False)
