"""What lies over what, and the small marks that are drawn on the map."""

import pytest
from playwright.sync_api import expect

from tests.web.pages import PHONE
from tests.web.test_companions import APART

LAPTOP = {"viewport": {"width": 1280, "height": 720}}
NARROW = PHONE | {"viewport": {"width": 320, "height": 568}}
MEADOW = """
size = [40, 40]
ambient = "bright"
creature = [
    {name = "Ann", at = "T20", side = "party"},
    {name = "Bo", at = "T21", side = "party"},
    {name = "Orc", at = "AH20"},
    {name = "Mule", at = "F20", side = "neutral"},
]
"""
RECORD_TEXT = """(() => {
    window.written = {};
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
        window.written[text] = this.fillStyle;
        fillText.call(this, text, ...rest);
    };
    board.repaint();
})()"""


def written(screen):
    """The colour of each text that is drawn on the map from now on."""
    screen.run(RECORD_TEXT)
    screen.settle()
    return screen.run("window.written")


def overlap(screen, *selectors):
    one, other = (screen.page.locator(each).bounding_box() for each in selectors)
    return all(
        one[start] + 1 < other[start] + other[span] and other[start] + 1 < one[start] + one[span]
        for start, span in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize("device", [LAPTOP, NARROW], ids=["laptop", "narrow"])
def test_the_gms_toasts_are_clear_of_the_panel_and_the_bar(ambush, open_screen, device):
    gm = open_screen(ambush.link("gm"), device)
    gm.shows("Rogue", "#panel")
    ambush.join("gm").do("noise E5")
    gm.shows("A noise at E5", "#toasts")
    assert not overlap(gm, "#toasts", "#side") and not overlap(gm, "#toasts", "#bar")


@pytest.mark.parametrize("width", [700, 1000, 1440])
def test_a_toast_never_covers_the_ruling_card(scene, open_screen, width):
    text = (
        'size = [24, 16]\ncreature = [{name = "Ann", at = "B2", side = "party"}, {name = "Orc", at = "D2"}]'
    )
    with scene(text) as served:
        gm = open_screen(served.link("gm"), {"viewport": {"width": width, "height": 640}})
        gm.shows("Orc", "#panel")
        gm.click((1, 1))
        gm.point((3, 1))
        gm.shows("Ann → Orc", "#ruling")
        gm.run('(await import("/static/js/ui/popups.js")).toast("Something happens. ".repeat(5))')
        assert not overlap(gm, "#toasts", "#ruling") and not overlap(gm, "#toasts", "#bar")


def test_the_logs_keep_the_time_of_day_at_which_each_thing_happened(scene, open_screen):
    with scene(MEADOW) as served:
        for action in ["move Ann T19", "set time noon", "wait 90m", "move Ann T18", "set time 15:00"]:
            served.join("gm").do(action)
        for seat in ("gm", "Ann"):
            lines = open_screen(served.link(seat), LAPTOP).page.locator(".log > li", has_text="Ann moves")
            expect(lines.locator("time")).to_have_text(["13:30", "0:00:00"])


def test_a_pinned_ruling_leaves_a_narrow_map_clear(ambush, open_screen):
    gm = open_screen(ambush.link("gm"), NARROW)
    gm.page.locator("#panel .entry", has_text="Fighter").click()
    gm.shows("From here", "#panel")
    gm.page.locator("#panel .entry", has_text="Rogue").click()
    expect(gm.page.locator("#ruling .reasons")).to_be_visible()
    assert not overlap(gm, "#ruling", "#board")
    gm.press("Close the ruling")


def test_the_ruling_card_moves_off_the_creatures_that_it_is_about(scene, open_screen):
    text = (
        'size = [24, 16]\ncreature = [{name = "Ann", at = "B15", side = "party"}, {name = "Orc", at = "W2"}]'
    )
    with scene(text) as served:
        gm = open_screen(served.link("gm"), LAPTOP)
        gm.shows("Orc", "#panel")
        gm.click((1, 14))
        gm.point((22, 1))
        expect(gm.page.locator("#ruling")).to_have_attribute("data-corner", "top left")


def test_a_long_form_keeps_its_button_in_sight(ambush, open_screen):
    gm = open_screen(ambush.link("gm"), {"viewport": {"width": 1280, "height": 560}})
    gm.press("Add")
    gm.press("New character")
    expect(gm.page.get_by_role("button", name="Place on the map")).to_be_in_viewport(ratio=1)


def test_only_an_enemys_arrow_is_red_and_a_tap_on_it_brings_the_ruling(scene, open_screen):
    with scene(MEADOW) as served:
        phone = open_screen(served.link("Ann"), PHONE)
        phone.shows("Tap a square")
        colors, drawn = phone.run('(await import("/static/js/board/marks.js")).COLORS'), written(phone)
        assert (drawn["AH20"], drawn["F20"]) == (colors["bad"], colors["ink"])
        box = phone.page.locator("#board").bounding_box()
        phone.page.touchscreen.tap(box["width"] - 26, box["y"] + box["height"] / 2)
        phone.shows("Orc at AH20", "#panel")
        assert phone.run("board.camera.x") == 33.5
        phone.press("Around")
        expect(phone.page.locator("#panel summary", has_text="Orc")).to_contain_text("Attack")
        expect(phone.page.locator("#panel summary", has_text="Bo at")).not_to_contain_text("Attack")


def test_a_laptop_is_told_to_click(ambush, open_screen):
    open_screen(ambush.link("Rogue"), LAPTOP).shows("Click a square")


def test_cover_is_tagged_as_cover_and_not_as_a_bonus(ambush, open_screen):
    for action in ("rules 5e", "override Fighter Rogue cover=partial"):
        ambush.game.do(action)
    gm = open_screen(ambush.link("gm"))
    gm.shows("Rogue", "#panel")
    gm.click(ambush.game.creature("Fighter").at)
    gm.shows("+2 AC", "#panel")
    drawn = written(gm)
    assert "cover" in drawn and not any("+2" in text for text in drawn)


def test_a_token_with_a_picture_keeps_its_number(gm):
    gm.run(RECORD_TEXT)
    drawn = gm.run("""(async () => {
        const { drawToken } = await import("/static/js/board/tokens.js");
        const portrait = document.createElement("canvas");
        const pen = document.createElement("canvas").getContext("2d");
        const token = { name: "Goblin 12", at: [0, 0], size: 1, side: "enemy" };
        window.written = {};
        drawToken(pen, { pixel: 1 / 50 }, token, portrait);
        return Object.keys(window.written);
    })()""")
    assert drawn == ["12"]


def test_a_noise_is_marked_only_on_the_floor_where_it_was_heard(scene, open_screen):
    with scene("\n".join(line for line in APART.splitlines() if "picture" not in line)) as served:
        gm, phone = served.join("gm"), open_screen(served.link("Wizard"), PHONE)
        phone.shows("Tap a square")
        gm.do("noise hall/C3")
        gm.do("noise attic/A4")
        phone.shows("Owl hears a noise", "#toasts")
        assert phone.run('(await import("/static/js/phone/map-marks.js")).noisesHeard(screen)') == [[2, 2]]


def test_the_command_box_takes_undo_and_shows_no_flags(ambush, gm):
    gm.command("move Fighter F6 run")
    gm.command("undo")
    gm.shows("Nothing has happened yet")
    gm.page.keyboard.press("/")
    gm.page.keyboard.type("move Fighter\n")
    gm.shows("Write it as", "dialog")
    expect(gm.page.locator("dialog")).not_to_contain_text("--")


def test_no_arrow_points_to_an_enemy_who_is_down(scene, open_screen):
    with scene(MEADOW) as served:
        served.join("gm").do("condition Orc down")
        phone = open_screen(served.link("Ann"), PHONE)
        phone.shows("Tap a square")
        drawn = written(phone)
    assert "F20" in drawn
    assert "AH20" not in drawn


def test_a_button_keeps_its_words_whole_on_a_narrow_phone(scene, open_screen):
    count_lines = """(element) => {
        const range = new Range();
        range.selectNodeContents(element);
        return range.getClientRects().length;
    }"""
    with scene(f'rules = "pf2e"\n{MEADOW}') as served:
        phone = open_screen(served.link("Ann"), NARROW)
        assert phone.page.get_by_text("Create a Diversion").evaluate(count_lines) in (1, 2)
