"""The rows of a game as JSON, for the game file."""

import json
from collections.abc import Iterable
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from gloam.play.events import Event
from gloam.play.world import Change, World

_ROWS = {name: table.row for name, table in World().tables.items()}


@cache
def _adapter(table: str, *, of_group: bool = False) -> TypeAdapter[Any]:
    return TypeAdapter(dict[int, _ROWS[table]] if of_group else _ROWS[table])  # type: ignore[valid-type]


def write_row(table: str, row: Any) -> str:
    """Defaults are left out, so a row that gains a field in a later release still reads."""
    if type(row) is int:  # A walk in the open writes a thousand, for the ground that it has seen.
        return str(row)
    return _adapter(table).dump_json(row, exclude_defaults=True).decode()


def read_group(table: str, text: str) -> dict[int, Any]:
    return dict(_adapter(table, of_group=True).validate_json(text))


def written(changes: Iterable[Change]) -> list[Change]:
    """The same changes, with each row as JSON."""
    texts: dict[int, str | None] = {id(None): None}  # Players who see one wall remember one row.
    changes = list(changes)
    for table, _, _, before, after in changes:
        for row in (before, after):
            if id(row) not in texts:
                texts[id(row)] = write_row(table, row)
    return [
        Change(table, group, key, texts[id(old)], texts[id(new)]) for table, group, key, old, new in changes
    ]


def write_changes(changes: Iterable[Change]) -> str:
    """The JSON of one command's changes, whose rows `written` has already made into JSON."""
    quoted = cache(json.dumps)
    rows = (
        f'["{table}",{quoted(group)},{key},{before or "null"},{after or "null"}]'
        for table, group, key, before, after in changes
    )
    return f"[{','.join(rows)}]"


def read_changes(text: str) -> list[Change]:
    last: dict[tuple[str, str, int], tuple[Any, Any]] = {}

    def read(table: str, group: str, key: int, stored: Any) -> Any:
        if stored is None:
            return None
        place = table, group.partition("/")[2], key  # Players who saw one wall stored one row.
        if place not in last or last[place][0] != stored:
            last[place] = stored, _adapter(table).validate_python(stored)
        return last[place][1]

    return [
        Change(table, group, key, read(table, group, key, before), read(table, group, key, after))
        for table, group, key, before, after in json.loads(text)
    ]


def write_event(event: Event) -> str:
    numbers = event.seq, event.clock_s, event.action_seq, event.time_of_day_s
    return json.dumps([event.type, event.actor, event.text, event.data, *numbers])


def read_event(text: str) -> Event:
    return Event(*json.loads(text))
