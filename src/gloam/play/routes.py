"""Planning a walk (G7): by the real walls for the GM, and by remembered ones for a player."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import filterfalse, islice, pairwise

import numpy as np
from numpy.typing import NDArray

from gloam.errors import GloamError, RefusedError
from gloam.facts.barrier_costs import Channel
from gloam.facts.layout import Layout
from gloam.facts.shroud import Shroud
from gloam.geometry import Walls
from gloam.geometry.raster import Box, Raster, enclosing, grown, overlap
from gloam.knowledge.chunks import CHUNK
from gloam.knowledge.remembered_map import RememberedMap
from gloam.play.features.known import known_traps
from gloam.play.gait import Gait, apart
from gloam.play.lookup import tracked_by
from gloam.play.narration import called, seems_fallen
from gloam.play.reach import known_under
from gloam.play.scene_checks import check_standing
from gloam.play.transaction import Transaction
from gloam.rulings.names import name_segment
from gloam.scene import Creature, Square, square_name
from gloam.scene.squares import centre_of

Route = list[Square]

_WORTH_A_DETOUR = 2
"""Steps that a player's creature will add to a straight walk, to keep to ground that it knows."""
_PLACES_TRIED = 8


def in_the_way(txn: Transaction, mover: Creature, other: Creature) -> bool:
    """Whether the mover cannot pass through the other's space. It can pass allies and the fallen."""
    return other.side != mover.side and not txn.rules.is_fallen(other)


def walls_for(layout: Layout, mover: Creature, channel: Channel = "movement") -> Walls:
    """Z6: what stops it, among the true barriers and ledges."""
    return layout.walking(layout.ground.level_of(mover), channel)


def would_meet(txn: Transaction, mover: Creature, other: Creature, box: Box) -> bool:
    """Whether the two would be at one height, if the mover came to a box that the other is partly in."""
    ground = txn.layout(mover.floor).ground
    low, high = ground.column_of(other)
    # A player may not know the ground under a flier, or under a large creature that overhangs it.
    under = known_under(txn, mover.floor, box) if other.altitude or other.size > 1 else low
    feet = max(ground.level_of(mover), under if other.altitude else min(under, low))
    return feet < high and low < feet + mover.size


def space_taken(txn: Transaction, mover: Creature, other: Creature) -> list[Box]:
    """Those of the other's squares that the mover could not pass over or under."""
    if not (mover.altitude or other.altitude or (other.size > 1 and txn.layout(mover.floor).ground)):
        return [other.box]
    boxes = ((x, y, 1, 1) for x, y in other.squares)
    return [box for box in boxes if would_meet(txn, mover, other, box)]


def footprints(mover: Creature, boxes: Iterable[tuple[int, int, int, int]]) -> Raster:
    """Where the mover's top-left square would put it in any of the boxes."""
    spare = mover.size - 1
    return Raster.of_boxes(
        (x - spare, y - spare, width + spare, height + spare) for x, y, width, height in boxes
    )


def _real_path(
    txn: Transaction, mover: Creature, gait: Gait, start: Square, goal: Square, avoid: Raster | None
) -> Route | None:
    return gait.on(txn.layout(mover.floor), mover.size).path(start, goal, avoid=avoid)


def _is_direct(route: Route | None, start: Square) -> bool:
    return bool(route and len(route) <= apart(start, route[-1]) + _WORTH_A_DETOUR)


