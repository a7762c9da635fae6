"""The squares that an attack or an effect can reach."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gloam.facts.barrier_costs import Channel
from gloam.facts.ground import Column, Cube, Ground, burst_origin, offsets, rise, rounded
from gloam.facts.layout import Layout, squares_in
from gloam.geometry.raster import Box, Raster, enclosing, grown, overlap
from gloam.knowledge.memory import Memory
from gloam.play.transaction import Transaction
from gloam.rules.tables import TOUCH
from gloam.scene import Creature, Square

JUST_ALOFT = 0.2
"""The altitude that a player takes a flier to have, if it is no higher than the remembered ground."""

_AROUND = 8


def in_effect(txn: Transaction, floor: str, origin: Cube, reach: int, *, is_point: bool = False) -> Raster:
    """The squares whose ground is within reach, and has less than total cover from the origin."""
    layout = txn.layout(floor)
    found = lines_of_effect(layout, origin, reach)
    if layout.params.alternating:
        centre = burst_origin(layout.params, origin.box, is_point=is_point)
        found = found._replace(
            cells=found.cells & (layout.params.distance(*offsets(centre, found.box)) <= reach)
        )
    if layout.ground or origin.feet:
        heights = layout.ground.heights.within(found.box).cells[..., None] + (0, 1)
        found = found._replace(cells=found.cells & (rise(layout.ground.column(origin), heights) <= reach))
    return found


def in_effect_aloft(txn: Transaction, floor: str, origin: Cube, reach: int, feet: float) -> Raster:
    """The same for the cube at a height in each square, or on the ground where that is higher."""
    layout = txn.layout(floor)
    found = Raster.of_boxes([overlap(grown(origin.box, reach), txn.floors[floor].box) or origin.box])
    squares, own = found.squares(), layout.ground.column(origin)
    columns = np.maximum(layout.ground.columns(squares), (feet, feet + 1))
    starts = (np.broadcast_to(start, squares.shape) for start in squares_in(origin.box))
    clear = np.any([layout.line_of_sight("cover", start, squares, own, columns) for start in starts], axis=0)
    clear &= rise(own, columns) <= reach
    if layout.params.alternating:
        clear &= (layout.params.distance(*offsets(origin.box, found.box)) <= reach)[found.cells]
    clear &= ~layout.shape.solid.sample(squares) | (feet >= (layout.shape.floor.wall_height or math.inf))
    return found._replace(cells=clear.reshape(found.cells.shape))


def lines_of_effect(layout: Layout, origin: Cube, reach: int) -> Raster:
    """The same among any barriers, such as those that a player remembers, with reach as seen from above."""
    found = layout.reached_from("cover", squares_in(origin.box), reach, layout.ground.column(origin))
    return found._replace(cells=found.cells & ~layout.shape.solid.within(found.box).cells)


def remembered_under(txn: Transaction, viewer: Creature, box: Box) -> float:
    """The highest ground that the viewer remembers in a box. With none, it takes it to be like its own."""
    memory, (x, y, width, height) = txn.memory(viewer), box
    if not memory.heights:
        return 0
    seen = (memory.ground_at((x + i, y + j)) for i in range(width) for j in range(height))
    known = [height for height in seen if height is not None]
    return max(known) if known else _ground_near(memory, viewer.at)


def _ground_near(memory: Memory, square: Square) -> float:
    """A flier in the dark takes the ground under it to go on as the nearest that it has seen."""
    if (height := memory.ground_at(square)) is not None:
        return height
    near = memory.known(grown((*square, 1, 1), _AROUND))
    squares = (near if near.cells.any() else memory.known()).squares()
    nearest = squares[((squares - square) ** 2).sum(axis=1).argsort(kind="stable")[:1]].tolist()
    return next((memory.ground_at((x, y)) or 0 for x, y in nearest), 0)


def altitude_as_known(txn: Transaction, viewer: Creature, flier: Creature, box: Box) -> float:
    """Its true altitude would tell the height of ground that the viewer has never seen."""
    feet = txn.cube_of(flier).feet or 0
    return flier.altitude and max(rounded(feet - remembered_under(txn, viewer, box)), JUST_ALOFT)


def known_under(txn: Transaction, floor: str, box: Box) -> float:
    """The highest ground in a box: in truth for the GM, and for a player as it is remembered."""
    return remembered_under(txn, txn.seat, box) if txn.seat else txn.layout(floor).ground.under(box)


def known_ground(txn: Transaction, floor: str, box: Box) -> Ground:
    """The same for all the ground in and about a box."""
    if not txn.seat:
        return txn.layout(floor).ground
    if not txn.memory(txn.seat).heights:
        return Ground(box, (), txn.rules.params)
    return known_layout(txn, floor, grown(enclosing([box, txn.seat.box]), _AROUND)).ground


def gaps_between(ground: Ground, one: Cube, other: Cube) -> tuple[int, int, float]:
    """G1, Z2: how far apart their nearest cubes are along each axis."""
    (ax, ay, a_width, a_height), (bx, by, b_width, b_height) = one.box, other.box
    dx = max(ax - bx - b_width, bx - ax - a_width, -1) + 1
    dy = max(ay - by - b_height, by - ay - a_height, -1) + 1
    az, bz = ground.column(one), ground.column(other)
    return dx, dy, 0 if az[0] == bz[0] else float(rise(az, bz))


def in_burst(
    txn: Transaction, ground: Ground, origin: Cube, cube: Cube, reach: int, *, is_point: bool
) -> bool:
    """Whether an attack's burst is wide enough to catch a cube. It is square unless diagonals alternate."""
    params, (dx, dy, dz) = txn.rules.params, gaps_between(ground, origin, cube)
    if not params.alternating:
        return max(dx, dy, dz) <= reach
    across, down = offsets(burst_origin(params, origin.box, is_point=is_point), cube.box)
    return bool(params.distance(across.min(), down.min(), np.array(dz)) <= reach)


