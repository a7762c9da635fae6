"""The table: the open game, and the pages that are connected to it.

One thread, the game's, does all that touches the game, in the order asked. The event loop only moves
bytes, and pictures and slow requests have threads of their own.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from gloam.errors import GloamError, RefusedError
from gloam.examples import EXAMPLES
from gloam.game import FileNotice, Game
from gloam.views.types.table import CampaignStatus, SeatStatus, Steering, TableStatus
from gloam.views.wire import Json
from gloam.web.campaigns import Campaigns
from gloam.web.connection import REVOKED, TOO_BUSY, Connection
from gloam.web.current_game import CurrentGame
from gloam.web.first_start import FirstStart
from gloam.web.kept_creatures import KeptCreatures
from gloam.web.network import Network
from gloam.web.picture_server import PictureServer, PictureThreads
from gloam.web.repeated_requests import Receipts
from gloam.web.saved_games import SavedGames
from gloam.web.seat_views import REMOVED, WAITING, EncodedView
from gloam.web.seats import GM, TV, Seat, SeatKeys
from gloam.web.storage import JsonFile
from gloam.web.thumbnails import thumbnail
from gloam.web.tracer import Tracer
from gloam.web.workers import Workers

T = TypeVar("T")
log = logging.getLogger(__name__)

_WATCH_S = 0.5
_WATCHES_A_TICK = 6
_PAGES_A_SEAT = 12


def _held_view(connection: Connection, notice: FileNotice) -> EncodedView:
    """While the game cannot be read, a page stays as it was, and the GM is told why."""
    view = connection.view or WAITING
    if connection.seat != GM:
        return view
    for_the_start_page = {"seats": [], "examples": EXAMPLES}
    return view._replace(parts=for_the_start_page | view.parts | {"file": notice._asdict()})


def _stay_on_floor(connection: Connection, current: CurrentGame) -> None:
    """A GM's page that has chosen no floor goes with the party, but not with one who goes on ahead."""
    parts = connection.view.parts if connection.seat == GM and connection.view else {}
    if connection.floor is None and "floor" in parts and parts["saved"] == current.saved:
        shown, game = parts["floor"]["name"], current.game
        if shown != game.floor_or_usual(None) and shown in game.party_floors:
            connection.floor = shown


class _RemovedGame(NamedTuple):
    saved: str | None
    campaign: str


