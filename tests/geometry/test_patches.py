import numpy as np
import pytest
import shapely

from gloam.geometry import Walls
from gloam.geometry.lattice import UNIT
from gloam.geometry.sight.fields import field_of_view
from gloam.geometry.sight.patches import Patch, patches, seen_patches
from gloam.geometry.sight.sample_points import SAMPLE_X, SAMPLE_Y
from tests.geometry.tangles import all_squares, box, ring, tangle

SAMPLES = np.array([SAMPLE_X, SAMPLE_Y]).T / UNIT


def shown(walls, origin):
    rows = seen_patches(walls, [origin], field_of_view(walls, [origin]))
    return rows.tolist(), patches(walls, rows)


def test_g2_a_wall_through_a_square_cuts_its_patch():
    walls = Walls([(2.75, 0, 2.75, 9)], size=(9, 9))
    assert patches(walls, [(2, 3, 0), (2, 3, 2)]) == [
        Patch(((2, 3), (2.75, 3), (2.75, 4), (2, 4)), ((0, 2.75, 3, 2.75, 4),)),
        Patch(((2.75, 3), (3, 3), (3, 4), (2.75, 4)), ((0, 2.75, 4, 2.75, 3),)),
    ]


def test_walls_along_the_edge_are_faces_of_a_whole_square():
    segments = [(3, 0, 3, 9), (3, 3.25, 3, 3.5), (2, 3, 1, 2), (3, 3.7, 5, 3.7), (0, 4, 9, 4)]
    walls = Walls(segments, costs=[(2, 2), (1, 0), (2, 2), (2, 2), (0, 0)], size=(9, 9))
    assert patches(walls, [(2, 3, 0)]) == [Patch((), ((0, 3, 3, 3, 4), (1, 3, 3.25, 3, 3.5)))]


def test_the_floor_up_to_a_cave_wall_is_shown_and_the_rock_is_not():
    rows, found = shown(Walls(box(0.7, 0.7, 4.3, 3.3), size=(6, 5)), (2, 2))
    assert rows == sorted(rows)
    assert all(slot > 0 for _, _, slot in rows)
    assert sum(shapely.Polygon(patch.outline).area for patch in found) == pytest.approx(3.6 * 2.6 - 6)


def test_seen_patches_follow_their_definition():
    for seed in range(40):
        rng, walls = tangle(seed)
        solid = walls.with_costs(np.repeat(walls.costs.any(1)[:, None] * 2, 2, 1))
        pieces, owners = walls.pieces()
        lines = shapely.multilinestrings(
            (pieces[solid.costs[owners, 0] > 0] * UNIT).round().reshape(-1, 2, 2)
        )
        origin = rng.integers(0, 8, 2)
        if shapely.box(*origin * UNIT, *(origin + 1) * UNIT).intersects(lines):
            continue
        seen = field_of_view(walls, [origin])
        expected = []
        for square in all_squares():
            if seen.at(*square) and shapely.box(*square * UNIT, *(square + 1) * UNIT).intersects(lines):
                expected.append([*square, 0])
            beside = seen.squares()[np.abs(seen.squares() - square).max(1) == 1] + 0.5
            leaders, shown = [0], set()
            for slot in range(1, 9):
                point = square + SAMPLES[slot]
                asked = (
                    (solid, square + SAMPLES[leaders]),
                    (solid, beside),
                    (walls, origin + SAMPLES[:5]),
                )
                fellows, joined, sighted = (
                    w.clear(eyes, np.full(np.shape(eyes), point)) for w, eyes in asked
                )
                if not fellows.any():
                    leaders.append(slot)
                if joined.any() and sighted.any():
                    shown.add(leaders[fellows.argmax()] if fellows.any() else slot)
            expected += [[*square, slot] for slot in sorted(shown - {0})]
        assert seen_patches(walls, [origin], seen).tolist() == expected, seed


def test_squares_show_together_just_what_they_show_apart():
    for seed in range(40):
        rng, walls = tangle(seed)
        origin = rng.integers(0, 8, (1, 2))
        seen = field_of_view(walls, origin)
        half = rng.random(seen.cells.shape) < 0.5
        whole, one, other = (
            {*map(tuple, seen_patches(walls, origin, seen._replace(cells=seen.cells & part)).tolist())}
            for part in (True, half, ~half)
        )
        assert whole == one | other, seed


def test_a_patch_is_what_its_sample_point_sees_of_the_square():
    for seed in range(60):
        rng, walls = tangle(seed, plain=True, count=30)
        rows = np.column_stack([rng.integers(0, 8, (10, 2)), rng.integers(0, 9, 10)])
        for (x, y, slot), patch in zip(rows, patches(walls, rows), strict=True):
            sample = SAMPLES[slot] + (x, y)
            view = shapely.make_valid(shapely.Polygon(walls.polygon(sample)))
            area = shapely.Polygon(patch.outline).area if patch.outline else 1
            assert area == pytest.approx(view.intersection(shapely.box(x, y, x + 1, y + 1)).area, abs=3e-4)
            for segment, x0, y0, x1, y1 in patch.faces:
                wall = shapely.LineString(walls.segments[segment].reshape(2, 2))
                assert shapely.distance(wall, shapely.points([(x0, y0), (x1, y1)])).max() < 1e-4
                assert (x1 - x0) * (sample[1] - y0) - (y1 - y0) * (sample[0] - x0) > -2e-4


def test_walls_behind_a_room_leave_no_trace():
    for seed in range(150):
        rng = np.random.default_rng(seed)
        angles = (np.arange(9) + rng.uniform(0, 0.7, 9)) * 2 * np.pi / 9
        corners = 5 + rng.uniform(2, 4, (9, 1)) * np.stack([np.cos(angles), np.sin(angles)], 1)
        room = np.array(ring(*(corners if seed % 2 else np.round(corners * 32) / 32).tolist()))
        shares = rng.choice([0, 0.5, *rng.uniform(0, 1, 8)], (3, 9, 1))
        feet = (room[:, :2] + shares * (room[:, 2:] - room[:, :2])).reshape(-1, 2)
        behind = np.hstack([feet, 5 + (feet - 5) * 1.2])
        beyond = np.hstack([5 + (room[:, :2] - 5) * 1.05, 5 + (room[:, 2:] - 5) * 1.1])
        bare, built = Walls(room, size=(10, 10)), Walls(np.vstack([room, behind, beyond]), size=(10, 10))
        assert shown(bare, (4, 5)) == shown(built, (4, 5)), seed
