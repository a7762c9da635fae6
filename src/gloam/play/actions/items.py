"""Lighting, carrying, dropping, throwing and handing over (H2, F2, F3)."""

import math
from dataclasses import replace

import numpy as np

from gloam.errors import InputError, RefusedError
from gloam.geometry.raster import grown, overlap
from gloam.play import commands, fire, stealth
from gloam.play.actions.hands import can_reach, item_named, take_in_hand
from gloam.play.actions.moving import check_able
from gloam.play.finding import actor_named, square_near, target_named
from gloam.play.fuel import Kept, clock_of, left_s, rewrite, switched
from gloam.play.settling import settle
from gloam.play.state import Play
from gloam.play.telling import called, tell_act
from gloam.rules.checking import check_item
from gloam.rules.naming import sentence, the
from gloam.scene import Creature, Item, Square, square_name
from gloam.scene.floor import tidy
from gloam.scene.squares import centre_of


def able_actor(play: Play, name: str) -> Creature:
    actor = actor_named(play, name)
    check_able(actor)
    return actor


def finish(play: Play, type: str, actor: Creature, item: Item, deed: str, *, seen: str | None = None) -> None:
    """Settle and tell. `deed` has {} for the item, which others know only by its kind."""
    settle(play)
    named = the(item.kind if item.point and play.seat else item.title)
    own, public = deed.replace("{}", named), (seen or deed).replace("{}", f"a {item.kind}")
    tell_act(play, type, actor, f" {own}.", seen=f" {public}.")
    if stealth.shown_light(play, play.creature(actor.id)) and not stealth.shown_light(play, actor):
        stealth.reveal(play, actor, "shows a light", loud=False)


def lit_or_doused(play: Play, item: Item, *, lit: bool) -> Item:
    name = the(item.kind if item.point and play.seat else item.title)
    if not play.rules.is_light(item):
        raise RefusedError(sentence(f"{name} is not a light."))
    if item.lit == lit:
        raise RefusedError(sentence(f"{name} is already {'lit' if lit else 'out'}."))
    row = play.rules.light_row(item)
    if lit and left_s(play, item) == 0:
        raise RefusedError(sentence(f"{name} is spent. {'Refill it' if row.refills else 'Light another'}."))
    if not (lit or row.can_douse):
        raise RefusedError(
            sentence(f"{name} cannot be put out.{' Drop it or throw it instead.' * row.portable}")
        )
    return switched(play, item, lit=lit)


def kindle_item(play: Play, name: str, word: str, *, lit: bool) -> None:
    actor = able_actor(play, name)
    kept = item_named(play, actor, word, "held", "stowed", "near", lit=not lit)
    item = lit_or_doused(play, kept.item, lit=lit)
    if lit and kept.stowed:
        take_in_hand(play, actor, item, kept)
    else:
        rewrite(play, kept, item)
    finish(play, "light" if lit else "douse", actor, item, "lights {}" if lit else "puts out {}")


def _new_item(play: Play, word: str, actor: Creature) -> Item:
    item = Item(tidy(word), lit=False, id=play.world.add("id"))
    check_item(item, None, play.rules, actor.name)
    return item


def equip(play: Play, command: commands.Equip) -> None:
    actor = actor_named(play, command.name)
    item = _new_item(play, command.item, actor)
    play.update(actor, stowed=(*actor.stowed, item))
    settle(play)
    tell_act(play, "equip", actor, f" now has a {item.kind}, stowed.")


def _hold(play: Play, actor: Creature, command: commands.Handle) -> None:
    word, carried = tidy(command.item), (*actor.holds, *actor.stowed)
    owned = any(word in (tidy(item.title), item.kind) for item in carried)
    if command.action == "wield" and not owned and word not in play.rules.tables.lights:
        # Gloam keeps no character sheets, so a weapon is taken on trust.
        kept, item = None, _new_item(play, word, actor)
    else:
        pockets = ("near", "stowed") if command.action == "take" else ("stowed", "near")
        kept = item_named(play, actor, word, *pockets)  # type: ignore[arg-type]
        item = kept.item
    take_in_hand(play, actor, item, kept)
    deed = "wields {}" if command.action == "wield" else "picks up {}" if item.point else "takes out {}"
    finish(play, command.action, actor, item, deed)


def _stow(play: Play, actor: Creature, command: commands.Handle) -> None:
    kept, rules = item_named(play, actor, command.item, "held"), play.rules
    if command.glow and play.seat:
        raise RefusedError("Only the GM can let a stowed light glow.")
    if kept.item.lit and rules.is_light(kept.item) and rules.flame(kept.item) != "none":
        instead = (
            "Douse it first"
            if rules.light_row(kept.item).can_douse
            else "It cannot be put out, so put it down"
        )
        raise RefusedError(
            sentence(f"{the(kept.item.title)} has a flame, and cannot be stowed lit. {instead}.")
        )
    rewrite(play, kept, None)
    play.update(actor, stowed=(*actor.stowed, replace(kept.item, glows=command.glow)))
    finish(play, "stow", actor, kept.item, "stows {}")


def _lay(play: Play, kept: Kept, square: Square) -> None:
    rewrite(play, kept, None)
    lit = kept.item.lit and play.rules.is_light(kept.item)
    if kept.item.kind != "grip":
        play.world.items.put(
            kept.floor, {kept.item.id: replace(kept.item, point=centre_of(square), lit=lit, glows=False)}
        )


