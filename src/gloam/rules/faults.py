"""Pydantic's findings on a table or a command, as one message that names the place and the cause."""

from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from gloam.errors import InputError, unknown

_STRAY = ("extra_forbidden", "unexpected_keyword_argument")


def _keys_at(model: Any, path: tuple[int | str, ...]) -> list[str]:
    """The keys that the table at this path may have."""
    for step in path:
        if isinstance(model, type) and issubclass(model, BaseModel):
            model = model.model_fields[str(step)].annotation
        elif step in getattr(model, "__dataclass_fields__", ()):
            model = model.__dataclass_fields__[step].type
        else:  # A step into a list, a mapping or a union, towards whichever of its types has keys.
            model = next((kind for kind in get_args(model) if _keys_of(kind)), model)
    return _keys_of(model)


def _keys_of(model: Any) -> list[str]:
    return list(getattr(model, "model_fields", None) or getattr(model, "__dataclass_fields__", ()))


def fault_in(error: ValidationError, model: type[BaseModel], place: str) -> InputError:
    # A misspelt key also leaves the right one missing, and is the better thing to say.
    fault = min(error.errors(), key=lambda fault: fault["type"] not in _STRAY)
    path, kind = fault["loc"], fault["type"]

    def at(steps: tuple[int | str, ...]) -> str:
        return f"{place}, {'.'.join(map(str, steps))}" if steps and steps != (place,) else place

    if kind in _STRAY:
        return unknown("key", str(path[-1]), _keys_at(model, path[:-1]), place=at(path[:-1]))
    if kind == "missing":
        return InputError(f'{at(path[:-1])}: "{path[-1]}" is missing.')
    if kind == "literal_error":
        choices = fault["ctx"]["expected"].replace(" or ", ", ").split(", ")
        return unknown(
            "choice", str(fault["input"]), [choice.strip("'") for choice in choices], place=at(path)
        )
    if kind == "value_error":
        return InputError(f"{at(path)}: {str(fault['ctx']['error']).rstrip('.')}.")
    wanted = "Input should be a table" if kind in ("model_type", "dict_type") else fault["msg"]
    wanted = wanted.split(", ")[0].replace("Input", "it", 1).replace(" after validation", "")
    return InputError(
        f"{at(path)}: {wanted.replace('a valid integer', 'a whole number')}, not {fault['input']!r:.60}."
    )
