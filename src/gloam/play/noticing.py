"""How each creature's knowledge of the others follows a change on a floor (S0, S3, S4)."""

from collections.abc import Collection, Iterator

from gloam.knowledge.awareness import UNNOTICED, Awareness, Looks
from gloam.play.stage import Stage
from gloam.play.state import Play
from gloam.rules.hiding import Contest
from gloam.rules.sightings import VISIBLE
from gloam.rules.verdicts import Reason
from gloam.scene import Creature


def known(play: Play, observer: Creature, target: Creature) -> Awareness:
    return play.world.awareness[str(observer.id)].get(target.id, UNNOTICED)


def learn(play: Play, observer: Creature, target: Creature, awareness: Awareness) -> None:
    if awareness.state == "unnoticed" and observer.side == target.side and not observer.has_player:
        awareness = UNNOTICED  # Nobody asks where a monster last saw its friend.
    play.world.awareness.put(str(observer.id), {target.id: None if awareness == UNNOTICED else awareness})
    play.stirred.setdefault((observer.id, target.id), None)


def lost_at(target: Creature, looks: Looks | None) -> Awareness:
    return Awareness("unnoticed", target.floor, target.at, looks)


def locate(play: Play, observer: Creature, target: Creature) -> None:
    """The observer learns the target's square, which ends any hiding from it."""
    visible = play.stages[observer.floor].sightings.mark(observer.id, target.id) & VISIBLE
    learn(
        play,
        observer,
        target,
        UNNOTICED if visible else Awareness("unseen", looks=known(play, observer, target).looks),
    )


def hearers(play: Play, creature: Creature) -> list[Creature]:
    facts = play.stages[creature.floor].facts
    near = facts.within_earshot(creature.box, play.rules.tables.options.earshot)
    return [other for other in near if other.id != creature.id and "down" not in other.conditions]


def _hears(play: Play, observer: Creature, target: Creature, *, from_observer: bool) -> bool:
    """Earshot is mutual, so it is worked out from whichever end many pairs share."""
    centre, other = (observer, target) if from_observer else (target, observer)
    reach = play.rules.tables.options.earshot
    earshot = play.stages[centre.floor].facts.earshot(centre.box, reach)
    return "down" not in observer.conditions and earshot.any_in(other.box)


def make_sound(play: Play, creature: Creature, *, among: Collection[int] | None = None) -> None:
    """S0: it moves or speaks, and is unseen to all in earshot from whom it is not hidden."""
    sightings = play.stages[creature.floor].sightings
    for observer in hearers(play, creature):
        unaware = known(play, observer, creature).state == "unnoticed" and not sightings.mark(
            observer.id, creature.id
        )
        if unaware and (among is None or observer.id in among):
            locate(play, observer, creature)


def spot(play: Play, observer: Creature, hider: Creature, why: Reason) -> None:
    """S4: the hider is revealed to one observer, and the GM is told why."""
    play.exposed.add((observer.id, hider.id))
    sightings = play.stages[observer.floor].sightings
    if sightings.mark(observer.id, hider.id) or _hears(play, observer, hider, from_observer=False):
        locate(play, observer, hider)
        tell_spotted(play, observer, hider, why)
    else:
        learn(play, observer, hider, known(play, observer, hider)._replace(state="unnoticed", result=None))


def tell_spotted(play: Play, observer: Creature, hider: Creature, why: Reason) -> None:
    text = f"{observer.name} spots {hider.name}: {why.text}"
    play.tell(None, "spotted", observer.name, text, target=hider.name, rule=why.rule)


def contests(play: Play, pairs: list[tuple[Creature, Creature, int]]) -> list[Contest]:
    """For (observer, hider, result) on one floor."""
    if not pairs:
        return []
    exposures = play.stages[pairs[0][0].floor].sightings.exposures([pair[:2] for pair in pairs])
    return [
        Contest(hider, observer, e, result)
        for (observer, hider, result), e in zip(pairs, exposures, strict=True)
    ]


def felt(contest: Contest) -> Reason | None:
    if contest.exposure.sight.located:
        return Reason("S4", f"{contest.observer.name}'s tremorsense locates {contest.hider.name}.")
    return None


def _stored(play: Play, stage: Stage) -> Iterator[tuple[Creature, Creature, Awareness]]:
    """The pairs on a stage that are unseen or hidden."""
    for observer_id, rows in list(play.world.awareness.groups.items()):
        for target_id, awareness in rows.items():
            if awareness.state != "unnoticed":
                observer, target = stage.creature(int(observer_id)), stage.creature(target_id)
                if observer and target:
                    yield observer, target, awareness


