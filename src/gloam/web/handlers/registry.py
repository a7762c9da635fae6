"""The table of named questions, and who may ask each.

    @question(who=PLAYERS)
    def earshot(asker: Asker, *, square: Where) -> list[str]: ...

A page then calls `screen.ask("earshot", {square})`. The keyword arguments are checked against their types,
and the answer is any JSON. A question is the GM's alone unless `who` says otherwise. One that players may
ask must pass `asker.seat` to the game, and tell nothing that it learnt without it.
"""

from collections.abc import Callable
from functools import partial
from inspect import iscoroutinefunction
from typing import Any, NamedTuple, TypeVar

from pydantic import ConfigDict, ValidationError, validate_call

from gloam.errors import InputError, RefusedError
from gloam.game import Game
from gloam.web.connection import Connection
from gloam.web.screens import floor_or_usual
from gloam.web.seats import Role
from gloam.web.table import Table

Function = TypeVar("Function", bound=Callable[..., Any])

GM_ONLY: tuple[Role, ...] = ("gm",)
PLAYERS: tuple[Role, ...] = ("gm", "play")
EVERYONE: tuple[Role, ...] = ("gm", "play", "tv")


class Asker:
    def __init__(self, table: Table, connection: Connection) -> None:
        self.table, self.connection = table, connection

    @property
    def seat(self) -> str | None:
        """The player's creature, or None for the GM."""
        seat = self.connection.seat
        return seat.name if seat.role == "play" else None

    @property
    def game(self) -> Game:
        sitting, seat = self.table.sitting, self.connection.seat
        if sitting:
            sitting.catch_up()
        if not sitting or not (seat.role == "gm" or seat in sitting.players):
            raise RefusedError("No game is open for this seat. Wait for the GM.")
        return sitting.game

    @property
    def floor(self) -> str | None:
        """The floor that the GM's page is shown. A player's seat has none."""
        return None if self.seat else floor_or_usual(self.game, self.connection.floor)


class Question(NamedTuple):
    function: Callable[..., Any]
    who: tuple[Role, ...]
    changes: bool


QUESTIONS: dict[str, Question] = {}


def question(*, who: tuple[Role, ...] = GM_ONLY, changes: bool = False) -> Callable[[Function], Function]:
    """Enter a function under its own name. It runs on the referee's thread, unless it is async.

    After one that `changes` anything, every page is brought up to date before the answer is sent.
    """

    def enter(function: Function) -> Function:
        config = ConfigDict(arbitrary_types_allowed=True, allow_inf_nan=False)
        QUESTIONS[function.__name__] = Question(validate_call(config=config)(function), who, changes)
        return function

    return enter


async def answer(asker: Asker, name: str, arguments: dict[str, Any], *, number: int) -> Any:
    """`number` is the page's own for the request. One that changes anything is done once for each."""
    connection = asker.connection
    found = QUESTIONS.get(name)
    if not found or connection.seat.role not in found.who:
        raise RefusedError(f'This seat cannot ask "{name[:40]}".')
    if found.changes and connection.preview:
        raise RefusedError("This is only a preview. Act from the GM's screen.")
    work = partial(_answer, asker, name, arguments)
    return await (connection.receipts.once(number, work) if found.changes and connection.receipts else work())


async def _answer(asker: Asker, name: str, arguments: dict[str, Any]) -> Any:
    table, found = asker.table, QUESTIONS[name]
    try:
        if iscoroutinefunction(found.function):
            result = await found.function(asker, **arguments)
        else:
            result = await table.run(lambda: found.function(asker, **arguments))
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(f"{name}, {'.'.join(map(str, fault['loc']))}: {fault['msg']}.") from None
    if found.changes:
        await table.refresh()
    return result
