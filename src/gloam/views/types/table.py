"""The whole view of each seat at the table: what it knows of the game, and what the table adds."""

from typing import Annotated, Literal, NotRequired

from typing_extensions import TypedDict

from gloam.play.events import Event, EventJson
from gloam.scene import Creature, Point
from gloam.scene.squares import XY
from gloam.views.types.gm import FloorView
from gloam.views.types.measuring import Pointed
from gloam.views.types.player import PlayerView
from gloam.views.wire import Json, Keyed, SentAs, Wall

Log = Annotated[
    list[Annotated[Event, SentAs(EventJson, Event.to_dict)]], Keyed("log", lambda event: event.seq)
]
Tiles = Annotated[dict[str, str], Keyed("tile")]
"""The name of each masked tile of the map's picture, by the "x,y" of its first square."""


class Steering(TypedDict):
    """Where the GM points the TV. With no centre, it follows the party."""

    centre: Point | None
    fit: bool
    inches: float
    cuts: int
    """How often the TV has changed floor or game. It may not be told their names."""


class TvStatus(Steering):
    floor: str | None
    squares: Point | None
    """How many squares the TV says that it shows, across and down."""


class SeatStatus(TypedDict):
    role: Literal["gm", "tv", "play"]
    name: str
    link: str
    online: bool


class BestiaryEntry(TypedDict):
    record: Annotated[Json, SentAs(Creature, dict)]
    """A creature, as the bestiary's file stores it."""
    has_player: bool
    kept: NotRequired[bool]
    removed: NotRequired[str]
    """The key by which to put it back."""


class FileStatus(TypedDict):
    kind: Literal["missing", "replaced", "unreadable"]
    text: str


class ArtStatus(TypedDict, total=False):
    """The decoding of a map's picture: its `progress`, and then its `levels` in pixels or its `problem`."""

    progress: float
    levels: list[tuple[int, int]]
    problem: str


class TraceStatus(TypedDict):
    """A page's run of Trace: its `progress`, and then a `text` and, unless refused, what it `found`."""

    run: int
    progress: NotRequired[float]
    text: NotRequired[str]
    found: NotRequired[list[Wall]]


class History(TypedDict):
    """What `undo` and `redo` would each affect, and the marks that undo can go back to."""

    undo: str | None
    redo: str | None
    marks: list[str]


class CampaignStatus(TypedDict):
    name: str
    absent: dict[str, str]
    """The players who have no character in this game, each with the name of their last."""
    invitation: str | None
    """The name of a campaign that this game may join, until the GM says whether it does."""
    arrival: str | None
    """What went wrong in bringing the rules and the party from the last game."""


class TableStatus(TypedDict):
    """What the GM is shown besides the game."""

    seats: list[SeatStatus]
    lan: bool
    public_url: str | None
    campaign: CampaignStatus | None
    examples: dict[str, str]
    bestiary: list[BestiaryEntry]
    tv: TvStatus
    saved: str | None
    file: FileStatus | None
    offer: bool
    """A map was asked for and its earlier game was taken up, so the GM may yet start afresh."""
    art: ArtStatus | None
    getting_ready: NotRequired[Literal[True]]
    """The GM has asked for something that must wait for the first compile."""


class PlayerGameView(PlayerView):
    log: Log


class Walk(TypedDict):
    """As much of a creature's way as one of the party watched."""

    path: list[XY]


class TvGameView(PlayerView):
    walks: Annotated[dict[str, Walk], Keyed("walk")]


class Painted(TypedDict):
    painted: NotRequired[Literal[True]]
    """The floor has a picture. Its tiles follow a moment later."""
    tiles: NotRequired[Tiles]


class GmGameView(FloorView):
    history: History
    revision: int
    notes: list[str]
    log: Log


class Waiting(TypedDict):
    waiting: NotRequired[Literal[True]]
    """There is no game for this seat, and so the view has none of a game's keys."""


class PhoneView(PlayerGameView, Painted, Pointed, Waiting):
    cuts: NotRequired[int]
    """How often this page has followed the GM to another game."""
    floor_changes: NotRequired[int]
    """How often it has followed its creature to another floor."""
    removed: NotRequired[Literal[True]]
    """It is waiting because the GM has removed the game that was open."""


class TvView(TvGameView, Painted, Pointed, Waiting):
    steering: Steering


class GmView(GmGameView, TableStatus, Pointed, Waiting):
    trace: NotRequired[TraceStatus]


SEAT_VIEWS: dict[str, type] = {"play": PhoneView, "tv": TvView, "gm": GmView}
