"""What the answers say on small maps, and what they refuse."""

import json

import pytest

import gloam
from gloam.errors import InputError, LimitError, RefusedError, UnknownNameError
from tests.boards import area, board

ROGUE = {"name": "Rogue", "side": "party", "stealth": 5, "hide_in_shadows": 30}


def yard(**keys):
    drawing = """
        O........
        .........
        ..####...
        R........
        .........
    """
    return board(drawing, **{"O": "Orc", "R": ROGUE, "ambient": "bright"} | keys)


def test_s2_a_long_move_lowers_a_hide_spots_chance():
    spots = {spot.square: spot for spot in yard().hide_spots("Rogue").spots}
    assert (spots[3, 3].steps, spots[3, 3].chance) == (3, 0.55)
    game = yard()
    game.do("place Rogue C4")
    assert {spot.square: spot.chance for spot in game.hide_spots("Rogue").spots}[3, 3] == 0.8
    assert (0, 3) not in spots


def test_the_best_spot_comes_first_with_the_action_that_tries_it():
    answer = yard().hide_spots("Rogue")
    assert answer.spots[0].chance == max(spot.chance for spot in answer.spots)
    typed = next(line for line in str(answer).splitlines() if line.startswith("To try")).partition(": ")[2]
    assert yard().do(typed)[0]["xy"] == list(answer.spots[0].square)


def test_an_open_field_by_day_has_nowhere_to_hide():
    answer = board("R...O", R=ROGUE, ambient="bright").hide_spots("Rogue")
    assert (answer.marks, str(answer)) == ({}, "Rogue has nowhere to hide within 6 steps.")


def test_a_sneak_goes_the_long_way_round_to_stay_unseen():
    candle = [{"kind": "candle", "at": "E3"}]
    game = board("....O....\n.........\nR........" + "\n........." * 4, O="Orc", R=ROGUE, light=candle)
    path = game.sneak_path("Rogue", "I3")
    assert path.unseen
    assert (4, 5) in path.marks


def test_s3_a_hidden_sneak_keeps_to_the_fog():
    hidden = ROGUE | {"stealth_result": 25}
    fog = [area("fog", ["A3:A6", "A6:G6", "G3:G6"])]
    game = board(
        "...O...\n.......\nR......\n.......\n.......\n.......", O="Orc", R=hidden, ambient=100, area=fog
    )
    path = game.sneak_path("Rogue", "G3")
    assert path.unseen
    assert len(path.steps) > 6
    assert path.chance == 0.55
    game.do(path.action | {"roll": 10})
    assert game.see("Orc", "Rogue").state == "hidden"


def test_dark_corners_lie_past_the_torch_and_darkvision_clears_them():
    def corners(**keys):
        return board("R" + "." * 11, R=ROGUE | {"holds": ["torch"]} | keys).dark_corners(reach=8)

    assert [(c.square, c.why) for c in corners().corners] == [((x, 0), "dark") for x in (6, 7, 8)]
    assert corners(senses=["darkvision"]).corners == []


def test_a_player_may_suppose_a_far_door_open_and_learns_nothing_of_what_is_behind_it():
    game = board("#########\n#R...+.O#\n#########", R=ROGUE, O="Orc", ambient="bright")
    assert {change.target for change in game.what_if("open F2").rulings} == {"Rogue", "Orc"}
    answer = game.what_if("open F2", seat="Rogue")
    assert answer.rulings == []
    assert "ordinary senses and Perception" in str(answer)


@pytest.mark.parametrize("rules", ["4e", "percent", "5e"])
@pytest.mark.parametrize("ambient", ["dark", "dim", "bright"])
def test_a_player_foresees_its_torch_going_out_where_nothing_is_secret(rules, ambient):
    game = board("R.O" + "." * 20, R=ROGUE | {"holds": ["torch"]}, O="Orc", ambient=ambient, rules=rules)
    own, true = (game.what_if("douse Rogue torch", seat=seat) for seat in ("Rogue", None))
    assert (own.rulings, own.marks) == (true.rulings, true.marks)


