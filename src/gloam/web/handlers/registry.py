"""The table of named questions, and who may ask each.

    @question(who=PLAYERS)
    def earshot(asker: Asker, *, square: Where) -> list[str]: ...

A page then calls `screen.ask("earshot", {square})`. The keyword arguments are checked against their types,
and the answer is any JSON. A question is the GM's alone unless `who` says otherwise. One that players may
ask must pass `caller.seat` to the game, and tell nothing that it learnt without it.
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


class Caller:
    def __init__(self, table: Table, connection: Connection) -> None:
        self.table, self.connection = table, connection

    @property
    def seat(self) -> str | None:
        """The player's creature, or None for the GM."""
        seat = self.connection.seat
        return seat.name if seat.role == "play" else None

    @property
    def game(self) -> Game:
        session, seat = self.table.session, self.connection.seat
        if session:
            session.catch_up()
        if not session or not (seat.role == "gm" or seat in session.players):
            raise RefusedError("No game is open for this seat. Wait for the GM.")
        return session.game

    @property
    def floor(self) -> str | None:
        """The floor that the GM's page is shown. A player's seat has none."""
        return None if self.seat else floor_or_usual(self.game, self.connection.floor)


class Handler(NamedTuple):
    function: Callable[..., Any]
    who: tuple[Role, ...]
    changes: bool


HANDLERS: dict[str, Handler] = {}


def handler(*, who: tuple[Role, ...] = GM_ONLY, changes: bool = False) -> Callable[[Function], Function]:
    """Enter a function under its own name. It runs on the referee's thread, unless it is async.

    After one that `changes` anything, every page is brought up to date before the answer is sent.
    """

    def enter(function: Function) -> Function:
        config = ConfigDict(arbitrary_types_allowed=True, allow_inf_nan=False)
        HANDLERS[function.__name__] = Handler(validate_call(config=config)(function), who, changes)
        return function

    return enter


async def answer(caller: Caller, name: str, arguments: dict[str, Any], *, number: int) -> Any:
    """`number` is the page's own for the request. One that changes anything is done once for each."""
    connection = caller.connection
    found = HANDLERS.get(name)
    if not found or connection.seat.role not in found.who:
        raise RefusedError(f'This seat cannot ask "{name[:40]}".')
    if found.changes and connection.preview:
        raise RefusedError("This is only a preview. Act from the GM's screen.")
    work = partial(_answer, caller, name, arguments)
    return await (connection.receipts.once(number, work) if found.changes and connection.receipts else work())


async def _answer(caller: Caller, name: str, arguments: dict[str, Any]) -> Any:
    table, found = caller.table, HANDLERS[name]
    try:
        if iscoroutinefunction(found.function):
            result = await found.function(caller, **arguments)
        else:
            result = await table.run(lambda: found.function(caller, **arguments))
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(f"{name}, {'.'.join(map(str, fault['loc']))}: {fault['msg']}.") from None
    if found.changes:
        await table.refresh()
    return result
