"""All that a page can ask over its socket. To add questions, write a module and import it here."""

from gloam.web.questions import hosting, playing, setting_up
from gloam.web.questions.registry import QUESTIONS, Asker, answer, question

__all__ = ["QUESTIONS", "Asker", "answer", "hosting", "playing", "question", "setting_up"]
