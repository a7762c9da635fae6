"""A player's view: only what the character perceives or remembers.

Two games that differ only in what the character cannot perceive give equal views. So a view holds no
ids, no size of the map and no name of a floor, and its lists run by square.
"""

import base64
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from gloam.facts.cast import Cast
from gloam.facts.situations import survey_ground
from gloam.facts.sky import OUTDOORS
from gloam.geometry.raster import Raster, grown, overlap
from gloam.knowledge.awareness import Looks
from gloam.play.beliefs import own_rulings
from gloam.play.finding import tracked_by
from gloam.play.fuel import left_s
from gloam.play.stage import Stage, Vista
from gloam.play.state import Play
from gloam.play.world import square_key
from gloam.rules.ground import field_of
from gloam.scene import NEUTRAL, Creature, Item, Square, square_name
from gloam.scene.durations import ROUND_S
from gloam.scene.squares import square_of
from gloam.views.ground import Atlas

Json = dict[str, Any]


def item_view(play: Play, item: Item) -> Json:
    """An item as its bearer, or the GM, knows it."""
    rules = play.rules
    beam, row = rules.beam(item), rules.light_row(item)
    if not beam:
        return {"name": item.title, "light": False}
    return {
        "name": item.title,
        "light": True,
        "lit": item.lit,
        "left_s": left_s(play, item),
        "burn_s": rules.burn_s(item),
        "color": beam.color,
        "refills": row.refills,
        "hooded": item.hooded if row.hood else None,
        "cone": bool(beam.cone_degrees),
    }


def _you(play: Play, creature: Creature) -> Json:
    return {
        "name": creature.name,
        "at": None if creature.offstage else list(creature.at),
        "size": creature.size,
        "speed": creature.speed,
        "picture": creature.picture,
        "senses": [sense._asdict() for sense in creature.senses],
        "conditions": list(creature.conditions),
        "stealth_result": creature.stealth_result,
        "holds": [item_view(play, item) for item in creature.holds],
        "stowed": [item_view(play, item) for item in creature.stowed],
    }


def _marker(viewer: Creature, state: str, at: Square, looks: Looks | None) -> Json:
    side = looks and (
        "ally"
        if looks.side == viewer.side
        else "neutral"
        if NEUTRAL in (looks.side, viewer.side)
        else "enemy"
    )
    return {
        "state": state,
        "at": list(at),
        "square": square_name(at),
        "name": looks and looks.name,
        "size": looks.size if looks else 1,
        "side": side,
        "picture": looks and looks.picture,
    }


def _held_light(play: Play, creature: Creature) -> str | None:
    beams = (play.rules.beam(item) for item in creature.holds if item.lit)
    return next((beam.color for beam in beams if beam), None)


def _seen(play: Play, viewer: Creature, other: Creature) -> Json:
    shown = [condition for condition in other.conditions if condition in ("down", "asleep")]
    return _marker(viewer, "seen", other.at, Looks.of(other)) | {
        "conditions": shown,
        "light": _held_light(play, other),
    }


def _creatures(play: Play, viewers: Sequence[Creature], *, rulings: bool) -> list[Json]:
    """The best that any of the viewers knows of each other creature."""
    now, found = play.now, {}
    for viewer in viewers:
        for id, known in now.knowledge.get(viewer.id, {}).items():
            if known.last_known and known.floor == viewer.floor:
                found[id] = _marker(viewer, "last known", known.last_known, known.looks)
    for viewer in viewers:
        tracked = tracked_by(play, viewer)
        odds = (
            [ruling.to_dict() for ruling in own_rulings(play, viewer, tracked)]
            if rulings
            else [None] * len(tracked)
        )
        for other, ruling in zip(tracked, odds, strict=True):
            if now.state(viewer.id, other.id) == "seen":
                found[other.id] = _seen(play, viewer, other) | {"ruling": ruling}
            elif found.get(other.id, {}).get("state") != "seen":
                found[other.id] = _marker(
                    viewer, "unseen", other.at, now.known(viewer.id, other.id).looks
                ) | {"ruling": ruling}
    for viewer in viewers if not rulings else ():
        found[viewer.id] = _seen(play, viewer, viewer) | {"ruling": None}
    return sorted(
        found.values(),
        key=lambda marker: (marker["at"], marker["state"], marker["name"] or "", marker["size"]),
    )


def _packed(cells: np.ndarray) -> str:
    return base64.b64encode(cells.astype(np.uint8).tobytes()).decode()


def _sight(vistas: Sequence[Vista]) -> tuple[Json, Raster]:
    squares = np.concatenate([vista.outlook.squares for vista in vistas])
    light = np.concatenate([vista.outlook.light for vista in vistas])
    colors = np.concatenate([vista.outlook.colors for vista in vistas])
    # The box is drawn round what is made out. The field of view's own would outline unlit walls.
    corner = squares.min(axis=0)
    (x, y), (width, height) = corner.tolist(), (squares.max(axis=0) - corner + 1).tolist()
    cells = np.zeros((width, height), np.uint32)
    np.maximum.at(cells, tuple((squares - corner).T), (light + np.uint32(1)) << 24 | colors)
    channels = cells.astype(">u4").view(np.uint8).reshape(width, height, 4)
    sight = {
        "x": x,
        "y": y,
        "width": width,
        "height": height,
        "light": _packed(channels[..., 0]),
        "color": _packed(channels[..., 1:]),
    }
    return sight, Raster(x, y, cells > 0)


