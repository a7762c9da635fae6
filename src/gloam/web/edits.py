"""A small change to a large part of a view, said as an edit of the part that the page has. See `edits.js`.

An edit follows from the two values alone, so it tells a page nothing that the whole part would not.
"""

from collections.abc import Hashable, Iterable
from itertools import compress, count
from operator import ne
from typing import Any

from gloam.views.wire import Json

_LONG = 16
"""A shorter list is cheaper to send again, unless it is of records such as markers."""
_PLACES = "square", "at", "centre", "point"
"""The keys that say where a record is."""


def _is_large(value: object) -> bool:
    if isinstance(value, list) and len(value) >= _LONG:
        return True
    members = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return any(_is_large(member) for member in members if type(member) in (dict, list))


def _has_a_place(member: object) -> bool:
    return isinstance(member, dict) and not member.keys().isdisjoint(_PLACES)


def _is_numbers(member: object) -> bool:
    return isinstance(member, list) and bool(member) and isinstance(member[-1], int | float)


def _likeness(member: Any) -> Hashable:
    """Equal members have the same, and it is quick to work out."""
    if isinstance(member, dict):
        member = next(filter(None, map(member.get, _PLACES)), None) or repr(member)
    if isinstance(member, list):
        return tuple(member) if _is_numbers(member) else repr(member)
    likeness: Hashable = member
    return likeness


def _alike_at_first(old: Iterable[Any], new: Iterable[Any], most: int) -> int:
    return min(next(compress(count(), map(ne, old, new)), most), most)


def _pieces(old: list[Any], new: list[Any]) -> list[Json]:
    """The new list, as ranges of the old to `keep`, and members to `add` between them."""
    head = _alike_at_first(old, new, shorter := min(len(old), len(new)))
    tail = _alike_at_first(reversed(old), reversed(new), shorter - head)
    likeness_of = tuple if _is_numbers(new[0]) else _likeness  # A list's members are all of one type.
    backward = range(len(old) - tail - 1, head - 1, -1)
    firsts = dict(zip(map(likeness_of, map(old.__getitem__, backward)), backward, strict=True))
    pieces: list[Json] = [{"keep": [0, head]}] if head else []
    following, added = head, None
    for member in new[head : len(new) - tail]:
        if following < len(old) and old[following] == member:
            if added or not pieces:
                pieces.append({"keep": [following, following]})
            pieces[-1]["keep"][1] = following = following + 1
            added = None
        elif (place := firsts.get(likeness_of(member))) is not None and old[place] == member:
            pieces.append({"keep": [place, place + 1]})
            following, added = place + 1, None
        elif added:
            added.append(member)
        else:
            pieces.append({"add": (added := [member])})
    return [*pieces, {"keep": [len(old) - tail, len(old)]}] if tail else pieces


def edit_of(old: Any, new: Any) -> Json | None:
    """What turns one value into the other, or None if the new one is better sent whole."""
    if type(old) is not type(new):
        return None
    if isinstance(new, list) and (len(new) >= _LONG or (len(new) > 1 and _has_a_place(new[0]))):
        pieces = _pieces(old, new)
        return {"pieces": pieces} if any("keep" in piece for piece in pieces) else None
    if not _is_large(new):
        return None
    was, now = (each if isinstance(each, dict) else dict(enumerate(each)) for each in (old, new))
    if was.keys() != now.keys():
        return None
    changed = (key for key in now if was[key] is not now[key] and was[key] != now[key])
    return {"members": {key: edit_of(was[key], now[key]) or {"to": now[key]} for key in changed}}
