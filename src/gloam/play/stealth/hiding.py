"""Hiding, and being revealed to all (S1, S4, P8, V5)."""

from collections.abc import Sequence
from typing import Any

from gloam.errors import RefusedError
from gloam.knowledge.awareness import Looks, State
from gloam.play import dice
from gloam.play.lookup import tracked_by
from gloam.play.narration import tell_act
from gloam.play.play import Play
from gloam.play.settle import settle
from gloam.play.stealth.believed import in_plain_sight, own_result, set_results
from gloam.play.stealth.noticing import (
    contests,
    could_notice,
    felt,
    hearers,
    known,
    learn,
    locate,
    lost_at,
    make_sound,
    spot,
    tell_spotted,
    warn_of_waking,
    within_earshot,
)
from gloam.rules.answers import Reason
from gloam.rules.hiding import Check, Contest, Sneak
from gloam.scene import Creature, Item
from gloam.text import listed, the


def shown_light(play: Play, creature: Creature) -> Item | None:
    return next((item for item in creature.holds if item.lit and play.rules.is_light(item)), None)


def check_can_hide(play: Play, creature: Creature) -> None:
    """Only what the hider knows can refuse the attempt, or a refusal would betray a watcher."""
    if light := shown_light(play, creature):
        raise RefusedError(
            f"{creature.name} cannot hide, with {the(light.title)} lit. Douse it, stow it or put it down."
        )


def _rivals(play: Play, hider: Creature, result: int) -> list[Contest]:
    everyone = play.stages[hider.floor].facts.arrays.creatures
    return contests(play, [(other, hider, result) for other in everyone if other.side != hider.side])


def judge_attempt(
    play: Play, rivals: list[Contest], sneak: Sneak, tested: Sequence[bool]
) -> list[Reason | None]:
    """Why the attempt fails against each observer, or None where it holds.

    `tested` says which of them could notice the hider now. The result is set against the others later.
    """
    hiding = play.rules.hiding
    barred = [felt(play, contest) or hiding.cannot_hide(contest) for contest in rivals]
    spoiler = next(
        (why for c, why in zip(rivals, barred, strict=True) if why and c.observer.is_enemy_of(c.hider)), None
    )
    verdicts: list[Reason | None] = []
    for contest, why, now in zip(rivals, barred, tested, strict=True):
        why = why or (spoiler if hiding.all_or_nothing else None)
        was_hidden = known(play, contest.observer, contest.hider).state == "hidden"
        too_poor = (
            hiding.noticed(contest, was_hidden=was_hidden)
            if now
            else hiding.falls_short(contest.hider, contest.result)
        )
        if why and was_hidden:  # S3: it could not hide here afresh, but it may stay hidden.
            verdicts.append(too_poor if hiding.needs_fresh_check(sneak) else None)
        else:
            verdicts.append(why or too_poor)
    return verdicts


def _tested(play: Play, rivals: list[Contest], near: set[int], sneak: Sneak) -> list[bool]:
    """S1. Whoever already knows the hider's square is listening for it."""
    return [
        could_notice(
            observer,
            exposure,
            in_earshot=observer.id in near,
            moved=sneak.steps > 0 or play.now.tracks(observer.id, hider.id),
        )
        for hider, observer, exposure, _ in rivals
    ]


def _disturb_sleepers(play: Play, hider: Creature, rivals: list[Contest]) -> None:
    """Stealth that would not get past a sleeper's Perception might wake it."""
    near = {creature.id for creature in within_earshot(play, hider)}
    sleepers = (
        contest for contest in rivals if contest.observer.id in near and not contest.observer.is_awake
    )
    warn_of_waking(play, [c.observer for c in sleepers if play.rules.hiding.noticed(c, was_hidden=True)])


def _tell(play: Play, type: str, hider: Creature, deed: str, *, gm: bool, own: bool, **data: Any) -> None:
    """The GM is told what is true, and the hider's player what it believes."""
    if gm:
        play.tell(None, type, hider.name, f"{hider.name} {deed}.", **data)
    if own and any(listener.id == hider.id for listener in play.listeners):
        play.tell(hider, type, hider.name, f"{hider.name} {deed}.")


