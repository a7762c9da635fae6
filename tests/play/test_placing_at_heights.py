"""The GM puts creatures on ledges, in pits and over roofs, and none ends up on the wrong side of one."""

import pytest

import gloam
from tests.play.stories import told
from tests.rulings.test_height import ground, pair

HOUSE = {"wall_height": 3, "wall": [{"points": [[4, 0], [12, 0], [12, 5], [4, 5], [4, 0]]}]}
CELLAR = {**HOUSE, "area": [ground(-2, "H2:I4")]}
HIDDEN = {"conditions": ["invisible"], "stealth_result": 30}


def test_those_who_do_not_fit_on_a_ledge_are_brought_beside_it():
    others = [{"name": name, "side": "party", "at": [0, y]} for y, name in enumerate("CD")]
    game = pair(others=others, area=[ground(4, "L3:L4")])
    game.do("bring party L3")
    places = {each.at for each in game.party}
    assert {(11, 2), (11, 3)} < places
    assert all(abs(x - 11) <= 1 for x, _ in places)


def test_copies_fill_a_gallery_before_the_ground_under_it():
    game = gloam.load("courtyard")
    game.do("stamp goblin J3 count=6")
    assert {each.at[1] for each in game.creatures if "Goblin" in each.name} == {1, 2}


@pytest.mark.parametrize("square", ["L9", "M10"])
def test_a_large_creature_is_brought_into_a_pit_and_not_onto_its_rim(square):
    game = gloam.load("courtyard")
    for action in ("add Ogre B2 size=2", f"bring Ogre {square}"):
        game.do(action)
    assert all(11 <= x <= 14 and 8 <= y <= 10 for x, y in game.creature("Ogre").squares)


@pytest.mark.parametrize("verb", ["place", "bring"])
@pytest.mark.parametrize("start", [(0, 3), (5, 3), (5, 8)])
def test_one_above_the_roofs_holds_its_level_whatever_is_under_them(start, verb):
    games = [pair(a=start, b=(18, 0), **drawn) for drawn in (CELLAR, HOUSE)]
    for square in ("H3", "K3"):
        for game in games:
            game.do(f"{verb} A {square}")
        one, other = (game.view("A") for game in games)
        assert one == other
        assert one["you"]["feet"] == start[1]


def test_a_low_flier_ducks_under_a_roof_that_high_ground_brings_near():
    game = pair(a=(0, 2), b=(18, 0), **HOUSE, area=[ground(1.5, "H2:I4")])
    game.do("place A H3")
    assert game.creature("A").altitude == 0.5


@pytest.mark.parametrize("height", [2, 6])
def test_one_on_a_roof_goes_up_and_down_with_it(height):
    game = pair(a=(5, 3), b=(6, 0), others=[{"name": "Owl", "at": [0, 0], "altitude": 3}], **HOUSE)
    game.do(f"set wall_height {height}")
    assert [each.altitude for each in game.creatures] == [height, 0, 3]
    assert not game.see("A", "B").seen


@pytest.mark.parametrize(("altitude", "attacks"), [(3, True), (0, False)])
def test_s7_a_guess_reaches_one_on_a_roof_only_from_above(altitude, attacks):
    events = pair(a=(5, altitude), b=(8, 3), B=HIDDEN, **HOUSE).do("guess A B attack=ranged roll=1")
    assert ("attack" in [event.type for event in events]) is attacks
    assert ("cannot reach" not in told(events)) is attacks
