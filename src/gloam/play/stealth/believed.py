"""How well a player's creature thinks that another sees it, going only by what it knows itself (S5)."""

import math
from dataclasses import replace

import numpy as np

from gloam.facts.corner_lines import EVERY_CORNER, TOTAL, fewest
from gloam.facts.cover import between
from gloam.facts.creature_arrays import Eyes
from gloam.facts.light.parts import Light
from gloam.facts.light.sky import OUTDOORS
from gloam.facts.obscurement.veils import Veil
from gloam.facts.situations import Situation
from gloam.geometry.raster import enclosing, grown
from gloam.knowledge.awareness import BelievedStealth
from gloam.play.transaction import Transaction
from gloam.rules.hiding import Contest
from gloam.scene import Creature


def own_result(txn: Transaction, creature: Creature) -> int | None:
    """The Stealth result that it thinks it is hiding by. A player is never told whom a roll beat."""
    belief = txn.world.believed_stealth[""].get(creature.id)
    return belief.result if belief else txn.creature(creature.id).stealth_result


def set_results(txn: Transaction, creature: Creature, *, true: int | None, believed: int | None) -> None:
    differs = creature.has_player and believed != true
    txn.world.believed_stealth.put("", {creature.id: BelievedStealth(believed) if differs else None})
    txn.update(creature, stealth_result=true)


def _situation(txn: Transaction, me: Creature, other: Creature) -> Situation:
    """From the other to this one, with ordinary senses, and by the light and the fog in its own square."""
    facts = txn.stages[me.floor].facts
    around = [
        obscurement.kind for obscurement in facts.obscurements if obscurement.mask.within(me.box).cells.all()
    ]
    if (weather := facts.scene.floor.weather) and facts.lighting.sky.roofs.labels.at(*me.at) == OUTDOORS:
        around.append(weather)
    dx, dy = (
        max(mine - theirs - other.size, theirs - mine - me.size, -1) + 1
        for mine, theirs in zip(me.at, other.at, strict=True)
    )
    seen = txn.now.state(me.id, other.id) == "seen"
    light = Light.unpack(facts.underfoot.item(facts.arrays.index[me.id]))
    return Situation(
        Eyes((), tuple(txn.rules.unaware_by(other)) if seen else ()),
        light,
        light,
        math.ceil(facts.physics.distance(np.array(dx), np.array(dy))),
        adjacent=max(dx, dy) <= 1,
        invisible=not facts.physics.invisible.isdisjoint(me.conditions),
        veils=tuple(Veil(kind, EVERY_CORNER, True, False, TOTAL) for kind in sorted(set(around))),
    )


def in_plain_sight(
    txn: Transaction, me: Creature, other: Creature, result: int, *, hiding_afresh: bool
) -> bool:
    """Whether it can tell that the rules leave it no way to be hidden from the other."""
    looking = txn.now.as_seen_by(me, "ranged").get((me.id, other.id))
    if not looking or looking.darkness_between or looking.light.darkness:
        return False
    situation = _situation(txn, me, other)
    if {veil.kind for veil in looking.veils} - {veil.kind for veil in situation.veils}:
        return False  # What lies between them may look otherwise from the far end.
    box = grown(enclosing([me.box, other.box]), 1)
    a, b = np.array(other.squares * len(me.squares)), np.array(me.squares).repeat(other.size**2, axis=0)
    barriers = between(txn.remembered_map(me, box).layout(bumps=False), a, b)
    situation = situation._replace(
        line_of_sight=bool(barriers.in_sight.any()),
        blocked_lines=int(fewest(barriers.blocked).min()),
        cover=int(barriers.cover.min()),
        barrier_cover=int(barriers.barrier_cover.min()),
    )
    ordinary = replace(other, perception=0, senses=(), conditions=situation.eyes.conditions)
    hiding, contest = txn.rules.hiding, Contest(me, ordinary, txn.rules.exposure(situation), result)
    return bool(hiding.cannot_hide(contest) if hiding_afresh else hiding.cannot_stay(contest))


def thinks_itself_unseen(txn: Transaction, me: Creature, other: Creature) -> bool:
    if not txn.rules.exposure(_situation(txn, me, other)).sight.visible:
        return True
    result = own_result(txn, me)
    return result is not None and not in_plain_sight(txn, me, other, result, hiding_afresh=False)
