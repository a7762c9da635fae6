"""What a player is told of examining a square."""

import pytest

from gloam import GloamError
from tests.boards import area, board, said, wall

HERO = {"name": "Hero", "side": "party"}


def own(game, square):
    return game.examine("Hero", square, seat="Hero")


@pytest.mark.parametrize("rules", ["4e", "5e", "percent"])
def test_a_player_gets_the_gms_penalty_for_all_that_they_see_and_for_a_pillars_face(rules):
    drawing = "........\n.H.#....\n........\n........"
    game = board(drawing, H=HERO | {"holds": ["torch"]}, area=[area("fog", "A4:C4")], rules=rules)
    with game.reading() as play:
        seen = play.now.visible_ground(game.creature("Hero").id).seen.squares().tolist()
    for square in (*map(tuple, seen), (3, 1)):
        assert own(game, square)[:4] == game.examine("Hero", square)[:4]


def test_e7_a_thing_in_the_shadow_of_an_allys_torch_takes_its_penalty():
    ally = {"name": "Ally", "side": "party", "holds": ["torch"]}
    game = board("A....\n..#..\n.....\n...H.", H=HERO, A=ally)
    penalties = {(x, y): own(game, (x, y)).penalty for x in range(5) for y in range(3)}
    assert -2 in penalties.values()
    assert penalties == {square: game.examine("Hero", square).penalty for square in penalties}


def test_the_reasons_name_no_lamp_and_no_area():
    lamp = {"kind": "torch", "name": "Phylactery", "at": "E1"}
    game = board("H.....", H=HERO, light=[lamp], area=[area("fog", "E1", name="Poison")], rules="percent")
    assert "Phylactery" in said(game.examine("Hero", "E1"))
    assert "fog" in said(own(game, "E1"))
    assert "Phylactery" not in said(own(game, "E1")) and "Poison" not in said(own(game, "E1"))


@pytest.mark.parametrize("rules", ["4e", "5e", "percent"])
@pytest.mark.parametrize("hero", [{"holds": ["candle"]}, {"senses": ["darkvision"]}, {}])
def test_what_is_behind_a_wall_changes_no_answer(rules, hero):
    rock = board("H..######\n...######", H=HERO | hero, rules=rules)
    walls = [wall((3, 0), (3, 1)), wall((3, 1), (3, 2), kind="secret door")]
    room = board("H...*......\n.....#.....", H=HERO | hero, wall=walls, rules=rules)
    for square in [(x, y) for x in (*range(12), 40, 999) for y in range(4)]:
        assert own(rock, square) == own(room, square)


def test_a_player_can_neither_waive_nor_examine_for_another():
    game = board("H.O", H=HERO, O="Orc", ambient="bright")
    with pytest.raises(GloamError, match="Only the GM"):
        game.examine("Hero", "B1", waive=True, seat="Hero")
    with pytest.raises(GloamError, match="only for Hero"):
        game.examine("Orc", "B1", seat="Hero")
