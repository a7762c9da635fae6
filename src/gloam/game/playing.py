"""Changing a game: actions, undo and redo, and the log of what happened."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Self

from gloam.errors import RefusedError, unknown
from gloam.formats import read_setup
from gloam.formats.gamefile import GameFile
from gloam.game.core import Core
from gloam.play.actions.command import Command
from gloam.play.actions.wait import FreezeCommand, MarkCommand
from gloam.play.events import GM_SEAT, Event, Told
from gloam.play.lookup import floor_named
from gloam.play.parsing import Action, parse
from gloam.play.perform import perform, vocabulary
from gloam.play.time.clock import burning
from gloam.play.transaction import Transaction
from gloam.scene import Setup
from gloam.scene.floor import digest_of
from gloam.scene.pictures import check_picture
from gloam.text import tidy

_COMMANDS = "commands"
"""The counter of commands in force. It is part of the world, so undo winds it back with all the rest."""


def _to_seat(told: list[Told], txn: Transaction) -> list[Event]:
    seat = txn.seat.id if txn.seat else GM_SEAT
    return [event for listener, event in told if listener == seat]


class Playing(Core):
    wall_clock: Callable[[], float] = staticmethod(time.time)
    """What lights that burn in real time go by."""

    @contextmanager
    def _saving(self, seat: str | None = None) -> Iterator[Transaction]:
        """One write to the file as it now stands. A change is kept in memory only once it is saved."""
        with self._lock:
            while True:
                self._catch_up()
                with (
                    self._transaction(seat, keep=True) as txn,
                    self._file.writing() as caught_up,
                ):
                    if caught_up:
                        yield txn
                        return

    @contextmanager
    def _changing(self, seat: str | None = None) -> Iterator[Transaction]:
        """A write that changes what the game shows."""
        with self._lock:
            with self._saving(seat) as txn:
                yield txn
            self._revision += 1

    def _real_s(self, txn: Transaction, *, burn: bool) -> int:
        """The table's time at play since real-time lights were last burnt."""
        tables = txn.rules.tables
        if not any(row.real_time for row in tables.lights.values()):
            return 0
        now = self.wall_clock()
        then, pending_s = self._file.timer() or (now, 0)
        pause_s = max(now - then, 0)
        pending_s += pause_s * (pause_s <= (tables.options.break_after or pause_s))
        self._file.set_timer(now, pending_s % 1 if burn else pending_s)
        return int(pending_s)

    def _perform(self, txn: Transaction, command: Command | None) -> list[Event]:
        told = perform(txn, command, real_s=self._real_s(txn, burn=True))
        summary = next((event.text for seat, event in told if seat == GM_SEAT), "Time passes.")
        mark = tidy(command.name) if isinstance(command, MarkCommand) else None
        self._file.record(txn.world.add(_COMMANDS), summary, mark, txn.world.changes(), told)
        return _to_seat(told, txn)

    def _lock_movement(self, txn: Transaction, command: FreezeCommand) -> list[Event]:
        """The lock is saved, but it is no step of the story: it is in neither the history nor the log."""
        events, setting = _to_seat(perform(txn, command), txn), txn.world.setting
        txn.world.roll_back()
        txn.world.settings.put("", {0: setting})
        self._file.store(txn.world.changes())
        return [replace(event, seq=txn.world.count("seq")) for event in events]

    def do(self, action: Action, *, seat: str | None = None, floor: str | None = None) -> list[Event]:
        """Carry out one action, given as text or as JSON, and return the events that the seat is told.

        It is refused whole or done whole, and in a game file it is on disk before this returns. For the GM,
        `floor` is the one that a square means when it names none.
        """
        with self._changing(seat) as txn:
            if floor and not seat:
                txn.shown_floor = floor_named(txn, floor).name
            command = parse(action, lambda: vocabulary(txn))
            if isinstance(command, FreezeCommand):
                return self._lock_movement(txn, command)
            return self._perform(txn, command)

    def tick(self) -> list[Event]:
        """Let real-time lights gutter or go out if it is time, without waiting for the next action."""
        with self._lock:
            with self.reading() as txn:
                waits = [wait_s for wait_s, _ in burning(txn, "real")]
            if not waits:
                return []
            with self._saving() as txn:
                if self._real_s(txn, burn=False) < min(waits):
                    return []
            with self._changing() as txn:
                return self._perform(txn, None)

    def suppose(self, *actions: Action) -> Self:
        """A copy in memory, with these actions done. This game is unchanged."""
        with self.reading() as txn:
            copy = type(self)(txn.caches.fork(), GameFile(), original=self)
        for action in actions:
            copy.do(action)
        return copy

    def _step(self, txn: Transaction, *, backwards: bool) -> Event:
        word = "undo" if backwards else "redo"
        entry = self._file.entry(txn.world.count(_COMMANDS) + (not backwards))
        if not entry:
            raise RefusedError(f"There is nothing to {word}.")
        txn.world.apply(entry.changes, backwards=backwards)
        return Event(word, None, f"{word.capitalize()}ne: {entry.summary}")

    def _wind(self, txn: Transaction, steps: int, *, backwards: bool) -> list[Event]:
        locked = txn.world.setting.frozen
        events = [self._step(txn, backwards=backwards) for _ in range(steps)]
        txn.world.settings.put("", {0: txn.world.setting._replace(frozen=locked)})
        self._real_s(txn, burn=True)
        txn.caches.refresh()
        self._file.store(txn.world.changes())
        return [replace(event, seq=txn.world.count("seq"), clock_s=txn.world.clock_s) for event in events]

    def undo(self, *, to: str | None = None) -> list[Event]:
        """Take back the last action, or all since a mark."""
        with self._changing() as txn:
            last = txn.world.count(_COMMANDS)
            marks = self._file.marks(last) if to else {}
            if to and tidy(to) not in marks:
                raise unknown("mark", to, marks)
            if to and marks[tidy(to)] == last:
                raise RefusedError(f'Nothing has happened since the mark "{to}".')
            return self._wind(txn, last - marks[tidy(to)] if to else 1, backwards=True)

    def redo(self) -> list[Event]:
        """Do again the last action that was undone, with the same dice."""
        with self._changing() as txn:
            return self._wind(txn, 1, backwards=False)

    @property
    def history(self) -> dict[str, str | list[str] | None]:
        """What `undo` and `redo` would each affect, and the marks that undo can go back to."""
        with self.reading() as txn:
            last = txn.world.count(_COMMANDS)
            summary = self._file.summary
            return {"undo": summary(last), "redo": summary(last + 1), "marks": list(self._file.marks(last))}

    def log(self, *, seat: str | None = None, last: int | None = None) -> list[Event]:
        """The story so far as the seat was told it, or its `last` few events."""
        with self.reading(seat) as txn:
            listener = txn.seat.id if txn.seat else GM_SEAT
            count = txn.world.count("seq", listener)
            return self._file.events(listener, 0 if last is None else count - last, count)

    def add_picture(self, data: bytes) -> str:
        """Keep a picture in the game, and return the digest by which a creature or a floor can name it."""
        check_picture(data, place="The picture")
        digest = digest_of(data)
        with self._saving():
            self._file.add_pictures({digest: data})
        return digest

    def add_floors(
        self, source: str | Path | Setup, *, picture: str | Path | None = None, grid: str | None = None
    ) -> list[Event]:
        """Add the floors of a map or a scene file, as one action. `picture` and `grid` are as for `load`."""
        if isinstance(source, Setup):
            setup = source
        else:
            setup = read_setup(Path(source), picture=Path(picture) if picture else None, grid=grid)
        notes = list(setup.notes)
        if setup.rules_text or str(setup.rules).casefold().endswith(".toml"):
            notes.append("The game keeps its own rules, and not the house rules that came with these floors.")
        with self._changing() as txn:
            self._file.add_pictures(setup.pictures)
            return self._perform(txn, parse({"action": "floors", "scenes": setup.scenes, "notes": notes}))
