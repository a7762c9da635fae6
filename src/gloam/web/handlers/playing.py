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
from gloam.web.handlers.registry import EVERYONE, PLAYERS, Asker, question


def told(events: list[Event]) -> list[Json]:
    return [event.to_dict() for event in events]


@question(who=EVERYONE)
async def ping(asker: Asker) -> None:
    """Lets a phone that has slept find out whether its socket still lives."""


@question(who=PLAYERS, changes=True)
def do(asker: Asker, *, action: str | dict[str, Any], floor: Name | None = None) -> list[Json]:
    """`floor` is the one that the GM's page showed as the action was sent."""
    return told(asker.game.do(action, seat=asker.seat, floor=floor or asker.floor))


@question(changes=True)
def undo(asker: Asker, *, to: Name | None = None) -> list[Json]:
    return told(asker.game.undo(to=to))


@question(changes=True)
def redo(asker: Asker) -> list[Json]:
    return told(asker.game.redo())


@question(who=PLAYERS)
def story(asker: Asker) -> list[Json]:
    """The whole log, of which a document holds only the end."""
    return told(asker.game.log(seat=asker.seat))


@question(who=PLAYERS)
def route(asker: Asker, *, name: Name, to: Where) -> list[tuple[int, int]]:
    """The squares that a creature, or a side's leader, would walk. A player's goes by remembered walls."""
    floor = asker.floor
    with asker.game.reading(asker.seat) as play:
        group = group_named(play, name, floor)
        return plan_file(play, group, [square_near(play, to, group[0])])[group[0].id]


@question()
def rehearse(asker: Asker, *, name: Name, action: dict[str, Any]) -> Json:
    """What an action would lead to, and which enemies would then see the creature or side that is named."""
    copy = asker.game.suppose()
    events = copy.do(action, floor=asker.floor)
    with copy.reading() as play:
        movers = group_named(play, name, asker.floor)
        watchers = [
            other.id
            for other in play.creatures
            if any(other.is_enemy_of(m) and play.now.state(other.id, m.id) == "seen" for m in movers)
        ]
    return {"events": told(events), "watchers": watchers}


@question()
def outlook(asker: Asker, *, viewer: Name, attack: Name | None = None) -> list[Json]:
    """Every other creature's state and penalty from where one stands, and its own state to each of them.

    With no `attack`, each ruling is on the kind that attacking that creature would be.
    """
    game = asker.game
    with game.reading() as play:
        one, creatures = actor_named(play, viewer), {creature.name: creature for creature in play.creatures}
        answers = []
        for found in game.see_all(viewer, attack=attack or "ranged"):
            other = creatures[found.target]
            if not attack and (usual := usual_attack(one, other)) != "ranged":
                found = game.see(viewer, other.name, attack=usual)
            answers.append(found.to_dict(reasons=False) | {"back": play.now.state(other.id, one.id)})
        return answers


@question()
def ruling(asker: Asker, *, viewer: Name, target: Name, attack: Name | None = None) -> Json:
    """One ruling with its reasons, its kind of attack, and the corner lines that decided its cover."""
    with asker.game.reading() as play:
        one, other = actor_named(play, viewer), actor_named(play, target)
        kind = attack or usual_attack(one, other)
        found = asker.game.see(viewer, target, attack=kind).to_dict()
        return found | {"attack_kind": kind, "lines": play.now.referee(one.floor).corner_lines(one, other)}


@question()
def light(asker: Asker, *, square: Where) -> Json:
    return asker.game.light(square).to_dict()


@question(who=PLAYERS)
def examine(asker: Asker, *, viewer: Name, square: Where, waive: bool = False) -> Json:
    return asker.game.examine(viewer, square, waive=waive, seat=asker.seat).to_dict()


@question()
def light_map(asker: Asker, *, floor: Name) -> Json:
    return raster_view(Raster(0, 0, asker.game.light_map(floor)))
