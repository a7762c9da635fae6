"""Reading a command from JSON, or from text such as `move Ranger C4 hide roll=14`.

An option may also be written as a terminal writes them, as in `--hide --roll 14`.
"""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import cache, partial
from itertools import takewhile
from typing import Any, get_origin

from pydantic import ValidationError

from gloam.errors import InputError, advised, unknown
from gloam.play.actions.command import ACTIONS, Command
from gloam.rules.tables import ActionRow
from gloam.text import tidy
from gloam.validation import translate

Action = str | Sequence[str] | Mapping[str, Any] | Command
"""A command as text, as the words of a command line, as JSON, or ready made."""

_SYNONYMS = {"close": "shut", "damage": "hurt", "init": "initiative"}
_PHRASES = {"end turn": "turn", "end fight": "peace", "end the fight": "peace", "next round": "next 1"}
_WORD = re.compile(r"""([\w-]+=)?["“]([^"”]*)["”]|(?<!\S)'([^']*)'(?!\S)|(\S+)""")
_NUMBER = re.compile(r"(?<! )#\d+$|,$")
"""As in "hand crossbow#2", or the comma after a name."""
_AFTER_COMMA = re.compile(r"(?<=,)(?=[^\W\d])")
_FLAG = re.compile(r"--[^\W\d]")
"""Dashes with no word after them are text, as in a note."""
_LONGEST_NAME = 8
_NEARLY = 0.75


def _is_list(model: type[Command], field: str) -> bool:
    return get_origin(model.model_fields[field].annotation) is list


@cache
def _flags(model: type[Command]) -> dict[str, bool]:
    """Each option, and whether it takes a value."""
    fields, no_flags = model.model_fields.items(), ("action", *model.words, *model.json_only)
    return {name: field.annotation is not bool for name, field in fields if name not in no_flags}


def usage(action: str, *, dashed: bool = False) -> str:
    """Such as "hide NAME [shout] [roll=…]", or for a terminal "hide NAME [--shout] [--roll ROLL]"."""
    model = ACTIONS[action]
    parts = [action]
    for word in model.words:
        typed = f"{word.upper()}..." if _is_list(model, word) else word.upper()
        parts.append(typed if model.model_fields[word].is_required() else f"[{typed}]")
    for name, valued in _flags(model).items():
        value = (f" {name.upper()}" if dashed else "=…") if valued else ""
        parts.append(f"[{'--' * dashed}{name}{value}]")
    return " ".join(parts)


def _model(action: Any) -> tuple[str, type[Command]]:
    name = _SYNONYMS.get(tidy(str(action)), tidy(str(action)))
    if name in ("undo", "redo"):
        raise advised(
            InputError(f"{name} is not an action."),
            f"The GM has gloam {name} GAME, and game.{name}() in Python.",
        )
    if name not in ACTIONS:
        raise unknown("action", str(action)[:40], ACTIONS)
    return name, ACTIONS[name]


def _rejoined(words: list[str], known: set[str]) -> list[str]:
    """A known name of several words needs no quotes, and nor do several names with commas between."""
    joined: list[str] = []
    words = [part for word in words for part in ([word] if " " in word else _AFTER_COMMA.split(word)) if part]
    while words:
        lengths = range(min(len(words), _LONGEST_NAME), 1, -1)
        length = next((n for n in lengths if tidy(_NUMBER.sub("", " ".join(words[:n]))) in known), 1)
        numbered = length == 1 and words[1:] and words[1].rstrip(",").isdecimal()
        if numbered and any(name.startswith(f"{tidy(words[0])} ") for name in known):
            length = 2  # "Goblin 3" is a name, even where there are only two goblins.
        name, words = " ".join(words[:length]), words[length:]
        if joined and joined[-1].endswith(","):
            name = f"{joined.pop()} {name}"
        joined.append(name)
    return joined


def _named_apart(model: type[Command], words: list[str], known: set[str]) -> list[str]:
    """The words, with each name as one. In "hurt Goblin 2", the 2 may be the amount."""
    joined, last = _rejoined(words, known), model.model_fields[model.words[-1]]
    if len(joined) < len(model.words) and words[-1].isdecimal() and model.ends_in_a_number:
        shorter = _rejoined(words[:-1], known)
        is_whole, is_short = (tidy(each[-1].rpartition(",")[2]) in known for each in (joined, shorter))
        if is_short and (last.is_required() or not is_whole):
            return [*shorter, words[-1]]
    return joined


def _take_value(words: list[str], known: set[str]) -> str | None:
    """Take a flag's value off the front of the words. A known name may be several of them."""
    lengths = range(min(len(words), _LONGEST_NAME), 1, -1)
    length = next((n for n in lengths if tidy(" ".join(words[:n])) in known), 1)
    return " ".join(words.pop(0) for _ in range(length)) if words else None


def _take_options(action: str, words: list[str], known: set[str]) -> tuple[dict[str, Any], list[str]]:
    """The options that have dashes or an equals sign, and the words that are left."""
    flags, rest, plain = _flags(ACTIONS[action]), list(words), []
    options: dict[str, Any] = {}
    while rest:
        word = rest.pop(0)
        flag, equals, value = word.removeprefix("--").partition("=")
        flag = flag.casefold()
        if not (_FLAG.match(word) or (equals and flag in flags)):
            plain.append(word)
            continue
        if flag not in flags:
            raise InputError(f'{action} has no option "{flag}". Write it as: {usage(action)}')
        if equals:
            rest.insert(0, value)
        options[flag] = _take_value(rest, known) if equals or flags[flag] else True
        if options[flag] is None:
            raise InputError(f'The option "{flag}" needs a value. Write it as: {usage(action)}')
    return options, plain