def range_between(txn: Transaction, ground: Ground, one: Cube, other: Cube) -> int:
    """The squares between the two, by the rule set's measure. Any that are adjacent are within touch."""
    gaps = gaps_between(ground, one, other)
    return math.ceil(max(gaps) if max(gaps) <= TOUCH else txn.rules.params.distance(*map(np.array, gaps)))


def within_range(txn: Transaction, ground: Ground, one: Cube, other: Cube, reach: int | None) -> bool:
    return reach is None or range_between(txn, ground, one, other) <= reach


def square_pairs(layout: Layout, one: Cube, other: Cube) -> tuple[NDArray[Any], NDArray[Any], Column, Column]:
    """Each square of the one with each of the other, and their two columns."""
    a, b, ground = squares_in(one.box), squares_in(other.box), layout.ground
    return np.tile(a, (len(b), 1)), b.repeat(len(a), axis=0), ground.column(one), ground.column(other)


def has_line(layout: Layout, one: Cube, other: Cube, channel: Channel = "cover") -> bool:
    """Whether the one has line of effect to any of the other, or a line in another channel."""
    return bool(layout.line_of_sight(channel, *square_pairs(layout, one, other)).any())


def known_layout(txn: Transaction, floor: str, box: Box) -> Layout:
    """The barriers in a box: the true ones for the GM, and for a player those that it remembers."""
    return txn.remembered_layout(txn.seat, box) if txn.seat else txn.layout(floor)


def layout_around(txn: Transaction, creature: Creature) -> Layout:
    """The barriers about a creature: the true ones for the GM, and for a player those that it remembers."""
    if txn.seat:
        return txn.remembered_layout(creature, grown(creature.box, 2))
    return txn.layout(creature.floor)


def knows_of_barrier(txn: Transaction, viewer: Creature, start: Cube, end: Cube) -> bool:
    """Whether the walls that the viewer remembers give one square total cover from the start."""
    layout = txn.remembered_layout(viewer, grown(enclosing([start.box, end.box]), 1))
    if has_line(layout, start, end):
        return False
    # To see the square disproves a wall that would hide it, but not a force wall.
    in_view = start == txn.cube_of(viewer) and txn.now.shows(viewer.id, viewer.floor, end.box[:2])
    return not in_view or has_line(layout, start, end, "sight")
