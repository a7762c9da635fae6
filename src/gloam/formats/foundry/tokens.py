"""A Foundry token as a creature."""

import math
from collections.abc import Sequence
from statistics import median_low

from gloam import limits
from gloam.formats.foundry.canvas import Canvas
from gloam.formats.foundry.records import Token
from gloam.scene import MONSTERS, NEUTRAL, PARTY, Creature, Point

_SIDES = {0: NEUTRAL, 1: PARTY}


def token_scale(tokens: Sequence[Token], canvas: Canvas) -> float:
    """Squares of a creature's size for each cell of its token's.

    Foundry gives a person one cell, however large the cells are, unless the GM resizes the tokens to the
    map's scale. So take whichever reading makes the usual token nearer to one square.
    """
    usual = median_low([max(token.width, token.height, 0.01) for token in tokens] or [1])
    return min(1, canvas.scale, key=lambda scale: abs(math.log(usual * scale)))


def centre_of(token: Token, canvas: Canvas) -> Point:
    left, top = canvas.point(token.x, token.y)
    return left + token.width * canvas.scale / 2, top + token.height * canvas.scale / 2


def creature_of(token: Token, canvas: Canvas, size: tuple[int, int], scale: float) -> Creature | None:
    """The creature on the squares nearest to the token, yet to be named. None if it is off the map."""
    across = min(max(math.floor(max(token.width, token.height) * scale + 0.5), 1), limits.CREATURE_SIZE)
    x, y = centre_of(token, canvas)
    if not (0 <= x < size[0] and 0 <= y < size[1]) or across > min(size):
        return None
    # Where two squares are as near, it takes the one up and to the left.
    left, top = (
        min(max(math.ceil(centre - across / 2 - 0.5), 0), side - across)
        for centre, side in zip((x, y), size, strict=True)
    )
    side = _SIDES.get(token.disposition, MONSTERS)
    return Creature("", (left, top), side=side, size=across, offstage=token.hidden)
