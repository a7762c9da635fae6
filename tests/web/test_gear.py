"""Each gear action, on one of two like items, from the GM's screen and from a phone."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.web.harness import serving
from tests.web.pages import DESKTOP, PHONE

CAMP = """
size = [9, 5]
ambient = "{ambient}"
light = [{lights}]
area = [{{ kind = "straw", squares = "A3" }}]
creature = [
  {{ name = "Hero", side = "party", at = "B3", hands = 4, holds = {holds}, stowed = {stowed} }},
  {{ name = "Ally", side = "party", at = "C4" }},
]
"""
HERO, ALLY = (1, 2), (2, 3)


@pytest.fixture(params=["gm", "Hero"])
def camp(request, tmp_path, open_screen):
    """Gives the game, and a screen that shows Hero's gear."""

    @contextmanager
    def camp(holds=(), stowed=(), lights=(), ambient="bright"):
        lying = ", ".join(f'{{ kind = "{kind}", at = "{at}" }}' for kind, at in lights)
        scene = CAMP.format(holds=list(holds), stowed=list(stowed), lights=lying, ambient=ambient)
        (tmp_path / "camp.toml").write_text(scene)
        with serving(tmp_path / "camp.toml", seed=1) as served:
            screen = open_screen(served.link(request.param), DESKTOP if request.param == "gm" else PHONE)
            screen.shows("Hero")
            screen.click(HERO) if request.param == "gm" else screen.press("Gear")
            yield served.game, screen

    return camp


def items(game):
    """Each item by its id, with where it is."""
    places = {item.id: (item.point, item) for item in game.scene().items}
    for creature in game.creatures:
        for pocket in ("holds", "stowed"):
            places |= {item.id: (f"{creature.name} {pocket}", item) for item in getattr(creature, pocket)}
    return places


def changed_by(game, screen, row, deed, square=None):
    """Do a deed from an item's row, and return the ids of the items that it changed."""
    before = items(game)
    screen.catch_up()
    if screen.page.get_by_role("button", name=f"{deed} {row}", exact=True).count():
        screen.press(f"{deed} {row}")
    else:
        screen.press(f"More for {row}")
        screen.press(deed, "menuitem")
    if square:
        screen.click(square)
    screen.catch_up()
    return {id for id, place in items(game).items() if place != before[id]}


def rewind(game, screen):
    """Undo, and wait for the page to show it."""
    gear = "JSON.stringify([screen.parts.you, screen.link.all('creature')])"
    shown = screen.run(gear)
    game.undo()
    screen.wait_for(lambda: screen.run(gear) != shown)


def test_the_spares_row_acts_on_the_spare_and_the_lit_ones_on_the_lit_one(camp):
    with camp(["torch"], ["torch"]) as (game, screen):
        lit, spare = (*game.creature("Hero").holds, *game.creature("Hero").stowed)
        parting = [("Drop", None), ("Set down…", (1, 1)), ("Throw…", (4, 2)), ("Give…", ALLY)]
        for row, item, more in (("torch #2", spare, ["Light", "Hold"]), ("torch #1", lit, ["Douse"])):
            for deed, square in (*parting, *((deed, None) for deed in more)):
                assert changed_by(game, screen, row, deed, square) == {item.id}, (row, deed)
                rewind(game, screen)


def test_the_second_of_two_held_lanterns_is_the_one_that_is_worked(camp):
    with camp(["lantern", "lantern", "bullseye lantern", "bullseye lantern"]) as (game, screen):
        _, lantern, _, bullseye = (item.id for item in game.creature("Hero").holds)
        game.do("wait 1h")
        for deed in ("Lower the hood", "Raise the hood", "Refill", "Douse", "Light", "Douse", "Stow"):
            assert changed_by(game, screen, "lantern #2", deed) == {lantern}, deed
        assert changed_by(game, screen, "bullseye lantern #2", "Aim…", (4, 2)) == {bullseye}


def test_the_second_of_two_swords_is_wielded_and_the_second_torch_sets_the_fire(camp):
    with camp(["torch", "torch"], ["sword", "sword"]) as (game, screen):
        second = game.creature("Hero").stowed[1].id
        assert changed_by(game, screen, "sword #2", "Wield") == {second}
        changed_by(game, screen, "torch #1", "Douse")
        changed_by(game, screen, "torch #2", "Set fire to…", (0, 2))
        assert [fire.at for fire in game.scene().fires] == [(0, 2)]


def test_one_of_two_lanterns_on_the_floor_is_put_out_relit_and_picked_up(camp):
    with camp(lights=[("lantern", "B2"), ("lantern", "C2")]) as (game, screen):
        second = game.scene().items[1].id
        for deed in ("Douse", "Light", "Lower the hood", "Pick up"):
            assert changed_by(game, screen, "lantern #2", deed) == {second}, deed


def test_a_lantern_put_out_in_the_dark_is_relit_and_picked_up(camp):
    with camp(lights=[("lantern", "C3")], ambient="dark") as (game, screen):
        for deed in ("Douse", "Light", "Douse", "Pick up"):
            assert changed_by(game, screen, "lantern", deed), deed
        assert [item.kind for item in game.creature("Hero").holds] == ["lantern"]


def test_a_row_that_has_gone_stale_is_refused(camp):
    with camp(stowed=["torch", "torch"]) as (game, screen):
        screen.press("More for torch #1")
        game.do("throw Hero torch#1 I3")
        screen.press("Drop", "menuitem")
        expect(screen.page.locator("#toasts")).to_contain_text("moved")
        assert len(game.creature("Hero").stowed) == 1


@pytest.mark.parametrize("camp", ["Hero"], indirect=True)
def test_a_phones_first_tab_offers_each_thing_within_reach(camp):
    with camp(lights=[("torch", "B2"), ("torch", "C2")], ambient="dark") as (game, phone):
        game.do("douse B2")
        game.do("douse C2")
        phone.press("Act")
        phone.press("Light torch #2 at C2")
        phone.press("Pick up torch #1 at B2")
        phone.catch_up()
        assert [(item.point, item.lit) for item in game.scene().items] == [((2.5, 1.5), True)]


@pytest.mark.parametrize("camp", ["gm"], indirect=True)
def test_a_squares_menu_puts_out_the_very_light_that_it_names(camp):
    with camp(lights=[("torch", "F3"), ("lantern", "F3"), ("torch", "F3")]) as (game, gm):
        game.do("cast wood F3")
        gm.choose((5, 2), "Put out the lantern")
        gm.shows("lantern at F3 is put out", "#log")
        gm.click((5, 2), button="right")
        gm.page.get_by_role("menuitem", name="Put out the torch").last.click()
        gm.shows("torch at F3 is put out", "#log")
        assert [item.lit for item in game.scene().items] == [True, False, False]
        assert game.scene().fires
