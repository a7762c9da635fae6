"""One ambush in Firefox: the GM with a mouse, a player with a finger, and the TV."""

import pytest

from tests.web.firefox import FIREFOX, Window, eventually, firefox
from tests.web.pages import DESKTOP, PHONE


def brightness(window, square):
    x, y = window.spot(square)
    return window.screenshot().convert("L").getpixel((round(x), round(y)))


@pytest.mark.skipif(not FIREFOX, reason="There is no firefox on PATH.")
def test_an_ambush_in_firefox(ambush, tmp_path):
    with firefox(tmp_path / "profile") as browser:
        gm, tv = (Window(browser, ambush.link(seat), DESKTOP) for seat in ("gm", "tv"))
        fighter = Window(browser, ambush.link("Fighter"), PHONE)
        fighter.shows("Search")
        fighter.click((6, 5))
        fighter.press("Walk")
        gm.shows("to G6", "#log")
        behind_the_door = brightness(tv, (8, 5))
        fighter.press("Open door H6")
        gm.shows("Fighter opens", "#log")
        eventually(lambda: brightness(tv, (8, 5)) > behind_the_door + 30, "torchlight beyond the door")
        fighter.drag((6, 5), (9, 5))
        gm.shows("to J6", "#log")

        gm.click((9, 5))
        gm.point((12, 3))
        gm.shows("Goblin 1 is hidden from Fighter", "#ruling")
        fighter.press("Around")
        assert "Goblin" not in fighter.text()
        gm.drag((12, 3), (10, 4))
        gm.shows("to K5", "#log")
        gm.key("a")
        gm.click((9, 5))
        gm.shows("Goblin 1 attacks", "#log")
        fighter.shows("Goblin", "#panel")

        fighter.press("Gear")
        fighter.press("Douse torch")
        gm.shows("puts out the torch", "#log")
        gm.press("Lock movement")
        fighter.shows("locked", "#bar")
        gm.press("Undo")
        fighter.shows("Douse", "#panel")
        assert "locked" in fighter.text("#bar") and ambush.game.creature("Fighter").holds[0].lit
        assert browser.faults == []
