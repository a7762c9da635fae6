"""Small random fights, with pillars, doors, lamps, fog, auras, odd senses and the GM's word."""

import random
from dataclasses import replace

from gloam.game import start
from gloam.scene import Area, Barrier, Creature, Floor, Item, Scene, Sense, Setup, square_name

WIDTH, HEIGHT = 14, 10
SENSES = [(), (), (Sense("low-light"),), (Sense("darkvision", 5),), (Sense("tremorsense", 2),)]


def scene_of(seed):
    rng = random.Random(seed)
    squares = [(x, y) for x in range(WIDTH) for y in range(HEIGHT)]
    rng.shuffle(squares)
    solids = {squares.pop() for _ in range(12)}
    gap = rng.randrange(1, HEIGHT - 3)
    barriers = (
        Barrier(((7, 0), (7, gap))),
        Barrier(((7, gap), (7, gap + 1)), rng.choice(["door", "thin curtain"]), open=rng.random() < 0.6),
        Barrier(((7, gap + 1), (7, HEIGHT - 1))),
    )
    lamps = [Item(rng.choice(["torch", "candle"]), point=(x + 0.5, y + 0.5)) for x, y in squares[:2]]
    areas = [Area(rng.choice(["fog", "dense fog", "bushes"]), boxes=((*rng.choice([(2, 2), (9, 5)]), 3, 2),))]
    if rng.random() < 0.25:
        areas.append(Area(rng.choice(["deep shadow", "magical darkness"]), follows="Rogue", radius=1))

    def creature(name, side, **more):
        return Creature(
            name, squares.pop(), side=side, perception=rng.randrange(8), senses=rng.choice(SENSES), **more
        )

    rogue = creature("Rogue", "party", stealth=5, hide_in_shadows=35, speed=4)
    rogue = replace(rogue, stealth_result=rng.choice([None, 19]))
    if rng.random() < 0.2:
        rogue = replace(rogue, stowed=(Item("everburning torch", glows=True),))
    creatures = [rogue, creature("Fighter", "party", holds=(Item("torch"),) * (rng.random() < 0.6))]
    creatures += [creature(f"Orc {number}", "monsters", label="Orc") for number in (1, 2)]
    creatures.append(
        creature("Cook", rng.choice(["neutral", "monsters"]), conditions=rng.choice([(), ("asleep",)]))
    )
    for number in (0, 2):
        large = replace(creatures[number], size=2)
        fits = set(large.squares[1:]) <= set(squares[2:]) and large.at[0] != 6
        if fits and rng.random() < 0.3:
            creatures[number] = large
    boxes = tuple((x, y, 1, 1) for x, y in sorted(solids))
    floor = Floor("yard", WIDTH, HEIGHT, boxes, ambient=rng.choice([0, 0, 50, 100]))
    return Scene(floor, barriers, tuple(lamps), tuple(areas), tuple(creatures))


def game_of(scene, rules):
    return start(Setup("Fight", (scene,)), rules=rules, seed=1)


def fight(seed, rules):
    game = game_of(scene_of(seed), rules)
    if seed % 4 == 3:
        game.do("override Cook Rogue --cover superior" + " --pin" * (seed % 8 == 3))
    return game


def free_squares(game):
    scene = game.scene()
    taken = {box[:2] for box in scene.floor.solids} | {s for c in scene.creatures for s in c.squares}
    return [square_name((x, y)) for x in range(WIDTH) for y in range(HEIGHT) if (x, y) not in taken]


def rivals(game):
    return [creature.name for creature in game.creatures if creature.side != "party"]
