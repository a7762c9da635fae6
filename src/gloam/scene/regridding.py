"""Moving a floor's contents onto another grid, so that each thing stays where it was on the map."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from gloam.errors import RefusedError
from gloam.geometry.raster import Box, Raster, grown, overlap
from gloam.scene.barriers import Barrier
from gloam.scene.features import Feature
from gloam.scene.floor import Scene
from gloam.scene.shrouding import with_shroud
from gloam.scene.squares import Point, Square, centre_of, square_of
from gloam.scene.things import Area, Creature, Item

_NEARBY = 6
"""How many squares a creature is moved at most to keep it on its own side of the walls."""
_HAIR = 1e-6


@dataclass(frozen=True)
class Regridding:
    """A point (x, y) of the old grid is at (x, y) × `scale` + `shift` on the new one."""

    scale: Point
    shift: Point
    size: tuple[int, int]
    """Of the new floor."""
    ranges: float = 1
    """What the map's own ranges are multiplied by: those that count its cells, and not a rule set's feet."""

    def scene(self, scene: Scene) -> Scene:
        floor, picture = scene.floor, scene.floor.picture
        if picture:
            x, y = self.point((picture.x, picture.y))
            width, height = picture.width * self.scale[0], picture.height * self.scale[1]
            picture = replace(picture, x=x, y=y, width=width, height=height)
        solids, barriers = self.boxes(floor.solids), tuple(map(self._barrier, scene.barriers))
        moved = replace(floor, width=self.size[0], height=self.size[1], solids=solids, picture=picture)
        return Scene(
            with_shroud(moved, self._overlapping(floor.shrouded, floor.box), self.boxes(floor.shown)),
            barriers,
            tuple(map(self._item, scene.items)),
            tuple(map(self._area, scene.areas)),
            self._creatures(scene, solids, barriers),
            features=tuple(map(self.feature, scene.features)),
        )

    def point(self, point: Point) -> Point:
        x, y = (round(point[axis] * self.scale[axis] + self.shift[axis], 9) for axis in (0, 1))
        return x, y

    def boxes(self, boxes: tuple[Box, ...]) -> tuple[Box, ...]:
        """The squares whose middles lie in the boxes, and those that hold the middle of an old square.

        The second kind keeps a thin line of rock whole on a coarser grid.
        """
        if not boxes:
            return ()
        old = Raster.of_boxes(boxes)
        middles = np.indices(self.size).reshape(2, -1).T + 0.5
        cells = old.sample(np.floor((middles - self.shift) / self.scale).astype(int)).reshape(self.size)
        holders = np.floor((old.squares() + 0.5) * self.scale + self.shift).astype(int)
        x, y = holders[((holders >= 0) & (holders < self.size)).all(axis=1)].T
        cells[x, y] = True
        return Raster(0, 0, cells).boxes()

    def _overlapping(self, boxes: tuple[Box, ...], ground: Box) -> Iterator[Box]:
        """All the squares that have any part in the boxes. A box at the ground's edge runs on past it."""
        for x, y, width, height in boxes:
            first = np.floor(np.add(self.point((x, y)), _HAIR)) * np.not_equal((x, y), 0)
            last = np.ceil(np.subtract(self.point((x + width, y + height)), _HAIR))
            last = np.where(np.equal((x + width, y + height), ground[2:]), self.size, last)
            left, top, across, down = np.array([*first, *last - first], int).tolist()
            yield left, top, across, down

    def feature(self, feature: Feature) -> Feature:
        return replace(feature, at=self.square(feature.at))

    def square(self, square: Square, size: int = 1) -> Square:
        """Where the top-left square goes, of something whose middle is to stay in place."""
        middle = self.point((square[0] + size / 2, square[1] + size / 2))
        x, y = square_of((middle[0] - (size - 1) / 2, middle[1] - (size - 1) / 2))
        return max(min(x, self.size[0] - size), 0), max(min(y, self.size[1] - size), 0)

    def _range(self, squares: float | None) -> float | None:
        return squares and squares * self.ranges

    def _barrier(self, barrier: Barrier) -> Barrier:
        return replace(
            barrier,
            points=tuple(map(self.point, barrier.points)),
            sight_distance=self._range(barrier.sight_distance),
            light_distance=self._range(barrier.light_distance),
        )

    def _item(self, item: Item) -> Item:
        # A torch keeps its radii, and a light that came with the map has no kind.
        if item.kind == Item().kind:
            item = replace(item, bright=self._range(item.bright), dim=self._range(item.dim))
        return replace(item, point=item.point and self.point(item.point))

    def _area(self, area: Area) -> Area:
        boxes = area.boxes and (self.boxes(area.boxes) or ((*self.square(area.boxes[0][:2]), 1, 1),))
        polygon = tuple(map(self.point, area.polygon))
        return replace(area, boxes=boxes, polygon=polygon, at=area.at and self.square(area.at))

    def _creatures(
        self, scene: Scene, solids: tuple[Box, ...], barriers: Sequence[Barrier]
    ) -> tuple[Creature, ...]:
        """Each in free space of its own, as near as can be to where it stood. The largest choose first."""
        if not scene.creatures:
            return ()
        import shapely

        rock = [
            shapely.box(*self.point((x, y)), *self.point((x + width, y + height)))
            for x, y, width, height in scene.floor.solids
        ]
        walls = [shapely.LineString(b.points) for b in barriers if b.blocks_movement and not b.open]
        obstacles = shapely.STRtree([*rock, *walls])
        solid, moved = Raster.of_boxes(solids).within((0, 0, *self.size)), list(scene.creatures)
        taken = {span: solid._replace(cells=solid.cells.copy()) for span in set(map(_span, moved))}
        for index, creature in sorted(enumerate(scene.creatures), key=lambda entry: -entry[1].size):
            at = self.square(creature.at, creature.size)
            if not creature.offstage:
                feet, head = _span(creature)
                at = self._free_square(creature, at, taken[feet, head], obstacles)
                for (low, high), squares in taken.items():
                    squares.part((*at, creature.size, creature.size))[:] |= low < head and feet < high
            moved[index] = replace(creature, at=at)
        return tuple(moved)

    def _free_square(self, creature: Creature, wanted: Square, taken: Raster, obstacles: Any) -> Square:
        import shapely

        size = creature.size
        stood = self.point((creature.at[0] + size / 2, creature.at[1] + size / 2))

        def is_clear(square: Square, *also: Point) -> bool:
            left, top = centre_of(square)
            space = [(left + i * (size - 1), top + j * (size - 1)) for i in (0, 1) for j in (0, 1)]
            return not len(obstacles.query(shapely.MultiPoint([*also, *space]).convex_hull, "intersects"))

        for square in _free_near(wanted, size, taken, grown((*wanted, size, size), _NEARBY)):
            if is_clear(square, stood):
                return square
        for square in _free_near(wanted, size, taken, taken.box):
            if is_clear(square):
                return square
        raise RefusedError(f"That grid leaves no room for {creature.name}. Choose smaller squares.")


def _span(creature: Creature) -> tuple[float, float]:
    """The altitudes that it fills. Two whose spans are apart may share a square."""
    return creature.altitude, creature.altitude + creature.size


def _free_near(wanted: Square, size: int, taken: Raster, within: Box) -> Iterator[Square]:
    """The top-left squares at which a creature of this size has room in a box, the nearest first."""
    box = overlap(within, taken.box)
    if not box or size > min(box[2:]):
        return
    spaces = np.lib.stride_tricks.sliding_window_view(taken.part(box), (size, size))
    free = Raster(box[0], box[1], np.logical_not(spaces.any(axis=(2, 3)))).squares()
    for index in np.argsort(np.square(free - wanted).sum(axis=1), kind="stable"):
        x, y = free[index].tolist()
        yield x, y
