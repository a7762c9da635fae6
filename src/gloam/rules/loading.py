"""Rule sets by name, from a house-rules file, or from the copy that a game keeps."""

import json
import tomllib
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from gloam import limits
from gloam.errors import FileError, InputError, unknown
from gloam.rules.faults import fault_in
from gloam.rules.ruleset import RuleSet
from gloam.scene.floor import tidy

DEFAULT_RULES = "4e"
_FAMILIES = {
    "4e": "fourth",
    "percent": "percent",
    "percent-linear": "percent",
    "5e": "fifth",
    "5e-2024": "fifth",
}
RULE_SETS = tuple(_FAMILIES)
_CLOSED_TABLES = ("losses", "senses", "visibility")
"""Tables whose rows can be changed but not added to, since code gives each its meaning."""
_FOLDER = Path(__file__).parent
_DEEPEST = 20

Data = dict[str, Any]
R = TypeVar("R", bound=RuleSet)


def _tidied(value: Any) -> Any:
    """Keys and words match in any letter case. A title keeps its own."""
    if isinstance(value, dict):
        return {
            " ".join(k.casefold().split()): v if k.casefold() in ("title", "extends") else _tidied(v)
            for k, v in value.items()
        }
    return tidy(value) if isinstance(value, str) else value


def _merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> Data:
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(merged.get(key), dict)
        merged[key] = _merged(merged[key], value) if both_tables else value
    return merged


def _parsed(text: str, place: str) -> Data:
    try:
        data: Data = _tidied(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise FileError(f"{place} is not valid TOML: {error}.") from None
    return data


def _read(path: Path) -> Data:
    try:
        limits.within(path.stat().st_size, limits.FILE_BYTES, "bytes", place=path.name)
        return _parsed(path.read_text(encoding="utf-8-sig"), path.name)
    except OSError as error:
        raise FileError(f"The rules file {path} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise FileError(f"{path.name} is not UTF-8 text. Save it again as UTF-8.") from None


@cache
def _built_in(name: str) -> Data:
    data = _read(_FOLDER / _FAMILIES[name] / f"{name}.toml")
    parent = data.pop("extends", None)
    return _merged(_built_in(parent) if parent else _read(_FOLDER / "common.toml"), data) | {"extends": name}


def _extended(base: Data, changes: Data, place: str) -> Data:
    for table in _CLOSED_TABLES:
        if isinstance(changes.get(table), dict) and table in base:
            for row in changes[table].keys() - base[table].keys():
                raise unknown("row", row, base[table], place=f"{place}, [{table}]")
    data = _merged(base, changes | {"extends": base["extends"]})
    _made(_logic(base["extends"]), place, data, place)
    return data


def _resolved(changes: Data, place: str, folder: Path | None, seen: tuple[Path, ...] = ()) -> Data:
    """A house-rules file with all that it extends merged in. With no folder it may name no other file."""
    parent = changes.get("extends")
    if not isinstance(parent, str):
        if near := [key for key in changes if not isinstance(changes[key], dict) and key != "title"]:
            raise unknown("key", near[0], ["extends", "title"], place=place)
        raise InputError(
            f'{place} must begin by naming what it changes, such as extends = "{DEFAULT_RULES}".'
        )
    if tidy(parent) in _FAMILIES:
        return _extended(_built_in(tidy(parent)), changes, place)
    if not parent.casefold().endswith(".toml") or folder is None:
        raise unknown("rule set", parent, RULE_SETS, place=f"{place}, extends")
    path = (folder / parent).resolve()
    if path in seen or len(seen) > _DEEPEST:
        raise InputError(f"{place}, extends: the files loop: {' → '.join(p.name for p in (*seen, path))}.")
    return _extended(_resolved(_read(path), path.name, path.parent, (*seen, path)), changes, place)


def _logic(name: str) -> type[RuleSet]:
    family = _FAMILIES[name]
    logic: type[RuleSet] = getattr(import_module(f"gloam.rules.{family}.rules"), family.capitalize())
    return logic


def _made(logic: type[R], name: str, data: Data, place: str) -> R:
    try:
        return logic(name, data)
    except ValidationError as error:
        raise fault_in(error, logic.shape, place) from None


@cache
def _by_name(name: str) -> RuleSet:
    return _made(_logic(name), name, _built_in(name), name)


def load_rules(rules: "str | Path | RuleSet | None" = None) -> RuleSet:
    """A rule set by its name, or from a house-rules file."""
    if isinstance(rules, RuleSet):
        return rules
    if (name := tidy(str(rules or DEFAULT_RULES))) in _FAMILIES:
        return _by_name(name)
    path = Path(str(rules))
    if path.suffix.casefold() != ".toml" and not path.is_file():
        raise unknown("rule set", str(rules), RULE_SETS)
    data = _resolved(_read(path), path.name, path.parent, (path.resolve(),))
    return _made(_logic(data["extends"]), path.stem, data, path.name)


def parse_rules(name: str, text: str) -> RuleSet:
    """House rules from the text of a file, which may extend only a rule set that Gloam ships."""
    data = _resolved(_parsed(text, name), name, None)
    return _made(_logic(data["extends"]), Path(name).stem, data, name)


def own_rules(logic: type[R], name: str, *, extends: str = DEFAULT_RULES, **changes: Any) -> R:
    """A programmer's own rule set, with the tables of one that Gloam ships, as far as it has a use for them."""
    base = _built_in(tidy(extends))
    kept = {key: value for key, value in base.items() if key in logic.shape.model_fields}
    options = logic.shape.model_fields["options"].annotation.model_fields  # type: ignore[union-attr]
    kept["options"] = {key: value for key, value in base["options"].items() if key in options}
    return _made(logic, name, _merged(kept, changes), name)


def with_options(rules: RuleSet, options: Mapping[str, Any], *, place: str) -> RuleSet:
    """The same rule set with some options changed."""
    if not options:
        return rules
    return _made(type(rules), rules.name, _merged(rules.data, {"options": _tidied(dict(options))}), place)


def is_own(rules: RuleSet) -> bool:
    """Whether its logic is a programmer's own, which a game file cannot hold."""
    return type(rules) is not _logic(rules.data["extends"])


def freeze(rules: RuleSet) -> str:
    """The rules in force, as text that a game keeps."""
    return json.dumps(
        {"name": rules.name, "logic": type(rules).__name__ if is_own(rules) else None, "tables": rules.data}
    )


def thaw(frozen: str, own: RuleSet | None = None) -> RuleSet:
    """The rules that a game kept. Rows and options that it lacks come from the set that it extends."""
    kept = json.loads(frozen)
    name, tables = kept["name"], kept["tables"]
    if kept["logic"] is None:
        data = _merged(_built_in(tables["extends"]), tables)
        return (
            _by_name(name)
            if name in _FAMILIES and data == _built_in(name)
            else _made(_logic(data["extends"]), name, data, name)
        )
    if type(own).__name__ != kept["logic"] or own is None:
        raise InputError(
            f'This game is played under "{name}", a rule set written in Python. '
            f"Open it with gloam.load(path, rules=...), passing a {kept['logic']}."
        )
    return _made(type(own), name, tables, name)
