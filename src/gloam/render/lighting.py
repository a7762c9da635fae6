"""Light on the picture. The rules say how bright each square is, and real shadows give it its shape."""

import numpy as np
from PIL import Image, ImageChops, ImageDraw

from gloam.facts.facts import Facts
from gloam.facts.shining import reach_of
from gloam.geometry.raster import Raster, overlap
from gloam.render.chart import Chart
from gloam.render.palette import RGB, SKY
from gloam.render.pen import image_of
from gloam.render.spaces import Field, Spaces

_NIGHT, _MADE_OUT, _REMEMBERED = (52, 60, 92), (116, 120, 128), (54, 55, 62)
"""What white becomes with no light: for the GM, for a player who makes it out anyway, and in memory."""
_MODELLING = 0.3
"""How much of a lit square's brightness goes by how squarely a source shines on it."""
_SPILL = 0.2
"""How bright the rays are that graze a square which the rules leave in shadow. Dim light is 0.5."""


def light_up(picture: Image.Image, chart: Chart, spaces: Spaces, facts: Facts | None) -> Image.Image:
    """`facts` are the GM's alone, since a shadow's outline would betray the wall that casts it."""
    light = chart.light.within(spaces.box)
    levels = (light.cells.astype(np.float32) - 1).clip(0) / 100
    level = spaces.soft(light._replace(cells=levels))
    tints = _tints(chart.colors.within(spaces.box).cells, levels)
    if facts and spaces.fineness > 1:
        direct = spaces.blurred(_direct(facts, spaces), 0.1)
        background = np.minimum(level, spaces.soft(Raster(0, 0, facts.lighting.sky.background)) / 100)
        level = np.maximum(
            level * (1 - _MODELLING * (1 - direct)) + _SPILL * direct * (1 - level), background
        )
    # Tints are spread by weight, so that an unlit square lends its neighbours no colour.
    weights = levels + 0.01
    total = spaces.soft(light._replace(cells=weights))
    bands = [
        image_of(spaces.soft(light._replace(cells=tint * weights)) / total, picture.size) for tint in tints
    ]
    lit = ImageChops.multiply(picture, Image.merge("RGB", bands))
    grey = picture.convert("L")
    night = Image.blend(_toned(grey, _NIGHT), picture.point([v * 0.36 for v in range(256)] * 3), 0.25)
    lit = Image.composite(lit, night, image_of(level, picture.size))
    for squares, tone in () if facts else ((light.cells == 1, _MADE_OUT), (light.cells == 0, _REMEMBERED)):
        mask = image_of(spaces.soft(light._replace(cells=squares), blur=0.22), picture.size)
        lit.paste(_toned(grey, tone), mask=mask)
    return lit


def _toned(grey: Image.Image, white: RGB) -> Image.Image:
    """In one colour, with the darkest tones lifted so that dark art can still be read."""
    return Image.merge("RGB", [grey.point([top * (v / 255) ** 0.62 for v in range(256)]) for top in white])


def _tints(colors: np.ndarray, levels: Field) -> list[Field]:
    """The red, green and blue of each square's light. The sky's is blue when faint and white by day."""
    tints = []
    for shift, sky in zip((16, 8, 0), SKY, strict=True):
        source = 0.3 + 0.7 * (colors >> shift & 255) / 255
        tints.append(np.where(colors > 0, source, sky / 255 + (1 - sky / 255) * levels**3).astype(np.float32))
    return tints


def _direct(facts: Facts, spaces: Spaces) -> Field:
    """From 0 to 1, how strongly some source shines straight on each cell."""
    fine, (left, top, width, height) = spaces.fineness, spaces.box
    direct = np.zeros((width * fine, height * fine), np.float32)
    walls = facts.layout.walls("light")
    # One polygon for each burning square would add little to their own flames.
    for shine in {source.shine for source in facts.lighting.sources if source.item}:
        reach = reach_of(shine, facts.layout, facts.lighting.darkness)
        if not (box := overlap(reach.box, spaces.box)):
            continue
        x, y, across, down = box
        size, radius = (across * fine, down * fine), shine.beam.rings[-1][0] + shine.size
        rays = image_of(reach.part(box) / 100, size)
        if not shine.through_walls:
            seen = Image.new("L", size)
            corners = (walls.polygon(shine.centre, 1.5 * radius) - (x, y)) * fine
            if len(corners) > 2:
                ImageDraw.Draw(seen).polygon(corners.ravel().tolist(), 255)
            rays = ImageChops.multiply(rays, seen)
        dx = (np.arange(size[0], dtype=np.float32) + 0.5) / fine + (x - shine.centre[0])
        dy = (np.arange(size[1], dtype=np.float32) + 0.5) / fine + (y - shine.centre[1])
        falloff = 1 / (1 + 2.2 * (dx[:, None] ** 2 + dy**2) / radius**2)
        part = direct[(x - left) * fine :, (y - top) * fine :][: size[0], : size[1]]
        np.maximum(part, np.asarray(rays).T * falloff / 255, out=part)
    return direct
