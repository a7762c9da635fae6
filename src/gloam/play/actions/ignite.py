"""Lighting and putting out what is in a square, sparks, and fire effects (F3, F4)."""

from collections.abc import Iterable
from typing import Literal

from gloam.errors import InputError, RefusedError
from gloam.play.actions.command import Act, Command, Reach, Where, Which, action
from gloam.play.actions.items import kindle_item, lit_or_doused
from gloam.play.hands import check_reach
from gloam.play.item_lookup import as_it_lies, lying_named, lying_near
from gloam.play.item_memory import lies_at
from gloam.play.lookup import able_actor, floor_named, names_a_square, place_named, square_near
from gloam.play.narration import tell_act, tell_seen
from gloam.play.play import Play
from gloam.play.reach import in_effect
from gloam.play.settle import settle
from gloam.play.time import fire
from gloam.play.time.fuel import left_s, switched
from gloam.play.world import square_key
from gloam.scene import Item, Square, square_name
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


def _lights_at(play: Play, floor: str, squares: Iterable[Square]) -> list[Item]:
    wanted = set(squares)
    return [
        item
        for item in play.world.items.ordered(floor)
        if lies_at(item) in wanted and play.rules.is_light(item)
    ]


def _switch(play: Play, floor: str, items: list[Item]) -> None:
    """Put changed lights in place, settle, and tell of each."""
    play.world.items.put(floor, {item.id: item for item in items})
    settle(play)
    for item in items:
        type, deed = ("light", "is lit") if item.lit else ("douse", "is put out")
        square = lies_at(item)
        tell_seen(play, type, floor, [square], lambda where: f"The {item.kind} at {where} {deed}.")  # noqa: B023


def set_alight(play: Play, floor: str, squares: list[Square]) -> bool:
    """F3: sparks and fire effects ignite as an open flame does, and light torches and lanterns too."""
    wicks = [
        switched(play, item, lit=True)
        for item in _lights_at(play, floor, squares)
        if not item.lit and play.rules.flame(item) != "none" and left_s(play, item) != 0
    ]
    caught = fire.ignite(play, play.stages[floor], squares)
    _switch(play, floor, wicks)
    return bool(caught or wicks)


def _quench(play: Play, floor: str, squares: list[Square]) -> bool:
    """Open flames that lie there go out too, or they would light it again at once."""
    burning = [square for square in squares if square_key(square) in play.world.fires[floor]]
    play.world.fires.put(floor, dict.fromkeys(map(square_key, burning)))
    flames = [i for i in _lights_at(play, floor, burning) if i.lit and play.rules.flame(i) == "open"]
    _switch(play, floor, [switched(play, i, lit=False) for i in flames if play.rules.light_row(i).can_douse])
    if burning:
        tell_seen(play, "quench", floor, burning, lambda where: f"The fire at {where} is put out.")
    return bool(burning)


def _light_named(play: Play, name: str) -> tuple[str, Item] | None:
    """A light that the GM has named, with its floor. One on the usual floor comes first."""
    usual = floor_named(play, None).name
    for floor in sorted(play.floors, key=lambda floor: floor != usual):
        for item in play.world.items.ordered(floor):
            if item.name and tidy(item.name) == tidy(name):
                return floor, item
    return None


def _kindle_square(play: Play, command: LightCommand) -> None:
    lit, (floor, square) = command.action == "light", place_named(play, command.name)
    if play.seat:
        check_reach(play, able_actor(play, play.seat.name), square)
        there = [item for item in lying_near(play, play.seat) if lies_at(item) == square]
    else:
        there = [item for item in play.world.items.ordered(floor) if lies_at(item) == square]
    shown = not play.seat or play.now.shows(play.seat.id, floor, square)
    if not lit and command.item is None and shown and _quench(play, floor, [square]):
        return
    lights = [item for item in there if play.rules.is_light(item)]
    if command.item is not None:
        lights = lying_named(play, lights, command.item)
    if not lights:
        what = (
            command.item
            if isinstance(command.item, str)
            else "light"
            if command.item is None
            else "such light"
        )
        hint = " To set the square itself alight, use spark or fire." if lit and command.item is None else ""
        raise RefusedError(f"There is no {what} to {command.action} at {square_name(square)}.{hint}")
    chosen = min(lights, key=lambda item: (item.lit == lit, left_s(play, item) == 0))
    _switch(play, floor, [lit_or_doused(play, as_it_lies(play, floor, chosen), lit=lit)])


@action
def kindle(play: Play, command: LightCommand) -> None:
    lit, name = command.action == "light", command.name
    if command.item is None and not play.seat and (named := _light_named(play, str(name))):
        _switch(play, named[0], [lit_or_doused(play, named[1], lit=lit)])
    elif names_a_square(name):
        _kindle_square(play, command)
    elif command.item is not None:
        kindle_item(play, str(name), command.item, lit=lit)
    else:
        raise InputError(f"Write it as: {command.action} NAME ITEM, or {command.action} SQUARE")


@action
def spark(play: Play, command: SparkCommand) -> None:
    actor = able_actor(play, command.name)
    square = square_near(play, command.square, actor)
    check_reach(play, actor, square)
    tell_act(play, "spark", actor, f" strikes sparks at {square_name(square)}.", seen=" strikes sparks.")
    if not set_alight(play, actor.floor, [square]):
        play.tell(None, "spark", actor.name, "Nothing there catches.")


@action
def burn(play: Play, command: FireCommand) -> None:
    floor, square = place_named(play, command.square)
    squares = [(x, y) for x, y in in_effect(play, floor, [square], command.burst).squares().tolist()]
    where = square_name(square) + (f", burst {command.burst}" if command.burst else "")
    if command.action == "quench":
        if not _quench(play, floor, squares):
            raise RefusedError(f"Nothing is burning at {where}.")
        return
    play.tell(None, "blast", None, f"Fire strikes {where}.")
    if not set_alight(play, floor, squares):
        play.tell(None, "blast", None, "Nothing there catches.")
