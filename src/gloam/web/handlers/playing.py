"""Acting, undoing, and asking for rulings."""

from typing import Any

from gloam.geometry.raster import Raster
from gloam.play.actions.attack import usual_attack
from gloam.play.actions.command import Name, Where
from gloam.play.events import Event
from gloam.play.lookup import actor_named, group_named, square_near
from gloam.play.routes import plan_file
from gloam.views.lights import raster_view
from gloam.views.surroundings import Json
from gloam.web.handlers.registry import EVERYONE, PLAYERS, Caller, handler


def told(events: list[Event]) -> list[Json]:
    return [event.to_dict() for event in events]


@handler(who=EVERYONE)
async def ping(caller: Caller) -> None:
    """Lets a phone that has slept find out whether its socket still lives."""


@handler(who=PLAYERS, changes=True)
def do(caller: Caller, *, action: str | dict[str, Any], floor: Name | None = None) -> list[Json]:
    """`floor` is the one that the GM's page showed as the action was sent."""
    return told(caller.game.do(action, seat=caller.seat, floor=floor or caller.floor))


@handler(changes=True)
def undo(caller: Caller, *, to: Name | None = None) -> list[Json]:
    return told(caller.game.undo(to=to))


@handler(changes=True)
def redo(caller: Caller) -> list[Json]:
    return told(caller.game.redo())


@handler(who=PLAYERS)
def story(caller: Caller) -> list[Json]:
    """The whole log, of which a document holds only the end."""
    return told(caller.game.log(seat=caller.seat))


@handler(who=PLAYERS)
def route(caller: Caller, *, name: Name, to: Where) -> list[tuple[int, int]]:
    """The squares that a creature, or a side's leader, would walk. A player's goes by remembered walls."""
    floor = caller.floor
    with caller.game.reading(caller.seat) as txn:
        group = group_named(txn, name, floor)
        return plan_file(txn, group, [square_near(txn, to, group[0])])[group[0].id]


@handler()
def rehearse(caller: Caller, *, name: Name, action: dict[str, Any]) -> Json:
    """What an action would lead to, and which enemies would then see the creature or side that is named."""
    copy = caller.game.suppose()
    events = copy.do(action, floor=caller.floor)
    with copy.reading() as txn:
        movers = group_named(txn, name, caller.floor)
        watchers = [
            other.id
            for other in txn.creatures
            if any(other.is_enemy_of(m) and txn.now.state(other.id, m.id) == "seen" for m in movers)
        ]
    return {"events": told(events), "watchers": watchers}


@handler()
def rulings_from(caller: Caller, *, viewer: Name, attack: Name | None = None) -> list[Json]:
    """Every other creature's state and penalty from where one stands, and its own state to each of them.

    With no `attack`, each ruling is on the kind that attacking that creature would be.
    """
    game = caller.game
    with game.reading() as txn:
        one, creatures = actor_named(txn, viewer), {creature.name: creature for creature in txn.creatures}
        answers = []
        for found in game.see_all(viewer, attack=attack or "ranged"):
            other = creatures[found.target]
            if not attack and (usual := usual_attack(one, other)) != "ranged":
                found = game.see(viewer, other.name, attack=usual)
            answers.append(found.to_dict(reasons=False) | {"back": txn.now.state(other.id, one.id)})
        return answers


@handler()
def ruling(caller: Caller, *, viewer: Name, target: Name, attack: Name | None = None) -> Json:
    """One ruling with its reasons, its kind of attack, and the corner lines that decided its cover."""
    with caller.game.reading() as txn:
        one, other = actor_named(txn, viewer), actor_named(txn, target)
        kind = attack or usual_attack(one, other)
        found = caller.game.see(viewer, target, attack=kind).to_dict()
        return found | {"attack_kind": kind, "lines": txn.now.referee(one.floor).corner_lines(one, other)}


@handler()
def light(caller: Caller, *, square: Where) -> Json:
    return caller.game.light(square).to_dict()


@handler(who=PLAYERS)
def examine(caller: Caller, *, viewer: Name, square: Where, waive: bool = False) -> Json:
    return caller.game.examine(viewer, square, waive=waive, seat=caller.seat).to_dict()


@handler()
def light_map(caller: Caller, *, floor: Name) -> Json:
    return raster_view(Raster(0, 0, caller.game.light_map(floor)))
