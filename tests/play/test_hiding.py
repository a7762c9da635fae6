import pytest

from tests.boards import area, board, wall
from tests.play.stories import kinds, refusal, state, told

ROGUE = {"name": "Rogue", "side": "party", "stealth": 5, "hide_in_shadows": 30}
PILLAR = """
    ..........
    .....R....
    O....#....
    ..........
    ..........
"""


def behind_pillar(**keys):
    game = board(PILLAR, **{"R": ROGUE, "O": "Orc", "ambient": "bright"} | keys)
    game.do("move Rogue G3 --hide --roll 15")
    return game


def in_the_dark(*, orc=None, rogue=None, **keys):
    creatures = [ROGUE | {"at": "F3"} | (rogue or {}), {"name": "Orc", "at": "A3"} | (orc or {})]
    return board(size=[30, 5], creature=creatures, **keys)


def test_s0_a_creature_in_the_dark_has_a_known_square_until_it_hides():
    game = in_the_dark()
    assert state(game, "Orc", "Rogue") == "unnoticed"
    game.do("move Rogue G3")
    assert state(game, "Orc", "Rogue") == "unseen"
    game.do("hide Rogue --roll 15")
    assert state(game, "Orc", "Rogue") == "hidden"


def test_s0_earshot_is_ten_squares_and_the_last_known_square_is_kept():
    game = in_the_dark()
    game.do("move Orc B3")
    game.do("move Rogue L3")
    assert state(game, "Rogue", "Orc") == "unseen"
    game.do("move Rogue M3")
    assert state(game, "Rogue", "Orc") == "unnoticed"
    game.do("move Orc A1")
    assert [(c["state"], c["square"]) for c in game.view("Rogue")["creatures"]] == [("last known", "B3")]


@pytest.mark.parametrize(("between", "heard"), [("+", "unseen"), ("#", "unnoticed")])
def test_s0_sound_passes_a_shut_door_and_not_a_wall(between, heard):
    game = board(f"#######\n#O.{between}.R#\n#######", R=ROGUE, O="Orc")
    game.do("speak Rogue")
    assert state(game, "Orc", "Rogue") == heard


def test_s0_a_whisper_and_the_gms_hand_are_silent():
    game = in_the_dark()
    game.do("speak Rogue --whisper")
    game.do("place Rogue C3")
    assert state(game, "Orc", "Rogue") == "unnoticed"


def test_s0_an_attack_is_noticed_at_any_distance():
    game = in_the_dark(rogue={"at": "Z3", "senses": ["darkvision"]})
    game.do("attack Rogue Orc")
    assert state(game, "Orc", "Rogue") == "unseen"


def test_s0_a_failed_attempt_to_hide_is_heard():
    game = in_the_dark()
    game.do("move Rogue G3 --hide --roll 1")
    assert state(game, "Orc", "Rogue") == "unseen"


def test_s0_hiding_gives_no_square_to_an_observer_that_had_none():
    game = in_the_dark()
    game.do("move Orc C3 --hide --roll 20")
    assert state(game, "Rogue", "Orc") == "hidden"
    assert game.view("Rogue")["creatures"] == []
    assert game.log(seat="Rogue") == []


def test_s0_distance_never_ends_hiding():
    game = in_the_dark()
    game.do("hide Rogue --roll 15")
    game.do("move Orc A1")
    game.do("place Rogue AD5")
    assert state(game, "Orc", "Rogue") == "hidden"


@pytest.mark.parametrize(("roll", "outcome"), [(15, "unnoticed"), (16, "unseen")])
def test_s0_a_search_finds_the_unnoticed_against_ten_and_its_stealth(roll, outcome):
    game = in_the_dark()
    game.do(f"search Orc --roll {roll}")
    assert state(game, "Orc", "Rogue") == outcome


