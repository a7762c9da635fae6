"""The map as a download for the GM. A header says what the format could not hold."""

import io
import json
import re
import tempfile
import zipfile
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

from gloam.errors import InputError, RefusedError
from gloam.game import Game
from gloam.web.table import Table

_FORMATS = ("toml", "dd2vtt")


def _exported(game: Game, suffix: str, floor: str | None) -> tuple[str, bytes, list[str]]:
    """A scene file with pictures or house rules beside it comes as one archive."""
    stem = re.sub(r"\W+", "-", (floor or game.title).casefold()).strip("-")[:40] or "map"
    with tempfile.TemporaryDirectory() as folder:
        notes = game.export(Path(folder, f"{stem}.{suffix}"), floor=floor)
        files = sorted(Path(folder).iterdir())
        if len(files) == 1:
            return files[0].name, files[0].read_bytes(), notes
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for file in files:
                archive.write(file, file.name)
    return f"{stem}.zip", packed.getvalue(), notes


async def send(table: Table, request: Request) -> Response:
    suffix, floor = request.query_params.get("format", ""), request.query_params.get("floor")
    if suffix not in _FORMATS:
        raise InputError(f"An export's format is {' or '.join(_FORMATS)}.")

    def find_game() -> Game:
        if not table.sitting:
            raise RefusedError("Open a game first.")
        return table.sitting.game

    name, data, notes = await table.scouts.ask(find_game, lambda game: _exported(game, suffix, floor))
    headers = {"Gloam-Export": json.dumps({"name": name, "notes": notes}), "Cache-Control": "no-store"}
    return Response(data, media_type="application/octet-stream", headers=headers)
