from typing import Annotated

import pytest
from pydantic import BaseModel, ConfigDict, Field, StrictInt, ValidationError, validate_call

from gloam.errors import InputError
from gloam.validation import translate, validate


class Lamp(BaseModel):
    model_config = ConfigDict(extra="forbid")
    name: Annotated[str, Field(pattern="^[A-Z]")] | StrictInt = "Lamp"
    dim: Annotated[int, Field(ge=0, le=1000)] = 0
    path: Annotated[list[int], Field(min_length=1)] = [0]


class Room(BaseModel):
    lamp: list[Lamp]


@validate_call
def light(caller: object, *, lamp: Lamp) -> None: ...


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, 'light: "lamp" is missing.'),
        ({"lmap": {}}, 'light: there is no key "lmap". Did you mean "lamp"?'),
        ({"lamp": {"dmi": 1}}, 'light, lamp: there is no key "dmi". Did you mean "dim"?'),
        ({"lamp": {"dim": 2000}}, "light, lamp.dim: it should be at most 1,000, not 2000."),
        ({"lamp": {"dim": "far"}}, "light, lamp.dim: it should be a whole number, not 'far'."),
        ({"lamp": {"path": []}}, "light, lamp.path: it should have 1 or more entries, not []."),
        ({"lamp": {"name": "?"}}, "light, lamp.name: '?' is not allowed here."),
    ],
)
def test_a_request_is_refused_in_our_own_words(arguments, message):
    with pytest.raises(ValidationError) as raised:
        light(None, **arguments)
    assert str(translate(raised.value, light, "light")) == message


def test_a_place_in_a_file_is_counted_from_one_and_named():
    with pytest.raises(InputError) as raised:
        validate(Room, {"lamp": [{}, {"name": "Sconce", "dim": -1}]}, place="inn.toml")
    assert str(raised.value) == 'inn.toml, lamp 2 "Sconce", dim: it should be at least 0, not -1.'
