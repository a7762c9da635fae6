"""Height at the table: flying, picking among those in one square, the side view and the editor's fields."""

import io

import pytest
from PIL import Image

from tests.web import pages
from tests.web.harness import serving

SMALL_PHONE = pages.PHONE | {"viewport": {"width": 320, "height": 600}}


@pytest.fixture
def yard():
    with serving("courtyard", seed=1) as served:
        yield served


def test_the_gm_flies_a_token_by_key_wheel_and_field(yard, open_screen):
    def comes_to(altitude):
        gm.wait_for(lambda: yard.game.creature("Harpy").altitude == altitude)
        gm.catch_up()

    gm = open_screen(yard.link("gm"))
    gm.shows("T6, 40 ft up")
    gm.click((19, 5))
    gm.run("[...'uuuj'].forEach((key) => dispatchEvent(new KeyboardEvent('keydown', { key })))")
    comes_to(10)
    gm.page.keyboard.press("z")
    comes_to(8)
    scale = gm.run("board.camera.scale")
    gm.page.keyboard.down("Shift")
    gm.page.mouse.wheel(0, 100)
    gm.page.keyboard.up("Shift")
    comes_to(7)
    assert gm.run("board.camera.scale") == scale
    field = gm.page.get_by_label("Altitude")
    field.fill("-5")
    field.press("Enter")
    assert "cannot be less than 0" in field.evaluate("(input) => input.validationMessage")
    field.fill("12")
    field.press("Enter")
    comes_to(2.4)
    field.fill("")
    field.press("Enter")
    gm.catch_up()
    assert yard.game.creature("Harpy").altitude == 2.4
    gm.press("Fly lower")
    comes_to(2)


def test_a_player_flies_a_familiar_at_its_flying_speed(yard, open_screen):
    phone = open_screen(yard.link("Ranger"), SMALL_PHONE)
    phone.press("Owl")
    phone.page.get_by_role("button", name="Fly higher").tap()
    phone.wait_for(lambda: yard.game.creature("Owl").altitude == 2)
    assert phone.run("document.documentElement.scrollWidth") == 320
    phone.press("Ranger")
    phone.page.get_by_role("button", name="Fly higher").wait_for(state="detached")
    gm = yard.join("gm")
    speeds = [next(c["speed"] for c in gm.all("creature") if c["record"]["name"] == "Harpy")]
    gm.do("fly Harpy 0")
    speeds += [next(c["speed"] for c in gm.all("creature") if c["record"]["name"] == "Harpy")]
    assert speeds == [8, 4]


def test_the_editor_sets_every_height_in_feet(yard, open_screen):
    def enter(label, text):
        field = gm.page.get_by_label(label, exact=True)
        field.fill(text)
        field.press("Enter")
        field.blur()
        gm.catch_up()
        return yard.game.scene()

    gm = open_screen(yard.link("gm"))
    gm.press("Edit")
    gm.press("Paint")
    gm.page.get_by_label("Kind").select_option("sunken ground")
    enter("Depth", "15")
    gm.drag((4, 10), (5, 10))
    gm.catch_up()
    assert (-3, 4, 10, 2, 1) in yard.game.map_layers().heights
    gm.press("Wall")
    enter("Top", "4 ft")
    gm.drag((9.0, 5.0), (12.0, 5.0))
    gm.catch_up()
    assert yard.game.scene().barriers[-1].top == 0.8
    gm.press("Select")
    gm.click((10.5, 5.0))
    assert enter("Top", "12").barriers[-1].top == 2.4
    gm.click((4, 10))
    gm.shows("Ground")
    assert enter("Ground", "−5").areas[-1].ground == -1
    gm.click((19, 9))
    assert [area.top for area in enter("Top", "20").areas if area.kind] == [4]
    gm.press("Light")
    gm.click((9, 6))
    gm.wait_for(lambda: gm.run("screen.link.all('item').length"))
    gm.click((9, 6))
    assert enter("Altitude", "15").items[0].altitude == 3
    gm.press("Sky")
    assert enter("Wall height", "30").floor.wall_height == 6


