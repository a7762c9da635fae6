"""Sources of light as shapes to draw: all of them for the GM, and for a player those that are in sight."""

from collections import Counter
from collections.abc import Collection

import numpy as np

from gloam.facts.light.blaze import Blaze
from gloam.facts.light.carried_and_fixed import Source
from gloam.facts.light.source import Emitter
from gloam.facts.rule_parameters import Beam, RuleParameters
from gloam.geometry.raster import Raster
from gloam.play.snapshot import Snapshot
from gloam.scene import Item
from gloam.views.types.player import LightSource


def source_of(emitter: Emitter, params: RuleParameters) -> LightSource:
    beam = emitter.beam
    source: LightSource = {
        "centre": emitter.centre,
        "size": emitter.size,
        "rings": list(beam.rings),
        "round": params.straight or params.alternating,
        "color": beam.color,
        "cone_degrees": beam.cone_degrees,
        "facing_degrees": emitter.facing_degrees if beam.cone_degrees else 0,
    }
    if params.alternating:
        source["alternating"] = True
    return source


def fires_drawn(burning: Raster, beam: Beam) -> Raster:
    """Enough of these fires to draw the light of all: those at an edge, and a few whose pools meet within."""
    cells, apart = np.pad(burning.cells, 1), max(int(beam.rings[0][0]), 1)
    within = cells[2:, 1:-1] & cells[:-2, 1:-1] & cells[1:-1, 2:] & cells[1:-1, :-2]
    within[-burning.x % apart :: apart, -burning.y % apart :: apart] = False
    return burning._replace(cells=burning.cells & ~within)


def blaze_drawn(blaze: Blaze | None) -> list[Source]:
    return blaze.sources(fires_drawn(blaze.squares, blaze.layout.params.fire)) if blaze else []


def sources_seen(
    snapshot: Snapshot, seen: Raster, items: Collection[Item], bearers: Collection[int]
) -> list[LightSource]:
    """The fires and `items` that are seen, and the lights in the hands of the creatures with these ids."""
    params, lighting = snapshot.facts.params, snapshot.facts.lighting
    emitters = [emitter for item in items for emitter in lighting.fixed.by_item.get(item.id, ())]
    emitters += (
        emitter
        for emitter, item, bearer in lighting.carried.sources
        if bearer and bearer.id in bearers and item in bearer.holds
    )
    if (burning := lighting.burning).cells.size:
        burning = burning._replace(cells=burning.cells & seen.within(burning.box).cells)
        emitters += (
            Emitter(x, y, 1, params.fire) for x, y in fires_drawn(burning, params.fire).squares().tolist()
        )
    found = [source_of(emitter, params) for emitter in emitters]
    count = Counter(source["centre"] for source in found)
    return sorted(found, key=lambda each: (each["centre"], count[each["centre"]] > 1 and repr(each)))
