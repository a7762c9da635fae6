"""The lines that decide one pair's cover where heights count, and the creatures that lie along them."""

from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gloam.facts.centre_lines import CentreLines, middles
from gloam.facts.corner_lines import at_every_level, best_corner, fewest
from gloam.facts.cover import between
from gloam.facts.creature_arrays import Rows
from gloam.facts.layout import Layout
from gloam.facts.obscurement.fences import find_fences
from gloam.facts.situations import bodies_across, bodies_between
from gloam.facts.traced_lines import Point3, Trace
from gloam.geometry.corner_lines.classify import ALL_LINES, EVERY_LEVEL
from gloam.geometry.regions import lines_through_boxes
from gloam.play.reach import square_pairs
from gloam.play.transaction import Transaction
from gloam.scene import Creature
from gloam.scene.squares import centre_of


class SideLines(NamedTuple):
    trace: Trace
    """Between the two squares that give the least cover, and of those the nearest."""
    lines: list[tuple[Point3, Point3, bool]]
    """Where each starts and ends, and whether it is blocked."""
    bodies: list[Creature]
    """Those that the lines pass through, over or under."""


def _bodies_that_count(txn: Transaction, viewer: Creature, target: Creature) -> NDArray[np.bool_]:
    """A player's ruling counts those that the viewer sees, and none before a target that it does not."""
    facts = txn.snapshots[viewer.floor].facts
    others = ~facts.arrays.among((viewer.id, target.id)) & ~facts.arrays.having(facts.params.fallen)
    if not txn.seat:
        return others
    seen = txn.now.referee(viewer.floor).seen_by([viewer.id])[viewer.id]
    return others & facts.arrays.among(seen if target.id in seen else ())


def side_lines(txn: Transaction, layout: Layout, viewer: Creature, target: Creature) -> SideLines:
    """Among the barriers of a layout, which may be a remembered one."""
    facts, counted = txn.snapshots[viewer.floor].facts, _bodies_that_count(txn, viewer, target)
    arrays, (a, b, az, bz) = facts.arrays, square_pairs(layout, txn.cube_of(viewer), txn.cube_of(target))
    attackers, targets = (np.full(len(a), arrays.index[each.id]) for each in (viewer, target))
    rows = Rows(attackers, a, b, np.full(a.shape, az, np.float64), np.full(a.shape, bz, np.float64))
    ends = (middles(layout, np.array([it.at]), it.size, z) for it, z in ((viewer, az), (target, bz)))
    centres = CentreLines(*ends).only(np.zeros(len(a), np.intp))
    barriers, crowded = between(layout, a, b, az, bz, centres), np.zeros(len(a), np.int64)
    if facts.params.bodies != "none" and not facts.params.centre_lines:
        hit, _, lines = bodies_between(facts, arrays, rows, targets, counted)
        np.bitwise_or.at(crowded, hit, at_every_level(lines))
    fenced = [(fence, fence.lines_across(rows)) for fence in find_fences(layout)]
    crowded = reduce(or_, (lines for _, lines in fenced), crowded)
    crowded[~barriers.in_reach] = ALL_LINES * EVERY_LEVEL  # A line may graze where no eye sees.
    together = at_every_level(barriers.shielded) | crowded
    best = np.lexsort((np.abs(a - b).sum(axis=1), fewest(together), barriers.cover))[0]
    start, end = tuple(a[best].tolist()), tuple(b[best].tolist())
    trace = Trace(layout, layout.walls("cover", centre_of(start)), start, end, az, bz)
    if facts.params.centre_lines:
        (x0, y0, z0), (x1, y1, z1) = centres.starts[0].tolist(), centres.ends[0].tolist()
        is_blocked = (
            barriers.cover[best]
            or len(bodies_across(facts, arrays, rows, targets, counted, centres)[0])
            or any(lines[best] and not it.as_walls.clear([(x0, y0)], [(x1, y1)])[0] for it, lines in fenced)
        )
        drawn = [((x0, y0, z0), (x1, y1, z1), bool(is_blocked))]
        is_along = centres.only(np.zeros(len(counted), np.intp)).through_boxes(arrays.boxes, None)
    else:
        drawn = [(line.start, line.end, line.blocked) for line in trace.lines(int(crowded[best]))]
        _, bodies, lines = lines_through_boxes([start], [end], arrays.boxes)
        is_along = np.zeros_like(counted)
        is_along[bodies] = lines >> 4 * best_corner(trace.blocked | int(crowded[best])) & 15
    return SideLines(trace, drawn, [arrays.creatures[row] for row in np.flatnonzero(is_along & counted)])