class _ByMemory:
    """One leg of a player's walk, over what its creature remembers of a box."""

    def __init__(
        self, memory: RememberedMap, size: int, gait: Gait, start: Square, goal: Square, avoid: Raster | None
    ) -> None:
        self.memory, self.size, self.start, self.goal, self.avoid = memory, size, start, goal, avoid
        self.layout = memory.layout()
        self.going, self.passage = gait.on(self.layout, size), gait.on(self.layout, size, "passage")
        self._anywhere = memory.known._replace(cells=np.ones_like(memory.known.cells))
        self.sure = self._path(start, goal, memory.known)
        self.hopeful = self._path(start, goal, self._anywhere)

    def _path(self, start: Square, goal: Square, only: Raster) -> Route | None:
        return self.going.path(start, goal, avoid=self.avoid, only=only)

    def shut_door(self) -> str | None:
        """The name of a shut opening through which the goal is no further than by any guess."""
        layout, start = self.layout, self.start
        way = layout.shape.openings and self.passage.path(
            start, self.goal, avoid=self.avoid, only=self._anywhere
        )
        if not way or (self.hopeful and len(self.hopeful) < len(way)):
            return None
        for a, b in pairwise(map(centre_of, [start, *way])):
            for offset in np.ndindex(self.size, self.size):
                for segment in self.going.walls.crossed(np.add(a, offset), np.add(b, offset)):
                    return name_segment(layout, segment, a, b)
        return None

    def runs_into(self, shroud: Shroud) -> bool:
        """Whether the hopeful way leaves known ground for the shroud, as walking it would soon show."""
        unknown = (square for square in self.hopeful or () if not self.memory.known.at(*square))
        return any(square in shroud for square in islice(unknown, 1))

    def guess(self) -> Route | None:
        """A way through the unknown, if it runs nearly straight from here or from known ground.

        Any other would wind round the back of a wall, which most likely runs on where it was not seen.
        """
        if not self.hopeful or _is_direct(self.hopeful, self.start):
            return self.hopeful
        known = self.memory.known
        barred = ~known.cells if self.avoid is None else ~known.cells | self.avoid.within(known.box).cells
        steps = self.going.distances([self.start], None, known._replace(cells=barred))
        exits = steps.squares()
        exits = exits[self.going.walls.clear(exits + 0.5, centre_of(self.goal))]
        gaps = np.abs(exits - self.goal).max(axis=1)
        for x, y in exits[np.lexsort((gaps, steps.sample(exits) + gaps))[:_PLACES_TRIED]].tolist():
            there = self._path(self.start, (x, y), known)
            onward = self._path((x, y), self.goal, self._anywhere)
            if there is not None and onward and _is_direct(onward, (x, y)):
                return there + onward
        return None


