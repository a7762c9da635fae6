"""Obstacles drawn as lines (O2)."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gloam.facts.corner_lines import at_any_level, at_every_level, cover_by
from gloam.facts.creature_arrays import Indices, Rows
from gloam.facts.layout import Layout
from gloam.facts.obscurement.volumes import are_level, at_foot
from gloam.facts.relief import stacks
from gloam.facts.segments import box_around
from gloam.facts.straight_runs import joined, seams
from gloam.geometry import Walls
from gloam.geometry.heights.raised_walls import RaisedWalls
from gloam.geometry.nearest import nearest_points
from gloam.geometry.raster import Raster
from gloam.scene import Barrier


class Fence:
    """All the lines of one kind on a floor, as one, so that no line of fire slips through a joint."""

    def __init__(self, kind: str, layout: Layout) -> None:
        self.kind, shape = kind, layout.shape
        owners = [index for index in shape.fences if layout.barriers[index].kind == kind]
        self.numbers = np.flatnonzero(np.isin(shape.owners, owners))
        """Each of its segments' number in the layout."""
        segments = shape.walls.segments[self.numbers]
        self.box = box_around(point for index in owners for point in layout.barriers[index].points)
        self._walls = Walls(segments)
        self._runs = joined(len(segments), seams(segments))
        self._layout = layout

    @property
    def as_walls(self) -> Walls:
        return self._walls

    @cached_property
    def footprint(self) -> Raster:
        """Some squares through which every line must go that touches it."""
        return Raster.of_boxes(box_around([(x0, y0), (x1, y1)]) for x0, y0, x1, y1 in self._walls.segments)

    @cached_property
    def _raised(self) -> RaisedWalls:
        """Z5: each stretch ends at its top, or at its usual height above the ground."""
        layout, tops = self._layout, []
        for number, segment in zip(self.numbers.tolist(), self._walls.segments, strict=True):
            top = (layout.barrier_of(number) or Barrier(())).top
            if top is None:
                ground = layout.ground.along(segment.reshape(2, 2).tolist()).max() if layout.ground else 0
                top = ground + layout.params.heights.get(self.kind, 1)
            tops.append(top)
        return RaisedWalls(self._walls, np.array(tops, np.float64))

    def between(self, rows: Rows) -> tuple[NDArray[np.uint16], NDArray[Any]]:
        """For each row: the corner lines that cross it, and the cover of a wall in its place."""
        crossed, most = np.zeros(len(rows.a), np.uint16), np.zeros(len(rows.a), np.int64)
        for chosen, walls, ends in self._groups(rows):
            lines = walls.corner_lines(*ends)
            crossed[chosen], most[chosen] = at_any_level(lines), cover_by(walls.line_of_sight(*ends), lines)
        return crossed, most

    def lines_across(self, rows: Rows) -> NDArray[np.int64]:
        """Just the lines, at each of their levels."""
        crossed = np.zeros(len(rows.a), np.int64)
        for chosen, walls, ends in self._groups(rows):
            crossed[chosen] = at_every_level(walls.corner_lines(*ends))
        return crossed

    def _groups(self, rows: Rows) -> Iterator[tuple[Indices, Walls | RaisedWalls, list[NDArray[Any]]]]:
        """Some of the rows, the walls that stand for the fence between them, and their two ends."""
        for chosen, flat in self._counting(rows.a, rows.b):
            _, a, b, az, bz = rows.only(chosen)
            if az is None or bz is None:
                yield chosen, flat, [a, b]
            else:
                level = are_level(az, bz)[:, None]
                ends = [stacks(at, np.where(level, at_foot(z), z)) for at, z in ((a, az), (b, bz))]
                yield chosen, self._raised.with_costs(flat.costs), ends

    def crossed(self, a: NDArray[np.int64], b: NDArray[np.int64]) -> list[int]:
        """The layout's numbers for the segments that count between one pair, the most telling first."""
        ((_, walls),) = self._counting(a, b)
        return [int(self.numbers[segment]) for segment in walls.blockers(a[0], b[0])]

    def _counting(self, a: NDArray[np.int64], b: NDArray[np.int64]) -> list[tuple[NDArray[np.intp], Walls]]:
        """The rows in groups, each with the fence less the runs beside its viewer and not its target."""
        if not self.footprint.sample(a).any():
            return [(np.arange(len(a)), self._walls)] if len(a) else []
        _, first, viewer = np.unique(a[:, 0] << 16 | a[:, 1], return_index=True, return_inverse=True)
        beside = _beside(self._walls.segments, a[first])
        close = np.flatnonzero(beside.any(axis=1))
        apart = np.flatnonzero(~np.isin(viewer, close))
        groups = [(apart, self._walls)] if len(apart) else []
        for number in close.tolist():
            rows, runs = np.flatnonzero(viewer == number), np.unique(self._runs[beside[number]])
            shared = [_beside(self._walls.segments[self._runs == run], b[rows]).any(axis=1) for run in runs]
            patterns, pattern = np.unique(shared, axis=1, return_inverse=True)
            for index, kept in enumerate(patterns.T):
                costs = self._walls.costs * ~np.isin(self._runs, runs[~kept])[:, None]
                groups.append((rows[pattern.ravel() == index], self._walls.with_costs(costs)))
        return groups


def find_fences(layout: Layout) -> list[Fence]:
    kinds = {layout.barriers[index].kind for index in layout.shape.fences}
    return [Fence(kind, layout) for kind in sorted(kinds)]


def _beside(segments: NDArray[np.float64], squares: NDArray[np.int64]) -> NDArray[np.bool_]:
    """[square, segment]: whether it runs through the square or within half a square of its edge."""
    centres = squares[:, None] + 0.5
    beside: NDArray[np.bool_] = np.abs(nearest_points(centres, segments) - centres).max(2) < 1 - 1e-9
    return beside
