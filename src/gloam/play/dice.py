"""Seeded dice. Each creature has its own stream, so no one's rolls betray another's."""

import random

from gloam.errors import InputError
from gloam.play.world import World


def stream(world: World, name: str) -> random.Random:
    """A generator for the next draw from a named stream."""
    return random.Random(f"{world.setting.seed}/{name}/{world.add(f'dice/{name}')}")


def check_roll(given: int | None, sides: int) -> None:
    if given is not None and not 1 <= given <= sides:
        raise InputError(
            f"A d{sides} shows 1 to {sides}, not {given}. Give the die before bonuses, "
            "or leave the roll out and Gloam will roll."
        )


def roll(world: World, name: str, sides: int, given: int | None = None) -> int:
    """The die that the table rolled, or else one from the stream."""
    check_roll(given, sides)
    # random() is the one method whose sequence Python promises to keep.
    return given or 1 + int(stream(world, name).random() * sides)