def test_a_player_foresees_a_maps_own_lamp_going_out():
    game = board("R.O" + "." * 9, R=ROGUE, O="Orc", light=[{"at": "D1", "bright": 2, "dim": 4}])
    assert game.what_if("douse D1", seat="Rogue").marks == game.what_if("douse D1").marks != {}


def test_a_player_is_told_of_creatures_only_as_it_knows_them():
    orc = {"label": "Orc", "perception": 5}
    game = yard(O=orc | {"name": "Chief"}, creature=[orc | {"name": "Spy", "at": "B1"}])
    spot = game.hide_spots("Rogue", seat="Rogue").spots[0]
    assert spot.chances == {"Orc at A1": spot.chance, "Orc at B1": spot.chance}
    assert spot.chance > game.hide_spots("Rogue").spots[0].chance


@pytest.mark.parametrize("seat", [None, "Ranger"])
def test_answers_are_json_and_mark_squares_with_one_character(seat):
    game = gloam.load("hall")
    x, y = game.creature("Ranger").at
    for answer in (
        game.hide_spots("Ranger", seat=seat),
        game.sneak_path("Ranger", (x + 1, y + 1), seat=seat),
        game.dark_corners(reach=30, seat=seat),
        game.what_if("speak Ranger", seat=seat),
    ):
        assert json.loads(json.dumps(answer.to_dict())) == answer.to_dict()
        assert answer.floor == (None if seat else game.floors[0])
        assert all(len(mark) == 1 for mark in answer.marks.values())
    assert game.history["undo"] is None


@pytest.mark.parametrize(
    ("ask", "error", "words"),
    [
        (lambda game: game.hide_spots("Rouge"), UnknownNameError, "Rogue"),
        (lambda game: game.hide_spots("Rogue", reach=-1), InputError, "0 or more"),
        (lambda game: game.hide_spots("Rogue", reach=900), LimitError, "reach"),
        (lambda game: game.hide_spots("Orc", seat="Rogue"), RefusedError, "only for Rogue"),
        (lambda game: game.suppose("cast torch Rogue").hide_spots("Rogue"), RefusedError, "torch"),
        (lambda game: game.sneak_path("Rogue", "C3"), InputError, "solid"),
        (lambda game: game.sneak_path("Rogue", "A1"), RefusedError, "Orc is at A1"),
        (lambda game: game.sneak_path("Rogue", "A4"), RefusedError, "already"),
        (lambda game: game.sneak_path("Rogue", "Z9"), InputError, "off the map"),
        (lambda game: game.dark_corners("partie"), UnknownNameError, "party"),
        (lambda game: game.what_if(), InputError, "Say what"),
        (lambda game: game.what_if("set ambient dark", seat="Rogue"), RefusedError, "Only the GM"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(ask, error, words):
    with pytest.raises(error, match=words):
        ask(yard())


@pytest.mark.parametrize("size", [1, 2])
def test_a_player_is_sent_neither_to_nor_over_a_square_past_the_maps_edge(tmp_path, size):
    (path := tmp_path / "field.toml").write_text(f"""
        size = [12, 7]
        light = [{{ kind = "torch", at = "C3" }}]
        creature = [
          {{ name = "Ann", side = "party", at = "F6", size = {size} }},
          {{ name = "Orc", at = "K2", holds = "torch" }},
        ]
    """)
    game = gloam.load(path)
    spots = game.hide_spots("Ann", seat="Ann").spots
    steps = game.sneak_path("Ann", "K6", seat="Ann").steps
    assert all(x + size <= 12 and y + size <= 7 for x, y in (each.square for each in (*spots, *steps)))


def test_a_player_may_still_hide_on_unexplored_ground_that_is_sure_to_be_on_the_map():
    drawing = """
        .........
        ..###....
        ..#......
        ..###....
        ....R...O
    """
    spots = board(drawing, O="Orc", R=ROGUE, ambient="bright").hide_spots("Rogue", seat="Rogue").spots
    assert any(spot.unexplored for spot in spots)
