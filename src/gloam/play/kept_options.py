"""The options that the GM has chosen under each rule set, kept for when the game comes back to it."""

import json
from collections.abc import Iterable
from typing import Any

from gloam.play.transaction import Transaction
from gloam.rules.loading import RULE_SETS, load_rules
from gloam.rules.ruleset import RuleSet

Choices = dict[str, list[Any]]
"""For each option, the rule set's own value and then the GM's."""


def _group(rules: RuleSet) -> str:
    """Of the world's `rules` table. The title tells a shipped rule set from a file of the same name."""
    return f"options/{rules.name}/{rules.tables.title}"


def _choices(txn: Transaction, rules: RuleSet) -> Choices:
    choices: Choices = json.loads(txn.world.rules[_group(rules)].get(0, "{}"))
    return choices


def keep_options(txn: Transaction, before: RuleSet, after: RuleSet, keys: Iterable[str]) -> None:
    """Note how these options of one rule set have been changed."""
    choices = _choices(txn, after)
    for key in keys:
        own = choices[key][0] if key in choices else before.data["options"].get(key)
        choices[key] = [own, after.data["options"].get(key)]
    changed = {key: values for key, values in choices.items() if values[0] != values[1]}
    txn.world.rules.put(_group(after), {0: json.dumps(changed) if changed else None})


def keep_starting_options(txn: Transaction) -> None:
    """Note too those that no `set` has recorded, such as the scene's own."""
    rules = txn.rules
    if rules.name in RULE_SETS and _group(shipped := load_rules(rules.name)) == _group(rules):
        txn.world.rules.clear(_group(rules))
        keep_options(txn, shipped, rules, rules.data["options"])


def kept_options(txn: Transaction, rules: RuleSet) -> dict[str, Any]:
    """The GM's choices under these rules, but for any option that their file has itself changed since."""
    known = type(rules.tables.options).model_fields
    return {
        key: chosen
        for key, (own, chosen) in _choices(txn, rules).items()
        if key in known and rules.data["options"].get(key) == own
    }
