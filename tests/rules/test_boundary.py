"""Nothing outside `gloam.rules` knows which rule sets there are."""

import re
from pathlib import Path

import gloam

PACKAGE = Path(gloam.__file__).parent
NAMED = re.compile(
    r"""(?<![\w#.%-])[45]e\b(?![-+]?\d)|5e-2024|percent-linear|["'`]percent["'`]|rules\.(?:fourth|fifth|percent)\b""",
    re.IGNORECASE,
)


def test_the_pattern_finds_names_and_not_numbers():
    assert all(map(NAMED.search, ['rules == "4e"', "under 5e", "'percent'", "x = '5e-2024'"]))
    assert not any(map(NAMED.search, ["5e-3", "#4e5a6b", "a percentage"]))


def test_nothing_outside_rules_names_a_rule_set():
    files = [path for path in PACKAGE.rglob("*") if path.suffix in (".py", ".js", ".html", ".css")]
    named = [
        f"{path.relative_to(PACKAGE)}:{number}: {line.strip()}"
        for path in files
        if path.relative_to(PACKAGE).parts[0] != "rules"
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        if NAMED.search(line)
    ]
    assert len(files) > 50
    assert named == []
