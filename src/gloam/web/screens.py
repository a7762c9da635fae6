"""What each screen is sent: a document of named parts, and then only the parts that change."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from gloam.formats.notes import still_true
from gloam.game import Game
from gloam.play.events import Event
from gloam.play.lookup import creature_named, floor_named
from gloam.play.stealth.believed import own_result
from gloam.scene import Picture
from gloam.views.gm import Overview
from gloam.views.surroundings import Json

_GM_LOG, _PLAYER_LOG = 40, 20


class Page(NamedTuple):
    """A document, and the picture under it, which is for the server alone to know."""

    parts: Json
    picture: Picture | None = None

    @property
    def chunks(self) -> list[Json]:
        return [part for key, part in self.parts.items() if key.startswith("chunk/")]

    @property
    def portraits(self) -> set[str]:
        shown = [self.parts.get("you"), *self.parts.get("creatures", ())]
        return {creature["picture"] for creature in shown if creature and creature["picture"]}


WAITING = Page({"waiting": True})


def patch(old: Json, new: Json) -> dict[str, Any] | None:
    """The message that turns one document into the other, if they differ."""
    changed = {
        key: part for key, part in new.items() if key not in old or not (old[key] is part or old[key] == part)
    }
    dropped = sorted(old.keys() - new.keys())
    return {"set": changed, "drop": dropped} if changed or dropped else None


def _log(events: Iterable[Event]) -> Json:
    return {f"log/{event.seq}": event.to_dict() for event in events}


def _seat_page(view: Json, picture: Picture | None) -> Page:
    parts = {key: part for key, part in view.items() if key != "ground"}
    parts |= {f"chunk/{chunk['x']},{chunk['y']}": chunk for chunk in view["ground"]}
    return Page(parts, picture if view["sight"] else None)


def player_page(game: Game, name: str) -> Page:
    with game.reading() as txn:
        picture = txn.floors[creature_named(txn, name).floor].picture
    page = _seat_page(game.view(name), picture)
    page.parts.update(_log(game.log(seat=name, last=_PLAYER_LOG)))
    return page


def floor_or_usual(game: Game, floor: str | None) -> str:
    """A screen's floor may have been undone away."""
    with game.reading() as txn:
        return floor_named(txn, floor if floor in txn.floors else None).name


def party_floors(game: Game) -> list[str]:
    """The floors on which one of the party stands, the usual one first."""
    with game.reading() as txn:
        floors = {creature.floor for creature in txn.party if not creature.offstage}
        usual = floor_named(txn, None).name
    return sorted(floors, key=lambda floor: (floor != usual, floor))


def tv_page(game: Game, floor: str) -> Page:
    view, scene = game.party_view(floor), game.scene(floor)
    with game.reading() as txn:
        here = (c for c in txn.party if c.floor == floor and not c.offstage)
        hiding = [list(c.at) for c in here if own_result(txn, c) is not None]
    creatures = [
        each | {"hiding": True} if each["side"] == "ally" and each["at"] in hiding else each
        for each in view["creatures"]
    ]
    return _seat_page(view | {"creatures": creatures}, scene.floor.picture)


def gm_page(game: Game, overview: Overview, floor: str) -> Page:
    with game.reading() as txn:
        parts = overview.parts(txn, floor) | {"history": game.history, "revision": game.revision}
        notes = still_true(txn.world.setting.notes, txn.floors.values())
        parts |= {"notes": notes} | _log(game.log(last=_GM_LOG))
        return Page(parts, txn.floors[floor].picture)
