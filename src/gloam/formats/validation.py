"""Pydantic checks the files; this turns its first complaint into one of Gloam's messages."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from gloam.errors import GloamError, InputError

Model = TypeVar("Model", bound=BaseModel)

Number = Annotated[float, Field(allow_inf_nan=False, ge=-1e9, le=1e9)]
"""Bounded, so that no sum or product of a few of them can overflow."""

_EXPECTED = {
    "model_type": "should be a table of keys and values",
    "dict_type": "should be a table of keys and values",
    "list_type": "should be a list",
    "tuple_type": "should be a list",
    "string_type": "should be text in quotes",
    "bool_type": "should be true or false",
    "bool_parsing": "should be true or false",
    "float_type": "should be a number",
    "float_parsing": "should be a number",
    "int_type": "should be a whole number",
    "int_parsing": "should be a whole number",
    "int_from_float": "should be a whole number",
}


class Record(BaseModel):
    """Part of another program's file. Keys that Gloam has no use for are ignored."""

    model_config = ConfigDict(defer_build=True, coerce_numbers_to_str=True)


class SparseRecord(Record):
    """A record in which null stands for the default."""

    @model_validator(mode="before")
    @classmethod
    def _drop_nulls(cls, raw: Any) -> Any:
        return {k: v for k, v in raw.items() if v is not None} if isinstance(raw, dict) else raw


@contextmanager
def placed(place: str) -> Iterator[None]:
    """Put `place` before the message of any mistake found inside."""
    try:
        yield
    except GloamError as error:
        raise _at(place, error) from None


def validate(model: type[Model], raw: Any, *, place: str) -> Model:
    try:
        return model.model_validate(raw)
    except ValidationError as error:
        first = error.errors(include_url=False)[0]
    place = ", ".join([place, *_steps(raw, first["loc"])])
    cause = first.get("ctx", {}).get("error")
    if isinstance(cause, GloamError):
        raise _at(place, cause)
    if first["type"] == "missing":
        raise InputError(f"{place}: this is missing.")
    expected = _EXPECTED.get(first["type"], first["msg"].removeprefix("Input "))
    if first["type"] in ("too_short", "too_long"):
        raise InputError(f"{place}: {expected.replace(' after validation', '').lower()}.")
    raise InputError(f"{place}: this {expected}, not {shown(first['input'])}.")


def shown(value: Any) -> str:
    """A value as a message quotes it."""
    if isinstance(value, Mapping):
        return "a table"
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    text = f'"{repr(value)[1:-1]}"' if isinstance(value, str) else str(value)
    return text if len(text) <= 40 else f"{text[:39]}…"


def _at(place: str, error: GloamError) -> GloamError:
    message = str(error)
    if message[1:2].islower() or message[1:2] == " ":
        message = message[0].lower() + message[1:]
    return type(error)(f"{place}: {message}")


def _steps(raw: Any, location: tuple[int | str, ...]) -> list[str]:
    """("creature", 1, "at") is `creature 2 "Orc"` and `at`: people count from 1."""
    steps: list[str] = []
    for step in location:
        if isinstance(step, str):
            steps.append(step)
            raw = _lookup(raw, step)
        else:
            raw = raw[step] if isinstance(raw, list) and step < len(raw) else raw
            name = _lookup(raw, "name")
            steps[-1] += f", entry {step + 1}" if steps[-1][-1].isdigit() else f" {step + 1}"
            steps[-1] += f" {shown(name)}" if name and isinstance(name, str) else ""
    return steps


def _lookup(raw: Any, key: str) -> Any:
    entries = raw.items() if isinstance(raw, Mapping) else ()
    return next((value for name, value in entries if str(name).casefold() == key.casefold()), None)
