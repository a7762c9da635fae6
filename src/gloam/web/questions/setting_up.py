"""Choosing a game, and peopling it."""

from dataclasses import replace
from typing import Annotated

import numpy as np
from pydantic import Field

from gloam import limits
from gloam.errors import RefusedError, unknown
from gloam.examples import EXAMPLES, FOLDER
from gloam.geometry import walking
from gloam.play.commands import Name
from gloam.play.finding import place_named
from gloam.play.routes import footprints
from gloam.rules.checking import check_standing
from gloam.scene import Creature, Square
from gloam.views.surroundings import Json
from gloam.web.opening import open_file
from gloam.web.questions.playing import told
from gloam.web.questions.registry import Asker, question

_GATHERING_SQUARES = 8


@question()
def games(asker: Asker) -> list[Json]:
    return asker.table.library.games()


@question(changes=True)
def resume(asker: Asker, *, path: str) -> None:
    asker.table.sit(asker.table.library.resume(path))


@question(changes=True)
def open_example(asker: Asker, *, name: Name) -> None:
    if name not in EXAMPLES:
        raise unknown("example", name, EXAMPLES)
    open_file(asker.table, str(FOLDER / f"{name}.toml"), {})


@question(changes=True)
def answer_offer(asker: Asker, *, afresh: bool) -> None:
    """Carry on with the game that a map already had, or start that map again. The old game is kept."""
    sitting = asker.table.sitting
    if sitting and (start_afresh := sitting.start_afresh):
        if afresh:
            asker.table.sit(start_afresh())
        sitting.start_afresh = None


@question(changes=True)
def show_floor(asker: Asker, *, floor: Name) -> None:
    asker.connection.floor = floor


@question(changes=True)
def keep(asker: Asker, *, names: list[Name]) -> None:
    for name in names:
        asker.table.bestiary.keep(asker.game, asker.game.creature(name))


@question(changes=True)
def forget(asker: Asker, *, name: Name) -> None:
    asker.table.bestiary.forget(name)


@question(changes=True)
def stamp(asker: Asker, *, like: Creature, squares: list[Name]) -> list[Json]:
    """The `stamp` command, for a creature that may come from the bestiary."""
    asker.table.bestiary.lend_picture(asker.game, like)
    return told(asker.game.do({"action": "stamp", "like": like, "squares": squares}))


@question(changes=True)
def muster(
    asker: Asker, *, creatures: Annotated[list[Creature], Field(max_length=limits.CREATURES)], square: Name
) -> list[Json]:
    """Add creatures under their own names, in the free squares nearest to one."""
    game, placed = asker.game, []
    with game.reading() as play:
        floor, centre = place_named(play, square)
        facts = play.stages[floor].facts
        taken = [creature.box for creature in facts.cast.creatures]
        for creature in creatures:
            check_standing(replace(creature, at=centre), facts.scene.floor)
            walls = facts.layout.walls("movement")
            steps = walking.distances(walls, np.array([centre]), _GATHERING_SQUARES, size=creature.size)
            blocked = footprints(creature, taken)
            free: list[Square] = [(x, y) for x, y in steps.squares().tolist() if not blocked.at(x, y)]
            if not free:
                raise RefusedError(f"There is no room for {creature.name} there. Choose a more open square.")
            at = min(free, key=lambda s: (steps.at(*s), abs(s[0] - centre[0]) + abs(s[1] - centre[1])))
            placed.append(replace(creature, at=at, id=0))
            taken.append(placed[-1].box)
    for creature in placed:
        asker.table.bestiary.lend_picture(game, creature)
    return told(game.do({"action": "edit", "floor": floor, "creatures": placed}))
