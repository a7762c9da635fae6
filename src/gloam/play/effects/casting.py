"""Casting a spell that has been aimed: what it ends, what it makes, and who is told (C1 to C3)."""

from collections.abc import Collection
from dataclasses import replace

from gloam import limits
from gloam.errors import InputError, RefusedError
from gloam.facts.ground import Cube
from gloam.play.actions.command import Which
from gloam.play.actions.items import put_on_floor
from gloam.play.adding import fuelled, put_things, with_ids
from gloam.play.ceilings import roof_altitude
from gloam.play.consequences import settle
from gloam.play.effects.aiming import Aim, Casting, allies_in_range, altitude_of, caught_in, landing, shape_of
from gloam.play.effects.effect import Effect, Target
from gloam.play.effects.ending import end_effect, end_on, remove_things, tell_listener
from gloam.play.effects.giving import begin_effect, effects_in_force, timed
from gloam.play.effects.listing import describe, time_left
from gloam.play.item_lookup import item_named
from gloam.play.item_places import everything, rewrite
from gloam.play.lying_items import lies_at
from gloam.play.narration import called, tell_act
from gloam.play.reach import has_line, known_under
from gloam.play.scene_checks import check_area, check_item
from gloam.play.shapes import Shape, catches, squares_shown
from gloam.play.stealth.hiding import after_act, shown_light
from gloam.play.time.fuel import switched
from gloam.play.transaction import Transaction
from gloam.scene import Area, Barrier, Creature, Item, Sense, Square, square_name
from gloam.scene.squares import centre_of
from gloam.text import listed, sentence, the


def check_can_cast(txn: Transaction, casting: Casting, *, quiet: bool) -> None:
    spell, row, caster = casting
    if not caster:
        return
    if txn.seat and spell not in caster.spells:
        has = f"It has {listed(caster.spells, most=20)}." if caster.spells else "The GM can give it spells."
        raise RefusedError(f"{caster.name} cannot cast {spell}. {has}")
    if row.verbal and not quiet and txn.snapshots[caster.floor].facts.is_silent(caster):
        raise RefusedError(f"{caster.name} is in magical silence, and {spell} must be spoken.")


def _end_earlier(txn: Transaction, casting: Casting) -> None:
    spell, row, caster = casting
    if not caster:
        return
    end_on(txn, caster, "cast")
    for effect in (effect for effect in effects_in_force(txn) if effect.caster == caster.id):
        if row.concentration and effect.concentration:
            end_effect(txn, effect, f"{caster.name} now concentrates on {spell}", type="expired")
        elif row.one_at_a_time and effect.name == spell:
            end_effect(txn, effect, "it is cast again")


def _light(txn: Transaction, casting: Casting, kind: str) -> Item:
    """It gives no warning as its time runs out, since the spell simply ends."""
    name = None if kind == casting.name else casting.name
    (item,) = fuelled(txn, [Item(kind, name, hands=0, burn_s=casting.row.lasts, warned=True)])
    check_item(item, None, txn.rules, casting.name)
    return item


def _make(
    txn: Transaction,
    casting: Casting,
    effect: Effect,
    floor: str,
    on: Creature | Square,
    feet: float | None = None,
) -> list[int]:
    """Put the spell's light and its area on a creature or a square, and return their ids."""
    row, made = casting.row, []
    altitude = (
        0
        if feet is None or isinstance(on, Creature)
        else txn.layout(floor).ground.altitude_at((*on, 1, 1), feet)
    )
    if row.light:
        item = _light(txn, casting, row.light)
        if isinstance(on, Creature):
            txn.update(on, holds=(*txn.creature(on.id).holds, item))
        else:
            put_on_floor(txn, floor, replace(item, point=centre_of(on), altitude=altitude))
        made.append(item.id)
    if row.area:
        area = Area(row.area, casting.name, radius=row.size, expires_s=effect.ends_s)
        area = (
            replace(area, follows=on.name)
            if isinstance(on, Creature)
            else replace(area, at=on, altitude=altitude)
        )
        check_area(
            area, txn.floors[floor], txn.rules, [creature.name for creature in txn.creatures], casting.name
        )
        (area,) = with_ids(txn, [area])
        put_things(txn.world.areas, floor, [area])
        made.append(area.id)
    return made


