"""What lies between viewers and targets, gathered in bulk and handed to the rules one case at a time.

Thousands of rows come down to a few distinct situations, so a rule is plain Python, written once for
one pair, and still judges a whole map quickly.
"""

from collections.abc import Iterable
from functools import partial
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gloam.facts.centre_lines import CentreLines, middles
from gloam.facts.corner_lines import NONE, TOTAL, Lines, at_every_level, fewest
from gloam.facts.cover import between
from gloam.facts.creature_arrays import CreatureArrays, Eyes, Indices, Rows
from gloam.facts.facts import Facts
from gloam.facts.ground import rise
from gloam.facts.light.parts import Light
from gloam.facts.light.source import casts_no_shadow
from gloam.facts.obscurement.areas import Obscurement
from gloam.facts.obscurement.darkness_between import darkness_between, spared_by
from gloam.facts.obscurement.fences import Fence
from gloam.facts.obscurement.veils import Veil, find_veils, veils_of
from gloam.geometry import regions
from gloam.geometry.heights.bodies import lines_through_bodies
from gloam.geometry.repeats import distinct


class Situation(NamedTuple):
    """All the facts about one viewer and one square of a target."""

    eyes: Eyes
    light: Light
    """In the target's square, with the viewer's own lights casting no shadow (L5)."""
    viewer_light: Light
    distance: int
    """In the rule set's own measure, rounded up."""
    adjacent: bool = False
    too_far: bool = False
    """Past the floor's `sight_range`."""
    invisible: bool = False
    line_of_sight: bool = True
    blocked_lines: int = 0
    """How many corner lines, from the best corner, are blocked by what stops sight."""
    cover: int = NONE
    """By barriers alone (G5, G6). A curtain stops sight and gives none; a force wall does the reverse."""
    lines_with_bodies: int = 0
    """How many are blocked by walls and bodies together, or 0 where bodies add none."""
    barrier_cover: int = NONE
    """The cover from a barrier that attacks pass, such as a portcullis, where opaque walls give less."""
    shows_light: bool = False
    """The target is invisible, and holds a light that is not."""
    darkness_between: int = 0
    """P3: magical darkness that the viewer is in or looks through, apart from that in `light`."""
    veils: tuple[Veil, ...] = ()
    decreed_cover: int | None = None
    decreed_concealment: int | None = None
    """The GM's override on the pair: a grade of cover, and concealment from 0 to 100."""
    outlined: bool = False
    blurred: bool = False
    """With `outlined`: the target has such a condition (C4)."""
    airborne: bool = False
    """Z2: the viewer or the target is off the ground."""
    marks: int = 0
    """Some of the target's conditions, as bits that `RuleSet.target_conditions` reads."""
    obstacle_cover: int = NONE
    """Where cover goes by the centre line: the most that an obstacle across it gives, as seen from above."""
    outsized_by: int = 0
    """Likewise: by how many sizes the largest body across it is larger than both of the pair."""
    decreed_cover_name: str | None = None
    """See `Override.cover_name`."""


class Situations(NamedTuple):
    situations: list[Situation]
    index: Indices  # type: ignore[assignment]
    """Each row's situation."""
    rows: Rows
    colors: NDArray[np.uint32]
    """The colour of the strongest source on each row's target square, or 0."""


def numbered(keys: Indices) -> tuple[list[int], Indices]:
    """Like `np.unique` with its inverse, for keys so small that they need no sorting."""
    is_used = np.bincount(keys.ravel()) > 0
    return is_used.nonzero()[0].tolist(), (is_used.cumsum() - 1).take(keys)


