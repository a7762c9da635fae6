"""Seeded caves and towns with a given number of walls."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

WALL_COUNTS = (500, 5_000, 50_000, 200_000)


class Map(NamedTuple):
    name: str
    size: tuple[int, int]
    segments: NDArray[np.float64]
    """(n, 4): the walls, without the doors."""
    doors: NDArray[np.float64]
    """(d, 4): each closes a gap in the walls."""
    open_squares: NDArray[np.int64]
    """(k, 2): where a creature can stand."""

    @property
    def all_segments(self) -> NDArray[np.float64]:
        """The walls, then the doors."""
        return np.concatenate([self.segments, self.doors])


def cave(walls: int, seed: int = 0) -> Map:
    """Winding caverns with rough faces. 5,000 walls fill 70 x 90 squares, each about a third of one long."""
    rng = np.random.default_rng(seed)
    width, height = (round(side * math.sqrt(walls / 5_000)) for side in (70, 90))
    floor = _caverns(rng, width, height)
    loops = _outlines(floor)
    doors = _narrows(floor)
    doors = doors[rng.permutation(len(doors))[: max(2, walls // 250)]]
    posts = {tuple(post) for post in doors.reshape(-1, 2).tolist()}
    cuts = (walls - len(doors)) / sum(map(len, loops))
    segments = np.concatenate([_roughened(rng, loop, cuts, posts) for loop in loops])
    return Map(f"cave {walls:,}", (width, height), segments, doors.astype(float), np.argwhere(floor))


def town(walls: int, seed: int = 0) -> Map:
    """Streets of houses with rooms, doors and round pillars. Walls lie on grid lines, as a GM draws them."""
    rng = np.random.default_rng(seed)
    plot = 12
    across = math.ceil(math.sqrt(walls / 30))
    segments: list[list[float]] = []
    doors: list[list[float]] = []
    floor = np.ones((across * plot + 1, across * plot + 1), bool)
    for column, row in np.ndindex(across, across):
        x0, y0 = (int(rng.integers(1, 3)) + plot * at for at in (column, row))
        x1, y1 = x0 + int(rng.integers(7, 10)), y0 + int(rng.integers(7, 10))
        x, y = int(rng.integers(x0 + 3, x1 - 2)), int(rng.integers(y0 + 3, y1 - 2))
        shut = [[x0, y0, x1, y0], [x1, y0, x1, y1], [x1, y1, x0, y1], [x0, y1, x0, y0]]
        house, gaps = [], []
        for ax, ay, bx, by in [*shut, [x, y0, x, y1], [x0, y, x, y]]:
            length = abs(bx - ax) + abs(by - ay)
            dx, dy, gap = (bx - ax) // length, (by - ay) // length, int(rng.integers(1, length - 1))
            near, far = [ax + dx * gap, ay + dy * gap], [ax + dx * (gap + 1), ay + dy * (gap + 1)]
            house += [[ax, ay, *near], [*far, bx, by]]
            if rng.random() < 0.7:
                gaps.append([*near, *far])
        pillars = [(x + 1, y), (x0 + 1, y0 + 1)]
        for px, py in pillars:
            turns = np.arange(9) % 8 * math.tau / 8
            ring = np.stack([px + 0.5 + 0.35 * np.cos(turns), py + 0.5 + 0.35 * np.sin(turns)], axis=1)
            house += np.hstack([ring[:-1], ring[1:]]).tolist()
        if len(segments) + len(doors) + len(house) + len(gaps) > walls:
            break
        segments += house
        doors += gaps
        floor[tuple(zip(*pillars, strict=True))] = False
    size = floor.shape[0], floor.shape[1]
    return Map(f"town {walls:,}", size, np.array(segments, float), np.array(doors, float), np.argwhere(floor))


def _caverns(rng: np.random.Generator, width: int, height: int) -> NDArray[np.bool_]:
    """Floor where smooth noise is high, with rock all round."""
    frequency = np.hypot(np.fft.fftfreq(width)[:, None], np.fft.rfftfreq(height))
    spectrum = np.fft.rfft2(rng.normal(size=(width, height))) * np.exp(-((frequency * 6) ** 2))
    noise = np.fft.irfft2(spectrum, (width, height))
    return np.pad(noise[1:-1, 1:-1] > np.quantile(noise, 0.42), 1)


def _outlines(floor: NDArray[np.bool_]) -> list[list[tuple[int, int]]]:
    """The closed loops of grid points between floor and rock."""
    onward: dict[tuple[int, int], list[tuple[int, int]]] = {}
    for dx, dy, ax, ay, bx, by in (
        (0, -1, 0, 0, 1, 0),
        (1, 0, 1, 0, 1, 1),
        (0, 1, 1, 1, 0, 1),
        (-1, 0, 0, 1, 0, 0),
    ):
        for x, y in np.argwhere(floor & ~np.roll(floor, (-dx, -dy), (0, 1))).tolist():
            onward.setdefault((x + ax, y + ay), []).append((x + bx, y + by))
    loops = []
    for point in onward:
        loop = []
        while onward[point]:
            loop.append(point)
            point = onward[point].pop()
        if loop:
            loops.append(loop)
    return loops


def _narrows(floor: NDArray[np.bool_]) -> NDArray[np.int64]:
    """Upright lines across the passages that are 1 to 3 squares high."""
    steps = np.diff((floor[1:] & floor[:-1]).astype(np.int8), axis=1)
    (x, top), (_, bottom) = np.nonzero(steps == 1), np.nonzero(steps == -1)
    return np.stack([x + 1, top + 1, x + 1, bottom + 1], axis=1)[bottom - top <= 3]


def _roughened(
    rng: np.random.Generator, loop: list[tuple[int, int]], cuts: float, posts: set[tuple[int, ...]]
) -> NDArray[np.float64]:
    """A loop smoothed, cut into `cuts` segments a side and shaken. It still passes through the door posts."""
    points = np.array(loop, float)
    smooth = (2 * points + np.roll(points, 1, axis=0) + np.roll(points, -1, axis=0)) / 4
    at = np.linspace(0, len(loop), max(3, int(len(loop) * cuts)), endpoint=False)
    rough = np.stack(
        [np.interp(at, np.arange(len(loop)), axis, period=len(loop)) for axis in smooth.T], axis=1
    )
    rough += rng.uniform(-0.08, 0.08, rough.shape)
    for number, point in enumerate(loop):
        if point in posts:
            rough[round(number * len(rough) / len(loop)) % len(rough)] = point
    return np.hstack([rough, np.roll(rough, -1, axis=0)])
