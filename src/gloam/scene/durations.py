"""Lengths of game time, kept in whole seconds."""

import re

from gloam.errors import InputError

ROUND_S = 6
"""H3: the seconds in a round."""

_UNITS = {
    word: seconds
    for words, seconds in (
        ("s sec secs second seconds", 1),
        ("r round rounds", ROUND_S),
        ("m min mins minute minutes", 60),
        ("h hr hrs hour hours", 3600),
        ("d day days", 86_400),
    )
    for word in words.split()
}
_PART = r"(\d{1,9}(?:\.\d+)?)\s*([a-z]+)\s*"


def parse_duration(text: str) -> int:
    """Seconds, from "10m", "1 h 30 min" or "3 rounds"."""
    lowered = text.strip().lower()
    parts = re.findall(_PART, lowered) if re.fullmatch(f"(?:{_PART})+", lowered, re.ASCII) else []
    if not parts or any(unit not in _UNITS for _, unit in parts):
        raise InputError(f'"{text}" is not a length of time. Write it as 3 rounds, 10m or 1h 30m.')
    return round(sum(float(amount) * _UNITS[unit] for amount, unit in parts))


def duration_name(seconds: int) -> str:
    """5400 is "1 h 30 min", which `parse_duration` reads back."""
    parts = ((seconds // 3600, "h"), (seconds // 60 % 60, "min"), (seconds % 60, "s"))
    return " ".join(f"{amount} {unit}" for amount, unit in parts if amount) or "0 s"
