"""Parts of a view that are rebuilt only when what they are made from is another object."""

from collections.abc import Callable, Hashable
from operator import is_
from typing import Any, TypeVar

T = TypeVar("T")


class Memo:
    """An unchanged part is the same object as before, so a server can tell at once what to send."""

    def __init__(self) -> None:
        self._last: dict[Hashable, tuple[tuple[Any, ...], Any]] = {}
        self._kept: dict[Hashable, tuple[tuple[Any, ...], Any]] = {}

    def __call__(self, key: Hashable, make: Callable[..., T], *makings: Any) -> T:
        entry = self._last.get(key)
        if not entry or len(entry[0]) != len(makings) or not all(map(is_, entry[0], makings)):
            entry = makings, make(*makings)
        self._kept[key] = entry
        part: T = entry[1]
        return part

    def group(self, key: Hashable, make: Callable[..., T], *makings: Any) -> T:
        """Many parts, passed over whole when nothing changed. `make` is first given a memo of their own."""
        inner = self((key, "memo"), Memo)

        def make_all(*makings: Any) -> T:
            parts = make(inner, *makings)
            inner.sweep()
            return parts

        return self(key, make_all, *makings)

    def sweep(self) -> None:
        """Forget whatever has not been asked for since the last sweep."""
        self._last, self._kept = self._kept, {}
