"""Feeling in the dark for what was seen a moment ago."""

import json

import pytest

import gloam
from tests.boards import board
from tests.play.stories import refusal

HERO = {"name": "Hero", "side": "party", "at": "B2"}
THIEF = {"name": "Thief", "at": "D2", "conditions": ["invisible"], "stealth_result": 40}


def cellar(light=None, hero=None, **keys):
    lights = [{"kind": "lantern", "at": "C2"} if light is None else light] if light != {} else []
    return board(size=[12, 3], creature=[HERO | (hero or {}), THIEF], light=lights, **keys)


def near(game):
    return [(gear["name"], gear["square"]) for gear in game.view("Hero")["you"]["near"]]


@pytest.mark.parametrize("rules", ["4e", "5e", "percent"])
@pytest.mark.parametrize("action", ["light C2", "light Hero lantern", "take Hero lantern"])
def test_a_light_put_out_on_the_next_square_can_be_relit_or_picked_up(action, rules):
    game = cellar(rules=rules)
    game.do("douse C2", seat="Hero")
    assert (game.view("Hero")["items"], near(game)) == ([], [("lantern", "C2")])
    game.do(action, seat="Hero")
    assert game.creature("Hero").holds or game.scene().items[0].lit
    assert len(near(game)) == len(game.scene().items)


def test_a_custom_light_seen_from_afar_is_found_in_the_dark():
    game = cellar({"at": "H2", "bright": 3})
    for action in ("douse H2", "move Hero C1 G1"):
        game.do(action)
    game.do("light H2", seat="Hero")
    assert game.scene().items[0].lit


def test_what_is_set_down_in_the_dark_can_be_picked_up_again():
    game = cellar({}, {"stowed": ["rope"]})
    for action in ("put Hero rope C3", "take Hero rope"):
        game.do(action, seat="Hero")
    assert [item.kind for item in game.creature("Hero").holds] == ["rope"]


def test_an_item_that_was_never_seen_is_neither_shown_nor_found():
    there, bare = cellar({"kind": "lantern", "at": "C2", "lit": False}), cellar({})
    assert there.view("Hero") == bare.view("Hero")
    for action in ("take Hero lantern", "light C2", "light Hero lantern#1"):
        assert refusal(there, action, "Hero") == refusal(bare, action, "Hero")


def test_a_theft_in_the_dark_is_learnt_only_by_feeling_or_by_light():
    game = cellar(hero={"stowed": ["candle"]})
    game.do("douse C2")
    before = json.dumps(game.view("Hero"))
    game.do("take Thief lantern")
    assert json.dumps(game.view("Hero")) == before
    assert refusal(game, "take Hero lantern", "Hero") == "The lantern is no longer at C2."
    game.do("light Hero candle")
    game.do("douse Hero candle")
    assert near(game) == []


def test_the_memory_is_saved_and_undone_with_the_game(tmp_path):
    scene = 'size = [5, 3]\nlight = [{kind = "lamp", at = "C2"}]\n'
    (tmp_path / "cellar.toml").write_text(scene + 'creature = [{name = "Hero", side = "party", at = "B2"}]')
    with gloam.new(tmp_path / "cellar.toml", tmp_path / "cellar.gloam") as game:
        game.do("douse C2")
        game.do("take Hero lamp", seat="Hero")
    with gloam.load(tmp_path / "cellar.gloam") as game:
        assert near(game) == []
        game.undo()
        assert near(game) == [("lamp", "C2")]
