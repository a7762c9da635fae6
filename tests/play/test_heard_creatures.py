"""S0: where a player puts a large creature that they have only heard."""

import pytest

from tests.boards import board
from tests.play.stories import told


def heard(rules="4e", hero="J4"):
    """An unseen ogre fills G3:I5."""
    ogre = {"name": "Ogre", "at": "F3", "size": 3, "conditions": ["invisible"]}
    creatures = [{"name": "Hero", "side": "party", "at": hero}, ogre]
    game = board(size=[30, 9], rules=rules, ambient="bright", creature=creatures)
    game.do("move Ogre G3")
    return game


def markers(game):
    return [(each["state"], each["square"], each["size"]) for each in game.view("Hero")["creatures"]]


@pytest.mark.parametrize("rules", ["4e", "5e", "5e-2024", "percent"])
@pytest.mark.parametrize(("hero", "nearest"), [("J4", "I4"), ("S3", "I3"), ("H8", "H5"), ("B1", "G3")])
def test_it_is_at_the_square_of_its_space_nearest_the_listener(rules, hero, nearest):
    game = heard(rules, hero)
    assert markers(game) == [("unseen", nearest, 1)]
    assert f"notices something at {nearest}," in told(game.log(seat="Hero"))


@pytest.mark.parametrize(
    ("action", "story"),
    [
        ("attack Ogre J4", "Something attacks Hero from I4."),
        ("move Ogre F3", "Something moves to H4."),
        ("point Hero Ogre", "points out something at I4."),
        ("attack Hero Ogre", "Hero attacks something at I4"),
        ("place Ogre A1", "last known at I4."),
        ("place Hero AD9", "last known at I4."),
        ("remove Ogre", "last known at I4."),
    ],
)
def test_every_event_gives_that_square(action, story):
    game = heard()
    game.do(action)
    assert story in told(game.log(seat="Hero"))


@pytest.mark.parametrize("target", ["I4", "something"])
def test_an_attack_on_it_from_beside_it_is_melee(target):
    game = heard()
    game.do(f"attack Hero {target}", seat="Hero")
    assert "Hero attacks Ogre at G3 (melee)" in told(game.log())


def test_it_stays_where_it_was_heard_however_the_listener_walks_round_it():
    game = heard()
    for square in ("J1", "E1", "E7"):
        game.do(f"move Hero {square}", seat="Hero")
        assert markers(game) == [("unseen", "I4", 1)]
    assert "knowing of nobody" not in told(game.do("attack Hero I4", seat="Hero"))
    game.do("move Ogre H3")
    assert markers(game) == [("unseen", "H5", 1)]
