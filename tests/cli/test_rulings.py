import tomllib
from pathlib import Path

import pytest
from PIL import Image

from gloam import load
from gloam.rules.loading import RULE_SETS, load_rules

ROOM = """
ambient = "bright"
map = '''
#####
#...#
#####
'''
[[creature]]
name = "Ann"
side = "party"
at = "B2"
"""
TWO_FLOORS = """
[[floor]]
name = "hall"
size = [4, 3]
ambient = "bright"
creature = [{name = "Ann", side = "party", at = "A1"}, {name = "Orc", at = "C1"}]
[[floor]]
name = "cellar"
size = [6, 2]
creature = [{name = "Rat", at = "A1"}, {name = "Bat", at = "F2"}]
"""


def pairs(answer):
    return {(ruling["viewer"], ruling["target"]) for ruling in answer["rulings"]}


def table(text):
    return text[text.index("Viewer") :]


def test_with_no_file_see_rules_on_the_default_example(gloam):
    assert gloam.json("see") == gloam.json("see hall")
    assert "R Ranger (F7)" in gloam("see")


def test_the_table_lists_enemies_in_sight_unless_asked_for_all(gloam):
    assert "Bugbear 1  Bugbear 2" not in table(gloam("see hall"))
    assert "Bugbear 1  Bugbear 2" in table(gloam("see hall --all"))
    assert len(pairs(gloam.json("see hall"))) == 12
    assert "Viewer" not in gloam("see ambush")


def test_one_side_alone_is_listed_whole(gloam):
    Path("open.toml").write_text("size = [5, 5]")
    assert len(table(gloam("see open.toml --place Al@A1 --place Bo@C3")).split("\n\n")[0].splitlines()) == 3
    assert "--place" in gloam("see open.toml")


def test_a_pair_gets_the_ruling_that_python_gives(gloam):
    ruling = load("hall").see("Ranger", "Bugbear 3", attack="area", origin="K11")
    line = "see hall ranger 'BUGBEAR 3' --attack area --origin k11"
    assert gloam.json(line)["rulings"] == [ruling.to_dict()]
    assert str(ruling) in gloam(line)


def test_options_change_the_scene_for_one_question_and_say_what_was_made(gloam):
    line = "see hall Ranger Lich --place Lich@Z7"
    assert not gloam.json(line)["rulings"][0]["seen"]
    assert gloam.json(f"{line} --ambient bright")["rulings"][0]["seen"]
    assert "visibility" in gloam.json(f"{line} --rules percent")["rulings"][0]
    assert "no Lich" in gloam(line).split("Note:")[1]
    assert "no Lich" in gloam.json(line)["notes"][0]
    assert gloam.json("light inn A1 --sky daylight")["value"] == 100


@pytest.mark.parametrize("command", ["see {} --as Ann", "hide-spots {} Ann --as Ann", "view {} Ann"])
def test_a_player_is_told_nothing_of_what_lies_beyond_the_walls(gloam, command):
    Path("small.toml").write_text(ROOM)
    larger = ROOM.replace("#...#\n#####", "#...#\n#####\n#.....#\n#######")
    Path("large.toml").write_text(f'title = "Secret"\n{larger}[[creature]]\nname = "Orc"\nat = "B4"')
    for extra in ("", " --json"):
        told = gloam(command.format("large.toml --place Spy@C4") + extra)
        assert told == gloam(command.format("small.toml") + extra)


def test_a_scene_saved_on_windows_in_other_letter_cases_rules_the_same(gloam):
    Path("clean.toml").write_text(ROOM)
    odd = ROOM.replace("bright", "Bright").replace("B2", "b2").replace("party", "PARTY")
    Path("odd.toml").write_bytes(odd.replace("\n", "\r\n").encode("utf-8-sig"))
    assert gloam.json("see odd.toml --place Orc@d2") == gloam.json("see clean.toml --place Orc@D2")


def test_floor_chooses_the_map_and_the_rulings(gloam):
    Path("two.toml").write_text(TWO_FLOORS)
    assert pairs(gloam.json("see two.toml --floor cellar")) == {("Rat", "Bat"), ("Bat", "Rat")}
    assert "B Bat (F2)" in gloam("see two.toml Rat")
    assert gloam.json("info two.toml --floor cellar")["size"] == [6, 2]
    assert gloam.json("light two.toml A1 --floor cellar")["value"] == 0
    assert gloam.json("light two.toml A1")["value"] == 100


