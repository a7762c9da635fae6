"""Lights and areas that are put on the map in mid-play."""

import pytest

from gloam import limits
from tests.boards import board
from tests.play.stories import refusal

HERO = {"name": "Hero", "side": "party", "at": "B2"}


def field(**keys):
    return board(size=[12, 3], **{"creature": [HERO]} | keys)


def test_p2_p3_a_light_and_a_darkness_take_a_strength():
    game = field(rules="percent")
    game.do("cast torch F2 --strength 40")
    assert game.light("F2").value == 40
    game = field(rules="percent", ambient=100)
    game.do("cast magical darkness F2 --strength 30")
    assert game.light("F2").value == 70


@pytest.mark.parametrize(("flame", "fires"), [("open", 1), ("shielded", 0), ("none", 0)])
def test_f1_a_custom_light_takes_a_flame(flame, fires):
    game = field()
    game.do("cast straw F2")
    game.do(f"cast light F2 --radius 1 --dim 3 --flame {flame}")
    assert len(game.scene().fires) == fires
    assert game.light("I2").light in ("dim", "bright")


def test_v4_a_light_that_is_made_magical_shines_in_magical_darkness():
    def lit(options):
        game = field(rules="5e")
        game.do("cast magical darkness A1:L3")
        game.do(f"cast light F2 --radius 2 {options}")
        return game.light("F2").light

    assert (lit(""), lit("--magical")) == ("dark", "bright")


def test_f4_gas_burns_for_the_time_that_it_is_given():
    game = field()
    for action in ('cast flammable gas F1:G3 --burns "10 min"', "fire F2", "wait 9m"):
        game.do(action)
    assert (len(game.scene().fires), game.light("H2").light) == (6, "bright")
    game.do("wait 1m")
    assert game.scene().fires == ()


@pytest.mark.parametrize(
    ("action", "problem"),
    [
        ("cast light F2", "needs a radius"),
        ("cast torch F2 --strength 0", "from 1 to 250"),
        ("cast magical darkness F2 --strength 900", "from 1 to 250"),
        ("cast fog F2 --strength 50", "Only a light or a darkness"),
        ("cast fog F2 --magical", "Only a light"),
        ("cast torch F2 --burns 1h", "lasts"),
        ("cast torch F2 --flame green", "shielded"),
    ],
)
def test_an_option_that_makes_no_sense_is_refused(action, problem):
    assert problem in refusal(field(), action)


@pytest.mark.parametrize(
    "action", ["cast candle F2", "drop Hero torch", "put Hero torch", "throw Hero torch F2"]
)
def test_no_action_lays_one_light_more_than_a_floor_holds(action, monkeypatch):
    monkeypatch.setattr(limits, "LIGHTS", 2)
    hero = HERO | {"holds": ["torch", "rope"]}
    game = field(creature=[hero], light=[{"kind": "candle", "at": "A1"}])
    game.do("cast candle A2")
    assert "3 lights on one floor is past" in refusal(game, action)
    game.do("drop Hero rope")
    game.do("take Hero candle")
    game.do(action)
