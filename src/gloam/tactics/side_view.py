"""One pair's line from the side: what it clears, and what it hits. A player's goes by the remembered map."""

import math
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from operator import itemgetter
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from gloam.facts.layout import middle_of
from gloam.facts.obscurement.volumes import FAR
from gloam.facts.traced_lines import Point3, Trace
from gloam.geometry.raster import enclosing, grown
from gloam.knowledge.seen_walls import appearance
from gloam.play.reach import known_layout
from gloam.play.transaction import Transaction
from gloam.scene import Creature
from gloam.tactics.side_lines import side_lines
from gloam.views.memo import Memo
from gloam.views.surroundings import areas_seen, under_the_roofs
from gloam.views.types.side_view import Run, SideArea, SideBody, SideLine, SideView, SideWall

T = TypeVar("T")

_PLACES = 4


def _stretches(edges: list[float], values: Iterable[T]) -> Iterator[tuple[float, float, T]]:
    """Each square's value, with those in a row that are alike as one."""
    for value, group in groupby(zip(pairwise(edges), values, strict=True), itemgetter(1)):
        ends = [each for each, _ in group]
        yield ends[0][0], ends[-1][1], value


def _runs(edges: list[float], heights: NDArray[np.float64]) -> list[Run]:
    return [run for run in _stretches(edges, heights.tolist()) if math.isfinite(run[2])]


def _areas(
    txn: Transaction,
    viewer: Creature,
    edges: list[float],
    squares: NDArray[np.int64],
    ground: NDArray[np.float64],
) -> list[SideArea]:
    """Those that obscure these squares. A player is shown what their map shows."""
    snapshot, found = txn.snapshots[viewer.floor], set()
    facts, shown = snapshot.facts, {}
    if txn.seat:
        grounds = snapshot.look([viewer])
        shown = {it["kind"]: it["squares"] for it in areas_seen(Memo(), snapshot, grounds, grounds[0].seen)}
    for mapped in facts.mapped_areas:
        kind, volume = mapped.area.kind or "", mapped.volume
        if kind not in txn.rules.tables.areas or (txn.seat and kind not in shown):
            continue
        inside = volume.mask.sample(squares)
        if txn.seat:
            inside &= shown[kind].sample(squares) & under_the_roofs(facts.layout.relief, volume).sample(
                squares
            )
        low, high = [each.sample(squares) for each in volume.rasters[1:]] or (
            ground,
            np.full_like(ground, FAR),
        )
        spans = zip(inside.tolist(), np.maximum(low, ground).tolist(), high.tolist(), strict=True)
        stretches = _stretches(edges, (is_in and (bottom, top) for is_in, bottom, top in spans))
        found |= {(start, end, kind, *span) for start, end, span in stretches if span}
    return [
        {
            "kind": kind,
            "group": txn.rules.tables.areas[kind].group,
            "start": start,
            "end": end,
            "low": round(low, _PLACES),
            "high": round(high, _PLACES) if high < FAR else None,
        }
        for start, end, kind, low, high in sorted(found)
    ]


def side_view(txn: Transaction, viewer: Creature, target: Creature) -> SideView | None:
    layout = known_layout(txn, viewer.floor, grown(enclosing([viewer.box, target.box]), 1))
    (trace, deciding, bodies), relief = side_lines(txn, layout, viewer, target), layout.relief
    near, run = np.add(trace.a, 0.5), np.subtract(trace.b, trace.a)
    apart = math.hypot(*run)
    heading = run / apart if apart else np.array([1.0, 0.0])
    first, length = near - heading * (viewer.size - 0.5), apart + viewer.size + target.size - 1
    last = first + heading * length
    length = max(length, viewer.size, target.size)

    def placed(point: Point3) -> tuple[float, float]:
        at = float(np.subtract(point[:2], first) @ heading)
        return round(min(max(at, 0), length), _PLACES), round(point[2], _PLACES)

    def body(creature: Creature) -> SideBody:
        middle, feet = placed((*middle_of(creature.box), txn.cube_of(creature).feet or 0))
        name = creature.public_name if txn.seat else creature.name
        return {"start": middle - creature.size / 2, "size": creature.size, "feet": feet, "name": name}

    # The line passes into another square wherever it crosses the grid.
    crossings = {
        round(float((line - first[axis]) / heading[axis]), _PLACES)
        for axis in np.flatnonzero(heading)
        for line in range(
            math.ceil(min(first[axis], last[axis])), math.floor(max(first[axis], last[axis])) + 1
        )
    }
    edges = sorted({0.0, round(length, _PLACES), *(abs(at) for at in crossings)})
    squares = np.floor(first + np.add(edges[:-1], edges[1:])[:, None] / 2 * heading).astype(np.int64)
    ground = _runs(edges, layout.ground.sample(squares))
    roofs = (
        _runs(edges, np.where(relief.roofed.sample(squares), relief.roof_height, math.inf)) if relief else []
    )
    walls: list[SideWall] = []
    drawn = Trace(layout, layout.walls("drawn"), trace.a, trace.b, trace.az, trace.bz).walls
    for share, segment, _ in drawn.crossed((*first, 0), (*last, 0)):
        barrier = layout.barrier_of(segment)
        kind, is_open = appearance(barrier)
        top = float(drawn.tops[segment])
        if barrier and barrier.top is None and kind in layout.params.heights:
            top = layout.ground.along(barrier.points).max().item() + layout.params.heights[kind]
        wall: SideWall = {
            "at": round(share * length, _PLACES),
            "top": top if top < math.inf else None,
            "kind": kind,
        }
        if segment < len(layout.shape.owners) and not is_open and wall not in walls:
            walls.append(wall)
    lines: list[SideLine] = [
        {"start": placed(start), "end": placed(end), "blocked": blocked} for start, end, blocked in deciding
    ]
    is_level = {trace.az[0], trace.bz[0]} == {height for _, _, height in ground} and len(ground) == 1
    if is_level and not any(
        wall["top"] is not None and wall["kind"] not in layout.params.heights for wall in walls
    ):
        return None
    return {
        "length": edges[-1],
        "viewer": {"start": 0, "size": viewer.size, "feet": trace.az[0]},
        "target": {"start": round(length - target.size, _PLACES), "size": target.size, "feet": trace.bz[0]},
        "bodies": sorted(map(body, bodies), key=itemgetter("start", "feet", "size", "name")),
        "ground": ground,
        "walls": walls,
        "roofs": roofs,
        "areas": _areas(txn, viewer, edges, squares, layout.ground.sample(squares)),
        "lines": lines,
    }
