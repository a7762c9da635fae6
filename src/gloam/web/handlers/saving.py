"""Putting back what was deleted while the table was running."""

from gloam.web.handlers.registry import Caller, handler


@handler(changes=True)
def save_again(caller: Caller) -> None:
    """Write the open game back where it was, with its place under Continue and its links."""
    caller.game.save_again()
    caller.table.saved_games.note(caller.game)
    caller.table.keys.save_again()
