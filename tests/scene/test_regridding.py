import math
import random

import pytest

from gloam.errors import RefusedError
from gloam.geometry.raster import Raster
from gloam.scene import Area, Barrier, Creature, Floor, Item, Scene
from gloam.scene.regridding import Regridding


def regridded(scene, scale, ranges=1):
    size = math.ceil(scene.floor.width * scale), math.ceil(scene.floor.height * scale)
    return Regridding((scale, scale), (0, 0), size, ranges).scene(scene)


@pytest.mark.parametrize("seed", range(20))
def test_no_rock_is_dropped_and_no_creature_is_stacked_or_buried(seed):
    rng = random.Random(seed)
    scale, squares = (
        rng.uniform(0.35, 1.5),
        rng.sample([(x, y) for x in range(0, 24, 2) for y in range(0, 12, 2)], 18),
    )
    rock = tuple((*square, 1, 1) for square in squares[:8])
    creatures = tuple(
        Creature(f"Orc {n}", at, size=rng.choice([1, 1, 2])) for n, at in enumerate(squares[8:])
    )
    scene = regridded(Scene(Floor("", 24, 24, rock), creatures=creatures), scale)
    solid = Raster.of_boxes(scene.floor.solids)
    assert all(solid.at(int((x + 0.5) * scale), int((y + 0.5) * scale)) for x, y, _, _ in rock)
    taken = [square for creature in scene.creatures for square in creature.squares]
    assert len(set(taken)) == len(taken) and not any(solid.at(*square) for square in taken)


def test_a_thin_line_of_rock_or_fog_stays_whole():
    scene = regridded(
        Scene(Floor("", 8, 4, ((2, 0, 1, 4),)), areas=(Area("fog", boxes=((6, 0, 1, 4),)),)), 0.5
    )
    assert (scene.floor.solids, scene.areas[0].boxes) == (
        ((1, 0, 1, 1), (1, 1, 1, 1)),
        ((3, 0, 1, 1), (3, 1, 1, 1)),
    )


def test_a_creature_that_must_move_stays_on_its_side_of_a_wall():
    crowd = tuple(Creature(f"Orc {n}", (4 + n % 2, n // 2)) for n in range(4))
    scene = regridded(Scene(Floor("", 6, 12), (Barrier(((4, 0), (4, 12))),), creatures=crowd), 0.5)
    assert [creature.at for creature in scene.creatures] == [(2, 0), (2, 1), (2, 2), (2, 3)]


def test_a_grid_with_too_few_squares_is_refused():
    with pytest.raises(RefusedError, match="no room for Orc"):
        regridded(Scene(Floor("", 2, 2), creatures=(Creature("Elf"), Creature("Orc", (1, 1)))), 0.5)


def test_larger_cells_stretch_the_maps_own_lights_and_not_a_torch():
    lights = Item(point=(1, 1), bright=1, dim=2), Item("torch", point=(1, 1), bright=1, dim=2)
    assert [item.dim for item in regridded(Scene(Floor("", 4, 4), items=lights), 2, 2).items] == [4, 2]