def test_s1_one_roll_is_set_against_each_observer_and_the_gm_sees_who_spotted_whom():
    watchers = [{"name": "Dull", "at": "A1", "perception": 5}, {"name": "Keen", "at": "A5", "perception": 11}]
    game = board(size=[9, 5], creature=[ROGUE | {"at": "F3"}, *watchers])
    events = game.do("hide Rogue --roll 13")
    assert (state(game, "Dull", "Rogue"), state(game, "Keen", "Rogue")) == ("hidden", "unseen")
    (spotted,) = [event for event in events if event.type == "spotted"]
    assert (spotted.actor, spotted["target"]) == ("Keen", "Rogue")
    assert "18" in spotted.text and "21" in spotted.text


@pytest.mark.parametrize(("roll", "outcome"), [(5, "hidden"), (4, "unseen")])
def test_s1_ties_go_to_the_hider(roll, outcome):
    game = in_the_dark()
    game.do(f"hide Rogue --roll {roll}")
    assert state(game, "Orc", "Rogue") == outcome


def test_s1_partial_concealment_is_not_enough_and_superior_cover_is():
    dim = in_the_dark(ambient="dim")
    dim.do("hide Rogue --roll 20")
    assert state(dim, "Orc", "Rogue") == "seen"
    slit = in_the_dark(ambient="bright", wall=[wall((5, 0), (5, 2.25)), wall((5, 2.75), (5, 5))])
    slit.do("hide Rogue --roll 20")
    assert state(slit, "Orc", "Rogue") == "hidden"


def test_s1_costs_no_time_and_keeps_the_last_square_seen():
    game = board(PILLAR, R={"name": "Goblin"}, O=ROGUE, ambient="bright")
    game.do("move Goblin G2 G3 --hide --roll 20")
    assert game.clock_s == 0
    assert [(c["state"], c["square"]) for c in game.view("Rogue")["creatures"]] == [("last known", "G2")]


@pytest.mark.parametrize(
    ("move", "result"),
    [("H3", 20), ("I3", 15), ("I3 --run", 10), ("H3 --shout", 15), ("I3 --run --shout", 5)],
)
def test_s2_modifiers(move, result):
    events = in_the_dark().do(f"move Rogue {move} --hide --roll 15")
    assert [event["result"] for event in events if event.type == "hide"] == [result]


def test_s3_any_concealment_keeps_a_creature_hidden_with_no_new_roll():
    game = behind_pillar(area=[area("foliage", "G1:H2")])
    assert {"check", "spotted"}.isdisjoint(kinds(game.do("move Rogue G2 G1")))
    assert state(game, "Orc", "Rogue") == "hidden"


def test_s3_is_checked_at_every_step_and_not_only_the_last():
    game = board("O..#R\n.....\n.....\n.....\n...#.", R=ROGUE, O={"name": "Orc"}, ambient="bright")
    game.do("hide Rogue --roll 20")
    assert "spotted" in kinds(game.do("move Rogue E4 E1 --roll 20"))
    assert state(game, "Orc", "Rogue") == "unseen"


def test_s3_is_checked_after_a_door_and_after_a_light():
    game = board("#######\n#O.+.R#\n#######", R=ROGUE, O={"name": "Orc", "stowed": ["torch"]})
    game.do("hide Rogue --roll 20")
    game.do("light Orc torch")
    assert state(game, "Orc", "Rogue") == "hidden"
    assert "Orc spots Rogue: Rogue has neither cover nor concealment" in told(game.do("open D2"))
    game.undo(), game.undo()
    game.do("open D2")
    assert state(game, "Orc", "Rogue") == "hidden"
    assert "spotted" in kinds(game.do("light Orc torch"))


def test_s3_a_body_is_no_cover_for_staying_hidden():
    game = in_the_dark()
    game.do("add Fighter C3 --side party")
    game.do("hide Rogue --roll 20")
    game.do("set ambient bright")
    assert game.see("Orc", "Rogue").cover == "partial"
    assert state(game, "Orc", "Rogue") == "seen"


@pytest.mark.parametrize(
    ("move", "outcome"), [("H3 --roll 1", "hidden"), ("I3 --roll 9", "unseen"), ("I3 --roll 10", "hidden")]
)
def test_s4_a_move_of_three_squares_needs_a_fresh_check(move, outcome):
    game = in_the_dark()
    game.do("hide Rogue --roll 20")
    game.do(f"move Rogue {move}")
    assert state(game, "Orc", "Rogue") == outcome


