"""Reading what a game said."""

import pytest

from gloam import GloamError


def told(events):
    return "\n".join(event.text for event in events)


def kinds(events):
    return [event.type for event in events]


def state(game, viewer, target):
    return game.see(viewer, target).state


def stored(game):
    """Every row of the game."""
    with game.reading() as play:
        return {name: dict(table.groups) for name, table in play.world.tables.items()}


def refusal(game, action, seat=None):
    """The message with which an action is refused, having checked that it changed nothing."""
    before, log = stored(game), game.log()
    with pytest.raises(GloamError) as caught:
        game.do(action, seat=seat)
    assert (stored(game), game.log()) == (before, log)
    return str(caught.value)
