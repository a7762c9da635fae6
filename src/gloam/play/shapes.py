"""The squares of a burst, a cube, a cone, a line or a blast, as far as barriers let it reach (M2, M3)."""

import math
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gloam.facts.ground import Columns, Cube, burst_origin, offsets, rise
from gloam.facts.layout import Layout, middle_of, squares_in
from gloam.facts.obscurement.areas import ball, spread
from gloam.facts.rule_parameters import RuleParameters
from gloam.geometry.raster import Box, Raster, grown, overlap, union
from gloam.play.reach import lines_of_effect
from gloam.scene import Square

ShapeKind = Literal["burst", "cube", "cone", "line", "blast"]
AIMED = ("cone", "line", "blast")
"""The shapes that point from their origin toward a square. The others lie round their origin."""


class Shape(NamedTuple):
    kind: ShapeKind
    size: int
    """In squares: a burst's radius, the side of a cube or a blast, or the length of a cone or a line."""
    origin: Box
    """One square, or a creature's space."""
    toward: Square | None = None
    """Where an aimed shape points. It must lie outside the origin."""
    spreads: bool = False
    """It goes wherever fog would, and not only where it has line of effect."""
    feet: float | None = None
    toward_feet: float | None = None
    """The heights of its origin and of its aim. With none, each is on the ground."""
    is_point: bool = False
    """Its origin is a bare square, and not a creature's space."""

    def centre(self, params: RuleParameters) -> tuple[float, float, int, int]:
        """What a burst's radius counts from."""
        return burst_origin(params, self.origin, is_point=self.is_point)

    @property
    def start(self) -> Cube:
        return Cube(self.origin, self.feet)

    @property
    def bounds(self) -> Box:
        """A box that holds it, however it is aimed. A cone's corners lie further off than its length."""
        return grown(self.origin, self.size * 3 // 2 if self.kind == "cone" else self.size)


def nearest_in(box: Box, square: Square) -> Square:
    x, y, width, height = box
    return min(max(square[0], x), x + width - 1), min(max(square[1], y), y + height - 1)


def _blast(origin: Box, size: int, toward: Square) -> Box:
    """Of the boxes that touch the origin, the one whose middle lies most nearly in that direction."""
    x, y = middle_of(origin)
    run, drop = toward[0] + 0.5 - x, toward[1] + 0.5 - y
    is_outside = nearest_in(origin, toward) != toward  # Otherwise it is aimed straight up or down.
    share = (origin[2] + size) / 2 / max(abs(run), abs(drop)) if is_outside else 0
    left, top = (math.floor(middle - size / 2 + 0.5) for middle in (x + run * share, y + drop * share))
    return left, top, size, size


def _cone_or_line(shape: Shape, toward: Square, params: RuleParameters) -> NDArray[Any]:
    """It starts at the centre of the origin's square that is nearest to its aim."""
    (x, y, width, height), start = shape.bounds, nearest_in(shape.origin, toward)
    dx, dy = np.arange(x, x + width)[:, None] - start[0], np.arange(y, y + height)[None, :] - start[1]
    run, drop = toward[0] - start[0], toward[1] - start[1]
    # Both are scaled by the length of the aim, which keeps them whole numbers.
    along, across = dx * run + dy * drop, dx * drop - dy * run
    if params.straight:
        near = along**2 <= shape.size**2 * (run**2 + drop**2)
    else:
        near = params.distance(abs(dx), abs(dy)) <= shape.size
    step = max(abs(run), abs(drop))
    in_cone = abs(across) < along if params.corner_areas else 2 * abs(across) <= along
    narrow = in_cone if shape.kind == "cone" else (-step < 2 * across) & (2 * across <= step)
    inside: NDArray[Any] = (along > 0) & near & narrow
    return inside


def _on_open_ground(shape: Shape, params: RuleParameters) -> Raster:
    kind, size, origin, toward, *_ = shape
    x, y, *_ = bounds = shape.bounds
    if kind == "burst":
        return Raster(x, y, params.distance(*offsets(shape.centre(params), bounds)) <= size)
    if kind == "cube":
        left, top = (math.ceil(middle - size / 2) for middle in middle_of(origin))
        return Raster.of_boxes([(left, top, size, size)])
    assert toward, "an aimed shape points somewhere"
    if kind == "blast":
        return Raster.of_boxes([_blast(origin, size, toward)])
    squares = Raster(x, y, _cone_or_line(shape, toward, params))
    squares.part(origin)[:] = False
    return squares


def _in_tilted_cone_or_line(
    shape: Shape, layout: Layout, toward: Square, squares: NDArray[Any], columns: Columns
) -> Any:
    """As `_cone_or_line`, in three dimensions. Of each column, the cube that is nearest the axis counts."""
    (feet, head), start = layout.ground.column(shape.start), nearest_in(shape.origin, toward)
    aim_feet = layout.ground.column(Cube.at(toward, shape.toward_feet))[0]
    level = min(max(aim_feet, feet), head - 1)
    aim, across = np.array([*np.subtract(toward, start), aim_feet - level]), squares - start
    run = aim[:2] @ aim[:2]
    on_axis = level + aim[2] * (across @ aim[:2] / run if run else 1)
    offset = np.column_stack([across, np.clip(on_axis, columns[:, 0], columns[:, 1] - 1) - level])
    along, length = offset @ aim, aim @ aim
    off_axis = ((offset**2).sum(axis=1) * length - along**2).round(9)
    if layout.params.straight:
        near = along**2 <= shape.size**2 * length + 1e-9
    else:
        near = layout.params.distance(*np.abs(offset).T) <= shape.size
    in_cone = off_axis < along**2 if layout.params.corner_areas else 4 * off_axis <= along**2 + 1e-9
    narrow = in_cone if shape.kind == "cone" else 2 * off_axis <= length
    if not aim[2] and run:  # A level one is no wider than on a flat map.
        narrow = (narrow | (offset[:, 2] == 0)) & _on_open_ground(shape, layout.params).sample(squares)
    return (along > 0) & near & narrow


def _holds(shape: Shape, layout: Layout, squares: NDArray[Any], columns: Columns) -> NDArray[np.bool_]:
    """Z5: whether it reaches each column. A burst is a sphere, and a cube sinks into no ground."""
    ground, size = layout.ground, shape.size
    feet, head = own = ground.column(shape.start)
    if shape.spreads:
        return ball(layout, shape.start, size, is_point=shape.is_point).holds(squares, columns)
    if shape.kind == "burst":
        x, y, side, _ = shape.centre(layout.params)
        dx, dy = np.maximum(np.maximum((x, y) - squares, squares - (x + side - 1, y + side - 1)), 0).T
        inside = layout.params.distance(dx, dy, rise(own, columns)) <= size
    elif shape.toward and shape.kind != "blast":
        inside = _in_tilted_cone_or_line(shape, layout, shape.toward, squares, columns)
    else:
        aim = Cube.at(shape.toward, shape.toward_feet) if shape.toward else shape.start
        low = min(max(ground.column(aim)[0] - (size - 1) // 2, ground.under(aim.box), feet - size), head)
        inside = _on_open_ground(shape, layout.params).sample(squares)
        inside &= (columns[:, 0] < low + size) & (columns[:, 1] > low)
    ends, clear = (squares[inside], columns[inside]), np.zeros(np.count_nonzero(inside), np.bool_)
    for start in squares_in(shape.origin):
        clear |= layout.line_of_sight("cover", np.full(ends[0].shape, start), ends[0], own, ends[1])
    inside[inside] = clear
    return np.asarray(inside)


def _is_flat(shape: Shape, layout: Layout) -> bool:
    return not (layout.relief or shape.feet or shape.toward_feet)


def squares_reached(shape: Shape, layout: Layout, level: float = -math.inf) -> Raster:
    """The squares in which it reaches the ground, or what flies at a level."""
    if not _is_flat(shape, layout):
        box = overlap(shape.bounds, layout.shape.floor.box) or (0, 0, 0, 0)
        reached = Raster(*box[:2], ~layout.shape.solid.within(box).cells).within(shape.bounds)
        squares = reached.squares()
        columns = np.maximum(layout.ground.sample(squares), level)[:, None] + (0, 1)
        reached.cells[reached.cells.copy()] = _holds(shape, layout, squares, columns)
        return reached
    whole = _on_open_ground(shape, layout.params)
    if shape.spreads:
        open_to_it = spread(layout, shape.start, shape.size, is_point=shape.is_point)
    else:
        open_to_it = lines_of_effect(layout, shape.start, shape.origin[0] - shape.bounds[0])
    return whole._replace(cells=whole.cells & open_to_it.within(whole.box).cells)


def squares_shown(shape: Shape, layout: Layout) -> Raster:
    """As it is drawn from above: on the ground, and at the heights of its origin and of its aim."""
    levels = {
        feet for feet in (shape.feet, shape.toward_feet) if feet is not None and not _is_flat(shape, layout)
    }
    return union([squares_reached(shape, layout, level) for level in (-math.inf, *levels)])


def catches(shape: Shape, layout: Layout, cubes: Sequence[Cube]) -> list[bool]:
    """M3: whether it reaches any part of each."""
    if _is_flat(shape, layout) and not any(cube.feet for cube in cubes):
        reached = squares_reached(shape, layout)
        return [reached.any_in(cube.box) for cube in cubes]

    def is_caught(cube: Cube) -> bool:
        squares = squares_in(cube.box)
        return bool(
            _holds(shape, layout, squares, layout.stacks(squares, layout.ground.column(cube))[:, 2:]).any()
        )

    return [bool(overlap(cube.box, shape.bounds)) and is_caught(cube) for cube in cubes]
