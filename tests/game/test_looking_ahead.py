"""What `Game` works out before an action is taken: routes, reach, watchers and copies."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import gloam
from tests.boards import board, wall
from tests.play.stories import refusal

DOOR = ((7, 5), (7, 6))
"""The near face of the ambush's door, as a player sees it."""


@pytest.fixture
def game():
    return gloam.load("ambush", seed=1)


def test_a_route_is_the_walk_that_the_move_then_takes(game):
    route = game.route("Rogue", "G7", seat="Rogue")
    assert game.do("move Rogue G7", seat="Rogue")[0]["path"] == [list(square) for square in route]


@pytest.mark.parametrize("seat", [None, "Rogue"])
def test_the_way_to_a_door_ends_where_it_can_be_opened(game, seat):
    assert game.doors_in_reach("Rogue", [DOOR], seat=seat) == [False]
    way = game.way_to_door("Rogue", DOOR, seat=seat)
    assert way[-1] == (6, 5)
    game.do({"action": "move", "name": "Rogue", "path": way[-1:]}, seat=seat)
    assert game.way_to_door("Rogue", DOOR, seat=seat) == []
    assert game.do("open H6", seat="Rogue")


@pytest.mark.parametrize("square", ["D6", "F6", "F5", "G5", "G6", "G7"])
def test_a_door_is_in_reach_just_where_open_reaches_it(game, square):
    game.do(f"place Rogue {square}")
    (in_reach,) = game.doors_in_reach("Rogue", [DOOR], seat="Rogue")
    if in_reach:
        assert game.do("open H6", seat="Rogue")
    else:
        with pytest.raises(gloam.RefusedError, match="too far"):
            game.do("open H6", seat="Rogue")


@pytest.mark.parametrize("ends", [((12, 2), (12, 3)), ((-9, -9), (-9, -9)), ((1e308, 0), (1e308, 1e308))])
def test_a_player_has_no_way_to_a_door_in_unexplored_ground(game, ends):
    with pytest.raises(gloam.RefusedError, match="Rogue has no clear way there"):
        game.way_to_door("Rogue", ends, seat="Rogue")


def test_a_player_asks_only_about_its_own_creature(game):
    with pytest.raises(gloam.RefusedError, match="only for Rogue"):
        game.doors_in_reach("Goblin 1", [DOOR], seat="Rogue")


def test_an_item_in_reach_is_numbered_among_those_of_its_name(game):
    game.do("drop Fighter torch")
    assert game.items_in_reach("Rogue") == []
    game.do("move Rogue D6")
    assert [(item.kind, number) for item, number in game.items_in_reach("Rogue")] == [("torch", 2)]


def test_watchers_are_the_enemies_who_see_any_of_a_side(game):
    assert game.watchers("party") == []
    copy = game.suppose("open H6", "place Fighter K5")
    assert "Goblin 1" in [watcher.name for watcher in copy.watchers("party")]


def test_a_copy_for_a_thread_answers_while_the_game_is_held_and_can_be_brought_up_to_date(game):
    copy = game.copy_for_thread()
    game.do("move Fighter G6")
    with game.reading(), ThreadPoolExecutor(1) as thread:
        assert thread.submit(copy.creature, "Fighter").result(30).at == (4, 5)
    assert game.copy_for_thread(reusing=copy) is copy
    assert copy.view("Fighter") == game.view("Fighter")


@pytest.mark.parametrize("kind", ["force wall", "window"])
def test_a_door_beyond_another_barrier_is_out_of_a_players_reach(kind):
    door = ((4, 2), (4, 3))
    walls = [wall((3, 0), (3, 6), kind=kind), wall(*door, kind="door")]
    game = board(
        size=[9, 6], ambient="bright", wall=walls, creature=[{"name": "Bob", "at": "C3", "side": "party"}]
    )
    assert game.doors_in_reach("Bob", [door], seat="Bob") == [False]
    assert "cannot reach the door at E3: a barrier is in the way" in refusal(game, "open E3", "Bob")
    game.do("place Bob D2")
    assert game.doors_in_reach("Bob", [door], seat="Bob") == [True]
    assert game.do("open E3", seat="Bob")[0].type == "open"
