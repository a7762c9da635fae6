"""The GM's view of a floor: everything, in named parts, so that a change resends only what it touches.

A `record` is a thing as the `edit` command takes it back.
"""

from collections.abc import Iterator
from functools import cache, partial
from itertools import groupby
from typing import Any, get_args

from pydantic import TypeAdapter

from gloam.facts.layout import Layout
from gloam.facts.light.combined import CombinedLight
from gloam.facts.light.sky import OUTDOORS, Roofs, Sky
from gloam.facts.obscurement.areas import MappedArea
from gloam.geometry import regions
from gloam.geometry.raster import Raster
from gloam.play.actions.command import ACTIONS
from gloam.play.parsing import usage
from gloam.play.stage import Stage
from gloam.play.transaction import Transaction
from gloam.play.world import pair_of
from gloam.rules.loading import RULE_SETS
from gloam.rules.ruleset import RuleSet
from gloam.scene import BARRIER_KINDS, Barrier, Creature, Floor, Item
from gloam.scene.durations import ROUND_S
from gloam.scene.floor import LIGHT_LEVELS
from gloam.scene.things import Condition
from gloam.views.lights import light_view, raster_view
from gloam.views.memo import Memo
from gloam.views.player import gear_view, item_view
from gloam.views.surroundings import Json

Parts = Iterator[tuple[str, Any]]

_WALLS_A_PART = 128


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def record_of(thing: Any) -> Json:
    """A floor, barrier, item, area or creature as JSON."""
    kind: type = type(thing)
    record: Json = _adapter(kind).dump_python(thing, mode="json")
    return record


def _words(rules: RuleSet) -> Json:
    """All the kinds that the GM can choose among, so that the page need know no rule set."""
    tables = rules.tables
    return {
        "rule_sets": list(RULE_SETS),
        "options": tables.options.model_dump(mode="json"),
        "option_shapes": tables.options.model_json_schema()["properties"],
        "die": rules.hiding.die,
        "sums_light": rules.sums_light,
        "lights": list(tables.lights),
        "areas": {kind: row.group for kind, row in tables.areas.items()},
        "flammables": list(tables.flammables),
        "senses": list(tables.senses),
        "conditions": list(get_args(Condition)),
        "levels": LIGHT_LEVELS,
        "barriers": {name: kind._asdict() for name, kind in BARRIER_KINDS.items()},
        "actions": {name: {"usage": usage(name), "help": model.__doc__} for name, model in ACTIONS.items()},
    }


def _walls(*barriers: Barrier) -> list[Json]:
    dump = partial(_adapter(Barrier).dump_python, mode="json", exclude_defaults=True)
    return [{"kind": barrier.kind} | dump(barrier) for barrier in barriers]


def _rock(floor: Floor) -> list[Json]:
    """The faces of solid squares, but for those at the map's edge, in the form of walls."""
    faces = regions.outline(Raster.of_boxes(floor.solids)).reshape(-1, 2, 2).tolist() if floor.solids else []
    inner = (
        [[x0, y0], [x1, y1]]
        for (x0, y0), (x1, y1) in faces
        if not (x0 == x1 in (0, floor.width) or y0 == y1 in (0, floor.height))
    )
    return [{"kind": "wall", "points": points} for points in inner]


def _area(mapped: MappedArea, rules: RuleSet) -> Json:
    kind, tables = mapped.area.kind or "", rules.tables
    group = tables.areas[kind].group if kind in tables.areas else "flammable" if kind else None
    return {"record": record_of(mapped.area), "group": group, "mask": raster_view(mapped.mask)}


def _outdoors(roofs: Roofs) -> Json:
    return raster_view(Raster(0, 0, roofs.labels.cells == OUTDOORS))


def _background(sky: Sky) -> Json:
    return raster_view(Raster(0, 0, sky.background))


