"""What people really type is understood, refused, or remarked on, and never silently misread."""

import pytest

import gloam
from tests.boards import board, said, wall


@pytest.mark.parametrize(
    ("gear", "meant"),
    [
        ("hooded lantern", "lantern"),
        ("torches", "torch"),
        ("Torch (lit)", "torch"),
        ("torch, sword", "torch"),
        ("bullseye", "bullseye lantern"),
        ("trch", "torch"),
    ],
)
def test_gear_that_sounds_like_a_light_is_refused(gear, meant):
    with pytest.raises(gloam.UnknownNameError, match=f'Did you mean "{meant}"'):
        board("A.", A={"holds": [gear]})
    assert board("A.", A={"holds": [{"kind": gear, "hands": 1}, "lamp oil"]}).light("A1").light == "dark"


@pytest.mark.parametrize(("side", "meant"), [("pary", "party"), ("monster", "monsters")])
def test_a_misspelt_side_is_refused(side, meant):
    with pytest.raises(gloam.UnknownNameError, match=meant):
        board("A.", A={"side": side})


@pytest.mark.parametrize(
    ("text", "cause"),
    [("[lights.troch]\nbright = 8", '"torch"'), ("[penalties]\npartial_cover = 2", "partial_cover")],
)
def test_a_house_rule_that_would_do_the_wrong_thing_is_refused(tmp_path, text, cause):
    (tmp_path / "house.toml").write_text(f'extends = "4e"\n{text}')
    with pytest.raises(gloam.InputError, match=cause):
        gloam.load("hall", rules=tmp_path / "house.toml")


@pytest.mark.parametrize(
    ("keys", "note"),
    [
        ({"A": {"senses": ["darkvision 60"]}}, '"60 ft"'),
        ({"A": {"holds": ["torch", "sword", "shield"]}}, "3 hands"),
        ({"A": {"stealth_result": 25, "side": "party"}}, "B sees it all the same"),
        ({"creature": [{"name": "C", "at": "A1"}]}, "both at A1"),
        ({"light": [{"kind": "torch", "at": "D1"}]}, "inside a solid"),
    ],
)
def test_a_likely_slip_is_remarked_on(keys, note):
    assert note in " ".join(board("A.B#", ambient="bright", **keys).notes)


def test_a_placed_creature_can_be_given_a_side_and_a_labelled_one_found_by_its_label():
    game = gloam.load("ambush", place={"Elf": "B5:party", "Imp": "B7"})
    assert (game.creature("Elf").side, game.creature("Imp").side) == ("party", "monsters")
    assert board("A.", A={"label": "Old woman"}).creature("old woman").name == "A"


def test_a_light_can_be_put_out_by_its_name():
    game = board("A.", light=[{"kind": "torch", "name": "Cult brazier", "at": "B1"}])
    game.do("douse cult brazier")
    assert game.light("A1").light == "dark"


def test_e7_an_inscription_on_a_pillar_is_judged_on_its_lit_face():
    found = board("A*.#..").examine("A", "D1")
    assert (found.possible, found.penalty) == (True, 0)
    assert "judged in C1" in said(found)


def test_a_door_is_not_blamed_where_opening_it_would_not_help():
    walls = [wall((2, 0), (2, 1), kind="door"), wall((4.4, 0), (4.4, 1))]
    reasons = said(board("A...B", wall=walls).see("A", "B"))
    assert "the wall at E1" in reasons
    assert "G2 A wall cuts through E1" in reasons
