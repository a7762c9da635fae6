"""All that a page can ask over its socket. To add questions, write a module and import it here."""

from gloam.web.questions import creatures, editing, hosting, playing, rooms, saving, scouting, setting_up
from gloam.web.questions.registry import QUESTIONS, Asker, answer, question

__all__ = [
    "QUESTIONS",
    "Asker",
    "answer",
    "creatures",
    "editing",
    "hosting",
    "playing",
    "question",
    "rooms",
    "saving",
    "scouting",
    "setting_up",
]
