"""The parts of one square's light, and how arrays hold them as one number."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

_MOST = 1023
"""No part counts for more than this, which is ten spells in one square."""

_SOURCE, _MAGICAL, _DARKNESS, _DECREED = 8, 18, 28, 38
"""The first bit of each part. The background comes before them."""


class Light(NamedTuple):
    """The parts of one square's light, for a rule set to sum or grade."""

    background: int
    """The better of ambient and sky."""
    source: int
    """The strongest source. Where light adds up (P1), the strongest ordinary one and every magical one."""
    darkness: int
    """The strength of all the magical darkness here."""
    decreed: int | None = None
    """The GM's override, which stands in for all the rest."""
    magical: int = 0
    """Where light adds up, how much of `source` is magical."""

    @property
    def total(self) -> int:
        """P1, before senses and clamping."""
        return self.background + self.source - self.darkness if self.decreed is None else self.decreed

    @property
    def is_darkened(self) -> bool:
        """Whether there is more magical darkness than magical light, so that ordinary light fails."""
        return self.darkness > self.magical

    def behind(self, darkness: int) -> "Light":
        """P3: this light as it is seen through so much more magical darkness."""
        if self.decreed is not None:
            return self._replace(decreed=self.decreed - darkness)
        light = self._replace(darkness=self.darkness + darkness)
        return light._replace(source=light.magical) if darkness and light.is_darkened else light

    @staticmethod
    @cache
    def unpack(packed: int) -> "Light":
        source, magical, darkness = (packed >> first & _MOST for first in (_SOURCE, _MAGICAL, _DARKNESS))
        decreed = packed >> _DECREED
        return Light(packed & 255, source, darkness, decreed - 1 if decreed else None, magical)


def packed(
    background: NDArray[Any],
    source: NDArray[Any],
    magical: NDArray[Any] | None = None,
    darkness: NDArray[Any] | None = None,
) -> NDArray[np.int64]:
    """What `Light.unpack` reads."""
    lights = background.astype(np.int64)
    for part, first in ((source, _SOURCE), (magical, _MAGICAL), (darkness, _DARKNESS)):
        if part is not None:
            lights |= np.minimum(part, _MOST, dtype=np.int64) << first
    return lights


def packed_override(light: int) -> int:
    return light + 1 << _DECREED
