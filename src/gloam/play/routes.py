"""Planning a walk (G7): by the real walls for the GM, and by remembered ones for a player."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice, pairwise

import numpy as np

from gloam.errors import GloamError, RefusedError
from gloam.geometry import Walls, walking
from gloam.geometry.raster import Raster, enclosing, grown, overlap
from gloam.knowledge.ground import CHUNK
from gloam.play.beliefs import chart_of
from gloam.play.finding import tracked_by
from gloam.play.state import Play
from gloam.play.telling import called
from gloam.rules.checking import check_standing
from gloam.rules.naming import name_segment
from gloam.scene import Creature, Square, square_name
from gloam.scene.squares import centre_of

Route = list[Square]

_WORTH_A_DETOUR = 2
"""Steps that a player's creature will add to a straight walk, to keep to ground that it knows."""
_PLACES_TRIED = 8


def in_the_way(mover: Creature, other: Creature) -> bool:
    """Whether the mover cannot pass through the other's space. It can pass allies and the fallen."""
    return other.side != mover.side and "down" not in other.conditions


def footprints(mover: Creature, boxes: Iterable[tuple[int, int, int, int]]) -> Raster:
    """Where the mover's top-left square would put it in any of the boxes."""
    spare = mover.size - 1
    return Raster.of_boxes(
        (x - spare, y - spare, width + spare, height + spare) for x, y, width, height in boxes
    )


def _apart(a: Square, b: Square) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def _real_path(
    play: Play, mover: Creature, start: Square, goal: Square, avoid: Raster | None
) -> Route | None:
    walls = play.stages[mover.floor].facts.layout.walls("movement")
    return walking.path(walls, start, goal, size=mover.size, avoid=avoid)


def _believed_path(
    play: Play, mover: Creature, start: Square, goal: Square, avoid: Raster | None
) -> Route | None:
    """Over remembered ground if that is not far round, and else hopefully through the unknown."""
    near = grown(enclosing([(*start, 1, 1), (*goal, 1, 1)]), CHUNK // 2)
    for wide in (False, True):
        box = grown(enclosing([near, chart_of(play, mover).known.box]), 1) if wide else near
        chart = chart_of(play, mover, box)
        walls, anywhere = (
            chart.walls(),
            chart.known._replace(cells=np.ones_like(chart.known.cells)),
        )
        sure, hopeful = (
            walking.path(walls, start, goal, size=mover.size, avoid=avoid, only=only)
            for only in (chart.known, anywhere)
        )
        straight = hopeful and len(hopeful) == _apart(start, goal)
        if sure and not (straight and len(sure) > _apart(start, goal) + _WORTH_A_DETOUR):
            return sure
        if straight:
            break
    return hopeful


def _obstacle(play: Play, mover: Creature, start: Square, goal: Square) -> str:
    """For the GM: what stops the walk, and what can be done about it."""
    layout = play.stages[mover.floor].facts.layout
    walls: Walls = layout.walls("movement")
    through_doors = (
        walking.path(layout.walls("sound"), start, goal, size=mover.size) if _apart(start, goal) > 1 else None
    )
    stops = [start, *(through_doors or [goal])]
    for a, b in pairwise(map(centre_of, stops)):
        for segment in walls.crossed(a, b):
            barrier, name = layout.barrier_of(segment), name_segment(layout, segment, a, b)
            if barrier and barrier.is_opening:
                return f"{name} is {'locked' if barrier.locked else 'shut'}. Open it first, or use place"
            return f"{name} is in the way. Name squares that go round it, or use place"
    return "it does not fit through. Use place to squeeze it in"


def plan(play: Play, mover: Creature, stops: Sequence[Square], *, ignoring: Collection[int] = ()) -> Route:
    """The squares of a walk through each stop. It goes round the enemies that the mover knows of."""
    others = [other for other in tracked_by(play, mover) if other.id not in ignoring]
    find = _believed_path if play.seat else _real_path
    avoid = footprints(mover, [other.box for other in others if in_the_way(mover, other)])
    route: Route = []
    for start, goal in pairwise([mover.at, *stops]):
        if start == goal:
            continue
        refusal = f"{mover.name} cannot walk to {square_name(goal)}"
        if not play.seat:
            check_standing(replace(mover, at=goal), play.floors[mover.floor])
        for other in others:
            blocks = in_the_way(mover, other) or (goal == stops[-1] and "down" not in other.conditions)
            if blocks and overlap(other.box, (*goal, mover.size, mover.size)):
                name = called(play.now, mover, other) if play.seat else other.name
                raise RefusedError(f"{refusal}: {name} is there. Choose a square beside it.")
        leg = find(play, mover, start, goal, avoid)
        # A step to the next square means that step, and not a walk round the whole building.
        if leg and (_apart(start, goal) > 1 or len(leg) <= 2):
            route += leg
        elif not leg and find(play, mover, start, goal, None):
            raise RefusedError(f"{refusal}: other creatures block the way. Choose another square.")
        elif play.seat:
            raise RefusedError(f"{refusal}: a wall or a shut door is in the way. Go round, or open the door.")
        else:
            raise RefusedError(f"{refusal}: {_obstacle(play, mover, start, goal)}.")
    return route


def plan_file(play: Play, group: Sequence[Creature], stops: Sequence[Square]) -> dict[int, Route]:
    """A side in single file: the leader walks to the last stop, and the rest end along its trail."""
    leader, ids = group[0], {creature.id for creature in group}
    routes = {leader.id: plan(play, leader, stops, ignoring=ids)}
    trail = [leader.at, *routes[leader.id]][::-1]
    if len(group) == 1 or len(trail) == 1:
        return {creature.id: routes.get(creature.id, []) for creature in group}
    facts = play.stages[leader.floor].facts
    taken = [(*trail[0], leader.size, leader.size), *(c.box for c in facts.cast.creatures if c.id not in ids)]
    for follower in group[1:]:
        walls, reach = facts.layout.walls("movement"), 2 * sum(creature.size for creature in group)
        around = walking.distances(walls, np.array(trail[-1:]), reach, size=follower.size)
        # Where the trail is too short for them all, the rest gather behind its start.
        spare = sorted(
            map(tuple, around.squares().tolist()), key=lambda s: (around.at(*s), -_apart(s, trail[0]))
        )
        blocked, routes[follower.id] = footprints(follower, taken), []
        for square in islice((s for s in (*trail, *spare) if not blocked.at(*s)), _PLACES_TRIED):
            with suppress(GloamError):
                routes[follower.id] = plan(play, follower, [square], ignoring=ids)
                break
        taken.append((*[follower.at, *routes[follower.id]][-1], follower.size, follower.size))
    return routes
