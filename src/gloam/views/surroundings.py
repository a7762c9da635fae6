"""The light, areas, items, fire and weather that a player's creature makes out right now."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from gloam.facts.light.sky import Roofs
from gloam.facts.obscurement.areas import MappedArea
from gloam.facts.obscurement.volumes import Volume
from gloam.facts.relief import Relief
from gloam.facts.roofs import OUTDOORS
from gloam.facts.shroud import Shroud
from gloam.geometry.raster import Raster, enclosing, grown, overlap, union
from gloam.knowledge.seen_walls import VisibleGround
from gloam.play.snapshot import Snapshot
from gloam.play.transaction import Transaction
from gloam.rules.ruleset import RuleSet
from gloam.rulings.visible_ground import near_edges
from gloam.scene import Item, Square
from gloam.views.memo import Memo
from gloam.views.types.player import SeenArea, SeenItem, Sight


def _sight(shades: Raster) -> tuple[Sight, Raster]:
    x, y, width, height = shades.box
    light, color = Raster(x, y, (shades.cells >> 24).astype(np.uint8)), Raster(x, y, shades.cells & 0xFFFFFF)
    sight: Sight = {"x": x, "y": y, "width": width, "height": height, "light": light, "color": color}
    return sight, Raster(x, y, light.cells > 0)


def _pooled(*shades: Raster) -> Raster:
    # The box is drawn round what is made out. The field of view's own would outline unlit walls.
    if len(shades) == 1:
        return shades[0]
    pooled = Raster.zeros(enclosing(each.box for each in shades), np.uint32)
    for each in shades:
        np.maximum(pooled.part(each.box), each.cells, out=pooled.part(each.box))
    return pooled


def sight_of(memo: Memo, grounds: Sequence[VisibleGround]) -> tuple[Sight, Raster]:
    """What they make out between them, and a mask of it. A step across a field mostly changes neither."""
    shades = memo.steady("shades", memo("pooled", _pooled, *(each.shades for each in grounds)), _is_same)
    sight, seen = memo("sight", _sight, shades)
    return sight, memo.steady("seen", seen, _is_same)


def _is_same(one: Raster, other: Raster) -> bool:
    return one.box == other.box and bool((one.cells == other.cells).all())


def group_of(rules: RuleSet, kind: str) -> str:
    return rules.tables.areas[kind].group if kind in rules.tables.areas else "flammable"


def under_the_roofs(relief: Relief | None, volume: Volume) -> Raster:
    """Whoever sees the floor of a room does not see what is on its roof."""
    if not (relief and relief.roof) or volume.low is None:
        return volume.mask
    return volume.where((volume.low < relief.roof_height) | ~relief.roofed.within(volume.mask.box).cells).mask


@lru_cache(maxsize=4)
def _by_kind(
    rules: RuleSet, relief: Relief | None, shroud: Shroud, areas: tuple[MappedArea, ...]
) -> dict[str, Raster]:
    """The squares of each kind of area that can be seen at all, in order. Every seat shares them."""
    flammables, masks = rules.tables.flammables, dict[str, list[Raster]]()
    for mapped in areas:
        kind = mapped.area.kind
        if kind and not (kind in flammables and flammables[kind].gas) and kind not in rules.params.silencing:
            masks.setdefault(kind, []).append(under_the_roofs(relief, mapped.volume))
    return {kind: shroud.cut_from(union(masks[kind])) for kind in sorted(masks)}


def _areas(
    snapshot: Snapshot, grounds: Sequence[VisibleGround], seen: Raster, kinds: dict[str, Raster]
) -> list[SeenArea]:
    facts, rules, box = snapshot.facts, snapshot.rules, grown(seen.box, 1)
    masks = {kind: whole.within(part) for kind, whole in kinds.items() if (part := overlap(whole.box, box))}
    with_edges = seen
    if obscuring := [mask for kind, mask in masks.items() if kind in rules.tables.areas]:
        areas = union(obscuring)
        with_edges = union(
            [seen, *(near_edges(facts, rules, each.creature, each.seen, areas) for each in grounds)]
        )
    found: list[SeenArea] = []
    for kind, mask in masks.items():
        showing = with_edges if kind in rules.tables.areas else seen
        if (shown := mask._replace(cells=mask.cells & showing.within(mask.box).cells).cropped()).cells.size:
            found.append({"kind": kind, "group": group_of(rules, kind), "squares": shown})
    return found


def areas_seen(
    memo: Memo, snapshot: Snapshot, grounds: Sequence[VisibleGround], seen: Raster
) -> list[SeenArea]:
    facts, lighting = snapshot.facts, snapshot.facts.lighting
    if not facts.mapped_areas:
        return []
    kinds = memo("kinds", _by_kind, snapshot.rules, facts.layout.relief, facts.shroud, facts.mapped_areas)
    lit_by = facts.layout, lighting.sky, lighting.fixed.strongest, lighting.carried.strongest
    return memo("areas", lambda *_: _areas(snapshot, grounds, seen, kinds), kinds, *lit_by, *grounds)


def items_on_floor(txn: Transaction, items: Iterable[Item]) -> list[SeenItem]:
    """How these items look to anyone, in order of where they lie."""
    found: list[SeenItem] = []
    for item in items:
        beam = txn.rules.beam(item)
        color = beam.color if beam and item.lit else None
        if item.point:
            found.append({"kind": item.kind, "point": item.point, "light": bool(beam), "color": color})
    return sorted(found, key=lambda item: (item["point"], item["kind"], item["color"] or ""))


def ashes_on(txn: Transaction, floor: str) -> list[Square]:
    return [divmod(key, 1 << 10) for key in txn.world.ashes[floor]]


def _ash_squares(ashes: Mapping[int, int]) -> NDArray[np.int64]:
    return np.column_stack(np.divmod(np.array(sorted(ashes), np.int64), 1 << 10))


def _those_seen(squares: NDArray[np.int64], seen: Raster) -> list[Square]:
    return list(zip(*squares[seen.sample(squares)].T.tolist(), strict=True))


def ashes_seen(memo: Memo, txn: Transaction, floor: str, seen: Raster) -> list[Square]:
    if not txn.world.ashes[floor]:
        return []
    return memo("ashes", _those_seen, txn.world.ashes.derived(floor, _ash_squares), seen)


def fires_seen(memo: Memo, snapshot: Snapshot, seen: Raster) -> list[Square]:
    if not (burning := snapshot.facts.lighting.burning).cells.size:
        return []
    return memo("fires", lambda *_: _those_seen(burning.squares(), seen), burning, seen)


def _outdoors(roofs: Roofs, seen: Raster) -> Raster | None:
    mask = (roofs.labels.within(seen.box).cells == OUTDOORS) & seen.cells
    return seen._replace(cells=mask) if mask.any() else None


def outdoors_seen(memo: Memo, snapshot: Snapshot, seen: Raster) -> Raster | None:
    """Which of the seen squares lie under the sky, if any does."""
    if not (snapshot.scene.floor.sky or snapshot.scene.floor.weather):
        return None
    return memo("outdoors", _outdoors, snapshot.facts.lighting.sky.roofs, seen)
