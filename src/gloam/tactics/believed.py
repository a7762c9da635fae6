"""The game as a player believes it to be.

It is built from that player's view, own creature and bumps, and from nothing else, so no question asked of it
can give a secret away.
"""

import base64
from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np

from gloam import limits
from gloam.geometry.raster import Raster, enclosing
from gloam.knowledge.chunks import CHUNK, Face, mask_of
from gloam.knowledge.seen_walls import merged
from gloam.play.narration import SOMETHING
from gloam.play.perform import begin
from gloam.play.remembered_walls import RememberedWalls
from gloam.play.stealth.believed import own_result
from gloam.play.stealth.noticing import locate
from gloam.play.time.fuel import used_s
from gloam.play.transaction import Transaction, transaction
from gloam.scene import BARRIER_KINDS, NEUTRAL, Area, Barrier, Creature, Floor, Item, Scene, Setup
from gloam.scene.squares import centre_of, reads_as_square
from gloam.tactics.believed_light import Perceived, lit_as_perceived
from gloam.tactics.board import Board

Json = dict[str, Any]

ASSUMPTIONS = (
    "This goes only by what {name} knows: the ground and walls that it remembers, the light that it "
    "perceives, and the creatures whose squares it knows.",
    "Those creatures are assumed to have ordinary senses and Perception.",
)
_FLOOR = "here"
_NUDGE = 1e-3


def believe(txn: Transaction, me: Creature, view: Json, *, margin: int = CHUNK) -> Board:
    """`margin` is how far the unknown must run past all that the player knows."""
    rules, sight = txn.rules, view["sight"]
    box = sight["x"], sight["y"], sight["width"], sight["height"]
    light = _unpacked(sight["light"]).reshape(box[2:])
    colors = _unpacked(sight["color"]).reshape(*box[2:], 3) @ np.array([1 << 16, 1 << 8, 1])
    seen, known = Raster(*box[:2], light > 0), _known(view["ground"])
    perceived = Perceived(rules, seen, light.astype(np.int64) - 1, colors)

    markers = [marker for marker in view["creatures"] if marker["state"] != "last known"]
    others = _others(me, markers, seen)
    bearers = [number for number, marker in enumerate(markers) if marker.get("light")]
    held = [Item("", point=centre_of(others[n].at), color=markers[n]["light"]) for n in bearers]
    lying = [
        Item(item["kind"], point=tuple(item["point"]), color=item["color"], lit=bool(item["color"]))
        for item in view["items"]
        if item["light"]
    ]
    lamps = perceived.sized([*held, *lying])
    for number, lamp in zip(bearers, lamps, strict=False):
        others[number] = replace(others[number], holds=(replace(lamp, point=None),))
    x, y, width, height = enclosing([known.box, me.box, *(other.box for other in others)])
    width, height = (min(edge + margin, limits.SQUARES_A_SIDE) for edge in (x + width, y + height))
    floor = Floor(_FLOOR, width, height, weather=view["weather"] and view["weather"]["kind"])
    scene = Scene(
        floor,
        (*_barriers(view["ground"], seen), *RememberedWalls(txn, me).bumped_barriers),
        tuple(lamps[len(held) :]),
        _areas(view, seen),
        (_own(txn, me), *others),
    )
    caches = begin(Setup(_FLOOR, (lit_as_perceived(scene, perceived),)), rules, seed=0)
    with transaction(caches) as believed:
        me, *others = believed.creatures
        for other in others:
            locate(believed, me, other)
    return Board(Transaction(caches), me, known, tuple(text.format(name=me.name) for text in ASSUMPTIONS))


def _unpacked(text: str) -> np.ndarray:
    return np.frombuffer(base64.b64decode(text), np.uint8)


def _known(chunks: list[Json]) -> Raster:
    boxes = [(chunk["x"], chunk["y"], CHUNK, CHUNK) for chunk in chunks]
    known = Raster.zeros(enclosing(boxes))
    for box, chunk in zip(boxes, chunks, strict=True):
        known.part(box)[:] = mask_of(int.from_bytes(bytes.fromhex(chunk["known"]), "little"))
    return known


def _own(txn: Transaction, me: Creature) -> Creature:
    def kept(items: tuple[Item, ...]) -> tuple[Item, ...]:
        return tuple(replace(item, used_s=used_s(txn, item)) for item in items)

    # With no player it keeps no memory, which the view has supplied already.
    result = own_result(txn, me)
    return replace(me, holds=kept(me.holds), stowed=kept(me.stowed), stealth_result=result, player=False)


def _others(me: Creature, markers: list[Json], seen: Raster) -> list[Creature]:
    """Whatever has only been heard is taken for an enemy."""
    sides = {"ally": me.side, "neutral": NEUTRAL}
    foes = "others" if me.side == "enemies" else "enemies"
    names = [(marker["name"] or SOMETHING)[: limits.NAME_LENGTH - 20] for marker in markers]
    alike = Counter(map(str.casefold, (*names, me.name, SOMETHING)))
    taken: Counter[str] = Counter()
    others = []
    for name, marker in zip(names, markers, strict=True):
        if alike[name.casefold()] > 1 or reads_as_square(name):
            name = f"{name} at {marker['square']}"
        taken[name.casefold()] += 1
        name += f" ({taken[name.casefold()]})" * (taken[name.casefold()] > 1)
        x, y = marker["at"]
        vanished = marker["state"] != "seen" and seen.at(x, y)
        conditions = ("invisible",) if vanished else tuple(marker.get("conditions", ()))
        side = sides.get(marker["side"], foes)
        others.append(
            Creature(name, (x, y), side=side, size=marker["size"], conditions=conditions, player=False)
        )
    return others


def _barriers(chunks: list[Json], seen: Raster) -> tuple[Barrier, ...]:
    faces = [Face(*wall) for chunk in chunks for wall in chunk["walls"]]
    walls = [face for face in faces if not BARRIER_KINDS[face.kind].opening]
    # An opening is remembered square by square and from each side, but it swings as one, and stands
    # as it is seen now.
    openings: dict[tuple[Any, ...], Face] = {}
    for face in sorted(set(faces).difference(walls), key=lambda face: (_is_in_view(face, seen), face)):
        start, end = sorted([face[2:4], face[4:]])
        openings[face.kind, start, end] = Face(face.kind, face.open, *start, *end)
    return tuple(
        # A terrain wall may be a hedge or a cliff, and only trying tells which.
        Barrier(
            ((x0, y0), (x1, y1)), kind, open=open, stops_movement=False if kind == "terrain wall" else None
        )
        for kind, open, x0, y0, x1, y1 in (*walls, *merged(openings.values()))
    )


def _is_in_view(face: Face, seen: Raster) -> int:
    _, _, x0, y0, x1, y1 = face
    return seen.at(int((x0 + x1) / 2 - (y1 - y0) * _NUDGE), int((y0 + y1) / 2 + (x1 - x0) * _NUDGE))


def _areas(view: Json, seen: Raster) -> tuple[Area, ...]:
    areas = [
        Area(area["kind"], boxes=Raster.of_boxes((x, y, 1, 1) for x, y in area["squares"]).boxes())
        for area in view["areas"]
    ]
    if weather := view["weather"]:
        outdoors = _unpacked(weather["outdoors"]).reshape(seen.cells.shape) > 0
        areas.append(Area(roof="outdoors", boxes=seen._replace(cells=outdoors).boxes()))
        if boxes := seen._replace(cells=seen.cells & ~outdoors).boxes():
            areas.append(Area(roof="indoors", boxes=boxes))
    return tuple(areas)
