"""A Foundry token as a creature."""

import math

from gloam import limits
from gloam.formats.foundry.canvas import Canvas
from gloam.formats.foundry.records import Token
from gloam.scene import MONSTERS, NEUTRAL, PARTY, Creature, Sense

_SIDES = {0: NEUTRAL, 1: PARTY}
_SENSES = {
    "basicSight": "darkvision",
    "feelTremor": "tremorsense",
    "seeAll": "truesight",
    "senseAll": "blindsight",
    "blindsight": "blindsight",
}


def creature_of(token: Token, canvas: Canvas, size: tuple[int, int]) -> Creature | None:
    """The creature on the squares nearest to the token, yet to be named. None if it is off the map."""
    across = min(max(_nearest(max(token.width, token.height)), 1), limits.CREATURE_SIZE)
    left, top = canvas.point(token.x, token.y)
    x, y = left + token.width / 2, top + token.height / 2
    if not (0 <= x < size[0] and 0 <= y < size[1]) or across > min(size):
        return None
    at = [
        min(max(_nearest(centre - across / 2), 0), side - across)
        for centre, side in zip((x, y), size, strict=True)
    ]
    return Creature(
        "",
        (at[0], at[1]),
        side=_SIDES.get(token.disposition, MONSTERS),
        size=across,
        senses=_senses(token, canvas),
        offstage=token.hidden,
    )


def _nearest(value: float) -> int:
    return math.floor(value + 0.5)


def _senses(token: Token, canvas: Canvas) -> tuple[Sense, ...]:
    # A sight range is how far a token sees with no light. Monsters keep theirs with sight switched off.
    unlit = max(token.dim_sight, token.bright_sight) if token.sight_range is None else token.sight_range
    ranges: dict[str, float | None] = {"darkvision": unlit}
    for mode in token.modes:
        if mode.id in _SENSES:
            ranges[_SENSES[mode.id]] = mode.range if mode.enabled else 0
    reaches = {
        kind: limits.SQUARES_A_SIDE if far is None else min(int(canvas.squares(far)), limits.SQUARES_A_SIDE)
        for kind, far in ranges.items()
    }
    return tuple(Sense(kind, reach) for kind, reach in reaches.items() if reach > 0)