def _tell_attempt(play: Play, hider: Creature, check: Check, fooled: list[Contest], near: set[int]) -> None:
    """The hider's player is told the roll, never whom it beat."""
    named = [c.observer.name for c in fooled if c.observer.id in near or c.exposure.situation.line_of_sight]
    if far := len(fooled) - len(named):
        named.append(f"{far} more farther off" if named else "all who are out of sight and earshot")
    outcome = f"hides from {listed(named)}" if fooled else "tries to hide, and fools nobody"
    if not (fooled or _fools_nobody(play, hider) or play.rules.hiding.falls_short(hider, check.total)):
        outcome = "hides from whoever may come"
    data: dict[str, Any] = {
        "result": check.total,
        "hidden_from": [contest.observer.name for contest in fooled],
    }
    tell_act(
        play, "hide", hider, f" {outcome} ({check.text}).", own=f" tries to hide ({check.text}).", **data
    )


def _hide_from(play: Play, contest: Contest, state: State, *, tested: bool) -> None:
    hider, observer, _, result = contest
    awareness = known(play, observer, hider)
    if state in ("seen", "unseen"):
        awareness = lost_at(hider, Looks.of(hider) if state == "seen" else awareness.looks)
    if awareness.state != "hidden" or not play.rules.hiding.cannot_hide(contest):
        learn(play, observer, hider, awareness._replace(state="hidden", result=result, untested=not tested))


def attempt(play: Play, hider: Creature, sneak: Sneak, roll: int | None) -> None:
    """S1: one roll, set against each observer."""
    hiding, afresh = play.rules.hiding, own_result(play, hider) is None
    check = hiding.check(hider, dice.roll(play.world, hider.name, hiding.die, roll), sneak)
    set_results(play, hider, true=check.total, believed=check.total)
    settle(play)
    hider = play.creature(hider.id)
    play.world.counters.put("walked", {hider.id: None})
    rivals, now = _rivals(play, hider, check.total), play.now
    near = {creature.id for creature in hearers(play, hider)}
    tested = _tested(play, rivals, near, sneak)
    again = Reason("S4", f"{hider.name} was revealed in this very move, and cannot hide again in it.")
    verdicts = [
        again if (contest.observer.id, hider.id) in play.exposed else why
        for contest, why in zip(rivals, judge_attempt(play, rivals, sneak, tested), strict=True)
    ]
    fooled = [contest for contest, why in zip(rivals, verdicts, strict=True) if not why]
    _tell_attempt(play, hider, check, fooled, near)
    for contest, why, is_tested in zip(rivals, verdicts, tested, strict=True):
        observer, sight = contest.observer, contest.exposure.sight
        if not why:
            _hide_from(play, contest, now.state(observer.id, hider.id), tested=is_tested)
        elif known(play, observer, hider).state == "hidden":
            spot(play, observer, hider, why)
        elif why is not again and (observer.id in near or sight.visible or sight.located):
            tell_spotted(play, observer, hider, why)
    make_sound(play, hider)
    _disturb_sleepers(play, hider, rivals)
    if hiding.falls_short(hider, check.total) or _fools_nobody(play, hider):
        _stop_hiding(play, hider, truly=True, knowingly=False)
    _realise_if_plain(play, hider, afresh=afresh)


def is_hiding(play: Play, creature: Creature) -> bool:
    """Whether it is hiding, or thinks so. A player may be told only the second."""
    thinks_so = own_result(play, creature) is not None
    return thinks_so or (not play.seat and play.creature(creature.id).stealth_result is not None)


def recheck(play: Play, hider: Creature, sneak: Sneak, roll: int | None) -> None:
    """S4: a fast move calls for a fresh check, whether or not anyone is there to notice."""
    _review(play, hider)
    hiding = play.rules.hiding
    truly, knowingly = play.creature(hider.id).stealth_result is not None, own_result(play, hider) is not None
    if not (truly or knowingly):
        return
    # A die that the player knows nothing of must not change the ones that they roll later.
    stream = hider.name if knowingly else f"{hider.name}/unawares"
    check = hiding.check(hider, dice.roll(play.world, stream, hiding.die, roll), sneak)
    set_results(play, hider, true=check.total if truly else None, believed=check.total if knowingly else None)
    settle(play)
    deed = f"moved fast, and checks afresh ({check.text})"
    _tell(play, "check", hider, deed, gm=truly, own=knowingly, result=check.total)
    rivals = [
        c for c in _rivals(play, hider, check.total) if known(play, c.observer, hider).state == "hidden"
    ]
    near = {creature.id for creature in hearers(play, hider)}
    for contest, tested in zip(rivals, _tested(play, rivals, near, sneak), strict=True):
        if why := tested and hiding.noticed(contest, was_hidden=True):
            spot(play, contest.observer, hider, why)
        else:
            awareness = known(play, contest.observer, hider)
            learn(play, contest.observer, hider, awareness._replace(result=check.total, untested=not tested))
    _disturb_sleepers(play, hider, rivals)


