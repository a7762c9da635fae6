from gloam.render.text import text_map, window
from tests.boards import board, wall


def test_a_game_prints_as_its_map():
    game = board(
        """
        #######
        #R..+.#
        #######
        """,
        R={"name": "Ranger", "holds": ["candle"]},
    )
    assert str(game).splitlines() == [
        "   A B C D E F G",
        "1 ##############",
        "2 ## R . .+   ##",
        "3 ##############",
        "R Ranger (B2)  . dim  + shut",
    ]


def test_thin_walls_lie_on_the_edges_that_they_part_even_at_the_rim():
    game = board(size=[3, 2], wall=[wall((0, 0), (3, 0), (3, 2)), wall((0.9, 0), (1.2, 1.1), (3, 0.9))])
    assert str(game).splitlines()[1:4] == ["  ______", "1   |___|", "2       |"]


def test_each_creature_has_a_character_of_its_own_that_no_mark_uses():
    names = ["Orc 1", "Rat 1", "Rogue", "Ranger", "Orc 2", "Ørn"]
    game = board(size=[7, 1], creature=[{"name": name, "at": [x, 0]} for x, name in enumerate(names)])
    row = str(text_map(game.map_layers(), marks={(6, 0): "2"})).splitlines()[1].split()[1:]
    assert len(set(row)) == 7
    assert row[0] + row[-1] == "12"


def test_a_player_sees_remembered_ground_apart_from_lit():
    game = board("R" + "." * 9, R={"name": "Ranger", "side": "party", "holds": ["candle"]})
    game.do("move Ranger F1")
    assert str(text_map(game.map_layers(seat="Ranger"))).splitlines()[2].split()[1:] == list("```..R..")


def test_the_window_keeps_the_first_squares_in_focus_and_stays_on_the_map():
    assert window((0, 0, 100, 100), 45, 10, [(98, 50), (90, 52), (0, 0)]) == (80, 46, 20, 10)
    assert window((0, 0, 8, 8), 45, 10, []) == (0, 0, 8, 8)
