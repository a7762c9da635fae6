"""The server's memory with eight floors of large pictures, in a process of its own. It needs Linux."""

import io
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import httpx
import numpy as np
from PIL import Image

from benchmarks.timing import Row
from gloam.game import start
from gloam.scene import PARTY, Creature, Floor, Item, Picture, Scene, Setup
from gloam.scene.floor import digest_of
from tests.web.harness import Client

FLOORS, SQUARES, PIXELS_A_SQUARE = 8, 50, 140


def _tower() -> Setup:
    """The whole party starts on the first floor."""
    scenes, pictures = [], {}
    for number in range(FLOORS):
        blotches = np.random.default_rng(number).integers(256, size=(700, 700, 3), dtype=np.uint8)
        file = io.BytesIO()
        Image.fromarray(blotches).resize((SQUARES * PIXELS_A_SQUARE,) * 2).save(file, "JPEG")
        pictures[digest := digest_of(file.getvalue())] = file.getvalue()
        floor = Floor(f"F{number}", SQUARES, SQUARES, picture=Picture(digest, 0, 0, SQUARES, SQUARES))
        party = (Creature(f"Hero {n}", (5, 5 + n), side=PARTY, holds=(Item("torch"),)) for n in range(FLOORS))
        scenes.append(Scene(floor, creatures=() if number else tuple(party)))
    return Setup("tower", tuple(scenes), pictures=pictures)


def _move(gm: Client, link: str, player: Client, action: dict[str, object]) -> float:
    """The time until the player has fetched every tile that the action brings."""
    began, before = time.perf_counter(), set(player.all("tile"))
    gm.do(action)
    player.until(lambda _: set(player.all("tile")) - before)
    _, _, host, _, key = link.split("/")
    with httpx.Client(trust_env=False) as http:
        for name in set(player.all("tile")) - before:
            http.get(f"http://{host}/tile/{key}/{name}/64").raise_for_status()
    return time.perf_counter() - began


def _play(links: dict[str, dict[str, str]], pid: int) -> Iterator[Row]:
    def report(when: str) -> None:
        status = Path(f"/proc/{pid}/status").read_text()
        now, peak = (int(re.findall(rf"{key}:\s*(\d+)", status)[0]) / 1024 for key in ("VmRSS", "VmHWM"))
        print(f"  {when}: {now:.0f} MB, and {peak:.0f} MB at the peak so far.", flush=True)

    def place(number: int, square: str) -> float:
        name = f"Hero {number}"
        action = {"action": "place", "name": name, "square": square}
        return _move(gm, links["players"][name], players[number], action)

    report("With no page open")
    gm, players = Client(links["gm"]), {0: Client(links["players"]["Hero 0"])}
    players[0].until(lambda _: players[0].all("tile"))
    times = [place(0, f"F{floor}/C3") for floor in range(1, FLOORS)]
    report("After one player has been on every floor")
    yield Row("a new floor, until its tiles are fetched", median(times))
    for number in range(1, FLOORS):
        players[number] = Client(links["players"][f"Hero {number}"])
        players[number].until(lambda _, number=number: players[number].all("tile"))
        place(number, f"F{number - 1}/C20")
    report("With a player on each floor")
    times = [place(number, f"F{(number - 1) % FLOORS}/M30") for number in range(FLOORS)]
    report("After each has moved")
    yield Row("a move to new ground, until its tiles are fetched", median(times))
    for client in (gm, *players.values()):
        client.socket.close()


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        start(_tower(), path := Path(folder, "tower.gloam"), seed=1).close()
        line = [sys.executable, "-m", "gloam", "serve", str(path), "--port", "0", "--no-browser", "--json"]
        with subprocess.Popen(
            line, env=os.environ | {"GLOAM_DATA_DIR": folder}, stdout=subprocess.PIPE
        ) as server:
            try:
                assert server.stdout
                yield from _play(json.loads(server.stdout.readline()), server.pid)
            finally:
                server.terminate()
