"""Walls, doors, windows, curtains and fences, each told apart by its shape as well as its colour."""

import numpy as np
from numpy.typing import NDArray

from gloam.render.chart import PROXIMITY_WALL, Lines
from gloam.render.pen import INK, Color, Pen, dashes
from gloam.scene import BARRIER_KINDS

_STONE, _WOOD, _GLASS = (198, 192, 182), (196, 128, 58), (140, 212, 255)
_CLOTH, _SECRET, _IRON, _HEDGE = (214, 96, 132), (196, 130, 250), (170, 180, 194), (130, 180, 110)
_FORCE, _PROXIMITY = (95, 240, 216), (240, 211, 107)
_RIM = 0.07


def draw_barriers(pen: Pen, lines: Lines, *, on_art: bool) -> None:
    """Art has walls of its own, so over it they are only traced."""
    wall = max(0.045 if on_art else 0.11, 1 / pen.scale)
    for (kind, is_open), segments in sorted(lines.items(), key=lambda item: (item[0][0] != "wall", item[0])):
        if kind == "wall":
            _rimmed(pen, segments, _STONE, wall)
        elif kind == PROXIMITY_WALL:
            pen.lines(segments, INK, wall + _RIM)
            pen.lines(dashes(segments, 0.33, 0.7), _PROXIMITY, wall, round_ends=False)
        elif kind.endswith("curtain"):
            _rimmed(pen, _waves(_ends(segments, 0.18) if is_open else segments), _CLOTH, 0.055)
        elif BARRIER_KINDS[kind].obstacle:
            color = _WOOD if kind == "fence" else _STONE
            _rimmed(pen, segments, color, 0.035)
            _rimmed(pen, dashes(segments, 0.5, 0.01), color, 0.13)
        elif kind == "terrain wall":
            _rimmed(pen, dashes(segments, 0.35), _HEDGE, wall)
        elif kind == "invisible wall":
            _rimmed(pen, dashes(segments, 0.25, 0.2), _GLASS, 0.05)
        elif kind == "force wall":
            _rimmed(pen, segments, _FORCE, 0.17, round_ends=False)
            pen.lines(segments, INK, 0.075, round_ends=False)
        elif kind == "arrow slit":
            pen.lines(segments, _GLASS, 0.03, round_ends=False)
            _rimmed(pen, _ends(segments, 0.4), _STONE, 0.22, round_ends=False)
        else:
            _opening(pen, kind, segments, is_open)


def _opening(pen: Pen, kind: str, segments: NDArray[np.float64], is_open: bool) -> None:
    color = {"window": _GLASS, "portcullis": _IRON, "secret door": _SECRET, "sealed door": _IRON}.get(
        kind, _WOOD
    )
    if is_open:
        pen.lines(dashes(segments, 0.2, 0.4), color, 0.03, round_ends=False)
        _rimmed(pen, _leaves(segments), color, 0.08)
    elif kind == "window":
        _rimmed(pen, segments, color, 0.13, round_ends=False)
        pen.lines(segments, (30, 70, 110), 0.035, round_ends=False)
    elif kind == "portcullis":
        _rimmed(pen, dashes(segments, 0.2, 0.01), color, 0.09)
    elif kind in ("secret door", "shutter"):
        pen.lines(segments, INK, 0.17 + _RIM, round_ends=False)
        pen.lines(dashes(segments, 0.25, 0.78), color, 0.17, round_ends=False)
    else:
        pen.lines(segments, INK, 0.2 + _RIM, round_ends=False)
        pen.lines(dashes(segments, np.inf, 0.93), color, 0.2, round_ends=False)


def _rimmed(
    pen: Pen, segments: NDArray[np.float64], color: Color, width: float, *, round_ends: bool = True
) -> None:
    if _RIM * pen.scale >= 0.5:
        pen.lines(segments, INK, width + _RIM, round_ends=round_ends)
    pen.lines(segments, color, width, round_ends=round_ends)


def _ends(segments: NDArray[np.float64], share: float) -> NDArray[np.float64]:
    a, b = segments[:, :2], segments[:, 2:]
    return np.vstack([np.hstack([a, a + (b - a) * share]), np.hstack([b, b + (a - b) * share])])


def _leaves(segments: NDArray[np.float64]) -> NDArray[np.float64]:
    """Two short leaves, swung the same way whichever way the segment runs."""
    a, b = segments[:, :2], segments[:, 2:]
    along = b - a
    out = along[:, ::-1] * (-1, 1) * 0.3
    out *= np.where(out @ (1, 1.001) < 0, -1, 1)[:, None]
    return np.vstack([np.hstack([a, a + along * 0.14 + out]), np.hstack([b, b - along * 0.14 + out])])


def _waves(segments: NDArray[np.float64]) -> NDArray[np.float64]:
    found = []
    for a, b in segments.reshape(-1, 2, 2):
        length = max(float(np.hypot(*(b - a))), 1e-6)
        folds = max(round(length * 4), 1)
        share = np.linspace(0, 1, 8 * folds + 1)[:, None]
        points = (
            a + (b - a) * share + (b - a)[::-1] * (-1, 1) / length * 0.06 * np.sin(share * folds * 2 * np.pi)
        )
        found.append(np.hstack([points[:-1], points[1:]]))
    return np.concatenate(found)
