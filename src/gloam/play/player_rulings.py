"""A player's own rulings, made only from what that player's creature knows (S5)."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gloam.facts.barrier_costs import COVER_CHANNELS
from gloam.facts.corner_lines import TOTAL, fewest
from gloam.facts.cover import between
from gloam.facts.creature_arrays import Eyes
from gloam.facts.ground import Cube
from gloam.facts.layout import Layout, squares_in
from gloam.facts.light.parts import Light
from gloam.facts.situations import Situation
from gloam.facts.traced_lines import Trace
from gloam.geometry.raster import enclosing, grown
from gloam.knowledge.awareness import State
from gloam.play.narration import called
from gloam.play.reach import range_between, square_pairs
from gloam.play.stealth.believed import OwnExposure
from gloam.play.transaction import Transaction
from gloam.play.turns.known_turns import surprised_as_shown
from gloam.rules.answers import Attack, Finding, Reason
from gloam.rules.ruleset import RuleSet
from gloam.rulings.height_reasons import why_cover, why_no_cover, why_so_far
from gloam.rulings.names import name_blockers
from gloam.rulings.reasons import fill
from gloam.rulings.referee import override_findings, target_is, verdict_of
from gloam.rulings.ruling import Ruling, Verdict
from gloam.scene import Creature, Square, square_name
from gloam.scene.squares import centre_of
from gloam.text import sentence

_WALLS, _LEDGES = "Walls give", "Walls or ledges give"
_ASSUMED = Finding("S5", "{viewer} takes it that it is unseen by {target}, which may have keener senses.")


class _Wording(NamedTuple):
    """A ruling's reasons, not yet worded. Two that are equal come out the same."""

    viewer: str
    target: str
    opening: tuple[Reason, ...]
    findings: tuple[Finding, ...]

    def __call__(self, _: int) -> list[Reason]:
        return list(_worded(self))


@lru_cache(maxsize=4096)
def _worded(wording: _Wording) -> tuple[Reason, ...]:
    viewer, target, opening, findings = wording

    def blank(word: str, finding: Finding) -> str:
        return {"viewer": viewer, "target": target, "bodies": "others"}.get(word) or f"the {finding.area}"

    return tuple(Reason(rule, sentence(text)) for rule, text in (*opening, *fill(findings, blank)))


def is_seen_through(situation: Situation) -> bool:
    """Whether the cover of one that is seen comes from a barrier which lets sight pass."""
    return bool(situation.cover) and situation.cover in (TOTAL, situation.barrier_cover)


def _who_gives(txn: Transaction, viewer: Creature, start: Square, square: Square, cover: int) -> str:
    """For cover that can be seen through: the kind of barrier that the viewer remembers there, and a verb."""
    around = grown(enclosing([(*start, 1, 1), (*square, 1, 1)]), 1)
    layout = txn.remembered_layout(viewer, around)
    met = [layout.barrier_of(each) for each in layout.walls(COVER_CHANNELS[cover]).blockers(start, square)]
    kinds = (each.kind for each in met if each and each.stated_cover not in (None, "none"))
    if kind := next(kinds, None):
        return f"The {kind} gives"
    return _usual_giver(txn, viewer) if met else "A barrier gives"


def _usual_giver(txn: Transaction, viewer: Creature) -> str:
    return _LEDGES if txn.memory(viewer).heights else _WALLS


def _by_heights(
    txn: Transaction, viewer: Creature, target: Creature, name: str, cover: int
) -> tuple[list[Reason], bool]:
    """Z: the difference that the heights it knows of make, and whether that accounts for the cover."""
    layout = txn.remembered_layout(viewer, grown(enclosing([viewer.box, target.box]), 1))
    a, b, az, bz = pairs = square_pairs(layout, txn.cube_of(viewer), txn.cube_of(target))
    barriers = between(layout, *pairs)
    best = np.lexsort((np.abs(a - b).sum(axis=1), fewest(barriers.shielded), barriers.cover))[0]
    start, end = tuple(a[best].tolist()), tuple(b[best].tolist())
    walls = layout.walls("cover", centre_of(start))
    trace = Trace(layout, walls, start, end, az, bz)
    distance = range_between(txn, layout.ground, txn.cube_of(viewer), txn.cube_of(target))
    reasons = why_so_far(trace, viewer.name, name, distance)
    if trace.is_flat or barriers.cover[best] != cover or barriers.barrier_cover[best]:
        return reasons, False
    if not cover:
        return reasons + why_no_cover(trace, viewer.name, name), False
    blockers, grade = name_blockers(layout, walls, start, end, trace=trace), txn.rules.cover_words[cover]
    if cover == TOTAL or layout.params.centre_lines:
        return [*reasons, Reason("Z4", f"{blockers[0]} gives {name} {grade} cover.")], True
    return [*reasons, why_cover(trace, blockers, name, grade, f"{viewer.name}'s best corner")], True


