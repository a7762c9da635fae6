"""The game file: one SQLite database with the game as it now stands, its history and its pictures.

Opening reads only the present, and an action or an undo touches only its own rows, so neither costs
more in a long game than in a new one.
"""

import logging
import sqlite3
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from gloam.errors import FileError, GloamError, advised
from gloam.formats.gamefile import rows
from gloam.formats.gamefile.disk import APPLICATION_ID, DiskFile, add_stamp, connect, new_file
from gloam.formats.gamefile.errors import FileNotice, plain_errors
from gloam.formats.gamefile.migrations import FORMAT_VERSION
from gloam.play.events import Event, Told
from gloam.play.world import Change, World

log = logging.getLogger(__name__)

_SQLITE = b"SQLite format 3\0"
_MISSING = (
    "{} has been moved or deleted, so no action can be taken. "
    "Put it back in {}, open it from where it is now, or save it again."
)
_IF_UNREADABLE = "If it is being copied, play goes on when that is done. If not, put back a good copy."
_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE state (
    tbl TEXT, grp TEXT, key INTEGER, value TEXT NOT NULL, PRIMARY KEY (tbl, grp, key)
) WITHOUT ROWID;
CREATE TABLE history (id INTEGER PRIMARY KEY, summary TEXT NOT NULL, mark TEXT, changes TEXT NOT NULL);
CREATE INDEX marks ON history (mark, id) WHERE mark IS NOT NULL;
CREATE TABLE events (
    seat INTEGER, seq INTEGER, command INTEGER NOT NULL, event TEXT NOT NULL, PRIMARY KEY (seat, seq)
) WITHOUT ROWID;
CREATE INDEX commands ON events (command);
CREATE TABLE pictures (digest TEXT PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE timer (wall REAL NOT NULL, pending REAL NOT NULL);
CREATE TABLE stamps (number INTEGER PRIMARY KEY, stamp BLOB NOT NULL);
"""
_PRESENT = """SELECT tbl, grp, '{' || group_concat('"' || key || '":' || value) || '}'
FROM state GROUP BY tbl, grp"""
_RECENT_EVENTS = 100


class Entry(NamedTuple):
    """One command in the history."""

    summary: str
    changes: list[Change]


def is_game_file(path: Path) -> bool:
    """Whether its name or its first bytes say that it is a game."""
    if path.suffix.casefold() == ".gloam":
        return True
    try:
        with path.open("rb") as file:
            return file.read(len(_SQLITE)) == _SQLITE
    except OSError:
        return False


class GameFile:
    """One game's storage: its present rows, its commands, their events and its pictures.

    With no path it lives in memory, and keeps only the history.
    """

    def __init__(self, path: Path | None = None, *, just_made: bool = False) -> None:
        """A file that is `just_made` holds the world that its maker already has."""
        self.path = path
        self._name = path.name if path else "The game"
        self.notice: FileNotice | None = None
        self._disk: DiskFile | None = None
        self._closed = False
        self._recent: defaultdict[int, dict[int, Event]] = defaultdict(dict)
        """By seat and `seq`, the latest events in the file. Every view ends with some."""
        if not path:
            self._memory = connect(":memory:")
            self._memory.executescript(_SCHEMA)
            return
        if not path.is_file():
            raise advised(
                FileError(f"There is no game at {path}. If it has been moved, open it from where it is now."),
                f"To start one: gloam new MAP {path.name}",
            )
        self._place = path.absolute()
        with plain_errors(self._name):
            self._disk = DiskFile(self._place)
        self._is_read = just_made and self._disk.stamp is not None and self._disk.stamp[0] == 1

    @property
    def _db(self) -> sqlite3.Connection:
        return self._disk.db if self._disk else self._memory

    @staticmethod
    def create(path: Path, world: World, pictures: Mapping[str, bytes]) -> None:
        """Write a new game. It never replaces a file."""
        state = (
            (name, group, key, rows.write_row(name, row))
            for name, table in world.tables.items()
            for group, held in table.groups.items()
            for key, row in held.items()
        )
        with new_file(path) as db:
            db.executescript(f"BEGIN; {_SCHEMA}")
            db.executemany("INSERT INTO state VALUES (?, ?, ?, ?)", state)
            db.executemany("INSERT INTO pictures VALUES (?, ?)", pictures.items())
            add_stamp(db)

    @contextmanager
    def decoding(self) -> Iterator[None]:
        """Within this, a record that makes no sense is reported as damage."""
        with plain_errors(self._name):
            try:
                yield
            except (ValueError, KeyError, TypeError) as error:
                raise sqlite3.DatabaseError("a record cannot be read") from error

    @contextmanager
    def writing(self) -> Iterator[bool]:
        """One transaction. When it ends well, the work is on disk.

        It gives False if the file has changed since `catch_up`. Then write nothing, and catch up again.
        """
        try:
            with plain_errors(self._name):
                if not self._disk:
                    self._memory.execute("BEGIN")
                    with self._memory:
                        yield True
                elif self.notice and self.notice.kind == "missing":
                    raise advised(FileError(self.notice.text), "In Python, that is game.save_again().")
                else:
                    with self._disk.writing() as unchanged:
                        yield unchanged
        except BaseException:
            self._recent.clear()
            raise

    def catch_up(self, adopt: Callable[[World], None]) -> bool:
        """If the file is not as it was last read, give `adopt` the world that it now holds.

        Returns whether it did. A file that is missing can still be read, through the handle that is open.
        """
        if not self._disk:
            return False
        if self._closed:
            raise FileError(f"{self._name} has been closed. Load it again.")
        try:
            with self.decoding():
                changed = self._disk.has_changed()
                if changed and self._disk.is_missing():
                    self._notify(FileNotice("missing", _MISSING.format(self._name, self._place.parent)))
                    return False
                if self.notice and self.notice.kind != "replaced":
                    self.notice = None
                if changed:
                    self._open_again(self._disk)
                if self._is_read:
                    return False
                adopt(self._read_world())
                self._is_read = True
                return True
        except GloamError as error:
            self.notice = FileNotice("unreadable", f"{error} {_IF_UNREADABLE}")
            raise

    def _open_again(self, old: DiskFile) -> None:
        self._disk, self._is_read = DiskFile(self._place), False
        old.close()
        self._recent.clear()
        if old.stamp and not self._disk.follows(old.stamp):
            event = f"At {time.strftime('%X')}, {self._name} was replaced by another copy."
            self._notify(FileNotice("replaced", f"{event} The game goes on from that copy."))

    def _notify(self, notice: FileNotice) -> None:
        if self.notice != notice:
            self.notice = notice
            log.warning("%s", notice.text)

    def save_again(self) -> None:
        """Write a file that was moved or deleted back where it was."""
        if self._disk and self._disk.is_missing():
            self._disk.save_again()

    def save_copy(self, path: Path) -> None:
        """Write all that the file holds to a new one."""
        if not self._disk:
            raise FileError("This game plays in memory, so it has no file to copy. Export it instead.")
        with new_file(path) as copy:
            self._db.backup(copy)

    def _read_world(self) -> World:
        world = World()
        for table, group, text in self._db.execute(_PRESENT).fetchall():
            world.tables[table].replace(group, rows.read_group(table, text))
        if not (world.settings[""] and world.rules[""] and world.floors[""]):
            raise KeyError
        return world

    def read_world(self) -> World:
        with self.decoding():
            world = self._read_world()
        self._is_read = True
        return world

    def _store(self, changes: list[Change]) -> None:
        if self.path:
            removed = (change[:3] for change in changes if change.after is None)
            replaced = ((*change[:3], change.after) for change in changes if change.after)
            self._db.executemany("DELETE FROM state WHERE (tbl, grp, key) = (?, ?, ?)", removed)
            self._db.executemany("REPLACE INTO state VALUES (?, ?, ?, ?)", replaced)

    def store(self, changes: Iterable[Change]) -> None:
        """Bring the stored present up to date, as after an undo."""
        self._store(rows.written(changes))

    def record(
        self, number: int, summary: str, mark: str | None, changes: Iterable[Change], told: list[Told]
    ) -> None:
        """Add the `number`th command, which takes the place of any that were undone."""
        written = rows.written(changes)
        self._db.execute("DELETE FROM history WHERE id >= ?", (number,))
        self._db.execute("DELETE FROM events WHERE command >= ?", (number,))
        command = number, summary, mark, rows.write_changes(written)
        self._db.execute("INSERT INTO history VALUES (?, ?, ?, ?)", command)
        events = [(seat, event.seq, number, rows.write_event(event)) for seat, event in told]
        self._db.executemany("INSERT INTO events VALUES (?, ?, ?, ?)", events)
        for seat, seq, _, text in events:
            if recent := self._recent.get(seat):
                recent[seq] = rows.read_event(text)
                recent.pop(seq - _RECENT_EVENTS, None)
        self._store(written)

    def entry(self, number: int) -> Entry | None:
        with self.decoding():
            query = "SELECT summary, changes FROM history WHERE id = ?"
            found = self._db.execute(query, (number,)).fetchone()
            return Entry(found[0], rows.read_changes(found[1])) if found else None

    def summary(self, number: int) -> str | None:
        with plain_errors(self._name):
            found = self._db.execute("SELECT summary FROM history WHERE id = ?", (number,)).fetchone()
        return found[0] if found else None

    def marks(self, last: int) -> dict[str, int]:
        """The latest command with each mark, up to the `last`."""
        with plain_errors(self._name):
            query = "SELECT mark, id FROM history INDEXED BY marks WHERE mark IS NOT NULL AND id <= ?"
            return dict(sorted(self._db.execute(query, (last,)), key=lambda found: found[1]))

    def events(self, seat: int, after: int, last: int) -> list[Event]:
        with suppress(KeyError):
            return list(map(self._recent[seat].__getitem__, range(max(after, 0) + 1, last + 1)))
        with self.decoding():
            query = "SELECT event FROM events WHERE seat = ? AND seq > ? AND seq <= ? ORDER BY seq"
            events = [rows.read_event(text) for (text,) in self._db.execute(query, (seat, after, last))]
        self._recent[seat] = {event.seq: event for event in events[-_RECENT_EVENTS:]}
        return events

    def add_pictures(self, pictures: Mapping[str, bytes]) -> None:
        self._db.executemany("INSERT OR IGNORE INTO pictures VALUES (?, ?)", pictures.items())

    def picture(self, digest: str) -> bytes | None:
        with plain_errors(self._name):
            query = "SELECT rowid FROM pictures WHERE digest = ?"
            if not (found := self._db.execute(query, (digest,)).fetchone()):
                return None
            # Selecting the data would hold it in memory twice.
            with self._db.blobopen("pictures", "data", found[0], readonly=True) as blob:
                return blob.read()

    def timer(self) -> tuple[float, float] | None:
        """When the table last played by the wall's clock, and the seconds of play not yet burnt."""
        found: tuple[float, float] | None = self._db.execute("SELECT wall, pending FROM timer").fetchone()
        return found

    def set_timer(self, wall: float, pending_s: float) -> None:
        self._db.execute("REPLACE INTO timer (rowid, wall, pending) VALUES (1, ?, ?)", (wall, pending_s))

    def close(self) -> None:
        self._closed = True
        (self._disk or self._memory).close()
