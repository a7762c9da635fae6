"""The magical darkness that a viewer is in or looks through, beyond that which covers its target (P3)."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gloam.facts.corner_lines import Lines, looked_along
from gloam.facts.creature_arrays import CreatureArrays, Rows
from gloam.facts.facts import Facts
from gloam.facts.obscurement.areas import MappedArea
from gloam.facts.obscurement.veils import corners_in_or_behind, through_volume
from gloam.geometry.raster import boxes_touching


def spared_by(
    facts: Facts, arrays: CreatureArrays, rows: Rows, mapped: MappedArea
) -> NDArray[np.bool_] | None:
    """The rows whose viewer is exempt from an area, or None if it exempts nobody."""
    names = mapped.exempt(facts.params)
    return arrays.named(names)[rows.viewer] if names else None


def darkness_between(facts: Facts, arrays: CreatureArrays, rows: Rows, walled: Lines) -> NDArray[np.int64]:
    """Its total strength for each row, from the viewer's best corner (O1)."""
    boxes, along = rows.boxes, looked_along(walled)

    def codes_of(mapped: MappedArea) -> NDArray[Any]:
        near, codes = boxes_touching(boxes, [mapped.mask.box]), np.zeros(len(walled), np.uint8)
        if (exempt := spared_by(facts, arrays, rows, mapped)) is not None:
            near &= ~exempt
        if near.any():
            codes[near] = through_volume(mapped.volume, rows.only(near), along[near])
        return codes

    return least_darkness(facts, facts.lighting.darknesses, codes_of)


def least_darkness(
    facts: Facts, darknesses: Sequence[MappedArea], codes_of: Callable[[MappedArea], NDArray[Any]]
) -> NDArray[np.int64]:
    """The same for one or more darknesses, given the codes of each as a veil."""
    found = [
        (corners_in_or_behind(codes_of(each)), np.int64(facts.lighting.strength_of(each)))
        for each in darknesses
    ]
    by_corner = [
        sum((corners >> corner & 1) * strength for corners, strength in found) for corner in range(4)
    ]
    least: NDArray[np.int64] = np.minimum.reduce(by_corner)
    return least
