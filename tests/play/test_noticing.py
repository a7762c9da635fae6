"""S0 and S1: who learns of whom, and when a Stealth result is put to the test."""

from functools import cached_property

import pytest

from gloam.rules import Effects, GradedRules, Sight, own_rules
from gloam.rules.fourth.hiding import FourthHiding
from gloam.rules.fourth.tables import FourthTables
from tests.boards import board, wall
from tests.play.stories import kinds, refusal, state, told

HERO = {"name": "Hero", "side": "party", "stealth": 5, "perception": 1}
ORC = {"name": "Orc", "stealth": 2, "perception": 2}


def field(hero=None, orc=None, **keys):
    creatures = [HERO | {"at": "B3"} | (hero or {}), ORC | {"at": "F3"} | (orc or {})]
    return board(size=[30, 9], creature=creatures, **keys)


@pytest.mark.parametrize("condition", ["asleep", "down"])
@pytest.mark.parametrize("action", ["move Orc C3", "speak Orc", "attack Orc B3", "noise C3"])
def test_a_sleeper_learns_no_squares(condition, action):
    game = field({"conditions": [condition]})
    game.do(action)
    assert (state(game, "Hero", "Orc"), game.view("Hero")["creatures"]) == ("unnoticed", [])
    assert not any("square" in event.data for event in game.log(seat="Hero"))


def test_one_who_falls_asleep_loses_track():
    game = field()
    game.do("speak Orc")
    game.do("condition Hero asleep")
    game.do("move Orc G3")
    assert [(each["state"], each["square"]) for each in game.view("Hero")["creatures"]] == [
        ("last known", "F3")
    ]


@pytest.mark.parametrize(
    ("action", "warnings"),
    [
        ("move Orc C3", 0),
        ("speak Orc --whisper", 0),
        ("hide Orc --roll 15", 0),
        ("hide Orc --roll 1", 1),
        ("move Orc C3 --run", 1),
        ("speak Orc", 1),
        ("attack Orc B3", 1),
        ("noise C3", 1),
        ("noise Z3", 0),
    ],
)
def test_the_gm_is_told_once_when_something_loud_might_wake_a_sleeper(action, warnings):
    assert told(field({"conditions": ["asleep"]}).do(action)).count("might wake Hero") == warnings


@pytest.mark.parametrize(("roll", "after"), [(6, "unseen"), (12, "hidden")])
def test_a_result_is_set_against_a_sleeper_when_it_wakes(roll, after):
    game = field({"conditions": ["asleep"]})
    game.do(f"hide Orc --roll {roll}")
    game.do("condition Hero asleep --off")
    assert state(game, "Hero", "Orc") == after


@pytest.mark.parametrize("ambient", ["dim", "bright"])
@pytest.mark.parametrize("roll", range(2, 13))
def test_an_ambush_prepared_out_of_sight_works_as_one_prepared_in_view(ambient, roll):
    hide, shelter = f"hide Orc --roll {roll}", "cast low wall F3"
    early, late = field(rules="5e", ambient=ambient, sight_range=3), field(rules="5e", ambient=ambient)
    for action in (hide, shelter, "set sight_range none"):
        early.do(action)
    for action in (shelter, hide):
        late.do(action)
    passive = 6 if ambient == "dim" else 11
    assert (
        state(early, "Hero", "Orc")
        == state(late, "Hero", "Orc")
        == ("hidden" if roll + 2 > passive else "seen")
    )


def test_a_poor_result_behind_a_door_holds_until_it_opens_or_the_hider_stirs():
    walls = [wall((3, 0), (3, 2)), wall((3, 2), (3, 3), kind="door"), wall((3, 3), (3, 9))]
    for action in ("open D3", "move Orc F4"):
        game = field(wall=walls)
        game.do("hide Orc --roll 2")
        assert state(game, "Hero", "Orc") == "hidden"
        assert "Stealth 4 falls short of Hero's passive Perception 11" in told(game.do(action))


def test_a_result_that_beat_perception_in_dim_light_is_tried_again_in_bright():
    game = field(rules="5e", ambient="dim")
    for action in ("cast low wall F3", "hide Orc --roll 6", "set ambient dark"):
        game.do(action)
    assert state(game, "Hero", "Orc") == "hidden"
    game.do("set ambient bright")
    assert state(game, "Hero", "Orc") == "seen"


