"""Hiding, being revealed to all, searching and pointing out (S1, S4, S6, P8, V5)."""

from typing import Literal

import numpy as np

from gloam.errors import RefusedError
from gloam.facts.lines import TOTAL
from gloam.knowledge.awareness import Looks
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
from gloam.rules.hiding import Contest, Search, Sneak, check_of
from gloam.rules.naming import listed
from gloam.rules.verdicts import Reason
from gloam.scene import Creature, Item


def shown_light(play: Play, creature: Creature) -> Item | None:
    return next((item for item in creature.holds if item.lit and play.rules.is_light(item)), None)


def check_can_hide(play: Play, creature: Creature) -> None:
    """Only what the hider itself knows can refuse the attempt. Who is watching is for the roll to find."""
    if light := shown_light(play, creature):
        raise RefusedError(
            f"{creature.name} cannot hide while showing a lit {light.title}. Douse it, stow it or put it down."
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
    verdicts = []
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


def attempt(play: Play, hider: Creature, sneak: Sneak, roll: int | None) -> None:
    """S1: one roll, set against each observer. The hider's player is told the roll, never whom it beat."""
    hiding = play.rules.hiding
    check = hiding.check(hider, dice.roll(play.world, hider.name, hiding.die, roll), sneak)
    hider = play.update(hider, stealth_result=check.total)
    play.world.counters.put("walked", {hider.id: None})
    settle(play)
    rivals = _rivals(play, hider, check.total)
    verdicts = list(zip(rivals, judge_attempt(play, rivals, sneak), strict=True))
    near = {creature.id for creature in hearers(play, hider)}
    fooled = [contest for contest, why in verdicts if not why]
    named = [c.observer.name for c in fooled if c.observer.id in near or c.exposure.situation.line_of_sight]
    far = len(fooled) - len(named)
    whom = listed(
        [
            *named,
            *[f"{far} more out of sight and earshot" if named else "all who are out of sight and earshot"]
            * bool(far),
        ]
    )
    outcome = f"hides from {whom}" if fooled else "tries to hide, and fools nobody"
    names = [contest.observer.name for contest in fooled]
    tell_act(
        play,
        "hide",
        hider,
        f" {outcome} ({check.text}).",
        own=f" tries to hide ({check.text}).",
        result=check.total,
        hidden_from=names,
    )
    for (_, observer, exposure, result), why in verdicts:
        awareness = known(play, observer, hider)
        if not why:
            state = play.now.state(observer.id, hider.id) if awareness.state != "hidden" else "hidden"
            if state in ("seen", "unseen"):
                awareness = lost_at(hider, Looks.of(hider) if state == "seen" else awareness.looks)
            kept = (
                awareness.result
                if awareness.state == "hidden"
                and hiding.cannot_hide(Contest(hider, observer, exposure, result))
                else result
            )
            learn(play, observer, hider, awareness._replace(state="hidden", result=kept))
        elif awareness.state == "hidden":
            spot(play, observer, hider, why)
        elif observer.id in near or exposure.sight.visible or exposure.sight.located:
            tell_spotted(play, observer, hider, why)
    make_sound(play, hider)


def recheck(play: Play, hider: Creature, sneak: Sneak, roll: int | None) -> None:
    """S4: a fast move calls for a fresh check. It is rolled whether or not anyone is there to notice."""
    hiding = play.rules.hiding
    check = hiding.check(hider, dice.roll(play.world, hider.name, hiding.die, roll), sneak)
    hider = play.update(hider, stealth_result=check.total)
    settle(play)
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
    if loud or fooled:
        make_sound(play, play.creature(creature.id), among=None if loud else {other.id for other in fooled})


def _through(play: Play, contest: Contest) -> Literal["door", "wall"] | None:
    if contest.exposure.situation.cover < TOTAL:
        return None
    facts = play.stages[contest.hider.floor].facts
    ends = (np.array([facts.cast.index[creature.id]]) for creature in (contest.observer, contest.hider))
    rows, _ = facts.cast.rows(*ends)
    return "door" if facts.layout.walls("sound").line_of_sight(rows.a, rows.b).any() else "wall"


def search(play: Play, searcher: Creature, roll: int | None) -> None:
    """S6. Where the rules have the hider roll instead, the GM's `roll` is that die."""
    hiding, world = play.rules.hiding, play.world
    theirs = roll if hiding.hider_rolls_in_search and not play.seat else None
    dice.check_roll(theirs, hiding.die)
    die = dice.roll(world, searcher.name, 20, None if theirs else roll)
    check = check_of("Perception", die, (hiding.perception(searcher), ""))
    tell_act(
        play, "search", searcher, f" searches ({check.text}).", seen=" looks around.", result=check.total
    )
    everyone = play.stages[searcher.floor].facts.cast.creatures
    missing = [c for c in everyone if c.id != searcher.id and not play.now.tracks(searcher.id, c.id)]
    for contest in contests(play, [(searcher, c, known(play, searcher, c).result or 0) for c in missing]):
        hider, awareness = contest.hider, known(play, searcher, contest.hider)
        through = (
            _through(play, contest)
            if contest.exposure.situation.distance <= play.rules.tables.options.search_range
            else None
        )
        if contest.exposure.situation.cover == TOTAL and not through:
            continue

        def roll_hider(name: str = hider.name) -> int:
            return dice.roll(world, f"{name}/{searcher.name}", hiding.die, theirs)

        found, why, result = hiding.search(
            Search(contest, awareness.state == "hidden", check.total, through, roll_hider)
        )
        if found:
            locate(play, searcher, hider)
            tell_spotted(play, searcher, hider, why)
        elif awareness.state == "hidden":
            learn(play, searcher, hider, awareness._replace(result=result))
            play.tell(
                None, "missed", searcher.name, f"{searcher.name} does not find {hider.name}: {why.text}"
            )


def point_out(play: Play, pointer: Creature, target: Creature) -> list[Creature]:
    """S6: the allies that see or hear the pointer learn the target's square."""
    near = {creature.id for creature in hearers(play, pointer)}
    allies = [
        ally
        for ally in play.stages[pointer.floor].facts.cast.creatures
        if ally.side == pointer.side
        and ally.id != target.id
        and (ally.id in near or play.now.state(ally.id, pointer.id) == "seen")
    ]
    for ally in allies:
        locate(play, ally, target)
    return allies
