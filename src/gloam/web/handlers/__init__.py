"""All that a page can ask over its socket. To add questions, write a module and import it here."""

from gloam.web.handlers import creatures, editing, games, hosting, playing, rooms, saving, tactics
from gloam.web.handlers.registry import HANDLERS, Caller, answer, handler

__all__ = [
    "HANDLERS",
    "Caller",
    "answer",
    "creatures",
    "editing",
    "games",
    "handler",
    "hosting",
    "playing",
    "rooms",
    "saving",
    "tactics",
]
