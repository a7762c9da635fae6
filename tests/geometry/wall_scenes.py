"""Small sets of walls for the tests of `Walls`."""

from itertools import pairwise, product

import numpy as np

SIDE = 6
SQUARES = np.array(list(product(range(SIDE), repeat=2)))
COSTS = [(2, 2), (1, 1), (2, 0), (0, 2), (1, 0), (1, 2), (0, 0)]


def loop(*points):
    return [[*p, *q] for p, q in pairwise([*points, points[0]])]


def solid(x, y, width=1, height=1):
    return loop((x, y), (x + width, y), (x + width, y + height), (x, y + height))


def every_pair(squares):
    squares = np.asarray(squares)
    return squares.repeat(len(squares), axis=0), np.tile(squares, (len(squares), 1))


def cover(walls, a, b):
    """G5."""
    (seen,), (lines,) = walls.sightlines([a], [b])
    fewest = min((int(lines) >> 4 * corner & 15).bit_count() for corner in range(4))
    return ["none", "partial", "partial", "superior", "superior"][fewest] if seen else "total"


def degenerate(seed):
    """Segments and costs that lie on grid lines, pass through corners and centres, join, cross and repeat."""
    rng = np.random.default_rng(seed)
    grain = rng.choice([1, 1, 2, 4, 10])
    segments = []
    for _ in range(rng.integers(2, 7)):
        point = rng.integers(0, SIDE * grain + 1, 2) / grain
        if rng.random() < 0.2:
            segments += solid(*np.floor(point))
            continue
        for _ in range(rng.integers(1, 5)):
            step = rng.integers(-1, 2, 2) * rng.integers(1, 2 * grain + 1)
            if rng.random() < 0.3:
                step = rng.integers(-2 * grain, 2 * grain + 1, 2)
            segments.append([*point, *(point + step / grain)])
            point = point + step / grain
    segments += [segments[i] for i in rng.integers(0, len(segments), 2)]
    odds = [[1, 0, 0, 0, 0, 0, 0], [0.2, 0.8, 0, 0, 0, 0, 0], [0.3, 0.2, 0.15, 0.15, 0.05, 0.05, 0.1]][
        seed % 3
    ]
    return np.array(segments), rng.choice(COSTS, len(segments), p=odds).astype(np.uint8)
