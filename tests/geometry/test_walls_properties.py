"""The kernels against the plain reference, and against themselves on transformed maps."""

import os
from itertools import product

import numpy as np
import pytest

from benchmarks.maps import cave
from gloam.geometry import Raster, Walls
from tests.geometry import reference
from tests.geometry.wall_scenes import SIDE, SQUARES, degenerate, every_pair, loop

SEEDS = range(int(os.environ.get("GLOAM_TEST_SCENES", "45")))
A, B = every_pair(SQUARES)
EVERYWHERE = Raster(0, 0, np.ones((SIDE, SIDE), bool))


def some_pairs(seed, count):
    chosen = np.random.default_rng(seed).choice(len(A), count)
    # Every fourth viewer is a light, which may stand anywhere.
    return A[chosen] + (np.arange(count) % 4 == 0)[:, None] * [0.5, 0.25 * (seed % 3)], B[chosen]


def counts(lines):
    return np.min([np.bitwise_count(lines >> 4 * corner & 15) for corner in range(4)], axis=0)


def rulings(walls, a=A, b=B, corners=(0, 1, 2, 3)):
    """For each pair, its sight and its 16 lines, with the corners taken in this order."""
    lines = walls.corner_lines(a, b)
    return np.stack(
        [walls.line_of_sight(a, b), *(lines >> 4 * i + j & 1 for i in corners for j in corners)], 1
    )


def test_g2_corners_agree_with_the_reference():
    for seed in SEEDS:
        segments, costs = degenerate(seed)
        walls, plain = Walls(segments, costs=costs), reference.walls_of(segments, costs)
        for square in some_pairs(seed, 12)[0].tolist():
            expected = np.array(reference.space(plain, square)[1]) / reference.UNIT
            assert walls.corners(square).tolist() == expected.tolist(), (seed, square)


def test_g3_sight_agrees_with_the_reference():
    answers = []
    for seed in SEEDS:
        segments, costs = degenerate(seed)
        walls, plain = Walls(segments, costs=costs), reference.walls_of(segments, costs)
        # Where one centre sees the other there is little to get wrong.
        a, b = some_pairs(seed, 60)
        hard = ~walls.clear(a + 0.5, b + 0.5)
        for viewer, target in zip(a[hard][:6].tolist(), b[hard][:6].tolist(), strict=True):
            answers.append(reference.line_of_sight(plain, viewer, target))
            assert answers[-1] in (None, walls.line_of_sight(viewer, target)[0]), (seed, viewer, target)
    assert min(answers.count(True), answers.count(False)) > 5 * answers.count(None)


def test_g4_lines_agree_with_the_reference():
    for seed in SEEDS:
        segments, costs = degenerate(seed)
        walls, plain = Walls(segments, costs=costs), reference.walls_of(segments, costs)
        a, b = some_pairs(seed, 16)
        expected = [reference.corner_lines(plain, *pair) for pair in zip(a.tolist(), b.tolist(), strict=True)]
        assert walls.corner_lines(a, b).tolist() == expected, seed


