"""Changing the map and who is on it. Edits are commands like any other, and share the one undo."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, TypeVar

from gloam import limits
from gloam.errors import InputError, RefusedError, unknown
from gloam.geometry.raster import Raster, overlap
from gloam.play import commands
from gloam.play.actions.directing import box_named
from gloam.play.actions.hands import take_in_hand
from gloam.play.finding import creature_named, floor_named, names_a_square, on_stage, place_named
from gloam.play.fuel import clock_of, used_s
from gloam.play.memory import forget
from gloam.play.settling import settle
from gloam.play.state import Play
from gloam.play.stealth import reveal
from gloam.play.world import Table
from gloam.rules import checking
from gloam.rules.naming import listed
from gloam.scene import Area, Barrier, Creature, Floor, Item, Scene, square_name
from gloam.scene.durations import parse_duration
from gloam.scene.floor import tidy
from gloam.scene.squares import box_name, centre_of

Thing = TypeVar("Thing", Barrier, Item, Area, Creature)


def _numbered(play: Play, things: Sequence[Thing], existing: Iterable[int] = ()) -> list[Thing]:
    """Each with an id: its own if that is one of the `existing`, and else a new one."""
    existing = set(existing)
    fresh = sum(thing.id not in existing for thing in things)
    ids = count(play.world.add("id", fresh) - fresh + 1)
    return [thing if thing.id in existing else replace(thing, id=next(ids)) for thing in things]


def _items(play: Play, items: Sequence[Item], before: Iterable[Item] = ()) -> list[Item]:
    """A light that is new, or newly lit or put out, counts its fuel from now."""
    old, counted = {item.id: item for item in before}, []
    for item in _numbered(play, items, old):
        was, now_s = old.get(item.id), play.world.count(clock_of(play, item))
        if not was or was.lit != item.lit or was.kind != item.kind:
            item = replace(item, lit_at_s=now_s, used_s=used_s(play, was) if was else item.used_s)
        counted.append(item)
    return counted


def put_creatures(
    play: Play, creatures: Sequence[Creature], floor: str, *, editing: bool = False
) -> list[Creature]:
    table, done = play.world.creatures, {}
    names = {tidy(creature.name): creature.id for creature in play.creatures}
    limits.within(
        len(table[""]) + sum(not (editing and c.id) for c in creatures), limits.CREATURES, "creatures"
    )
    for creature in _numbered(play, creatures, table[""] if editing else ()):
        old = table[""].get(creature.id)
        if names.setdefault(tidy(creature.name), creature.id) != creature.id:
            raise InputError(
                f'Two creatures are named "{creature.name}". Give each its own name, such as "{creature.name} 2".'
            )
        carried = _items(play, (*creature.holds, *creature.stowed), (*old.holds, *old.stowed) if old else ())
        holds, stowed = tuple(carried[: len(creature.holds)]), tuple(carried[len(creature.holds) :])
        creature = replace(creature, floor=old.floor if old else floor, holds=holds, stowed=stowed)
        checking.check_creature(creature, play.floors[creature.floor], play.rules)
        if old:
            creature = replace(creature, stealth_result=old.stealth_result)
            _rename_in_areas(play, old.name, creature.name)
        done[creature.id] = creature
    table.put("", done)
    return list(done.values())


def _rename_in_areas(play: Play, old: str, new: str | None) -> None:
    for floor in play.floors if old != new else ():
        for area in play.world.areas.ordered(floor):
            exempt = tuple(filter(None, (new if name == old else name for name in area.exempt)))
            kept = replace(area, exempt=exempt, follows=new if area.follows == old else area.follows)
            play.world.areas.put(floor, {area.id: None if area.follows == old and not new else kept})


def _spelt_as_known(area: Area, names: dict[str, str]) -> Area:
    follows = area.follows and names.get(tidy(area.follows), area.follows)
    return replace(area, follows=follows, exempt=tuple(names.get(tidy(name), name) for name in area.exempt))


def put_scenes(play: Play, scenes: Sequence[Scene]) -> list[str]:
    """Take in whole floors, and return their names."""
    world, taken = play.world, {tidy(name) for name in play.floors}
    names = {
        tidy(c.name): c.name for c in (*play.creatures, *(c for scene in scenes for c in scene.creatures))
    }
    added = []
    for scene in scenes:
        scene = replace(scene, areas=tuple(_spelt_as_known(area, names) for area in scene.areas))
        checking.check_scene(scene, play.rules, dict.fromkeys(names.values()))
        name = _unused(scene.floor.name, taken)
        floor = replace(scene.floor, name=name, id=world.add("id"))
        world.floors.put("", {floor.id: floor})
        now_s = world.clock_s
        areas = [a if a.expires_s is None else replace(a, expires_s=a.expires_s + now_s) for a in scene.areas]
        _put(world.barriers, name, _numbered(play, scene.barriers))
        _put(world.items, name, _items(play, scene.items))
        _put(world.areas, name, _numbered(play, areas))
        put_creatures(play, scene.creatures, name)
        added.append(name)
    return added


def _put(table: Table[Any], floor: str, things: Iterable[Barrier | Item | Area]) -> None:
    table.put(floor, {thing.id: thing for thing in things})


def _unused(name: str, taken: set[str], *, numbered: bool = False) -> str:
    """The name, or the first numbered form of it that is free. It is then taken."""
    stem = re.sub(r"\s+\d+$", "", name)
    first = 1 + (tidy(stem) in taken)
    choices = (f"{stem} {number}" for number in count(first))
    free = (
        name if not numbered and tidy(name) not in taken else next(c for c in choices if tidy(c) not in taken)
    )
    taken.add(tidy(free))
    return free


def add_floors(play: Play, command: commands.AddFloors) -> None:
    taken = {tidy(creature.name) for creature in play.creatures}
    scenes = []
    for scene in command.scenes:
        new = {c.name: _unused(c.name, taken) for c in scene.creatures}
        creatures = tuple(replace(c, name=new[c.name]) for c in scene.creatures)
        areas = tuple(
            _spelt_as_known(area, {tidy(old): name for old, name in new.items()}) for area in scene.areas
        )
        scenes.append(replace(scene, creatures=creatures, areas=areas))
    names = put_scenes(play, scenes)
    settle(play)
    play.tell(None, "floors", None, f"The GM adds {listed(names)}.", floors=names)
    for note in command.notes:
        play.tell(None, "note", None, note)


def _arrive(play: Play, like: Creature, places: list[tuple[str, commands.Where]]) -> None:
    for name, word in places:
        floor, square = place_named(play, word, like.floor if like.floor in play.floors else None)
        put_creatures(play, [replace(like, name=name, at=square, offstage=False)], floor)
        play.tell(None, "add", name, f"{name} is added at {square_name(square)}.")
    settle(play)


def add(play: Play, command: commands.Add) -> None:
    like = creature_named(play, command.like) if command.like else Creature(command.name)
    like = replace(
        like, side=command.side or like.side, size=like.size if command.size is None else command.size
    )
    _arrive(play, like, [(command.name, command.square)])


def stamp(play: Play, command: commands.Stamp) -> None:
    like = creature_named(play, command.like) if isinstance(command.like, str) else command.like
    taken = {tidy(creature.name) for creature in play.creatures}
    # "Orc 7" would tell the players that there are six more.
    like = replace(like, label=like.label or re.sub(r"\s+\d+$", "", like.name))
    _arrive(play, like, [(_unused(like.name, taken, numbered=True), word) for word in command.squares])


def _remove_creature(play: Play, creature: Creature) -> None:
    play.world.creatures.put("", {creature.id: None})
    _rename_in_areas(play, creature.name, None)
    forget(play.world, creature)


def remove(play: Play, command: commands.Remove) -> None:
    creature = creature_named(play, command.name)
    if command.offstage:
        play.update(creature, offstage=True)
    else:
        _remove_creature(play, creature)
    settle(play)
    play.tell(
        None, "remove", creature.name, f"{creature.name} leaves the {'map' if command.offstage else 'game'}."
    )


def cast(play: Play, command: commands.Cast) -> None:
    tables, kind, on = play.rules.tables, command.kind, command.on
    bearer = None if names_a_square(on) or ":" in str(on) else on_stage(creature_named(play, str(on)))
    floor, box = (bearer.floor, bearer.box) if bearer else box_named(play, on)
    lasts_s = parse_duration(command.lasts) if command.lasts else None
    if kind in tables.lights:
        item = Item(kind, burn_s=lasts_s, bright=command.radius)
        if bearer:
            take_in_hand(play, bearer, _items(play, [item])[0])
        else:
            _put(play.world.items, floor, _items(play, [replace(item, point=centre_of(box[:2]))]))
    elif kind in (*tables.areas, *tables.flammables, "indoors", "outdoors"):
        row = tables.areas.get(kind)
        radius, lasts_s = (
            command.radius if command.radius is not None else row and row.radius,
            lasts_s or (row and row.lasts),
        )
        area = (
            Area(roof="indoors" if kind == "indoors" else "outdoors")
            if kind.endswith("doors")
            else Area(kind)
        )
        area = replace(area, expires_s=play.world.clock_s + lasts_s if lasts_s else None)
        if bearer:
            area = replace(area, follows=bearer.name, radius=radius or 0)
        else:
            area = (
                replace(area, at=box[:2], radius=radius)
                if radius and box[2:] == (1, 1)
                else replace(area, boxes=(box,))
            )
        _put(play.world.areas, floor, _numbered(play, [area]))
    else:
        raise unknown("kind of light or area", kind, [*tables.lights, *tables.areas, *tables.flammables])
    play.tell(None, "cast", None, f"The GM puts {kind} on {bearer.name if bearer else box_name(box)}.")
    settle(play)
    if bearer and kind in tables.lights:
        reveal(play, bearer, "shows a light", loud=False)


def _reshaped(play: Play, floor: Floor, command: commands.Edit) -> Floor:
    width, height = command.size or (floor.width, floor.height)
    floor = replace(floor, width=width, height=height, picture=command.picture or floor.picture)
    checking.check_floor(floor, play.rules)
    if command.fill or command.dig or command.size:
        solid = Raster.of_boxes(floor.solids).within(floor.box)
        for boxes, value in ((command.fill, True), (command.dig, False)):
            for box in filter(None, (overlap(box, floor.box) for box in boxes)):
                solid.part(box)[:] = value
        floor = replace(floor, solids=solid.boxes())
    return floor


def edit(play: Play, command: commands.Edit) -> None:
    world, rules, old = play.world, play.rules, floor_named(play, command.floor)
    floor, name = _reshaped(play, old, command), old.name
    world.floors.put("", {floor.id: floor})
    tables: list[Table[Any]] = [world.barriers, world.items, world.areas]
    for id in (
        *command.remove,
        *(t.id for t in (*command.barriers, *command.items, *command.areas, *command.creatures) if t.id),
    ):
        if not any(id in rows for rows in (world.creatures[""], *(table[name] for table in tables))):
            raise RefusedError(f"Nothing on {name} has the id {id}. It may have been removed already.")
    for table in tables:
        table.put(name, dict.fromkeys(command.remove))
    for id in world.creatures[""].keys() & command.remove:
        _remove_creature(play, play.creature(id))
    changed = put_creatures(play, command.creatures, name, editing=True)
    names = {tidy(creature.name): creature.name for creature in play.creatures}
    areas = [_spelt_as_known(area, names) for area in command.areas]
    for barrier in command.barriers:
        checking.check_barrier(barrier, floor, "wall")
    for item in command.items:
        checking.check_item(item, floor, rules, "light")
    for area in areas:
        checking.check_area(area, floor, rules, names.values(), "area")
    for creature in play.creatures if floor != old else ():
        if creature.floor == name and not creature.offstage:
            checking.check_standing(creature, floor)
    _put(world.barriers, name, _numbered(play, command.barriers, world.barriers[name]))
    _put(world.items, name, _items(play, command.items, world.items.ordered(name)))
    _put(world.areas, name, _numbered(play, areas, world.areas[name]))
    checking.check_counts(Scene(floor, world.barriers.ordered(name), world.items.ordered(name)), rules)
    counts = {"wall": command.barriers, "light": command.items, "area": areas, "removal": command.remove}
    parts = [f"{len(things)} {what}{'s' * (len(things) > 1)}" for what, things in counts.items() if things]
    parts += [creature.name for creature in changed] + ["the ground"] * (floor != old)
    play.tell(None, "edit", None, f"The GM edits {listed(parts) or 'nothing'}.", floor=name)
    settle(play, silent={creature.id for creature in changed})
