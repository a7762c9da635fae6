"""Checking a game's map, and exporting it."""

from gloam.game.core import Core


class Mapping(Core):
    pass
