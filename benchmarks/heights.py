"""What height costs: moves in the meadow with 50 ledges and 20 fliers, beside those in the flat one."""

import statistics

from benchmarks.moves import MOVES, times
from benchmarks.timing import SEED, Figures

_SEEDS, _PAIRS = range(SEED, SEED + 7), 7


def _ratios(seed: int) -> list[float]:
    """For each move, how many times as long it takes with heights.

    Each run is compared with the flat one just before it, so that a slow spell of the machine falls on both.
    """
    pairs = [(times("meadow", 126, seed), times("heights", 126, seed)) for _ in range(_PAIRS)]
    return [
        statistics.median(raised[move].seconds / flat[move].seconds for flat, raised in pairs)
        for move in MOVES
    ]


def run() -> Figures:
    by_move = list(zip(*map(_ratios, _SEEDS), strict=True))
    rows = [
        (name, *(f"{pick(ratios):.1f}×" for ratios in by_move))
        for name, pick in ((f"the median of {len(_SEEDS)} meadows", statistics.median), ("the worst", max))
    ]
    return Figures(("50 ledges and 20 fliers, beside none", *MOVES), rows)
