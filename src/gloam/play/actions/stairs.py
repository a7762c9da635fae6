"""Changing floors together: by stairs, or at the GM's word."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from gloam.errors import GloamError, RefusedError
from gloam.facts.ground import Cube
from gloam.geometry import walking
from gloam.play.actions.command import Act, Command, Names, Where, action
from gloam.play.consequences import settle
from gloam.play.features.known import as_perceived, known_features, known_traps, remember
from gloam.play.features.putting import stairs_at
from gloam.play.features.traps import step_on_traps
from gloam.play.hands import can_reach, way_to
from gloam.play.lookup import Place, check_able, creatures_named, group_named, place_named, square_near
from gloam.play.narration import tell_act
from gloam.play.placing import gathered, put_at
from gloam.play.reach import known_ground, range_between
from gloam.play.stealth.noticing import make_sound
from gloam.play.transaction import Transaction
from gloam.play.turns.movement import check_may_move
from gloam.scene import PARTY, Creature, Square, square_name
from gloam.scene.features import Feature, Landing
from gloam.scene.squares import parse_square, placed
from gloam.text import listed, tidy

_FOLLOWING_SQUARES = 6
"""A companion this near to its owner, and in sight, takes the stairs too."""


class ClimbCommand(Act):
    """Take the nearest stairs, or those at a square, up or down. The GM can send a whole side."""

    words = ("name", "stairs")
    action: Literal["climb"]
    stairs: Where | None = None


class BringCommand(Command):
    """Put several creatures, or a side from every floor, in the free squares nearest to one, unheard."""

    words = ("names", "square")
    action: Literal["bring"]
    names: Names
    square: Where


def _arrive(txn: Transaction, group: Sequence[Creature], place: Place, *, unheard: bool) -> list[Creature]:
    """Each in a square of its own, and none on a trap that any of them knows of."""
    traps = known_traps(txn, (replace(each, floor=place.floor) for each in group))
    for creature in group:  # They are not in each other's way where they stand now.
        txn.update(creature, offstage=True)
    taken = [*traps]
    for creature in group:  # The fallen could share a square, and are placed as if they were on their feet.
        (there,) = gathered(txn, [replace(creature, conditions=())], *place, avoid=taken)
        put_at(txn, creature, place.floor, there.at)
        taken.append(there.box)
    ids, hiding = {each.id for each in group}, {each.id for each in group if each.stealth_result is not None}
    settle(txn, silent=ids if unheard else (), sneaking=hiding)
    arrived = [txn.creature(each.id) for each in group]
    for creature in arrived:  # Those who come together know where each other stands, even in the dark.
        make_sound(txn, creature, among=ids if unheard or creature.id in hiding else None)
    return arrived


def _nearest_on_foot(txn: Transaction, group: Sequence[Creature], squares: Sequence[Square]) -> Square:
    """For the GM, who may send anyone to any stairs, but must name those that are behind a wall."""
    layout = txn.layout(group[0].floor)
    walls = layout.walking(layout.ground.level_of(group[0]), climb=True)
    steps = walking.distances(walls, [square for each in group for square in each.squares], None)
    near = [at for at in squares if steps.at(*at) or any(can_reach(txn, each, at) for each in group)]
    if not near:
        raise RefusedError(
            f"{group[0].name} has no open way to any stairs. "
            f"To take some even so, give their square, such as {square_name(min(squares))}."
        )
    return min(near, key=lambda at: (steps.at(*at), at))


def _stairs_meant(txn: Transaction, group: Sequence[Creature], word: Where | None) -> Feature:
    """A player must know of them, and stand beside them."""
    leader = group[0]
    stairs = {each.id: each for each in txn.world.features.ordered(leader.floor) if each.kind == "stairs"}
    squares = {id: each.at for id, each in stairs.items()}
    if txn.seat:
        known = known_features(txn, leader).items()
        squares = {id: each.at for id, each in known if each.kind == "stairs"}
    wanted = None if word is None else square_near(txn, word, leader)
    where = "here" if wanted is None else f"at {square_name(wanted)}"
    if not (choices := [(at, id) for id, at in squares.items() if wanted in (None, at)]):
        raise RefusedError(
            f"{leader.name} knows of no stairs {where}." if txn.seat else f"There are no stairs {where}."
        )

    def distance(square: Square) -> int:
        ground = known_ground(txn, leader.floor, (*square, 1, 1))
        return min(range_between(txn, ground, txn.cube_of(each), Cube.at(square)) for each in group)

    if len(choices) > 1 and wanted is None and not txn.seat:
        nearest = _nearest_on_foot(txn, group, [at for at, _ in choices])
        choices = [(at, id) for at, id in choices if at == nearest]
    at, id = min(choices, key=lambda each: (not can_reach(txn, leader, each[0]), distance(each[0]), each))
    if txn.seat and not can_reach(txn, leader, at):
        way = way_to(txn, leader, Cube.at(at))
        raise RefusedError(
            f"{leader.name} is too far from the stairs at {square_name(at)}. {way} them first."
        )
    if id not in stairs or stairs[id].at != at:
        raise RefusedError(f"The stairs at {square_name(at)} are no longer there.")
    return stairs[id]


def _landing(txn: Transaction, stairs: Feature) -> Place:
    to, these = stairs.to, f"The stairs at {square_name(stairs.at)}"
    if not (to and to.floor in txn.floors):
        remedy = "Ask the GM" if txn.seat else "Say where they lead first"
        raise RefusedError(f"{these} lead to no floor of this game. {remedy}.")
    if txn.seat and to.at in txn.shroud(to.floor):
        raise RefusedError(f"{these} lead where the GM has yet to show.")
    return Place(*to)


def _companions(txn: Transaction, owner: Creature) -> list[Creature]:
    return [
        each
        for each in txn.now.seat_on_floor(owner)
        if each.seat == owner.name
        and txn.rules.is_awake(each)
        and range_between(txn, txn.layout(owner.floor).ground, *map(txn.cube_of, (each, owner)))
        <= _FOLLOWING_SQUARES
        and txn.now.state(each.id, owner.id) == "seen"
    ]


def _tell_leaving(txn: Transaction, creature: Creature, stairs: Feature, own: Sequence[Creature]) -> None:
    """Whoever has not found the stairs sees only that it is gone. Those who go along need no telling."""
    deed = f" takes the stairs at {square_name(stairs.at)}"

    def seen(watcher: Creature) -> str:
        return f"{deed}." if stairs.id in known_features(txn, watcher) else " slips out of sight."

    first, along = len(txn.told), {each.id for each in own} - {creature.id}
    tell_act(txn, "climb", creature, f"{deed} to {stairs.to}.", own=f"{deed}.", seen=seen)
    txn.told[first:] = [told for told in txn.told[first:] if told.seat not in along]


def _floor_meant(txn: Transaction, word: Where | None) -> str | None:
    """For a side that is on several floors: the one that the square names, or alone has stairs there."""
    if txn.seat or word is None:
        return None
    if txn.shown_floor or (isinstance(word, str) and "/" in word):
        return place_named(txn, word).floor
    square = parse_square(word) if isinstance(word, str) else (word[0], word[1])
    floors = [floor for floor in txn.floors if stairs_at(txn, Landing(floor, square))]
    return floors[0] if len(floors) == 1 else None


@action
def climb(txn: Transaction, command: ClimbCommand) -> None:
    group = group_named(txn, command.name, _floor_meant(txn, command.stairs))
    check_may_move(txn, check_able(txn, group[0]))
    stairs, floor = _stairs_meant(txn, group, command.stairs), group[0].floor
    landing = _landing(txn, stairs)
    group = list({c.id: c for each in group for c in (each, *_companions(txn, each))}.values())
    for creature in group:
        _tell_leaving(txn, creature, stairs, group)
    if back := stairs_at(txn, Landing(*landing)):
        for creature in group:
            remember(txn, replace(creature, floor=landing.floor), {back.id: as_perceived(back)})
    try:
        arrived = _arrive(txn, group, landing, unheard=False)
    except GloamError:  # Its words would tell a player of a floor that they have not seen.
        names = listed(creature.name for creature in group)
        raise RefusedError(f"There is no room for {names} at the other end of the stairs.") from None
    for creature in arrived:
        if why := step_on_traps(txn, creature):
            txn.tell(creature, "note", creature.name, f"{creature.name} stops: {why}.")
    if tidy(command.name) == tidy(group[0].side) and landing.floor != floor:
        for left in (each for each in txn.creatures_on(floor) if each.side == group[0].side):
            why = listed(txn.rules.unaware_by(left))
            txn.tell(None, "note", left.name, f"{left.name} is left behind: it is {why}.")


def _everyone(txn: Transaction, names: str | list[str]) -> list[Creature]:
    """A side is all of it on any floor, in marching order. Those off the map come only if none is on it."""
    if not isinstance(names, str) or any(tidy(each.name) == tidy(names) for each in txn.creatures):
        return creatures_named(txn, names)
    side = [each for each in txn.creatures if tidy(txn.now.seat_of(each)[0].side) == tidy(names)]
    if not side and tidy(names) == PARTY and not (side := txn.party):
        raise RefusedError("There is no party to bring. Add the characters first.")
    order = {id: place for place, id in enumerate(txn.world.setting.order)}
    side.sort(key=lambda each: order.get(each.id, len(order)))
    return [each for each in side if not each.offstage] or side or creatures_named(txn, names)


@action
def bring(txn: Transaction, command: BringCommand) -> None:
    place, first = place_named(txn, command.square), len(txn.told)
    group = _arrive(txn, _everyone(txn, command.names), place, unheard=True)
    with txn.telling_from(first):
        text = f"The GM brings {listed(c.name for c in group)} to {place.floor}/{square_name(place.square)}."
        txn.tell(None, "place", None, text, floor=place.floor, **placed(place.square))
        for creature in (each for each in group if each.has_player):
            text = f"{creature.name} is now at {square_name(creature.at)}."
            txn.tell(creature, "place", creature.name, text, **placed(creature.at))
