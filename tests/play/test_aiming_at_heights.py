"""Attacks, guesses and throws go to one height in a square, and a player is told what is in the way."""

import pytest

import gloam
from gloam.errors import InputError, LimitError, RefusedError
from tests.boards import said
from tests.play.stories import told
from tests.rulings.test_height import LEDGE, across, ground, pair

HIDDEN = {"conditions": ["invisible"], "stealth_result": 30}


def targets(game, action, seat=None):
    """Whom the GM is told that the attack fell on."""
    game.do(action, seat=seat)
    return [event.data["target"] for event in game.log() if event.type == "attack"]


@pytest.mark.parametrize("seat", [None, "A"])
@pytest.mark.parametrize("keys", [{}, HIDDEN])
@pytest.mark.parametrize("how", ["", "burst=1"])
def test_an_attack_on_the_ground_misses_a_flier_over_it(how, keys, seat):
    assert targets(pair(b=(3, 20), B=keys), f"attack A D3 altitude=0 {how}", seat) == [None]


@pytest.mark.parametrize("seat", [None, "A"])
def test_the_ground_under_a_seen_flier_can_be_attacked(seat):
    game = pair(b=(1, 20), others=[{"name": "Orc", "at": [1, 2], **HIDDEN}])
    assert targets(game, "attack A B3 altitude=0", seat) == ["Orc"]


@pytest.mark.parametrize(
    ("altitude", "aim", "hit"),
    [(20, "", None), (0.5, "", "B"), (20, "altitude=20", "B"), (20, "altitude=19", None)],
)
def test_a_player_must_guess_a_hidden_fliers_height_too(altitude, aim, hit):
    assert targets(pair(b=(1, altitude), B=HIDDEN), f"attack A B3 {aim}", "A") == [hit]


@pytest.mark.parametrize(("altitude", "hit"), [(4, "B"), (5.5, "B"), (6, None)])
def test_any_cube_of_a_large_flier_can_be_aimed_at(altitude, hit):
    assert targets(pair(b=(5, 4), B={"size": 2}), f"attack A F3 altitude={altitude}") == [hit]


@pytest.mark.parametrize("seat", [None, "A"])
@pytest.mark.parametrize("below", [{"side": "party"}, {"conditions": ["down"]}])
def test_an_attack_on_a_square_passes_over_an_ally_and_the_fallen(below, seat):
    game = pair(b=(5, 4), others=[{"name": "Low", "at": [5, 2], **below}])
    assert targets(game, "attack A F3", seat) == ["B"]


def test_a_miss_says_how_high_it_was_aimed():
    game = pair()
    game.do("attack A D3 altitude=20", seat="A")
    assert all("attacks D3, 100 ft up" in game.log(seat=seat)[-1].text for seat in (None, "A"))


@pytest.mark.parametrize(("altitude", "why"), [("-1", "inside the ground"), ("99999ft", "which is 5,000 ft")])
def test_an_aim_under_the_ground_or_past_the_limit_is_refused(altitude, why):
    with pytest.raises((InputError, LimitError), match=why):
        pair().do({"action": "attack", "name": "A", "target": "D3", "altitude": altitude})


@pytest.mark.parametrize("rules", ["4e", "5e", "pf2e"])
@pytest.mark.parametrize("roll", [1, 35, 100])
def test_s7_a_guess_reaches_a_flier_over_ground_that_it_could_not(roll, rules):
    game = pair(b=(8, 8), B=HIDDEN, wall=[across(4, 2)], rules=rules)
    events = game.do(f"guess A B attack=ranged range=20 roll={roll}")
    assert "attack" in [event.type for event in events]


@pytest.mark.parametrize("how", ["attack=ranged", "burst=1"])
def test_s7_a_right_guess_finds_a_flier(how):
    assert targets(pair(b=(5, 6), B=HIDDEN), f"guess A B {how} roll=1") == ["B"]


def test_s7_a_flier_overhead_is_out_of_a_melee_guess():
    events = pair(b=(1, 6), B=HIDDEN).do("guess A B roll=1")
    assert "It cannot reach B3" in told(events)
    assert "attack" not in [event.type for event in events]


@pytest.mark.parametrize(
    ("drawn", "aim", "lands"),
    [(ground(20, "K1:T5"), "O3", 9), (ground(20, "K1:T5"), "K3", 10), (ground(-6, "A1:C5"), "K3", 2)],
)
def test_what_is_thrown_at_a_cliffs_face_falls_at_its_foot(drawn, aim, lands):
    game = pair(b=(19, 0), A={"holds": ["torch"]}, area=[drawn])
    game.do(f"throw A torch {aim}")
    assert [item.point for item in game.scene().items] == [(lands + 0.5, 2.5)]


@pytest.mark.parametrize("drawn", [ground(-4, "E1:H5"), ground(4, "A1:D5")])
def test_what_is_thrown_past_a_brink_drops_there(drawn):
    game = pair(b=(19, 0), A={"holds": ["torch"]}, area=[drawn])
    assert "barrier" not in told(game.do("throw A torch E3"))
    assert [item.point for item in game.scene().items] == [(4.5, 2.5)]


def test_a_player_is_told_that_a_light_hangs_too_high():
    game = pair(light=[{"kind": "torch", "at": "B3", "altitude": 6}])
    with pytest.raises(RefusedError, match="The light at B3 is out of A's reach"):
        game.do("douse B3", seat="A")


def test_a_height_to_paint_may_be_in_feet():
    game = pair()
    game.paint("ground", [(3, 0, 1, 1)], height="10 ft")
    assert game.scene().areas[0].ground == 2
    with pytest.raises(InputError, match="is not a height"):
        game.paint("ground", [(3, 0, 1, 1)], height="tall")


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({"a": (6, 0), **LEDGE}, "Z4 The ledge at I3 hides B's legs: half cover."),
        ({"a": (6, 0), **LEDGE}, "Z2 B is 10 ft above A, and so 15 ft away."),
        (
            {"b": (8, 10), "wall": [across(4.5, 2)]},
            "Z4 B is 50 ft up, so the 10 ft wall at E3 gives it no cover.",
        ),
        (
            {"a": (0, 4), "b": (9, 0), "area": [ground(5, "J1:T5")], "wall": [across(4.5, 2)]},
            "Z4 B is 5 ft higher, so the",
        ),
        ({"wall": [across(7.9, 0.8)]}, "hides all but B's head: three-quarters cover."),
        ({"a": (1, 1), "wall": [across(8, 0.8)]}, "hides the lower part of B: half cover."),
        ({"a": (3, 0), "b": (10, 0), **LEDGE, "rules": "pf2e"}, "the ledge at I3"),
    ],
)
@pytest.mark.parametrize("seat", [None, "A"])
def test_a_player_is_given_the_reasons_that_name_heights(keys, reason, seat):
    assert reason.casefold() in said(pair(**{"rules": "5e"} | keys).see("A", "B", seat=seat)).casefold()


@pytest.mark.parametrize("square", ["P6", "P8", "L8", "K8", "M7"])
def test_the_line_between_centres_names_the_ledge_that_it_meets(square):
    game = gloam.load("courtyard", rules="pf2e")
    for action in ("place Ranger P2", f"place Wolf {square}"):
        game.do(action)
    assert "their centres meets the ledge at" in said(game.see("Ranger", "Wolf"))


def test_a_players_reasons_name_no_unseen_ground():
    games = (pair(b=(14, 12), wall=[across(4, 2)], area=drawn) for drawn in ([ground(1, "G2:I4")], []))
    one, other = (said(game.see("A", "B", seat="A")) for game in games)
    assert one == other
