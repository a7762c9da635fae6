"""Lighting and putting out what is in a square, sparks, and fire effects (F3, F4)."""

from collections.abc import Iterable
from typing import Literal

from gloam.errors import InputError, RefusedError
from gloam.facts.ground import Cube
from gloam.play.actions.command import Act, Command, Reach, Where, Which, action
from gloam.play.actions.items import kindle_item, lit_or_doused
from gloam.play.consequences import settle
from gloam.play.hands import check_reach
from gloam.play.item_lookup import as_it_lies, lying_named, lying_near
from gloam.play.item_memory import items_seen
from gloam.play.item_order import keep_order
from gloam.play.lookup import able_actor, floor_named, names_a_square, place_named, square_near
from gloam.play.lying_items import lies_at
from gloam.play.narration import tell_act, tell_seen
from gloam.play.reach import in_effect
from gloam.play.time import fire
from gloam.play.time.fuel import left_s, switched
from gloam.play.transaction import Transaction
from gloam.play.world import square_key
from gloam.scene import Creature, Item, Square, square_name
from gloam.text import tidy


class LightCommand(Command):
    """Light or put out what a creature has, or what is in a square."""

    words = ("name", "item")
    for_players = True
    action: Literal["light", "douse"]
    name: Where
    item: Which | None = None


class SparkCommand(Act):
    """Strike flint and steel at a square beside the creature."""

    words = ("name", "square")
    action: Literal["spark"]
    square: Where


class FireCommand(Command):
    """Let a fire effect loose on a square, or put out the fire there."""

    words = ("square",)
    action: Literal["fire", "quench"]
    square: Where
    burst: Reach = 0


def _lights_at(txn: Transaction, floor: str, squares: Iterable[Square]) -> list[Item]:
    wanted = set(squares)
    lights = [i for i in txn.world.items.ordered(floor) if lies_at(i) in wanted and txn.rules.is_light(i)]
    return [light for light in lights if not txn.rules.light_row(light).intangible]


def _switch(txn: Transaction, floor: str, items: list[Item]) -> None:
    """Put changed lights in place, settle, and tell of each."""
    txn.world.items.put(floor, {item.id: item for item in items})
    settle(txn)
    for item in items:
        type, deed = ("light", "is lit") if item.lit else ("douse", "is put out")
        square = lies_at(item)
        tell_seen(txn, type, floor, [square], lambda where: f"The {item.kind} at {where} {deed}.")  # noqa: B023


def set_alight(txn: Transaction, floor: str, squares: list[Square]) -> bool:
    """F3: sparks and fire effects ignite as an open flame does, and light torches and lanterns too."""
    wicks = [
        switched(txn, item, lit=True)
        for item in _lights_at(txn, floor, squares)
        if not item.lit and txn.rules.flame(item) != "none" and left_s(txn, item) != 0
    ]
    caught = fire.ignite(txn, txn.snapshots[floor], squares)
    _switch(txn, floor, wicks)
    return caught or bool(wicks)


def _quench(txn: Transaction, floor: str, squares: list[Square]) -> bool:
    """Open flames that lie there go out too, or they would light it again at once."""
    burning = [square for square in squares if square_key(square) in txn.world.fires[floor]]
    txn.world.fires.put(floor, dict.fromkeys(map(square_key, burning)))
    flames = [i for i in _lights_at(txn, floor, burning) if txn.rules.burning_flame(i) == "open"]
    _switch(txn, floor, [switched(txn, i, lit=False) for i in flames if txn.rules.light_row(i).can_douse])
    if burning:
        tell_seen(txn, "quench", floor, burning, lambda where: f"The fire at {where} is put out.")
    return bool(burning)


def _light_named(txn: Transaction, name: str) -> tuple[str, Item] | None:
    """A light that the GM has named, with its floor. One on the usual floor comes first."""
    usual = floor_named(txn, None).name
    for floor in sorted(txn.floors, key=lambda floor: floor != usual):
        for item in txn.world.items.ordered(floor):
            if item.name and tidy(item.name) == tidy(name):
                return floor, item
    return None


def _sees_a_light_at(txn: Transaction, viewer: Creature, square: Square) -> bool:
    snapshot = txn.snapshots[viewer.floor]
    (ground,) = snapshot.look([viewer])
    seen = items_seen(snapshot, ground.seen, [ground])
    return any(lies_at(item) == square and txn.rules.is_light(item) for item in seen)


def _kindle_square(txn: Transaction, command: LightCommand) -> None:
    lit, (floor, square) = command.action == "light", place_named(txn, command.name)
    if txn.seat:
        check_reach(txn, able_actor(txn, txn.seat.name), square)
        near = lying_near(txn, txn.seat)
        there = [item for item in near if lies_at(item) == square]
        keep_order(txn, txn.seat, near)
    else:
        there = [item for item in txn.world.items.ordered(floor) if lies_at(item) == square]
    shown = not txn.seat or txn.now.shows(txn.seat.id, floor, square)
    if not lit and command.item is None and shown and _quench(txn, floor, [square]):
        return
    lights = [item for item in there if txn.rules.is_light(item)]
    if command.item is not None:
        lights = lying_named(txn, lights, command.item)
    if not lights:
        if txn.seat and not there and _sees_a_light_at(txn, txn.seat, square):
            raise RefusedError(f"The light at {square_name(square)} is out of {txn.seat.name}'s reach.")
        what = "such light" if isinstance(command.item, int) else command.item or "light"
        hint = " To set the square itself alight, use spark or fire." if lit and command.item is None else ""
        raise RefusedError(f"There is no {what} to {command.action} at {square_name(square)}.{hint}")
    chosen = min(lights, key=lambda item: (item.lit == lit, left_s(txn, item) == 0))
    _switch(txn, floor, [lit_or_doused(txn, as_it_lies(txn, floor, chosen), lit=lit)])


@action
def light(txn: Transaction, command: LightCommand) -> None:
    lit, name = command.action == "light", command.name
    if command.item is None and not txn.seat and (named := _light_named(txn, str(name))):
        _switch(txn, named[0], [lit_or_doused(txn, named[1], lit=lit)])
    elif names_a_square(name):
        _kindle_square(txn, command)
    elif command.item is not None:
        kindle_item(txn, str(name), command.item, lit=lit)
    else:
        raise InputError(f"Write it as: {command.action} NAME ITEM, or {command.action} SQUARE")


@action
def spark(txn: Transaction, command: SparkCommand) -> None:
    actor = able_actor(txn, command.name)
    square = square_near(txn, command.square, actor)
    check_reach(txn, actor, square)
    tell_act(txn, "spark", actor, f" strikes sparks at {square_name(square)}.", seen=" strikes sparks.")
    if not set_alight(txn, actor.floor, [square]):
        txn.tell(None, "spark", actor.name, "Nothing there catches.")


@action
def set_fire(txn: Transaction, command: FireCommand) -> None:
    floor, square = place_named(txn, command.square)
    squares = [(x, y) for x, y in in_effect(txn, floor, Cube.at(square), command.burst).squares().tolist()]
    where = square_name(square) + (f", burst {command.burst}" if command.burst else "")
    if command.action == "quench":
        if not _quench(txn, floor, squares):
            raise RefusedError(f"Nothing is burning at {where}.")
        return
    txn.tell(None, "blast", None, f"Fire strikes {where}.")
    if not set_alight(txn, floor, squares):
        txn.tell(None, "blast", None, "Nothing there catches.")
