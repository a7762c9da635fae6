"""Files from the GM's page. They come over HTTP, since a map is too big for a socket's message."""

from typing import Literal

from pydantic import BaseModel, NonNegativeInt, ValidationError
from starlette.requests import Request

from gloam import limits
from gloam.errors import InputError, RefusedError
from gloam.formats import read_upload
from gloam.scene.pictures import check_picture
from gloam.views.surroundings import Json
from gloam.web.art import portrait
from gloam.web.opening import open_upload
from gloam.web.questions.playing import told
from gloam.web.table import Table


class _Upload(BaseModel):
    use: Literal["game", "floor", "token", "picture"]
    name: str
    picture_bytes: NonNegativeInt = 0
    """A scene's picture may follow it in the same body."""


async def _body(request: Request, upload: _Upload) -> tuple[bytes, bytes | None]:
    def check(length: int) -> None:
        longest = max(length - upload.picture_bytes, upload.picture_bytes)
        limits.within(longest, limits.FILE_BYTES, "bytes", place=upload.name)

    check(int(request.headers.get("content-length", 0)))
    body = bytearray()
    async for piece in request.stream():
        body += piece
        check(len(body))
    whole, end = memoryview(body), max(len(body) - upload.picture_bytes, 0)
    return bytes(whole[:end]), bytes(whole[end:]) or None


def _take(table: Table, upload: _Upload, data: bytes, picture: bytes | None) -> Json:
    if upload.use == "game":
        open_upload(table, upload.name, data, picture)
        return {}
    if not table.sitting:
        raise RefusedError("Open a game first.")
    game = table.sitting.game
    if upload.use == "floor":
        return {"events": told(game.add_floors(read_upload(upload.name, data, picture=picture)))}
    check_picture(data, place=upload.name)
    return {"digest": game.add_picture(portrait(data) if upload.use == "token" else data)}


async def receive(table: Table, request: Request) -> Json:
    try:
        upload = _Upload.model_validate(dict(request.query_params))
    except ValidationError:
        raise InputError("An upload needs its name, and its use: game, floor, token or picture.") from None
    data, picture = await _body(request, upload)
    result = await table.run(lambda: _take(table, upload, data, picture))
    await table.refresh()
    return result
