"""The bytes that a reader is given, and the only way from them to another file."""

import posixpath
import stat
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from gloam import limits
from gloam.errors import FileError
from gloam.formats.names import plain_name
from gloam.formats.scale import Cell

if TYPE_CHECKING:
    from gloam.formats.archive import Archive


def read_file(path: Path) -> bytes:
    """A whole file, unless it is past the limit."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise FileError(f"{path} is a folder or a device, not a file.")
        limits.within(status.st_size, limits.FILE_BYTES, "bytes", place=path.name)
        return path.read_bytes()
    except FileNotFoundError:
        raise FileError(f"There is no file {path}.") from None
    except OSError as error:
        raise FileError(f"Cannot read {path}: {error.strerror}.") from None


class Packed(NamedTuple):
    """A folder inside a zip."""

    archive: "Archive"
    path: str


@dataclass(frozen=True, slots=True)
class Source:
    """A scene or a map, and what the GM said about it."""

    name: str
    data: bytes
    folder: Path | Packed | None = None
    """None for an upload, which has no files beside it."""
    picture: bytes | None = None
    grid: str | None = None
    level: str | None = None
    """The one floor to take from a map that has several."""
    cell: Cell | None = None
    """The size that the GM declared for the map's cells."""

    @property
    def title(self) -> str:
        return plain_name(PurePosixPath(self.name.replace("\\", "/")).stem) or "map"

    def beside(self, written: str) -> bytes | None:
        """The file that a path in the map names, if there is one inside the map's own folder or zip."""
        written = written.replace("\\", "/")
        # Resolving a network path would itself reach out to the host that it names.
        if self.folder is None or written.startswith("//") or "://" in written:
            return None
        if isinstance(self.folder, Packed):
            return self.folder.archive.read(posixpath.join(self.folder.path, written))
        path = self.folder / written
        try:
            is_there = path.resolve().is_relative_to(self.folder.resolve()) and path.is_file()
        except (OSError, ValueError, RuntimeError):  # Too long, a null character, a loop of links.
            return None
        return read_file(path) if is_there else None


def packed_source(archive: "Archive", path: str) -> Source | None:
    """The file at a path in a zip, if there is one."""
    folder, name = posixpath.split(path)
    data = archive.read(path)
    return None if data is None else Source(plain_name(name), data, Packed(archive, folder))
