"""A game file at its start, and after 20,000 actions."""

import random
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import gloam
from benchmarks.timing import Row, median_of
from gloam.scene import square_name

ACTIONS = 20_000


def _rows(path: Path, when: str) -> Iterator[Row]:
    yield Row(f"open the game, {when}", median_of(lambda: gloam.load(path).close(), runs=5))
    with gloam.load(path) as game:
        for name, square in (("Fighter", "E6"), ("Rogue", "C6"), ("Goblin 1", "M4"), ("Goblin 2", "T9")):
            game.do(f"place {name} {square}")
        yield Row(f"a move, {when}", median_of(partial(game.do, "move Fighter G6"), between=game.undo))
        yield Row(f"wait 8h, {when}", median_of(partial(game.do, "wait 8h"), between=game.undo))
        game.do("move Fighter G6")
        yield Row(f"an undo, {when}", median_of(game.undo, between=game.redo))


def run() -> Iterator[Row]:
    dice = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "long.gloam")
        with gloam.new("ambush", path, seed=0) as game:
            game.do("open H6")
        yield from _rows(path, "at the start")
        with gloam.load(path) as game:
            done = 0
            while done < ACTIONS:
                creature = dice.choice(game.creatures)
                near = square_name(
                    (creature.at[0] + dice.randint(-2, 2), max(creature.at[1] + dice.randint(-2, 2), 0))
                )
                with suppress(gloam.GloamError):
                    game.do(
                        dice.choice(
                            ["move {} {}"] * 4 + ["move {} {} --hide", "search {}", "attack {} {}"]
                        ).format(creature.name, near)
                    )
                    done += 1
        yield from _rows(path, f"after {ACTIONS:,} actions")
        print(f"  The file is {path.stat().st_size / 1e6:.0f} MB.")
