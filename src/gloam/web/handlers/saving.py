"""Putting back what was deleted while the table was running."""

from gloam.web.handlers.registry import Asker, question


@question(changes=True)
def save_again(asker: Asker) -> None:
    """Write the open game back where it was, with its place under Continue and its links."""
    asker.game.save_again()
    asker.table.library.note(asker.game)
    asker.table.keys.save_again()
