"""G2 to G4, slowly and plainly, by other methods than the kernels use. No index, no joints, no lanes.

A wall is (p, q, cost from its left, cost from its right), with its ends in lattice units.
"""

import heapq
import math
from fractions import Fraction
from itertools import combinations, pairwise, product

import shapely

UNIT = 806_400
DIAGONALS = [(-1, -1), (1, -1), (-1, 1), (1, 1)]


def walls_of(segments, costs):
    ends = [[round(value * UNIT) for value in segment] for segment in segments]
    walls = [
        ((x0, y0), (x1, y1), int(a), int(b)) for (x0, y0, x1, y1), (a, b) in zip(ends, costs, strict=True)
    ]
    return [wall for wall in walls if wall[0] != wall[1] and any(wall[2:])]


def side(a, b, p):
    return (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])


def moved(point, direction, times):
    return point[0] + direction[0] * times, point[1] + direction[1] * times


def lies_on(point, p, q):
    return side(p, q, point) == 0 and min(p, q) <= point <= max(p, q)


def first_touch(a, b, wall):
    """The fraction of the way from a to b at which the wall is first touched, or None."""
    p, q = wall[:2]
    if lies_on(a, p, q):
        return 0
    if side(p, q, a) == side(p, q, b):
        ends = [end for end in (p, q) if lies_on(end, a, b)]
        axis = 0 if a[0] != b[0] else 1
        return min((Fraction(end[axis] - a[axis], b[axis] - a[axis]) for end in ends), default=None)
    if side(p, q, a) * side(p, q, b) > 0 or side(a, b, p) * side(a, b, q) > 0:
        return None
    return Fraction(side(p, q, a), side(p, q, a) - side(p, q, b))


def space(walls, square):
    """G2 and G3: the centre, the four corners and the five eyes."""
    middle = centre = tuple(round((value + 0.5) * UNIT) for value in square)
    nudges = iter([(3, 1), (4, 2), (5, 5)])
    while any(lies_on(centre, p, q) for p, q, *_ in walls):
        centre = moved(middle, next(nudges), 1)

    def reach(end):
        return min((t for wall in walls if (t := first_touch(centre, end, wall)) is not None), default=1)

    corners, eyes = [], [centre]
    for diagonal in DIAGONALS:
        corner = moved(middle, diagonal, UNIT // 2)
        whole = reach(corner) == 1
        steps = reach(moved(centre, diagonal, UNIT // 2)) * (UNIT // 2)
        if steps % 1 or (steps == UNIT // 2 and not whole):
            steps = max(math.floor(steps) - 8, 0)
        corners.append(corner if whole else moved(centre, diagonal, int(steps)))
        eyes.append(moved(centre, diagonal, max(int(steps) - UNIT // 256, 0)))
    return centre, corners, eyes


def crossing_cost(walls, a, b):
    """The cost of a straight stretch that meets no wall's end. Walls crossed at one point count once."""
    costs = {}
    for p, q, from_left, from_right in walls:
        if side(a, b, p) * side(a, b, q) < 0 and side(p, q, a) * side(p, q, b) < 0:
            at = Fraction(side(p, q, a), side(p, q, a) - side(p, q, b))
            costs[at] = max(costs.get(at, 0), from_right if side(p, q, a) > 0 else from_left)
    return sum(costs.values())


def is_blocked(walls, source, a, b, goal):
    """G4: magnify the map, put pegs very close to the line, and find the cheapest thread from peg to peg."""
    zoom, near, nearer = 10**60, 10**30, 10**10
    walls = [wall for wall in walls if first_touch(a, b, wall) is not None]
    if not walls:
        return False
    on = (b[0] - a[0], b[1] - a[1]) if a != b else (1, 0)
    across = -on[1], on[0]
    stops = sorted({a, b} | {end for wall in walls for end in wall[:2] if lies_on(end, a, b)}, reverse=a > b)
    walls = [(moved((0, 0), p, zoom), moved((0, 0), q, zoom), *costs) for p, q, *costs in walls]
    rungs = [
        [moved(moved(moved((0, 0), stop, zoom), on, ahead * near), across, way * nearer) for way in (-1, 1)]
        for stop, ahead in product(stops, (-1, 1))
    ]
    start, end = (
        moved(moved((0, 0), corner, zoom), (centre[0] - corner[0], centre[1] - corner[1]), near + 1)
        for corner, centre in ((a, source), (b, goal))
    )
    links = [tuple(rung) for rung in rungs]
    links += [link for first, second in pairwise(rungs) for link in zip(first, second, strict=True)]
    links += [(start, peg) for peg in rungs[0] + rungs[1]] + [(peg, end) for peg in rungs[-2] + rungs[-1]]
    if a == b and not lies_on(moved((0, 0), a, zoom), start, end):
        links.append((start, end))
    done, queue = set(), [(0, start)]
    while queue and queue[0][0] < 2:
        cost, peg = heapq.heappop(queue)
        if peg == end:
            return False
        if peg not in done:
            done.add(peg)
            for other in (link[link[0] == peg] for link in links if peg in link):
                heapq.heappush(queue, (cost + crossing_cost(walls, peg, other), other))
    return True


def corner_lines(walls, a, b):
    (source, near, _), (goal, far, _) = space(walls, a), space(walls, b)
    return sum(
        is_blocked(walls, source, near[i], far[j], goal) << 4 * i + j for i in range(4) for j in range(4)
    )


def shadow(eye, p, q):
    rays = [complex(end[0] - eye[0], end[1] - eye[1]) for end in (p, q)]
    first, last = (ray / abs(ray) for ray in rays)
    middle = (first - last) / abs(first - last) * (1j if side(eye, p, q) > 0 else -1j)
    far = [complex(*eye) + way * 100 * UNIT for way in (last, middle, first)]
    return shapely.convex_hull(shapely.linestrings([p, q, *((point.real, point.imag) for point in far)]))


def line_of_sight(walls, a, b):
    """G3, by cutting shadows out of the target's square. None when only a sliver decides it."""
    eyes, centre = space(walls, a)[2], space(walls, b)[0]
    square = shapely.box(b[0] * UNIT, b[1] * UNIT, (b[0] + 1) * UNIT, (b[1] + 1) * UNIT)

    def shadows_from(point):
        """Each wall that shades the square: its ends, its cost from there, and the shade."""
        arrays = [
            (p, q, costs[side(p, q, point) > 0], shadow(point, p, q))
            for p, q, *costs in walls
            if side(p, q, point)
        ]
        return [wall for wall in arrays if wall[3].intersects(square)]

    hidden = [shade for *_, shade in shadows_from(centre)]
    answer = False
    for eye in eyes:
        met = shadows_from(eye)
        shades = hidden + [shade for *_, cost, shade in met if cost == 2]
        for (p, q, _, first), (r, s, _, second) in combinations([wall for wall in met if wall[2] == 1], 2):
            if side(p, q, r) or side(p, q, s):
                shades.append(first & second)
        # Growing each shadow a little closes the cracks that floats leave between neighbours.
        patch = square - shapely.union_all(
            [shade.buffer(0.01, quad_segs=1) for shade in shades if shade.area]
        )
        if not patch.buffer(-8).is_empty:
            return True
        if not patch.is_empty:
            answer = None
    return answer
