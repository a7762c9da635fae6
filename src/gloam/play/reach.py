"""The squares that an attack or an effect can reach."""

import numpy as np

from gloam.geometry.raster import Raster
from gloam.play.transaction import Transaction
from gloam.scene import Square


def in_effect(txn: Transaction, floor: str, origins: list[Square], reach: int) -> Raster:
    """The squares within reach that have less than total cover from any of the origins."""
    layout = txn.stages[floor].facts.layout
    found = layout.reached_from("cover", np.array(origins), reach)
    return found._replace(cells=found.cells & ~layout.shape.solid.within(found.box).cells)
