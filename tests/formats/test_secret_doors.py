"""A secret door in a wall of rock looks like that rock from both sides."""

import pytest

from gloam.formats import read_setup
from gloam.game import start
from gloam.geometry.raster import Raster
from gloam.scene import Creature
from gloam.scene.thick_doors import leaves_of
from tests.formats.samples import first, read, xy

TWO_ROOMS = ["#######", "#..#..#", "#..S..#", "#..#..#", "#######"]
PASSING_CORRIDOR = ["######", "#.#..#", "#.S..#", "#.#..#", "######"]
CORNER = ["######", "###..#", "#.S..#", "#.#..#", "######"]


def cells(rows):
    return [(x, y, symbol) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol != "#"]


def donjon(rows):
    bits = {"#": 0, ".": 0x2, "S": 0x100004}
    return {"cells": [[bits[symbol] for symbol in row] for row in rows], "settings": {}}


def is_upright(rows, x, y):
    return rows[y - 1][x] == "#"


def donjon_table(rows):
    def cell(x, y):
        return {"#": "", ".": "F", "S": "DSL" if is_upright(rows, x, y) else "DSB"}[rows[y][x]]

    return "".join("\t".join(cell(x, y) for x in range(len(row))) + "\n" for y, row in enumerate(rows))


def watabou(rows):
    doors = [
        {**xy(x, y), "dir": xy(-1, 0) if is_upright(rows, x, y) else xy(0, 1), "type": 6}
        for x, y, symbol in cells(rows)
        if symbol == "S"
    ]
    return {"rects": [{**xy(x, y), "w": 1, "h": 1} for x, y, _ in cells(rows)], "doors": doors}


def text_map(rows):
    walls = [
        f'[[wall]]\nat = [{x}, {y}]\nkind = "secret door"' for x, y, symbol in cells(rows) if symbol == "S"
    ]
    return "\n".join(["ambient = 100", "map = '''", *(row.replace("S", "+") for row in rows), "'''", *walls])


def view_from(document, square):
    game = start(read(document))
    game.do({"action": "edit", "creatures": [Creature("Elf", square, side="party")]})
    return game.view("Elf")


@pytest.mark.parametrize("written", [donjon, donjon_table, watabou, text_map])
@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("rows", [TWO_ROOMS, PASSING_CORRIDOR, CORNER])
def test_a_player_is_sent_the_same_as_if_it_were_rock(written, rows, turned):
    rows = ["".join(column) for column in zip(*rows, strict=True)] if turned else rows
    solid = [row.replace("S", "#") for row in rows]
    for square in ((1, 2), (4, 2)):
        at = square[::-1] if turned else square
        assert view_from(written(rows), at) == view_from(written(solid), at)


@pytest.mark.parametrize("written", [donjon, donjon_table, watabou, text_map])
def test_at_the_end_of_a_passage_one_leaf_lies_flush_with_the_room(written):
    (door,) = first(written(["#######", "####..#", "#..S..#", "####..#", "#######"])).barriers
    assert door.points == ((4, 2), (4, 3))


@pytest.mark.parametrize("grid", [None, "10ft"])
def test_the_two_leaves_are_one_door(grid):
    near, far = barriers = first(donjon(TWO_ROOMS), grid=grid).barriers
    assert (leaves_of(near, barriers), leaves_of(far, barriers)) == ([near, far], [far, near])


def test_opening_either_leaf_opens_the_way():
    game = start(read(text_map(TWO_ROOMS)))
    game.do({"action": "edit", "creatures": [Creature("Elf", (1, 2), side="party"), Creature("Orc", (5, 2))]})
    assert not game.can_see("Elf", "Orc")
    game.do("open D3")
    assert game.can_see("Elf", "Orc")


def test_no_secret_door_of_a_real_dungeon_leaves_a_niche(real_maps):
    checked = 0
    for path in [*real_maps.glob("donjon/*"), *real_maps.glob("watabou/*")]:
        (scene,) = read_setup(path).scenes
        rock = Raster.of_boxes(scene.floor.solids)
        for door in (barrier for barrier in scene.barriers if barrier.kind == "secret door"):
            (x, y), (x1, y1) = door.points
            run, rise = x1 - x, y1 - y

            def is_passage(step, x=x, y=y, run=run, rise=rise, rock=rock):
                return all(
                    rock.at(x + step * rise + way * run, y + step * run + way * rise) for way in (-1, 1)
                )

            niches = is_passage(0) and not is_passage(1), is_passage(-1) and not is_passage(-2)
            assert sum(niches) < len(leaves_of(door, scene.barriers)), (path.name, door)
            checked += 1
    assert checked
