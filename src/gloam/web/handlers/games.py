"""Choosing a game, and the floor to show."""

from gloam.errors import unknown
from gloam.examples import EXAMPLES, FOLDER
from gloam.play.actions.command import Name
from gloam.views.surroundings import Json
from gloam.web.handlers.registry import Caller, handler
from gloam.web.opening import open_file


@handler()
def games(caller: Caller) -> list[Json]:
    return caller.table.saved_games.games()


@handler(changes=True)
def resume(caller: Caller, *, path: str) -> None:
    caller.table.sit(caller.table.saved_games.resume(path))


@handler(changes=True)
def open_example(caller: Caller, *, name: Name) -> None:
    if name not in EXAMPLES:
        raise unknown("example", name, EXAMPLES)
    open_file(caller.table, str(FOLDER / f"{name}.toml"), {})


@handler(changes=True)
def answer_offer(caller: Caller, *, afresh: bool) -> None:
    """Carry on with the game that a map already had, or start that map again. The old game is kept."""
    session = caller.table.session
    if session and (start_afresh := session.start_afresh):
        if afresh:
            caller.table.sit(start_afresh())
        session.start_afresh = None


@handler(changes=True)
def show_floor(caller: Caller, *, floor: Name) -> None:
    caller.connection.floor = floor