class Noticing:
    """One change on one floor. `silent` creatures move unheard by all, and `sneaking` ones by other sides."""

    def __init__(
        self, play: Play, old: Stage | None, new: Stage, silent: Collection[int], sneaking: Collection[int]
    ) -> None:
        self.play, self.old, self.new, self.silent, self.sneaking = play, old, new, silent, sneaking

    def run(self) -> None:
        if self.old and self.old.facts.cast.index.keys() - self.new.facts.cast.index.keys():
            self._departures(self.old)
        self._follow_stored()
        if self.old:
            self._follow_sight()
        self._arrivals()

    def _was(self, creature: Creature) -> Creature:
        return (self.old and self.old.creature(creature.id)) or creature

    def _slips_away(self, observer: Creature, target: Creature) -> bool:
        quiet = target.id in self.silent or (target.id in self.sneaking and observer.side != target.side)
        if quiet and self._was(target).at != target.at:
            return True
        return not _hears(self.play, observer, target, from_observer=self._was(observer).at != observer.at)

    def _departures(self, old: Stage) -> None:
        play, everyone = self.play, old.facts.cast.creatures
        for gone in (creature for creature in everyone if not self.new.creature(creature.id)):
            for observer, target in (pair for other in everyone for pair in ((gone, other), (other, gone))):
                awareness, mark = known(play, observer, target), old.sightings.mark(observer.id, target.id)
                tracked = awareness.state == "unseen" or (mark and awareness.state != "hidden")
                if tracked and observer.id in play.world.creatures[""]:
                    looks = Looks.of(target) if mark & VISIBLE else awareness.looks
                    learn(play, observer, target, lost_at(target, looks))

    def _follow_sight(self) -> None:
        play, sightings, creatures = self.play, self.new.sightings, self.new.facts.cast.creatures
        rows, columns = (sightings.marks != sightings.before).nonzero()
        for row, column in zip(rows.tolist(), columns.tolist(), strict=True):
            observer, target = creatures[row], creatures[column]
            awareness = known(play, observer, target)
            if awareness.state == "hidden":
                continue
            before, mark = sightings.before.item(row, column), sightings.marks.item(row, column)
            was = self._was(target)
            if before & VISIBLE and not mark & VISIBLE:
                awareness = Awareness(looks=Looks.of(was))
                play.stirred[observer.id, target.id] = was.at
            if mark:
                learn(
                    play, observer, target, UNNOTICED if mark & VISIBLE else Awareness(looks=awareness.looks)
                )
            elif self._slips_away(observer, target):
                learn(play, observer, target, lost_at(was, awareness.looks))
            else:
                learn(play, observer, target, Awareness("unseen", looks=awareness.looks))

    def _follow_stored(self) -> None:
        play, sightings, index = self.play, self.new.sightings, self.new.facts.cast.index
        hidden = []
        for observer, target, awareness in _stored(play, self.new):
            if not sightings.judged.item(index[observer.id], index[target.id]):
                continue
            if awareness.state == "hidden":
                hidden.append((observer, target, awareness.result or 0))
                continue
            was, stood = self._was(target), self._was(observer)
            moved = was.at != target.at or stood.at != observer.at or "down" in observer.conditions
            if moved and self._slips_away(observer, target):
                learn(play, observer, target, lost_at(was, awareness.looks))
        for contest in contests(play, hidden):
            if why := felt(contest) or play.rules.hiding.cannot_stay(contest):
                spot(play, contest.observer, contest.hider, why)

    def _arrivals(self) -> None:
        """A creature that is already sneaking tries its result on each observer that it newly meets."""
        play, everyone, hiding = self.play, self.new.facts.cast.creatures, self.play.rules.hiding
        before = self.old.facts.cast.index if self.old else {}
        if before.keys() >= self.new.facts.cast.index.keys():
            return
        pairs = [
            (observer, hider, hider.stealth_result)
            for hider in everyone
            if hider.stealth_result is not None
            for observer in everyone
            if observer.side != hider.side and not (observer.id in before and hider.id in before)
        ]
        for contest in contests(play, pairs):
            hider, observer, _, result = contest
            if not (felt(contest) or hiding.cannot_stay(contest) or hiding.noticed(contest, was_hidden=True)):
                earlier = play.previous.known(observer.id, hider.id)
                learn(play, observer, hider, earlier._replace(state="hidden", result=result))