def _fools_nobody(play: Play, creature: Creature) -> bool:
    """One that is alone on its floor goes on hiding, from whoever may come."""
    everyone = play.stages[creature.floor].facts.arrays.creatures
    rivals = [other for other in everyone if other.side != creature.side and "down" not in other.conditions]
    return bool(rivals) and all(known(play, other, creature).state != "hidden" for other in rivals)


def _stop_hiding(play: Play, creature: Creature, *, truly: bool, knowingly: bool) -> None:
    true, believed = play.creature(creature.id).stealth_result, own_result(play, creature)
    set_results(play, creature, true=None if truly else true, believed=None if knowingly else believed)
    previous = play.previous  # Those who saw what gave it away are still to be told of that.
    settle(play)
    play.previous = previous


def _realise_if_plain(play: Play, creature: Creature, *, afresh: bool = False) -> None:
    """A player's creature stops thinking itself hidden once it can tell that it is not."""
    result, hiding = own_result(play, creature), play.rules.hiding
    if result is None or not creature.has_player or creature.offstage:
        return
    rivals = [other for other in tracked_by(play, creature) if other.side != creature.side]
    seers = [other for other in rivals if in_plain_sight(play, creature, other, result, hiding_afresh=afresh)]
    spoilt = afresh and hiding.all_or_nothing and any(map(creature.is_enemy_of, seers))
    if why := hiding.falls_short(creature, result):
        deed = f"is not hiding: {why.text.removesuffix('.')}"
    elif seers and (spoilt or len(seers) == len(rivals)):
        deed = f"is not hiding: it is in plain sight of {listed(other.public_name for other in seers)}"
    else:
        return
    _stop_hiding(play, creature, truly=False, knowingly=True)
    _tell(play, "revealed", creature, deed, gm=False, own=True)


def _review(play: Play, creature: Creature) -> None:
    creature = play.creature(creature.id)
    if creature.stealth_result is not None and not creature.offstage and _fools_nobody(play, creature):
        _stop_hiding(play, creature, truly=True, knowingly=False)
        deed = "is no longer hiding: it fools nobody"
        _tell(play, "revealed", creature, deed, gm=True, own=not creature.has_player, rule="S4")
    _realise_if_plain(play, play.creature(creature.id))


def end_futile_hiding(play: Play) -> None:
    """At the end of a command: whoever has now been found by all is no longer hiding."""
    found = {
        target for observer, target in play.stirred if play.start.known(observer, target).state == "hidden"
    }
    for creature in play.creatures:
        if creature.id in found:
            _review(play, creature)
        elif creature.has_player:
            _realise_if_plain(play, creature)


def reveal(play: Play, creature: Creature, deed: str, *, loud: bool = True) -> None:
    """S4: it gives itself away to all."""
    fooled = [other for other in play.creatures if known(play, other, creature).state == "hidden"]
    for observer in fooled:
        learn(play, observer, creature, known(play, observer, creature).revealed())
        if play.stages[creature.floor].matrix.mark(observer.id, creature.id):
            locate(play, observer, creature)
    truly = play.creature(creature.id).stealth_result is not None
    knowingly = own_result(play, creature) is not None
    if truly or knowingly:
        _stop_hiding(play, creature, truly=True, knowingly=True)
        _tell(
            play, "revealed", creature, f"is no longer hiding: it {deed}", gm=truly, own=knowingly, rule="S4"
        )
    if loud:
        make_sound(play, play.creature(creature.id))
        warn_of_waking(play, within_earshot(play, play.creature(creature.id)))