@pytest.mark.parametrize("cost", [(2, 2), (1, 1), (2, 0)], ids=["rock", "terrain", "one way"])
def test_long_chains_of_walls_agree_with_the_reference(cost):
    rng = np.random.default_rng(0)
    segments = cave(300).all_segments
    costs = np.where(rng.random((len(segments), 1)) < 0.05, rng.integers(0, 3, (len(segments), 2)), cost)
    walls = Walls(segments, costs=costs)
    starts, stops = segments[:, :2], segments[:, 2:]
    for a, b in rng.integers(0, walls.size, (len(SEEDS) // 3, 2, 2)):
        near = (np.maximum(starts, stops) >= np.minimum(a, b)) & (
            np.minimum(starts, stops) <= np.maximum(a, b) + 1
        )
        plain = reference.walls_of(segments[near.all(axis=1)], costs[near.all(axis=1)])
        a, b = a.tolist(), b.tolist()
        assert walls.corner_lines(a, b)[0] == reference.corner_lines(plain, a, b), (a, b)
        assert reference.line_of_sight(plain, a, b) in (None, walls.line_of_sight(a, b)[0]), (a, b)
    box = Raster(0, 0, np.ones(walls.size, bool))
    for origin in box.squares()[::17]:
        expected = counts(walls.sightlines(origin, box.squares())[1]) == 0
        assert np.array_equal(walls.unshadowed([origin], box).cells.ravel(), expected), origin


def test_the_batched_questions_agree_with_the_plain_ones():
    for seed in SEEDS:
        segments, costs = degenerate(seed)
        walls = Walls(segments, costs=costs)
        seen, lines = walls.line_of_sight(A, B), walls.corner_lines(A, B)
        assert np.array_equal(walls.sightlines(A, B), [seen, np.where(seen, lines, 0xFFFF)]), seed
        assert np.array_equal(walls.blocked_lines(SQUARES).ravel(), counts(lines)), seed


def test_l3_unshadowed_is_no_cover_from_any_origin():
    for seed in SEEDS:
        rng = np.random.default_rng(seed)
        segments, costs = degenerate(seed)
        walls = Walls(segments, costs=costs)
        for _ in range(6):
            origins = rng.integers(-8, 4 * SIDE + 4, (rng.integers(1, 3), 2)) / 4
            origins = np.floor(origins) if rng.random() < 0.5 else origins
            wanted = Raster(*rng.integers(-3, 3, 2).tolist(), rng.random((9, 10)) < 0.9)
            squares = wanted.squares()
            expected = np.any(
                [counts(walls.sightlines(origin, squares)[1]) == 0 for origin in origins], axis=0
            )
            assert np.array_equal(walls.unshadowed(origins, wanted).squares(), squares[expected]), seed


def test_p2_least_loss_is_the_best_of_every_subset():
    for seed in SEEDS:
        rng = np.random.default_rng(seed)
        segments, costs = degenerate(seed)
        walls = Walls(segments, costs=costs)
        groups, losses = rng.integers(-1, 5, len(segments)), rng.choice([0, 10, 20, 50, 130], 5)
        origins = some_pairs(seed, 2)[0][seed % 2 :]
        expected = np.full((SIDE, SIDE), 255)
        for taken in product([False, True], repeat=5):
            rest = walls.with_costs(np.where(np.array([*taken, False])[groups, None], 0, costs))
            lit = rest.unshadowed(origins, EVERYWHERE).cells
            expected[lit] = np.minimum(expected[lit], losses @ taken)
        assert np.array_equal(walls.least_loss(origins, EVERYWHERE, groups, losses).cells, expected), seed
        assert np.array_equal(walls.costs, costs)


@pytest.mark.parametrize(
    ("move", "corners", "flips"),
    [
        (lambda p: p * [-1, 1] + [SIDE, 0], (1, 0, 3, 2), True),
        (lambda p: p[:, ::-1] * [-1, 1] + [SIDE, 0], (1, 3, 0, 2), False),
    ],
    ids=["mirrored", "turned"],
)
def test_g4_rulings_are_the_same_on_a_moved_map(move, corners, flips):
    for seed in SEEDS:
        segments, costs = degenerate(seed)
        walls = Walls(segments, costs=costs)
        moved = Walls(move(segments.reshape(-1, 2)).reshape(-1, 4), costs=costs[:, ::-1] if flips else costs)
        a, b = every_pair([square for square in SQUARES if not centre_is_on_a_wall(segments, square)])
        after = rulings(moved, move(a + 0.5) - 0.5, move(b + 0.5) - 0.5, corners)
        assert np.array_equal(rulings(walls, a, b), after), seed


def centre_is_on_a_wall(segments, square):
    centre = tuple(int((value + 0.5) * reference.UNIT) for value in square)
    return any(
        reference.lies_on(centre, p, q) for p, q, *_ in reference.walls_of(segments, [(2, 2)] * len(segments))
    )


def test_g4_rulings_are_the_same_with_walls_split_repeated_reversed_and_reordered():
    for seed in SEEDS:
        rng = np.random.default_rng(seed)
        segments, costs = degenerate(seed)
        p, q = segments[:, :2], segments[:, 2:]
        cut = p + (q - p) * rng.integers(1, 4, (len(p), 1)) / 4
        again = rng.random(len(p)) < 0.3
        parts = np.vstack([np.hstack([p, cut]), np.hstack([q, cut]), segments[again]])
        part_costs = np.vstack([costs, costs[:, ::-1], costs[again]])
        order = rng.permutation(len(parts))
        changed = Walls(parts[order], costs=part_costs[order])
        assert np.array_equal(rulings(Walls(segments, costs=costs)), rulings(changed)), seed


@pytest.mark.parametrize("offset", [(990, 990), (-1000, 990)])
def test_rulings_are_the_same_far_from_the_origin(offset):
    for seed in SEEDS[:12]:
        segments, costs = degenerate(seed)
        far = Walls(segments + np.tile(offset, 2), costs=costs)
        assert np.array_equal(rulings(Walls(segments, costs=costs)), rulings(far, A + offset, B + offset)), (
            seed
        )


def test_lines_across_the_largest_map_agree_with_the_reference():
    for seed in SEEDS[:12]:
        rng = np.random.default_rng(seed)
        segments, costs = degenerate(seed)
        segments = np.clip(segments, 0, SIDE) * 330 - 990
        walls, plain = Walls(segments, costs=costs), reference.walls_of(segments, costs)
        a, b = rng.integers(0, SIDE + 1, (2, 10, 2)) * 330 - 990
        expected = [reference.corner_lines(plain, *pair) for pair in zip(a.tolist(), b.tolist(), strict=True)]
        assert walls.corner_lines(a, b).tolist() == expected, seed


def test_no_sight_or_light_leaves_a_closed_room():
    """A slanted triangle, whose every corner is a T-joint that falls between lattice points."""
    squares = np.array(list(product(range(-1, 11), repeat=2)))
    for seed in SEEDS:
        rng = np.random.default_rng(seed)
        turns = rng.uniform(0, 7) + np.array([0, 2.1, 4.2]) + rng.uniform(-0.4, 0.4, 3)
        p, q = np.hsplit(np.array(loop(*(5 + 5 * np.stack([np.cos(turns), np.sin(turns)], 1)))), 2)
        walls = Walls(np.hstack([p, q + (q - p) * rng.uniform(0.1, 0.5, (3, 1))]))
        inside = np.all(
            [reference.side(*ends, squares.T + 0.5) > 0 for ends in zip(p, q, strict=True)], axis=0
        )
        a, b = (squares[numbers] for numbers in np.nonzero(inside[:, None] != inside))
        assert not walls.line_of_sight(a, b).any(), seed
        assert (walls.corner_lines(a, b) == 0xFFFF).all(), seed
        lit = walls.unshadowed(squares[inside], Raster(-1, -1, np.ones((12, 12), bool)))
        assert np.array_equal(lit.squares(), squares[inside]), seed
        # Rays from the middle, aimed at every lattice point round each joint.
        aims = (p[:, None] + np.array(list(product(range(-3, 4), repeat=2))) / reference.UNIT).reshape(-1, 2)
        middle = np.rint(p.mean(axis=0))
        assert not walls.clear(middle, middle + 3 * (aims - middle)).any(), seed
