"""What an eye sees in one quarter of the compass, as spans of direction that each end at one wall.

The eye is the origin of a frame in which u runs ahead and v to its right, so a direction is a slope v / u.
Integers decide which of two walls is in front. Slopes are floats, but each is one correctly rounded division
of integers: walls that meet get equal slopes, and no two slopes change places, so no gap ever opens.
"""

from typing import Any

import numpy as np

from gloam.geometry.compile import inline, kernel
from gloam.geometry.index import WALL
from gloam.geometry.lattice import side

EDGE = np.dtype(
    [(name, np.int64) for name in ("au", "av", "bu", "bv", "near", "far", "cost", "piece")]
    + [("start", np.float64), ("end", np.float64)],
    align=True,
)
"""A wall that runs from a to b with the eye on its right: its least and greatest u, and its ends' slopes."""

SPAN = np.dtype(
    [("start", np.float64), ("end", np.float64)]
    + [(name, np.uint32) for name in ("previous", "next", "next_open", "stop", "terrain")],
    align=True,
)
"""The slopes from `start` to `end`, in a list of all spans and in one of those that are still open.

`stop` is the edge that ends the view, and `terrain` the nearest terrain, which the view crosses (G6).
"""

Records = Any
"""An array of records, whose fields a type checker cannot follow."""

Record = Any

NOTHING = 0
"""Edge 0 lies beyond every map, and span 0 is where both lists begin and end."""

_FAR = 1 << 32


@inline
def heading(quarter: int) -> tuple[int, int]:
    """Which way u runs: right, down, left, up."""
    return (1 - quarter) * (~quarter & 1), (2 - quarter) * (quarter & 1)


@inline
def turned(x: int, y: int, ux: int, uy: int) -> tuple[int, int]:
    """From x and y to u and v. With -uy, back again."""
    return x * ux + y * uy, y * ux - x * uy


@inline
def open_view(spans: Records, edges: Records, spread: float) -> None:
    """Begin with span 1 alone, open from slope -spread to spread."""
    place_edge(edges[NOTHING], _FAR, -1, _FAR, 1, 0, spread)
    spans[NOTHING].next = spans[NOTHING].next_open = 1
    spans[NOTHING].start = spans[NOTHING].end = np.inf
    span = spans[1]
    span.start, span.end = -spread, spread
    span.previous = span.next = span.next_open = span.stop = span.terrain = NOTHING


@inline
def side_of(edge: Record, u: int, v: int) -> int:
    """Positive when a point is on the eye's side of an edge's line, and negative when it is beyond."""
    return side(edge.au, edge.av, edge.bu, edge.bv, u, v)


@inline
def depth_at(edge: Record, slope: float) -> float:
    """The u at which a slope meets an edge."""
    depth: float = side_of(edge, 0, 0) / (edge.bv - edge.av - (edge.bu - edge.au) * slope)
    return min(max(depth, float(edge.near)), float(edge.far))


@inline
def _in_front(edge: Record, other: Record, slope: float) -> tuple[bool, float]:
    """Whether an edge is strictly in front of another just after a slope, and until which slope."""
    if edge.far < other.near or edge.near >= other.far:
        return edge.far < other.near, np.inf
    return _in_front_where_near(edge, other, slope)


@kernel
def _in_front_where_near(edge: Record, other: Record, slope: float) -> tuple[bool, float]:
    a, b = side_of(other, edge.au, edge.av), side_of(other, edge.bu, edge.bv)
    if (a <= 0 and b <= 0) or (a >= 0 and b >= 0):
        return a > 0 or b > 0, np.inf
    c, d = side_of(edge, other.au, other.av), side_of(edge, other.bu, other.bv)
    if (c <= 0 and d <= 0) or (c >= 0 and d >= 0):
        return c < 0 or d < 0, np.inf
    share = a / (float(a) - b)
    u, v = edge.au + share * (edge.bu - edge.au), edge.av + share * (edge.bv - edge.av)
    crossing = v / u if u > 0 else (-np.inf if edge.au <= 0 else np.inf)
    return (a > 0, crossing) if slope < crossing else (b > 0, np.inf)


@kernel
def _behind_terrain(edges: Records, span: Record, new: int, slope: float) -> tuple[int, int, float]:
    """A span's stop and terrain once a new terrain edge lies before its stop, and up to which slope."""
    edge, stop, terrain = edges[new], np.int64(span.stop), np.int64(span.terrain)
    if terrain == NOTHING:
        return stop, new, np.inf  # type: ignore[return-value]
    if side_of(edges[terrain], edge.au, edge.av) == 0 and side_of(edges[terrain], edge.bu, edge.bv) == 0:
        return stop, terrain, np.inf  # type: ignore[return-value]
    nearest, until = _in_front(edge, edges[terrain], slope)
    if not nearest:
        return new, terrain, until  # type: ignore[return-value]
    second, second_until = _in_front(edges[terrain], edges[stop], slope)
    return terrain if second else stop, new, min(until, second_until)  # type: ignore[return-value]


@inline
def _split(spans: Records, span: Record, at: int, new: int, slope: float) -> None:
    """Give the part of a span that lies after a slope to a new span."""
    rest = spans[np.uint32(new)]
    rest.start, rest.end, rest.stop, rest.terrain = slope, span.end, span.stop, span.terrain
    rest.previous, rest.next, rest.next_open = at, span.next, span.next_open
    spans[span.next].previous = span.next = span.next_open = new
    span.end = slope


@inline
def place_edge(edge: Record, au: int, av: int, bu: int, bv: int, cost: int, spread: float) -> bool:
    """Fill in an edge, and say whether it can cast a shadow in the view."""
    start, end = av / au, bv / bu
    start = start if (au > 0) & (start > -spread) else -spread
    end = end if (bu > 0) & (end < spread) else spread
    edge.au, edge.av, edge.bu, edge.bv, edge.near, edge.far = au, av, bu, bv, min(au, bu), max(au, bu)
    edge.cost, edge.start, edge.end = cost, start, end
    return (cost > 0) & (max(au, bu) > 0) & (start <= end) & (start < spread)


@inline
def cast_shadows(spans: Records, edges: Records, used: int, at: Record, first: int, last: int) -> int:
    """Cast the shadows of a range of edges that lie near span `at`.

    Returns how many spans are now used, which is all of them if more are needed.
    """
    for new in range(first, last):
        edge = edges[np.uint32(new)]
        slope = edge.start
        while spans[at].start > slope:
            at = spans[at].previous
        while True:
            span = spans[at]
            if span.end <= slope:
                at = span.next
                continue
            if used + 2 >= len(spans):
                return len(spans)
            in_front, until = _in_front(edge, edges[span.stop], slope)
            until = min(until, min(span.end, edge.end))
            # A wall seen edge-on hides no area. It only splits a span, to mark the one ray that it stops.
            if (in_front | (slope == edge.end)) & (span.start < slope):
                _split(spans, span, at, used, slope)
                at, used = span.next, used + 1
                span = spans[at]
            if in_front & (slope < edge.end):
                stop, terrain = new, span.terrain
                if edge.cost != WALL:
                    stop, terrain, terrain_until = _behind_terrain(edges, span, new, slope)
                    until = min(until, terrain_until)
                if until < span.end:
                    _split(spans, span, at, used, until)
                    used += 1
                span.stop, span.terrain = stop, terrain
            slope = until
            if slope >= edge.end:
                break
    return used
