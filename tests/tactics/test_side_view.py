"""The line between two creatures, from the side."""

import pytest

from tests.rulings.test_height import LEDGE, across, blocked, pair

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
