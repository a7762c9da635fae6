"""Tactical answers."""

from gloam.game.core import Core


class Scouting(Core):
    pass
