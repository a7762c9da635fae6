"""G1: a square is always 5 ft."""

import json

import pytest

import gloam
from gloam.errors import InputError
from gloam.formats import read_setup, read_upload
from gloam.game import start
from gloam.geometry.raster import Raster
from tests.formats.samples import first, foundry, line, notes, picture, read, uvtt, xy


def cells_of(distance, units, **keys):
    return foundry(grid={"size": 100, "distance": distance, "units": units}, **keys)


def token(name, x, width=1, **keys):
    return {"name": name, "x": x, "y": 100, "width": width, "height": width, **keys}


@pytest.mark.parametrize(
    ("distance", "units", "across", "said"),
    [
        (10, "ft", 20, "each cell of 10 ft became 2 × 2 squares"),
        (10, "", 20, "2 × 2"),
        (3, "m", 20, "2 × 2"),
        (15, "Feet", 30, "3 × 3"),
        (7.5, "ft.", 15, "1.5 × 1.5"),
        (2.5, "ft", 5, "0.5 × 0.5"),
        (1.5, "m", 10, "Each cell of 1.5 m became one square."),
        (1, "sq", 10, "one square."),
        (1, "m", 10, "one square, which Gloam counts as 5 ft"),
        (2, "yd", 10, "one square, which Gloam counts as 5 ft"),
        (6, "mi", 10, "would not fit"),
        (10, "cubits", 10, "does not know that unit"),
    ],
)
def test_a_foundry_cell_becomes_as_many_squares_as_it_holds(distance, units, across, said):
    setup = read(cells_of(distance, units, lights=[{"x": 0, "y": 0, "dim": 2 * distance}]))
    (scene,) = setup.scenes
    assert (scene.floor.width, scene.items[0].dim) == (across, across / 5)
    assert said in notes(setup)


def test_everything_on_a_ten_foot_grid_keeps_its_place_and_its_reach():
    pane = {"c": [300, 300, 300, 400], "sight": 30, "light": 20, "threshold": {"sight": 10}}
    dark = {"shapes": [{"type": "grid", "offsets": [{"i": 2, "j": 3}]}]}
    dark["behaviors"] = [{"type": "adjustDarknessLevel", "system": {"modifier": 1}}]
    keys = {"walls": [pane], "tokens": [token("Elf", 500, y=200, sight={"range": 60})], "regions": [dark]}
    scene = first(cells_of(10, "ft", padding=0.2, globalLight=True, **keys), picture=picture())
    assert (scene.barriers[0].points, scene.barriers[0].sight_distance) == (((2, 2), (2, 4)), 2)
    assert (scene.creatures[0].at, scene.creatures[0].senses[0].reach) == ((6, 0), 12)
    assert (scene.floor.picture.width, Raster.of_boxes(scene.areas[0].boxes).box) == (20, (2, 0, 2, 2))


def test_a_torch_and_darkvision_end_short_of_seventy_feet_on_a_ten_foot_grid():
    tokens = [token("Guide", 0, sight={"range": 60}), token("Orc", 700)]
    game = start(read(cells_of(10, "ft", tokens=tokens)), rules="5e")
    game.do({"action": "edit", "items": [gloam.scene.Item("torch", point=(0.5, 2.5))]})
    assert not game.can_see("Guide", "Orc")
    game.do("place Orc M3")
    assert game.can_see("Guide", "Orc")


@pytest.mark.parametrize(("distance", "person"), [(10, 1), (10, 0.5), (2.5, 2), (2.5, 1)])
def test_a_person_is_one_square_whether_or_not_tokens_were_resized_to_the_map(distance, person):
    tokens = [token("Elf", 0, person), token("Orc", 200, person), token("Ogre", 600, 2 * person)]
    assert [creature.size for creature in first(cells_of(distance, "ft", tokens=tokens)).creatures] == [
        1,
        1,
        2,
    ]


@pytest.mark.parametrize(
    ("grid", "box"),
    [
        ("6x4 10ft", (12, 8)),
        ("100px, 10 ft", (12, 8)),
        ("100px+25+0 3m", (13, 8)),
        ("6x4 5ft", (6, 4)),
        ("10'", (12, 8)),
    ],
)
def test_a_pictures_cells_can_be_declared(grid, box):
    floor = read_upload("crypt_6x4.png", picture(600, 400), grid=grid).scenes[0].floor
    assert floor.box[2:] == box and floor.picture.x == (0.5 if "+" in grid else 0)


def test_a_donjon_map_can_be_declared_from_python_and_a_scene_file(tmp_path):
    (tmp_path / "pit.tsv").write_text("\t\t\t\n\tF\tDR\tF\n")
    (tmp_path / "pit.toml").write_text('map_file = "pit.tsv"\ngrid = "10 ft"')
    for game in (gloam.load(tmp_path / "pit.tsv", grid="10ft"), gloam.load(tmp_path / "pit.toml")):
        floor, (door,) = game.scene().floor, game.scene().barriers
        assert (floor.box, door.points) == ((0, 0, 8, 4), ((6, 2), (6, 4)))
        assert Raster.of_boxes(floor.solids).cells.sum() == 4 * 5
        assert "became one square" not in " ".join(game.notes)


def test_any_other_map_can_be_declared_too():
    lamp = {"position": xy(1, 1), "range": 3}
    scene = first(uvtt(portals=[{"bounds": line((2, 2), (3, 2))}], lights=[lamp]), grid="10ft")
    assert (scene.barriers[0].points, scene.items[0].point, scene.items[0].dim) == (
        ((4, 4), (6, 4)),
        (2, 2),
        6,
    )
    assert first({"rects": [{"x": 0, "y": 0, "w": 1, "h": 1}]}, grid="10ft").floor.width == 6
    assert first(cells_of(10, "ft"), grid="5ft").floor.width == 10


@pytest.mark.parametrize(
    ("text", "grid", "message"),
    [
        ("size = [3, 3]", "10ft", 'write grid = "10 ft" in the file'),
        (json.dumps(uvtt()), "0ft", "cannot be 0 ft"),
        (json.dumps(uvtt()), "30x20 10ft", "has its own grid"),
    ],
)
def test_a_size_that_cannot_apply_is_refused(tmp_path, text, grid, message):
    (tmp_path / "map").write_text(text)
    with pytest.raises(InputError, match=message):
        read_setup(tmp_path / "map", grid=grid)
