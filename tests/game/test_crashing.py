"""Real processes, killed or racing, on one game file."""

import os
import random
import signal
import subprocess
import sys
import time

import pytest

import gloam
from tests.play.stories import stored

KILLS = int(os.environ.get("GLOAM_TEST_KILLS", "3"))
PLAYER = """
import sys, gloam
game = gloam.load(sys.argv[1])
for turn in range(int(sys.argv[2])):
    game.do("next")
    print(game.clock_s, flush=True)
    game.do(f"place Fighter {'KP'[turn % 2]}{2 + turn % 2 * 8}")
"""


def player(path, turns):
    return subprocess.Popen(
        [sys.executable, "-c", PLAYER, str(path), str(turns)], stdout=subprocess.PIPE, text=True
    )


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="This system has no SIGKILL.")
def test_a_killed_process_loses_no_acknowledged_action(tmp_path):
    path, dice = tmp_path / "game.gloam", random.Random(1)
    with gloam.new("ambush", path) as game:
        first = stored(game)
    for _ in range(KILLS):
        with player(path, 10_000) as process:
            lines = [process.stdout.readline()]
            time.sleep(dice.uniform(0, 0.05))
            process.send_signal(signal.SIGKILL)
            lines += process.stdout.readlines()
        with gloam.load(path) as game:
            assert game.clock_s - int(lines[-1]) in (0, 6)
            assert sum(event.type == "time" for event in game.log()) == game.clock_s // 6
    with gloam.load(path) as game:
        while game.history["undo"]:
            game.undo()
        assert stored(game) == first


def test_two_processes_on_one_game_lose_nothing(tmp_path):
    path = tmp_path / "game.gloam"
    gloam.new("ambush", path).close()
    for process in [player(path, 25) for _ in range(2)]:
        process.communicate()
        assert process.returncode == 0
    game = gloam.load(path)
    assert game.clock_s == 6 * 50
    assert [event.seq for event in game.log()] == list(range(1, len(game.log()) + 1))
