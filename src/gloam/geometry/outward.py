"""Works outward from an eye, one strip of squares at a time, and stops where the view is closed.

Each strip casts the shadows of the walls in the buckets that open spans reach. Then the spans that end
within the strip are closed. So the cost follows what is seen, and not the size of the map.
"""

import threading
from typing import NamedTuple

import numpy as np
from numba import from_dtype, types
from numpy.typing import NDArray

from gloam.geometry.compile import inline, kernel
from gloam.geometry.index import WALL, Grid, column_of, costs_of, ends_of, piece_at, row_of, run_between
from gloam.geometry.lattice import HALF, UNIT
from gloam.geometry.spans import EDGE, NOTHING, SPAN, Row, Table, cast, open_view, side_of

SEEN, DOUBTFUL, GLIMPSED = 1, 2, 4
"""Marks on a square: the eye sees its centre; only a ray can tell; the eye may see some part of it."""

Marks = NDArray[np.uint8]
MARKS = types.uint8[:, ::1]
TABLES = (from_dtype(SPAN)[::1], from_dtype(EDGE)[::1], types.int32[::1])

_MARGIN = 32
"""A centre within this many units of a shadow's edge is doubtful. It covers rounding and G2's nudge."""

_RECENT = 256


class Scratch(threading.local):
    """Each thread's working space, which grows when a view needs more."""

    def __init__(self) -> None:
        self._make(512)

    def grow(self) -> None:
        self._make(4 * len(self.tables[0]))

    def _make(self, rows: int) -> None:
        self.tables = np.zeros(rows, SPAN), np.zeros(rows, EDGE), np.zeros(_RECENT, np.int32)
        self.points = np.zeros((8 * rows, 2))


scratch = Scratch()


class View(NamedTuple):
    """An eye and the rectangle that it looks within, in lattice units."""

    x: int
    y: int
    left: int
    top: int
    right: int
    bottom: int
    opaque: bool
    """Whether all that has any cost stops the view."""
    marking: int
    """The marks wanted: none, SEEN (with DOUBTFUL), or GLIMPSED too."""


@inline
def view_from(x: int, y: int, bounds: tuple[int, int, int, int], opaque: bool, marking: int) -> View:
    """The view within the bounds, grown to hold the eye."""
    left, top, right, bottom = bounds
    return View(
        x, y, min(left, x - 1), min(top, y - 1), max(right, x + 1), max(bottom, y + 1), opaque, marking
    )


@inline
def heading(quarter: int) -> tuple[int, int]:
    """Which way u runs: right, down, left, up."""
    return (1 - quarter) * (~quarter & 1), (2 - quarter) * (quarter & 1)


@inline
def _turned(x: int, y: int, ux: int, uy: int) -> tuple[int, int]:
    """From x and y to u and v. With -uy, back again."""
    return x * ux + y * uy, y * ux - x * uy


@inline
def _row(v: float) -> int:
    """The row of squares that holds a v, measured from the map's origin."""
    return int(v * (1 / UNIT) + 8192) - 8192


@inline
def _mark(marks: Marks, u: int, v: int, ux: int, uy: int, mark: int) -> None:
    """Mark the square in strip u and row v."""
    x, y = _turned(2 * u + 1, 2 * v + 1, ux, -uy)
    if 0 <= x < 2 * marks.shape[0] and 0 <= y < 2 * marks.shape[1]:
        marks[np.uint32(x >> 1), np.uint32(y >> 1)] |= mark


@inline
def _mark_centres(
    marks: Marks, span: Row, stop: Row, strip: int, u: int, eye_v: int, ux: int, uy: int
) -> None:
    """Mark the centres that lie in a span, in the strip whose centres are u ahead."""
    low, high = span.start * u, span.end * u
    for row in range(_row(low + (eye_v + HALF - _MARGIN)), _row(high + (eye_v + HALF + _MARGIN))):
        v = row * UNIT + HALF - eye_v
        sure = (low + _MARGIN < v) & (v < high - _MARGIN) & (span.veil == NOTHING)
        if stop.near <= u + _MARGIN:
            ahead, slack = side_of(stop, u, v), _MARGIN * (stop.far - stop.near + abs(stop.bv - stop.av))
            if ahead < -slack:
                continue
            sure &= ahead > slack
        _mark(marks, strip, row, ux, uy, SEEN if sure else DOUBTFUL)


@inline
def _mark_glimpses(
    marks: Marks, span: Row, stop: Row, strip: int, u: int, eye_v: int, ux: int, uy: int
) -> None:
    """Mark every square that a span may enter, in the strip that begins u ahead."""
    near, far = max(u, 0), min(u + UNIT, stop.far)
    low, high = min(span.start * near, span.start * far), max(span.end * near, span.end * far)
    for row in range(_row(low + eye_v), _row(high + eye_v) + 1):
        corner_u, corner_v = u + UNIT * (stop.bv < stop.av), (row + (stop.bu > stop.au)) * UNIT - eye_v
        if span.stop == NOTHING or side_of(stop, corner_u, corner_v) > 0:
            _mark(marks, strip, row, ux, uy, GLIMPSED)


