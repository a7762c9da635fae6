"""Painting the ground's height, and the tops of walls through the editor's gestures."""

import pytest

import gloam
from gloam.errors import GloamError, InputError
from gloam.scene import Barrier


@pytest.fixture
def yard(tmp_path):
    def yard(text=""):
        (tmp_path / "yard.toml").write_text(f'size = [8, 3]\nambient = "bright"\n{text}')
        return gloam.load(tmp_path / "yard.toml")

    return yard


def top_row(game):
    heights = [0] * 8
    for height, x, y, width, _ in game.map_layers().heights:
        if y == 0:
            heights[x : x + width] = [height] * width
    return heights


def test_strokes_at_one_height_join_and_another_height_paints_over_them(yard):
    game = yard()
    game.paint("ground", [(0, 0, 3, 1)], height=2)
    game.paint("ground", [(3, 0, 3, 1)], height=2)
    assert len(game.scene().areas) == 1
    game.paint("ground", [(2, 0, 2, 1)], height=-1.5)
    assert top_row(game) == [2, 2, -1.5, -1.5, 2, 2, 0, 0]
    assert game.paint("ground", [(2, 0, 1, 1)], height=-1.5) == []
    game.undo()
    assert top_row(game) == [2] * 6 + [0, 0]
    game.paint("ground", [(0, 0, 8, 3)], erase=True)
    assert game.scene().areas == ()


def test_a_stroke_changes_no_square_that_it_does_not_touch(yard):
    game = yard('area = [{squares = "A1:E1", ground = 1}, {name = "tower", squares = "B1:C1", ground = 4}]')
    game.paint("ground", [(5, 0, 1, 1)], height=1)
    assert top_row(game) == [1, 4, 4, 1, 1, 1, 0, 0]
    game.paint("ground", [(2, 0, 2, 1)], erase=True)
    assert top_row(game) == [1, 4, 0, 0, 1, 1, 0, 0]
    assert "tower" in [area.name for area in game.scene().areas]


def test_levelling_a_heap_of_straw_leaves_the_straw(yard):
    game = yard('area = [{kind = "straw", squares = "A1:B1", ground = 1}]')
    game.paint("ground", [(0, 0, 1, 1)], erase=True)
    assert top_row(game)[:2] == [0, 1]
    assert game.map_layers().areas[0].mask.at(0, 0)


@pytest.mark.parametrize(
    ("kind", "height", "cause"),
    [
        ("ground", None, "height goes"),
        ("fog", 2, "height goes"),
        ("ground", float("nan"), "finite"),
        ("ground", 1001, "1,000"),
    ],
)
def test_a_bad_height_is_refused(yard, kind, height, cause):
    game = yard()
    with pytest.raises(GloamError, match=cause):
        game.paint(kind, [(0, 0, 1, 1)], height=height)
    assert game.scene().areas == ()


def test_a_walls_top_survives_a_door_a_new_kind_and_the_doors_removal(yard):
    def tops():
        return {(wall.kind, wall.top) for wall in game.scene().barriers}

    game = yard()
    game.draw_walls([Barrier(((0, 1), (8, 1)), top=2)])
    game.draw_walls([Barrier(((3, 1), (4, 1)), "door")])
    assert tops() == {("wall", 2), ("door", 2)}
    game.change_walls(game.walls_at((3.5, 1)), kind="portcullis")
    assert tops() == {("wall", 2), ("portcullis", 2)}
    game.erase(game.walls_at((3.5, 1)))
    assert tops() == {("wall", 2)}
    with pytest.raises(InputError, match="under the ground"):
        game.change_walls(game.walls_at((1, 1)), top=-1)
    game.change_walls(game.walls_at((1, 1)), top=None)
    assert tops() == {("wall", None)}


@pytest.mark.parametrize(
    ("top", "gallery", "notes"), [(0.6, 8, 1), (2, 8, 1), (2.6, 8, 0), (1, 4, 1), (1, 2, 0)]
)
def test_the_gm_is_told_of_a_parapet_that_ends_below_its_gallery(yard, top, gallery, notes):
    game = yard()
    game.paint("ground", [(0, 0, gallery, 1)], height=2)
    events = game.draw_walls([Barrier(((1, 1), (5, 1)), top=top)])
    assert sum("the ground beside it is at 10 ft, so it hides nothing" in e.text for e in events) == notes


def test_the_wall_height_is_told_in_feet_and_can_be_endless_again(yard):
    game = yard()
    assert game.do("set wall_height 2")[0].text == "The GM sets wall height to 10 ft."
    game.do("set wall_height endless")
    assert game.scene().floor.wall_height is None
