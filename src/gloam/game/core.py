"""What every part of `Game` stands on: the play, its file, and the lock that lets threads share them."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from gloam.errors import FileError, GloamError
from gloam.formats.gamefile import GameFile
from gloam.formats.gamefile_faults import FileNotice
from gloam.play.caches import Caches
from gloam.play.lookup import creature_named, floor_named
from gloam.play.transaction import Transaction, transaction
from gloam.rules.ruleset import RuleSet
from gloam.scene import Creature, Scene
from gloam.views.remembered import ChunkCache


class Core:
    def __init__(
        self,
        caches: Caches,
        file: GameFile,
        pictures: Mapping[str, bytes] | None = None,
        *,
        original: "Core | None" = None,
    ) -> None:
        """Use `gloam.load` or `gloam.new`.

        `pictures` are those that the file does not hold. A copy shares its `original`'s pictures and
        caches, and so its lock.
        """
        self._caches, self._file, self._pictures, self._original = (
            caches,
            file,
            dict(pictures or {}),
            original,
        )
        self._lock: threading.RLock = original._lock if original else threading.RLock()
        self._chunk_cache = ChunkCache()
        self._revision = 0
        self._txn: Transaction | None = None

    def _catch_up(self) -> None:
        if self._file.catch_up(self._caches.adopt):
            self._revision += 1

    @contextmanager
    def reading(self, seat: str | None = None) -> Iterator[Transaction]:
        """The game held still and up to date, with names looked up as `seat` knows them.

        Whatever is changed within is put back afterwards.
        """
        with self._lock:
            if self._txn:
                yield self._txn
                return
            self._catch_up()
            with self._transaction(seat, keep=False) as txn:
                yield txn

    @contextmanager
    def _transaction(self, seat: str | None, *, keep: bool) -> Iterator[Transaction]:
        with transaction(self._caches, keep=keep) as txn:
            txn.seat = creature_named(txn, seat) if seat else None
            self._txn = txn
            try:
                yield txn
            finally:
                self._txn = None

    @property
    def revision(self) -> int:
        """Rises whenever the game changes, here or in another process. It is the GM's to know."""
        with self._lock:
            if not self._txn:
                self._catch_up()
            return self._revision

    @property
    def file_notice(self) -> FileNotice | None:
        """Says so if its file is missing, has been replaced by another copy, or can no longer be read."""
        with self._lock:
            with suppress(GloamError), self.reading():
                pass
            return self._file.notice

    def save_again(self) -> None:
        """If its file has been moved or deleted, write it back where it was, history and all."""
        with self._lock:
            self._file.save_again()

    @property
    def path(self) -> Path | None:
        """Its file, or None if it plays in memory."""
        return self._file.path

    @property
    def title(self) -> str:
        return self._caches.world.setting.title

    @property
    def rules(self) -> RuleSet:
        with self.reading() as txn:
            return txn.rules

    @property
    def floors(self) -> list[str]:
        with self.reading() as txn:
            return list(txn.floors)

    @property
    def creatures(self) -> tuple[Creature, ...]:
        with self.reading() as txn:
            return txn.creatures

    @property
    def clock_s(self) -> int:
        with self.reading() as txn:
            return txn.world.clock_s

    def creature(self, name: str) -> Creature:
        with self.reading() as txn:
            return creature_named(txn, name)

    def scene(self, floor: str | None = None) -> Scene:
        """One floor as it now stands. By default, the one that the players are on."""
        with self.reading() as txn:
            return txn.stages[floor_named(txn, floor).name].scene

    def picture(self, digest: str) -> bytes:
        """The bytes of a map's or a token's picture."""
        with self.reading():
            data = self._pictures.get(digest) or self._file.picture(digest)
        if data is None and self._original:
            return self._original.picture(digest)
        if data is None:
            raise FileError(f"This game holds no picture {digest!r:.40}.")
        return data

    def close(self) -> None:
        """Let go of the file. Every action is on disk already."""
        with self._lock:
            self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
