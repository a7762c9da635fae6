"""Lighting, holding, stowing, dropping and refilling (H2, H3)."""

from dataclasses import replace
from typing import Literal

from gloam import limits
from gloam.errors import RefusedError
from gloam.play.actions.command import Act, Name, Which, action
from gloam.play.ceilings import roof_under
from gloam.play.consequences import settle
from gloam.play.hands import take_in_hand
from gloam.play.item_lookup import Pocket, is_plain_name, item_named
from gloam.play.item_memory import remember_item
from gloam.play.item_places import ItemAt, rewrite
from gloam.play.lookup import able_actor, actor_named
from gloam.play.narration import tell_act
from gloam.play.scene_checks import check_item
from gloam.play.stealth import hiding
from gloam.play.time.fuel import clock_of, left_s, switched
from gloam.play.transaction import Transaction
from gloam.scene import Creature, Item, Square, square_name
from gloam.scene.squares import centre_of
from gloam.text import a, sentence, the, tidy


class HoldCommand(Act):
    """Do something with an item that a creature has, or that lies beside it."""

    words = ("name", "item")
    action: Literal["hold", "take", "wield", "stow", "drop", "refill", "hood", "unhood"]
    item: Which
    glow: bool = False


class EquipCommand(Act):
    """Give a creature a new item, stowed."""

    words = ("name", "item")
    for_players = False
    action: Literal["equip"]
    item: Name


def finish(
    txn: Transaction, type: str, actor: Creature, item: Item, deed: str, *, seen: str | None = None
) -> None:
    """Settle and tell. `deed` has {} for the item, which others know only by its kind."""
    first = len(txn.told)
    settle(txn)
    named = the(item.kind if item.point and txn.seat else item.title)
    own, public = deed.replace("{}", named), (seen or deed).replace("{}", a(item.kind))
    with txn.telling_from(first):
        tell_act(txn, type, actor, f" {own}.", seen=f" {public}.")
    if hiding.shown_light(txn, txn.creature(actor.id)) and not hiding.shown_light(txn, actor):
        hiding.after_act(txn, actor, "shows a light")


def lit_or_doused(txn: Transaction, item: Item, *, lit: bool) -> Item:
    name = the(item.kind if item.point and txn.seat else item.title)
    if not txn.rules.is_light(item):
        raise RefusedError(sentence(f"{name} is not a light."))
    if item.lit == lit:
        raise RefusedError(sentence(f"{name} is already {'lit' if lit else 'out'}."))
    row = txn.rules.light_row(item)
    if lit and left_s(txn, item) == 0:
        raise RefusedError(sentence(f"{name} is spent. {'Refill it' if row.refills else 'Light another'}."))
    if not (lit or row.can_douse):
        instead = " Drop it or throw it instead." if row.portable else ""
        raise RefusedError(sentence(f"{name} cannot be put out.{instead}"))
    return switched(txn, item, lit=lit)


def kindle_item(txn: Transaction, name: str, word: Which, *, lit: bool) -> None:
    actor = able_actor(txn, name)
    kept = item_named(txn, actor, word, "held", "stowed", "near", lit=not lit)
    item = lit_or_doused(txn, kept.item, lit=lit)
    if lit and kept.stowed:
        take_in_hand(txn, actor, item, kept)
    else:
        rewrite(txn, kept, item)
    finish(txn, "light" if lit else "douse", actor, item, "lights {}" if lit else "puts out {}")


def _new_item(txn: Transaction, word: str, actor: Creature) -> Item:
    item = Item(tidy(word), lit=False, id=txn.world.add("id"))
    if txn.rules.light_row(item).intangible:
        raise RefusedError(f"Only a spell makes {a(item.kind)}.")
    check_item(item, None, txn.rules, actor.name)
    return item


@action
def equip(txn: Transaction, command: EquipCommand) -> None:
    actor = actor_named(txn, command.name)
    item = _new_item(txn, command.item, actor)
    txn.update(actor, stowed=(*actor.stowed, item))
    settle(txn)
    tell_act(txn, "equip", actor, f" now has {a(item.kind)}, stowed.")


