"""Whether a scene's heights agree with its ground and its rock (Z1)."""

from collections.abc import Iterable
from statistics import median_low

import numpy as np

from gloam.errors import InputError
from gloam.facts.ground import Ground, drawn_squares
from gloam.facts.rule_parameters import RuleParameters
from gloam.geometry.raster import overlap
from gloam.scene import Barrier, Creature, Floor, Scene, square_name
from gloam.scene.squares import in_feet, square_of
from gloam.text import sentence, the


def _check_top(place: str, top: float, ground: float) -> None:
    if top < ground:
        raise InputError(
            f"{place}: its top, at {in_feet(top)}, is under the ground there, at {in_feet(ground)}. "
            "Both count from the floor's zero."
        )


def _place(barrier: Barrier) -> str:
    return f"{the(barrier.name or barrier.kind)} at {square_name(square_of(barrier.middle))}"


def buried_wall(barriers: Iterable[Barrier], ground: Ground) -> str | None:
    """A note on the first that mostly faces a ledge, like a parapet whose top was counted from its foot."""
    for barrier in barriers:
        top = barrier.top
        if top is not None and top <= (foot := median_low(ground.along(barrier.points).max(0))):
            return sentence(
                f"{_place(barrier)} ends at {in_feet(top)}, and the ground beside it is at "
                f"{in_feet(foot)}, so it hides nothing there. A top counts from the floor's zero."
            )
    return None


def check_above_rock(creature: Creature, floor: Floor, ground: Ground) -> None:
    """Solid squares are as high as the floor's walls."""
    if floor.wall_height is None or ground.column_of(creature)[0] >= floor.wall_height:
        return
    for solid in filter(None, (overlap(box, creature.box) for box in floor.solids)):
        raise InputError(
            f"{creature.name} cannot be at {square_name(creature.at)}: "
            f"{square_name(solid[:2])} is solid up to {in_feet(floor.wall_height)}."
        )


def _main_level(ground: Ground) -> float:
    """The floor's zero, whatever its pits and galleries, unless all of it is sunken or raised."""
    return float(np.clip(0, ground.heights.cells.min(), ground.heights.cells.max())) if ground else 0


def check_heights(scene: Scene, ground: Ground, params: RuleParameters) -> None:
    """Refuse a top that is wholly under its ground, and a flier inside rock."""
    walls = scene.floor.wall_height
    if walls is not None and walls <= _main_level(ground):
        raise InputError(
            f"{scene.floor.name}: a wall height of {in_feet(walls)} is not above the ground, so walls "
            "would hide nothing. For endless walls, give it none."
        )
    for barrier in scene.barriers:
        if barrier.top is not None:
            _check_top(_place(barrier), barrier.top, float(ground.along(barrier.points).min()))
    for area in scene.areas:
        if area.top is not None and len(squares := drawn_squares(area, scene.floor.box, params).squares()):
            place = f"{the(area.title)} at {square_name(area.at or tuple(squares[0].tolist()))}"
            _check_top(place, area.top, float(ground.sample(squares).min()))
    for creature in scene.creatures:
        if creature.altitude and not creature.offstage:
            check_above_rock(creature, scene.floor, ground)
