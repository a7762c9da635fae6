"""The pictures of the open game, and which of them each seat may fetch. The work runs off the event loop."""

import asyncio
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import Any, TypeVar

from gloam.errors import GloamError
from gloam.game import Game
from gloam.scene import Picture
from gloam.views.memo import Memo
from gloam.web.art import Art, portrait
from gloam.web.masking import Tile, stencils

T = TypeVar("T")

_MAPS_DECODED = 4
_TILES_AN_ALBUM = 100_000


class Album:
    """The names that one seat has been sent. It can fetch no others."""

    def __init__(self) -> None:
        self.tiles: dict[str, Tile] = {}
        self.portraits: set[str] = set()
        self.chunks = Memo()


class Gallery:
    def __init__(self, game: Game, painter: ThreadPoolExecutor, on_progress: Callable[[], None]) -> None:
        self._game, self._painter, self._on_progress = game, painter, on_progress
        self._decoding: dict[str, asyncio.Future[Art | None]] = {}
        self.status: dict[str, dict[str, Any]] = {}
        """For each map's picture: its `progress`, then its `levels` in pixels or its `problem`."""
        self._name = lru_cache(maxsize=1 << 14)(Tile.name)
        self._encode = lru_cache(maxsize=1 << 11)(Tile.encode)
        self._portrait = lru_cache(maxsize=512)(lambda digest: portrait(game.picture(digest)))

    async def _paint(self, job: Callable[..., T], *arguments: Any) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._painter, job, *arguments)

    def art(self, digest: str) -> "asyncio.Future[Art | None]":
        """A map's picture, decoded when it is first wanted. A broken one is None."""
        loop = asyncio.get_running_loop()

        def report(**status: Any) -> None:
            self.status[digest] = status
            loop.call_soon_threadsafe(self._on_progress)

        def decode() -> Art | None:
            try:
                art = Art(self._game.picture(digest), lambda share: report(progress=share))
            except GloamError as error:
                report(problem=str(error))
                return None
            report(levels=[list(level.size) for level in art.levels])
            return art

        known = digest in self._decoding
        self._decoding[digest] = self._decoding.pop(digest) if known else loop.run_in_executor(None, decode)
        if len(self._decoding) > _MAPS_DECODED:
            del self._decoding[next(iter(self._decoding))]
        return asyncio.shield(self._decoding[digest])

    async def cut(self, album: Album, picture: Picture, chunks: Iterable[dict[str, Any]]) -> dict[str, str]:
        """The names of the tiles that show this ground, as parts of a seat's document."""

        def cut_chunk(art: Art, picture: Picture, chunk: dict[str, Any]) -> dict[str, str]:
            names = {}
            for stencil in stencils(chunk):
                tile = Tile(art, picture, stencil)
                names[f"tile/{stencil.x},{stencil.y}"] = name = self._name(tile)
                album.tiles.pop(name, None)
                album.tiles[name] = tile
            while len(album.tiles) > _TILES_AN_ALBUM:
                del album.tiles[next(iter(album.tiles))]
            return names

        def cut_all(art: Art) -> dict[str, str]:
            names: dict[str, str] = {}
            for chunk in chunks:
                names |= album.chunks((chunk["x"], chunk["y"]), cut_chunk, art, picture, chunk)
            album.chunks.sweep()
            return names

        art = await self.art(picture.digest)
        return await self._paint(cut_all, art) if art else {}

    async def masked_tile(self, album: Album, name: str, zoom: int) -> bytes | None:
        return await self._paint(
            lambda: self._encode(tile, zoom) if (tile := album.tiles.get(name)) else None
        )

    async def whole_tile(self, digest: str, level: int, column: int, row: int) -> bytes | None:
        art = await self.art(digest) if digest in self.status else None
        return await self._paint(art.tile, level, column, row) if art else None

    async def portrait(self, digest: str) -> bytes | None:
        try:
            return await self._paint(self._portrait, digest)
        except GloamError:
            return None
