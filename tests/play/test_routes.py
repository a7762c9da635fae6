"""The walks that a player is offered, which go by what the character remembers."""

import pytest

import gloam
from gloam.play.routes import plan
from gloam.scene import parse_square, square_name
from tests.boards import board, wall
from tests.play.stories import refusal, told


def walker(at, size=(12, 9), **keys):
    ranger = {"name": "R", "side": "party", "at": at} | keys.pop("R", {})
    return board(size=list(size), creature=[ranger], **keys)


def offered(game, square, name="R"):
    """The squares of the route, or why there is none."""
    with game.reading(name) as play:
        try:
            return [square_name(step) for step in plan(play, play.seat, [parse_square(square)])]
        except gloam.RefusedError as error:
            return str(error)


def walk(game, square):
    return told(game.do(f"move R {square}", seat="R"))


DIVIDED = [wall((20, 0), (20, 20)), wall((20, 20), (20, 21), kind="door"), wall((20, 21), (20, 40))]


@pytest.mark.parametrize("holds", [["torch"], []])
@pytest.mark.parametrize("goal", ["U21", "W21", "AE22"])
def test_the_far_side_of_a_shut_door_is_not_reached_through_the_wall(holds, goal):
    game = walker("T21", (40, 40), wall=DIVIDED, R={"holds": holds})
    assert "the door at U21 is shut. Open it first" in offered(game, goal)
    game.do("open U21", seat="R")
    assert offered(game, goal)[-1] == goal


def test_nor_is_the_far_side_of_a_wall_that_runs_on_into_the_dark():
    game = walker("S21", (40, 40), wall=[wall((20, 0), (20, 40))], R={"holds": ["torch"]})
    assert "a wall is in the way" in offered(game, "W21")


def test_a_known_way_round_a_shut_door_is_offered():
    walls = [wall((5, 0), (5, 2)), wall((5, 2), (5, 3), kind="door"), wall((5, 3), (5, 7))]
    game = walker("G3", wall=walls, ambient="bright")
    game.do("move R D3")
    assert "F8" in offered(game, "G3")


def test_the_dark_at_the_end_of_a_winding_way_that_is_known_can_be_walked_into():
    game = walker("B8", (30, 9), wall=[wall((3, 1), (3, 9), (0, 9))], R={"holds": ["candle"]})
    game.do("move R F8")
    game.do("move R B8")
    walk(game, "M8")
    assert game.creature("R").at == parse_square("M8")


@pytest.mark.parametrize("size", [1, 2])
def test_a_step_that_an_invisible_wall_stopped_is_not_offered_again(size):
    game = walker(
        "B4", wall=[wall((6, 3), (6, 5), kind="invisible wall")], ambient="bright", R={"size": size}
    )
    routes = []
    while game.creature("R").at != parse_square("J4"):
        routes.append(offered(game, "J4"))
        walk(game, "J4")
        assert routes[-1][-1] == "J4"
        assert routes.count(routes[-1]) == 1
    assert len(routes) > 1
    game.do("place R B4")
    assert "blocked" not in walk(game, "J4")


def test_a_terrain_wall_that_stops_one_step_is_known_to_stop_them_all():
    game = walker("B4", wall=[wall((6, 0), (6, 9), kind="terrain wall")], ambient="bright")
    assert "the way is blocked" in walk(game, "J4")
    assert "knows no way round" in offered(game, "J4")


@pytest.mark.parametrize("goal", ["P5", "P8", "F12"])
@pytest.mark.parametrize("keys", [{"ambient": "bright"}, {"R": {"holds": ["torch"]}}])
def test_the_maps_edge_is_walked_into_once(goal, keys):
    game = walker("J7", **keys)
    assert "the way is blocked" in walk(game, goal)
    assert "knows no way round" in offered(game, goal)


def test_one_step_may_be_tried_again_and_is_forgotten_if_the_wall_has_gone():
    walls = [wall((6, 0), (6, 1), kind="invisible wall"), wall((0, 1), (12, 1), (12, 0))]
    game = walker("F1", (12, 1), wall=walls, ambient="bright")
    walk(game, "J1")
    assert "blocked before" in offered(game, "G1")
    assert "the way is blocked" in walk(game, "G1")
    game.do({"action": "edit", "remove": [game.scene().barriers[0].id]})
    assert "blocked it before" in refusal(game, "move R J1", seat="R")
    walk(game, "G1")
    assert offered(game, "E1") == ["F1", "E1"]


def test_a_door_that_was_bumped_into_is_no_obstacle_once_it_is_open():
    game = walker("B1", (12, 1), wall=[wall((6, 0), (6, 1), kind="door")])
    assert "the way is blocked" in walk(game, "J1")
    game.do("open G1", seat="R")
    assert offered(game, "J1") == ["G1", "H1", "I1", "J1"]


def test_a_bump_is_saved_undone_and_known_to_one_creature_alone(tmp_path):
    (tmp_path / "hall.toml").write_text("""
        size = [12, 1]
        ambient = "bright"
        wall = [
            { points = [[6, 0], [6, 1]], kind = "invisible wall" },
            { points = [[0, 1], [12, 1], [12, 0]] },
        ]
        creature = [{ name = "R", side = "party", at = "B1" }, { name = "S", side = "party", at = "A1" }]
    """)
    with gloam.new(tmp_path / "hall.toml", tmp_path / "hall.gloam") as game:
        walk(game, "J1")
    with gloam.load(tmp_path / "hall.gloam") as game:
        assert "blocked it before" in offered(game, "J1")
        assert offered(game, "J1", "S")[-1] == "J1"
        game.undo()
        assert offered(game, "J1")[-1] == "J1"


@pytest.mark.parametrize(
    ("light", "one", "other"),
    [
        ("dark", {"size": (6, 9)}, {"wall": [wall((6, 0), (6, 9), kind="invisible wall")]}),
        ("bright", *({"wall": [wall((6, 0), (6, end), kind="invisible wall")]} for end in (6, 9))),
        ("dark", *({"wall": [wall((6, 0), (6, 9), kind=kind)]} for kind in ("wall", "secret door"))),
    ],
)
def test_a_bump_tells_no_more_than_was_felt(light, one, other):
    def story(keys):
        game = walker("B4", ambient=light, **keys)
        routes = (offered(game, f"{column}{row}") for column in "CGJ" for row in (1, 4, 9))
        return walk(game, "J4"), list(routes), game.view("R")

    assert story(one) == story(other)


@pytest.mark.parametrize(
    ("start", "goal"), [((990, 5), (994, 5)), ((5, 995), (5, 999)), ((996, 996), (999, 999))]
)
def test_a_player_can_walk_at_the_far_ends_of_the_largest_map(start, goal):
    game = walker(list(start), (1000, 1000), R={"holds": ["torch"]})
    walk(game, square_name(goal))
    assert game.creature("R").at == goal
    assert "blocked" not in walk(game, square_name(start))
