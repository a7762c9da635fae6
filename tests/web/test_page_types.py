"""The page's types come from Python's, and `npm run check` holds the page to them."""

import json
import re

from tests.web.npm import ROOT, needs_npm, run
from tools.page_types import OUTPUT, page_types

# Each line is sound as it stands, and has a slip once the letter in brackets is left out.
LINES = [
    "gm.parts.floor.wi[d]th;",
    "phone.parts.you.stealth_res[u]lt;",
    "phone.parts.crea[t]ures;",
    'gm.link.all("crea[t]ure");',
    'gm.link.all("creature")[0].record.off[s]tage;',
    'gm.ask("und[o]");',
    'gm.ask("steer", { cen[t]re: [1, 2] });',
    '(await gm.ask("examine", { viewer: "A", square: "B2" }))?.pen[a]lty;',
    'new LiveQuery(gm.link, "hide_spots", () => {}).answer?.spots[0].cha[n]ce;',
    'gm.act({ action: "hid[e]", name: "A" });',
    'gm.act({ action: "hide", name: "A", sho[u]t: true });',
    "gm.edit({ barriers: [{ points: [], loc[k]ed: true }] });",
    'gm.commandForm("", [{ name: "bur[s]t", label: "" }], "", { action: "fire", square: "B2" });',
]
LETTER = re.compile(r"\[([a-z])\]")


def test_the_generated_types_are_up_to_date():
    assert OUTPUT.read_text(encoding="utf-8") == page_types(), "Run: python -m tools.page_types"


@needs_npm
def test_a_misspelt_key_fails_the_type_check(tmp_path):
    scripts = ROOT / "src/gloam/web/static/js"
    sound, misspelt = ([LETTER.sub(kept, line) for line in LINES] for kept in (r"\1", ""))
    lines = [
        f"import {{ LiveQuery }} from {json.dumps(str(scripts / 'link.js'))};",
        "/** @param {GmScreen} gm @param {PhoneScreen} phone */ export async function use(gm, phone) {",
        *sound,
        *misspelt,
        "}",
    ]
    (tmp_path / "page.js").write_text("\n".join(lines))
    config = {"extends": str(ROOT / "tsconfig.json"), "include": [".", str(scripts), str(OUTPUT)]}
    (tmp_path / "tsconfig.json").write_text(json.dumps(config))
    faulty = re.findall(r"page\.js\((\d+),", run("tsc", "--project", tmp_path))
    assert {lines[int(number) - 1] for number in faulty} == set(misspelt)


def broken_rules(path, text):
    report = run("eslint", "--format=json", "--stdin", f"--stdin-filename={path}", text=text)
    return [(fault["line"], fault["ruleId"]) for fault in json.loads(report)[0]["messages"]]


@needs_npm
def test_eslint_refuses_any():
    text = """/** @type {any} */
        /** @param {Record<string, any>} parts */
        /** @type {*} */
        // @ts-ignore
        /** @param {unknown} value Of any kind, if it has any. */"""
    assert broken_rules("a.js", text) == [(line, "gloam/no-any") for line in (1, 2, 3, 4)]


@needs_npm
def test_eslint_refuses_an_import_cycle():
    text = 'import "./words.js";\nimport "./popups.js";'  # popups.js imports dom.js, which imports icons.js.
    assert broken_rules("src/gloam/web/static/js/ui/icons.js", text) == [(2, "gloam/no-import-cycle")]
