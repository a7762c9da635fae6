"""Bringing a game file from an earlier format up to this one, a numbered step at a time.

A step works on the tables and their JSON, and not on the game's types, which will go on changing. It
must always give the same result, since it is run on a private copy for reading and again on the file for
writing. It runs within its caller's transaction, so it never commits, and never uses `executescript`.
"""

import json
import sqlite3
from collections.abc import Callable
from typing import Any

from gloam.scene.floor import digest_of
from gloam.scene.pictures import without_rotation

_Changes = dict[tuple[str, str, int], tuple[Any, Any]]
"""The rows of one command by table, group and key, each as it was before and after."""


def _joined(first: _Changes, second: _Changes) -> _Changes:
    return first | {row: (first.get(row, change)[0], change[1]) for row, change in second.items()}


def _fold_lock_commands(db: sqlite3.Connection) -> None:
    """Format 1 kept locking and unlocking movement as commands, which undo would stop at.

    Each becomes part of a neighbour, so that its line stays in the log: of the command before it, or of the
    one after it if it had been undone.
    """
    locks = {
        command
        for command, event in db.execute("SELECT command, event FROM events WHERE seat = 0")
        if json.loads(event)[0] in ("freeze", "unfreeze")
    }
    if not locks:
        return
    counter = "(tbl, grp, key) = ('counters', 'commands', 0)"
    in_force = int((db.execute(f"SELECT value FROM state WHERE {counter}").fetchone() or [0])[0])
    kept: list[tuple[str, str | None, _Changes]] = []
    waiting: _Changes = {}
    for old, summary, mark, text in db.execute("SELECT * FROM history ORDER BY id").fetchall():
        changes = {(table, group, key): (was, now) for table, group, key, was, now in json.loads(text)}
        if old not in locks:
            kept.append((summary, mark, _joined(waiting, changes)))
            waiting = {}
        elif old > in_force:
            waiting = _joined(waiting, changes)
        elif kept:
            kept[-1] = (*kept[-1][:2], _joined(kept[-1][2], changes))
        new = len(kept) + 1 if waiting else len(kept)
        db.execute("UPDATE events SET command = ? WHERE command = ?", (new, old))

    db.execute("DELETE FROM history")
    for number, (summary, mark, changes) in enumerate(kept, 1):
        changes["counters", "commands", 0] = number - 1 or None, number
        text = json.dumps([[*row, *change] for row, change in changes.items()], separators=(",", ":"))
        db.execute("INSERT INTO history VALUES (?, ?, ?, ?)", (number, summary, mark, text))
    db.execute("DELETE FROM events WHERE command > ?", (len(kept),))
    db.execute(f"DELETE FROM state WHERE {counter}")
    if still_in_force := in_force - sum(lock <= in_force for lock in locks):
        db.execute("INSERT INTO state VALUES ('counters', 'commands', 0, ?)", (str(still_in_force),))


def _keep_maps_unturned(db: sqlite3.Connection) -> None:
    """Format 1 ignored a map picture's EXIF rotation, and its walls were drawn to suit."""
    for (old,) in db.execute("SELECT digest FROM pictures").fetchall():
        (data,) = db.execute("SELECT data FROM pictures WHERE digest = ?", (old,)).fetchone()
        if (unturned := without_rotation(data)) == data:
            continue
        new = digest_of(unturned)
        db.execute("INSERT OR IGNORE INTO pictures VALUES (?, ?)", (new, unturned))
        # Only a floor has its picture under this key. A token, which was always turned, keeps the old one.
        texts = f'"digest":"{old}"', f'"digest":"{new}"'
        db.execute("UPDATE state SET value = replace(value, ?, ?) WHERE tbl = 'floors'", texts)
        db.execute("UPDATE history SET changes = replace(changes, ?, ?)", texts)


def _to_format_2(db: sqlite3.Connection) -> None:
    db.execute("CREATE TABLE stamps (number INTEGER PRIMARY KEY, stamp BLOB NOT NULL)")
    _fold_lock_commands(db)
    _keep_maps_unturned(db)


STEPS: dict[int, Callable[[sqlite3.Connection], None]] = {2: _to_format_2}
"""The step that leads to each format from the one before it."""
FORMAT_VERSION = max(STEPS)


def format_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: sqlite3.Connection) -> None:
    """Take each step that the database has yet to take."""
    for version in range(format_of(db) + 1, FORMAT_VERSION + 1):
        try:
            STEPS[version](db)
        except (ValueError, LookupError, TypeError) as error:
            raise sqlite3.DatabaseError("a record cannot be read") from error
        db.execute(f"PRAGMA user_version = {version}")
