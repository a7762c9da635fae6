"""Cut barriers down to the part that lies on or near the map."""

from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from gloam.scene import Barrier, Point

MARGIN = 1
"""Squares beyond the edge in which geometry is kept, so that a wall along the edge still closes a room."""


class Frame(NamedTuple):
    """A rectangle, in squares."""

    x: float
    y: float
    width: float
    height: float

    def reaches(self, point: Point) -> bool:
        """Whether the point is within the margin."""
        return (
            self.x - MARGIN <= point[0] <= self.x + self.width + MARGIN
            and self.y - MARGIN <= point[1] <= self.y + self.height + MARGIN
        )

    def meets(self, points: tuple[Point, ...]) -> bool:
        """Whether the box around the points overlaps this one."""
        xs, ys = zip(*points, strict=True)
        across = max(xs) > self.x and min(xs) < self.x + self.width
        return bool(across and max(ys) > self.y and min(ys) < self.y + self.height)


def without_repeats(points: tuple[Point, ...]) -> tuple[Point, ...]:
    return tuple([point for point, _ in groupby(points)])


def clip(barrier: Barrier, frame: Frame) -> list[Barrier]:
    """The pieces of a barrier that the frame reaches."""
    if all(map(frame.reaches, barrier.points)):
        return [barrier]
    runs: list[list[Point]] = []
    for start, end in filter(None, (_clip_segment(a, b, frame) for a, b in pairwise(barrier.points))):
        if runs and runs[-1][-1] == start:
            runs[-1].append(end)
        else:
            runs.append([start, end])
    return [replace(barrier, points=tuple(run)) for run in runs]


def _clip_segment(a: Point, b: Point, frame: Frame) -> tuple[Point, Point] | None:
    for axis in (0, 1):
        low, high = frame[axis] - MARGIN, frame[axis] + frame[axis + 2] + MARGIN
        if max(a[axis], b[axis]) < low or min(a[axis], b[axis]) > high:
            return None
        a, b = _pulled_in(a, b, axis, low, high), _pulled_in(b, a, axis, low, high)
    return (a, b) if a != b else None


def _pulled_in(point: Point, towards: Point, axis: int, low: float, high: float) -> Point:
    edge = min(max(point[axis], low), high)
    if edge == point[axis]:
        return point
    share = (edge - point[axis]) / (towards[axis] - point[axis])
    across = point[1 - axis] + share * (towards[1 - axis] - point[1 - axis])
    return (across, edge) if axis else (edge, across)
