"""The height of the ground in each square, and of what stands on it (Z1)."""

import math
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from gloam.facts.rule_parameters import RuleParameters
from gloam.geometry import regions
from gloam.geometry.raster import Box, Raster, grown, overlap
from gloam.scene import Area, Creature, Point, Square

Column = tuple[float, float]
"""The heights between which something stands: its feet and its top."""

Columns = NDArray[np.float64]
"""A `Column` in each row."""

STEP = 1
"""Z6: the most that a walker steps up or down."""

PLACES = 9
"""Heights are rounded to this many places, so that 0.1 + 0.2 is level with 0.3."""


class Cube(NamedTuple):
    """Where a creature is, or a square at some height."""

    box: Box
    feet: float | None = None
    """None stands it on the ground, which for a player is the ground as remembered."""

    @staticmethod
    def at(square: Square, feet: float | None = None) -> "Cube":
        return Cube((*square, 1, 1), feet)


def offsets(origin: tuple[float, float, int, int], box: Box) -> tuple[np.ndarray, np.ndarray]:
    """How far each column and each row of the box is from the nearest of the origin's."""
    x, y, width, height = origin
    xs, ys = np.arange(box[0], box[0] + box[2]), np.arange(box[1], box[1] + box[3])
    dx = np.maximum(np.maximum(x - xs, xs - (x + width - 1)), 0)
    dy = np.maximum(np.maximum(y - ys, ys - (y + height - 1)), 0)
    return dx[:, None], dy[None, :]


def burst_origin(params: RuleParameters, box: Box, *, is_point: bool) -> Box:
    """What a radius's `offsets` count from. With `corner_areas`, a point is its square's top-left corner."""
    return (box[0], box[1], 0, 0) if is_point and params.corner_areas else box


@lru_cache(maxsize=4096)
def rounded(height: float) -> float:
    return round(float(height), PLACES) + 0.0


def is_climb(height: Any) -> Any:
    """Whether a change of height, or each of an array of them, is more than a STEP."""
    return abs(height) > STEP + 10**-PLACES


def rise(a: Columns | Column, b: Columns | Column) -> NDArray[np.float64]:
    """Z2: the gap in height between the nearest cubes of two columns, which is 0 on one level."""
    a, b = np.asarray(a), np.asarray(b)
    apart = np.maximum(a[..., 0] - b[..., 1], b[..., 0] - a[..., 1])
    gaps: NDArray[np.float64] = np.maximum(apart + 1, 0).round(PLACES)
    return gaps


def drawn_squares(area: Area, box: Box, params: RuleParameters) -> Raster:
    """The squares of a floor that an area is drawn over, with no barrier to bound it."""
    if area.at and area.radius is not None:
        near = overlap(grown((*area.at, 1, 1), math.floor(area.radius)), box) or (0, 0, 0, 0)
        origin = burst_origin(params, (*area.at, 1, 1), is_point=area.radius > 0)
        return Raster(*near[:2], params.distance(*offsets(origin, near)) <= area.radius)
    if area.polygon:
        return regions.fill(np.array(area.polygon), box)
    return Raster.of_boxes(filter(None, (overlap(each, box) for each in area.boxes)))


