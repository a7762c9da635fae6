"""The pages must run on iOS 16, and `npm run check` holds them to it. These make sure that it can tell."""

import json

import pytest

from tests.web.npm import ROOT, needs_npm, run

pytestmark = needs_npm


@pytest.mark.parametrize(
    ("suffix", "sound", "too_new"),
    [
        (
            "js",
            ["[1].findLast(Boolean);", "structuredClone(Object.hasOwn(window, 1));"],
            [
                "Map.groupBy([], Boolean);",
                "Object.groupBy([], Boolean);",
                "Promise.withResolvers();",
                "AbortSignal.any([]);",
                "new OffscreenCanvas(1, 1);",
                "requestIdleCallback(Boolean);",
                "document.body.showPopover();",
                "/(?<=a)b/.test('');",
                "(class { static { Boolean(); } });",
            ],
        ),
        (
            "css",
            ["a:has(b) { height: 100dvh }"],
            [
                "a { background: color-mix(in srgb, red, blue) }",
                "a { & b { color: red } }",
                "a { text-wrap: balance }",
                "@media (width > 700px) { a { color: red } }",
            ],
        ),
    ],
)
def test_eslint_refuses_what_ios_16_lacks_and_no_more(suffix, sound, too_new):
    lines = [*sound, *too_new]
    report = run("eslint", "--format=json", "--stdin", f"--stdin-filename=a.{suffix}", text="\n".join(lines))
    assert {lines[fault["line"] - 1] for fault in json.loads(report)[0]["messages"]} == set(too_new)


def test_the_type_checker_refuses_the_methods_that_ios_16_lacks(tmp_path):
    (tmp_path / "page.js").write_text("new Set([1]).union(new Set([2]));\nnew Set([1]).values().toArray();\n")
    (tmp_path / "tsconfig.json").write_text(
        json.dumps({"extends": str(ROOT / "tsconfig.json"), "include": ["."]})
    )
    report = run("tsc", "--project", tmp_path)
    assert "'union' does not exist" in report and "'toArray' does not exist" in report
