"""Loading and playing as maps grow, each in a process of its own under a 4 GB cap on memory."""

import json
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import Row

CAP_BYTES = 4 << 30
SIZES = {
    "5,000 walls": (5_000, 250, 100),
    "50,000 walls": (50_000, 250, 100),
    "the limits": (200_000, 2_000, 500),
}


def _measure(walls: int, lights: int, creatures: int) -> dict[str, float]:
    from dataclasses import replace

    import gloam
    from benchmarks.battles import PLAYERS, battle, there_and_back
    from benchmarks.maps import cave
    from gloam import limits
    from gloam.game import start
    from gloam.geometry.compile import warm_up

    warm_up()
    setup = battle(cave(min(walls, limits.WALL_SEGMENTS)), lights=lights, creatures=creatures)
    (scene,) = setup.scenes
    if walls == limits.WALL_SEGMENTS:
        floor = replace(scene.floor, width=limits.SQUARES_A_SIDE, height=limits.SQUARES_A_SIDE)
        setup = replace(setup, scenes=(replace(scene, floor=floor),))
    times = {}

    def timed(job: str) -> None:
        nonlocal clock
        times[job], clock = time.perf_counter() - clock, time.perf_counter()

    with tempfile.TemporaryDirectory() as folder:
        path, clock = Path(folder, "big.gloam"), time.perf_counter()
        start(setup, path).close()
        timed("make the game file")
        game = gloam.load(path)
        timed("open it")
        moves = there_and_back(game, 1)
        game.do(next(moves))
        clock = time.perf_counter()
        game.do(next(moves))
        for player in PLAYERS:
            game.view(player)
        timed("a saved step, and six views")
        game.see_all()
        timed("see_all")
    # Not getrusage, whose peak a process inherits from its parent.
    peak_kb = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
    return times | {"MB": int(peak_kb) / 1024}


def run() -> Iterator[Row]:
    for name, counts in SIZES.items():
        command = [sys.executable, "-m", __name__, *map(str, counts)]
        times = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
        peak = times.pop("MB")
        yield from (Row(f"{name}: {job}", seconds) for job, seconds in times.items())
        print(f"  {name}: {peak:.0f} MB at the peak, with making the map.")


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_AS, (CAP_BYTES, CAP_BYTES))
    print(json.dumps(_measure(*map(int, sys.argv[1:]))))
