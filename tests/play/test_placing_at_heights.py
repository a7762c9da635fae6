"""The GM puts creatures on ledges, in pits and over roofs, and none ends up on the wrong side of one."""

import pytest

import gloam
from gloam.rules.loading import RULE_SETS
from tests.play.stories import told
from tests.play.test_aiming_at_heights import HIDDEN
from tests.rulings.test_height import ground, pair

HOUSE = {"wall_height": 3, "wall": [{"points": [[4, 0], [12, 0], [12, 5], [4, 5], [4, 0]]}]}
CELLAR = {**HOUSE, "area": [ground(-2, "H2:I4")]}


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


def sink(game):
    game.paint("ground", [(5, 2, 1, 1)], height=-1)


def lift(game):
    game.paint("ground", [(5, 2, 1, 1)], height=1)


def lower_the_roof(game):
    game.do("set wall_height 2")


def raise_the_roof(game):
    game.do("set wall_height 4")


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize(
    ("change", "before", "after"),
    [
        (sink, 3, 4),
        (sink, 2, 2),
        (lift, 3, 2),
        (lift, 2, 1),
        (lower_the_roof, 3, 2),
        (lower_the_roof, 2, 1),
        (raise_the_roof, 3, 4),
        (raise_the_roof, 2, 2),
    ],
)
def test_a_flier_keeps_to_its_side_of_a_roof(change, before, after, rules):
    game = pair(a=(5, before), b=(9, 0), rules=rules, **HOUSE)
    change(game)
    assert game.creature("A").altitude == after
    assert game.see("A", "B").seen is (before == 2)
    assert bool(game.view("A")["creatures"]) is (before == 2)
    game.undo()
    assert game.creature("A").altitude == before


@pytest.mark.parametrize("change", [sink, lift, lower_the_roof, raise_the_roof])
@pytest.mark.parametrize("altitude", [2, 3])
def test_so_does_a_light(change, altitude):
    torch = {"kind": "torch", "at": "F3", "altitude": altitude}
    game = pair(a=(7, 0), b=(6, 0), ambient="dark", light=[torch], **HOUSE)
    change(game)
    assert game.see("A", "B").seen is (altitude == 2)


def test_rubbing_out_raised_ground_leaves_one_on_the_roof():
    game = pair(a=(5, 2), b=(9, 0), **HOUSE, area=[ground(1, "F3")])
    game.do({"action": "edit", "remove": [game.scene().areas[0].id]})
    assert game.creature("A").altitude == 3


def test_a_first_wall_height_keeps_those_indoors_under_the_roof():
    owl = {"name": "Owl", "at": [0, 0], "altitude": 5}
    game = pair(a=(5, 5), b=(9, 0), others=[owl], wall=HOUSE["wall"])
    game.do("set wall_height 3")
    assert [each.altitude for each in game.creatures] == [2, 0, 5]


def test_endless_walls_are_refused_while_one_is_over_a_roof():
    game = pair(a=(5, 3), b=(9, 0), **HOUSE)
    with pytest.raises(gloam.RefusedError, match="A is over a roof at F3"):
        game.do("set wall_height none")
    assert game.scene().floor.wall_height == 3


def test_a_roof_is_not_lowered_so_far_that_one_ducks_into_another():
    game = pair(a=(5, 2), b=(5, 0), **HOUSE)
    with pytest.raises(gloam.RefusedError, match="lower A, at F3, into B"):
        game.do("set wall_height 1")


def test_a_flier_that_is_down_falls_onto_a_roof():
    game = pair(a=(5, 5), b=(9, 0), **HOUSE)
    game.do("condition A down")
    assert "A falls 10 ft." in told(game.do("fly A 0"))
    assert game.creature("A").altitude == 3


@pytest.mark.parametrize("seat", [None, "A"])
def test_a_hidden_fliers_height_must_be_guessed_whoever_types_the_attack(seat):
    game = pair(b=(8, 4), B=HIDDEN)
    game.do("attack A I3", seat=seat)
    assert "misses: nobody is there. B is 20 ft up." in told(game.log())
    game.do("attack A I3 altitude=20ft", seat=seat)
    assert "A attacks B at I3" in told(game.log())


def test_a_guess_that_is_out_of_reach_names_the_height():
    events = pair(a=(7, 0), b=(8, 5), B=HIDDEN).do("guess A B attack=melee roll=1")
    assert "cannot reach I3, 25 ft up" in told(events)


@pytest.mark.parametrize(
    ("a", "square", "way"),
    [
        ((7, 0), "I3", "Climb up to"),
        ((8, 0), "H3", "Climb down to"),
        ((7, 4), "H3", "Fly down to"),
        ((0, 4), "H3", "Move beside"),
    ],
)
def test_one_who_cannot_reach_is_told_which_way_to_go(a, square, way):
    game = pair(a=a, b=(18, 0), A={"holds": ["torch"]}, area=[ground(6)])
    with pytest.raises(gloam.RefusedError, match=f"{way} it first"):
        game.do(f"put A torch {square}")


def test_so_is_one_who_would_give_something():
    game = pair(a=(7, 0), b=(8, 4), A={"holds": ["torch"]})
    with pytest.raises(gloam.RefusedError, match="Climb up to it, or throw the torch"):
        game.do("give A torch B")


@pytest.mark.parametrize(("altitude", "attacks"), [(3, True), (0, False)])
def test_s7_a_guess_reaches_one_on_a_roof_only_from_above(altitude, attacks):
    events = pair(a=(5, altitude), b=(8, 3), B=HIDDEN, **HOUSE).do("guess A B attack=ranged roll=1")
    assert ("attack" in [event.type for event in events]) is attacks
    assert ("cannot reach" not in told(events)) is attacks
