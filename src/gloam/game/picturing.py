"""Pictures of a game, for the GM or for one seat."""

from gloam.game.core import Core


class Picturing(Core):
    pass
