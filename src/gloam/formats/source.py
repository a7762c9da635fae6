"""The bytes that a reader is given, and the only way from them to another file."""

import stat
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from gloam import limits
from gloam.errors import FileError
from gloam.formats.names import plain_name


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


@dataclass(frozen=True, slots=True)
class Source:
    """A scene or a map, and what the GM said about it."""

    name: str
    data: bytes
    folder: Path | None = None
    """None for an upload, which has no files beside it."""
    picture: bytes | None = None
    grid: str | None = None
    level: str | None = None
    """The one floor to take from a map that has several."""

    @property
    def title(self) -> str:
        return plain_name(PurePosixPath(self.name.replace("\\", "/")).stem) or "map"

    def holds(self, path: Path) -> bool:
        """Whether the path, with its links followed, stays in this file's folder."""
        return self.folder is not None and path.resolve().is_relative_to(self.folder.resolve())

    def beside(self, written: str) -> Path | None:
        """The file that a path in the map names, if there is one inside the map's own folder."""
        written = written.replace("\\", "/")
        # Resolving a network path would itself reach out to the host that it names.
        if self.folder is None or written.startswith("//") or "://" in written:
            return None
        path = self.folder / written
        try:
            return path if self.holds(path) and path.is_file() else None
        except (OSError, ValueError, RuntimeError):  # Too long, a null character, a loop of links.
            return None
