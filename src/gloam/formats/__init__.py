"""Scene files, imported maps and exports. Each reader and writer is loaded only when a file needs it."""

from collections.abc import Mapping
from typing import Any

from gloam.formats.reading import read_setup, read_upload
from gloam.formats.writing import write_setup
from gloam.scene import Creature

__all__ = ["read_creature", "read_setup", "read_upload", "scene_schema", "write_setup"]


def read_creature(mapping: Mapping[str, Any]) -> Creature:
    """A creature from the keys of a `[[creature]]` table. `at` is optional, and `picture` is a digest."""
    from gloam.formats.scenefile.creatures import read_alone

    return read_alone(mapping)


def scene_schema() -> dict[str, Any]:
    """The JSON Schema of a scene file."""
    from gloam.formats.scenefile.tables import SceneTable

    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **SceneTable.model_json_schema()}
