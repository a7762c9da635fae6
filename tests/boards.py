"""Small games for tests, from a text map or a few tables.

    game = board('''
        R..#.
        ....O
    ''', R={"name": "Ranger", "side": "party", "holds": ["torch"]}, O="Orc", ambient="dim")

A capital letter on the map is a creature, named by that letter unless the keyword of the same letter gives
its name or its table. `*` is a torch on the floor. Every other keyword is a key of the scene file.
"""

import re
import textwrap

import tomli_w

from gloam.formats import read_upload
from gloam.game.open_game import start


def scene(text, *, rules=None, seed=1):
    """A game from the text of a scene file."""
    return start(read_upload("board.toml", text.encode()), rules=rules, seed=seed)


def board(drawing=None, *, rules=None, seed=1, **keys):
    """A game from a drawing, or from `size=[w, h]`. `rules` is a name, a path or a RuleSet."""
    if drawing is not None:
        drawing = textwrap.dedent(drawing).strip("\n")
        creatures, lights = [], []
        for y, row in enumerate(drawing.splitlines()):
            for mark in re.finditer(r"[A-Z*]", row):
                at, letter = [mark.start(), y], mark[0]
                if letter == "*":
                    lights.append({"kind": "torch", "at": at})
                    continue
                table = keys.pop(letter, {})
                creatures.append(
                    {"name": letter, "at": at} | ({"name": table} if isinstance(table, str) else table)
                )
        keys["map"] = re.sub(r"[A-Z*]", ".", drawing)
        keys["creature"] = [*creatures, *keys.get("creature", [])]
        keys["light"] = [*lights, *keys.get("light", [])]
    return scene(tomli_w.dumps(keys), rules=rules, seed=seed)


def wall(*points, kind="wall", **keys):
    """A `[[wall]]` table."""
    return {"points": [list(point) for point in points], "kind": kind, **keys}


def area(kind, squares, **keys):
    """An `[[area]]` table."""
    return {"kind": kind, "squares": squares, **keys}


def said(answer):
    """The reasons of a ruling, a square's light or an examination, as "G5 A has partial cover: …" lines."""
    return "\n".join(f"{rule} {text}" for rule, text in answer.reasons)
