"""Rulings on creatures and on squares."""

from gloam.game.pair_rulings import CornerLine
from gloam.game.square_light import SquareLightJson
from gloam.geometry.raster import Raster
from gloam.knowledge.awareness import State
from gloam.play.actions.command import AttackKind, Name, Where
from gloam.rules.answers import Attack
from gloam.rulings.examining import InspectionJson
from gloam.rulings.ruling import RulingJson
from gloam.views.packing import RasterJson, encode_raster
from gloam.views.types.side_view import SideView
from gloam.web.handlers.registry import PLAYERS, Caller, handler


class RulingBothWays(RulingJson):
    back: State
    """The viewer's state to the target."""


class RulingFromTheSide(RulingJson):
    side_view: SideView | None


class RulingWithLines(RulingFromTheSide):
    attack_kind: Attack
    lines: list[CornerLine]


@handler()
def rulings_from(caller: Caller, *, viewer: Name, attack: AttackKind | None = None) -> list[RulingBothWays]:
    found = caller.game.see_both_ways(viewer, attack=attack)
    return [{**ruling.to_dict(reasons=False), "back": back} for ruling, back in found]


@handler()
def ruling(
    caller: Caller, *, viewer: Name, target: Name, attack: AttackKind | None = None
) -> RulingWithLines:
    """One ruling with its reasons, its kind of attack, and the corner lines that decided its cover."""
    game = caller.game
    kind = attack or game.usual_attack(viewer, target)
    found = game.see(viewer, target, attack=kind).to_dict()
    lines, side = game.corner_lines(viewer, target), game.side_view(viewer, target)
    return {**found, "attack_kind": kind, "lines": lines, "side_view": side}


@handler(who=PLAYERS)
def own_ruling(caller: Caller, *, viewer: Name, target: Where) -> RulingFromTheSide:
    """A marker's ruling, with the reasons that are too slow to work out for every view."""
    game, seat = caller.game, caller.seat
    found = game.see(viewer, target, attack=game.usual_attack(viewer, target, seat=seat), seat=seat)
    return {**found.to_dict(), "side_view": game.side_view(viewer, target, seat=seat)}


@handler()
def light(caller: Caller, *, square: Where) -> SquareLightJson:
    return caller.game.light(square).to_dict()


@handler(who=PLAYERS)
def examine(caller: Caller, *, viewer: Name, square: Where, waive: bool = False) -> InspectionJson:
    return caller.game.examine(viewer, square, waive=waive, seat=caller.seat).to_dict()


@handler()
def light_map(caller: Caller, *, floor: Name) -> RasterJson:
    return encode_raster(Raster(0, 0, caller.game.light_map(floor)))
