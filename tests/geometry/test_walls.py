"""The rules and the reported cases that `Walls` decides, and its bad input."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np
import pytest

from gloam.errors import InputError, LimitError
from gloam.geometry import Raster, Walls
from gloam.geometry.lattice import UNIT
from tests.geometry.wall_scenes import SQUARES, cover, degenerate, every_pair, solid

TERRAIN, WALL, ABSENT = (1, 1), (2, 2), (0, 0)
COVER = {
    "behind a pillar": (solid(3, 2), (0, 2), (4, 2), "total", "total"),
    "past a pillar": (solid(3, 2), (0, 1), (4, 2), "partial", "none"),
    "corridor": (solid(0, 0, 8, 1), (1, 0), (7, 0), "none", "none"),
    "diagonal pillars": (solid(2, 1) + solid(1, 2), (1, 1), (2, 2), "total", "total"),
    "either side of a wall": ([(5, 0, 5, 10)], (4, 4), (5, 4), "total", "total"),
    "through a T-joint": ([(5, 0, 5, 5), (5, 5, 5, 10), (5, 5, 10, 5)], (2, 2), (7, 7), "total", "total"),
    "at a wall's end": ([(5, 0, 5, 4.8)], (4, 4), (7, 5), "none", "partial"),
    "arrow slit": ([(5, 0, 5, 4.25), (5, 4.75, 5, 10)], (0, 4), (5, 4), "superior", "superior"),
    "in a doorway": ([(5, 0, 5, 4), (5, 5, 5, 10)], (4, 4), (8, 6), "none", "partial"),
    "wall clips the squares": ([(0, 0.3, 9, 0.1)], (1, 0), (7, 0), "none", "none"),
    "round a corner": (solid(1, 0) + solid(1, 1), (0, 1), (5, 2), "none", "partial"),
}


def upright(x):
    """A long wall that runs down the map, so that its right is the west."""
    return x, -20, x, 20


def everywhere(width, height):
    return Raster(0, 0, np.ones((width, height), bool))


@pytest.mark.parametrize(("segments", "a", "b", "there", "back"), COVER.values(), ids=COVER)
def test_g5_cover(segments, a, b, there, back):
    walls = Walls(segments)
    assert (cover(walls, a, b), cover(walls, b, a)) == (there, back)


def test_g1_a_square_covers_x_to_x_plus_one():
    assert Walls([]).corners((2, 1)).tolist() == [[2, 1], [3, 1], [2, 2], [3, 2]]


def test_g2_a_corner_is_drawn_back_along_its_diagonal():
    assert Walls([upright(0.8)]).corners((0, 0)).tolist() == [[0, 0], [0.8, 0.2], [0, 1], [0.8, 0.8]]


def test_g2_a_corner_between_lattice_points_stays_on_the_centres_side():
    x, y = Walls([(0, 0.3, 9, 0.1)]).corners((1, 0))[0]
    assert 0 < y - (0.3 - x * 0.2 / 9) < 10 / UNIT


def test_g2_a_wall_that_clips_a_square_leaks_nothing():
    walls = Walls([upright(5.2)])
    assert (cover(walls, (2, 0), (5, 0)), cover(walls, (8, 0), (5, 0))) == ("total", "none")


@pytest.mark.parametrize(
    ("wall", "own_side", "other_side"),
    [
        (upright(5.5), (7, 5), (3, 5)),
        ((0, 5.5, 11, 5.5), (5, 7), (5, 3)),
        ((-0.5, 3.5, 11.5, 7.5), (5, 7), (5, 3)),
    ],
    ids=["upright", "level", "along the nudge"],
)
def test_g2_a_centre_on_a_wall_is_on_one_side(wall, own_side, other_side):
    assert Walls([wall]).line_of_sight((5, 5), [own_side, other_side]).tolist() == [True, False]


def test_g3_a_patch_between_the_corners_and_the_centre_is_enough():
    walls = Walls([(5, -9, 5, 4.2), (5, 4.21, 5, 19)])
    assert not walls.clear((0.5, 4.5), [(5.5, 4.5), (5.01, 4.01), (5.99, 4.01), (5.01, 4.99)]).any()
    assert walls.line_of_sight((0, 4), (5, 4))[0]


def test_g3_a_line_that_only_touches_is_not_sight():
    """The centre line grazes the ends of three walls, which between them hide all else."""
    outer = [(2, 0.5, 2, 9), (4, 0.5, 4, 9)]
    assert not Walls([*outer, (3, -9, 3, 0.5)]).line_of_sight((0, 0), (6, 0))[0]
    assert Walls([*outer, (3, -9, 3, 0.499)]).line_of_sight((0, 0), (6, 0))[0]


def test_g3_sight_need_not_be_mutual():
    walls = Walls([(5, -9, 5, 4.25), (5, 4.3, 5, 19)])
    assert walls.line_of_sight([(0, 4), (5, 4)], [(5, 4), (0, 4)]).tolist() == [True, False]


def test_g4_grazing_is_clear_and_a_joint_is_blocked():
    def top_line_is_blocked(*segments):
        return bool(Walls(segments).corner_lines((0, 0), (6, 0))[0] & 1)

    assert not top_line_is_blocked((3, 0, 3, -2))
    assert not top_line_is_blocked((2, 0, 4, 0))
    assert not top_line_is_blocked((2, 0, 2, -2), (4, 0, 4, 2))
    assert top_line_is_blocked((3, 0, 3, -2), (3, 0, 4, 2))
    assert top_line_is_blocked((2, 0, 2, -2), (2, 0, 4, 0), (4, 0, 4, 2))


def test_g5_straight_behind_a_pillar_only_two_lines_are_blocked():
    assert Walls(solid(3, 2)).blocked_lines([(0, 2), (4, 2)]).tolist() == [[0, 2], [2, 0]]


def test_g5_the_row_is_the_attacker():
    assert Walls(solid(3, 2)).blocked_lines([(0, 1), (4, 2)]).tolist() == [[0, 2], [0, 0]]


@pytest.mark.parametrize(
    ("segments", "costs", "eastward", "westward"),
    [
        pytest.param([upright(3)], [TERRAIN], "none", "none", id="one terrain wall"),
        pytest.param([upright(3), upright(4)], [TERRAIN] * 2, "total", "total", id="two terrain walls"),
        pytest.param([upright(3), (3, 9, 3, -5)], [TERRAIN] * 2, "none", "none", id="overlapping terrain"),
        pytest.param([(3, -9, 3, 0), (3, 0, 4, 9)], [TERRAIN] * 2, "none", "none", id="a joint in terrain"),
        pytest.param([upright(3), upright(3)], [TERRAIN, WALL], "total", "total", id="terrain on a wall"),
        pytest.param([upright(3)], [(2, 0)], "none", "total", id="one way"),
        pytest.param([upright(3), upright(4)], [(2, 0), (0, 2)], "total", "total", id="opposed ways"),
        pytest.param([upright(3), upright(4)], [(1, 0), TERRAIN], "none", "total", id="one-way terrain"),
        pytest.param([upright(3)], [ABSENT], "none", "none", id="absent"),
    ],
)
def test_g6_a_line_takes_its_cheapest_way(segments, costs, eastward, westward):
    walls = Walls(segments, costs=costs)
    assert (cover(walls, (0, 0), (6, 0)), cover(walls, (6, 0), (0, 0))) == (eastward, westward)
    rays = walls.clear([(0.5, 0), (6.5, 0)], [(6.5, 0), (0.5, 0)])
    assert rays.tolist() == [eastward == "none", westward == "none"]


@pytest.mark.parametrize(("cost", "right"), [(TERRAIN, 0.8), ((0, 2), 0.8), (ABSENT, 1)])
def test_g6_any_cost_bounds_a_space(cost, right):
    assert Walls([upright(0.8)], costs=[cost]).corners((0, 0))[1, 0] == right


def test_a_torch_on_a_wall_lights_one_side():
    lit = Walls([(5, 0, 5, 10)]).unshadowed([(4.5, 4.5)], everywhere(10, 10)).cells
    assert lit[5:].all()
    assert not lit[:5].any()


def test_a_slit_of_a_quarter_square_lets_sight_through():
    assert Walls([(5, 0, 5, 4.4), (5, 4.65, 5, 10)]).line_of_sight((0, 4), (9, 4))[0]


def test_a_huge_creature_is_seen_though_its_corners_and_centre_are_hidden():
    walls = Walls([(5, 0, 5, 5), (5, 6, 5, 20)])
    assert not walls.clear((0.5, 5.5), [(6, 4), (12, 4), (6, 10), (12, 10), (9, 7)]).any()
    assert walls.line_of_sight((0, 5), list(product(range(6, 12), range(4, 10)))).any()


def test_an_opened_door_is_seen_through_at_once_and_the_shut_one_still_is_not():
    shut = Walls([(5, -9, 5, 4), (5, 4, 5, 5), (5, 5, 5, 19)])
    assert cover(shut, (2, 4), (8, 4)) == "total"
    opened = shut.with_costs([WALL, ABSENT, WALL])
    assert (cover(opened, (2, 4), (8, 4)), cover(shut, (2, 4), (8, 4))) == ("none", "total")
    assert opened.grid.items is shut.grid.items


def test_l3_a_square_with_a_clear_corner_but_no_sight_is_in_shadow():
    walls = Walls([(1, -9, 1, 0), (1, 0.001, 1, 9)])
    assert walls.blocked_lines([(0, 0), (3, 0)])[0, 1] == 0
    assert not walls.line_of_sight((0, 0), (3, 0))[0]
    assert not walls.unshadowed([(0, 0)], everywhere(4, 1)).at(3, 0)


def test_p2_losses_add_and_a_wall_stops_all():
    walls = Walls([upright(2), upright(4), upright(6)])
    least = walls.least_loss([(0, 0)], everywhere(8, 1), [0, 1, -1], [50, 10])
    assert least.cells[:, 0].tolist() == [0, 0, 50, 50, 60, 60, 255, 255]


def test_p2_many_openings_in_a_row_take_no_long_search():
    windows = [upright(x) for x in range(1, 21)]
    bystanders = [(x + 0.3, 0, x + 0.4, -1) for x in range(40)] + [(x, 1, x + 1, 1) for x in range(40)]
    walls = Walls(windows + bystanders)
    assert walls.least_loss([(0, 0)], everywhere(22, 1), np.arange(100), np.full(100, 10)).at(21, 0) == 200


def test_blockers_come_nearest_first_and_leave_out_what_is_only_grazed():
    walls = Walls([upright(4), upright(2), (0, 0, 0, 1), (20, 0, 20, 1)])
    assert walls.blockers((0, 0), (6, 0)) == [1, 0]
    assert walls.blockers((6, 0), (0, 0)) == [0, 1]
    assert walls.blockers((0, 0), (1, 0)) == []


def test_blockers_name_a_wall_beside_the_centre_line():
    assert Walls([(9, 9, 9, 10), (5, 0, 5, 4.3)]).blockers((0, 4), (8, 4)) == [1]


def test_crossed_lists_each_present_segment_once_nearest_first():
    segments = [upright(4), upright(2), upright(3), (1, 0, 1.5, 0), (2, 0, 2.5, 3)]
    walls = Walls(segments, costs=[WALL, (2, 0), ABSENT, TERRAIN, WALL])
    assert walls.crossed((0, 0), (6, 0)) == [3, 1, 4, 0]
    assert Walls([upright(x / 2) for x in range(600, 0, -1)]).crossed((0, 0), (301, 0)) == [
        *range(599, -1, -1)
    ]


def test_pieces_are_split_at_joints_and_drop_points():
    pieces, sources = Walls([(0, 0, 4, 0), (7, 7, 7, 7), (1, 0, 1, 2)]).pieces()
    assert pieces.tolist() == [[0, 0, 1, 0], [1, 0, 4, 0], [1, 0, 1, 2]]
    assert sources.tolist() == [0, 0, 2]


def test_the_size_holds_the_segments_unless_stated():
    assert (Walls([(-2, 0, 3.2, 7)]).size, Walls([]).size, Walls([], size=(8, 9)).size) == (
        (4, 7),
        (1, 1),
        (8, 9),
    )


def test_walls_keep_their_own_copy_of_any_kind_of_array():
    segments, costs = (
        np.asfortranarray([upright(3), upright(9)], np.float32),
        np.array([WALL, WALL], np.uint8),
    )
    walls = Walls(segments, costs=costs)
    segments[:], costs[:] = 0, 0
    assert not walls.line_of_sight(np.broadcast_to([0.0, 0.0], (2, 2)), np.array([[6, 7], [0, 0]]).T).any()
    assert walls.segments.tolist() == [list(upright(3)), list(upright(9))]
    assert Walls(walls.segments, costs=walls.costs).costs.tolist() == [[2, 2], [2, 2]]


def test_no_squares_give_no_answers():
    walls = Walls([upright(3)])
    assert walls.sightlines([], [])[1].shape == (0,)
    assert walls.blocked_lines([]).shape == (0, 0)
    assert not walls.unshadowed([], everywhere(2, 2)).cells.any()
    assert walls.unshadowed([(0, 0)], everywhere(0, 0)).cells.shape == (0, 0)


def test_very_many_long_walls_share_larger_buckets():
    heights = np.arange(13_000) / 26 + 500
    fence = np.stack([0 * heights, heights, 0 * heights + 1000, heights], axis=1)
    segments, costs = degenerate(2)
    walls = Walls(np.vstack([segments, fence]), costs=np.vstack([costs, np.full((len(fence), 2), 2)]))
    assert walls.grid.shift > 0
    pairs = every_pair(SQUARES)
    assert np.array_equal(walls.sightlines(*pairs), Walls(segments, costs=costs).sightlines(*pairs))
    assert walls.line_of_sight((3, 499), [(900, 499), (900, 500)]).tolist() == [True, False]


def test_threads_share_one_set_of_walls():
    segments, costs = degenerate(5)
    walls, pairs = Walls(segments, costs=costs), every_pair(SQUARES)

    def ask(_):
        least = walls.least_loss([(2, 2)], everywhere(6, 6), np.arange(len(costs)) % 3, [10, 20, 50])
        return least.cells.tolist(), walls.sightlines(*pairs)[1].tolist()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, range(20))) == [ask(0)] * 20


def test_rasters_do_not_import_numba():
    code = "import sys; from gloam.geometry import Raster; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(
    ("mistake", "error", "words"),
    [
        (lambda: Walls([(0, 0, 1)]), InputError, r"shape \(n, 4\)"),
        (lambda: Walls([(0, 0, 1, 1), (0, 0)]), InputError, "rows of 4"),
        (lambda: Walls("walls"), InputError, "must be numbers"),
        (lambda: Walls(None), InputError, "shape"),
        (lambda: Walls([(0, 0, 1, 1), (0, np.nan, 1, 1)]), InputError, "Row 1 .* not a finite number"),
        (lambda: Walls([(0, 0, np.inf, 1)]), InputError, "not a finite number"),
        (lambda: Walls([(0, 0, 1e300, 1)]), LimitError, "1,000 squares"),
        (lambda: Walls(np.broadcast_to(0.0, (10**10, 4))), LimitError, "200,000"),
        (lambda: Walls([(0, 0, 1, 1)], costs=[(2, 3)]), InputError, "costs"),
        (lambda: Walls([(0, 0, 1, 1)], costs=[(258, 2)]), InputError, "costs"),
        (lambda: Walls([(0, 0, 1, 1)]).with_costs([WALL, WALL]), InputError, "costs"),
        (lambda: Walls([], size=(0, 4)), InputError, "size"),
        (lambda: Walls([], size=(2.5, 4)), InputError, "size"),
        (lambda: Walls([], size=(1001, 4)), LimitError, "1,000"),
        (lambda: Walls([]).line_of_sight([(0, 0)] * 2, [(0, 0)] * 3), InputError, "2 and 3"),
        (lambda: Walls([]).blocked_lines([(0, np.nan)]), InputError, "not a finite number"),
        (lambda: Walls([]).blocked_lines(np.zeros((10**5, 2))), LimitError, "squares in one table"),
        (lambda: Walls([]).corners([(0, 0), (1, 1)]), InputError, "one pair"),
        (lambda: Walls([]).clear((0, 0), (5000, 0)), LimitError, "5000"),
        (lambda: Walls([]).unshadowed([(0, 0)], Raster(9000, 0, np.ones((1, 1)))), LimitError, "squares"),
        (
            lambda: Walls([(0, 0, 1, 1)]).least_loss([(0, 0)], everywhere(1, 1), [1], [10]),
            InputError,
            "groups",
        ),
        (
            lambda: Walls([(0, 0, 1, 1)]).least_loss([(0, 0)], everywhere(1, 1), [0], [-1]),
            InputError,
            "losses",
        ),
    ],
)
def test_bad_input_is_named(mistake, error, words):
    with pytest.raises(error, match=words):
        mistake()
