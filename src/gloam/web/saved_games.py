"""The games that save themselves in the data folder, and which map each came from."""

import re
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from typing_extensions import TypedDict

from gloam.errors import FileError, GloamError
from gloam.game import Game
from gloam.game.open_game import load
from gloam.scene.floor import digest_of
from gloam.web.storage import JsonFile, write_private


class SavedGame(TypedDict):
    path: str
    title: str
    played: float


def fingerprint(*parts: bytes | str | None) -> str:
    """Equal for the same map opened in the same way, whatever its file is now called."""
    digests = (digest_of(part if isinstance(part, bytes) else repr(part).encode()) for part in parts)
    return digest_of("".join(digests).encode())


class SavedGames:
    """The list under Continue."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.absolute() / "games"
        self._file = JsonFile(folder / "games.json")

    def games(self, origin: str | None = None) -> list[SavedGame]:
        """The games that can be continued, the latest first. With an `origin`, those of that fingerprint."""
        found: list[SavedGame] = [
            {"path": path, "title": row["title"], "played": max(row["opened"], Path(path).stat().st_mtime)}
            for path, row in self._file.rows.items()
            if origin in (None, row["origin"]) and Path(path).is_file()
        ]
        return sorted(found, key=lambda game: -game["played"])

    def create(self, name: str, origin: str, make: Callable[[Path], Game]) -> Game:
        """Have `make` start a game in a new file."""
        stem = re.sub(r"[^a-z0-9]+", "-", Path(name).stem.casefold()).strip("-")[:40] or "game"
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise FileError(f"Cannot save games in {self._folder}: {error.strerror}.") from None
        return self.add(make(self._folder / f"{stem}-{secrets.token_hex(3)}.gloam"), origin)

    def add_copy(self, name: str, origin: str, data: bytes) -> Game:
        """Keep a copy of a saved game that was dropped on the page."""

        def copy(path: Path) -> Game:
            write_private(path, data)
            try:
                return load(path)
            except GloamError as error:
                with suppress(OSError):
                    path.unlink()
                raise type(error)(str(error).replace(path.name, name)) from None

        return self.create(name, origin, copy)

    def resume(self, path: str) -> Game:
        if path not in self._file.rows:
            raise FileError("That game is not in the list. Open it with: gloam serve GAME")
        if not Path(path).is_file():
            raise FileError(
                f"That game is no longer at {path}. Drop it on this page, or open it with: gloam serve GAME"
            )
        return self.add(load(path))

    def add(self, game: Game, origin: str | None = None) -> Game:
        """List a game under Continue, wherever its file is."""
        if game.path:
            path = str(game.path.absolute())
            origin = origin or self._file.rows.get(path, {}).get("origin", "")
            self._file.update({path: {"title": game.title, "origin": origin, "opened": time.time()}})
        return game
