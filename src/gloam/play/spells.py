"""Spells of light and darkness that end each other (V4)."""

from collections.abc import Iterator

from gloam.facts.light.carried_and_fixed import Source
from gloam.facts.light.source import light_of
from gloam.facts.obscurement.areas import MappedArea
from gloam.geometry.raster import overlap
from gloam.play.play import Play
from gloam.play.stage import Stage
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


def dispel(play: Play, stage: Stage) -> None:
    rules, floor = stage.rules, stage.scene.floor.name
    for mapped in stage.facts.lighting.darknesses:
        darkness = rules.tables.areas[mapped.area.kind or ""]
        if darkness.level is None or not mapped.mask.cells.any():
            continue
        for source, item in _overlapping(stage, mapped):
            light = rules.light_row(item)
            one, other = name_area(mapped, mapped.area.at or source.square), name_source(source)
            if light.ends_darkness is not None and darkness.level <= light.ends_darkness:
                play.world.areas.put(floor, {mapped.area.id: None})
                play.tell(None, "dispelled", None, sentence(f"{other} ends {one}."), rule="V4")
                break
            if darkness.ends_light is not None and (light.level or 0) <= darkness.ends_light:
                _end(play, floor, source, item)
                play.tell(None, "dispelled", None, sentence(f"{one} ends {other}."), rule="V4")


def _end(play: Play, floor: str, source: Source, item: Item) -> None:
    if not source.bearer:
        play.world.items.put(floor, {item.id: None})
        return
    bearer = play.creature(source.bearer.id)
    holds, stowed = (
        tuple(each for each in items if each.id != item.id) for items in (bearer.holds, bearer.stowed)
    )
    play.update(bearer, holds=holds, stowed=stowed)
