"""Seeded properties of whole scenes: how a map is drawn changes no ruling, and rooms do not leak."""

import math
import random
from itertools import pairwise

import numpy as np
import pytest

from tests.boards import board, wall

SIDE = 12
RULES = ["4e", "percent", "5e"]
KINDS = ["wall"] * 4 + [
    "door",
    "window",
    "thin curtain",
    "blackout curtain",
    "terrain wall",
    "fence",
    "low wall",
]
AREAS = ["fog", "dense fog", "great tree", "bushes", "magical darkness", "planar mist"]
SENSES = [[], [], ["low-light"], ["darkvision 4"], ["blindsight 2"]]


def passes_a_centre(a, b):
    """G4 makes no promise where a centre lies on a wall."""
    steps = max(abs(a[0] - b[0]), abs(a[1] - b[1])) * 2
    points = np.linspace(a, b, round(steps * 4) + 1)
    return bool((np.abs(points % 1 - 0.5) < 1e-9).all(axis=1).any())


def random_scene(seed):
    dice = random.Random(seed)
    walls = []
    while len(walls) < 9:
        a = (dice.randrange(2, 4 * SIDE - 2) / 4, dice.randrange(2, 4 * SIDE - 2) / 4)
        a = tuple(map(round, a)) if dice.random() < 0.6 else a
        dx, dy = dice.choice([(1, 0), (0, 1), (1, 1), (1, -1), (1, 0.5), (0.5, -1)])
        length = dice.choice([1, 2, 4])
        b = (a[0] + dx * length, a[1] + dy * length)
        if all(0 < n < SIDE for n in (*a, *b)) and not passes_a_centre(a, b):
            walls.append(wall(a, b, kind=dice.choice(KINDS)))
    walls += [wall((3, 5), (3, 3), (8, 3), (8, 8), (3, 8), (3, 6)), wall((3, 5), (3, 6), kind="window")]
    blocks = dice.sample([(x, y) for x in range(0, SIDE, 2) for y in range(0, SIDE, 2)], 13)
    squares = [[x + dice.randrange(2), y + dice.randrange(2)] for x, y in blocks]
    creatures = [
        {
            "name": f"C {n}",
            "at": list(blocks[n]) if n < 2 else squares[n],
            "size": 2 if n < 2 else 1,
            "side": ["party", "monsters"][n % 2],
            "senses": dice.choice(SENSES),
            "holds": dice.choice([[], [], ["torch"], ["candle"]]),
        }
        for n in range(6)
    ]
    return {
        "size": [SIDE, SIDE],
        "sky": dice.choice([0, 50, 70]),
        "weather": dice.choice(["cloudy", "storm"]),
        "shadows": dice.choice(["cast", "filled", "auto"]),
        "wall": walls,
        "solid": squares[6:9],
        "light": [{"kind": dice.choice(["torch", "fungi", "light spell"]), "at": squares[9]}],
        "area": [
            {"kind": dice.choice(AREAS), "at": at, "radius": dice.choice([0, 1])} for at in squares[10:]
        ],
        "creature": creatures,
    }


def moved(scene, move):
    def square(at, size=1):
        corners = move(*at), move(at[0] + size, at[1] + size)
        return [min(axis) for axis in zip(*corners, strict=True)]

    placed = {
        key: [thing | {"at": square(thing["at"], thing.get("size", 1))} for thing in scene[key]]
        for key in ("light", "area", "creature")
    }
    walls = [each | {"points": [list(move(*point)) for point in each["points"]]} for each in scene["wall"]]
    return scene | placed | {"wall": walls, "solid": [square(at) for at in scene["solid"]]}


def split(scene):
    def halves(each):
        for a, b in pairwise(each["points"]):
            middle = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]
            yield from (each | {"points": [a, middle]}, each | {"points": [middle, b]})

    return scene | {"wall": [half for each in scene["wall"] for half in halves(each)]}


def judged(scene, rules):
    game = board(rules=rules, **scene)
    rulings = [
        r.to_dict(reasons=False) for attack in ("ranged", "close") for r in game.see_all(attack=attack)
    ]
    return rulings, game.light_map()


REDRAWINGS = {
    "mirrored": (lambda scene: moved(scene, lambda x, y: (SIDE - x, y)), np.flipud),
    "turned": (lambda scene: moved(scene, lambda x, y: (SIDE - y, x)), np.rot90),
    "split": (split, np.asarray),
    "repeated": (lambda scene: scene | {"wall": scene["wall"] * 2}, np.asarray),
    "reordered": (
        lambda scene: scene | {"wall": [w | {"points": w["points"][::-1]} for w in scene["wall"][::-1]]},
        np.asarray,
    ),
}


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("seed", range(12))
def test_g4_rulings_do_not_depend_on_how_the_map_is_drawn(seed, rules):
    scene = random_scene(seed)
    rulings, light = judged(scene, rules)
    for name, (redraw, turn) in REDRAWINGS.items():
        again, relit = judged(redraw(scene), rules)
        assert again == rulings, name
        assert np.array_equal(relit, turn(light)), name


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("seed", range(12))
def test_every_reason_is_a_whole_sentence(seed, rules):
    game = board(rules=rules, **random_scene(seed))
    answers = [*game.see_all(), *game.see_all(attack="area", origin="F6")]
    answers += [game.examine("C 2", creature.at) for creature in game.creatures]
    for _, text in (reason for answer in answers for reason in answer.reasons):
        assert text[0].isupper() and text.endswith("."), text
        assert not any(slip in text for slip in ("{", "  ", "None", "a wall", " 0 of the 4")), text


def inside(ring, point):
    x, y = point
    crossings = (
        (y0 > y) != (y1 > y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0)
        for (x0, y0), (x1, y1) in pairwise(ring)
    )
    return sum(crossings) % 2 == 1


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("seed", range(15))
def test_no_light_or_sight_leaves_a_closed_room(seed, rules):
    dice = random.Random(seed)
    turns = [(n + dice.random()) * math.tau / 9 for n in range(9)]
    ring = [(6 + r * math.cos(turn), 6 + r * math.sin(turn)) for turn in turns for r in [dice.uniform(2, 5)]]
    ring.append(ring[0])
    within = np.array([[inside(ring, (x + 0.5, y + 0.5)) for y in range(SIDE)] for x in range(SIDE)])
    indoors, outdoors = (dice.sample(np.argwhere(mask).tolist(), 5) for mask in (within, ~within))
    keys = {"size": [SIDE, SIDE], "wall": [wall(a, b) for a, b in pairwise(ring)], "shadows": "filled"}

    # Sconces hang just inside each wall, in squares whose centres may be outside.
    middles = [((x0 + x1) / 2, (y0 + y1) / 2) for (x0, y0), (x1, y1) in pairwise(ring)]
    sconces = [{"kind": "sunrod", "point": [6 + (x - 6) * 0.98, 6 + (y - 6) * 0.98]} for x, y in middles]
    lit = board(rules=rules, light=sconces, **keys).light_map()
    assert lit[within].any() and not lit[~within].any()

    sunlit = board(rules=rules, sky="daylight", **keys).light_map()
    assert sunlit[~within].all() and not sunlit[within].any()

    creatures = [
        {"name": f"{side} {n}", "at": at, "senses": ["truesight"]}
        for side, squares in (("In", indoors), ("Out", outdoors))
        for n, at in enumerate(squares)
    ]
    rulings = board(rules=rules, ambient=100, creature=creatures, **keys).see_all()
    across = [r for r in rulings if r.viewer[0] != r.target[0]]
    assert {(r.line_of_sight, r.seen, r.cover) for r in across} == {(False, False, "total")}
