"""The GM's say over time, the marching order, movement and conditions."""

from typing import Annotated, Literal

from pydantic import Field

from gloam import limits
from gloam.errors import unknown
from gloam.play.actions.command import Command, Name, Word, action
from gloam.play.lookup import creature_named
from gloam.play.narration import tell_act, tell_all
from gloam.play.placing import sharing_with
from gloam.play.settle import settle
from gloam.play.time.clock import advance
from gloam.play.transaction import Transaction
from gloam.scene.durations import ROUND_S, duration_name, parse_duration
from gloam.text import listed


class NextCommand(Command):
    """Move the clock on by rounds."""

    words = ("rounds",)
    action: Literal["next"]
    rounds: Annotated[int, Field(ge=1, le=10**7)] = 1


class WaitCommand(Command):
    """Move the clock on, such as by 10m or 8h."""

    words = ("time",)
    action: Literal["wait"]
    time: Name


class MarkCommand(Command):
    """Name this moment, so that undo can come back to it."""

    words = ("name",)
    action: Literal["mark"]
    name: Name


class OrderCommand(Command):
    """Set the marching order."""

    words = ("names",)
    action: Literal["order"]
    names: Annotated[list[Name], Field(min_length=1, max_length=limits.CREATURES)]


class FreezeCommand(Command):
    """Stop the players from moving, or let them move again."""

    action: Literal["freeze", "unfreeze"]


class ConditionCommand(Command):
    """Give a creature a condition, or end it."""

    words = ("name", "condition")
    action: Literal["condition"]
    name: Name
    condition: Annotated[str, Word]
    off: bool = False


@action
def pass_time(txn: Transaction, command: NextCommand | WaitCommand) -> None:
    if isinstance(command, WaitCommand):
        seconds = parse_duration(command.time)
        tell_all(txn, "time", f"Time passes: {duration_name(seconds)}.")
        advance(txn, seconds)
        return
    seconds, first = command.rounds * ROUND_S, len(txn.told)
    if command.rounds > 1:
        tell_all(txn, "time", f"{command.rounds} rounds pass.")
        advance(txn, seconds)
        return
    advance(txn, seconds)
    with txn.telling_from(first):
        tell_all(txn, "time", f"Round {txn.world.clock_s // ROUND_S + 1} begins.")


@action
def mark(txn: Transaction, command: MarkCommand) -> None:
    txn.tell(None, "mark", None, f'Mark "{command.name}".')


@action
def order(txn: Transaction, command: OrderCommand) -> None:
    creatures = [creature_named(txn, name) for name in command.names]
    txn.world.settings.put(
        "", {0: txn.world.setting._replace(order=tuple(dict.fromkeys(c.id for c in creatures)))}
    )
    txn.tell(None, "order", None, f"The marching order is {listed((c.name for c in creatures), most=20)}.")


@action
def freeze_players(txn: Transaction, command: FreezeCommand) -> None:
    frozen = command.action == "freeze"
    txn.world.settings.put("", {0: txn.world.setting._replace(frozen=frozen)})
    tell_all(txn, command.action, f"The GM {'locks' if frozen else 'unlocks'} movement.")


@action
def set_condition(txn: Transaction, command: ConditionCommand) -> None:
    creature, condition = creature_named(txn, command.name), command.condition
    if condition not in txn.rules.tables.conditions:
        raise unknown("condition", condition, txn.rules.tables.conditions)
    row = txn.rules.tables.conditions[condition]
    conditions = set(creature.conditions) - {condition} if command.off else {*creature.conditions, condition}
    txn.update(creature, conditions=tuple(sorted(conditions)))
    settle(txn)
    text = f" is {'no longer ' if command.off else ''}{condition}."
    tell_act(txn, "condition", creature, text, seen=text if row.unaware else None)
    risen = txn.creature(creature.id)
    if row.fallen and not risen.offstage and (other := sharing_with(txn, risen, txn.creatures)):
        txn.tell(None, "condition", risen.name, f"{risen.name} shares its space with {other.name}. Move one.")