def handle(play: Play, command: commands.Handle) -> None:
    action = command.action
    actor = actor_named(play, command.name) if action == "drop" else able_actor(play, command.name)
    if action in ("hold", "take", "wield"):
        return _hold(play, actor, command)
    if action == "stow":
        return _stow(play, actor, command)
    if action == "drop":
        kept = item_named(play, actor, command.item, "held", "stowed")
        _lay(play, kept, actor.at)
        finish(play, action, actor, kept.item, f"drops {{}} at {square_name(actor.at)}")
        return stealth.reveal(play, actor, "lets an item fall")
    kept = item_named(play, actor, command.item, "held", "stowed", "near")
    item, row = kept.item, play.rules.light_row(kept.item)
    if not (row.refills if action == "refill" else row.hood):
        raise RefusedError(
            f"A {item.kind} {'cannot be refilled. Light another' if action == 'refill' else 'has no hood'}."
        )
    full = replace(item, used_s=0, lit_at_s=play.world.count(clock_of(play, item)), warned=False)
    rewrite(play, kept, full if action == "refill" else replace(item, hooded=action == "hood"))
    deed = {"refill": "refills {}", "hood": "lowers the hood of {}", "unhood": "raises the hood of {}"}[
        action
    ]
    return finish(play, action, actor, item, deed)


def _landing(play: Play, actor: Creature, aim: Square) -> Square:
    """The last square along the throw that nothing stands before."""
    facts = play.stages[actor.floor].facts
    start = min(actor.squares, key=lambda square: math.dist(square, aim))
    line = np.linspace(start, aim, max(abs(aim[0] - start[0]), abs(aim[1] - start[1])) + 1).round()
    line = line[(line < facts.scene.floor.box[2:]).all(axis=1)]
    clear = facts.layout.walls("air").clear(np.broadcast_to(line[0] + 0.5, line.shape), line + 0.5)
    x, y = line[clear | (np.arange(len(line)) == 0)][-1].astype(int).tolist()
    return x, y


def check_reach(play: Play, actor: Creature, square: Square) -> None:
    if not can_reach(play, actor, square):
        raise RefusedError(f"{actor.name} cannot reach {square_name(square)}. Move beside it first.")


def _give(play: Play, actor: Creature, kept: Kept, word: commands.Where) -> None:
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
        stealth.reveal(play, other, "shows a light", loud=False)


def send(play: Play, command: commands.Send) -> None:
    action, actor = command.action, able_actor(play, command.name)
    kept = item_named(play, actor, command.item, "held", "stowed", lit=True if action == "touch" else None)
    if command.to is None and action != "put":
        raise InputError(f"Say where: {action} NAME ITEM {'CREATURE' if action == 'give' else 'SQUARE'}")
    if action == "give":
        return _give(play, actor, kept, command.to or "")
    item, square = kept.item, square_near(play, command.to or actor.at, actor)
    where = square_name(square)
    if action == "aim":
        (x, y), (own_x, own_y) = centre_of(square), np.add(actor.at, actor.size / 2).tolist()
        rewrite(
            play, kept, replace(item, facing_degrees=math.degrees(math.atan2(x - own_x, own_y - y)) % 360)
        )
        return finish(play, action, actor, item, f"aims {{}} at {where}", seen="aims {}")
    if action == "throw":
        landing = _landing(play, actor, square)
        _lay(play, kept, landing)
        finish(play, action, actor, item, f"throws {{}} at {where}", seen="throws {}")
        if landing != square:
            play.tell(None, action, actor.name, f"It hits a barrier, and falls at {square_name(landing)}.")
        return stealth.reveal(play, actor, "lets an item fall")
    check_reach(play, actor, square)
    if action == "put":
        _lay(play, kept, square)
        return finish(play, action, actor, item, f"sets {{}} down at {where}", seen="sets {} down")
    flame = play.rules.flame(item) if item.lit and play.rules.is_light(item) else "none"
    stage = play.stages[actor.floor]
    if flame == "none":
        raise RefusedError(sentence(f"{the(item.title)} has no flame. Light one, or use spark."))
    if flame == "open" or fire.fuel_on(play, stage).gas.at(*square):
        fire.ignite(play, stage, [square])
    return finish(play, action, actor, item, f"puts {{}} to {where}", seen="reaches out with {}")


def grab(play: Play, command: commands.Indicate) -> None:
    actor = able_actor(play, command.name)
    other = target_named(play, actor, command.target)
    name = called(play.now, actor, other)
    if not overlap(grown(actor.box, 1), other.box):
        raise RefusedError(
            f"{actor.name} cannot reach {name if play.seat else other.name}. Move beside it first."
        )
    take_in_hand(play, actor, Item("grip", f"grip on {name}"[:80], lit=False, id=play.world.add("id")))
    settle(play)
    tell_act(play, "grab", actor, f" grabs {other.name}.", own=f" grabs {name}.", seen=" makes a grab.")
    stealth.reveal(play, actor, "attacks")


def release(play: Play, command: commands.Release) -> None:
    actor = actor_named(play, command.name)
    if not any(item.kind == "grip" for item in actor.holds):
        raise RefusedError(f"{actor.name} has nobody in its grip.")
    play.update(actor, holds=tuple(item for item in actor.holds if item.kind != "grip"))
    settle(play)
    tell_act(play, "release", actor, " lets go.", seen=" lets go.")
