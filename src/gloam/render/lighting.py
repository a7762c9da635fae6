"""Light on the picture. The rules say how bright each square is, and real shadows give it its shape."""

from typing import Any

import numpy as np
from PIL import Image, ImageChops, ImageDraw

from gloam.facts.facts import Facts
from gloam.facts.light.source import reach_of
from gloam.geometry.raster import Raster, overlap
from gloam.render.fine_grid import Field, FineGrid
from gloam.render.layers import MapLayers
from gloam.render.looks import RGB, SKY
from gloam.render.pen import image_of

_NIGHT, _MADE_OUT, _REMEMBERED = (52, 60, 92), (116, 120, 128), (54, 55, 62)
"""What white becomes with no light: for the GM, for a player who makes it out anyway, and in memory."""
_MODELLING = 0.3
"""How much of a lit square's brightness goes by how squarely a source shines on it."""
_MOST_FLAMES = 100
"""A sample of a great fire's squares casts much the same shadows as all of them."""
_SPILL = 0.2
"""How bright the rays are that graze a square which the rules leave in shadow. Dim light is 0.5."""


def light_up(picture: Image.Image, layers: MapLayers, grid: FineGrid, facts: Facts | None) -> Image.Image:
    """`facts` are the GM's alone, since a shadow's outline would betray the wall that casts it."""
    light = layers.light.within(grid.box)
    levels = (light.cells.astype(np.float32) - 1).clip(0) / 100
    level = grid.soft(light._replace(cells=levels))
    tints = _tints(layers.colors.within(grid.box), levels, grid)
    if facts and grid.fineness > 1:
        direct = grid.blurred(_shine(facts, grid, tints), 0.1)
        background = np.minimum(level, grid.soft(Raster(0, 0, facts.lighting.sky.background)) / 100)
        level = level * (1 - _MODELLING * (1 - direct)) + _SPILL * direct * (1 - level)
        level = np.maximum(level, background)
        tints += (1 - tints) * 0.8 * background**3  # A torch hardly colours daylight.
    lit = ImageChops.multiply(picture, Image.merge("RGB", [image_of(tint, picture.size) for tint in tints]))
    grey = picture.convert("L")
    night = Image.blend(_toned(grey, _NIGHT), picture.point([v * 0.46 for v in range(256)] * 3), 0.25)
    lit = Image.composite(lit, night, image_of(level, picture.size))
    for squares, tone in () if facts else ((light.cells == 1, _MADE_OUT), (light.cells == 0, _REMEMBERED)):
        mask = image_of(grid.soft(light._replace(cells=squares), blur=0.22), picture.size)
        lit.paste(_toned(grey, tone), mask=mask)
    return lit


def _toned(grey: Image.Image, white: RGB) -> Image.Image:
    """In one colour, with the darkest tones lifted so that dark art can still be read."""
    return Image.merge("RGB", [grey.point([top * (v / 255) ** 0.62 for v in range(256)]) for top in white])


def _tint_of(colors: Any) -> Field:
    """The red, green and blue of light from sources of these colours, which the eye sees as paler."""
    return np.array([0.34 + 0.66 * (colors >> shift & 255) / 255 for shift in (16, 8, 0)], np.float32)


def _tints(colors: Raster, levels: Field, grid: FineGrid) -> Field:
    """The colour of each cell's light. The sky's is blue when faint, and white by day."""
    sky = np.array(SKY, np.float32)[:, None, None] / 255
    tints = np.where(colors.cells > 0, _tint_of(colors.cells), sky + (1 - sky) * levels**3)
    # A square has only its strongest source's colour, so colours would lie in blocks unless mixed widely.
    # They are mixed by weight, so that an unlit square lends its neighbours none.
    weights = levels**2 + 0.01
    total = grid.mixed_widely(colors._replace(cells=weights))
    mixes = (grid.mixed_widely(colors._replace(cells=tint * weights)) / total for tint in tints)
    return np.array([grid.soft(colors._replace(cells=mix)) for mix in mixes])


def _shine(facts: Facts, grid: FineGrid, tints: Field) -> Field:
    """From 0 to 1, how strongly some source shines straight on each cell. Their colours go into `tints`."""
    fine, (left, top, width, height) = grid.fineness, grid.box
    direct = np.zeros((width * fine, height * fine), np.float32)
    weights = np.full_like(direct, 0.04)
    tints *= weights
    lamps = [source.emitter for source in facts.lighting.sources if source.item]
    flames = [source.emitter for source in facts.lighting.sources if not source.item]
    for emitter in [*lamps, *flames[:: len(flames) // _MOST_FLAMES + 1]]:
        reach = reach_of(emitter, facts.layout, facts.lighting.darkness)
        if not (box := overlap(reach.box, grid.box)):
            continue
        x, y, across, down = box
        size, radius = (across * fine, down * fine), emitter.beam.rings[-1][0] + emitter.size
        rays = image_of(reach.part(box) / 100, size)
        if not emitter.through_walls:
            seen = Image.new("L", size)
            walls = facts.layout.walls("light", emitter.centre)
            corners = (walls.polygon(emitter.centre, 1.5 * radius) - (x, y)) * fine - 0.5
            if len(corners) > 2:
                ImageDraw.Draw(seen).polygon(corners.ravel().tolist(), 255)
            rays = ImageChops.multiply(rays, seen)
        dx = (np.arange(size[0], dtype=np.float32) + 0.5) / fine + (x - emitter.centre[0])
        dy = (np.arange(size[1], dtype=np.float32) + 0.5) / fine + (y - emitter.centre[1])
        falloff = 1 / (1 + 2.2 * (dx[:, None] ** 2 + dy**2) / radius**2)
        strength = np.asarray(rays).T * falloff / 255
        i, j = (x - left) * fine, (y - top) * fine
        part = slice(i, i + size[0]), slice(j, j + size[1])
        np.maximum(direct[part], strength, out=direct[part])
        weight = strength**2 * falloff
        weights[part] += weight
        tints[:, *part] += _tint_of(int(emitter.beam.color[1:], 16))[:, None, None] * weight
    tints /= weights
    return direct
