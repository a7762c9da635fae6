"""The magical darkness that a viewer is in or looks through, beyond that which covers its target (P3)."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from gloam.facts.corner_lines import EVERY_CORNER, corners_with, looked_along
from gloam.facts.creature_arrays import Cast, Rows
from gloam.facts.facts import Facts
from gloam.facts.light.combined import boxes_touching
from gloam.facts.obscurement.areas import Zone
from gloam.geometry import regions


def spared_by(facts: Facts, cast: Cast, rows: Rows, zone: Zone) -> NDArray[np.bool_] | None:
    """The rows whose viewer is exempt from a zone, or None if it exempts nobody."""
    names = zone.exempt(facts.physics)
    return cast.named(names)[rows.viewer] if names else None


def darkness_in_the_way(
    facts: Facts, cast: Cast, rows: Rows, walled: NDArray[np.uint16]
) -> Iterator[tuple[Zone, NDArray[np.uint8]]]:
    """Each darkness, and for each row a bit for each of the viewer's corners from which it counts (O1)."""
    boxes, along = rows.boxes, looked_along(walled)
    for zone in facts.lighting.dark_zones:
        near = boxes_touching(boxes, [zone.mask.box]) & ~zone.mask.sample(rows.b)
        if (exempt := spared_by(facts, cast, rows, zone)) is not None:
            near &= ~exempt
        if near.any():
            a, b, corners = rows.a[near], rows.b[near], np.zeros(len(near), np.uint8)
            crossing = corners_with(regions.lines_through(a, b, zone.mask) & along[near])
            corners[near] = np.where(zone.mask.sample(a), EVERY_CORNER, crossing)
            yield zone, corners


def darkness_between(facts: Facts, cast: Cast, rows: Rows, walled: NDArray[np.uint16]) -> NDArray[np.int64]:
    """Its total strength for each row, from the viewer's best corner."""
    by_corner = np.zeros((4, len(walled)), np.int64)
    for zone, corners in darkness_in_the_way(facts, cast, rows, walled):
        by_corner += (corners >> np.arange(4)[:, None] & 1) * facts.lighting.strength_of(zone)
    least: NDArray[np.int64] = by_corner.min(axis=0)
    return least