def test_each_of_two_in_a_square_is_picked_dragged_and_attacked(yard, open_screen):
    yard.join("gm").do("place Harpy M10")
    gm = open_screen(yard.link("gm"))
    gm.shows("M10, ")
    wolf, harpy = (12.25, 9.75), (12.75, 9.25)
    for spot, name in ((wolf, "Wolf"), (harpy, "Harpy")):
        gm.click(spot)
        assert gm.run("screen.viewer.record.name") == name
    gm.click((9, 2))
    gm.page.keyboard.press("a")
    gm.click((12, 9))
    gm.page.get_by_role("menuitem", name="Harpy").click()
    gm.shows("Archer 1 attacks Harpy")
    gm.drag(wolf, (13, 10))
    gm.wait_for(lambda: yard.game.creature("Wolf").at == (13, 10))
    assert yard.game.creature("Harpy").at == (12, 9)


def test_a_player_attacks_the_flier_over_another_and_the_one_overhead(yard, open_screen):
    def attacks(name):
        phone.press("Attack")
        gm.until(lambda _: f"Ranger attacks {name}" in "".join(gm.patches))
        gm.patches.clear()

    gm = yard.join("gm")
    for action in ("place Wolf J7", "place Harpy J7"):
        gm.do(action)
    phone = open_screen(yard.link("Ranger"), pages.PHONE)
    phone.shows("Ranger")
    phone.click((9.25, 6.75))
    phone.shows("Wolf at J7")
    phone.press("Harpy, 40 ft up")
    phone.page.get_by_role("img", name="the target's at 40 ft").wait_for()
    attacks("Harpy")
    phone.click((9.25, 6.75))
    attacks("Wolf")
    gm.do("place Harpy G8")
    phone.catch_up()
    phone.click((6.75, 7.25))
    phone.shows("Harpy at G8, 40 ft up")
    attacks("Harpy")


def test_the_side_view_shows_the_ledge_that_gives_cover_and_the_wall_that_does_not(yard, open_screen):
    gm = open_screen(yard.link("gm"))
    gm.shows("Harpy")
    gm.click((6, 7))
    gm.point((19, 5))
    gm.page.get_by_role("img", name="the target's at 40 ft. 0 of").wait_for()
    assert gm.page.locator(".side-view .wall").count() == 2
    gm.point((14, 1))
    gm.page.get_by_role("img", name="the target's at 15 ft").wait_for()
    assert gm.page.locator(".side-view .blocked").count() > 0


def test_a_laptop_has_room_for_every_reason_under_the_side_view(yard, open_screen):
    gm = open_screen(yard.link("gm"), {"viewport": {"width": 1280, "height": 680}})
    gm.shows("Harpy")
    gm.click((6, 7))
    gm.point((9, 2))
    gm.shows("The ledge at J3 hides", "#ruling")
    reasons, card = (gm.page.locator(each).bounding_box() for each in ("#ruling .reasons", "#ruling"))
    assert reasons["y"] + reasons["height"] <= card["y"] + card["height"]


def test_a_walk_goes_into_the_pit_only_when_asked(yard, open_screen):
    gm = open_screen(yard.link("gm"))
    gm.shows("Harpy")
    gm.drag((6, 7), (11, 8))
    gm.page.locator(".refusal").first.wait_for()
    gm.page.get_by_label("Climb or jump").check()
    gm.drag((6, 7), (11, 8))
    gm.wait_for(lambda: yard.game.creature("Ranger").at == (11, 8))


