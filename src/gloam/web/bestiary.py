"""The party and the monsters that the GM keeps for the next game, with their pictures."""

from dataclasses import replace
from pathlib import Path

from gloam.game import Game
from gloam.scene import Creature, Item, Sense
from gloam.views.overview import record_of
from gloam.views.surroundings import Json
from gloam.web.storage import Ledger, write_private

_STARTERS = (
    Creature("Guard", perception=2, holds=(Item("torch"),)),
    Creature("Goblin", senses=(Sense("low-light"),), perception=1, stealth=6, hide_in_shadows=30),
    Creature("Skeleton", senses=(Sense("darkvision"),)),
    Creature("Ogre", size=2, speed=8),
)


def _refilled(items: tuple[Item, ...]) -> tuple[Item, ...]:
    return tuple(replace(item, id=0, used_s=0, lit_at_s=0, warned=False) for item in items)


class Bestiary:
    def __init__(self, folder: Path) -> None:
        self._pictures = folder / "tokens"
        self._ledger = Ledger(folder / "bestiary.json")

    def entries(self) -> list[Json]:
        """What was kept, and then a few monsters to start with."""
        kept = self._ledger.rows
        starters = (creature for creature in _STARTERS if creature.name not in kept)
        return [*kept.values(), *({"record": record_of(c), "has_player": False} for c in starters)]

    def keep(self, game: Game, creature: Creature) -> None:
        """Keep a creature as it would walk into a new game."""
        name = creature.name if creature.has_player else creature.name.rstrip("0123456789 ") or creature.name
        fresh = replace(creature, name=name, id=0, floor="", at=(0, 0), offstage=False, stealth_result=None)
        fresh = replace(fresh, holds=_refilled(fresh.holds), stowed=_refilled(fresh.stowed), conditions=())
        if creature.picture:
            write_private(self._pictures / creature.picture, game.picture(creature.picture))
        self._ledger.update(
            {name: {"record": record_of(fresh), "has_player": fresh.has_player, "kept": True}}
        )

    def forget(self, name: str) -> None:
        self._ledger.update({name: None})

    def lend_picture(self, game: Game, creature: Creature) -> None:
        """Give the game a kept creature's picture."""
        for path in self._pictures.glob("*"):
            if path.name == creature.picture:
                game.add_picture(path.read_bytes())
