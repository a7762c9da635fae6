"""A floor's light as shapes to draw. They outline unseen walls, so they are for the GM alone."""

import base64
import math
from typing import Any

import numpy as np

from gloam.facts.layout import Layout
from gloam.facts.light.source import Emitter
from gloam.geometry.raster import Raster


def raster_view(raster: Raster) -> dict[str, Any]:
    """A box, with one byte for each of its squares in base64, indexed [x, y]."""
    x, y, width, height = raster.box
    cells = base64.b64encode(raster.cells.astype(np.uint8).tobytes()).decode()
    return {"x": x, "y": y, "width": width, "height": height, "cells": cells}


def light_view(emitter: Emitter, ruled: Raster, layout: Layout) -> dict[str, Any]:
    """One source, with the outline of all that it shines on. `ruled` is its light by the rules."""
    lessened, beam = layout.physics.sums_light, emitter.beam
    margin = emitter.size / 2
    outline = None
    if not emitter.through_walls:
        # Where openings only lessen light (P2), the light channel counts even the open ones as walls.
        walls = layout.walls("sight" if lessened else "light", emitter.centre)
        outline = (
            walls.polygon(emitter.centre, beam.rings[-1][0] * math.sqrt(2) + margin + 1)
            .round(2)
            .ravel()
            .tolist()
        )
    return {
        "centre": list(emitter.centre),
        "rings": [[reach + margin, light] for reach, light in beam.rings],
        "color": beam.color,
        "cone_degrees": beam.cone_degrees,
        "facing_degrees": emitter.facing_degrees,
        "outline": outline,
        "ruled": raster_view(ruled._replace(cells=ruled.cells >> 24)),
    }
