"""Threads for slow questions. Each keeps a copy of the game, so the referee waits for no answer."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from gloam.formats.gamefile import GameFile
from gloam.game import Game
from gloam.play.caches import Caches

T = TypeVar("T")

_THREADS = 3


class _Copy(threading.local):
    """One thread's copy. Its rows are the game's own, which never change, but it shares no cache or lock."""

    original: Game | None = None

    def of(self, game: Game, snapshot: Caches) -> Game:
        if self.original is not game:
            self.original, self._caches = game, Caches(snapshot.world, snapshot.own_rules)
            self._game = Game(self._caches, GameFile())
            self._game.picture = game.picture  # type: ignore[method-assign]
        self._caches.world = snapshot.world
        self._caches.refresh()
        return self._game


class Workers:
    def __init__(self, referee: Callable[[Callable[[], Any]], Awaitable[Any]]) -> None:
        self._referee, self._copy = referee, _Copy()
        self._threads = ThreadPoolExecutor(_THREADS, "gloam-scout")

    async def ask(self, find_game: Callable[[], Game], job: Callable[[Game], T]) -> T:
        """Do a job on a copy of the game as it now stands. `find_game` is called on the referee's thread."""

        def take_snapshot() -> tuple[Game, Caches]:
            game = find_game()
            with game.reading() as txn:
                return game, txn.caches.fork()

        game, snapshot = await self._referee(take_snapshot)
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._threads, lambda: job(self._copy.of(game, snapshot)))

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