def _ruling(
    rules: RuleSet,
    viewer: Creature,
    name: str,
    verdict: Verdict,
    opening: Iterable[Reason],
    giver: str | None,
) -> Ruling:
    """With no `giver`, the opening has told what gives the cover."""
    situation, sight, cover, effects, state = verdict
    findings = (*override_findings(rules, situation), *(sight.findings if state == "seen" else ()))
    if giver and situation.cover and situation.decreed_cover is None:
        text = f"{giver} {{target}} {rules.cover_words[situation.cover]} cover."
        findings += (Finding(rules.cover_rule if giver in (_WALLS, _LEDGES) else "G6", text),)
    wording = _Wording(viewer.name, name, tuple(opening), (*findings, *cover.findings, *effects.findings))
    return Ruling(viewer.name, name, verdict, wording)  # type: ignore[arg-type]


@lru_cache(maxsize=1 << 14)
def _believed_verdict(
    rules: RuleSet,
    situation: Situation,
    attack: Attack,
    state: State,
    perception: int,
    thinks_unseen: bool,
    target_is: tuple[str, ...] = (),
) -> Verdict:
    """The verdict by what the viewer believes, worded to say how it changes if the target sees otherwise."""
    if_seen, if_unseen = (
        verdict_of(rules, situation, situation, attack, state, perception, back, None, target_is)
        for back in (None, False)
    )
    verdict = if_unseen if thinks_unseen else if_seen
    effects, condition, to_roll = verdict.effects, "", verdict.effects.to_roll
    if if_seen.effects.summary != if_unseen.effects.summary:
        if thinks_unseen:
            condition = ", unless it can see you"
            to_roll = to_roll and f"{to_roll}. If it can see you: {if_seen.effects.to_roll}"
        elif verdict.state != "seen":
            condition = f", or {if_unseen.effects.summary} if it cannot see you"
            to_roll = to_roll and f"{to_roll}. If it cannot see you: {if_unseen.effects.to_roll}"
    assumed = (_ASSUMED,) if thinks_unseen and if_seen.effects != if_unseen.effects else ()
    return verdict._replace(
        effects=effects._replace(
            summary=effects.summary + condition,
            wording=effects.wording and effects.wording + condition,
            findings=(*assumed, *effects.findings),
            defence=None,
            to_roll=to_roll,
        )
    )


@lru_cache(maxsize=32)
def _shelters(layout: Layout, start: Cube, cubes: tuple[Cube, ...]) -> list[tuple[float, int, int, bool]]:
    """For each cube: its feet, its cover, its blocked lines, and whether what gives that is seen through."""
    starts, squares = squares_in(start.box), np.array([cube.box[:2] for cube in cubes])
    columns = np.array([layout.ground.column(cube) for cube in cubes], np.float64)
    a, b = np.tile(starts, (len(cubes), 1)), squares.repeat(len(starts), axis=0)
    barriers = between(layout, a, b, layout.ground.column(start), columns.repeat(len(starts), axis=0))
    is_clear = (barriers.barrier_cover > 0) | (barriers.in_sight & ~barriers.in_reach)
    by_cube = len(cubes), len(starts)
    covers = barriers.cover.reshape(by_cube).min(1).tolist()
    blocked = fewest(barriers.shielded).reshape(by_cube).min(1).tolist()
    see_through = is_clear.reshape(by_cube).max(1).tolist()
    return list(zip(columns[:, 0].tolist(), covers, blocked, see_through, strict=True))


