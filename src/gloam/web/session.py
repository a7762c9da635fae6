"""One open game, with the pages that its seats are shown."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from gloam.formats.gamefile_faults import FileNotice
from gloam.game import Game
from gloam.scene.floor import digest_of
from gloam.views.gm import Overview
from gloam.web.gallery import Gallery
from gloam.web.screens import WAITING, Page, gm_page, player_page, tv_page
from gloam.web.seats import GM, Seat


@dataclass(eq=False)
class Session:
    """One game for as long as it is open at the table."""

    game: Game
    gallery: Gallery
    portraits: defaultdict[Seat, set[str]] = field(default_factory=lambda: defaultdict(set))
    """The tokens' pictures that each seat has been told of. It can fetch no others."""
    start_afresh: Callable[[], Game] | None = None
    """Set when a map was asked for and its earlier game was taken up, until the GM says which is wanted."""

    def __post_init__(self) -> None:
        self._place = self.game.path.resolve() if self.game.path else id(self.game)
        self.id = self._identify()
        self.file_notice: FileNotice | None = None
        """What the GM's page was last told of the game's file."""
        self._overviews: defaultdict[str, Overview] = defaultdict(Overview)
        self._pages: dict[tuple[Seat, str | None], Page] = {}
        self.revision = -1
        """The game's revision when its pages were last made."""
        self.players: list[Seat] = []

    def _identify(self) -> str:
        """Another game under this one's file name, as when it is copied over it, must not get its links."""
        return digest_of(f"{self._place} {self.game.seed}".encode())

    @property
    def saved(self) -> str | None:
        """The game's file, by which the GM's page tells one game from another."""
        return str(self.game.path.absolute()) if self.game.path else None

    def catch_up(self) -> None:
        if (revision := self.game.revision) != self.revision:
            self.revision, self._pages, self.id = revision, {}, self._identify()
            self.players = [Seat("play", self.id, c.name) for c in self.game.creatures if c.has_player]

    def follow(self, floors: set[str | None]) -> None:
        """Keep what was worked out for the GM's pages only for the floors that they now show."""
        for floor in self._overviews.keys() - {self.game.floor_or_usual(floor) for floor in floors}:
            del self._overviews[floor]
        self._pages = {key: page for key, page in self._pages.items() if key[0] != GM or key[1] in floors}

    def close(self) -> None:
        self.gallery.close()
        self.game.close()

    def page(self, seat: Seat, floor: str | None) -> Page:
        if (seat, floor) not in self._pages:
            self._pages[seat, floor] = self._make(seat, floor)
        return self._pages[seat, floor]

    def _make(self, seat: Seat, floor: str | None) -> Page:
        if seat.role == "play":
            return player_page(self.game, seat.name) if seat in self.players else WAITING
        floor = self.game.floor_or_usual(floor)
        if seat.role == "tv":
            return tv_page(self.game, floor)
        return gm_page(self.game, self._overviews[floor], floor)
