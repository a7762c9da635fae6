"""Reasons that name the wall, the ledge or the roof, and say how height made the difference (Z)."""

from gloam.facts.creature_arrays import Rows
from gloam.facts.ground import Column, rise
from gloam.facts.obscurement.volumes import Volume
from gloam.facts.traced_lines import Trace
from gloam.rules.answers import Reason
from gloam.rulings.names import name_segment
from gloam.scene import Point
from gloam.scene.squares import in_feet, square_of
from gloam.text import listed, sentence

_HIDDEN_PARTS = {(0,): "{}'s legs", (0, 1): "the lower part of {}"}
"""By the levels at which lines are blocked."""
_BOTH_LOWER_LEVELS = [0] * 4 + [1] * 4


def why_so_far(trace: Trace, viewer: str, target: str, distance: int) -> list[Reason]:
    if not rise(trace.az, trace.bz):
        return []
    gap = trace.bz[0] - trace.az[0]
    where = f"{in_feet(abs(gap))} {'above' if gap > 0 else 'below'}"
    return [Reason("Z2", f"{target} is {where} {viewer}, and so {in_feet(distance)} away.")]


def _above(trace: Trace, higher: Point, lower: Column, gap: float) -> str:
    """It is so far "up" only where that is its altitude too."""
    is_altitude = trace.layout.ground.at(square_of(higher)) == lower[0]
    return f"{in_feet(gap)} {'up' if is_altitude else 'higher'}"


def why_no_cover(trace: Trace, source: str, target: str) -> list[Reason]:
    """Where the lines pass over something that would give cover if it were endless."""
    if not (cleared := trace.cleared()):
        return []
    (*start, _), (*end, _) = trace.central
    name = name_segment(trace.layout, cleared[0], (start[0], start[1]), (end[0], end[1]), tall=True)
    gap = trace.bz[0] - trace.az[0]
    if not gap:
        text = f"{name} is too low to give {target} cover from {source}."
    elif gap > 0:
        text = f"{target} is {_above(trace, trace.b, trace.az, gap)}, so {name} gives it no cover."
    else:
        text = f"{source} is {_above(trace, trace.a, trace.bz, -gap)}, so {name} gives {target} no cover."
    return [Reason("Z4", sentence(text))]


def why_not_veiled(volume: Volume, rows: Rows, area: str, viewer: str, target: str) -> list[Reason]:
    """For one row that crosses an area's squares. It says nothing unless heights kept the lines out."""
    _, a, b, az, bz = rows
    if volume.low is None or az is None or bz is None or volume.lines_through(a, b, az, bz).any():
        return []
    way = "over" if volume.low[volume.mask.cells].min() <= min(az.min(), bz.min()) else "clear of"
    return [Reason("Z5", f"{viewer}'s lines to {target} pass {way} {area}.")]


def why_cover(trace: Trace, blockers: list[str], target: str, grade: str, corner: str) -> Reason:
    blocked = [line.level for line in trace.lines() if line.blocked]
    part = _HIDDEN_PARTS.get(tuple(sorted(set(blocked))), "part of {}").replace("{}", target)
    if blocked == _BOTH_LOWER_LEVELS:
        part = f"all but {target}'s head"
    hides = f"{listed(blockers)} {'hides' if len(blockers) == 1 else 'hide'} {part}: {grade} cover."
    lines = f"{len(blocked)} of the 12 lines from {corner} {'is' if len(blocked) == 1 else 'are'} blocked."
    return Reason("Z4", f"{sentence(hides)} {lines}")