def blind_rulings(
    txn: Transaction,
    viewer: Creature,
    targets: list[tuple[str, Cube]],
    attack: Attack,
    origin: Cube | None = None,
    state: State = "unseen",
) -> list[Ruling]:
    """The odds against whatever is unseen in each square, by the walls that the viewer remembers."""
    if not targets:
        return []
    rules, facts = txn.rules, txn.snapshots[viewer.floor].facts
    eyes = Eyes(viewer.senses, viewer.conditions)
    underfoot = Light.unpack(facts.underfoot.item(facts.arrays.index[viewer.id]))
    cubes, start = tuple(cube for _, cube in targets), origin or facts.cube_of(viewer)
    around = grown(enclosing([start.box, *((*cube.box[:2], 1, 1) for cube in cubes)]), 1)
    shelters = _shelters(txn.remembered_layout(viewer, around), start, cubes)
    # Why it is unseen is a secret, so the rules are asked about a creature that nothing could show.
    unlit = Situation(eyes, Light(0, 0, 0), underfoot, 10**6, too_far=True)
    rulings, exposure, perception = [], OwnExposure(txn, viewer), rules.hiding.perception(viewer)
    usual = _usual_giver(txn, viewer)
    for (name, cube), (feet, cover, count, clear) in zip(targets, shelters, strict=True):
        square = cube.box[:2]
        situation = unlit._replace(line_of_sight=cover < TOTAL, cover=cover, blocked_lines=count)
        unseen = exposure.is_unseen_by(Creature(name, square), Cube.at(square, feet))
        verdict = _believed_verdict(rules, situation, attack, state, perception, unseen)
        opening = Reason("S5", f"{viewer.name} does not see what is at {square_name(square)}.")
        giver = _who_gives(txn, viewer, start.box[:2], square, cover) if cover and clear else usual
        rulings.append(_ruling(rules, viewer, name, verdict, [opening], giver))
    return rulings


def player_rulings(
    txn: Transaction,
    viewer: Creature,
    targets: list[Creature],
    attack: Attack = "ranged",
    origin: Cube | None = None,
    *,
    rolling: bool = False,
    in_full: bool = False,
) -> list[Ruling]:
    """A player's rulings on creatures whose squares it knows.

    They tell what a creature sees only to one who sees it and is `rolling` to attack it. Those that are
    `in_full` name the ledge or the wall that gives a seen one cover, which is too slow for every view.
    """
    now, rules, exposure = txn.now, txn.rules, OwnExposure(txn, viewer)
    # The kind of attack only chooses among a large creature's squares, so the rest can share one batch.
    batch = attack if any(each.size > 1 for each in (viewer, *targets)) else "ranged"
    situations, perception = now.as_seen_by(viewer, batch), rules.hiding.perception(viewer)
    # An attack's origin may stand where the viewer cannot see, so its cover goes by memory too.
    guessed = [target for target in targets if origin or (viewer.id, target.id) not in situations]
    places = [(called(now, viewer, each), Cube.at(each.at, txn.cube_of(each).feet)) for each in guessed]
    blind = blind_rulings(txn, viewer, places, attack, origin)
    rulings = {target.id: ruling for target, ruling in zip(guessed, blind, strict=True)}
    surprised = surprised_as_shown(txn, txn.world.shown_turns[""].get(viewer.id))
    usual = _usual_giver(txn, viewer)
    for target in targets:
        if situation := situations.get((viewer.id, target.id)):
            if origin:
                cover = rulings[target.id].verdict.situation.cover
                situation = situation._replace(cover=cover, lines_with_bodies=0, outsized_by=0)
            if rolling:
                referee = now.referee(viewer.floor)
                rows = (np.array([referee.arrays.index[each.id]]) for each in (target, viewer))
                back = now.state(target.id, viewer.id) == "seen", int(referee.obscurities(*rows)[0])
                verdict = verdict_of(
                    rules,
                    situation,
                    situation,
                    attack,
                    "seen",
                    perception,
                    *back,
                    target_is(target, now.surprised),
                )
            else:
                unseen = exposure.is_unseen_by(target)
                marks = target_is(target, surprised)
                verdict = _believed_verdict(rules, situation, attack, "seen", perception, unseen, marks)
            name, start = target.public_name, origin.box[:2] if origin else viewer.at
            opening, is_told = [Reason("L1", f"{name} is {rules.level(situation.light).phrase}.")], False
            if in_full and not origin and situation.decreed_cover is None:
                heights, is_told = _by_heights(txn, viewer, target, name, situation.cover)
                opening += heights
            giver = None if is_told else usual
            if giver and is_seen_through(situation):
                giver = _who_gives(txn, viewer, start, target.at, situation.cover)
            rulings[target.id] = _ruling(rules, viewer, name, verdict, opening, giver)
    return [rulings[target.id] for target in targets]
