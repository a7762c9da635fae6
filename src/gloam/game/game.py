"""The one object that users hold."""

from gloam.game.asking import Asking
from gloam.game.mapping import Mapping
from gloam.game.picturing import Picturing
from gloam.game.playing import Playing
from gloam.game.scouting import Scouting


class Game(Asking, Scouting, Picturing, Mapping, Playing):
    """A scene or a saved game. Threads may share it."""

    def __repr__(self) -> str:
        return f"<Game {self.title!r} under {self.rules.name}, with {len(self.creatures)} creatures>"
