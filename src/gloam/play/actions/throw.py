"""Throwing an item, setting it down, putting its flame to something, and handing it over (H2, F2)."""

import math
from dataclasses import replace
from typing import Literal

import numpy as np

from gloam.errors import InputError, RefusedError
from gloam.play.actions.command import Act, Where, Which, action
from gloam.play.actions.items import finish, lay
from gloam.play.hands import can_reach, check_reach, take_in_hand
from gloam.play.item_lookup import item_named
from gloam.play.item_memory import remember_item
from gloam.play.lookup import able_actor, square_near, target_named
from gloam.play.narration import called, tell_act
from gloam.play.play import Play
from gloam.play.stealth import hiding
from gloam.play.time import fire
from gloam.play.time.fuel import ItemAt, rewrite
from gloam.scene import Creature, Square, square_name
from gloam.scene.squares import centre_of
from gloam.text import sentence, the


class ThrowCommand(Act):
    """Throw an item, set it down, put its flame to a square, aim its cone, or hand it over."""

    words = ("name", "item", "to")
    action: Literal["throw", "put", "touch", "aim", "give"]
    item: Which
    to: Where | None = None


def _landing(play: Play, actor: Creature, aim: Square) -> Square:
    """The farthest square along the throw that has less than total cover from the thrower."""
    facts = play.stages[actor.floor].facts
    start = min(actor.squares, key=lambda square: math.dist(square, aim))
    line = np.linspace(start, aim, max(abs(aim[0] - start[0]), abs(aim[1] - start[1])) + 1).round()
    line = line[(line < facts.scene.floor.box[2:]).all(axis=1)]
    walls, starts = facts.layout.walls("air"), np.broadcast_to(line[0], line.shape)
    clear = walls.line_of_sight(starts, line) & ~facts.layout.shape.solid.sample(line.astype(np.int64))
    x, y = line[clear | (np.arange(len(line)) == 0)][-1].astype(int).tolist()
    return x, y


def _give(play: Play, actor: Creature, kept: ItemAt, word: Where) -> None:
    other = target_named(play, actor, word)
    name = called(play.now, actor, other) if play.seat else other.name
    if not any(can_reach(play, actor, square) for square in other.squares):
        raise RefusedError(
            f"{actor.name} cannot reach {name}. Move beside it, or throw {the(kept.item.title)}."
        )
    if play.seat and other.side != actor.side:
        raise RefusedError(f"Only the GM can have {name} accept it.")
    try:
        take_in_hand(play, other, kept.item, kept)
    except RefusedError:
        if play.seat:  # What the other holds may be out of sight.
            raise RefusedError(sentence(f"{name} has no free hand.")) from None
        raise
    finish(
        play,
        "give",
        actor,
        kept.item,
        f"hands {{}} to {name}" if play.seat or not actor.has_player else "hands over {}",
        seen="hands over {}",
    )
    tell_act(play, "hold", other, f" now holds {the(kept.item.title)}.")
    if kept.item.lit and play.rules.is_light(kept.item):
        hiding.reveal(play, other, "shows a light", loud=False)


@action
def send(play: Play, command: ThrowCommand) -> None:
    action, actor = command.action, able_actor(play, command.name)
    kept = item_named(play, actor, command.item, "held", "stowed", lit=True if action == "touch" else None)
    if command.to is None and action != "put":
        raise InputError(f"Say where: {action} NAME ITEM {'CREATURE' if action == 'give' else 'SQUARE'}")
    if action == "give":
        return _give(play, actor, kept, command.to or "")
    item, square = kept.item, square_near(play, command.to, actor) if command.to else actor.at
    where = square_name(square)
    if action == "aim":
        (x, y), (own_x, own_y) = centre_of(square), np.add(actor.at, actor.size / 2).tolist()
        rewrite(
            play, kept, replace(item, facing_degrees=math.degrees(math.atan2(x - own_x, own_y - y)) % 360)
        )
        return finish(play, action, actor, item, f"aims {{}} at {where}", seen="aims {}")
    if action == "throw":
        landing = _landing(play, actor, square)
        lay(play, kept, landing)
        finish(play, action, actor, item, f"throws {{}} at {where}", seen="throws {}")
        if landing != square:
            play.tell(None, action, actor.name, f"It hits a barrier, and falls at {square_name(landing)}.")
        return hiding.reveal(play, actor, "lets an item fall")
    check_reach(play, actor, square)
    if action == "put":
        remember_item(play, actor, lay(play, kept, square))
        return finish(play, action, actor, item, f"sets {{}} down at {where}", seen="sets {} down")
    flame = play.rules.flame(item) if item.lit and play.rules.is_light(item) else "none"
    stage = play.stages[actor.floor]
    if flame == "none":
        raise RefusedError(sentence(f"{the(item.title)} has no flame. Light one, or use spark."))
    if flame == "open" or fire.fuel_on(play, stage).gas.at(*square):
        fire.ignite(play, stage, [square])
    return finish(play, action, actor, item, f"puts {{}} to {where}", seen="reaches out with {}")
