"""What is over a roof and what is under it have no bearing on each other."""

import pytest

import gloam
from gloam.rules.loading import RULE_SETS
from tests.boards import said
from tests.play.stories import told
from tests.play.test_placing_at_heights import HOUSE
from tests.rulings.test_height import ground, pair


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("kind", ["dense fog", "magical darkness"])
def test_what_fills_a_house_does_not_hide_a_flier_that_is_seen_over_it(rules, kind):
    empty, filled = (
        pair(a=(18, 0), b=(8, 3.5), rules=rules, **HOUSE, area=areas).see("A", "B")
        for areas in ([], [{"kind": kind, "squares": "E1:L5"}])
    )
    assert empty.seen and empty.cover != "none"
    assert (filled.state, filled.wording) == (empty.state, empty.wording)


def test_fog_on_a_roof_hides_a_flier_behind_it():
    fog = {"kind": "dense fog", "at": "K3", "radius": 2, "altitude": 3}
    assert not pair(a=(18, 0), b=(6, 4.5), **HOUSE, area=[fog]).see("A", "B").seen


@pytest.mark.parametrize(("aim", "top"), [("Q3", 4), ("H3", 3), ("P1:P5", 5), ("H2:H4", None)])
def test_only_a_roof_cuts_a_wall_of_force_short(aim, top):
    game = pair(b=(19, 0), **HOUSE)
    game.do(f"cast wall of force {aim}")
    assert game.scene().barriers[-1].top == top


@pytest.mark.parametrize("altitude", [0, 1])
def test_ground_as_high_as_the_walls_is_under_the_sky(altitude):
    rats = [{"name": "Rat", "at": "H3"}, {"name": "Mouse", "at": "I3"}]
    game = pair(a=(2, 4), b=(5, altitude), others=rats, ambient="dark", sky="daylight", **HOUSE)
    game.paint("ground", [(5, 2, 1, 1)], height=3)
    assert game.see("A", "B").seen
    assert not game.see("Rat", "Mouse").seen


@pytest.mark.parametrize(("altitude", "is_lit"), [(0, False), (2, False), (4, True)])
def test_a_tower_on_a_hill_is_dark_up_to_the_top_of_its_walls(altitude, is_lit):
    tower = [HOUSE["wall"][0] | {"top": 9}]
    keys = {
        "wall_height": 3,
        "wall": tower,
        "area": [ground(5, "D1:M5")],
        "ambient": "dark",
        "sky": "daylight",
    }
    assert pair(a=(5, altitude), b=(9, altitude), **keys).see("A", "B").seen is is_lit


def test_a_flier_stays_over_a_roof_while_ground_rises_through_it_and_goes():
    game = pair(a=(5, 4), b=(9, 0), **HOUSE)
    game.paint("ground", [(5, 2, 1, 1)], height=3)
    game.paint("ground", [(5, 2, 1, 1)], erase=True)
    assert game.creature("A").altitude == 4


def test_a_roof_does_not_rise_past_one_that_a_box_of_force_holds_over_it():
    game = pair(b=(8, 4), **HOUSE)
    game.do("cast wall of force B")
    with pytest.raises(gloam.RefusedError, match="no room under the top of the force wall"):
        game.do("set wall_height 8")


def test_a_new_grid_leaves_two_in_one_square_at_their_heights():
    game = pair(a=(8, 4), b=(8, 0), **HOUSE)
    game.regrid(pin=(0.1, 0.1), step=(1, 1), feet=5)
    assert game.creature("A").at == game.creature("B").at


def test_the_roof_is_blamed_before_a_ledge_that_is_only_touched():
    game = pair(a=(7, 0), b=(8, 6), **HOUSE, area=[ground(-2, "H3:J4")])
    assert "the roof at" in said(game.see("A", "B")).lower()


def test_a_flier_that_is_down_falls_onto_rock():
    game = pair(a=(5, 5), b=(9, 0), wall_height=3, solid="F3")
    game.do("condition A down")
    assert "A falls 10 ft." in told(game.do("fly A 0"))


def test_endless_walls_are_refused_while_one_is_over_rock_on_high_ground():
    game = pair(a=(5, 1), b=(9, 0), wall_height=3, solid="F3", area=[ground(4, "F3")])
    with pytest.raises(gloam.InputError, match="F3 is solid"):
        game.do("set wall_height none")
