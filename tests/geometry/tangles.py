"""Small random maps that are mostly degenerate, for the sweep and what is built on it."""

import numpy as np

from gloam.geometry import Walls

SIZE = (9, 8)
COSTS = np.array([(2, 2)] * 5 + [(1, 1)] * 3 + [(2, 0), (0, 2), (1, 0), (1, 2), (0, 0)], np.uint8)


def tangle(seed, *, plain=False, count=14):
    """A generator, and walls that cross, repeat, meet, lie on centres and have no length."""
    rng = np.random.default_rng(seed)
    grain = (1, 2, 4, 10, 997)[seed % 5]
    starts = rng.integers(-grain, 10 * grain, (count, 2))
    segments = np.hstack([starts, starts + rng.integers(-3 * grain, 3 * grain + 1, (count, 2))]) / grain
    segments[1, :2] = segments[0, 2:]
    segments[2] = segments[3]
    segments[4, 2:] = segments[4, :2]
    segments[5, 2] = segments[5, 0]
    segments[6, :2] = (segments[7, :2] + segments[7, 2:]) / 2
    costs = None if plain else COSTS[rng.integers(len(COSTS), size=count)]
    return rng, Walls(segments, costs=costs, size=SIZE)


def ring(*corners):
    """The segments round a polygon."""
    return [(*a, *b) for a, b in zip(corners, corners[1:] + corners[:1], strict=True)]


def box(left, top, right, bottom):
    return ring((left, top), (right, top), (right, bottom), (left, bottom))


def all_squares(size=SIZE):
    return np.argwhere(np.ones(size))
