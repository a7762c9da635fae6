import heapq
from itertools import pairwise, product

import numpy as np

from gloam.geometry import Raster, Walls
from gloam.geometry.walking import can_step, distances, path
from tests.geometry.tangles import SIZE, box, tangle


def plain_steps(walls, size):
    """Each square's steps, from one ray for each."""
    solid = walls.with_costs(np.repeat(walls.costs.any(1)[:, None] * 2, 2, 1))
    squares = list(product(range(SIZE[0]), range(SIZE[1])))
    pairs = [(a, b) for a in squares for b in squares if max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1]
    clear = solid.clear(*(np.array(pairs).transpose(1, 0, 2) + 0.5))
    joined = {pair for pair, is_clear in zip(pairs, clear, strict=True) if is_clear}
    steps = {square: [] for square in squares}
    for a, b in pairs:
        old, new = ([(x + i, y + j) for i in range(size) for j in range(size)] for x, y in (a, b))
        links = [(p, q) for p in new for q in new if abs(p[0] - q[0]) + abs(p[1] - q[1]) == 1]
        if joined.issuperset([*zip(old, new, strict=True), *links]):
            steps[a].append(b)
    return steps


def plain_costs(steps, start, price):
    """The least (toll, steps) to each square. A price of None forbids it."""
    costs, heap = {}, [(0, 0, start)]
    while heap:
        toll, count, square = heapq.heappop(heap)
        if square not in costs:
            costs[square] = toll, count
            for to in steps[square]:
                if price(to) is not None:
                    heapq.heappush(heap, (toll + price(to), count + 1, to))
    return costs


def test_g7_a_step_crosses_no_wall_and_cuts_no_corner():
    walls = Walls([(2, 0, 2, 2)], size=(5, 5))
    assert not can_step(walls, (1, 1), (2, 1))
    assert not can_step(walls, (1, 1), (2, 2))
    assert not can_step(walls, (1, 2), (2, 1))
    assert can_step(walls, (1, 2), (2, 2))
    assert can_step(walls, (1, 2), (2, 3))
    assert not can_step(walls, (0, 0), (-1, 0))
    assert not can_step(walls, (0, 0), (0, 2))
    assert path(walls, (1, 1), (2, 1)) == [(1, 2), (2, 2), (2, 1)]


def test_g7_a_diagonal_step_counts_one():
    reached = distances(Walls([], size=(20, 20)), [(5, 5)], 3)
    assert (reached.at(5, 5), reached.at(8, 8), reached.at(9, 5)) == (1, 4, 0)


def test_g7_any_cost_stops_a_walker_both_ways():
    walls = Walls([(2, 0, 2, 5)], costs=[(0, 1)], size=(5, 5))
    assert not can_step(walls, (1, 1), (2, 1))
    assert not can_step(walls, (2, 1), (1, 1))
    assert can_step(walls.with_costs([(0, 0)]), (1, 1), (2, 1))


def test_g7_a_large_body_needs_a_wide_gap():
    walls = Walls([(4, 0, 4, 2), (4, 3, 4, 6), (4, 8, 4, 9)], size=(9, 9))
    assert len(path(walls, (1, 2), (6, 2))) == 5
    assert (3, 6) in path(walls, (1, 2), (6, 2), size=2)
    assert path(walls, (1, 2), (6, 2), size=3) is None


def test_a_path_over_open_ground_keeps_to_the_straight_line():
    way = np.array(path(Walls([], size=(30, 30)), (0, 0), (20, 5)))
    assert np.abs(way[:, 1] - way[:, 0] / 4).max() <= 0.5


def test_a_long_way_round_is_found_and_a_closed_room_is_not_entered():
    walls = Walls([(100, 0, 100, 199), *box(150, 150, 153, 153)], size=(200, 200))
    way = path(walls, (99, 0), (100, 0))
    assert (len(way), way[0], way[-1]) == (399, (99, 1), (100, 0))
    assert path(walls, (0, 0), (151, 151)) is None
    assert path(walls, (3, 3), (3, 3)) == []


def test_distances_and_paths_agree_with_a_plain_search():
    for seed in range(60):
        rng, walls = tangle(seed, count=10)
        size = 1 + (seed % 3 == 0)
        steps = plain_steps(walls, size)
        avoid = Raster(1, -1, rng.random((6, 7)) < 0.2)
        tolls = Raster(2, 1, rng.integers(0, 4, (9, 5)))
        only = Raster(0, 0, rng.random((8, 8)) < 0.9) if seed % 2 else None
        start = tuple(rng.integers(0, 7, 2).tolist())

        free = plain_costs(steps, start, lambda square, avoid=avoid: None if avoid.at(*square) else 0)
        reached = distances(walls, [start], 4, size=size, avoid=avoid)
        assert {square: reached.at(*square) - 1 for square in steps if reached.at(*square)} == {
            square: count for square, (_, count) in free.items() if count <= 4
        }

        def price(square, avoid=avoid, tolls=tolls, only=only):
            return None if avoid.at(*square) or (only and not only.at(*square)) else tolls.at(*square)

        costs = plain_costs(steps, start, price)
        for goal in steps:
            way = path(walls, start, goal, size=size, avoid=avoid, tolls=tolls, only=only)
            assert (None if way is None else (sum(map(price, way)), len(way))) == costs.get(goal), (
                seed,
                goal,
            )
            assert all(b in steps[a] for a, b in pairwise([start, *(way or [])]))
