"""Pydantic checks files, house rules, commands and requests. This puts what it finds into Gloam's words."""

import re
from collections.abc import Mapping
from inspect import isfunction, signature
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from gloam.errors import GloamError, InputError, unknown, with_place
from gloam.text import quoted

Model = TypeVar("Model", bound=BaseModel)
Location = tuple[int | str, ...]
"""The keys and list indexes that lead to a value."""

_UNKNOWN_KEY = ("extra_forbidden", "unexpected_keyword_argument")
_UNION_MEMBER = re.compile(r"int|str|float|bool|constrained-\w+|[\w-]*\[.*\]")
"""Pydantic adds to a location the type that it was trying, which means nothing to a user."""
_EXPECTED = {
    "model_type dict_type mapping_type dataclass_type dataclass_exact_type": "be a table of keys and values",
    "list_type tuple_type set_type frozen_set_type arguments_type named_tuple_type": "be a list",
    "string_type string_unicode": "be text in quotes",
    "bool_type bool_parsing": "be a valid boolean (true or false)",
    "float_type float_parsing": "be a valid number",
    "int_type int_parsing int_from_float": "be a whole number",
    "finite_number int_parsing_size": "be a finite number",
    "greater_than": "be more than {gt:,.10g}",
    "greater_than_equal": "be at least {ge:,.10g}",
    "less_than": "be less than {lt:,.10g}",
    "less_than_equal": "be at most {le:,.10g}",
    "too_short": "have {min_length:,} or more entries",
    "too_long": "have {max_length:,} or fewer entries",
    "string_too_short": "have {min_length:,} or more characters",
    "string_too_long": "have {max_length:,} or fewer characters",
}
"""What a value should do, for each group of Pydantic's types of error."""


def validate(model: type[Model], document: Any, *, place: str) -> Model:
    """Check the contents of a scene file or a map against its model."""
    try:
        return model.model_validate(document)
    except ValidationError as error:
        raise translate(error, model, place, document=document) from None


def translate(error: ValidationError, model: Any, place: str, *, document: Any = None) -> GloamError:
    """One message that names the place and the cause. `model` is the class or function that did the checking.

    The place is a dotted key, such as `lights.torch.dim`. Given the `document` that was checked, it is worded
    for a long file, as in `creature 2 "Orc", at`.
    """
    # A misspelt key also leaves the right one missing, and is the better thing to say.
    fault = min(error.errors(), key=lambda fault: fault["type"] not in _UNKNOWN_KEY)
    kind, path, context, in_file = fault["type"], fault["loc"], fault.get("ctx", {}), document is not None

    def at(location: Location) -> str:
        steps = tuple(step for step in location if not _UNION_MEMBER.fullmatch(str(step)))
        if in_file:
            return ", ".join([place, *_entry_names(document, steps)])
        return f"{place}, {'.'.join(map(str, steps))}" if steps and steps != (place,) else place

    if kind in _UNKNOWN_KEY:
        return unknown("key", str(path[-1]), _keys_at(model, path[:-1]), place=at(path[:-1]))
    if kind == "literal_error":
        choices = [choice.strip("'") for choice in re.split(", | or ", context["expected"])]
        return unknown("choice", str(fault["input"]), choices, place=at(path))
    if kind.startswith("missing"):
        text = f"{at(path)}: this is missing." if in_file else f'{at(path[:-1])}: "{path[-1]}" is missing.'
        return InputError(text)
    if kind == "value_error":  # One of Gloam's own validators raised it.
        if in_file and isinstance(context["error"], GloamError):
            return with_place(context["error"], at(path))
        return InputError(f"{at(path)}: {str(context['error']).rstrip('.')}.")
    given = quoted(fault["input"]) if in_file else f"{fault['input']!r:.60}"
    for kinds, expected in _EXPECTED.items():
        if kind in kinds.split():
            return InputError(f"{at(path)}: it should {expected.format(**context)}, not {given}.")
    return InputError(f"{at(path)}: {given} is not allowed here.")


def _types_by_key(model: Any) -> dict[str, Any]:
    """The fields of a model or a dataclass, or a function's keyword-only arguments. Other types have none."""
    if isinstance(model, type) and issubclass(model, BaseModel):
        return {key: field.annotation for key, field in model.model_fields.items()}
    if isfunction(model):
        return {
            p.name: p.annotation for p in signature(model).parameters.values() if p.kind == p.KEYWORD_ONLY
        }
    return {key: field.type for key, field in getattr(model, "__dataclass_fields__", {}).items()}


def _keys_at(model: Any, location: Location) -> list[str]:
    """The keys that the table at this location may have."""
    for step in location:
        if step in _types_by_key(model):
            model = _types_by_key(model)[str(step)]
        else:  # A step into a list, a mapping or a union, towards whichever of its types has keys.
            model = next(filter(_types_by_key, get_args(model)), model)
    return list(_types_by_key(model))


def _entry_names(raw: Any, location: Location) -> list[str]:
    """("creature", 1, "at") is `creature 2 "Orc"` and `at`: people count from 1."""
    names: list[str] = []
    for step in location:
        if isinstance(step, str):
            names.append(step)
            raw = _value_of(raw, step)
        else:
            raw = raw[step] if isinstance(raw, list) and step < len(raw) else raw
            names[-1] += f", entry {step + 1}" if names[-1][-1].isdigit() else f" {step + 1}"
            if (name := _value_of(raw, "name")) and isinstance(name, str):
                names[-1] += f" {quoted(name)}"
    return names


def _value_of(table: Any, key: str) -> Any:
    entries = table.items() if isinstance(table, Mapping) else ()
    return next((value for name, value in entries if str(name).casefold() == key.casefold()), None)
