"""Declaring the size of a map's cells in the editor."""

import pytest
from playwright.sync_api import expect

from tests.formats.samples import picture
from tests.web.harness import serving


@pytest.mark.parametrize(
    ("name", "data"),
    [("crypt_4x3.png", picture(400, 300)), ("pit.tsv", b"\t\t\t\n\tF\tF\t\n\t\t\t\n")],
    ids=["art", "donjon"],
)
def test_a_map_is_declared_ten_feet_to_a_cell(open_screen, tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    with serving(tmp_path / name, ambient="bright") as served:
        gm = open_screen(served.link("gm"))
        gm.press("Edit")
        gm.page.get_by_role("button", name="Grid").first.click()
        gm.press("10 ft")
        gm.shows("each cell becomes 2 × 2 squares")
        gm.press("Use this grid")
        expect(gm.page.locator('#log [data-type="edit"]')).to_have_count(1)
        assert served.game.scene().floor.box == (0, 0, 8, 6)
