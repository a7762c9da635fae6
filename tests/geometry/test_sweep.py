from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import shapely

from benchmarks import maps
from gloam.errors import InputError, LimitError
from gloam.geometry import Walls
from gloam.geometry.sight.fields import field_of_view
from tests.geometry.tangles import SIZE, all_squares, box, ring, tangle


def area(corners):
    x, y = corners.T
    return (x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2


def plain_view(walls, eye):
    """The map less each wall's shadow."""
    shadows = []
    for a, b in walls.pieces()[0].reshape(-1, 2, 2):
        ways = [(end - eye) / np.hypot(*(end - eye)) for end in (b, a)]
        middle = (ways[0] + ways[1]) / np.hypot(*(ways[0] + ways[1]))
        shadows.append(shapely.Polygon([a, b, eye + 99 * ways[0], eye + 99 * middle, eye + 99 * ways[1]]))
    hidden = shapely.union_all(shapely.make_valid(shadows), grid_size=1e-9)
    return shapely.box(0, 0, *walls.size).difference(hidden)


def centres_seen(walls, point):
    centres = all_squares(walls.size) + 0.5
    return walls.clear(np.full(centres.shape, point), centres).reshape(walls.size)


def test_a_room_is_its_four_corners():
    corners = Walls(box(1, 1, 6, 4), size=(9, 9)).polygon((2.5, 2.2))
    assert sorted(corners.tolist()) == [[1, 1], [1, 4], [6, 1], [6, 4]]


def test_open_ground_ends_at_the_map_or_the_circle():
    walls = Walls([], size=(20, 10))
    assert area(walls.polygon((3, 4))) == 200
    assert area(walls.polygon((0, 10))) == pytest.approx(200, abs=1e-4)
    assert area(walls.polygon((-2, 4))) == pytest.approx(220, abs=1e-4)
    assert area(walls.polygon((10, 5), 3)) == pytest.approx(9 * np.pi, rel=1e-3)
    assert area(walls.polygon((10, 5), 0)) == 0
    assert area(walls.polygon((10, 5), float("inf"))) == pytest.approx(200)


def test_walls_with_no_size_grow_to_hold_the_radius():
    walls = Walls([(0, 0, 1, 0)])
    assert walls.squares((5.5, 5.5), 2).sum() == 13
    assert area(walls.polygon((5.5, 5.5), 2)) == pytest.approx(4 * np.pi, rel=1e-3)


@pytest.mark.parametrize(
    ("wall", "seen"), [((4, 0, 4, 10), 60), ((0, 4, 10, 4), 60), ((0, 0, 10, 10), 50), ((0, 8, 8, 0), 68)]
)
def test_g2_an_eye_on_a_wall_sees_one_side_only(wall, seen):
    walls = Walls([wall], size=(10, 10))
    assert area(walls.polygon((4, 4))) == pytest.approx(seen)
    assert area(walls.polygon((4, 4), 2)) == pytest.approx(2 * np.pi, rel=1e-3)


def test_g6_the_view_crosses_one_terrain_wall_however_often_it_is_drawn():
    segments = [(2, 0, 2, 4), (2, 4, 2, 0), (2, 1, 2, 3), (5, 0, 5, 4), (7, 0, 7, 4)]
    walls = Walls(segments, costs=np.ones((5, 2), int), size=(10, 4))
    assert area(walls.polygon((0.5, 2))) == pytest.approx(20)
    assert area(walls.polygon((3.5, 2))) == pytest.approx(28)


def test_g6_a_one_way_wall_is_seen_through_from_one_side():
    walls = Walls([(4, 0, 4, 4)], costs=[(0, 2)], size=(10, 4))
    assert area(walls.polygon((6, 2))) == pytest.approx(40)
    assert area(walls.polygon((2, 2))) == pytest.approx(16)


def test_a_wall_seen_edge_on_stops_the_centres_behind_it():
    seen = Walls([(2.75, 1.5, 3, 1.5)], size=(6, 3)).squares((0.5, 1.5))
    assert np.argwhere(~seen).tolist() == [[3, 1], [4, 1], [5, 1]]


def test_the_polygon_is_the_map_less_the_shadows():
    for seed in range(150):
        rng, walls = tangle(seed, plain=True)
        eye = np.add(np.round(rng.uniform(0, SIZE), 2), (1 / 256, 1 / 128))
        eye = np.minimum(eye, np.array(SIZE) - 1 / 256)
        view = plain_view(walls, eye)
        assert area(walls.polygon(eye)) == pytest.approx(view.area, abs=1e-5), seed
        within = view.intersection(shapely.Point(eye).buffer(3, quad_segs=45))
        assert area(walls.polygon(eye, 3)) == pytest.approx(within.area, abs=4e-3), seed


def test_the_polygon_holds_the_points_that_rays_reach():
    for seed in range(300):
        rng, walls = tangle(seed)
        eye, points = rng.integers(0, 33, 2) / 4, rng.uniform(0, SIZE, (200, 2))
        inside = shapely.contains_xy(shapely.Polygon(walls.polygon(eye)), *points.T)
        assert (inside == walls.clear(np.full(points.shape, eye), points)).all(), seed


def test_squares_are_those_whose_centres_rays_reach():
    for seed in range(600):
        rng, walls = tangle(seed)
        for eye in (*(rng.integers(-2, 20, (3, 2)) / 2), rng.integers(0, 8000, 2) / 900):
            seen = centres_seen(walls, eye)
            assert (walls.squares(eye) == seen).all(), (seed, eye)
            near = (((all_squares() + 0.5 - eye) ** 2).sum(1) <= 9).reshape(SIZE)
            assert (walls.squares(eye, 3) == (seen & near)).all(), (seed, eye)


def test_a_view_of_thousands_of_walls_is_the_same_from_every_thread():
    angles = np.linspace(0, 2 * np.pi, 6000, endpoint=False)
    corners = 30 + (25 + np.arange(6000) % 2 * 0.01)[:, None] * np.stack([np.cos(angles), np.sin(angles)], 1)
    walls = Walls(ring(*corners.tolist()), size=(60, 60))

    def look(turn):
        if turn % 3 == 0:
            return area(walls.polygon((30, 30))) == pytest.approx(area(corners))
        if turn % 3 == 1:
            return (walls.squares((30, 30)) == centres_seen(walls, (30, 30))).all()
        return (
            field_of_view(walls, [(30, 30)]).within((0, 0, 60, 60)).cells == walls.squares((30, 30))
        ).all()

    for first in range(3):
        with ThreadPoolExecutor(3) as pool:
            assert all(pool.map(look, range(first, first + 9)))


@pytest.mark.parametrize(
    ("point", "radius", "error"),
    [
        ((1, float("nan")), 1, InputError),
        ((1, 2, 3), 1, InputError),
        ("A1", 1, InputError),
        ((1e9, 1), 1, LimitError),
        ((1, 1), -1, InputError),
        ((1, 1), float("nan"), InputError),
        ((1, 1), "far", InputError),
    ],
)
def test_a_bad_point_or_radius_is_refused(point, radius, error):
    walls = Walls(box(0, 0, 3, 3))
    for question in (walls.polygon, walls.squares):
        with pytest.raises(error):
            question(point, radius)


def test_g3_the_field_of_view_is_line_of_sight_pair_by_pair():
    squares = all_squares()
    for seed in range(400):
        rng, walls = tangle(seed)
        origins = rng.integers(0, 32, (1 + seed % 2, 2)) / 4 if seed % 3 == 0 else rng.integers(0, 8, (1, 2))
        for reach in (None, seed % 4):
            expected = np.zeros(len(squares), bool)
            for origin in origins:
                near = np.abs(squares - origin).max(1) <= (99 if reach is None else reach)
                expected |= near & walls.line_of_sight(np.full(squares.shape, origin), squares)
            field = field_of_view(walls, origins, reach)
            assert field.squares().tolist() == squares[expected].tolist(), (seed, reach)


@pytest.mark.parametrize("make", [maps.cave, maps.town])
def test_fields_and_squares_agree_with_single_questions_on_whole_maps(make):
    battle_map = make(800)
    walls = Walls(battle_map.all_segments, size=battle_map.size)
    squares = all_squares(walls.size)
    for origin in np.random.default_rng(0).choice(squares, 30):
        in_sight = squares[walls.line_of_sight(origin, squares)]
        assert field_of_view(walls, [origin]).squares().tolist() == in_sight.tolist(), origin
        assert (walls.squares(origin + 0.5) == centres_seen(walls, origin + 0.5)).all(), origin


def test_the_field_of_view_has_a_tight_box():
    walls = Walls(box(500, 600, 504, 603), size=(1000, 1000))
    field = field_of_view(walls, [(501, 601)])
    assert field.box == (500, 600, 4, 3)
    assert field.cells.all()
    assert field_of_view(walls, []).cells.size == 0
