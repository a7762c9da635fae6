"""Each seat's view of the open game, encoded in parts, and the message that sends the parts that changed."""

from collections.abc import Sequence
from typing import NamedTuple

from gloam.game import Game
from gloam.scene import PARTY, Picture
from gloam.views.types.player import Chunk, PlayerView
from gloam.views.types.table import GmGameView, PlayerGameView, TvGameView, Walk
from gloam.views.wire import Encoder, Json
from gloam.web.edits import edit_of
from gloam.web.seats import Seat

_GM_LOG, _PLAYER_LOG = 80, 30
_ABSENT = object()


class EncodedView(NamedTuple):
    """The parts that a seat is sent, and what the server alone needs in order to serve it pictures."""

    parts: Json
    picture: Picture | None = None
    ground: Sequence[Chunk] = ()
    portraits: frozenset[str] = frozenset()
    floor: str | None = None


WAITING = EncodedView({"waiting": True})
REMOVED = EncodedView({"waiting": True, "removed": True})


def patch(old: Json, new: Json) -> Json | None:
    """The message that turns one view's parts into another's, if they differ."""
    changed = {
        key: part for key, part in new.items() if (was := old.get(key, _ABSENT)) is not part and was != part
    }
    dropped = sorted(old.keys() - new.keys())
    if not (changed or dropped):
        return None
    edits = {key: edit for key in changed if key in old and (edit := edit_of(old[key], new[key]))}
    whole = {key: part for key, part in changed.items() if key not in edits}
    return {"set": whole, "drop": dropped} | ({"edit": edits} if edits else {})


def _masked_view(game: Game, encoder: Encoder, view: PlayerView, floor: str) -> EncodedView:
    picture = game.scene(floor).floor.picture if view["sight"] else None
    portraits = [marker["picture"] for marker in view["creatures"]]
    if view["you"]:
        portraits.append(view["you"]["picture"])
    parts = encoder.parts(view) | ({"painted": True} if picture else {})
    shown = floor if view["sight"] else None
    return EncodedView(parts, picture, view["ground"], frozenset(filter(None, portraits)), shown)


def _walks_watched(game: Game, floor: str) -> dict[str, Walk]:
    """Those in the last action that each of the party's players was told of."""
    party = (each for each in game.creatures if each.side == PARTY and each.floor == floor)
    walks: dict[str, Walk] = {}
    for number, player in enumerate(each for each in party if each.has_player and not each.offstage):
        log = game.log(seat=player.name, last=_PLAYER_LOG)
        for event in log:
            is_latest = (event.action_seq or event.seq) == (log[-1].action_seq or log[-1].seq)
            if is_latest and event.data.get("path"):
                walks[f"{number}-{event.seq}"] = {"path": event.data["path"]}
    return walks


def seat_view(game: Game, encoder: Encoder, seat: Seat, floor: str | None) -> EncodedView:
    """`floor` is the one that the GM's page or the TV shows."""
    if seat.role == "play":
        log = game.log(seat=seat.name, last=_PLAYER_LOG)
        phone: PlayerGameView = {**game.player_view(seat.name), "log": log}
        return _masked_view(game, encoder, phone, game.creature(seat.name).floor)
    floor = game.floor_or_usual(floor)
    if seat.role == "tv":
        tv: TvGameView = {**game.tv_view(floor), "walks": _walks_watched(game, floor)}
        return _masked_view(game, encoder, tv, floor)
    view: GmGameView = {
        "revision": game.revision,
        **game.gm_view(floor),
        "history": game.history,
        "notes": game.import_notes,
        "log": game.log(last=_GM_LOG),
    }
    return EncodedView(encoder.parts(view), view["floor"].picture)