def _hold(txn: Transaction, actor: Creature, command: HoldCommand) -> None:
    word, carried = tidy(str(command.item)), (*actor.holds, *actor.stowed)
    owned = any(word in (tidy(item.title), item.kind) for item in carried)
    is_new = is_plain_name(command.item) and not owned and word not in txn.rules.tables.lights
    if command.action == "wield" and is_new:
        # Gloam keeps no character sheets, so a weapon is taken on trust.
        kept, item = None, _new_item(txn, word, actor)
    else:
        pockets: list[Pocket] = ["near", "stowed"] if command.action == "take" else ["stowed", "near"]
        kept = item_named(txn, actor, command.item, *pockets)
        item = kept.item
    take_in_hand(txn, actor, item, kept)
    deed = "wields {}" if command.action == "wield" else "picks up {}" if item.point else "takes out {}"
    finish(txn, command.action, actor, item, deed)


def _stow(txn: Transaction, actor: Creature, command: HoldCommand) -> None:
    kept, rules = item_named(txn, actor, command.item, "held", spent=True), txn.rules
    if command.glow and txn.seat:
        raise RefusedError("Only the GM can let a stowed light glow.")
    if rules.burning_flame(kept.item) != "none":
        problem = sentence(f"{the(kept.item.title)} has a flame, and cannot be stowed lit.")
        if rules.light_row(kept.item).can_douse:
            raise RefusedError(f"{problem} Douse it first.")
        raise RefusedError(f"{problem} It cannot be put out, so put it down.")
    rewrite(txn, kept, None)
    txn.update(actor, stowed=(*actor.stowed, replace(kept.item, glows=command.glow)))
    finish(txn, "stow", actor, kept.item, "stows {}")


def put_on_floor(txn: Transaction, floor: str, item: Item) -> None:
    if txn.rules.is_light(item):
        lights = sum(map(txn.rules.is_light, txn.world.items[floor].values()))
        limits.within(lights + 1, limits.LIGHTS, "lights on one floor")
    txn.world.items.put(floor, {item.id: item})


def lay(txn: Transaction, kept: ItemAt, square: Square) -> Item:
    """Take an item from its bearer, and return it as it then lies."""
    rewrite(txn, kept, None)
    roof = roof_under(txn.layout(kept.floor), kept.bearer, (*square, 1, 1)) if kept.bearer else 0
    lit = txn.rules.shines(kept.item)
    lying = replace(kept.item, point=centre_of(square), lit=lit, glows=False, altitude=roof)
    put_on_floor(txn, kept.floor, lying)
    return lying


@action
def handle(txn: Transaction, command: HoldCommand) -> None:
    action = command.action
    actor = actor_named(txn, command.name) if action == "drop" else able_actor(txn, command.name)
    if action in ("hold", "take", "wield"):
        return _hold(txn, actor, command)
    if action == "stow":
        return _stow(txn, actor, command)
    if action == "drop":
        kept = item_named(txn, actor, command.item, "held", "stowed", spent=True)
        remember_item(txn, actor, lay(txn, kept, actor.at))
        finish(txn, action, actor, kept.item, f"drops {{}} at {square_name(actor.at)}")
        return hiding.after_act(txn, actor, "lets an item fall")
    kept = item_named(txn, actor, command.item, "held", "stowed", "near")
    item, row = kept.item, txn.rules.light_row(kept.item)
    if not (row.refills if action == "refill" else row.hood is not None):
        problem = "cannot be refilled. Light another" if action == "refill" else "has no hood"
        raise RefusedError(f"A {item.kind} {problem}.")
    full = replace(item, used_s=0, lit_at_s=txn.world.count(clock_of(txn, item)), warned=False)
    rewrite(txn, kept, full if action == "refill" else replace(item, hooded=action == "hood"))
    deeds = {"refill": "refills {}", "hood": "lowers the hood of {}", "unhood": "raises the hood of {}"}
    return finish(txn, action, actor, item, deeds[action])
