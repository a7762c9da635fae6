"""What each page has already had done, so that a request which it sends again is done once.

A page numbers its requests, and keeps counting when it reconnects. It then sends again those that had no
reply, since it cannot tell whether the request or the reply was lost.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Coroutine
from typing import Any

from gloam.errors import RefusedError
from gloam.web.seats import Seat

_PAGES_A_SEAT = 24
_REQUESTS_A_PAGE = 50


class PageReceipts:
    """The outcomes of one page's latest requests, by their numbers."""

    def __init__(self, unknown_up_to: int) -> None:
        self._unknown_up_to = unknown_up_to
        """Requests up to this number went to an earlier run of the table, or are too old to be kept."""
        self._outcomes: dict[int, asyncio.Task[Any]] = {}

    async def once(self, number: int, work: Callable[[], Coroutine[Any, Any, Any]]) -> Any:
        """Do the work, unless it is done or under way. Either way, give its answer or raise its error."""
        if not (outcome := self._outcomes.get(number)):
            if number <= self._unknown_up_to:
                raise RefusedError("The connection dropped. See the log for whether that was done.")
            outcome = self._outcomes[number] = asyncio.create_task(work())
            if len(self._outcomes) > _REQUESTS_A_PAGE:
                self._unknown_up_to = min(self._outcomes)
                del self._outcomes[self._unknown_up_to]
        return await asyncio.shield(outcome)


class Receipts:
    """The receipts of each seat's latest pages."""

    def __init__(self) -> None:
        self._pages: defaultdict[Seat, dict[str, PageReceipts]] = defaultdict(dict)

    def of(self, seat: Seat, page: str, asked: int) -> PageReceipts:
        """`page` is the name that a page has made up for itself, and `asked` its count of requests so far."""
        pages = self._pages[seat]
        pages[page] = pages.pop(page) if page in pages else PageReceipts(asked)  # The latest goes last.
        if len(pages) > _PAGES_A_SEAT:
            del pages[next(iter(pages))]
        return pages[page]