def _wall_top(txn: Transaction, casting: Casting, aim: Aim) -> float | None:
    """A box is as high as it is wide. Under a roof, a wall or a box goes no higher."""
    row, roof, is_box = casting.row, txn.floors[aim.floor].wall_height, len(aim.squares) == 1
    foot = (
        max(known_under(txn, aim.floor, (*end, 1, 1)) for end in aim.squares)
        if aim.feet is None
        else aim.feet
    )
    if not (height := row.encloses if is_box else row.height):
        return None
    is_roofed = all(roof_altitude(txn.layout(aim.floor), (*end, 1, 1)) for end in aim.squares)
    if is_roofed and roof is not None and foot < roof <= foot + height:
        return roof if is_box else None
    return min(foot + height, limits.HEIGHT)


def _light_up(txn: Transaction, casting: Casting, bearer: Creature, which: Which) -> Item:
    """Make a carried object the spell's light, and return the object as it was."""
    kept = item_named(txn, txn.creature(bearer.id), which, "held", "stowed")
    if txn.rules.is_light(kept.item):
        raise RefusedError(sentence(f"{the(kept.item.title)} is a light already. Choose another object."))
    light = _light(txn, casting, casting.row.light or "")
    rewrite(
        txn, kept, replace(light, name=kept.item.title, hands=txn.rules.hands(kept.item), id=kept.item.id)
    )
    return kept.item


def _douse(txn: Transaction, floor: str, shape: Shape) -> None:
    layout = txn.layout(floor)
    here = [
        kept for kept in everything(txn) if kept.floor == floor and not (kept.bearer and kept.bearer.offstage)
    ]
    cubes = [
        txn.cube_of(bearer)
        if bearer
        else Cube.at(lies_at(item), layout.ground.at(lies_at(item)) + item.altitude)
        for item, _, bearer, _ in here
    ]
    for kept, is_there in zip(here, catches(shape, layout, cubes), strict=True):
        item, bearer = kept.item, kept.bearer
        row = txn.rules.light_row(item)
        if is_there and txn.rules.burning_flame(item) == "open" and row.can_douse and not row.magical:
            rewrite(txn, kept, switched(txn, item, lit=False))
            if bearer:
                tell_act(txn, "out", bearer, f"'s {item.title} goes out.", seen=f"'s {item.kind} goes out.")


def _end_darkness(txn: Transaction, floor: str, shape: Shape, casting: Casting) -> None:
    """It ends the darkness that a spell has made, and not that which belongs to the place."""
    squares, facts = squares_shown(shape, txn.layout(floor)), txn.snapshots[floor].facts
    cast = {id for effect in effects_in_force(txn) for id in effect.all_things}
    for mapped in facts.lighting.darknesses:
        is_spell = mapped.area.id in cast or txn.rules.tables.areas[mapped.area.kind or ""].lasts
        if is_spell and squares.within(mapped.mask.box).cells[mapped.mask.cells].any():
            level, other = casting.row.level, txn.rules.tables.areas[mapped.area.kind or ""].level
            if level is None or other is None or not txn.rules.degrees:
                remove_things(txn, [mapped.area.id])
            elif least := txn.rules.degree_to_counteract(level, other):
                text = f"{casting.name} counteracts {the(mapped.area.title)} on a {least} or better."
                txn.tell(None, "note", None, sentence(f"{text} If so, end that."))


def _reached(
    txn: Transaction, casting: Casting, aim: Aim, spared: Collection[int]
) -> tuple[list[Square], list[Creature]]:
    """The squares at which the spell really arrives, and the creatures that it is really on."""
    caster, layout = casting.caster, txn.layout(aim.floor)
    squares = list(aim.squares)
    if caster and casting.row.aim != "cone":
        squares = [landing(txn, aim.floor, txn.cube_of(caster), square, aim.feet) for square in squares]
    creatures = [txn.creature(creature.id) for creature in aim.creatures]
    if aim.all_allies:
        creatures = allies_in_range(txn, casting, txn.creatures_on(aim.floor))
    elif caster:
        creatures = [c for c in creatures if has_line(layout, txn.cube_of(caster), txn.cube_of(c))]
    if (
        casting.row.aim in ("cube", "burst", "cone")
        and squares
        and (shape := shape_of(txn, casting, squares[0], aim.feet))
    ):
        creatures = caught_in(txn, shape, layout, txn.creatures_on(aim.floor))
    return squares, [creature for creature in creatures if creature.id not in spared]


