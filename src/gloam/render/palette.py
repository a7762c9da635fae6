"""The colours that text maps and pictures share."""

from typing import NamedTuple

from gloam.render.chart import Patch

RGB = tuple[int, int, int]

SIDES: dict[str | None, RGB] = {"ally": (56, 140, 230), "enemy": (216, 62, 58), "neutral": (206, 160, 52)}
UNKNOWN_SIDE = (140, 136, 156)
SKY = (196, 212, 255)
"""Light that comes from no source."""


class Look(NamedTuple):
    color: RGB
    opacity: float


_BY_WORD = {
    "shadow": Look((44, 22, 72), 0.68),
    "smoke": Look((112, 108, 108), 0.6),
    "oil": Look((26, 22, 30), 0.65),
    "ash": Look((40, 38, 38), 0.8),
    "straw": Look((222, 186, 84), 0.6),
    "web": Look((236, 236, 240), 0.45),
    "gas": Look((160, 200, 90), 0.3),
    "wall": Look((120, 116, 110), 0.85),
    "fence": Look((130, 92, 52), 0.7),
}
_BY_GROUP = {
    "obstacle": Look((62, 122, 58), 0.85),
    "fog": Look((214, 222, 232), 0.55),
    "darkness": Look((14, 4, 30), 0.85),
    "flammable": Look((140, 96, 52), 0.6),
    "weather": Look((196, 214, 240), 0.3),
}


def look_of(patch: Patch) -> Look:
    """House rules can add kinds, so a kind is known by its last word, or else by its group."""
    color, opacity = _BY_WORD.get(patch.kind.rpartition(" ")[2], _BY_GROUP[patch.group])
    thick = patch.kind.startswith(("dense", "planar", "thick", "heavy"))
    return Look(color, (1 + opacity) / 2 if thick else opacity)


def rgb(color: str | int) -> RGB:
    """From "#rrggbb", or the same as a number."""
    value = int(color[1:], 16) if isinstance(color, str) else color
    return value >> 16 & 255, value >> 8 & 255, value & 255


def mixed(a: RGB, b: RGB, share: float) -> RGB:
    """`a`, with this share of `b`."""
    red, green, blue = (round(p + (q - p) * share) for p, q in zip(a, b, strict=True))
    return red, green, blue