def _item(item: Item, txn: Transaction, *_: object) -> Json:
    return item_view(txn, item) | {"record": record_of(item), "ref": item.id}


def _creature(creature: Creature, txn: Transaction, *_: object) -> Json:
    return {
        "record": record_of(creature),
        "has_player": creature.has_player,
        **gear_view(txn, creature, for_gm=True),
    }


def _wall_parts(memo: Memo, barriers: tuple[Barrier, ...]) -> Json:
    groups = groupby(barriers, lambda barrier: barrier.id // _WALLS_A_PART)
    return {f"walls/{number}": memo(number, _walls, *group) for number, group in groups}


def _item_parts(memo: Memo, items: tuple[Item, ...], *fuel: object) -> Json:
    return {f"item/{item.id}": memo(item.id, _item, item, *fuel) for item in items}


def _creature_parts(memo: Memo, creatures: tuple[Creature, ...], *fuel: object) -> Json:
    return {f"creature/{each.id}": memo(each.id, _creature, each, *fuel) for each in creatures}


def _light_parts(memo: Memo, combined: CombinedLight, layout: Layout) -> Json:
    parts = {}
    for emitter, item, _ in combined.sources:
        key = f"light/{item.id}" if item else f"light/{emitter.x},{emitter.y}"
        # The facts keep a source's raster until it moves or a wall near it changes.
        parts[key] = memo(key, partial(light_view, emitter, layout=layout), combined.lights[emitter])
    return parts


def _game(txn: Transaction) -> Parts:
    setting, clock_s = txn.world.setting, txn.world.clock_s
    game: Json = {"title": setting.title, "rules": txn.rules.name, "floors": list(txn.floors)}
    yield "game", game | {"frozen": setting.frozen, "pace": setting.pace, "order": list(setting.order)}
    yield "clock", {"clock_s": clock_s, "round": clock_s // ROUND_S + 1}
    yield "overrides", [list(pair_of(key)) for key in txn.world.overrides[""]]


class Overview:
    """Keeps the parts of one floor's view between calls."""

    def __init__(self) -> None:
        self._memo = Memo()
        self._clocks = 0, 0

    def parts(self, txn: Transaction, floor: str) -> Json:
        memo, stage, clocks = self._memo, txn.stages[floor], (txn.world.clock_s, txn.world.count("real"))
        if clocks != self._clocks:  # The memo goes by identity, so equal clocks keep their tuple.
            self._clocks = clocks
        scene, facts, fuel = stage.scene, stage.facts, (txn, txn.rules, self._clocks)
        parts = {
            **dict(_game(txn)),
            "words": memo("words", _words, txn.rules),
            **dict(self._ground(txn, stage)),
            **memo.group("walls", _wall_parts, scene.barriers),
            **memo.group("items", _item_parts, scene.items, *fuel),
            **memo.group("creatures", _creature_parts, txn.creatures, *fuel),
            **memo.group("fixed", _light_parts, facts.lighting.fixed, facts.layout),
            **memo.group("carried", _light_parts, facts.lighting.carried, facts.layout),
        }
        memo.sweep()
        return parts

    def _ground(self, txn: Transaction, stage: Stage) -> Parts:
        memo, floor, sky = self._memo, stage.scene.floor, stage.facts.lighting.sky
        yield "floor", memo("floor", record_of, floor)
        yield "rock", memo("rock", _rock, floor)
        yield "background", memo("background", _background, sky)
        if floor.sky or floor.weather:
            yield "outdoors", memo("outdoors", _outdoors, sky.roofs)
        for mapped in stage.facts.mapped_areas:
            yield f"area/{mapped.area.id}", memo(("area", mapped.area.id), _area, mapped, txn.rules)
        yield "fires", [list(fire.at) for fire in stage.scene.fires]
        ashes = txn.world.ashes[floor.name]
        yield "ashes", memo("ashes", lambda keys: [list(divmod(key, 1 << 10)) for key in keys], ashes)
