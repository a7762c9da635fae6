"""All that a real table sends each seat fits that seat's schema."""

import pytest

from gloam.views.types.table import SEAT_VIEWS
from gloam.views.wire import parts_schema

jsonschema = pytest.importorskip("jsonschema")


def test_each_seat_is_sent_what_its_schema_describes(painted):
    hero = next(creature.name for creature in painted.game.creatures if creature.has_player)
    clients = {"gm": painted.join("gm"), "tv": painted.join("tv"), "play": painted.join(hero)}
    clients["gm"].do(f"speak {hero}")
    clients["gm"].until(lambda parts: "levels" in (parts["art"] or {}) and clients["gm"].all("log"))
    clients["tv"].until(lambda _: clients["tv"].all("tile"))
    clients["play"].until(lambda _: clients["play"].all("tile") and clients["play"].all("log"))
    for role, client in clients.items():
        schema = jsonschema.Draft202012Validator(parts_schema(SEAT_VIEWS[role]))
        schema.validate(client.parts)
        assert not schema.is_valid(client.parts | {"secret/1": {}})