def _ends_in_a_switch(model: type[Command], words: list[str], required: int, known: set[str]) -> bool:
    """As "move Ann C4 hide" does. The last word of a longer text, as in "knows the secret", is none."""
    if len(words) <= required or tidy(words[-1]) in known:
        return False
    switches = [name for name, valued in _flags(model).items() if not valued]
    others = [word for word in words if tidy(word) not in switches]
    return tidy(words[-1]) in switches and ("text" not in model.words or len(others) <= len(model.words))


def _fields(words: Sequence[str], names: Callable[[], Iterable[str]]) -> dict[str, Any]:
    if not words:
        raise InputError("Say what to do, such as: move Ranger C4")
    if phrase := _PHRASES.get(tidy(" ".join(words))):
        words = phrase.split()
    if [*map(tidy, words[:2])] == ["next", "turn"]:
        words = words[1:]
    if tidy(words[0]) not in ACTIONS | _SYNONYMS and (
        later := next((w for w in map(tidy, words) if w in ACTIONS), None)
    ):
        raise InputError(f"The action comes first. Write it as: {usage(later)}")
    action, model = _model(words[0])
    known = set(map(tidy, names())) if len(words) > 2 else set()
    options, plain = _take_options(action, list(words[1:]), known)
    fields = {"action": action, **options}
    required = sum(model.model_fields[word].is_required() for word in model.words)
    if len(plain) > 1 and model.words:
        plain = _named_apart(model, plain, known)
    while _ends_in_a_switch(model, plain, required, known):
        fields[tidy(plain.pop())] = True
    if len(plain) < required or (plain and not model.words):
        raise InputError(f"Write it as: {usage(action)}")
    if "roll" in _flags(model) and len(plain) > len(model.words) and plain[-1].isdecimal():
        raise InputError(f"To give the die, write roll={plain[-1]}.")
    for place, field in enumerate(model.words[: len(plain)]):
        given = plain[place:] if place == len(model.words) - 1 else [plain[place]]
        fields[field] = plain[place:] if _is_list(model, field) else " ".join(given)
    return fields


def _in_gloams_terms(name: str, row: ActionRow) -> tuple[str, dict[str, Any]]:
    """The command that one of a rule set's actions is, and the options that make it so."""
    if row.does == "sneak":
        return "move", {"hide": True}
    return row.does, {"stance": name} if row.does == "stance" else {}


def _check_spelling(words: Sequence[str], names: Callable[[], Iterable[str]], own: Collection[str]) -> None:
    """Refuse what is nearly one of the rule set's actions, even if it begins as one of Gloam's does."""
    typed = [tidy(" ".join(words[:length])) for length in (1, 2, 3)]
    meant = list(own)
    if typed[0] in ACTIONS | _SYNONYMS:
        meant = [name for name in own if name.startswith(f"{typed[0]} ")]
        if not meant or len(words) < 2 or any(tidy(name).startswith(tidy(words[1])) for name in names()):
            return
    if slip := next((each for each in typed if get_close_matches(each, meant, cutoff=_NEARLY)), None):
        raise unknown("action", slip[:40], own)


def _own_fields(
    action: Sequence[str] | Mapping[str, Any],
    names: Callable[[], Iterable[str]],
    own: Mapping[str, ActionRow],
) -> dict[str, Any]:
    """The action may go by the name that the rule set gives it."""
    if isinstance(action, Mapping):
        name = tidy(str(action.get("action", "")))
        verb, given = _in_gloams_terms(name, own[name]) if name in own else (action.get("action", ""), {})
        return {**action, **given, "action": verb}
    for length in range(min(len(action), _LONGEST_NAME), 0, -1):
        if (name := tidy(" ".join(action[:length]))) in own:
            verb, given = _in_gloams_terms(name, own[name])
            last = [given.pop("stance")] if "stance" in given else []
            plain = list(takewhile(partial(_is_plain, verb), action[length:]))
            return _fields([verb, *plain, *last, *action[length + len(plain) :]], names) | given
    if own and action:
        _check_spelling(action, names, own)
    return _fields(action, names)


def _is_plain(verb: str, word: str) -> bool:
    return word.removeprefix("--").partition("=")[0].casefold() not in _flags(ACTIONS[verb])


def parse(
    action: Action, names: Callable[[], Iterable[str]] = tuple, own: Mapping[str, ActionRow] | None = None
) -> Command:
    """`names` gives the names that the sender knows, in case one of them has a space in it.

    `own` has the actions of the rule set in force.
    """
    if isinstance(action, Command):
        return action
    listed = isinstance(action, Sequence) and all(isinstance(word, str) for word in action)
    if not (listed or isinstance(action, Mapping)):
        raise InputError('An action is text, such as "move Ranger C4", or a JSON object.')
    if not isinstance(action, str | Mapping) and len(action) == 1:
        action = action[0]
    if isinstance(action, str):
        action = ["".join(groups) for groups in _WORD.findall(action)]
    fields = _own_fields(action, names, own or {})
    fields["action"], model = _model(fields.get("action", ""))
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        raise translate(error, model, fields["action"]) from None
