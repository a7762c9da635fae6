"""What follows every step or edit: new facts, then sight, then knowledge, then what the change sets off."""

from collections.abc import Collection

from gloam.play import fire, spells
from gloam.play.noticing import Noticing
from gloam.play.state import Play
from gloam.play.world import pair_of


def settle(play: Play, *, silent: Collection[int] = (), sneaking: Collection[int] = ()) -> None:
    """`silent` creatures have moved unheard by all, and `sneaking` ones unheard by other sides."""
    play.previous = play.now
    _end_overrides(play)
    while changes := play.refresh():
        for old, new in changes:
            Noticing(play, old, new, silent, sneaking).run()
            play.trails.follow(old, new)
        for old, new in changes:
            spells.dispel(play, new)
            fire.scorch(play, old, new)
            fire.kindle(play, new)


def _end_overrides(play: Play) -> None:
    """The GM's word on a pair lasts until either moves, unless it is pinned."""
    now = play.world.creatures[""]
    for key, override in play.world.overrides[""].items():
        pairs = [(play.previous.creatures.get(id), now.get(id)) for id in pair_of(key)]
        gone = any(not new or new.offstage for _, new in pairs)
        moved = any(old and new and (old.floor, old.at) != (new.floor, new.at) for old, new in pairs)
        parted = len({new.floor for _, new in pairs if new}) > 1
        if gone or parted or (moved and not override.pinned):
            play.world.overrides.put("", {key: None})
            play.stirred.setdefault(pair_of(key), None)
