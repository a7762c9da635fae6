"""Tidies the ring of points that a sweep traces. Nothing here decides what is seen, so it works in floats."""

import math

import numpy as np
from numba import types
from numpy.typing import NDArray

from gloam.geometry.compile import entry, inline, kernel
from gloam.geometry.lattice import UNIT

Points = NDArray[np.float64]
POINTS = types.float64[:, ::1]

_ARC_CORNERS = 180
_ARC_STEP = math.tau / _ARC_CORNERS


def clipped_to_circle(corners: Points, x: float, y: float, radius: float) -> Points:
    """The part of a view from (x, y) that lies within a radius of it."""
    centre = np.array([x, y])
    room = np.empty((2 * len(corners) + 2 * _ARC_CORNERS, 2))
    clipped: Points = room[: _clip_to_circle(corners - centre, radius, room)] + centre
    return clipped


@inline
def keep_corners(points: Points, listed: int, slack: float) -> int:
    """Keep only the points at which a ring turns, convert them to squares, and return their count."""
    ax, ay, bx, by = points[listed - 1, 0], points[listed - 1, 1], points[0, 0], points[0, 1]
    count = 0
    for point in range(1, listed + 1):
        following = np.uint32(point if point < listed else 0)
        cx, cy = points[following, 0], points[following, 1]
        if point == listed and count:
            cx, cy = cx * UNIT, cy * UNIT
        allowed = slack * (abs(cx - ax) + abs(cy - ay) + slack)
        turn = (bx - ax) * (cy - by) - (by - ay) * (cx - bx)
        onward = (bx - ax) * (cx - bx) + (by - ay) * (cy - by)
        if abs(turn) > allowed or onward < -allowed or (point == listed and not count):
            # Rounding away the last bits gives back a wall's end as it was snapped.
            points[np.uint32(count), 0] = np.rint(bx * 1024) / (1024 * UNIT)
            points[np.uint32(count), 1] = np.rint(by * 1024) / (1024 * UNIT)
            ax, ay, count = bx, by, count + 1
        bx, by = cx, cy
    return count


@inline
def _append(points: Points, count: int, x: float, y: float) -> int:
    points[count, 0], points[count, 1] = x, y
    return min(count + 1, len(points) - 1)


@kernel
def _arc(points: Points, count: int, ax: float, ay: float, bx: float, by: float, radius: float) -> int:
    """Append the corners of a regular polygon about the origin that lie between two directions."""
    first, turn = math.atan2(ay, ax), math.atan2(ax * by - ay * bx, ax * bx + ay * by)
    for step in range(math.floor(first / _ARC_STEP) + 1, math.floor((first + turn) / _ARC_STEP) + 1):
        angle = step * _ARC_STEP
        count = _append(points, count, radius * math.cos(angle), radius * math.sin(angle))
    return count


@entry(POINTS, types.float64, POINTS)
def _clip_to_circle(corners: Points, radius: float, clipped: Points) -> int:
    """Cut a view from the origin down to a circle, and return the count of points."""
    count = 0
    for corner in range(len(corners)):
        ax, ay = corners[corner - 1, 0], corners[corner - 1, 1]
        bx, by = corners[corner, 0], corners[corner, 1]
        dx, dy = bx - ax, by - ay
        length, middle = dx * dx + dy * dy, -(ax * dx + ay * dy)
        half_chord = math.sqrt(max(middle * middle - length * (ax * ax + ay * ay - radius * radius), 0.0))
        enters, leaves = max((middle - half_chord) / length, 0.0), min((middle + half_chord) / length, 1.0)
        if enters < leaves:
            if enters > 0:
                count = _arc(clipped, count, ax, ay, ax + enters * dx, ay + enters * dy, radius)
                count = _append(clipped, count, ax + enters * dx, ay + enters * dy)
            ax, ay = ax + leaves * dx, ay + leaves * dy
            count = _append(clipped, count, ax, ay)
        if enters >= leaves or leaves < 1:
            count = _arc(clipped, count, ax, ay, bx, by, radius)
    return count
