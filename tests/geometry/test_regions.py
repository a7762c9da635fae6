import numpy as np
import shapely

from gloam.geometry import Raster, Walls
from gloam.geometry.regions import fill, lines_through, lines_through_boxes, outline
from gloam.geometry.rooms import Rooms
from tests.geometry.tangles import SIZE, all_squares, box, ring, tangle

CORNERS = np.array([(0, 0), (1, 0), (0, 1), (1, 1)])


def shape_of(region):
    return shapely.union_all([shapely.box(x, y, x + 1, y + 1) for x, y in region.squares()])


def plain_lines(a, b, shape):
    ends = [(p, q) for p in a + CORNERS for q in b + CORNERS]
    lines = [shapely.Point(p) if (p == q).all() else shapely.LineString([p, q]) for p, q in ends]
    return int(shapely.relate_pattern(lines, shape, "T********") @ (1 << np.arange(16)))


def test_o1_a_line_along_the_outer_edge_does_not_count():
    thicket = Raster.of_boxes([(0, 1, 9, 2)])
    assert lines_through([(0, 0), (0, 1)], [(8, 0), (8, 1)], thicket).tolist() == [0, 0xFFCC]
    assert lines_through((0, 0), [(8, 0), (5, 0)], thicket).tolist() == [0, 0]


def test_o1_a_line_between_two_squares_that_meet_at_a_corner_does_not_count():
    region = Raster.of_boxes([(2, 1, 1, 1), (1, 2, 1, 1)])
    assert not lines_through([(0, 0)], [(4, 4)], region)[0] & 1


def test_o1_lines_agree_with_polygon_arithmetic():
    for seed in range(25):
        rng = np.random.default_rng(seed)
        region = Raster(1, 2, rng.random((4, 3)) < 0.6)
        a, b = rng.integers(0, 6, (2, 20, 2))
        shape = shape_of(region)
        assert lines_through(a, b, region).tolist() == [
            plain_lines(*pair, shape) for pair in zip(a, b, strict=True)
        ]


def test_lines_through_boxes_are_those_through_each_as_a_region():
    rng = np.random.default_rng(0)
    a, b = rng.integers(0, 9, (2, 300, 2))
    boxes = np.hstack([rng.integers(0, 8, (12, 2)), rng.integers(1, 4, (12, 2))])
    rows, which, lines = lines_through_boxes(a, b, boxes)
    found = np.zeros((12, 300), np.uint16)
    found[which, rows] = lines
    assert lines.all()
    assert (found == [lines_through(a, b, Raster.of_boxes([tuple(each)])) for each in boxes]).all()


def test_an_outline_is_the_boundary_in_long_runs():
    assert sorted(outline(Raster.of_boxes([(2, 3, 4, 2)])).tolist()) == [
        [2, 3, 2, 5],
        [2, 3, 6, 3],
        [2, 5, 6, 5],
        [6, 3, 6, 5],
    ]
    mask = Raster(-1, 2, np.random.default_rng(0).random((7, 6)) < 0.5)
    assert shapely.multilinestrings(outline(mask).reshape(-1, 2, 2)).equals(shape_of(mask).boundary)
    assert outline(Raster.zeros((0, 0, 0, 0))).shape == (0, 4)


def test_a_filled_polygon_holds_the_centres_inside_it():
    for seed in range(30):
        corners = np.random.default_rng(seed).uniform(-2, 11, (5, 2))
        inside = shapely.contains_xy(shapely.Polygon(corners), *(all_squares() + 0.5).T)
        assert fill(corners, (0, 0, *SIZE)).squares().tolist() == all_squares()[inside].tolist()


def test_l2_walls_close_a_room_and_a_slit_leaves_it_open():
    walls = [(1, 1, 5, 1), (5, 1, 5, 4), (5, 4, 1, 4)]
    closed = Rooms(Walls([*walls, (1, 4, 1, 1)], size=(7, 6)))
    assert (closed.count, closed.labels.sum(), closed.labels[1:5, 1:4].min()) == (1, 12, 1)
    slit = Rooms(Walls([*walls, (1, 4, 1, 1.25)], size=(7, 6)))
    assert (slit.count, slit.labels.any(), slit.sides([0])) == (0, False, [set()])


def test_l2_open_ground_and_absent_walls_make_no_room():
    assert Rooms(Walls([], size=(3, 2))).labels.tolist() == [[0, 0]] * 3
    assert Rooms(Walls(box(0, 0, 2, 2), costs=[(2, 2)] * 3 + [(0, 0)])).count == 0


def test_l2_a_window_borders_each_room_along_it():
    window = (0, 1, 6, 1)
    rooms = Rooms(Walls([*box(0, 1, 6, 4), (3, 0.5, 3, 4), window, (1, 1, 2, 1), (4, 2, 5, 2)], size=(7, 5)))
    west, east = rooms.labels[1, 2], rooms.labels[4, 2]
    assert rooms.sides([5, 6, 4, 7]) == [{(0, west), (0, east)}, {(0, west)}, {(1, 2)}, set()]


def test_l2_a_room_may_hold_no_centre_or_lie_within_another():
    rooms = Rooms(Walls([*box(0, 0, 6, 6), *box(2, 2, 2.25, 4)]))
    hall = rooms.labels[0, 0]
    assert (rooms.count, (rooms.labels == hall).all(), rooms.sides([4])) == (2, True, [{(1, 2)}])


def test_l2_a_slanted_t_joint_closes_a_room():
    for seed in range(30):
        rng = np.random.default_rng(seed)
        a, b = rng.uniform((0, 0), (1, 1)), rng.uniform((7, 0), (8, 1))
        feet = [(a + share * (b - a)).tolist() for share in (0.13, 0.77)]
        assert Rooms(Walls([(*a, *b), *ring(feet[0], (4, 7), feet[1])[:2]])).count == 1


def test_l2_squares_whose_centres_see_each_other_share_a_room():
    squares = all_squares()
    a, b = np.repeat(squares, len(squares), 0), np.tile(squares, (len(squares), 1))
    for seed in range(40):
        _, walls = tangle(seed, plain=True, count=40)
        labels = Rooms(walls).labels
        clear = walls.clear(a + 0.5, b + 0.5)
        assert (labels[*a.T] == labels[*b.T])[clear].all(), seed
