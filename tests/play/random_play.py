"""Random scenes and random play, for property tests."""

from contextlib import suppress

from gloam import GloamError
from gloam.rules.loading import RULE_SETS
from gloam.scene import square_name
from tests.boards import board, wall

WIDTH, HEIGHT = 14, 10
PLAYERS, MONSTERS = ["Ann", "Bo"], ["Orc", "Ogre", "Imp"]
_OPENINGS = ["door", "door", "window", "thin curtain", "secret door", "shutter", "portcullis", "arrow slit"]
_AREAS = [
    "fog",
    "dense fog",
    "magical darkness",
    "straw",
    "oil",
    "great tree",
    "flammable gas",
    "darkness spell",
]
_SPELLS = ["daylight spell", "light spell"]
_SETTINGS = [
    "sky moonlight",
    "sky daylight",
    "weather sleet",
    "ambient dark",
    "shadows filled",
    "sight_range 6",
]
_CONDITIONS = ["invisible", "blinded", "down", "asleep"]
_DECREES = ["--cover total", "--concealment none", "--state hidden", "--state seen"]


def square(dice):
    return square_name((dice.randrange(WIDTH - 1), dice.randrange(HEIGHT - 1)))


def random_wall(dice, kind):
    x, y = dice.randrange(1, WIDTH - 4) + dice.choice([0, 0, 0.3]), dice.randrange(3, HEIGHT - 4)
    return wall((x, y), (x + dice.randrange(4), y + dice.choice([-2, 1, 3, 2.5])), kind=kind)


def random_keys(dice):
    """The keys of a scene: a walled yard with a hut in it, clutter, lights and creatures."""
    walls = [
        wall((0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT), (0, 0)),
        wall((7, 4), (7, 0)),
        wall((7, 5), (7, HEIGHT)),
    ]
    walls += [wall((7, 4), (7, 5), kind=dice.choice(_OPENINGS))]
    walls += [
        random_wall(dice, dice.choice(["wall", "wall", "terrain wall", "fence", *_OPENINGS]))
        for _ in range(5)
    ]
    by_proximity = {"sight": dice.choice(["proximity", "reverse proximity"]), "sight_distance": 2}
    walls += [
        random_wall(dice, dice.choice(["wall", "window"])) | by_proximity,
        random_wall(dice, "force wall"),
    ]
    senses = [
        [],
        [],
        ["low-light"],
        ["darkvision 5"],
        ["tremorsense 3"],
        ["blindsight 4", "see invisibility"],
    ]
    creatures = [
        {"name": name, "at": square(dice), "side": "party" if name in PLAYERS else "monsters", "stealth": 8}
        | {"senses": dice.choice(senses), "size": 1 + (name == "Ogre"), "hide_in_shadows": 50}
        | {"holds": dice.choice([[], ["torch"], ["candle"]]), "stowed": ["torch", "lantern"]}
        for name in (*PLAYERS, *MONSTERS)
    ]
    return {
        "size": [WIDTH, HEIGHT],
        "rules": dice.choice(RULE_SETS),
        "ambient": dice.choice([0, 0, 50]),
        "wall": walls,
        "creature": creatures,
        "light": [{"kind": dice.choice(["torch", "candle"]), "at": square(dice)} for _ in range(2)],
        "area": [
            {"kind": dice.choice(_AREAS), "at": square(dice), "radius": dice.randrange(3)} for _ in range(2)
        ]
        + [{"kind": "outdoors", "squares": "A1:G10"}],
    }


def random_game(dice):
    return board(**random_keys(dice))


def own_action(dice, name):
    """Something that a creature's own player might try."""
    to, light = square(dice), dice.choice(["torch", "lantern", "candle"])
    return dice.choice(
        [
            *[f"move {name} {to}"] * 5,
            *[f"move {name} {to} --hide"] * 2,
            f"hide {name}",
            f"search {name}",
            f"speak {name}",
            f"attack {name} {to}",
            f"attack {name} {to} --burst 1{dice.choice(['', ' --fire'])}",
            f"attack {name} {dice.choice(MONSTERS)}",
            f"point {name} {dice.choice(MONSTERS)}",
            f"{dice.choice(['light', 'douse', 'drop', 'take', 'stow'])} {name} {light}",
            f"throw {name} {light} {to}",
            f"{dice.choice(['open', 'shut'])} {dice.choice(['H5', to])}",
        ]
    )


def any_action(dice, game):
    one, other = dice.sample([*PLAYERS, *MONSTERS], 2)
    if dice.random() < 0.55:
        return own_action(dice, one)
    to, barrier = square(dice), dice.choice(game.scene().barriers[1:] or game.scene().barriers)
    return dice.choice(
        [
            *[{"action": "shut" if barrier.open else "open", "door": barrier.id}] * 3,
            f"place {one} {to}",
            f"move party {to}",
            f"guess {one} {other} --range 8",
            f"fire {to} --burst 2",
            f"cast {dice.choice([*_AREAS, *_SPELLS])} {dice.choice([to, one])} --radius 2 --lasts 1m",
            dice.choice(["next", "wait 40m"]),
            f"set {dice.choice(_SETTINGS)}",
            f"condition {one} {dice.choice(_CONDITIONS)}{dice.choice(['', ' --off'])}",
            f"override {one} {other} {dice.choice(_DECREES)}",
            f"override {to} --light dim",
            f"remove {one} --offstage",
            f"rules {dice.choice(RULE_SETS)}",
            {"action": "edit", "barriers": [random_wall(dice, "wall")]},
            {"action": "edit", "remove": [barrier.id]},
        ]
    )


def try_action(game, action, seat=None):
    """The events, or the refusal."""
    with suppress(GloamError):
        return game.do(action, seat=seat)
    return None


def everything_shown(game):
    """Every ruling with its reasons, all the light, and each player's view."""
    rulings = [ruling.to_dict() for ruling in game.see_all()]
    return rulings, game.light_map().tolist(), [game.view(name) for name in PLAYERS], game.party_view()
