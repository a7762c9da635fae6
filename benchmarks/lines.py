"""Building walls, corner lines, sight and shadows, beside Embree where it does the same job."""

from importlib.util import find_spec
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmarks.maps import Map
from benchmarks.timing import Row, best_of
from gloam.geometry import Raster, Walls

CORNERS = np.array([(0, 0), (1, 0), (0, 1), (1, 1)])


def run(battle_map: Map) -> list[Row]:
    rng = np.random.default_rng(0)
    segments, floor = battle_map.all_segments, battle_map.open_squares
    walls = Walls(segments, size=battle_map.size)
    crowds = [_crowd(rng, floor) for _ in range(5)]
    building = best_of(lambda: Walls(segments, size=battle_map.size))
    counting = np.mean(
        [best_of(lambda c=crowd: walls.blocked_lines(c), budget_seconds=0.05) for crowd in crowds]
    )
    peer_building = peer_counting = None
    if find_spec("embreex"):
        peer_building = best_of(_embree_builder(segments))
        scene = _embree_builder(segments)()
        peer_counting = np.mean([_embree_seconds(scene, crowd) for crowd in crowds])
    rows = [
        Row("building Walls", building, "Embree", peer_building),
        Row("blocked_lines, 100 creatures within 25 x 25", counting, "Embree", peer_counting),
    ]
    for name, squares in (("anywhere", rng.choice(floor, 100)), ("within 25 x 25", crowds[0])):
        a, b = squares.repeat(len(squares), axis=0), np.tile(squares, (len(squares), 1))
        rows.append(Row(f"sightlines, 10,000 pairs {name}", best_of(lambda a=a, b=b: walls.sightlines(a, b))))
    for radius in (5, 20):
        wanted = np.ones((2 * radius + 1, 2 * radius + 1), bool)
        lights = [
            (at, Raster(at[0] - radius, at[1] - radius, wanted)) for at in rng.choice(floor, 250).tolist()
        ]
        seconds = best_of(lambda lights=lights: [walls.unshadowed([at], box) for at, box in lights])
        rows.append(Row(f"unshadowed, 250 lights of radius {radius}", seconds))
    return rows


def _crowd(rng: np.random.Generator, floor: NDArray[np.int64]) -> NDArray[np.int64]:
    """100 open squares within 25 x 25, all different if there are that many."""
    near = floor[np.abs(floor - rng.choice(floor)).max(axis=1) <= 12]
    return rng.choice(near, 100, replace=len(near) < 100)


def _embree_builder(segments: NDArray[np.float64]) -> Any:
    """A function that builds Embree's scene, with each wall as two upright triangles made beforehand."""
    from embreex.mesh_construction import TriangleMesh
    from embreex.rtcore_scene import EmbreeScene

    triangles = np.empty((len(segments), 6, 3), np.float32)
    triangles[:, :, :2] = segments.reshape(-1, 2, 2)[:, [0, 1, 1, 0, 1, 0]]
    triangles[:, :, 2] = [-1, -1, 1, -1, 1, 1]
    ray = np.ones((1, 3), np.float32)

    def build() -> Any:
        scene = EmbreeScene()
        TriangleMesh(scene, triangles.reshape(-1, 3, 3))
        scene.run(ray, ray, query="OCCLUDED")  # Embree builds its tree on the first query.
        return scene

    return build


def _embree_seconds(scene: Any, squares: NDArray[np.int64]) -> float:
    """The time for 16 occlusion rays for each unordered pair. Making the rays and counting are not timed."""
    first, second = np.triu_indices(len(squares), 1)
    corners = np.pad(squares[:, None] + CORNERS, ((0, 0), (0, 0), (0, 1))).astype(np.float32)
    origins = corners[first].repeat(4, axis=1).reshape(-1, 3)
    offsets = np.tile(corners[second], (1, 4, 1)).reshape(-1, 3) - origins
    lengths = np.linalg.norm(offsets, axis=1)
    directions = np.where(lengths[:, None] > 0, offsets / np.maximum(lengths, 1)[:, None], np.float32(1))
    return best_of(
        lambda: scene.run(origins, directions, dists=lengths, query="OCCLUDED"), budget_seconds=0.05
    )
