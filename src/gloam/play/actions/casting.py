"""Putting a light, a fog or a darkness on the map in mid-play."""

from dataclasses import replace
from typing import Literal

from gloam.errors import unknown
from gloam.play import commands
from gloam.play.actions.hands import take_in_hand
from gloam.play.adopting import (
    fuelled,
    put_things,
    with_ids,
)
from gloam.play.finding import box_named, creature_named, names_a_square, on_stage
from gloam.play.settling import settle
from gloam.play.state import Play
from gloam.play.stealth import reveal
from gloam.scene import Area, Box, Creature, Item
from gloam.scene.durations import parse_duration
from gloam.scene.squares import box_name, centre_of

_ROOFS: dict[str, Literal["indoors", "outdoors"]] = {"indoors": "indoors", "outdoors": "outdoors"}


def _cast_area(play: Play, command: commands.Cast, box: Box, bearer: Creature | None) -> Area:
    kind, row = command.kind, play.rules.tables.areas.get(command.kind)
    radius = row.radius if row and command.radius is None else command.radius
    lasts_s = parse_duration(command.lasts) if command.lasts else row.lasts if row else None
    area = Area(roof=_ROOFS[kind]) if kind in _ROOFS else Area(kind)
    area = replace(area, expires_s=lasts_s and play.world.clock_s + lasts_s)
    if bearer:
        return replace(area, follows=bearer.name, radius=radius or 0)
    return (
        replace(area, at=box[:2], radius=radius)
        if radius and box[2:] == (1, 1)
        else replace(area, boxes=(box,))
    )


def cast(play: Play, command: commands.Cast) -> None:
    tables, kind, on = play.rules.tables, command.kind, command.on
    if kind not in (kinds := [*tables.lights, *tables.areas, *tables.flammables, *_ROOFS]):
        raise unknown("kind of light or area", kind, kinds)
    bearer = None if names_a_square(on) or ":" in str(on) else on_stage(creature_named(play, str(on)))
    floor, box = (bearer.floor, bearer.box) if bearer else box_named(play, on)
    if kind in tables.lights:
        burn_s = parse_duration(command.lasts) if command.lasts else None
        (item,) = fuelled(play, [Item(kind, point=centre_of(box[:2]), burn_s=burn_s, bright=command.radius)])
        if bearer:
            take_in_hand(play, bearer, item)
        else:
            put_things(play.world.items, floor, [item])
    else:
        put_things(play.world.areas, floor, with_ids(play, [_cast_area(play, command, box, bearer)]))
    play.tell(None, "cast", None, f"The GM puts {kind} on {bearer.name if bearer else box_name(box)}.")
    settle(play)
    if bearer and kind in tables.lights:
        reveal(play, bearer, "shows a light", loud=False)
