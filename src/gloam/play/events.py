"""What happened, as it is told to the GM or to one player."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

GM_SEAT = 0


@dataclass(frozen=True, slots=True)
class Event:
    type: str
    actor: str | None
    text: str
    data: Mapping[str, Any] = field(default_factory=dict)
    seq: int = 0
    """Counts this seat's events from 1, so that a gap never betrays a secret."""
    clock_s: int = 0

    def to_dict(self) -> dict[str, Any]:
        head = {"seq": self.seq, "type": self.type, "actor": self.actor, "text": self.text}
        return {**head, "clock_s": self.clock_s, **self.data}

    def __getitem__(self, key: str) -> Any:
        return self.to_dict()[key]

    def __str__(self) -> str:
        return self.text


class Told(NamedTuple):
    seat: int
    """A creature's id, or GM_SEAT."""
    event: Event
