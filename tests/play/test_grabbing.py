"""H1: why a grab is refused."""

import pytest

from tests.boards import board, wall
from tests.play.stories import refusal, told


def across(kind, hero=None, orc=None, rules="4e"):
    creatures = [
        {"name": "Hero", "side": "party", "at": "B3"} | (hero or {}),
        {"name": "Orc", "at": "C3"} | (orc or {}),
    ]
    walls = [wall((2, 1), (2, 4), kind=kind)] if kind else []
    return board(size=[8, 6], rules=rules, ambient="bright", creature=creatures, wall=walls)


@pytest.mark.parametrize("rules", ["4e", "5e", "5e-2024", "percent"])
@pytest.mark.parametrize("seat", [None, "Hero"])
@pytest.mark.parametrize("kind", ["force wall", "arrow slit", "window"])
def test_a_grab_across_a_barrier_names_it(rules, seat, kind):
    message = refusal(across(kind, rules=rules), "grab Hero Orc", seat)
    assert message == f"Hero cannot reach Orc: the {kind} is in the way."


def test_only_the_gm_is_told_that_the_barrier_is_a_secret_door():
    game = across("secret door")
    game.do("speak Orc")
    assert "the secret door is in the way" in refusal(game, "grab Hero Orc")
    assert "the wall is in the way" in refusal(game, "grab Hero C3", "Hero")


def test_a_grab_from_afar_says_to_move():
    assert "Move beside it first" in refusal(across("force wall", orc={"at": "D3"}), "grab Hero Orc")


def test_a_player_can_grab_a_large_creature_that_they_only_hear():
    game = across(None, {"at": "F4"}, {"size": 3, "conditions": ["invisible"]})
    game.do("speak Orc")
    assert "Hero grabs something" in told(game.do("grab Hero E4", seat="Hero"))


@pytest.mark.parametrize("kind", ["door", "window", "portcullis"])
def test_a_grip_ends_when_a_barrier_shuts_between_the_two(kind):
    game = across(kind)
    game.do("open B3")
    game.do("grab Hero Orc")
    assert "Hero loses its grip." in told(game.do("shut B3"))
    assert game.creature("Hero").holds == ()