@inline
def _reaches(span: Row, stop: Row, u: int) -> bool:
    """Whether any of a span is still open at a depth."""
    if stop.far <= u or stop.near > u:
        return stop.far > u  # type: ignore[no-any-return]
    run = stop.bu - stop.au
    return side_of(stop, u, 0) + max(run * span.start, run * span.end) * u > 0  # type: ignore[no-any-return]


@inline
def _place(edge: Row, au: int, av: int, bu: int, bv: int) -> None:
    edge.au, edge.av, edge.bu, edge.bv, edge.near, edge.far = au, av, bu, bv, min(au, bu), max(au, bu)


@kernel
def _cast_bound(
    spans: Table, edges: Table, used: int, new: int, ends: tuple[int, int, int, int], spread: float
) -> int:
    _place(edges[new], *ends)
    return cast(spans, edges, used, 1, new, WALL, spread)[0]


@kernel
def sweep_quarter(
    grid: Grid, view: View, quarter: int, spans: Table, edges: Table, recent: NDArray[np.int32], marks: Marks
) -> int:
    """Fill `spans` for one quarter of a view. Returns how many squares ahead it saw, or 0 if out of room."""
    ux, uy = heading(quarter)
    eye_u, eye_v = _turned(view.x, view.y, ux, uy)
    u0, v0 = _turned(view.left - view.x, view.top - view.y, ux, uy)
    u1, v1 = _turned(view.right - view.x, view.bottom - view.y, ux, uy)
    bound_u, low_v, high_v = max(u0, u1), min(v0, v1), max(v0, v1)
    # Quarters overlap when marking, so that the centres on a diagonal are not all doubtful.
    spread = 1.001 if view.marking else 1.0
    open_view(spans, edges, spread)
    for slot in range(_RECENT):
        recent[slot] = -1
    used, new, bounds_cast = 2, 4, 0
    strip = first_strip = eye_u // UNIT
    while spans[NOTHING].next_open != NOTHING:
        begins = strip * UNIT - eye_u
        near, far = max(begins, 0), begins + UNIT
        bounds_met = int(far >= bound_u)
        following = spans[NOTHING].next_open
        while following != NOTHING:
            at, last = np.int64(following), spans[following]
            while last.next_open == last.next and last.next != NOTHING:
                last = spans[last.next]
            following = last.next_open
            low = int(min(spans[at].start * near, spans[at].start * far))
            high = int(max(last.end * near, last.end * far))
            bounds_met |= 2 * (low <= low_v) + 4 * (high >= high_v)
            ax, ay = _turned(eye_u + begins + HALF, eye_v + max(low, low_v), ux, -uy)
            bx, by = _turned(eye_u + begins + HALF, eye_v + min(high, high_v), ux, -uy)
            top, bottom = row_of(grid, min(ay, by)), row_of(grid, max(ay, by))
            for column in range(column_of(grid, min(ax, bx)), column_of(grid, max(ax, bx)) + 1):
                first_item, last_item = run_between(grid, column, top, bottom)
                for item in range(first_item, last_item):
                    piece = piece_at(grid, item)
                    if recent[piece & (_RECENT - 1)] == piece:
                        continue
                    recent[piece & (_RECENT - 1)] = piece
                    x0, y0, x1, y1 = ends_of(grid, piece)
                    au, av = _turned(x0 - view.x, y0 - view.y, ux, uy)
                    bu, bv = _turned(x1 - view.x, y1 - view.y, ux, uy)
                    turn = au * bv - av * bu
                    from_left, from_right = costs_of(grid, piece)
                    cost = from_right if turn > 0 else from_left
                    if view.opaque or turn == 0:
                        cost = WALL if from_left + from_right else 0
                    if cost == 0 or max(au, bu) <= 0 or (turn == 0 and min(au, bu) <= 0):
                        continue
                    if new == len(edges):
                        return 0
                    if turn < 0:
                        au, av, bu, bv = bu, bv, au, av
                    _place(edges[np.uint32(new)], au, av, bu, bv)
                    used, at = cast(spans, edges, used, at, new, cost, spread)  # type: ignore[arg-type,assignment]
                    new += 1
        if bounds_met & ~bounds_cast & 1:
            used = _cast_bound(spans, edges, used, 1, (bound_u, low_v, bound_u, high_v), spread)
        if bounds_met & ~bounds_cast & 2:
            used = _cast_bound(spans, edges, used, 2, (0, low_v, bound_u, low_v), spread)
        if bounds_met & ~bounds_cast & 4:
            used = _cast_bound(spans, edges, used, 3, (bound_u, high_v, 0, high_v), spread)
        bounds_cast |= bounds_met
        if used == len(spans):
            return 0
        kept = spans[NOTHING]
        following = kept.next_open
        while following != NOTHING:
            span = spans[following]
            stop = edges[span.stop]
            if view.marking and begins + HALF > 0:
                _mark_centres(marks, span, stop, strip, begins + HALF, eye_v, ux, uy)
            if view.marking & GLIMPSED:
                _mark_glimpses(marks, span, stop, strip, begins, eye_v, ux, uy)
            if far < bound_u and _reaches(span, stop, far):
                kept.next_open, kept = following, span
            following = span.next_open
        kept.next_open = NOTHING
        strip += 1
    return strip - first_strip
