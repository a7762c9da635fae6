"""What a GM waits for most: a move in a saved game, and the views of six players after it.

`python -m benchmarks.moves SCENE [SIZE] [--rules RULES] [--seed SEED] [--only JOB]` times one scene.
"""

import argparse
import gc
import math
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.battles import BEARER, PLAYERS, free_squares, nearest_door
from benchmarks.scenes import SCENES
from benchmarks.timing import SEED, Figures, duration, kilobytes
from gloam.game import Game, start
from gloam.garbage import collect_seldom
from gloam.play.parsing import Action
from gloam.rules.loading import RULE_SETS
from gloam.scene import Square, square_name
from gloam.scene.squares import box_name
from gloam.views.types.table import PlayerGameView
from gloam.views.wire import Encoder, Json
from gloam.web.connection import as_text
from gloam.web.seat_views import patch, seat_view
from gloam.web.seats import Seat

ROWS = {
    "dark cave, 5,000 walls": ("cave", 5_000),
    "dark town, 5,000 walls": ("town", 5_000),
    "sunlit meadow": ("meadow", 126),
    "wood": ("wood", 126),
    "wood of pines, which block sight": ("pines", 126),
    "fog": ("fog", 126),
    "wood at night, in rain": ("night", 126),
    "village at dusk, with roofs, ledges, mist and woods": ("village", 126),
    "100 creatures in the light": ("crowd", 126),
    "burning wood": ("burning", 126),
    "cave, 50,000 walls": ("cave", 50_000),
    "500 creatures in the light": ("army", 126),
    "wood, 400 a side": ("wood", 400),
    "meadow, 1,000 a side": ("meadow", 1_000),
}
MOVES = ("a step", "a door", "the party's six squares")


class Timed(NamedTuple):
    seconds: float
    bytes: int


class Phones:
    """The six players' views, built and encoded as the table does it, and what it would send them."""

    def __init__(self, game: Game) -> None:
        self._game, self._encoders = game, {name: Encoder(PlayerGameView) for name in PLAYERS}
        self._sent: dict[str, Json] = {name: {} for name in PLAYERS}

    def refresh(self) -> int:
        """The most bytes that this sends to one of them."""
        sizes = [0]
        with self._game.held():
            for name, encoder in self._encoders.items():
                parts = seat_view(self._game, encoder, Seat(role="play", name=name), None).parts
                if message := patch(self._sent[name], parts):
                    sizes.append(len(as_text(message)))
                self._sent[name] = parts
        return max(sizes)


def _onward(game: Game, who: str, leader: str, steps: int, visited: list[Square]) -> Action:
    """A move away from where the leader has been, so that no cache has what it will see."""
    visited.append(game.creature(leader).at)
    free = free_squares(game, leader, steps) or free_squares(game, leader, steps + 2)
    goal = max(free, key=lambda square: min(math.dist(square, each) for each in visited))
    return ["move", who, square_name(goal)]


def _jobs(game: Game, scene: str) -> dict[str, list[Callable[[], Action]]]:
    """Each job's actions, which are worked out and done in turn."""
    door, visited = nearest_door(game).id, list[Square]()
    step, party = (partial(_onward, game, who, BEARER, n, visited) for who, n in ((BEARER, 1), ("party", 6)))
    swings = [partial(dict, action=verb, door=door) for verb in ("open", "shut", "open")]
    others: dict[str, dict[str, list[Callable[[], Action]]]] = {
        "meadow": {"casting fog over it": [lambda: f"cast fog {box_name(game.scene().floor.box)}"]},
        "crowd": {"`move monsters`": [partial(_onward, game, "monsters", "Orc 1", 6, [])]},
        "army": {"`set sky dark`": [lambda: "set sky dark"]},
        "burning": {"`wait 10m`": [lambda: "wait 10m"]},
    }
    return dict(zip(MOVES, ([step] * 5, swings, [party] * 3), strict=True)) | others.get(scene, {})


def times(scene: str, size: int, seed: int, rules: str | None = None, only: str = "") -> dict[str, Timed]:
    """The median CPU time of each job, and the most that it sends to one phone."""
    with (
        tempfile.TemporaryDirectory() as folder,
        start(SCENES[scene](size, seed, rules), Path(folder, "moves.gloam"), seed=seed) as game,
    ):
        phones = Phones(game)

        def timed(action: Action | None) -> Timed:
            began = time.process_time()
            if action:
                game.do(action)
            sent = phones.refresh()
            return Timed(time.process_time() - began, sent)

        found = {"a whole view": timed(None)}
        thresholds = gc.get_threshold()
        collect_seldom()  # As `gloam serve` does.
        for job, actions in _jobs(game, scene).items():
            if only in job:
                seconds, sent = zip(*(timed(action()) for action in actions), strict=True)
                found[job] = Timed(statistics.median(seconds), max(sent))
        gc.unfreeze()
        gc.set_threshold(*thresholds)
    return found


def _rehearse(rules: str | None = None) -> None:
    """Import the code and load the kernels."""
    times("night", 24, 0, rules)


def _row(name: str, found: dict[str, Timed]) -> tuple[str, ...]:
    sizes = (kilobytes(found[job].bytes) for job in (MOVES[0], "a whole view"))
    others = (f"{job}: {duration(found[job].seconds)}" for job in list(found)[len(MOVES) + 1 :])
    return name, *(duration(found[job].seconds) for job in MOVES), *sizes, "".join(others)


def run() -> Figures:
    _rehearse()
    rows = [_row(name, times(scene, size, SEED)) for name, (scene, size) in ROWS.items()]
    by_rules = [times("night", 126, SEED, rules) for rules in RULE_SETS[1:]]
    worst = {job: max(found[job] for found in by_rules) for job in by_rules[0]}
    rows.insert(
        list(ROWS.values()).index(("night", 126)) + 1, _row("the same, worst of the other rule sets", worst)
    )
    return Figures(("scene", *MOVES, "sent for a step", "a whole view", "other"), rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scene", choices=SCENES)
    parser.add_argument("size", nargs="?", type=int, default=126, help="squares a side, or walls indoors")
    parser.add_argument("--rules")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", default="", help="a part of a job's name, such as step, party or door")
    given = parser.parse_args()
    _rehearse(given.rules)
    cells = [
        (job, duration(seconds), kilobytes(sent)) for job, (seconds, sent) in times(**vars(given)).items()
    ]
    print(Figures(("job", "CPU time", "sent to a phone"), cells))
