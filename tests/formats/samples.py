"""Small files in each format, made on the spot."""

import io
import json

from PIL import Image

from gloam.formats import read_upload


def picture(width=40, height=30, kind="PNG", color="tan", **options):
    data = io.BytesIO()
    Image.new("RGB", (width, height), color).save(data, kind, **options)
    return data.getvalue()


def read(document, name="map.json", **options):
    text = document if isinstance(document, str) else json.dumps(document)
    return read_upload(name, text.encode(), **options)


def first(document, **options):
    return read(document, **options).scenes[0]


def notes(setup):
    return " ".join(setup.notes)


def xy(x, y):
    return {"x": x, "y": y}


def line(*points):
    return [xy(*point) for point in points]


def uvtt(*walls, size=(10, 10), origin=(0, 0), **keys):
    resolution = {"map_origin": xy(*origin), "map_size": xy(*size), "pixels_per_grid": 4}
    return {"format": 0.3, "resolution": resolution, "line_of_sight": [line(*wall) for wall in walls], **keys}


def foundry(**keys):
    """10 x 10 squares of 100 pixels, with no padding."""
    grid = {"size": 100, "type": 1, "distance": 5, "units": "ft"}
    return {"name": "Crypt", "width": 1000, "height": 1000, "padding": 0, "grid": grid, "walls": [], **keys}