def test_a_phone_names_the_ledge_and_has_room_for_the_side_view(yard, open_screen):
    phone = open_screen(yard.link("Ranger"), pages.PHONE)
    phone.catch_up()
    phone.click((9, 2))
    phone.shows("The ledge at J3 hides")
    side, panel = (phone.page.locator(each).bounding_box() for each in (".side-view", "#panel"))
    assert side["y"] + side["height"] <= panel["y"] + panel["height"]


def test_a_phones_attack_form_starts_at_the_chosen_flier_and_takes_any_altitude(yard, open_screen):
    def attacked(altitude=None):
        before = len(yard.game.log())
        phone.press("More actions")
        phone.page.get_by_text("Other attack…").click()
        form = phone.page.get_by_role("dialog")
        form.get_by_role("combobox").select_option("ranged")
        if altitude:
            form.get_by_label("Altitude").fill(altitude)
        form.get_by_role("button", name="Attack").click()
        phone.wait_for(lambda: len(yard.game.log()) > before)
        return next(event.data["target"] for event in yard.game.log()[before:] if event.type == "attack")

    gm = yard.join("gm")
    for action in ("add Orc I6", "add Imp I6 altitude=22ft", "add Bat I6 altitude=10ft"):
        gm.do(action)
    phone = open_screen(yard.link("Ranger"), pages.PHONE)
    phone.catch_up()
    phone.click((8, 5))
    phone.press("Imp, 22 ft up")
    assert attacked() == "Imp"
    phone.catch_up()
    phone.click((8, 5))
    assert attacked("10") == "Bat"


def test_nothing_is_painted_while_the_height_cannot_be_read(yard, open_screen):
    gm, before = open_screen(yard.link("gm")), yard.game.scene().areas
    gm.press("Edit")
    gm.press("Paint")
    gm.page.get_by_label("Kind").select_option("raised ground")
    field = gm.page.get_by_label("Height", exact=True)
    field.fill("-10")
    gm.drag((4, 10), (5, 10))
    gm.click((4, 11))
    field.fill("5")
    gm.click((4, 12))
    gm.wait_for(lambda: yard.game.scene().areas != before)
    assert [(each.ground, each.boxes) for each in yard.game.scene().areas[len(before) :]] == [
        (1, ((4, 12, 1, 1),))
    ]


HOUSE = """
[[floor]]
name = "street"
size = [12, 8]
sky = "daylight"
wall_height = 2
wall = [{ points = [[4, 2], [8, 2], [8, 6], [4, 6], [4, 2]] }]
light = [{ kind = "torch", at = "F4" }]
feature = [{ kind = "stairs", at = "B2", to = "cellar/B2" }]
creature = [{ name = "Owl", side = "party", at = "G5", fly_speed = 12 }]
[[floor]]
name = "cellar"
size = [4, 4]
ambient = "dim"
"""


@pytest.fixture
def house(scene):
    with scene(HOUSE) as served:
        yield served


def test_from_above_a_roof_hides_the_room_that_is_remembered(house, open_screen):
    def is_tiled():
        phone.catch_up()
        phone.settle()
        shot = Image.open(io.BytesIO(phone.page.screenshot(scale="css"))).convert("RGB")
        red, green, blue = shot.getpixel(tuple(map(int, phone.spot((6, 2)))))
        return red > 1.5 * max(green, blue)

    phone, gm = open_screen(house.link("Owl"), pages.PHONE), house.join("gm")
    assert not is_tiled()
    for action in ("place Owl C4", "fly Owl 8"):
        gm.do(action)
    assert is_tiled()
    gm.do("fly Owl 0")
    assert not is_tiled()


def test_a_plan_is_not_carried_to_another_floor(house, open_screen):
    phone = open_screen(house.link("Owl"), pages.PHONE)
    phone.catch_up()
    phone.click((5, 3))
    phone.page.get_by_role("button", name="Walk").wait_for()
    house.join("gm").do("climb Owl B2")
    phone.page.get_by_role("button", name="Search").wait_for()
    assert not phone.page.get_by_role("button", name="Walk").count()
