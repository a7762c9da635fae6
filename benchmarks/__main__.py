"""Prints the tables of docs/performance.md: `python -m benchmarks [SUITE...] [--write]`.

GLOAM_TEST_MAPS may name a folder of real maps. GLOAM_BENCH_SCENES may name a folder of Foundry scenes.
"""

import argparse
import re
from importlib import import_module
from pathlib import Path

from benchmarks.timing import Figures

SUITES = (
    "moves",
    "heights",
    "everything",
    "table",
    "drawing",
    "pictures",
    "cold",
    "scale",
    "saving",
    "kernels",
)
PAGE = Path(__file__).parent.parent / "docs" / "performance.md"


def refilled(page: str, figures: Figures) -> str:
    """The page, with these figures in place of the table that has the same first heading."""
    table = rf"^\| {re.escape(figures.heads[0])} \|.*(\n\|.*)*"
    page, count = re.subn(table, lambda _: str(figures), page, flags=re.MULTILINE)
    if count != 1:
        raise ValueError(f'The page has {count} tables that start with "{figures.heads[0]}", and not one.')
    return page


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(SUITES)}")
    parser.add_argument("--write", action="store_true", help="put each table in its place on the page")
    given = parser.parse_args()
    for unknown in set(given.suites) - set(SUITES):
        parser.error(f"there is no suite {unknown}. Choose from: {', '.join(SUITES)}.")
    for suite in given.suites or SUITES:
        figures = import_module(f"benchmarks.{suite}").run()
        print(figures, end="\n\n", flush=True)
        if given.write:
            PAGE.write_text(refilled(PAGE.read_text(encoding="utf-8"), figures), encoding="utf-8")
