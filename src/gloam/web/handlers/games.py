"""Choosing a game, and the floor to show."""

from gloam.errors import unknown
from gloam.examples import EXAMPLES, FOLDER
from gloam.play.actions.command import Name
from gloam.views.surroundings import Json
from gloam.web.handlers.registry import Asker, question
from gloam.web.opening import open_file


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