def situations_of_pairs(
    facts: Facts, arrays: CreatureArrays, viewers: Indices, targets: Indices, bodies: NDArray[np.bool_] | None
) -> tuple[Situations, Indices]:
    """The situations of pairs of creatures, and each row's pair.

    `bodies` marks who may be in the way: of anyone, or by [viewer, body].
    """
    params, (rows, pair) = facts.params, arrays.rows(viewers, targets, facts.columns_of(arrays))
    centres = centre_lines(facts, arrays, viewers, targets).only(pair) if params.centre_lines else None
    barriers = between(facts.layout, rows.a, rows.b, rows.az, rows.bz, centres)
    cover, shielded = (
        barriers.cover,
        barriers.shielded if rows.az is None else at_every_level(barriers.shielded),
    )
    crowded = np.zeros(len(pair), np.uint8)
    if bodies is not None and params.bodies != "none" and not centres:
        open_rows = np.flatnonzero(cover < TOTAL)
        hit, _, lines = bodies_between(facts, arrays, rows.only(open_rows), targets[pair[open_rows]], bodies)
        together = shielded.copy()
        np.bitwise_or.at(together, open_rows[hit], lines)
        crowded = fewest(together)
        crowded *= crowded > fewest(shielded)
    kinds, eyes = arrays.eyes
    invisible = np.array([params.is_invisible(kind.conditions) for kind in kinds], np.bool_)[eyes]
    columns = {
        "invisible": invisible[targets[pair]],
        "line_of_sight": barriers.in_sight,
        "blocked_lines": barriers.blocked_lines,
        "cover": cover,
        "lines_with_bodies": crowded,
        "barrier_cover": barriers.barrier_cover,
    }
    if centres:
        columns |= _across_centres(facts, arrays, rows, targets, pair, bodies, centres, cover < TOTAL)
    if params.marking and any(marks := [params.marks(kind.conditions) for kind in kinds]):
        columns["marks"] = np.take(marks, eyes[targets[pair]])
    for name, conditions in (("outlined", params.outlined), ("blurred", params.blurred)):
        if any(not conditions.isdisjoint(kind.conditions) for kind in kinds):
            columns[name] = arrays.having(conditions)[targets[pair]]
    if rows.az is not None:
        columns["airborne"] = (arrays.altitudes[viewers] + arrays.altitudes[targets] > 0)[pair]
    if invisible.any():
        lit = np.zeros_like(invisible)
        for row in np.flatnonzero(invisible).tolist():
            lit[row] = any(item.lit and params.beam(item, False) for item in arrays.creatures[row].holds)
        columns["shows_light"] = lit[targets[pair]]
    gaps = arrays.gaps(viewers, targets)[pair]
    return _situations(facts, arrays, rows, gaps, columns, barriers.open, barriers.walled), pair


def centre_lines(facts: Facts, arrays: CreatureArrays, viewers: Indices, targets: Indices) -> CentreLines:
    points = middles(facts.layout, arrays.at, arrays.size, facts.columns_of(arrays))
    return CentreLines(points[viewers], points[targets])


def bodies_across(
    facts: Facts,
    arrays: CreatureArrays,
    rows: Rows,
    targets: Indices,
    bodies: NDArray[np.bool_],
    centres: CentreLines,
) -> tuple[Indices, Indices]:
    """(row, creature) for each third creature whose body a row's centre line passes through."""
    hit, body, _ = bodies_between(facts, arrays, rows, targets, bodies)
    columns = facts.columns_of(arrays)
    across = centres.only(hit).through_boxes(arrays.boxes[body], None if columns is None else columns[body])
    return hit[across], body[across]


def _across_centres(
    facts: Facts,
    arrays: CreatureArrays,
    rows: Rows,
    targets: Indices,
    pair: Indices,
    bodies: NDArray[np.bool_] | None,
    centres: CentreLines,
    is_open: NDArray[np.bool_],
) -> dict[str, NDArray[Any]]:
    """The columns for the obstacles and bodies across each row's centre line. Towering ones always count."""
    columns: dict[str, NDArray[Any]] = {}
    near, grades = np.flatnonzero(is_open), facts.params.obstacle_covers
    things: list[Obscurement | Fence] = [*facts.obscurements, *facts.fences]
    for thing in (thing for thing in things if thing.kind in grades and len(near)):
        walls = thing.as_walls
        hit = near[centres.only(near).stopped(lambda p, q, walls=walls: walls.clear(p[:, :2], q[:, :2]))]  # type: ignore[misc]
        cover = columns.setdefault("obstacle_cover", np.zeros(len(pair), np.int64))
        cover[hit] = np.maximum(cover[hit], grades[thing.kind])
    counted = arrays.towering if bodies is None else bodies
    if len(near) and counted.any():
        aimed_at = targets[pair]
        hit, body = bodies_across(facts, arrays, rows.only(near), aimed_at[near], counted, centres.only(near))
        blocked, bulks = near[hit], arrays.bulks
        larger_by = bulks[body] - np.maximum(bulks[rows.viewer[blocked]], bulks[aimed_at[blocked]])
        most = np.full(len(targets), -1)
        np.maximum.at(most, pair[blocked], np.maximum(larger_by, 0))
        columns["outsized_by"] = np.maximum(most[pair], 0)
        columns["lines_with_bodies"] = (most[pair] >= 0) * (bodies is not None)
    return columns


