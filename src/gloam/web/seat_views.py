"""Each seat's view of the open game, encoded in parts, and the message that sends the parts that changed."""

from collections.abc import Sequence
from typing import NamedTuple

from gloam.game import Game
from gloam.scene import Picture
from gloam.views.types.player import Chunk, PlayerView
from gloam.views.types.table import GmGameView, PlayerGameView
from gloam.views.wire import Encoder, Json

_GM_LOG, _PLAYER_LOG = 40, 20


class EncodedView(NamedTuple):
    """The parts that a seat is sent, and what the server alone needs in order to serve it pictures."""

    parts: Json
    picture: Picture | None = None
    ground: Sequence[Chunk] = ()
    portraits: frozenset[str] = frozenset()


WAITING = EncodedView({"waiting": True})


def patch(old: Json, new: Json) -> Json | None:
    """The message that turns one view's parts into another's, if they differ."""
    changed = {
        key: part for key, part in new.items() if key not in old or not (old[key] is part or old[key] == part)
    }
    dropped = sorted(old.keys() - new.keys())
    return {"set": changed, "drop": dropped} if changed or dropped else None


def _masked_view(game: Game, encoder: Encoder, view: PlayerView, floor: str) -> EncodedView:
    picture = game.scene(floor).floor.picture if view["sight"] else None
    portraits = [marker["picture"] for marker in view["creatures"]]
    if view["you"]:
        portraits.append(view["you"]["picture"])
    return EncodedView(encoder.parts(view), picture, view["ground"], frozenset(filter(None, portraits)))


def phone_view(game: Game, encoder: Encoder, name: str) -> EncodedView:
    view: PlayerGameView = {**game.player_view(name), "log": game.log(seat=name, last=_PLAYER_LOG)}
    return _masked_view(game, encoder, view, game.creature(name).floor)


def tv_view(game: Game, encoder: Encoder, floor: str) -> EncodedView:
    return _masked_view(game, encoder, game.tv_view(floor), floor)


def gm_view(game: Game, encoder: Encoder, floor: str) -> EncodedView:
    view: GmGameView = {
        "revision": game.revision,
        **game.gm_view(floor),
        "history": game.history,
        "notes": game.import_notes,
        "log": game.log(last=_GM_LOG),
    }
    return EncodedView(encoder.parts(view), view["floor"].picture)