def test_s4_walking_into_a_hider_finds_it_and_only_for_the_walker():
    game = in_the_dark()
    game.do("add Goblin A1")
    game.do("hide Rogue --roll 20")
    assert "stops" in told(game.do("move Orc F3"))
    assert game.creature("Orc").at[0] == 4
    assert (state(game, "Orc", "Rogue"), state(game, "Goblin", "Rogue")) == ("unseen", "hidden")


@pytest.mark.parametrize(
    "slip",
    [
        "speak Rogue",
        "move Rogue G3 --shout",
        "light Rogue torch",
        "drop Rogue dagger",
        "attack Rogue A3",
        "unhide Rogue",
    ],
)
def test_s4_noise_light_and_attacks_reveal_to_all(slip):
    game = in_the_dark(rogue={"holds": ["dagger"], "stowed": ["torch"]})
    game.do("hide Rogue --roll 20")
    assert "revealed" in kinds(game.do(slip))
    assert state(game, "Orc", "Rogue") != "hidden"


def test_s4_setting_an_item_down_is_quiet_and_a_light_forbids_hiding():
    game = in_the_dark(rogue={"holds": ["dagger"], "stowed": ["torch"]})
    game.do("hide Rogue --roll 20")
    game.do("put Rogue dagger")
    assert state(game, "Orc", "Rogue") == "hidden"
    game.do("light Rogue torch")
    assert "Douse it" in refusal(game, "hide Rogue")


def test_s4_s5_combat_advantage_lasts_through_the_attack_that_reveals():
    game = behind_pillar(area=[area("foliage", "G1:H2")])
    game.do("move Rogue G2")
    (attack,) = [event for event in game.do("attack Rogue Orc") if event.type == "attack"]
    assert attack["ruling"]["combat_advantage"]
    assert not game.see("Rogue", "Orc").combat_advantage


def test_s5_a_hidden_creature_cannot_be_named_and_its_square_is_at_minus_five_once():
    game = in_the_dark()
    game.do("hide Rogue --roll 20")
    assert "Name a square" in refusal(game, "attack Orc Rogue")
    assert game.do("attack Orc F3")[0]["ruling"]["attack_penalty"] == -5
    assert game.do("attack Orc G3 --burst 1")[0]["ruling"]["attack_penalty"] == 0
    assert "nobody is there" in told(game.do("attack Orc G3"))


def test_s5_a_wrong_square_looks_like_any_other_miss():
    stories = []
    for square in ("A3", "A1"):
        game = in_the_dark(orc={"at": square, "stealth_result": 25})
        stories.append((game.do("attack Rogue A3", seat="Rogue"), game.view("Rogue")))
    assert stories[0] == stories[1]


@pytest.mark.parametrize(
    ("keys", "to_beat"),
    [
        ({}, 10),
        ({"rogue": {"at": "L3"}}, 12),
        ({"wall": [wall((3, 0), (3, 5), kind="door")]}, 15),
        ({"wall": [wall((3, 0), (3, 5))]}, 20),
    ],
)
def test_s6_a_search_must_beat_the_result_and_what_lies_between(keys, to_beat):
    game = in_the_dark(**keys)
    game.do("hide Rogue --roll 5")
    game.do({"action": "edit", "creatures": [vars_of(game.creature("Orc")) | {"perception": 2}]})
    game.do(f"search Orc --roll {to_beat - 2}")
    assert state(game, "Orc", "Rogue") == "hidden"
    game.do(f"search Orc --roll {to_beat - 1}")
    assert state(game, "Orc", "Rogue") == "unseen"


def vars_of(creature):
    return {"id": creature.id, "name": creature.name, "at": creature.at}


def test_s6_the_searcher_can_point_it_out_to_allies():
    game = in_the_dark()
    game.do("add Goblin A1")
    game.do("hide Rogue --roll 10")
    assert "search first" in refusal(game, "point Orc Rogue")
    game.do("search Orc --roll 20")
    assert state(game, "Goblin", "Rogue") == "hidden"
    game.do("point Orc Rogue")
    assert state(game, "Goblin", "Rogue") == "unseen"


