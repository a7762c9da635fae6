"""The line between two creatures, from the side."""

import json

import pytest

import gloam
from tests.boards import area
from tests.rulings.test_height import LEDGE, across, blocked, ground, pair

OGRE = {"name": "Ogre", "at": [5, 1], "size": 3}


def bodies(game, seat=None):
    view = game.side_view("A", "B", seat=seat)
    return [(body["name"], body["start"], body["size"], body["feet"]) for body in view["bodies"]]


@pytest.mark.parametrize("rules", ["4e", "5e", "5e-2024", "pf2e"])
def test_a_body_that_gives_cover_is_drawn_and_blocks_lines(rules):
    game = pair(b=(8, 1), others=[OGRE], rules=rules)
    assert game.see("A", "B").cover != "none"
    assert bodies(game) == [("Ogre", 5, 3, 0)]
    assert blocked(game, "A", "B")


@pytest.mark.parametrize("rules", ["4e", "5e", "5e-2024", "pf2e", "percent"])
def test_a_body_that_the_lines_pass_over_is_drawn_and_blocks_none(rules):
    game = pair((0, 4), (8, 4), others=[{"name": "Orc", "at": [4, 2]}], rules=rules)
    assert game.see("A", "B").cover == "none"
    assert bodies(game) == [("Orc", 4, 1, 0)]
    assert not blocked(game, "A", "B")


def test_one_who_is_off_the_line_is_not_drawn():
    assert bodies(pair(b=(8, 1), others=[{"name": "Orc", "at": [4, 0]}])) == []


def test_a_player_is_shown_no_body_that_the_character_does_not_see():
    lurker = OGRE | {"conditions": ["invisible"]}
    haunted, empty = (pair(b=(8, 1), others=others, rules="5e") for others in ([lurker], []))
    assert bodies(haunted) == [("Ogre", 5, 3, 0)]
    assert haunted.side_view("A", "B", seat="A") == empty.side_view("A", "B", seat="A")


def test_a_player_is_told_the_public_name():
    game = pair(b=(8, 1), others=[{"name": "Doppelganger", "label": "Monk", "at": [4, 2]}])
    assert [name for name, *_ in bodies(game, "A")] == ["Monk"]


@pytest.mark.parametrize(
    ("terrain", "a", "b", "is_blocked"),
    [(LEDGE, (3, 0), (10, 0), True), ({"wall": [across(4.5, 2)]}, (0, 0), (8, 10), False)],
)
def test_under_pf2e_the_one_line_between_the_centres_is_drawn(terrain, a, b, is_blocked):
    game = pair(a, b, rules="pf2e", **terrain)
    (line,) = game.side_view("A", "B")["lines"]
    assert line["blocked"] == (game.see("A", "B").cover != "none") == is_blocked


@pytest.mark.parametrize("rules", ["4e", "5e", "pf2e"])
@pytest.mark.parametrize("seat", [None, "A"])
def test_the_lines_that_a_low_wall_takes_are_blocked(rules, seat):
    def any_blocked(altitude):
        game = pair((1, altitude), wall=[across(7.5, kind="low wall")], rules=rules)
        is_blocked = any(line["blocked"] for line in game.side_view("A", "B", seat=seat)["lines"])
        assert is_blocked == (game.see("A", "B").cover != "none")
        return is_blocked

    assert any_blocked(1)
    assert not any_blocked(40)


def test_no_line_is_drawn_clear_to_one_that_has_total_cover():
    game = gloam.load("courtyard")
    game.paint("ground", [(4, 5, 1, 1)], height="10 ft")
    game.do("place Ranger E6")
    assert game.see("Ranger", "Wolf").cover == "total"
    assert blocked(game, "Ranger", "Wolf") == 12


def areas(game, seat=None):
    found = game.side_view("A", "B", seat=seat)["areas"]
    return [(each["kind"], each["start"], each["end"], each["low"], each["high"]) for each in found]


def test_foliage_and_fog_are_drawn_at_their_heights():
    drawn = [area("foliage", "C3:D3"), area("fog", "F1:F5", top=3), area("mist", "H3"), area("straw", "B3")]
    game = pair(b=(8, 9), area=drawn)
    assert areas(game) == [("foliage", 2, 4, 0, 1), ("fog", 5, 6, 0, 3), ("mist", 7, 8, 0, None)]
    assert areas(game, "A")[0] == areas(game)[0]


@pytest.mark.parametrize("unseen", [area("foliage", "G3"), ground(-8, "G2:I4")])
def test_what_lies_unseen_behind_a_wall_changes_no_byte_of_a_players(unseen):
    games = (pair(b=(14, 12), wall=[across(4, 2)], area=drawn) for drawn in ([unseen], []))
    one, other = (json.dumps(game.side_view("A", "B", seat="A")) for game in games)
    assert one == other
