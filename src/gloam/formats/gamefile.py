"""The game file: one SQLite database with the game as it now stands, its history and its pictures.

Opening reads only the present, and an action or an undo touches only its own rows, so neither costs
more in a long game than in a new one.
"""

import os
import sqlite3
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from gloam.errors import FileError
from gloam.formats import gamefile_rows as rows
from gloam.play.events import Event, Told
from gloam.play.world import Change, World

FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"GLOM")
_SQLITE = b"SQLite format 3\0"
_WAIT_S = 30
_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION_ID};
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
"""
_PRESENT = """SELECT tbl, grp, '{' || group_concat('"' || key || '":' || value) || '}'
FROM state GROUP BY tbl, grp"""
_NO_GAME = "is not a Gloam game. Start one from a map with: gloam new MAP GAME"
_PROBLEMS = {
    sqlite3.SQLITE_NOTADB: _NO_GAME,
    sqlite3.SQLITE_BUSY: "is being held by another program. Nothing has changed; try again.",
    sqlite3.SQLITE_FULL: "cannot be saved: the disk is full. The action was not taken, and nothing is lost.",
    sqlite3.SQLITE_IOERR: "cannot be saved: the disk is full or failing. The action was not taken.",
    sqlite3.SQLITE_READONLY: "is read-only, or has been moved. The action was not taken.",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that you may write to it and to its folder.",
}


class Entry(NamedTuple):
    """One command in the history."""

    summary: str
    changes: list[Change]


def is_game_file(path: Path) -> bool:
    """By its name or by its first bytes."""
    if path.suffix.casefold() == ".gloam":
        return True
    try:
        with path.open("rb") as file:
            return file.read(len(_SQLITE)) == _SQLITE
    except OSError:
        return False


class GameFile:
    """With no path it lives in memory, and keeps only the history."""

    def __init__(self, path: Path | None = None, *, just_made: bool = False) -> None:
        """A file that is `just_made` holds the world that its maker already has."""
        self.path = path
        self._version: int | None = None
        with self._named_faults():
            if path and not just_made:
                self._check_header(path)
            target = f"{path.resolve().as_uri()}?mode=rw" if path else ":memory:"
            self._db = sqlite3.connect(
                target, _WAIT_S, isolation_level=None, check_same_thread=False, uri=True
            )
            if path:
                # Users copy saves, and a copy of an open write-ahead log would lose every commit.
                self._db.executescript("PRAGMA journal_mode = DELETE; PRAGMA synchronous = EXTRA;")
            else:
                self._db.executescript(_SCHEMA)
            if just_made:
                version = self._data_version()
                self._version = None if self.summary(1) else version

    def _data_version(self) -> int:
        return int(self._db.execute("PRAGMA data_version").fetchone()[0])

    @staticmethod
    def _check_header(path: Path) -> None:
        if not path.is_file():
            raise FileError(f"There is no game at {path}. Start one with: gloam new MAP {path.name}")
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", _WAIT_S, uri=True)) as db:
            application, version = (
                db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
            )
            if application != _APPLICATION_ID:
                raise FileError(f"{path.name} {_NO_GAME}")
            if version > FORMAT_VERSION:
                raise FileError(
                    f"{path.name} was saved by a newer Gloam, in format {version}; this one reads up to "
                    f"{FORMAT_VERSION}. Upgrade Gloam to open it."
                )
            if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise sqlite3.DatabaseError("its pages do not add up")

    @staticmethod
    def create(path: Path, world: World, pictures: Mapping[str, bytes]) -> None:
        """Write a new game whole, and only then give it its name. It never replaces a file."""
        taken = FileError(f"{path} already exists, and Gloam never overwrites a game. Choose another name.")
        if os.path.lexists(path):
            raise taken
        state = (
            (name, group, key, rows.write_row(name, row))
            for name, table in world.tables.items()
            for group, held in table.groups.items()
            for key, row in held.items()
        )
        try:
            with tempfile.TemporaryDirectory(dir=path.parent, prefix=".gloam-") as folder:
                draft = Path(folder, "game")
                with closing(sqlite3.connect(draft)) as db:
                    db.executescript(f"BEGIN; {_SCHEMA}")
                    db.executemany("INSERT INTO state VALUES (?, ?, ?, ?)", state)
                    db.executemany("INSERT INTO pictures VALUES (?, ?)", pictures.items())
                    db.commit()
                path.touch(exist_ok=False)
                draft.replace(path)
        except FileExistsError:
            raise taken from None
        except (OSError, sqlite3.Error) as error:
            raise FileError(f"{path} cannot be written: {getattr(error, 'strerror', error)}.") from None

    @contextmanager
    def _named_faults(self) -> Iterator[None]:
        name = self.path.name if self.path else "The game"
        try:
            yield
        except sqlite3.ProgrammingError:
            raise FileError(f"{name} has been closed. Load it again.") from None
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 255
            damaged = f"is damaged ({error}). It has been left as it is."
            raise FileError(f"{name} {_PROBLEMS.get(code, damaged)}") from None

    @contextmanager
    def decoding(self) -> Iterator[None]:
        """Within this, a record that makes no sense is reported as damage."""
        with self._named_faults():
            try:
                yield
            except (ValueError, KeyError, TypeError) as error:
                raise sqlite3.DatabaseError("a record cannot be read") from error

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction, which shuts other processes out. When it ends well, the work is on disk."""
        with self._named_faults():
            self._db.execute("BEGIN IMMEDIATE")
            try:
                yield
                self._db.execute("COMMIT")
            finally:
                if self._db.in_transaction:
                    self._db.execute("ROLLBACK")

    def changed_elsewhere(self) -> bool:
        """Whether another process has written since this one last read the world."""
        with self._named_faults():
            return bool(self.path) and self._data_version() != self._version

    def read_world(self) -> World:
        world = World()
        with self.decoding():
            # Asked first, so that a write in between makes for one read too many and not one too few.
            version = self._data_version()
            for table, group, text in self._db.execute(_PRESENT).fetchall():
                world.tables[table].replace(group, rows.read_group(table, text))
            if not (world.settings[""] and world.rules[""] and world.floors[""]):
                raise KeyError
        self._version = version
        return world

    def _store(self, changes: list[Change]) -> None:
        if self.path:
            self._db.executemany(
                "DELETE FROM state WHERE (tbl, grp, key) = (?, ?, ?)",
                (c[:3] for c in changes if c.after is None),
            )
            self._db.executemany(
                "REPLACE INTO state VALUES (?, ?, ?, ?)", ((*c[:3], c.after) for c in changes if c.after)
            )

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
        self._db.execute(
            "INSERT INTO history VALUES (?, ?, ?, ?)", (number, summary, mark, rows.write_changes(written))
        )
        events = ((seat, event.seq, number, rows.write_event(event)) for seat, event in told)
        self._db.executemany("INSERT INTO events VALUES (?, ?, ?, ?)", events)
        self._store(written)

    def entry(self, number: int) -> Entry | None:
        with self.decoding():
            found = self._db.execute(
                "SELECT summary, changes FROM history WHERE id = ?", (number,)
            ).fetchone()
            return Entry(found[0], rows.read_changes(found[1])) if found else None

    def summary(self, number: int) -> str | None:
        with self._named_faults():
            found = self._db.execute("SELECT summary FROM history WHERE id = ?", (number,)).fetchone()
        return found[0] if found else None

    def marks(self, last: int) -> dict[str, int]:
        """The latest command with each mark, up to the `last`."""
        with self._named_faults():
            query = "SELECT mark, id FROM history INDEXED BY marks WHERE mark IS NOT NULL AND id <= ?"
            return dict(sorted(self._db.execute(query, (last,)), key=lambda found: found[1]))

    def events(self, seat: int, after: int, last: int) -> list[Event]:
        with self.decoding():
            query = "SELECT event FROM events WHERE seat = ? AND seq > ? AND seq <= ? ORDER BY seq"
            return [rows.read_event(text) for (text,) in self._db.execute(query, (seat, after, last))]

    def add_pictures(self, pictures: Mapping[str, bytes]) -> None:
        self._db.executemany("INSERT OR IGNORE INTO pictures VALUES (?, ?)", pictures.items())

    def picture(self, digest: str) -> bytes | None:
        with self._named_faults():
            found = self._db.execute("SELECT data FROM pictures WHERE digest = ?", (digest,)).fetchone()
        return found[0] if found else None

    def timer(self) -> tuple[float, float] | None:
        """When the table last played by the wall's clock, and the seconds of play not yet burnt."""
        found: tuple[float, float] | None = self._db.execute("SELECT wall, pending FROM timer").fetchone()
        return found

    def set_timer(self, wall: float, pending_s: float) -> None:
        self._db.execute("REPLACE INTO timer (rowid, wall, pending) VALUES (1, ?, ?)", (wall, pending_s))

    def close(self) -> None:
        self._db.close()
