"""Hiding, and being revealed to all (S1, S4, P8, V5)."""

from typing import Any

from gloam.errors import RefusedError
from gloam.knowledge.awareness import Looks, State
from gloam.play import dice
from gloam.play.noticing import (
    contests,
    felt,
    hearers,
    known,
    learn,
    locate,
    lost_at,
    make_sound,
    spot,
    tell_spotted,
)
from gloam.play.settling import settle
from gloam.play.state import Play
from gloam.play.telling import tell_act
from gloam.rules.hiding import Check, Contest, Sneak
from gloam.rules.naming import listed, the
from gloam.rules.verdicts import Reason
from gloam.scene import Creature, Item


def shown_light(play: Play, creature: Creature) -> Item | None:
    return next((item for item in creature.holds if item.lit and play.rules.is_light(item)), None)


def check_can_hide(play: Play, creature: Creature) -> None:
    """Only what the hider knows can refuse the attempt, or a refusal would betray a watcher."""
    if light := shown_light(play, creature):
        raise RefusedError(
            f"{creature.name} cannot hide, with {the(light.title)} lit. Douse it, stow it or put it down."
        )


def _rivals(play: Play, hider: Creature, result: int) -> list[Contest]:
    everyone = play.stages[hider.floor].facts.cast.creatures
    return contests(play, [(other, hider, result) for other in everyone if other.side != hider.side])


def judge_attempt(play: Play, rivals: list[Contest], sneak: Sneak) -> list[Reason | None]:
    """Why the attempt fails against each observer, or None where it succeeds."""
    hiding = play.rules.hiding
    barred = [felt(contest) or hiding.cannot_hide(contest) for contest in rivals]
    spoiler = next(
        (why for c, why in zip(rivals, barred, strict=True) if why and c.observer.is_enemy_of(c.hider)), None
    )
    verdicts: list[Reason | None] = []
    for contest, why in zip(rivals, barred, strict=True):
        why = why or (spoiler if hiding.all_or_nothing else None)
        was_hidden = known(play, contest.observer, contest.hider).state == "hidden"
        if "down" in contest.observer.conditions:
            verdicts.append(None)
        elif why and was_hidden:  # S3: it could not hide here afresh, but it may stay hidden.
            verdicts.append(
                hiding.noticed(contest, was_hidden=True) if hiding.needs_fresh_check(sneak) else None
            )
        else:
            verdicts.append(why or hiding.noticed(contest, was_hidden=was_hidden))
    return verdicts


def _roll(play: Play, hider: Creature, sneak: Sneak, roll: int | None) -> tuple[Creature, Check]:
    hiding = play.rules.hiding
    check = hiding.check(hider, dice.roll(play.world, hider.name, hiding.die, roll), sneak)
    hider = play.update(hider, stealth_result=check.total)
    settle(play)
    return hider, check


def _tell_attempt(play: Play, hider: Creature, check: Check, fooled: list[Contest], near: set[int]) -> None:
    """The hider's player is told the roll, never whom it beat."""
    named = [c.observer.name for c in fooled if c.observer.id in near or c.exposure.situation.line_of_sight]
    if far := len(fooled) - len(named):
        named.append(f"{far} more farther off" if named else "all who are out of sight and earshot")
    outcome = f"hides from {listed(named)}" if fooled else "tries to hide, and fools nobody"
    data: dict[str, Any] = {
        "result": check.total,
        "hidden_from": [contest.observer.name for contest in fooled],
    }
    tell_act(
        play, "hide", hider, f" {outcome} ({check.text}).", own=f" tries to hide ({check.text}).", **data
    )


def _hide_from(play: Play, contest: Contest, state: State) -> None:
    hider, observer, _, result = contest
    awareness = known(play, observer, hider)
    if state in ("seen", "unseen"):
        awareness = lost_at(hider, Looks.of(hider) if state == "seen" else awareness.looks)
    if awareness.state != "hidden" or not play.rules.hiding.cannot_hide(contest):
        learn(play, observer, hider, awareness._replace(state="hidden", result=result))


def attempt(play: Play, hider: Creature, sneak: Sneak, roll: int | None) -> None:
    """S1: one roll, set against each observer."""
    hider, check = _roll(play, hider, sneak, roll)
    play.world.counters.put("walked", {hider.id: None})
    rivals, now = _rivals(play, hider, check.total), play.now
    again = Reason("S4", f"{hider.name} was revealed in this very move, and cannot hide again in it.")
    verdicts = [
        (contest, again if (contest.observer.id, hider.id) in play.exposed else why)
        for contest, why in zip(rivals, judge_attempt(play, rivals, sneak), strict=True)
    ]
    near = {creature.id for creature in hearers(play, hider)}
    _tell_attempt(play, hider, check, [contest for contest, why in verdicts if not why], near)
    for contest, why in verdicts:
        observer, sight = contest.observer, contest.exposure.sight
        if not why:
            _hide_from(play, contest, now.state(observer.id, hider.id))
        elif known(play, observer, hider).state == "hidden":
            spot(play, observer, hider, why)
        elif why is not again and (observer.id in near or sight.visible or sight.located):
            tell_spotted(play, observer, hider, why)
    make_sound(play, hider)


def recheck(play: Play, hider: Creature, sneak: Sneak, roll: int | None) -> None:
    """S4: a fast move calls for a fresh check. It is rolled whether or not anyone is there to notice."""
    hiding = play.rules.hiding
    hider, check = _roll(play, hider, sneak, roll)
    tell_act(play, "check", hider, f" moved fast, and checks afresh ({check.text}).", result=check.total)
    for contest in _rivals(play, hider, check.total):
        awareness = known(play, contest.observer, hider)
        if awareness.state != "hidden" or "down" in contest.observer.conditions:
            continue
        if why := hiding.noticed(contest, was_hidden=True):
            spot(play, contest.observer, hider, why)
        else:
            learn(play, contest.observer, hider, awareness._replace(result=check.total))


def reveal(play: Play, creature: Creature, deed: str, *, loud: bool = True) -> None:
    """S4: it gives itself away to all."""
    fooled = [other for other in play.creatures if known(play, other, creature).state == "hidden"]
    for observer in fooled:
        learn(
            play, observer, creature, known(play, observer, creature)._replace(state="unnoticed", result=None)
        )
        if play.stages[creature.floor].sightings.mark(observer.id, creature.id):
            locate(play, observer, creature)
    if play.creature(creature.id).stealth_result is not None:
        previous = play.previous
        play.update(creature, stealth_result=None)
        settle(play)
        play.previous = previous
        tell_act(play, "revealed", creature, f" is no longer hiding: it {deed}.", rule="S4")
    if loud:
        make_sound(play, play.creature(creature.id))
