"""All that a game holds as plain data, to set beside what an earlier release wrote down."""

import hashlib
from dataclasses import fields, is_dataclass


def plain(value):
    """With every field, since a file leaves defaults out and a changed default would change an old game."""
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
    if hasattr(value, "_asdict"):
        return {name: plain(part) for name, part in value._asdict().items()}
    if isinstance(value, tuple | list):
        return [plain(part) for part in value]
    return value.hex() if isinstance(value, bytes) else value


def rows_of(game):
    with game.reading() as play:
        return {
            name: [
                [group, key, plain(rows[key])]
                for group, rows in sorted(t.groups.items())
                for key in sorted(rows)
            ]
            for name, t in play.world.tables.items()
        }


def pictures_of(game):
    floors = [game.scene(name).floor for name in game.floors]
    digests = [
        *(f.picture.digest for f in floors if f.picture),
        *(c.picture for c in game.creatures if c.picture),
    ]
    return [hashlib.sha256(game.picture(digest)).hexdigest() for digest in digests]


def whole(game):
    seats = [None, *(creature.name for creature in game.creatures if creature.has_player)]
    return {
        "rows": rows_of(game),
        "pictures": pictures_of(game),
        "history": game.history,
        "logs": {seat or "GM": [event.to_dict() for event in game.log(seat=seat)] for seat in seats},
    }


def as_known_to(old, new):
    """`new`, less the fields that have been added since `old` was written down."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_known_to(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_known_to, old, new))
    return new