@pytest.mark.parametrize("rules", ["4e", "5e", "5e-2024", "percent"])
@pytest.mark.parametrize(("name", "seat"), [("Orc", None), ("Hero", None), ("Hero", "Hero")])
def test_a_hide_that_fools_nobody_is_no_hiding(rules, name, seat):
    game = field(rules=rules, ambient="bright")
    game.do(f"hide {name} --roll 20", seat=seat)
    assert (game.creature(name).stealth_result, game.view(name)["you"]["stealth_result"]) == (None, None)
    assert kinds(game.do(f"move {name} D8", seat=seat)) == ["move"]
    assert "not hiding" in refusal(game, f"unhide {name}", seat=seat)


def test_one_that_is_found_by_all_is_no_longer_hiding_and_undo_brings_it_back():
    game = field()
    game.do("hide Orc --roll 12")
    assert "Orc is no longer hiding" in told(game.do("search Hero --roll 20"))
    assert game.creature("Orc").stealth_result is None
    game.undo()
    assert game.creature("Orc").stealth_result == 14


def test_a_player_whose_roll_was_too_poor_does_not_know_it_but_the_gm_does():
    game = field()
    game.do("hide Hero --roll 1", seat="Hero")
    assert (game.creature("Hero").stealth_result, game.view("Hero")["you"]["stealth_result"]) == (None, 6)
    game.do("move Hero B8 --roll 20", seat="Hero")
    assert state(game, "Orc", "Hero") == "unseen"
    assert "check" in kinds(game.log(seat="Hero")) and "check" not in kinds(game.log())
    assert "in plain sight of Orc" in told(game.do("set ambient bright") and game.log(seat="Hero"))
    assert game.view("Hero")["you"]["stealth_result"] is None


def test_one_that_is_alone_hides_from_whoever_may_come():
    game = board("H.........", H=HERO)
    assert "whoever may come" in told(game.do("hide Hero --roll 15"))
    game.do("add Orc H1")
    assert state(game, "Orc", "Hero") == "hidden"


def test_missing_the_dc_is_no_hiding_even_alone():
    game = board("H.........", H=HERO, rules="5e-2024")
    assert "misses DC 15" in told(game.do("hide Hero --roll 2", seat="Hero"))
    assert (game.creature("Hero").stealth_result, game.view("Hero")["you"]["stealth_result"]) == (None, None)


class Scenting(GradedRules):
    shape = FourthTables

    @cached_property
    def hiding(self):
        return FourthHiding(self.tables)

    def sight(self, situation):
        return Sight(False, 100, located=bool(self.sense(situation, "scent")))

    def effects(self, case):
        return Effects({}, "sniff")


def test_the_log_names_the_sense_that_locates_a_hider():
    rules = own_rules(Scenting, "scenting", senses={"scent": {"reach": 6}})
    game = field({"senses": ["darkvision", "scent"]}, rules=rules)
    assert "Hero's scent locates Orc" in told(game.do("hide Orc --roll 20"))


def test_an_ambush_holds_when_the_hider_was_in_view_before_sight_was_cut_short():
    game = field(rules="5e", ambient="dim")
    for action in ("set sight_range 3", "hide Orc --roll 9", "cast low wall F3", "set sight_range none"):
        game.do(action)
    assert state(game, "Hero", "Orc") == "hidden"


@pytest.mark.parametrize("lighting", ["light Hero everburning torch", "cast light spell Hero"])
def test_a_light_that_darkness_ends_at_once_shows_nothing(lighting):
    game = field(rules="5e", ambient="dark")
    game.do("equip Hero everburning torch")
    game.do("cast darkness spell B3")
    assert kinds(game.do(lighting))[1:] == ["dispelled"]
    assert (state(game, "Hero", "Orc"), state(game, "Orc", "Hero")) == ("unnoticed", "unnoticed")
    assert game.view("Hero")["creatures"] == []


def test_a_player_is_told_that_their_light_is_ended_but_not_by_what():
    game = field({"holds": ["everburning torch"]}, rules="5e", ambient="dark")
    game.do("cast darkness spell B3")
    story = told(game.log(seat="Hero"))
    assert "The magic of Hero's everburning torch ends." in story and "darkness spell" not in story


def test_the_gm_is_told_when_a_creature_gets_up_under_another():
    game = field({"conditions": ["down"]})
    game.do("place Orc B3")
    assert "Hero shares its space with Orc" in told(game.do("condition Hero down --off"))


def test_the_notes_name_a_light_that_a_scenes_own_darkness_ends():
    darkness = {"kind": "darkness spell", "at": "B3", "radius": 3}
    game = field({"holds": ["everburning torch"]}, rules="5e", area=[darkness])
    assert any("ends Hero's everburning torch" in note for note in game.notes)
