"""One open page. It is sent the latest view whenever it is ready, so a slow one holds nobody up."""

import asyncio
import json
import time
from collections import deque
from contextlib import suppress

from pydantic_core import PydanticSerializationError, to_json, to_jsonable_python
from starlette.websockets import WebSocket

from gloam.errors import RefusedError, UnknownNameError
from gloam.game import Game
from gloam.views.wire import Json
from gloam.web.repeated_requests import PageReceipts
from gloam.web.seat_views import EncodedView, patch
from gloam.web.seats import Seat

REVOKED, TOO_BUSY = 4401, 4429
"""Codes for closing a socket. After the first, a page stops trying."""
NO_GAME = "No game is open for this seat. Wait for the GM."
_REPLIES_WAITING = 500


class RateLimit:
    """So many messages a second, and a burst of three times as many."""

    def __init__(self, per_second: float) -> None:
        self._per_second, self._left, self._at = per_second, 3 * per_second, time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self._left = min(self._left + (now - self._at) * self._per_second, 3 * self._per_second)
        self._at = now
        allowed = self._left >= 1
        if allowed:
            self._left -= 1
        return allowed


def as_text(message: Json) -> str:
    try:
        return to_json(message).decode()
    except PydanticSerializationError:  # Half a character, as in a file's name that is not UTF-8.
        return json.dumps(message, default=to_jsonable_python)


class Connection:
    """One page's socket, and what is waiting to be sent over it."""

    def __init__(self, socket: WebSocket, key: str, seat: Seat, *, preview: bool) -> None:
        self.socket, self.key, self.seat = socket, key, seat
        self.preview = preview
        """It is the GM, looking over a player's shoulder."""
        self.floor: str | None = None
        """The floor that a GM's page shows."""
        self.character: str | None = None
        """The name of a player's character in the open game, if they have one there."""
        self.cuts = 0
        """How often a phone has followed the GM to another game."""
        self.floor_changes = 0
        """How often a phone has followed its creature to another floor, whose name it is not told."""
        self.acting: str | None = None
        """Which of its seat's creatures a phone last chose. See `seat_in`."""
        self.receipts: PageReceipts | None = None
        """What the page has had done, over this socket and earlier ones, if it has named itself."""
        self.view: EncodedView | None = None
        self.tiles: dict[str, str] = {}
        self.cutting: asyncio.Task[None] | None = None
        self._tracing: Json = {}
        self._replies: deque[Json] = deque()
        self._closing: int | None = None
        self._has_news = asyncio.Event()

    @property
    def is_waiting(self) -> bool:
        return self.seat.role == "play" and not self.character

    def seat_in(self, game: Game) -> Seat:
        """Its seat, with the name of its character, or of the companion that it chose."""
        if self.seat.role != "play":
            return self.seat
        if not (character := self.character):
            raise RefusedError(NO_GAME)
        with suppress(UnknownNameError):  # It may have been removed.
            if self.acting and game.creatures_of(self.acting)[0].name == character:
                return self.seat._replace(name=game.creature(self.acting).name)
        return self.seat._replace(name=character)

    def show(self, view: EncodedView) -> None:
        self.view = view
        if not view.picture:
            self.tiles = {}
        self._has_news.set()

    def show_tiles(self, tiles: dict[str, str]) -> None:
        self.tiles = tiles
        self._has_news.set()

    def show_trace(self, status: Json | None) -> None:
        self._tracing = {"trace": status} if status else {}
        self._has_news.set()

    def reply(self, message: Json) -> None:
        self._replies.append(message)
        self._has_news.set()
        if len(self._replies) > _REPLIES_WAITING:
            self.close(TOO_BUSY)

    def close(self, code: int) -> None:
        self._closing = code
        self._has_news.set()

    @property
    def is_closing(self) -> bool:
        return self._closing is not None

    async def keep_sending(self) -> None:
        sent: Json = {}
        while await self._has_news.wait() and self._closing is None:
            self._has_news.clear()
            # A reply follows the change that it caused, so a page that awaits it sees the new state.
            replies = [self._replies.popleft() for _ in range(len(self._replies))]
            latest = self.view.parts | self.tiles | self._tracing if self.view else {}
            for message in filter(None, (patch(sent, latest), *replies)):
                await self.socket.send_text(as_text(message))
            sent = latest
        await self.socket.close(self._closing or 1000)
