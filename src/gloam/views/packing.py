"""Rasters as JSON: plain, with bytes for each square, or packed, so that size follows detail and not area."""

import base64
from functools import lru_cache

import numpy as np
from typing_extensions import TypedDict

from gloam.geometry.raster import Raster
from gloam.geometry.repeats import runs

Runs = list[list[int]]
"""Each column of a box, from the left: a value, how many squares have it from the top down, and so on."""


class RasterJson(TypedDict):
    """A box, and its squares. Each column is a value, how many squares down have it, and so on."""

    x: int
    y: int
    width: int
    height: int
    cells: Runs


def bytes_of(raster: Raster) -> str:
    return base64.b64encode(raster.cells.astype(np.uint8).tobytes()).decode()


def colors_of(raster: Raster) -> str:
    channels = [(raster.cells >> shift).astype(np.uint8) for shift in (16, 8, 0)]
    return bytes_of(raster._replace(cells=np.dstack(channels)))


@lru_cache(maxsize=1 << 13)
def _column(numbers: bytes) -> list[int]:
    """Most are as they were a move ago, or as another seat has them, and so are one list."""
    return memoryview(numbers).cast("q").tolist()


def runs_of(raster: Raster) -> Runs:
    if not raster.cells.size:
        return []
    numbers, edges = runs(raster.cells)
    places = (edges * numbers.itemsize).tolist()
    return list(map(_column, map(numbers.tobytes().__getitem__, map(slice, places, places[1:]))))


def encode_raster(raster: Raster) -> RasterJson:
    x, y, width, height = raster.box
    return {"x": x, "y": y, "width": width, "height": height, "cells": runs_of(raster)}
