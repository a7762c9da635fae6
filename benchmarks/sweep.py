"""What one point or creature sees and where it can walk, beside tcod and CGAL where they do the same job."""

from collections.abc import Callable, Sequence
from importlib.util import find_spec
from typing import Any

import numpy as np
import shapely

from benchmarks.maps import Map
from benchmarks.timing import Row, best_of
from gloam.geometry import Walls
from gloam.geometry.rooms import Rooms
from gloam.geometry.sight.fields import field_of_view
from gloam.geometry.sight.patches import patches, seen_patches
from gloam.geometry.walking import distances, path

RADIUS = 12
CELLS_A_SQUARE = 4
MOST_WALLS_FOR_CGAL = 10_000


def run(battle_map: Map) -> list[Row]:
    rng = np.random.default_rng(0)
    walls = Walls(battle_map.all_segments, size=battle_map.size)
    squares = [tuple(square) for square in rng.choice(battle_map.open_squares, 200).tolist()]
    points = [(x + 0.5, y + 0.5) for x, y in squares]
    views = [([square], field_of_view(walls, [square])) for square in squares]
    shown = np.concatenate([seen_patches(walls, *view) for view in views[:10]])
    trips = list(zip(squares[:20], squares[20:40], strict=True))
    rows = [
        Row(
            f"squares, radius {RADIUS}",
            _each(lambda point: walls.squares(point, RADIUS), points),
            "tcod",
            _tcod_seconds(battle_map, points) if find_spec("tcod") else None,
        ),
        Row("polygon", _each(walls.polygon, points)),
        Row("field of view", _each(lambda square: field_of_view(walls, [square]), squares)),
        Row("listing the patches seen", _each(lambda view: seen_patches(walls, *view), views)),
        Row("one patch's shape", best_of(lambda: patches(walls, shown)) / max(len(shown), 1)),
        Row("walking distances to 10 squares", _each(lambda square: distances(walls, [square], 10), squares)),
        Row("a path between any two squares", _each(lambda trip: path(walls, *trip), trips)),
        Row("rooms", best_of(lambda: Rooms(walls), least_runs=1)),
    ]
    if len(walls.segments) <= MOST_WALLS_FOR_CGAL:
        cgal = _cgal_seconds(walls, points) if find_spec("pyvispoly") else None
        rows[1] = rows[1]._replace(peer="pyvispoly", peer_seconds=cgal)
    return rows


def _each(job: Callable[[Any], object], cases: Sequence[Any]) -> float:
    """The mean time of one case. They take turns, so that no branch or cache is trained on a single one."""

    def run_all() -> None:
        for case in cases:
            job(case)

    return best_of(run_all) / len(cases)


def _tcod_seconds(battle_map: Map, points: list[tuple[float, float]]) -> float:
    """Shadowcasting on the cells that the radius reaches. Drawing the walls as cells is not timed."""
    import tcod.constants
    import tcod.map

    reach = RADIUS * CELLS_A_SQUARE
    lines = shapely.linestrings(battle_map.all_segments.reshape(-1, 2, 2) * CELLS_A_SQUARE)
    clear = np.ones(np.multiply(battle_map.size, CELLS_A_SQUARE) + 2 * reach + 1, bool)
    clear[*(shapely.get_coordinates(shapely.segmentize(lines, 0.5)).astype(int) + reach).T] = False
    cells = (np.array(points) * CELLS_A_SQUARE).astype(int).tolist()
    windows = [clear[x : x + 2 * reach + 1, y : y + 2 * reach + 1] for x, y in cells]
    method = tcod.constants.FOV_SHADOW
    return _each(lambda window: tcod.map.compute_fov(window, (reach, reach), reach, True, method), windows)


def _cgal_seconds(walls: Walls, points: list[tuple[float, float]]) -> float:
    """CGAL takes a polygon with holes: the floor round the eye. Building that is not timed."""
    import pyvispoly

    lines = shapely.linestrings(walls.segments.reshape(-1, 2, 2))
    frame = shapely.box(0, 0, *walls.size)
    faces = shapely.get_parts(shapely.polygonize([shapely.union_all([*lines, frame.boundary])]))
    seconds = []
    for point in points[:12]:
        (face,) = faces[shapely.intersects_xy(faces, *point)][:1]
        loose = lines[shapely.relate_pattern(lines, face, "T********")]
        thick = shapely.union_all(shapely.buffer(loose, 1e-3, cap_style="square"))
        parts = shapely.get_parts(shapely.orient_polygons(face.difference(thick)))
        floor = parts[shapely.distance(parts, shapely.Point(point)).argmin()]
        rings = [[pyvispoly.Point(*at) for at in ring.coords[:-1]] for ring in shapely.get_rings(floor)]
        cgal = pyvispoly.VisibilityPolygonCalculator(pyvispoly.PolygonWithHoles(rings[0], rings[1:]))
        eye = pyvispoly.Point(*point)
        if floor.contains(shapely.Point(point)):
            seconds.append(best_of(lambda c=cgal, e=eye: c.compute_visibility_polygon(e), budget_seconds=0))
    return float(np.mean(seconds))