def situations_of_ground(
    facts: Facts,
    arrays: CreatureArrays,
    viewers: Indices,
    squares: NDArray[np.int64],
    feet: float | None = None,
) -> Situations:
    """The situations of bare squares to which each viewer has line of sight, on the ground or above it."""
    rows = rows_to_ground(facts, arrays, viewers, squares, feet)
    open_rows, blocked = np.ones(len(viewers), np.bool_), np.zeros(len(viewers), np.uint16)
    columns = _airborne(arrays, rows)
    if facts.layout.has_force_walls:
        columns["cover"] = cover_of_ground(facts, rows)
    return _situations(facts, arrays, rows, np.abs(squares - rows.a), columns, open_rows, blocked)


def situations_in_the_clear(facts: Facts, viewers: Indices, squares: NDArray[np.int64]) -> Situations:
    """The same with no cover, veil or darkness between, and with every distance left at 0."""
    arrays = facts.arrays
    rows, in_sight = rows_to_ground(facts, arrays, viewers, squares), np.ones(len(viewers), np.bool_)
    columns, colors = _at_the_ends(facts, arrays, rows, np.abs(squares - rows.a), in_sight)
    columns["distance"][:] = 0
    return Situations(*_gathered(arrays, columns | _airborne(arrays, rows), []), rows, colors)


def rows_to_ground(
    facts: Facts,
    arrays: CreatureArrays,
    viewers: Indices,
    squares: NDArray[np.int64],
    feet: float | None = None,
) -> Rows:
    """To a cube in each square, from the nearest of its viewer's."""
    nearest = arrays.at.take(viewers, axis=0)
    if arrays.large:
        nearest = np.minimum(np.maximum(squares, nearest), nearest + arrays.size[viewers, None] - 1)
    if (own := facts.columns_of(arrays)) is None:
        return Rows(viewers, nearest, squares)
    there = (
        facts.layout.ground.columns(squares) if feet is None else np.full(squares.shape, (feet, feet + 1.0))
    )
    return Rows(viewers, nearest, squares, own[viewers], there)


def cover_of_ground(facts: Facts, rows: Rows) -> NDArray[Any]:
    return np.where(facts.layout.line_of_sight("cover", *rows[1:]), NONE, TOTAL)


def _airborne(arrays: CreatureArrays, rows: Rows) -> dict[str, NDArray[Any]]:
    return {} if rows.az is None else {"airborne": arrays.altitudes[rows.viewer] > 0}


def bodies_between(
    facts: Facts, arrays: CreatureArrays, rows: Rows, targets: Indices, bodies: NDArray[np.bool_]
) -> tuple[Indices, Indices, Lines]:
    """E5, V3: (row, creature, its lines) for each third creature whose body is in a row's way."""
    standing = (~arrays.having(facts.params.fallen)).nonzero()[0]
    hit, box, lines = regions.lines_through_boxes(rows.a, rows.b, arrays.boxes[standing])
    body, attacker = standing[box], rows.viewer[hit]
    may_block = bodies[attacker, body] if bodies.ndim > 1 else bodies[body]
    counts = may_block & (body != attacker) & (body != targets[hit])
    if facts.params.bodies == "enemies":
        counts &= arrays.are_enemies(attacker, body)
    hit, body, lines = hit[counts], body[counts], lines[counts]
    if (columns := facts.columns_of(arrays)) is None or rows.az is None or rows.bz is None:
        return hit, body, lines
    a, b, az, bz = (ends.take(hit, axis=0) for ends in (rows.a, rows.b, rows.az, rows.bz))
    through = lines_through_bodies(a, b, az, bz, lines, arrays.boxes[body], columns[body])
    return hit[through > 0], body[through > 0], through[through > 0]


