import random
from dataclasses import replace

import pytest
import shapely

from gloam.formats.shared.mending import close_gaps
from gloam.scene import Barrier


def walls(*lines):
    return [Barrier(tuple(points)) for points in lines]


def rooms(barriers):
    """How many regions the barriers enclose, once lines a hair apart count as joined."""
    lines = shapely.MultiLineString([barrier.points for barrier in barriers]).buffer(2e-6)
    holes = [ring for part in shapely.get_parts(lines) for ring in part.interiors]
    return sum(shapely.Polygon(ring).area > 1 for ring in holes)


@pytest.mark.parametrize(("gap", "closed"), [(0.004, 1), (0.03, 1), (0.04, 0), (0.25, 0)])
def test_a_hairline_gap_is_closed_and_a_slit_is_kept(gap, closed):
    mended, count = close_gaps(walls([(0, 0), (5, 0), (5, 2)], [(5, 2 + gap), (5, 5), (0, 5), (0, 0)]))
    assert (count, rooms(mended)) == (closed, closed)


def test_an_end_is_run_on_to_a_slanted_wall():
    mended, _ = close_gaps(walls([(0, 0), (9, 1), (9, 6), (0, 6), (0, 0)], [(4, 6), (4, 4 / 9 + 0.02)]))
    assert rooms(mended) == 2


def test_a_door_that_falls_short_grows_and_stays_one_leaf():
    door = Barrier(((5, 2.01), (5, 2.98)), "door")
    mended, _ = close_gaps([*walls([(5, 0), (5, 2)], [(5, 3), (5, 5)]), door])
    assert mended == [*walls([(5, 0), (5, 2)], [(5, 3), (5, 5)]), Barrier(((5, 2), (5, 3)), "door")]


def test_a_mended_barrier_keeps_its_settings():
    pane = Barrier(((5, 2.01), (5, 3)), "window", sight="proximity", sight_distance=2, cover="partial")
    mended, _ = close_gaps([*walls([(5, 0), (5, 2)]), pane])
    assert mended[1] == replace(pane, points=((5, 2), (5, 3)))


def test_two_corners_that_just_miss_are_joined():
    mended, _ = close_gaps(
        walls([(0, 0), (3, 3), (0, 6), (-4, 6), (-4, -2), (6, -2), (6, 0), (3.02, 3), (6, 6)])
    )
    assert rooms(mended) == 1


def test_a_finely_drawn_curve_is_left_alone():
    curve = walls([(i / 100, (i / 100) ** 2) for i in range(100)])
    assert close_gaps(curve) == (curve, 0)


@pytest.mark.parametrize("seed", range(20))
def test_shakily_drawn_rooms_are_all_closed_and_stay_as_they_are(seed):
    rng = random.Random(seed)

    def near(x, y):
        return x + rng.uniform(-0.01, 0.01), y + rng.uniform(-0.01, 0.01)

    sides = [((x, y), (x + 2, y)) for x in (0, 2, 4) for y in (0, 2, 4, 6)]
    sides += [(a[::-1], b[::-1]) for a, b in sides]
    mended, _ = close_gaps(walls(*([near(*a), near(*b)] for a, b in sides)))
    assert rooms(mended) == 9
    assert close_gaps(mended) == (mended, 0)
