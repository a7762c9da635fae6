"""`Game`, the one object that users hold, and the ways to get one."""

from gloam.game.game import Game
from gloam.game.open_game import load, new, start

__all__ = ["Game", "load", "new", "start"]
