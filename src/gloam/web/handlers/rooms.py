"""Lighting one room differently from the rest of its floor."""

from dataclasses import replace
from typing import Any, Literal

from gloam.errors import RefusedError
from gloam.facts.light.sky import Roofs
from gloam.geometry.raster import Raster
from gloam.play.actions.command import Name
from gloam.play.actions.settings import floor_value
from gloam.play.lookup import floor_named
from gloam.play.stage import Stage
from gloam.play.validation import check_on_map
from gloam.scene import Area, Square, square_name
from gloam.views.surroundings import Json
from gloam.web.handlers.playing import told
from gloam.web.handlers.registry import Caller, handler

_AREA_NAMES = {"ambient": "room's light", "shadows": "room's shadows"}


def _room_at(stage: Stage, square: Square) -> Raster:
    """All that no wall or opening parts from the square (L2)."""
    check_on_map((*square, 1, 1), stage.scene.floor, "")
    layout = stage.facts.layout
    if layout.is_solid(square):
        raise RefusedError(f"{square_name(square)} is solid. Click inside the room.")
    labels = Roofs(layout, ()).labels
    return labels._replace(cells=labels.cells == labels.at(*square))


def _says_nothing(area: Area) -> bool:
    return all(
        said is None for said in (area.kind, area.ambient, area.light, area.shadows, area.roof, area.burn_s)
    )


@handler(changes=True)
def light_room(
    caller: Caller, *, floor: Name, square: Square, key: Literal["ambient", "shadows"], value: Name | None
) -> list[Json]:
    """Give a square's room its own even light (L1) or shadows (L4), or with no value the floor's again."""
    with caller.game.reading() as txn:
        stage = txn.stages[floor_named(txn, floor).name]
        room = _room_at(stage, square)
        unset: dict[str, Any] = {key: None}
        # An area that also covers other rooms stays, since the new one is laid over it.
        earlier = [
            replace(mapped.area, **unset)
            for mapped in stage.facts.mapped_areas
            if getattr(mapped.area, key) is not None
            and mapped.mask.at(*square)
            and (mapped.area.name == _AREA_NAMES[key] or room.sample(mapped.mask.squares()).all())
        ]
        areas = [area for area in earlier if not _says_nothing(area)]
        remove = [area.id for area in earlier if _says_nothing(area)]
        if value is not None:
            areas.append(Area(name=_AREA_NAMES[key], boxes=room.boxes(), **{key: floor_value(key, value)}))
    if not (areas or remove):
        return []
    return told(caller.game.do({"action": "edit", "floor": floor, "areas": areas, "remove": remove}))