def _tell(txn: Transaction, casting: Casting, aim: Aim, effect: Effect, landed: list[Square]) -> None:
    spell, row, caster = casting
    whole = describe(txn, effect)
    where = "" if row.aim == "self" and caster else f" {whole['where']}".rstrip()
    lasting = f", {time_left(whole)}" if effect.until or effect.ends_s else ""
    text = f" casts {spell}{where}{lasting}."
    if landed != list(aim.squares):
        text += f" A barrier stops it{'' if aim.wall else f' at {listed(map(square_name, landed))}'}."
    if not caster:
        txn.tell(None, "cast", None, f"The GM{text}")
    else:
        own = describe(txn, effect, caster)["where"] if row.aim != "self" else ""

        def seen(listener: Creature) -> str:
            return f" casts {spell if listener.side == caster.side and caster.has_player else 'a spell'}."

        tell_act(txn, "cast", caster, text, own=f" casts {spell} {own}".rstrip() + f"{lasting}.", seen=seen)
    if row.save and effect.targets and txn.seat:
        txn.tell(
            None, "save", None, f"{listed(whole['targets'])} may save against {spell}. End it for any who do."
        )
    for target in effect.targets:
        creature = txn.creature(target.creature)
        was = txn.start.creatures[creature.id]
        if effect.condition and effect.condition not in was.conditions and creature.id != effect.caster:
            tell_listener(txn, creature, "condition", f"{creature.name} is {effect.condition}.")
        if effect.sense and creature.id != effect.caster:
            tell_listener(txn, creature, "condition", f"{creature.name} gains {effect.sense.kind}.")


def cast_spell(
    txn: Transaction,
    casting: Casting,
    aim: Aim,
    *,
    item: Which | None = None,
    spared: Collection[int] = (),
    quiet: bool = False,
) -> None:
    (spell, row, caster), first = casting, len(txn.told)
    is_carried = row.aim == "point" and bool(aim.creatures)
    if item is not None and not (is_carried and row.light and not row.area):
        raise InputError("Only a light that is cast on a creature can be put on one of its objects.")
    if item is not None and txn.seat and caster and aim.creatures[0].id != caster.id:
        raise RefusedError(f"{caster.name} can name only an object of its own.")
    known_as = {c.id: called(txn.now, caster, c) if caster else c.name for c in aim.creatures}
    squares, creatures = _reached(txn, casting, aim, spared)
    if caster and row.verbal and not quiet:
        after_act(txn, caster, "speaks aloud")
    _end_earlier(txn, casting)

    effect = Effect(
        spell,
        caster=caster.id if caster else None,
        condition=row.condition,
        sense=Sense(row.sense, row.size) if row.sense else None,
        squares=aim.squares,
        feet=aim.feet,
        altitude=altitude_of(txn, caster, aim),
        concentration=row.concentration and caster is not None,
    )
    effect = timed(txn, effect, row.lasts, row.until, caster)
    if row.barrier and squares[0] == aim.squares[0]:
        (barrier,) = with_ids(txn, [Barrier(aim.wall, row.barrier, spell, top=_wall_top(txn, casting, aim))])
        put_things(txn.world.barriers, aim.floor, [barrier])
        effect = replace(effect, things=(barrier.id,))
    elif item is not None:
        host = _light_up(txn, casting, aim.creatures[0], item)
        effect = replace(
            effect, things=(host.id,), host=host, bearer=f"{known_as[aim.creatures[0].id]}'s {host.title}"
        )
    elif row.aim == "point":
        places: list[Creature | Square] = [*creatures, *squares]
        things = tuple(id for on in places for id in _make(txn, casting, effect, aim.floor, on, aim.feet))
        effect = replace(effect, things=things, bearer=next(iter(known_as.values()), None))
    else:
        targets = (
            Target(c.id, known_as.get(c.id), tuple(_make(txn, casting, effect, aim.floor, c)))
            for c in creatures
        )
        effect = replace(effect, targets=tuple(targets))
    effect = begin_effect(txn, effect)
    with txn.telling_from(first):
        _tell(txn, casting, aim, effect, squares if not aim.wall or not effect.things else list(aim.squares))
    for shape in filter(None, (shape_of(txn, casting, square, aim.feet) for square in squares)):
        if row.douses:
            _douse(txn, aim.floor, shape)
        if row.ends_darkness:
            _end_darkness(txn, aim.floor, shape, casting)
    if caster and row.hostile:
        end_on(txn, caster, "attack")
    settle(txn)
    for creature in map(txn.creature, (creature.id for creature in creatures)) if row.light else ():
        if shown_light(txn, creature):
            after_act(txn, creature, "shows a light")
