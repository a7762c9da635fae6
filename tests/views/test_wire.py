"""Real views fit the schemas that are generated from their models, and no other key does."""

import json
import random

import pytest

import gloam
from gloam.rulings.ruling import Ruling
from gloam.views.gm import FloorViews
from gloam.views.player import PlayerViews
from gloam.views.types.gm import FloorView
from gloam.views.types.player import PlayerView
from gloam.views.wire import Encoder, parts_schema, schema_of
from tests.play.random_play import PLAYERS, any_action, random_game, try_action

Validator = pytest.importorskip("jsonschema").Draft202012Validator


def assert_no_key_is_lost(built, encoded):
    """The encoder leaves out a key that its model lacks, so the schema alone would not notice one."""
    if isinstance(built, dict) and isinstance(encoded, dict):
        assert built.keys() == encoded.keys()
    if isinstance(built, dict | list):
        members = (each.values() if isinstance(each, dict) else each for each in (built, encoded))
        for pair in zip(*members, strict=True):
            assert_no_key_is_lost(*pair)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(6))
def test_views_from_random_play_fit_their_schemas(seed):
    dice = random.Random(seed)
    game, players, floors = random_game(dice), PlayerViews(), FloorViews()
    whole = Validator(schema_of(PlayerView))
    in_parts = {model: Validator(parts_schema(model)) for model in (PlayerView, FloorView)}
    for _ in range(4):
        for _ in range(8):
            try_action(game, any_action(dice, game))
        whole.validate(game.view(PLAYERS[0]))
        with game.reading() as txn:
            (floor,) = txn.floors
            views = [
                (PlayerView, players.player(txn, game.creature(PLAYERS[1]))),
                (PlayerView, players.tv(txn, floor)),
                (FloorView, floors.build(txn, floor)),
            ]
        for model, view in views:
            in_parts[model].validate(json.loads(json.dumps(Encoder(model).parts(view))))
            assert_no_key_is_lost(view, Encoder(model).whole(view))


def test_a_key_that_the_model_lacks_does_not_fit():
    view, schema = gloam.load("hall").view("Ranger"), Validator(schema_of(PlayerView))
    assert schema.is_valid(view)
    assert not schema.is_valid(view | {"floor": "cellar"})
    assert not schema.is_valid(view | {"you": view["you"] | {"id": 3}})
    assert not schema.is_valid(view | {"ground": [view["ground"][0] | {"key": 0}]})


def test_a_model_holds_real_values():
    game = gloam.load("hall")
    with game.reading() as txn:
        view = PlayerViews().player(txn, game.creature("Ranger"))
    assert view["sight"]["light"].at(*view["you"]["at"]) > 0
    assert isinstance(view["creatures"][0]["ruling"], Ruling)


def test_only_the_parts_that_an_action_touches_are_encoded_again():
    game, floors, encoder = gloam.load("ambush", seed=1), FloorViews(), Encoder(FloorView)

    def parts():
        with game.reading() as txn:
            return encoder.parts(floors.build(txn, game.scene().floor.name))

    before = parts()
    game.do("place Rogue C7")
    changed = {key for key, part in parts().items() if "/" in key and part is not before[key]}
    assert changed == {f"creature/{game.creature('Rogue').id}"}
