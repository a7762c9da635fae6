"""The GM's say over time, the marching order, movement and conditions."""

from gloam.play import commands
from gloam.play.clock import advance
from gloam.play.finding import creature_named
from gloam.play.settling import settle
from gloam.play.state import Play
from gloam.play.telling import tell_act, tell_all
from gloam.scene.durations import ROUND_S, duration_name, parse_duration
from gloam.text import listed


def pass_time(play: Play, command: commands.Next | commands.Wait) -> None:
    if isinstance(command, commands.Wait):
        seconds = parse_duration(command.time)
        tell_all(play, "time", f"Time passes: {duration_name(seconds)}.")
        advance(play, seconds)
        return
    seconds, first = command.rounds * ROUND_S, len(play.told)
    if command.rounds > 1:
        tell_all(play, "time", f"{command.rounds} rounds pass.")
        advance(play, seconds)
        return
    advance(play, seconds)
    with play.telling_from(first):
        tell_all(play, "time", f"Round {play.world.clock_s // ROUND_S + 1} begins.")


def mark(play: Play, command: commands.Mark) -> None:
    play.tell(None, "mark", None, f'Mark "{command.name}".')


def order(play: Play, command: commands.Order) -> None:
    creatures = [creature_named(play, name) for name in command.names]
    play.world.settings.put(
        "", {0: play.world.setting._replace(order=tuple(dict.fromkeys(c.id for c in creatures)))}
    )
    play.tell(None, "order", None, f"The marching order is {listed((c.name for c in creatures), most=20)}.")


def freeze_players(play: Play, command: commands.Freeze) -> None:
    frozen = command.action == "freeze"
    play.world.settings.put("", {0: play.world.setting._replace(frozen=frozen)})
    tell_all(play, command.action, f"The GM {'locks' if frozen else 'unlocks'} movement.")


def afflict(play: Play, command: commands.Afflict) -> None:
    creature, condition = creature_named(play, command.name), command.condition
    conditions = set(creature.conditions) - {condition} if command.off else {*creature.conditions, condition}
    play.update(creature, conditions=tuple(sorted(conditions)))
    settle(play)
    text = f" is {'no longer ' * command.off}{condition}."
    tell_act(play, "condition", creature, text, seen=text if condition in ("down", "asleep") else None)