def _light(
    facts: Facts, arrays: CreatureArrays, rows: Rows, in_sight: NDArray[np.bool_]
) -> tuple[NDArray[Any], ...]:
    """The packed light at each row's target and at its viewer, and the colour at its target."""
    lighting = facts.lighting
    held = [
        (own, emitter)
        for bearer, emitters in lighting.held.items()
        for emitter in emitters
        if bearer in arrays.index
        and not casts_no_shadow(emitter, facts.layout)  # Then L5 has nothing to waive.
        and len(own := ((rows.viewer == arrays.index[bearer]) & in_sight).nonzero()[0])
    ]
    spared = partial(spared_by, facts, arrays, rows)
    there, colors = lighting.measure(rows.b, held, spared, rows.bz)
    underfoot = (
        facts.underfoot if arrays is facts.arrays else lighting.underfoot(arrays, facts.columns_of(arrays))
    )
    here = underfoot[rows.viewer]
    for exempt in map(spared, lighting.darknesses):
        if exempt is not None:
            here = np.where(exempt, lighting.measure(rows.a, spared=spared, columns=rows.az)[0], here)
    return there, here, colors


def _at_the_ends(
    facts: Facts, arrays: CreatureArrays, rows: Rows, gaps: NDArray[np.int64], in_sight: NDArray[np.bool_]
) -> tuple[dict[str, NDArray[Any]], NDArray[np.uint32]]:
    """The columns for the viewer, the light and the distance, and the colour at each row's target."""
    dx, dy = gaps[:, 0], gaps[:, 1]
    dz = None if rows.az is None or rows.bz is None else rise(rows.az, rows.bz)
    distance = facts.params.distance(dx, dy, dz)
    there, here, colors = _light(facts, arrays, rows, in_sight)
    columns = {
        "eyes": arrays.eyes[1][rows.viewer],
        "light": there,
        "viewer_light": here,
        "distance": np.ceil(distance).astype(np.int64),
        "adjacent": (dx | dy) <= 1 if dz is None else ((dx | dy) <= 1) & (dz <= 1),
    }
    if (sight_range := facts.scene.floor.sight_range) is not None:
        columns["too_far"] = distance > sight_range
    return columns, colors


def _situations(
    facts: Facts,
    arrays: CreatureArrays,
    rows: Rows,
    gaps: NDArray[np.int64],
    known: dict[str, NDArray[Any]],
    open_rows: NDArray[np.bool_],
    blocked: Lines,
) -> Situations:
    """`known` holds some of the columns of `Situation`, by name. The rest are found here or left as usual."""
    columns, colors = _at_the_ends(facts, arrays, rows, gaps, known.get("line_of_sight", open_rows))
    if facts.params.darkness_hides_beyond and facts.lighting.darknesses:
        columns["darkness_between"] = darkness_between(facts, arrays, rows, blocked) * open_rows
    hits = []
    if facts.obscurements or facts.fences or facts.scene.floor.weather:
        for hit in find_veils(facts, arrays, rows.only(open_rows), blocked[open_rows]):
            codes = np.zeros(len(open_rows), np.int64)
            codes[open_rows] = hit.codes
            hits.append((hit.kind, codes))
    return Situations(*_gathered(arrays, known | columns, hits), rows, colors)


def _gathered(
    arrays: CreatureArrays, columns: dict[str, NDArray[Any]], hits: list[tuple[str, NDArray[Any]]]
) -> tuple[list[Situation], Indices]:
    """The distinct situations among the rows, and which each row's is."""
    first, index = distinct([*columns.values(), *(codes for _, codes in hits)])
    values: dict[str, Iterable[Any]] = {name: column[first].tolist() for name, column in columns.items()}
    values["eyes"] = map(arrays.eyes[0].__getitem__, values["eyes"])
    for name in ("light", "viewer_light"):
        values[name] = map(Light.unpack, values[name])
    if hits:
        kinds = tuple(kind for kind, _ in hits)
        values["veils"] = map(
            veils_of, repeat(kinds), zip(*(c[first].tolist() for _, c in hits), strict=True)
        )
    usual = Situation._field_defaults
    fields = (values[name] if name in values else repeat(usual[name]) for name in Situation._fields)
    return list(map(Situation._make, zip(*fields, strict=False))), index
