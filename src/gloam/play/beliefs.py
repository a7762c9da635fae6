"""The map and the odds as a player's creature believes them to be, made only from what it knows."""

from typing import NamedTuple

import numpy as np

from gloam.facts.lighting import Light
from gloam.facts.lines import COVER_NAMES, TOTAL, cover_by, fewest
from gloam.facts.situations import Situation, survey_ground
from gloam.geometry import Walls
from gloam.geometry.raster import Box, Raster, enclosing, grown
from gloam.knowledge.ground import Face, chunk_box, chunks_over, mask_of
from gloam.play.memory import ground_group, memory_of
from gloam.play.state import Play
from gloam.play.telling import called
from gloam.rules.naming import sentence
from gloam.rules.reasons import fill
from gloam.rules.referee import decrees, verdict_of
from gloam.rules.ruling import Ruling, Verdict
from gloam.rules.verdicts import Attack, Finding, Reason
from gloam.scene import BARRIER_KINDS, Creature, Square, square_name


class Chart(NamedTuple):
    """What a creature remembers of part of its floor."""

    known: Raster
    faces: list[Face]

    def walls(self, *, walking: bool) -> Walls:
        """What it believes stops a walk, or else an arrow."""

        def stops(face: Face) -> bool:
            kind = BARRIER_KINDS[face.kind]
            # A terrain wall may be a hedge or a cliff, and only trying tells which.
            solid = kind.stops_movement if walking else kind.sight == "full" and kind.gives_cover
            return solid and not face.open and kind.sight != "terrain"

        x, y, width, height = self.known.box
        segments = np.array([face[2:] for face in self.faces if stops(face)], np.float64).reshape(-1, 4)
        return Walls(segments, size=(x + width, y + height))


def chart_of(play: Play, creature: Creature, box: Box | None = None) -> Chart:
    """Its memory of the chunks under the box, or of the whole floor."""
    vista = play.stages[creature.floor].look([creature])[0]
    world, group = memory_of(play.world, vista), ground_group(creature)
    remembered = world.known[group]
    chunks = list(chunks_over(box) if box else remembered)
    known, faces = Raster.zeros(enclosing(map(chunk_box, chunks))), []
    for chunk in sorted(remembered.keys() & chunks):
        known.part(chunk_box(chunk))[:] = mask_of(remembered[chunk])
        faces += [face for glimpse in world.glimpses.ordered(f"{group}/{chunk}") for face in glimpse.faces]
    return Chart(known, faces)


def _ruling(viewer: Creature, name: str, verdict: Verdict, opening: list[Reason], *, sighted: bool) -> Ruling:
    def blank(word: str, finding: Finding) -> str:
        return {"viewer": viewer.name, "target": name, "bodies": "others"}.get(word) or f"the {finding.area}"

    def word(_: int) -> list[Reason]:
        situation = verdict.situation
        findings = [*decrees(situation), *(verdict.sight.findings if sighted else ())]
        if situation.cover and situation.decreed_cover is None:
            findings.append(Finding("G5", f"Walls give {{target}} {COVER_NAMES[situation.cover]} cover."))
        findings += [*verdict.cover.findings, *verdict.effects.findings]
        return [Reason(rule, sentence(text)) for rule, text in (*opening, *fill(findings, blank))]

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
    own = survey_ground(
        facts, facts.cast, np.array([facts.cast.index[viewer.id]]), np.array([viewer.at])
    ).situations[0]
    squares, starts = [square for _, square in targets], [origin] if origin else viewer.squares
    chart = chart_of(play, viewer, grown(enclosing((*square, 1, 1) for square in (*squares, *starts)), 1))
    in_reach, lines = chart.walls(walking=False).sightlines(
        np.tile(starts, (len(squares), 1)), np.repeat(squares, len(starts), axis=0)
    )
    covers, blocked = (
        column.reshape(len(squares), -1).min(1).tolist()
        for column in (cover_by(in_reach, lines), fewest(lines))
    )
    rulings = []
    for (name, square), cover, count in zip(targets, covers, blocked, strict=True):
        # Why it is unseen is a secret, so the rules are asked about a creature that nothing could show.
        situation = Situation(
            own.eyes,
            Light(0, 0, 0),
            own.viewer_light,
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
        rulings.append(_ruling(viewer, name, verdict, [opening], sighted=False))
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
    referee = now.referee(viewer.floor)
    cast = referee.cast
    seen = [target for target in targets if now.state(viewer.id, target.id) == "seen"]
    unseen = [target for target in targets if target not in seen] if len(seen) < len(targets) else []
    blind = blind_rulings(play, viewer, [(called(now, viewer, t), t.at) for t in unseen], attack, origin)
    rulings = {target.id: ruling for target, ruling in zip(unseen, blind, strict=True)}
    if seen:
        everyone, row = np.arange(len(cast.creatures)), cast.index[viewer.id]
        bodies = referee.states(np.full(len(everyone), row), everyone) == 0
        rows = np.array([cast.index[target.id] for target in seen])
        situations, index, _ = referee.assess(np.full(len(rows), row), rows, attack, bodies=bodies)
        # An attack's origin may stand where the viewer cannot see, so its cover goes by memory.
        aims = blind_rulings(play, viewer, [("", t.at) for t in seen], attack, origin) if origin else []
        for number, target in enumerate(seen):
            situation = situations[index[number]]
            if aims:
                situation = situation._replace(
                    cover=aims[number].verdict.situation.cover, lines_with_bodies=0
                )
            verdict = verdict_of(
                rules, situation, situation, attack, "seen", None, rules.hiding.perception(viewer)
            )
            opening = Reason("L1", f"{target.public_name} is {rules.level(situation.light).phrase}.")
            rulings[target.id] = _ruling(viewer, target.public_name, verdict, [opening], sighted=True)
    return [rulings[target.id] for target in targets]