def _edges(stage: Stage, vista: Vista, mask: Raster) -> Iterable[Square]:
    """The squares of an area that show as its near edge, though nothing can be seen in them."""
    box, seen = mask.box, vista.outlook.seen
    padded = seen.within(grown(box, 1)).cells
    beside = np.logical_or.reduce(
        [padded[i : i + box[2], j : j + box[3]] for i in range(3) for j in range(3)]
    )
    in_view = field_of(stage.facts, vista.creature).within(box).cells
    squares = mask._replace(cells=mask.cells & beside & in_view & ~seen.within(box).cells).squares()
    if not len(squares):
        return []
    cast: Cast = stage.facts.cast
    situations, index, _, _ = survey_ground(
        stage.facts, cast, np.full(len(squares), cast.index[vista.creature.id]), squares
    )
    bare = [s._replace(veils=(), light=s.light._replace(darkness=0)) for s in situations]
    lit = np.array([stage.rules.exposure(situation).sight.visible for situation in bare])
    return map(tuple, squares[lit[index]].tolist())


def _areas(stage: Stage, vistas: Sequence[Vista], seen: Raster) -> list[Json]:
    tables, found = stage.rules.tables, {}
    for zone in stage.facts.zones:
        kind, box = zone.area.kind, overlap(zone.mask.box, grown(seen.box, 1))
        unseeable = kind in tables.flammables and tables.flammables[kind].gas
        if kind and box and not unseeable:
            mask = zone.mask.within(box)
            squares: set[Square] = found.setdefault(kind, set())
            squares.update(
                map(tuple, mask._replace(cells=mask.cells & seen.within(box).cells).squares().tolist())
            )
            for vista in vistas if kind in tables.areas else ():
                squares.update(_edges(stage, vista, mask))
    return [
        {
            "kind": kind,
            "group": tables.areas[kind].group if kind in tables.areas else "flammable",
            "squares": sorted(map(list, squares)),
        }
        for kind, squares in sorted(found.items())
        if squares
    ]


def _things(play: Play, stage: Stage, seen: Raster) -> Json:
    scene, items = stage.scene, []
    for item in scene.items:
        if item.point and seen.at(*square_of(item.point)) and _in_space(stage, item):
            beam = play.rules.beam(item)
            color = beam.color if beam and item.lit else None
            items.append({"kind": item.kind, "point": list(item.point), "light": bool(beam), "color": color})
    ashes = play.world.ashes[scene.floor.name]
    return {
        "items": sorted(items, key=lambda item: (item["point"], item["kind"], item["color"] or "")),
        "fires": [list(fire.at) for fire in scene.fires if seen.at(*fire.at)],
        "ashes": [[x, y] for x, y in seen.squares().tolist() if square_key((x, y)) in ashes] if ashes else [],
    }


def _in_space(stage: Stage, item: Item) -> bool:
    """G2: a lamp in a seen square may still be on the far side of a wall that splits it."""
    point = np.array([item.point])
    return bool(stage.facts.layout.walls("sight").clear(np.floor(point) + 0.5, point)[0])


def _weather(stage: Stage, seen: Raster) -> Json | None:
    if not (kind := stage.scene.floor.weather):
        return None
    outdoors = (stage.facts.lighting.sky.roofs.labels.within(seen.box).cells == OUTDOORS) & seen.cells
    return {"kind": kind, "outdoors": _packed(outdoors)} if outdoors.any() else None


def _surroundings(play: Play, viewers: Sequence[Creature], atlas: Atlas, *, rulings: bool) -> Json:
    view: Json = {"version": 1, "clock_s": play.world.clock_s, "round": play.world.clock_s // ROUND_S + 1}
    view |= {"rules": play.rules.name, "die": play.rules.hiding.die, "frozen": play.world.setting.frozen}
    if not viewers:
        return (
            view
            | {"sight": None, "weather": None}
            | {key: [] for key in ("ground", "creatures", "areas", "items", "fires", "ashes")}
        )
    stage = play.stages[viewers[0].floor]
    vistas = stage.look(viewers)
    sight, seen = _sight(vistas)
    return view | {
        "sight": sight,
        "ground": atlas.chunks(play.world, vistas),
        "creatures": _creatures(play, viewers, rulings=rulings),
        "areas": _areas(stage, vistas, seen),
        **_things(play, stage, seen),
        "weather": _weather(stage, seen),
    }


def player_view(play: Play, creature: Creature, atlas: Atlas) -> Json:
    viewers = [] if creature.offstage else [creature]
    return {"seat": creature.name, "you": _you(play, creature)} | _surroundings(
        play, viewers, atlas, rulings=True
    )


def party_view(play: Play, floor: str, atlas: Atlas) -> Json:
    """What the players' creatures on one floor know between them, for a screen that they all can see."""
    viewers = [creature for creature in play.stages[floor].facts.cast.creatures if creature.has_player]
    return {"seat": None, "you": None} | _surroundings(play, viewers, atlas, rulings=False)