def test_light_gives_rows_from_the_top_or_one_square_with_reasons(gloam):
    rows = gloam.json("light hall")["rows"]
    assert (len(rows), rows[4][4], rows[4][11]) == (13, 100, 0)
    assert "the pillar at I5 shades it" in gloam("light hall L5")
    assert "light in tens" in gloam("light inn")


def test_examine_can_waive_the_shadow(gloam):
    pillar = 'map = """\n.....\n..#..\n.....\n"""\n[[light]]\nkind = "torch"\nat = "A1"'
    Path("pillar.toml").write_text(pillar)
    line = "examine pillar.toml Ann D2 --place Ann@E2"
    assert gloam.json(line)["penalty"] < gloam.json(f"{line} --waive")["penalty"]
    assert gloam(line).startswith("Ann examines D2: −")


def test_info_counts_what_is_there(gloam):
    Path("room.toml").write_text(ROOM.replace("#...#", "#.+.="))
    facts = gloam.json("info room.toml")
    assert [facts[key] for key in ("size", "doors", "windows", "lights", "creatures")] == [[5, 3], 1, 1, 0, 1]
    assert "5 × 3" in gloam("info room.toml")


def test_render_writes_the_picture_that_python_gives(gloam):
    answer = gloam.json("render hall Ranger 'Bugbear 2' -o out.png --scale 10")
    assert Path("out.png").read_bytes() == load("hall").render(pair=("Ranger", "Bugbear 2"), scale=10)
    with Image.open("out.png") as picture:
        assert answer["pixels"] == list(picture.size)


@pytest.mark.parametrize("name", RULE_SETS)
def test_printed_rules_are_a_house_rules_file_that_changes_nothing(gloam, name):
    Path("house.toml").write_text(gloam(f"rules {name}"), encoding="utf-8")
    assert load_rules("house.toml").data == load_rules(name).data == gloam.json(f"rules {name}")["tables"]


def test_rules_are_found_in_a_file_a_scene_or_a_game(gloam):
    Path("house.toml").write_text('extends = "4e"\n[lights]\ntorch.bright = 7')
    gloam("new hall g.gloam --rules house.toml")
    for source in ("house.toml", "g.gloam"):
        assert tomllib.loads(gloam(f"rules {source}"))["lights"]["torch"]["bright"] == 7
    assert gloam.json("rules inn")["name"] == "percent"
    assert tuple(gloam.json("rules")["rule_sets"]) == RULE_SETS


@pytest.mark.parametrize(
    ("line", "ask"),
    [
        ("hide-spots hall Ranger --reach 5", lambda game: game.hide_spots("Ranger", reach=5)),
        ("sneak hall Ranger U12", lambda game: game.sneak_path("Ranger", "U12")),
        ("dark-corners hall --reach 8", lambda game: game.dark_corners(reach=8)),
        (
            "what-if hall place Ranger C3 then move Ranger D3 --run",
            lambda game: game.what_if("place Ranger C3", "move Ranger D3 --run"),
        ),
    ],
)
def test_tactical_answers_are_those_of_python(gloam, line, ask):
    answer, text = ask(load("hall")), gloam(line)
    assert str(answer) in text
    assert set(answer.marks.values()) <= set(text.partition("R Ranger")[0])
    assert gloam.json(line).keys() >= answer.to_dict().keys()


def test_check_finds_a_gap_and_mends_it_in_a_game(gloam):
    Path("leaky.toml").write_text(
        "size = [8, 8]\n[[wall]]\npoints = [[2, 2], [6, 2], [6, 6], [2, 6], [2, 2.1]]"
    )
    (gap,) = [fault for fault in gloam("check leaky.toml").splitlines() if "gap" in fault]
    assert "gloam new" in gloam.refuses("check leaky.toml --mend")
    gloam("new leaky.toml g.gloam")
    assert gloam.json("check g.gloam --mend")["events"]
    assert gap not in gloam("check g.gloam")


def test_an_exported_scene_rules_the_same(gloam):
    assert gloam.json("export inn -o copy.toml")["path"] == "copy.toml"
    assert gloam.json("see copy.toml")["rulings"] == gloam.json("see inn")["rulings"]
    assert "already" in gloam.refuses("export hall -o copy.toml")
    gloam("export hall -o copy.toml --overwrite")
    assert gloam.json("info copy.toml")["size"] == gloam.json("info hall")["size"]


def test_every_real_map_gives_rulings(gloam, real_maps):
    for path in sorted((real_maps / "uvtt").iterdir()):
        assert "Ranger → Lich" in gloam(f"see '{path}' --place Ranger@E5 --place Lich@G7 Ranger Lich")
