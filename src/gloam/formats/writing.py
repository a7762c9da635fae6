"""Export a setup in the format that a file's extension names."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from gloam.errors import FileError, unknown
from gloam.scene import Item, Scene, Setup

_UNIVERSAL_VTT = (".dd2vtt", ".uvtt", ".df2vtt")


def write_setup(
    setup: Setup,
    path: Path,
    *,
    floor: str | None = None,
    drawn: Callable[[Scene], bytes] | None = None,
    radii: Callable[[Item], tuple[float, float] | None] | None = None,
) -> tuple[str, ...]:
    """Write a scene file or a Universal VTT map, and return a sentence for each thing that it cannot hold.

    `floor` picks one floor. For Universal VTT, `drawn` gives a PNG of a floor that has no art, and `radii`
    gives the bright and dim radii of a light that has only a kind.
    """
    if floor is not None:
        chosen = tuple(scene for scene in setup.scenes if scene.floor.name.casefold() == floor.casefold())
        if not chosen:
            raise unknown("floor", floor, [scene.floor.name for scene in setup.scenes])
        setup = replace(setup, scenes=chosen)
    if path.suffix.casefold() == ".toml":
        from gloam.formats.scenefile.writer import scene_files

        files, losses = scene_files(setup, path)
    elif path.suffix.casefold() in _UNIVERSAL_VTT:
        from gloam.formats.uvtt_writer import uvtt_file

        data, losses = uvtt_file(setup, drawn, radii)
        files = {path: data}
    else:
        raise FileError(
            f"Cannot tell which format {path.name} is to be. End it in .toml for a scene file, "
            "or in .dd2vtt or .uvtt for Universal VTT."
        )
    for target, data in files.items():
        _write_whole(target, data)
    return tuple(losses)


def _write_whole(path: Path, data: bytes) -> None:
    """A failure leaves the old file as it was."""
    draft = path.with_name(f".{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise FileError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()
