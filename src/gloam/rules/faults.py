"""Pydantic's findings on a table or a command, as one message that names the place and the cause."""

from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from gloam.errors import InputError, unknown


def _keys_at(model: Any, path: tuple[int | str, ...]) -> list[str]:
    """The keys that the table at this path may have."""
    for step in path:
        is_model = isinstance(model, type) and issubclass(model, BaseModel)
        model = model.model_fields[step].annotation if is_model else get_args(model)[-1]
    return list(getattr(model, "model_fields", None) or getattr(model, "__dataclass_fields__", ()))


def fault_in(error: ValidationError, model: type[BaseModel], place: str) -> InputError:
    # A misspelt key also leaves the right one missing, and is the better thing to say.
    fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
    path, kind = fault["loc"], fault["type"]

    def at(steps: tuple[int | str, ...]) -> str:
        return f"{place}, {'.'.join(map(str, steps))}" if steps else place

    if kind == "extra_forbidden":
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
    return InputError(f"{at(path)}: {wanted.replace('Input', 'it', 1)}, not {fault['input']!r:.60}.")
