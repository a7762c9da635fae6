"""All that a page can ask over its socket. To add questions, write a module and import it here."""

from gloam.web.handlers import creatures, editing, games, hosting, playing, rooms, saving, tactics
from gloam.web.handlers.registry import QUESTIONS, Asker, answer, question

__all__ = [
    "QUESTIONS",
    "Asker",
    "answer",
    "creatures",
    "editing",
    "games",
    "hosting",
    "playing",
    "question",
    "rooms",
    "saving",
    "tactics",
]
