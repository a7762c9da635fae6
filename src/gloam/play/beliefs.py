"""The map and the odds as a player's creature believes them to be, made only from what it knows."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gloam.facts.cast import Eyes
from gloam.facts.lighting import Light
from gloam.facts.lines import COVER_NAMES, TOTAL, cover_by, fewest
from gloam.facts.situations import Situation
from gloam.geometry import Walls
from gloam.geometry.raster import Box, Raster, enclosing, grown
from gloam.knowledge.ground import Face, Glimpse, chunk_box, chunks_over, mask_of
from gloam.play.memory import ground_group, memory_of
from gloam.play.state import Play
from gloam.play.telling import called
from gloam.rules.naming import sentence
from gloam.rules.reasons import fill
from gloam.rules.referee import decrees, verdict_of
from gloam.rules.ruling import Ruling, Verdict
from gloam.rules.verdicts import Attack, Finding, Reason
from gloam.scene import BARRIER_KINDS, Creature, Square, square_name

_FACE_COLUMNS = 6
"""x0, y0, x1, y1, and whether the face is believed to stop a walk and an arrow."""


def _believed(face: Face) -> tuple[float, ...]:
    kind = BARRIER_KINDS[face.kind]
    # A terrain wall may be a hedge or a cliff, and only trying tells which.
    shut = not face.open and kind.sight != "terrain"
    return *face[2:], shut and kind.stops_movement, shut and kind.sight == "full" and kind.gives_cover


class Chart(NamedTuple):
    """What a creature remembers of part of its floor."""

    known: Raster
    faces: NDArray[np.float64]

    def walls(self) -> Walls:
        """What it believes stops a walk."""
        x, y, width, height = self.known.box
        return Walls(self.faces[self.faces[:, 4] > 0, :4], size=(x + width, y + height))

    def sightlines(
        self, a: NDArray[Any], b: NDArray[Any], box: Box
    ) -> tuple[NDArray[np.bool_], NDArray[np.uint16]]:
        """By what it believes stops an arrow, between squares in the box."""
        corner = np.array(box[:2])
        faces = self.faces[self.faces[:, 5] > 0, :4] - np.concatenate([corner, corner])
        near = ((faces[:, :2] >= 0) & (faces[:, :2] <= box[2:])).all(axis=1)
        return Walls(faces[near], size=box[2:]).sightlines(a - corner, b - corner)


def chart_of(play: Play, creature: Creature, box: Box | None = None) -> Chart:
    """Its memory of the chunks under the box, or of the whole floor."""
    play.trails.write()
    world, group = memory_of(play.world, play.stages[creature.floor], creature), ground_group(creature)
    remembered = world.known[group]
    chunks = list(chunks_over(box) if box else remembered)
    known, faces = Raster.zeros(enclosing(map(chunk_box, chunks))), [np.empty((0, _FACE_COLUMNS))]
    for chunk in sorted(remembered.keys() & chunks):
        known.part(chunk_box(chunk))[:] = mask_of(remembered[chunk])
        faces.append(world.glimpses.derived(f"{group}/{chunk}", _faces))
    return Chart(known, np.concatenate(faces))


def _faces(glimpses: Mapping[int, Glimpse]) -> NDArray[np.float64]:
    faces = [_believed(face) for key in sorted(glimpses) for face in glimpses[key].faces]
    return np.array(faces, np.float64).reshape(-1, _FACE_COLUMNS)


@lru_cache(maxsize=4096)
def _worded(viewer: str, target: str, findings: tuple[Finding, ...], opening: Reason) -> tuple[Reason, ...]:
    def blank(word: str, finding: Finding) -> str:
        return {"viewer": viewer, "target": target, "bodies": "others"}.get(word) or f"the {finding.area}"

    return tuple(Reason(rule, sentence(text)) for rule, text in (opening, *fill(findings, blank)))


def _ruling(viewer: Creature, name: str, verdict: Verdict, opening: Reason) -> Ruling:
    def word(_: int) -> list[Reason]:
        situation = verdict.situation
        findings = [*decrees(situation), *verdict.sight.findings * (verdict.state == "seen")]
        if situation.cover and situation.decreed_cover is None:
            findings.append(Finding("G5", f"Walls give {{target}} {COVER_NAMES[situation.cover]} cover."))
        findings += [*verdict.cover.findings, *verdict.effects.findings]
        return list(_worded(viewer.name, name, tuple(findings), opening))

    return Ruling(viewer.name, name, verdict, word)


def blind_rulings(
    play: Play,
    viewer: Creature,
    targets: list[tuple[str, Square]],
    attack: Attack,
    origin: Square | None = None,
) -> list[Ruling]:
    """The odds against whatever is unseen in each square, by the walls that the viewer remembers."""
    if not targets:
        return []
    rules, facts = play.rules, play.stages[viewer.floor].facts
    eyes = Eyes(viewer.senses, viewer.conditions)
    underfoot = Light.unpack(facts.underfoot.item(facts.cast.index[viewer.id]))
    squares, starts = [square for _, square in targets], [origin] if origin else viewer.squares
    around = grown(enclosing((*square, 1, 1) for square in (*squares, *starts)), 1)
    a, b = np.array(starts * len(squares)), np.array(squares).repeat(len(starts), axis=0)
    in_reach, lines = chart_of(play, viewer, around).sightlines(a, b, around)
    covers, blocked = (
        column.reshape(len(squares), -1).min(1).tolist()
        for column in (cover_by(in_reach, lines), fewest(lines))
    )
    rulings = []
    for (name, square), cover, count in zip(targets, covers, blocked, strict=True):
        # Why it is unseen is a secret, so the rules are asked about a creature that nothing could show.
        situation = Situation(
            eyes,
            Light(0, 0, 0),
            underfoot,
            10**6,
            too_far=True,
            line_of_sight=cover < TOTAL,
            cover=cover,
            blocked_lines=count,
        )
        verdict = verdict_of(
            rules, situation, situation, attack, "unseen", None, rules.hiding.perception(viewer)
        )
        opening = Reason("S5", f"{viewer.name} does not see what is at {square_name(square)}.")
        rulings.append(_ruling(viewer, name, verdict, opening))
    return rulings


def own_rulings(
    play: Play,
    viewer: Creature,
    targets: list[Creature],
    attack: Attack = "ranged",
    origin: Square | None = None,
) -> list[Ruling]:
    """A player's rulings on creatures whose squares it knows. They never say what those creatures see."""
    now, rules = play.now, play.rules
    situations, perception = now.as_seen_by(viewer, attack), rules.hiding.perception(viewer)
    # An attack's origin may stand where the viewer cannot see, so its cover goes by memory too.
    guessed = [target for target in targets if origin or (viewer.id, target.id) not in situations]
    blind = blind_rulings(play, viewer, [(called(now, viewer, t), t.at) for t in guessed], attack, origin)
    rulings = {target.id: ruling for target, ruling in zip(guessed, blind, strict=True)}
    for target in targets:
        if situation := situations.get((viewer.id, target.id)):
            if origin:
                situation = situation._replace(
                    cover=rulings[target.id].verdict.situation.cover, lines_with_bodies=0
                )
            verdict = verdict_of(rules, situation, situation, attack, "seen", None, perception)
            opening = Reason("L1", f"{target.public_name} is {rules.level(situation.light).phrase}.")
            rulings[target.id] = _ruling(viewer, target.public_name, verdict, opening)
    return [rulings[target.id] for target in targets]
