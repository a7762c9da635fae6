"""Parts of a view that are rebuilt only when what they are made from is another object."""

from collections.abc import Callable, Hashable
from operator import is_
from typing import Any, TypeVar

T = TypeVar("T")


class Memo:
    """`memo(key, make, *inputs)` calls `make(*inputs)` only if an input is not the same object as before."""

    def __init__(self) -> None:
        self._last: dict[Hashable, tuple[tuple[Any, ...], Any]] = {}
        self._kept: dict[Hashable, tuple[tuple[Any, ...], Any]] = {}

    def __call__(self, key: Hashable, make: Callable[..., T], *inputs: Any) -> T:
        entry = self._last.get(key)
        if not entry or len(entry[0]) != len(inputs) or not all(map(is_, entry[0], inputs)):
            entry = inputs, make(*inputs)
        self._kept[key] = entry
        part: T = entry[1]
        return part

    def steady(self, key: Hashable, value: T, is_same: Callable[[T, T], bool]) -> T:
        """The value, or the last under this key if that is as good, so that what was made of it is kept."""
        if (entry := self._last.get(key)) and (entry[0][0] is value or is_same(entry[1], value)):
            steady: T = entry[1]
        else:
            steady = value
        self._kept[key] = (value,), steady
        return steady

    def group(self, key: Hashable, make: Callable[..., T], *inputs: Any) -> T:
        """Many parts, passed over whole when nothing changed. `make` is first given a memo of their own."""
        inner = self((key, "memo"), Memo)

        def make_all(*inputs: Any) -> T:
            parts = make(inner, *inputs)
            inner.sweep()
            return parts

        return self(key, make_all, *inputs)

    def sweep(self) -> None:
        """Forget whatever has not been asked for since the last sweep."""
        self._last, self._kept = self._kept, {}
