"""The editor's fields reach every rule of light and of barriers."""

from contextlib import contextmanager

import pytest

from gloam.scene import BARRIER_KINDS
from tests.web.harness import RefusalError
from tests.web.test_editor_gestures import keys, logged

HOUSE = """
rules = "percent"
size = [16, 10]
creature = [{ name = "Scout", side = "party", at = "B2" }, { name = "Orc", at = "G5" }]
area = [
    { kind = "magical darkness", squares = "B8:C9" },
    { kind = "flammable gas", squares = "C8:D9" },
    { ambient = 20, squares = "I3:L3" },
]
wall = [
    { points = [[4, 4], [4, 2], [13, 2], [13, 7], [4, 7], [4, 5]] },
    { points = [[10, 2], [10, 7]] },
    { points = [[4, 4], [4, 5]], kind = "door", open = true },
]
"""


@pytest.fixture
def house(scene):
    with scene(HOUSE) as served:
        yield served


@pytest.fixture
def gm(house, open_screen):
    gm = open_screen(house.link("gm"))
    gm.press("Edit")
    return gm


def field(gm, label):
    return gm.page.locator("#panel .field").filter(has=gm.page.locator(f'span:text-is("{label}")'))


def choose(gm, label, choice):
    with editing(gm):
        field(gm, label).locator("select").select_option(choice)


def type_in(gm, label, text):
    field(gm, label).locator("input").fill(text)
    gm.page.keyboard.press("Enter")


@contextmanager
def editing(gm):
    """Wait for the one edit that is made within."""
    count = gm.page.locator('#log [data-type="edit"]').count()
    yield
    logged(gm, count + 1)


def test_a_custom_light_gets_its_strength_flame_and_magic_after_a_slip(house, gm):
    keys(gm, "t")
    field(gm, "Kind").locator("select").select_option("custom")
    with editing(gm):
        gm.click((14, 8))
    keys(gm, "v")
    gm.click((14, 8))
    for typed, cause in (("4o", "takes a whole number"), ("300", "from 1 to 250")):
        type_in(gm, "Strength, 1 to 250", typed)
        gm.shows(cause, "#toasts")
    with editing(gm):
        type_in(gm, "Strength, 1 to 250", "40")
    choose(gm, "Flame", "none")
    choose(gm, "Magic", "magical")
    [light] = house.game.scene().items
    assert (light.kind, light.strength, light.flame, light.magical) == ("light", 40, "none", True)
    assert house.game.light_map()[14, 8] == 40


def test_each_click_takes_the_next_area_for_a_gass_burn_time_or_a_darknesss_strength(house, gm):
    gm.click((2, 7))
    with editing(gm):
        type_in(gm, "Burns, in rounds", "600")
    gm.click((2, 7))
    with editing(gm):
        type_in(gm, "Strength, 1 to 250", "30")
    darkness, gas, _ = house.game.scene().areas
    assert (darkness.strength, gas.burn_s) == (30, 3600)
    assert house.game.suppose("set ambient bright").light_map()[1, 7] == 70
    assert house.game.suppose("fire D9", "wait 59 min").scene().fires
    with editing(gm):
        gm.page.locator("section.mode").get_by_role("button", name="Erase").click()
    assert house.game.scene().areas[0] == gas


def test_one_room_gets_even_and_reflected_light_and_loses_them_again(house, gm):
    def light_behind_a_pillar():
        pillar = {"action": "edit", "fill": [(6, 5, 1, 1)]}
        return house.game.suppose("cast lantern F6", pillar).light_map()[7, 5]

    before = house.game.scene().areas
    keys(gm, "u")
    gm.press("one room's light")
    gm.click((5, 3))
    choose(gm, "Even light", "dim")
    choose(gm, "Even light", "twilight")
    in_shadow = light_behind_a_pillar()
    choose(gm, "Its shadows", "filled by reflected light")
    light = house.game.light_map()
    assert (light[5, 3], light[9, 2], light[11, 2], light[11, 4], light[2, 2]) == (60, 60, 20, 0, 0)
    assert [(a.ambient, a.shadows) for a in house.game.scene().areas[3:]] == [(60, None), (None, "filled")]
    assert light_behind_a_pillar() > in_shadow == 60
    choose(gm, "Even light", "as the floor")
    choose(gm, "Its shadows", "as the floor")
    assert house.game.scene().areas == before


def test_rock_is_no_room(ambush):
    with pytest.raises(RefusalError, match="A1 is solid"):
        ambush.join("gm").ask(
            "light_room", floor=ambush.game.floors[0], square=[0, 0], key="ambient", value="dim"
        )


def test_an_open_door_becomes_an_arrow_slit_and_a_wall_gets_cover_and_proximity(house, gm):
    gm.click((4.0, 4.5))
    choose(gm, "Kind", "arrow slit")
    assert gm.page.get_by_label("Open", exact=True).count() == 0
    gm.click((10.0, 4.5))
    choose(gm, "Cover", "partial")
    choose(gm, "Sight", "passes if near")
    choose(gm, "Light", "passes if far")
    type_in(gm, "Sight passes within", "-3")
    complaint = gm.page.get_by_label("Sight passes within").evaluate("it => it.validationMessage")
    assert "cannot be less than 0" in complaint
    with editing(gm):
        type_in(gm, "Sight passes within", "15")
    _, wall, slit = house.game.scene().barriers
    assert (slit.kind, slit.open) == ("arrow slit", False)
    assert (wall.cover, wall.sight, wall.sight_distance) == ("partial", "proximity", 3)
    assert (wall.light, wall.light_distance) == ("reverse proximity", 2)
    choose(gm, "Kind", "force wall")
    wall = house.game.scene().barriers[1]
    assert (wall.kind, wall.cover, wall.sight, wall.sight_distance) == ("force wall", None, None, None)


def test_no_two_kinds_of_barrier_look_alike_on_the_page(gm):
    walls = [{"kind": kind} for kind in BARRIER_KINDS if kind.endswith(("wall", "slit", "window", "cullis"))]
    walls.append({"kind": "wall", "sight": "proximity"})
    pictures = gm.page.evaluate(
        """async (walls) => {
            const { drawWalls } = await import("/static/js/board/walls.js");
            return walls.map((wall) => {
                const pen = document.createElement("canvas").getContext("2d");
                pen.scale(60, 60);
                const viewport = { x: 0, y: 0, width: 5, height: 2, pixel: 1 / 60 };
                drawWalls(pen, viewport, [[{ ...wall, points: [[1, 1], [2, 1]] }]], false);
                return pen.canvas.toDataURL();
            });
        }""",
        walls,
    )
    assert len(set(pictures)) == len(walls)