class Ground:
    """One floor's. It is false if no area raises or sinks it. Where areas overlap, the last decides."""

    def __init__(self, box: Box, areas: Iterable[Area], params: RuleParameters) -> None:
        self.areas = tuple(area for area in areas if area.ground is not None)
        self._box, self._params = box, params
        self._footings: dict[int, NDArray[np.float64]] = {}

    @cached_property
    def masks(self) -> dict[int, Raster]:
        """The squares of each of its areas, by that object's id."""
        return {id(area): drawn_squares(area, self._box, self._params) for area in self.areas}

    @cached_property
    def heights(self) -> Raster:
        heights = Raster.zeros(self._box if self.areas else (0, 0, 0, 0), np.float64)
        for area in self.areas:
            mask = self.masks[id(area)]
            heights.part(mask.box)[mask.cells] = rounded(area.ground or 0)
        return heights

    def __bool__(self) -> bool:
        return bool(self.areas)

    def at(self, square: Square) -> float:
        """Beyond the map, it goes on as it is at the edge."""
        if not self.areas:
            return 0.0
        (x, y), (width, height) = square, self.heights.cells.shape
        if not (0 <= x < width and 0 <= y < height):
            x, y = min(max(x, 0), width - 1), min(max(y, 0), height - 1)
        return float(self.heights.cells.item(x, y))

    def sample(self, squares: NDArray[Any]) -> NDArray[np.float64]:
        """The same for an (n, 2) array. A light's square, which is off the grid, goes by its centre."""
        if not self.areas:
            return np.zeros(len(squares))
        if squares.dtype.kind == "f":
            squares = np.floor(squares + 0.5).astype(np.int64)
        cells = self.heights.cells
        return cells.take(np.ravel_multi_index((squares[:, 0], squares[:, 1]), cells.shape, mode="clip"))

    def under(self, box: Box) -> float:
        """The highest in a box."""
        if box[2] > 1 and (part := overlap(box, self.heights.box)):
            return float(self.heights.part(part).max())
        return self.at(box[:2])

    def footing(self, size: int) -> NDArray[np.float64]:
        """The same for every box of this side on the map, by its top-left square."""
        if size not in self._footings:
            cells = self.heights.cells
            for axis in (0, 1):
                cells = sliding_window_view(cells, size, axis).max(axis=-1)
            self._footings[size] = np.ascontiguousarray(cells)
        return self._footings[size]

    def cube_of(self, creature: Creature) -> Cube:
        box = creature.box
        under = self.under(box) if self.areas else 0.0
        return Cube(box, rounded(under + creature.altitude) if creature.altitude else under)

    def column(self, cube: Cube) -> Column:
        feet = self.under(cube.box) if cube.feet is None else cube.feet
        return feet, feet + max(cube.box[2:])

    def column_of(self, creature: Creature) -> Column:
        return self.column(self.cube_of(creature))

    def level_of(self, creature: Creature) -> float:
        """Z6: the height that a flier holds as it moves. A walker has none, and follows the ground."""
        return self.column_of(creature)[0] if creature.altitude else -math.inf

    def altitude_at(self, box: Box, level: float) -> float:
        return rounded(max(level - self.under(box), 0))

    def columns(self, squares: NDArray[Any]) -> Columns:
        """Those of cubes that stand on the ground in these squares."""
        feet = self.sample(squares)
        return np.column_stack([feet, feet + 1])

    def along(self, points: Iterable[Point]) -> NDArray[np.float64]:
        """The ground on each side of a line, every half square, as two rows."""
        line = np.array(list(points), np.float64)
        steps = np.ceil(2 * np.abs(np.diff(line, axis=0)).max(axis=1)).astype(int).tolist()
        parts = (np.linspace(line[i], line[i + 1], 2 * count + 1)[1::2] for i, count in enumerate(steps))
        middles = np.concatenate([line[:0], *parts]) if any(steps) else line
        return np.array([self.sample(np.floor(middles + hair).astype(np.int64)) for hair in (-1e-6, 1e-6)])

    @cached_property
    def levels(self) -> list[tuple[float, int, int, int, int]]:
        """A height and a box, for all the ground that is not at zero."""
        cells = self.heights.cells
        heights = np.unique(cells[cells != 0]).tolist()
        return [(height, *box) for height in heights for box in Raster(0, 0, cells == height).boxes()]

    @cached_property
    def highest(self) -> float:
        return float(self.heights.cells.max()) if self.areas else 0

    @cached_property
    def usual(self) -> float:
        """The height that most squares have."""
        heights, counts = np.unique(self.heights.cells, return_counts=True)
        return float(heights[counts.argmax()]) if self.areas else 0

    @cached_property
    def ledges(self) -> NDArray[np.float64]:
        """Where its height changes: rows of x0, y0, x1, y1, and the heights of the foot and of the top."""
        cells = self.heights.cells
        x, top, bottom, *heights = _steps(cells)
        y, left, right, *others = _steps(cells.T)
        down, across = [x, top, x, bottom, *heights], [left, y, right, y, *others]
        return np.vstack([np.column_stack(down), np.column_stack(across)]).astype(np.float64)

    @cached_property
    def steep_corners(self) -> NDArray[np.float64]:
        """Like `ledges`, a scrap across each corner at which a diagonal step would be more than a STEP."""
        cells = self.heights.cells
        around = np.array([cells[:-1, :-1], cells[1:, :-1], cells[1:, 1:], cells[:-1, 1:]])
        foot, top = around.min(axis=0, initial=math.inf), around.max(axis=0, initial=-math.inf)
        sides = np.abs(around - np.roll(around, 1, axis=0)).max(axis=0, initial=0)
        x, y = (is_steep := is_climb(top - foot) & ~is_climb(sides)).nonzero()
        return np.column_stack([x + 0.95, y + 1, x + 1.05, y + 1, foot[is_steep], top[is_steep]])


def _steps(cells: NDArray[np.float64]) -> tuple[NDArray[Any], ...]:
    """Each run of one step between two columns: its line, its start and end, and its foot and top."""
    before, after = cells[:-1], cells[1:]
    differs = before != after
    goes_on = (before[:, 1:] == before[:, :-1]) & (after[:, 1:] == after[:, :-1])
    starts, ends = differs.copy(), differs.copy()
    starts[:, 1:] &= ~goes_on
    ends[:, :-1] &= ~goes_on
    lines, first = starts.nonzero()
    sides = before[starts], after[starts]
    return lines + 1, first, ends.nonzero()[1] + 1, np.minimum(*sides), np.maximum(*sides)