def _near(start: Square, goal: Square) -> Box:
    return grown(enclosing([(*start, 1, 1), (*goal, 1, 1)]), CHUNK // 2)


def _believed_path(
    txn: Transaction, mover: Creature, gait: Gait, start: Square, goal: Square, avoid: Raster | None
) -> Route | None:
    """Over remembered ground if that is not far round, and else by a guess, but not round a shut door."""
    box = _near(start, goal)
    for wide in (False, True):
        if wide:
            box = grown(enclosing([box, txn.memory(mover).known().box]), 1)
        leg = _ByMemory(txn.remembered_map(mover, box), mover.size, gait, start, goal, avoid)
        if _is_direct(leg.sure, start):
            return leg.sure
        straight = leg.hopeful and len(leg.hopeful) == apart(start, goal)
        if straight and not (leg.shut_door() or leg.runs_into(txn.shroud(mover.floor))):
            return leg.hopeful
        if leg.sure:
            return leg.sure
    return None if leg.shut_door() else leg.guess()


def _looks_like_one_step(txn: Transaction, mover: Creature, gait: Gait, start: Square, goal: Square) -> bool:
    """Whether this is a single step that no remembered barrier stops, whatever was bumped into there."""
    if apart(start, goal) != 1:
        return False
    layout = txn.remembered_layout(mover, _near(start, goal))
    return gait.can_step(layout, start, goal, mover.size)


def _believed_obstacle(txn: Transaction, mover: Creature, gait: Gait, start: Square, goal: Square) -> str:
    """For a player: what the creature knows to stop the walk."""
    if _looks_like_one_step(txn, mover, gait, start, goal):
        return "that way was blocked before. Walk there all the same to try it again"
    memory = txn.remembered_map(mover, _near(start, goal))
    if door := _ByMemory(memory, mover.size, gait, start, goal, None).shut_door():
        return f"{door} is shut. Open it first"
    what = "a wall, or something that blocked it before," if memory.bumped else "a wall"
    return f"{what} is in the way, and it knows no way round. Choose a nearer square"


def _obstacle(txn: Transaction, mover: Creature, gait: Gait, start: Square, goal: Square) -> str:
    """For the GM: what stops the walk, and what can be done about it."""
    layout = txn.layout(mover.floor)
    walls = gait.walls(layout)
    far = apart(start, goal) > 1
    through_doors = gait.on(layout, mover.size, "passage").path(start, goal) if far else None
    stops = [start, *(through_doors or [goal])]
    for a, b in pairwise(map(centre_of, stops)):
        for segment in walls.crossed(a, b):
            barrier, name = layout.barrier_of(segment), name_segment(layout, segment, a, b)
            if barrier and barrier.is_opening:
                return f"{name} is {'locked' if barrier.locked else 'shut'}. Open it first, or use place"
            return f"{name} is in the way. Name squares that go round it, or use place"
    return "it does not fit through. Use place to put it on the other side"


def _climbing_helps(txn: Transaction, mover: Creature, gait: Gait, start: Square, goal: Square) -> bool:
    find = _believed_path if txn.seat else _real_path
    over = find(txn, mover, gait._replace(climb=True), start, goal, None)
    return bool(over) and not find(txn, mover, gait, start, goal, None)


def _on_their_feet(txn: Transaction, mover: Creature, ignoring: Collection[int]) -> list[Creature]:
    """Those whose squares the mover knows, less the fallen, of whom a player may not know."""
    tracked = tracked_by(txn, mover, but=ignoring)
    if not txn.seat:
        return list(filterfalse(txn.rules.is_fallen, tracked))
    viewers = txn.now.seat_on_floor(mover)
    return [other for other in tracked if not seems_fallen(txn, viewers, other)]


def plan(
    txn: Transaction,
    mover: Creature,
    stops: Sequence[Square],
    *,
    ignoring: Collection[int] = (),
    retry: bool = False,
    climb: bool = False,
    explain: bool = True,
) -> Route:
    """The squares of a walk through each stop. It goes round the enemies that the mover knows of.

    With `retry`, a player may try a single step that seems blocked: the block may be gone, or a creature
    that is not seen may have fallen.
    It crosses a high ledge only with `climb`. To `explain` a refusal takes several more searches.
    """
    others = [(o, space_taken(txn, mover, o)) for o in _on_their_feet(txn, mover, ignoring)]
    gait = Gait(txn.layout(mover.floor).ground.level_of(mover), climb)
    find = _believed_path if txn.seat else _real_path
    bodies = [box for other, space in others if other.side != mover.side for box in space]
    guides = [mover, *(each for each in txn.listeners if each.id in ignoring)]
    traps = {} if mover.altitude else known_traps(txn, guides)
    route: Route = []
    for start, goal in pairwise([mover.at, *stops]):
        if start == goal:
            continue
        refusal = f"{mover.name} cannot {'fly' if mover.altitude else 'walk'} to {square_name(goal)}"
        if not txn.seat:
            check_standing(replace(mover, at=goal), txn.floors[mover.floor])
        for other, space in others:
            blocks = other.side != mover.side or goal == stops[-1]
            if blocks and any(overlap(box, (*goal, mover.size, mover.size)) for box in space):
                name = called(txn.now, mover, other) if txn.seat else other.name
                is_unseen = txn.now.state(mover.id, other.id) != "seen"
                if not (txn.seat and is_unseen and is_one_step(mover, stops)):
                    raise RefusedError(f"{refusal}: {name} is there. Choose a square beside it.")
                if not retry:
                    raise RefusedError(f"{refusal}: {name} is there. Walk there to feel whether it is down.")
        if retry and txn.seat and len(stops) == 1 and _looks_like_one_step(txn, mover, gait, start, goal):
            return [goal]
        # D3: it steps on a known trap only where it is told to.
        ends = [(*end, mover.size, mover.size) for end in (start, goal)]
        shunned = [box for box in traps if not any(overlap(box, end) for end in ends)]
        leg = find(txn, mover, gait, start, goal, footprints(mover, [*bodies, *shunned]))
        # A step to the next square means that step, and not a walk round the whole building.
        if leg and (apart(start, goal) > 1 or len(leg) <= 2):
            route += leg
        elif not explain:
            raise RefusedError(f"{refusal}.")
        elif not leg and shunned and (over := find(txn, mover, gait, start, goal, footprints(mover, bodies))):
            met = (
                traps[box] for at in over for box in shunned if overlap(box, (*at, mover.size, mover.size))
            )
            trap = next(met, traps[shunned[0]])
            raise RefusedError(
                f"{refusal}: the only way is over {trap.phrase}. To cross it, walk onto it first."
            )
        elif not climb and _climbing_helps(txn, mover, gait, start, goal):
            raise RefusedError(f"{refusal}: a ledge is in the way. Have it climb or drop, or fly over.")
        elif not leg and find(txn, mover, gait, start, goal, None):
            raise RefusedError(f"{refusal}: other creatures block the way. Choose another square.")
        else:
            obstacle = _believed_obstacle if txn.seat else _obstacle
            raise RefusedError(f"{refusal}: {obstacle(txn, mover, gait, start, goal)}.")
    return route


def is_one_step(mover: Creature, stops: Sequence[Square]) -> bool:
    """Z6: to name just the next square is to ask for that step, even up or down a ledge."""
    return len(stops) == 1 and apart(mover.at, stops[0]) == 1


def plan_file(
    txn: Transaction,
    group: Sequence[Creature],
    stops: Sequence[Square],
    *,
    retry: bool = False,
    climb: bool = False,
) -> dict[int, Route]:
    """A side in single file: the leader walks to the last stop, and the rest end along its trail."""
    leader, ids = group[0], {creature.id for creature in group}
    climb = climb or is_one_step(leader, stops)
    routes = {leader.id: plan(txn, leader, stops, ignoring=ids, retry=retry, climb=climb)}
    trail = [leader.at, *routes[leader.id]][::-1]
    if len(group) == 1 or len(trail) == 1:
        return {creature.id: routes.get(creature.id, []) for creature in group}
    facts, reach = txn.snapshots[leader.floor].facts, 2 * sum(creature.size for creature in group)
    others = (each for each in facts.arrays.creatures if each.id not in ids)
    taken = {square for each in (replace(leader, at=trail[0]), *others) for square in each.squares}
    taken.update(box[:2] for box in known_traps(txn, group))

    @cache
    def behind(level: float, size: int) -> NDArray[np.int64]:
        """Where the trail is too short for them all, the rest gather behind its start."""
        around = Gait(level, climb).on(facts.layout, size).distances(trail[-1:], reach)
        squares = around.squares()
        return squares[np.lexsort((-np.abs(squares - trail[0]).max(axis=1), around.sample(squares)))]

    def places(follower: Creature) -> Iterator[Square]:
        yield from trail
        squares = behind(facts.layout.ground.level_of(follower), follower.size)
        for start in range(0, len(squares), reach):
            yield from map(tuple, squares[start : start + reach].tolist())

    @cache
    def joined(level: float, size: int) -> Raster:
        """Ways run both ways, so one search from the trail finds all who are walled off from it."""
        return Gait(level, climb).on(facts.layout, size).distances(trail, None)

    def is_walled_off(follower: Creature) -> bool:
        ways = joined(facts.layout.ground.level_of(follower), follower.size)
        return not ways.any_in(grown((*follower.at, 1, 1), 1))

    in_file, has_failed = facts.arrays.among(ids), False
    matrix = txn.snapshots[leader.floor].matrix
    matrix.marks_of(np.flatnonzero(in_file)[:, None], np.flatnonzero(~in_file))  # In one batch.
    for follower in group[1:]:
        routes[follower.id] = []
        free = filterfalse(taken.__contains__, places(follower))
        roomy = (square for square in free if taken.isdisjoint(replace(follower, at=square).squares))
        for square in islice(roomy, _PLACES_TRIED):
            if has_failed and is_walled_off(follower):
                break
            with suppress(GloamError):
                routes[follower.id] = plan(txn, follower, [square], ignoring=ids, climb=climb, explain=False)
                break
            has_failed = not txn.seat  # A player's go by memory, and not by the true walls.
        taken.update(replace(follower, at=[follower.at, *routes[follower.id]][-1]).squares)
    return routes
