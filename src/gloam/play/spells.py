"""Spells of light and darkness that end each other (V4)."""

from collections.abc import Iterator

from gloam.facts.light.carried_and_fixed import Source
from gloam.facts.light.source import light_of
from gloam.facts.obscurement.areas import MappedArea
from gloam.geometry.raster import overlap
from gloam.play.stage import Stage
from gloam.play.transaction import Transaction
from gloam.rulings.names import name_area, name_source
from gloam.scene import Item
from gloam.text import sentence


def _overlapping(stage: Stage, mapped: MappedArea) -> Iterator[tuple[Source, Item]]:
    for source in stage.facts.lighting.sources:
        item, box = source.item, mapped.mask.box
        if item and stage.rules.light_row(item).level is not None and overlap(source.emitter.box, box):
            light = light_of(source.emitter, stage.facts.layout, None)
            if light.within(box).cells[mapped.mask.cells].any():
                yield source, item


def dispel(txn: Transaction, stage: Stage) -> bool:
    """End the first spell that another overpowers, and say whether there was one."""
    rules, floor = stage.rules, stage.scene.floor.name
    for mapped in stage.facts.lighting.darknesses:
        darkness = rules.tables.areas[mapped.area.kind or ""]
        if darkness.level is None or not mapped.mask.cells.any():
            continue
        for source, item in _overlapping(stage, mapped):
            light = rules.light_row(item)
            one, other = name_area(mapped, mapped.area.at or source.square), name_source(source)
            if light.ends_darkness is not None and darkness.level <= light.ends_darkness:
                txn.world.areas.put(floor, {mapped.area.id: None})
                txn.tell(None, "dispelled", None, sentence(f"{other} ends {one}."), rule="V4")
                return True
            if darkness.ends_light is not None and (light.level or 0) <= darkness.ends_light:
                _end(txn, floor, source, item)
                txn.tell(None, "dispelled", None, sentence(f"{one} ends {other}."), rule="V4")
                return True
    return False


def _end(txn: Transaction, floor: str, source: Source, item: Item) -> None:
    if not source.bearer:
        txn.world.items.put(floor, {item.id: None})
        return
    bearer = txn.creature(source.bearer.id)
    holds, stowed = (
        tuple(each for each in items if each.id != item.id) for items in (bearer.holds, bearer.stowed)
    )
    txn.update(bearer, holds=holds, stowed=stowed)
    if bearer.has_player:
        txn.tell(bearer, "dispelled", bearer.name, f"The magic of {bearer.name}'s {item.title} ends.")
