"""Naming one of several like items."""

import json
import random

import pytest

from gloam import GloamError
from tests.boards import area, board
from tests.play.stories import kinds, refusal

HERO = {"name": "Hero", "side": "party", "at": "B2", "holds": ["torch"], "stowed": ["torch"]}
SEATS = pytest.mark.parametrize("seat", [None, "Hero"])


def camp(hero=None, **keys):
    creatures = [HERO | (hero or {}), {"name": "Ally", "side": "party", "at": "C2"}]
    return board(size=[12, 3], creature=creatures, **keys)


def you(game):
    return game.view("Hero")["you"]


def act(action, item, **more):
    return {"action": action, "name": "Hero", "item": item, **more}


@SEATS
@pytest.mark.parametrize("rest", ["drop Hero {}", "put Hero {} A2", "throw Hero {} F2", "give Hero {} Ally"])
@pytest.mark.parametrize("kind", ["torch", "bullseye lantern"])
def test_parting_with_the_spare_keeps_the_lit_one_and_lights_no_straw(rest, kind, seat):
    game = camp({"holds": [kind], "stowed": [kind]}, ambient="bright", area=[area("straw", "A1:L3")])
    lit = game.creature("Hero").holds
    assert "fire" not in kinds(game.do(rest.format(f"{kind}#2"), seat=seat))
    assert (game.creature("Hero").holds, game.creature("Hero").stowed) == (lit, ())


def test_a_plain_name_still_means_the_one_in_hand():
    game = camp()
    game.do("drop Hero torch")
    assert [item.lit for item in game.scene().items] == [True]


def test_a_number_past_the_last_is_refused_with_the_list():
    game = camp(light=[{"kind": "torch", "at": "A1"}])
    assert "torch#1 (in hand), torch#2 (stowed) and torch#3 (at A1)" in refusal(game, "drop Hero torch#4")
    assert "has no torch#0" in refusal(game, "drop Hero torch#0")
    assert "is not carrying" in refusal(game, "drop Hero torch#3")
    assert "has no" in refusal(game, "wield Hero sword#2")


def test_the_gm_can_name_an_item_by_its_id_and_a_player_cannot():
    game = camp()
    spare = game.creature("Hero").stowed[0].id
    assert refusal(game, act("drop", spare), "Hero") == refusal(game, act("drop", 9999), "Hero")
    game.do(act("throw", spare, to="K2"))
    assert [item.id for item in game.scene().items] == [spare]
    assert "neither has" in refusal(game, act("drop", spare))


def test_a_stale_ref_never_names_the_next_torch_even_one_just_like_it():
    game = camp({"holds": [], "stowed": ["torch", "torch"]})
    drop = act("throw", you(game)["stowed"][0]["ref"], to="K2")
    game.do(drop, seat="Hero")
    assert "moved or changed" in refusal(game, drop, "Hero")
    game.do("equip Hero torch")
    assert "moved or changed" in refusal(game, drop, "Hero")


def test_a_ref_outlasts_time_a_walk_and_other_gear():
    game = camp({"stowed": ["torch", "rope"]}, light=[{"kind": "torch", "at": "F1"}])
    refs = [gear["ref"] for gear in (*you(game)["holds"], you(game)["stowed"][0])]
    for action in ("wait 5m", "drop Hero rope", "move Hero F2"):
        game.do(action)
    assert [gear["ref"] for gear in (*you(game)["holds"], *you(game)["stowed"])] == refs


@pytest.mark.parametrize("seed", range(6))
def test_any_ref_ever_shown_acts_on_its_own_item_or_on_nothing(seed):
    dice, game = random.Random(seed), camp({"stowed": ["torch"] * 3}, ambient="bright")
    shown, done = [], 0
    for _ in range(60):
        hero, view = game.creature("Hero"), you(game)
        carried = zip((*view["holds"], *view["stowed"]), (*hero.holds, *hero.stowed), strict=True)
        shown += [(gear["ref"], item.id) for gear, item in carried]
        ref, id = dice.choice(shown[-8:])
        action = dice.choice(["drop", "hold", "stow", "light", "douse"])
        try:
            game.do(act(action, ref), seat="Hero")
        except GloamError:
            game.do(dice.choice(["next", "equip Hero torch"]))
            continue
        after = game.creature("Hero")
        was, now = ({(i, i in c.holds) for i in (*c.holds, *c.stowed)} for c in (hero, after))
        assert {item.id for item, _ in was ^ now} == {id}
        done += 1
    assert done > 5


def test_refs_tell_nothing_of_what_else_the_gm_has_made():
    plain = camp(light=[{"kind": "torch", "at": "A1"}, {"kind": "lamp", "at": "A1"}])
    busy = camp(
        light=[{"kind": "lamp", "at": "A1", "name": "Bait"}, {"kind": "torch", "at": "A1"}],
    )
    for _ in range(3):
        busy.do("equip Ally dagger")
    for game in (plain, busy):
        game.do("equip Hero torch")
    assert json.dumps(you(plain)) == json.dumps(you(busy))


@SEATS
def test_a_light_in_a_square_is_put_out_and_not_its_neighbour_or_the_fire(seat):
    lights = [{"kind": "torch", "at": "A2"}, {"kind": "lantern", "at": "A2"}]
    game = camp(light=lights, area=[area("wood", "A2")])
    game.do("next")
    game.do("douse A2 lantern", seat=seat)
    assert [item.lit for item in game.scene().items] == [True, False]
    assert len(game.scene().fires) == 1
    assert "no candle to douse at A2" in refusal(game, "douse A2 candle", seat)


def test_of_two_torches_on_the_floor_the_one_named_is_picked_up():
    game = camp({"holds": [], "stowed": []}, light=[{"kind": "torch", "at": at} for at in ("A1", "A3")])
    assert [(gear["square"], gear["number"]) for gear in you(game)["near"]] == [("A1", 1), ("A3", 2)]
    game.do(act("take", you(game)["near"][1]["ref"]), seat="Hero")
    assert [item.point for item in game.scene().items] == [(0.5, 0.5)]