class Table:
    """All that one `gloam serve` holds: the open game, its seats' links, and the connected pages."""

    def __init__(self, folder: Path, network: Network, settings: JsonFile) -> None:
        self.network, self.settings, self.campaigns = network, settings, Campaigns(folder)
        self.keys, self.saved_games, self.bestiary = (
            SeatKeys(folder),
            SavedGames(folder),
            KeptCreatures(folder),
        )
        self.receipts = Receipts()
        self.current: CurrentGame | None = None
        self._removed: _RemovedGame | None = None
        """The campaign whose game was removed while it was open, until another is opened."""
        self.connections: list[Connection] = []
        self.steering: Json = {"floor": None, "centre": None, "fit": False}
        """Where the GM points the TV. With no centre, it follows the party."""
        self._tv_shows: tuple[str | None, str | None] = None, None
        self._tv_cuts = 0
        """How often the TV has changed floor or game. It may not be told their names."""
        self.tv_squares: tuple[float, float] | None = None
        """How many squares the TV says that it shows, across and down."""
        self.tv_centre: tuple[float, float] | None = None
        self._game_thread = ThreadPoolExecutor(1, "gloam-game")
        # Not the system's temporary folder, which is often itself held in memory.
        self._picture_threads = PictureThreads.start(folder)
        self.workers = Workers(self.run)
        self.tracer = Tracer(self.workers)
        self._tasks: set[asyncio.Task[None]] = set()
        self.first_start = FirstStart(self.refresh)

    async def run(self, job: Callable[[], T]) -> T:
        """Do a job on the game's thread."""
        return await asyncio.get_running_loop().run_in_executor(self._game_thread, job)

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def open(self, game: Game) -> CurrentGame:
        """Put a game on the table in place of the last, as it stands. `arrive` first brings the party."""
        pictures = PictureServer(game, self._picture_threads, lambda: self.spawn(self.refresh()))
        current = CurrentGame(game, pictures, self.campaigns)
        self.settings.update({"game": current.saved, "campaign": current.campaign})
        self._replace(current)
        pictures.prepare()
        return current

    def put_away(self) -> None:
        """Leave the table with no game, as the open one has been removed."""
        current = self.require_game()
        removed = _RemovedGame(current.saved, current.campaign)
        self.settings.update({"game": None})
        self._replace(None)
        self._removed = removed

    def put_back(self, path: str) -> None:
        """List a removed game again. Its players go back to waiting for it."""
        self.saved_games.set_removed(path, False)
        if self._removed and self._removed.saved == path:
            self._removed = None

    def _replace(self, current: CurrentGame | None) -> None:
        last, self.current, self._removed = self.current, current, None
        kept = self.settings.rows.get("steering", {})
        is_kept = current and kept.get("game") == current.saved
        self.steering = kept if is_kept else self.steering | {"floor": None, "centre": None}
        for connection in self.connections:
            connection.cuts += bool(connection.character)
            connection.floor = connection.character = connection.acting = None
        if last:
            last.close()

    @property
    def last_campaign(self) -> str | None:
        id: str | None = self.settings.rows.get("campaign")
        return id if id in self.campaigns.all else None

    async def thumbnail(self, path: str) -> bytes:
        """A listed game's picture. It waits its turn with the maps, which are decoded one at a time."""
        self.saved_games.check(path)
        await self.first_start.wait(quietly=True)
        threads = self._picture_threads
        return await asyncio.wrap_future(threads.decoder.submit(thumbnail, threads.folder, path))

    def require_game(self) -> CurrentGame:
        if not self.current:
            raise RefusedError("Open a game first.")
        return self.current

    def link(self, seat: Seat) -> str:
        return self.network.origin(local=seat == GM) + self.keys.path(seat)

    def links(self) -> Json:
        players = self.current.players if self.current else {}
        links = {name: self.link(seat) for seat, name in players.items()}
        campaign = self.campaigns[self.current.campaign]["name"] if self.current else None
        return {"gm": self.link(GM), "tv": self.link(TV), "players": links, "campaign": campaign}

    def join(self, connection: Connection) -> None:
        self.connections = [*self.connections, connection]
        for oldest in [other for other in self.connections if other.seat == connection.seat][:-_PAGES_A_SEAT]:
            oldest.close(TOO_BUSY)

    def leave(self, connection: Connection) -> None:
        self.connections = [other for other in self.connections if other is not connection]
        self.tracer.stop(connection)
        self.spawn(self.refresh())

    async def refresh(self) -> None:
        """Show every page the game as it now stands. One whose view is unchanged is sent nothing."""
        current, views = await self.run(self._views)
        for connection in self.connections:
            if self.keys.seat(connection.key) != connection.seat:
                connection.close(REVOKED)
        for connection, view in views:
            if connection.view and connection.view.picture != view.picture:
                connection.show_tiles({})  # Or the last floor's would lie under this one's walls.
            connection.show(view)
        if current and current is self.current:
            self._follow(current, views)

    def _follow(self, current: CurrentGame, views: list[tuple[Connection, EncodedView]]) -> None:
        """Prepare the pictures that these pages show, and let go of the rest."""
        pictures = {connection: view.picture for connection, view in views if view.picture}
        masked = {(each.seat, picture) for each, picture in pictures.items() if each.seat != GM}
        current.pictures.follow((picture.digest for picture in pictures.values()), masked)
        for connection, view in views:
            if connection.seat != GM:
                current.portraits[connection.seat] |= view.portraits
            if view.picture and (not connection.cutting or connection.cutting.done()):
                connection.cutting = self.spawn(self._prepare_tiles(connection))

    async def _prepare_tiles(self, connection: Connection) -> None:
        """Tiles follow a view a moment later, so that no move waits for pixels."""
        done = None
        while (view := connection.view) is not done and view and view.picture and (current := self.current):
            if connection.seat == GM:
                await current.pictures.art(view.picture.digest)
            else:
                tiles = await current.pictures.tile_names(connection.seat, view.picture, view.ground)
                if current is self.current and connection.view and connection.view.picture == view.picture:
                    connection.show_tiles(tiles)
            done = view

    def _views(self) -> tuple[CurrentGame | None, list[tuple[Connection, EncodedView]]]:
        if not (current := self.current):
            return None, self._each_view()
        notice = current.file_notice = current.game.file_notice
        if notice and notice.kind == "unreadable":
            return None, [(each, _held_view(each, notice)) for each in self.connections]
        with current.game.held():
            current.catch_up()
            for connection in self.connections:
                current.seat(connection)
                _stay_on_floor(connection, current)
            current.follow({connection.floor for connection in self.connections if connection.seat == GM})
            return current, self._each_view()

    def _each_view(self) -> list[tuple[Connection, EncodedView]]:
        views = []
        for connection in self.connections:
            try:
                views.append((connection, self._view(connection)))
            except Exception:
                log.exception("A page could not be brought up to date. The others play on.")
        return views

    def _view(self, connection: Connection) -> EncodedView:
        seat, current = connection.seat, self.current
        floor = self.tv_floor() if seat == TV else connection.floor
        view = current.view(connection, floor) if current else WAITING
        if current and view is not WAITING:
            pointed = current.pointing.parts(connection, floor, self.connections)
            view = view._replace(parts=view.parts | pointed) if pointed else view
        if seat == TV:
            return view._replace(parts=view.parts | {"steering": self._tv_steering()})
        if seat == GM:
            return view._replace(parts={**view.parts, **self._table_status(view)})
        if view is WAITING:
            return REMOVED if self._removed and seat.campaign == self._removed.campaign else WAITING
        connection.floor_changes += bool(connection.view and connection.view.floor not in (None, view.floor))
        counts = {"cuts": connection.cuts, "floor_changes": connection.floor_changes}
        return view._replace(parts=view.parts | {name: count for name, count in counts.items() if count})

    def tv_floor(self) -> str | None:
        """The one that the GM chose, for as long as there is somebody on it to see by."""
        floors = self.current.game.party_floors if self.current else []
        chosen: str | None = self.steering["floor"]
        return chosen if chosen in floors else next(iter(floors), chosen)

    def steer(self, floor: str | None, centre: tuple[float, float] | None, *, fit: bool = False) -> None:
        """Point the TV. It is kept, since miniatures may still be standing on it after a restart."""
        game = self.current.saved if self.current else None
        self.steering = {"game": game, "floor": floor, "centre": centre and list(centre), "fit": fit}
        self.settings.update({"steering": self.steering})

    def _tv_steering(self) -> Steering:
        floor, inches = self.tv_floor(), self.settings.rows.get("tv_inches", 43)
        shows = self.current.id if self.current else None, floor
        if self._tv_shows != shows:
            self._tv_shows, self._tv_cuts = shows, self._tv_cuts + 1
        centre = self.steering["centre"] if floor == self.steering["floor"] else None
        return {"centre": centre, "fit": self.steering["fit"], "inches": inches, "cuts": self._tv_cuts}

    def _table_status(self, view: EncodedView) -> TableStatus:
        """What the GM's page shows besides the game."""
        current = self.current
        present = {connection.seat for connection in self.connections if not connection.preview}
        notice = current.file_notice if current else None
        seats: list[SeatStatus] = [
            {"role": seat.role, "name": name, "link": self.link(seat), "online": seat in present}
            for seat, name in ((current.players if current else {}) | {TV: ""}).items()
        ]
        status: TableStatus = {
            "seats": seats,
            "lan": self.network.lan,
            "public_url": self.network.public_url,
            "campaign": self._campaign_status(current) if current else None,
            "examples": EXAMPLES,
            "bestiary": self.bestiary.entries(),
            "tv": {**self._tv_steering(), "floor": self.steering["floor"], "squares": self.tv_squares},
            "saved": current.saved if current else None,
            "file": {"kind": notice.kind, "text": notice.text} if notice else None,
            "offer": bool(current and current.start_afresh),
            "art": current.pictures.status.get(view.picture.digest) if current and view.picture else None,
        }
        if self.first_start.is_awaited:
            status["getting_ready"] = True
        return status

    def _campaign_status(self, current: CurrentGame) -> CampaignStatus:
        campaign, seated = self.campaigns[current.campaign], {seat.player for seat in current.players}
        invitation = self.campaigns.all.get(current.invitation or "")
        return {
            "name": campaign["name"],
            "absent": {id: name for id, name in campaign["players"].items() if name and id not in seated},
            "invitation": invitation["name"] if invitation else None,
            "arrival": current.arrival,
        }

    async def watch(self) -> None:
        """Notice what another process writes to the game, and burn real-time lights."""

        def changed(tick: bool) -> bool:
            if not (current := self.current):
                return False
            if current.game.file_notice != current.file_notice:
                return True
            if tick:
                current.game.tick()
            return current.game.revision != current.revision

        last_problem = None
        for turn in cycle(range(_WATCHES_A_TICK)):
            await asyncio.sleep(_WATCH_S)
            try:
                if await self.run(partial(changed, turn == 0)):
                    await self.refresh()
            except GloamError as error:
                if str(error) != last_problem:
                    log.warning("%s", last_problem := str(error))

    def close(self) -> None:
        self.first_start.give_up()
        for task in self._tasks:
            task.cancel()
        self.workers.close()
        self._picture_threads.stop()
        self._game_thread.shutdown(cancel_futures=True)
        if self.current:
            self.current.close()