def test_tremorsense_cannot_be_hidden_from():
    game = in_the_dark(orc={"senses": ["tremorsense 10"]}, wall=[wall((3, 0), (3, 5))])
    game.do("hide Rogue --roll 20")
    assert state(game, "Orc", "Rogue") == "unseen"


def test_a_creature_that_comes_on_later_meets_the_result_already_rolled():
    game = in_the_dark()
    game.do("hide Rogue --roll 10")
    game.do("add Goblin A1")
    assert state(game, "Goblin", "Rogue") == "hidden"


@pytest.mark.parametrize(
    ("ambient", "roll", "outcome"),
    [(50, 55, "hidden"), (50, 56, "seen"), (100, 1, "seen"), (0, 100, "hidden")],
)
def test_p8_the_roll_is_set_against_the_skill_and_the_bonus(ambient, roll, outcome):
    game = in_the_dark(rules="percent", ambient=ambient)
    game.do(f"hide Rogue --roll {roll}")
    assert state(game, "Orc", "Rogue") == outcome


def test_p8_the_same_roll_is_tested_again_and_can_only_end_the_hiding():
    game = in_the_dark(rules="percent", ambient=50)
    game.do("hide Rogue --roll 50")
    game.do("set ambient 60")
    assert state(game, "Orc", "Rogue") == "hidden"
    assert "spotted" in kinds(game.do("set ambient 70"))
    game.do("set ambient 20")
    assert state(game, "Orc", "Rogue") == "seen"


def test_p8_a_search_makes_the_hider_roll_afresh():
    game = in_the_dark(rules="percent", ambient=50)
    game.do("hide Rogue --roll 1")
    game.do("search Orc --roll 55")
    assert state(game, "Orc", "Rogue") == "hidden"
    game.do("search Orc --roll 56")
    assert state(game, "Orc", "Rogue") == "seen"


@pytest.mark.parametrize(
    "action", ["hide Rogue --roll 0", "move Rogue G3 --hide --roll 21", "search Orc --roll -1"]
)
def test_an_impossible_die_is_refused(action):
    assert "A d20 shows 1 to 20" in refusal(in_the_dark(), action)


def test_dice_follow_the_seed_and_are_kept_in_the_events():
    results = [[in_the_dark(seed=seed).do("hide Rogue")[0]["result"] for seed in range(8)] for _ in range(2)]
    assert results[0] == results[1]
    assert len(set(results[0])) > 3


def test_v1_a_search_for_a_lightly_obscured_creature_takes_the_worse_of_two_dice():
    def finds(ambient):
        slit = [wall((5, 0), (5, 2.25)), wall((5, 2.75), (5, 5))]
        games = [in_the_dark(rules="5e", ambient=ambient, wall=slit, seed=seed) for seed in range(24)]
        for game in games:
            game.do("hide Rogue --roll 6")
        return {number for number, game in enumerate(games) if "spotted" in kinds(game.do("search Orc"))}

    assert set() < finds("dim") < finds("bright")


def test_s4_a_creature_that_is_spotted_on_the_way_cannot_hide_in_that_move():
    game = board(
        "..R#.......\n...#.......\n...........\n...........\n..........O\n...........\n...........\n...#.......\n...#.......",
        R=ROGUE,
        O="Orc",
        ambient="bright",
    )
    game.do("hide Rogue --roll 20")
    assert "spotted" in kinds(game.do("move Rogue C9 --hide --roll 20"))
    assert state(game, "Orc", "Rogue") == "unseen"
    game.do("hide Rogue --roll 20")
    assert state(game, "Orc", "Rogue") == "hidden"


def test_s0_stepping_out_of_hiding_makes_no_sound():
    game = in_the_dark(orc={"stealth_result": 20})
    game.do("unhide Orc")
    assert state(game, "Rogue", "Orc") == "unnoticed"
