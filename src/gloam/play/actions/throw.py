"""Throwing an item, setting it down, putting its flame to something, and handing it over (H2, F2)."""

import math
from dataclasses import replace
from typing import Literal

import numpy as np

from gloam.errors import InputError, RefusedError
from gloam.play.actions.command import Act, Where, Which, action
from gloam.play.actions.items import finish, lay
from gloam.play.ceilings import resting_column
from gloam.play.hands import can_touch, check_reach, take_in_hand, way_to
from gloam.play.item_lookup import item_named
from gloam.play.item_memory import remember_item
from gloam.play.item_places import ItemAt, rewrite
from gloam.play.lookup import able_actor, square_near, target_named
from gloam.play.narration import called, tell_act, tell_seen
from gloam.play.stealth import hiding
from gloam.play.time import fire
from gloam.play.transaction import Transaction
from gloam.scene import Creature, Square, square_name
from gloam.scene.squares import centre_of
from gloam.text import sentence, the


class ThrowCommand(Act):
    """Throw an item, set it down, put its flame to a square, aim its cone, or hand it over."""

    words = ("name", "item", "to")
    action: Literal["throw", "put", "touch", "aim", "give"]
    item: Which
    to: Where | None = None


def _landing(txn: Transaction, actor: Creature, aim: Square) -> Square:
    """The farthest square along the throw that has less than total cover from the thrower.

    It flies no lower than the thrower's level, and then drops.
    """
    facts = txn.snapshots[actor.floor].facts
    start = min(actor.squares, key=lambda square: math.dist(square, aim))
    line = np.linspace(start, aim, max(abs(aim[0] - start[0]), abs(aim[1] - start[1])) + 1).round()
    line = line[(line < facts.scene.floor.box[2:]).all(axis=1)]
    layout, starts = facts.layout, np.broadcast_to(line[0], line.shape)
    rests = np.array([resting_column(layout, actor, (x, y)) for x, y in line.astype(int).tolist()])
    own = layout.ground.column_of(actor)
    ends = np.maximum(rests, (own[0], own[0] + 1))
    clear = layout.line_of_sight("air", starts, line, own, ends)
    clear &= np.linspace(own[1], ends[-1, 1], len(line)) > rests[:, 0]  # Not on top of a cliff that it hits.
    clear &= ~layout.shape.solid.sample(line.astype(np.int64))
    x, y = line[clear | (np.arange(len(line)) == 0)][-1].astype(int).tolist()
    return x, y


def _give(txn: Transaction, actor: Creature, kept: ItemAt, word: Where) -> None:
    other = target_named(txn, actor, word)
    name = called(txn.now, actor, other) if txn.seat else other.name
    if not can_touch(txn, actor, other):
        instead = f"{way_to(txn, actor, txn.cube_of(other))} it, or throw {the(kept.item.title)}."
        raise RefusedError(f"{actor.name} cannot reach {name}. {instead}")
    if txn.seat and other.side != actor.side:
        raise RefusedError(f"Only the GM can have {name} accept it.")
    try:
        take_in_hand(txn, other, kept.item, kept)
    except RefusedError:
        if txn.seat:  # What the other holds may be out of sight.
            raise RefusedError(sentence(f"{name} has no free hand.")) from None
        raise
    deed = f"hands {{}} to {name}" if txn.seat or not actor.has_player else "hands over {}"
    finish(txn, "give", actor, kept.item, deed, seen="hands over {}")
    tell_act(txn, "hold", other, f" now holds {the(kept.item.title)}.")
    if txn.rules.shines(kept.item):
        hiding.after_act(txn, other, "shows a light")


@action
def throw(txn: Transaction, command: ThrowCommand) -> None:
    action, actor = command.action, able_actor(txn, command.name)
    kept = item_named(txn, actor, command.item, "held", "stowed", lit=True if action == "touch" else None)
    if command.to is None and action != "put":
        raise InputError("Say to whom." if action == "give" else "Say where: name a square.")
    if action == "give":
        return _give(txn, actor, kept, command.to or "")
    item, square = kept.item, square_near(txn, command.to, actor) if command.to else actor.at
    where = square_name(square)
    if action == "aim":
        (x, y), (own_x, own_y) = centre_of(square), np.add(actor.at, actor.size / 2).tolist()
        rewrite(txn, kept, replace(item, facing_degrees=math.degrees(math.atan2(x - own_x, own_y - y)) % 360))
        return finish(txn, action, actor, item, f"aims {{}} at {where}", seen="aims {}")
    if action == "throw":
        landing = _landing(txn, actor, square)
        lay(txn, kept, landing)
        finish(txn, action, actor, item, f"throws {{}} at {where}", seen="throws {}")
        if landing != square:
            falls = sentence(f"{the(item.kind)} hits a barrier, and falls at")
            tell_seen(txn, action, actor.floor, [landing], lambda where: f"{falls} {where}.")
        return hiding.after_act(txn, actor, "lets an item fall")
    if action == "put":
        check_reach(txn, actor, square, resting_column(txn.layout(actor.floor), actor, square))
        remember_item(txn, actor, lay(txn, kept, square))
        return finish(txn, action, actor, item, f"sets {{}} down at {where}", seen="sets {} down")
    check_reach(txn, actor, square)
    flame, snapshot = txn.rules.burning_flame(item), txn.snapshots[actor.floor]
    if flame == "none":
        raise RefusedError(sentence(f"{the(item.title)} has no flame. Light one, or use spark."))
    if flame == "open" or fire.fuel_on(txn, snapshot).gas.at(*square):
        fire.ignite(txn, snapshot, [square])
    return finish(txn, action, actor, item, f"puts {{}} to {where}", seen="reaches out with {}")
