"""An exported game, imported again, gives the same rulings."""

import random
from contextlib import suppress
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

import gloam
from gloam.errors import FileError, GloamError
from gloam.formats import read_upload
from gloam.game import start
from gloam.rules.loading import RULE_SETS
from gloam.scene import BARRIER_KINDS, Area, Barrier, Creature, Floor, Item, Scene, Setup
from tests.boards import board
from tests.formats.samples import picture
from tests.play.random_play import any_action, random_game, try_action
from tests.tactics.fights import fight, game_of, scene_of

HOUSE_RULES = 'extends = "4e"\n[lights.torch]\nbright = 2\n[lights.glowworm]\ndim = 3\n'


def rulings(game):
    return [ruling.to_dict(reasons=False) for ruling in game.see_all()]


def exported(game, path, **options):
    game.export(path, **options)
    return gloam.load(path)


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("source", ["hall", "inn", "ambush", 0, 1, 2, 4])
def test_a_scene_file_gives_the_same_rulings_and_light(tmp_path, rules, source):
    game = gloam.load(source, rules=rules) if isinstance(source, str) else fight(source, rules)
    again = exported(game, tmp_path / "out.toml")
    assert again.rules.name == rules
    assert rulings(again) == rulings(game)
    assert (again.light_map() == game.light_map()).all()


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("seed", range(3))
def test_universal_vtt_gives_the_same_rulings_on_walls_doors_and_lamps(tmp_path, rules, seed):
    scene = scene_of(seed)
    plain = replace(
        scene,
        floor=replace(scene.floor, ambient=0),
        barriers=tuple(replace(b, kind="door") if b.is_opening else b for b in scene.barriers),
        items=tuple(replace(item, kind="light", bright=3, dim=6) for item in scene.items),
        areas=(),
    )
    game = game_of(plain, rules)
    assert any("creature" in sentence for sentence in game.export(tmp_path / "out.dd2vtt"))
    read = gloam.load(tmp_path / "out.dd2vtt", ambient="dark").scene()
    again = game_of(replace(read, creatures=plain.creatures), rules)
    assert rulings(again) == rulings(game)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_real_map_survives_both_formats(tmp_path, real_maps, rules):
    game = gloam.load(real_maps / "uvtt" / "hinnful-cave-map.dd2vtt", rules=rules, ambient="dark")
    for name in ("out.toml", "out.dd2vtt"):
        game.export(tmp_path / name)
        assert (
            gloam.load(tmp_path / name, rules=rules, ambient="dark").light_map() == game.light_map()
        ).all()


def random_edit(rng, scene):
    width, height = scene.floor.box[2:]

    def square():
        return rng.randrange(width), rng.randrange(height)

    def point():
        return rng.randrange(2 * width + 1) / 2, rng.randrange(2 * height + 1) / 2

    shape = rng.choice(
        [
            {"boxes": ((*square(), 1, 1),)},
            {"at": square(), "radius": 4},
            {"polygon": (point(), point(), point())},
        ]
    )
    kind = rng.choice(list(BARRIER_KINDS))
    return rng.choice(
        [
            {"size": (rng.randint(3, 24), rng.randint(3, 24))},
            {"barriers": [Barrier((point(), point(), point())[: rng.randint(2, 3)], kind)]},
            {"barriers": [Barrier((point(), point()), "door", open=rng.random() < 0.5)]},
            {"barriers": [replace(barrier, kind=kind) for barrier in scene.barriers[-1:]]},
            {"items": [Item("candle", point=point())]},
            {
                "items": [
                    Item(
                        point=point(), bright=3, dim=rng.randint(1, 5), cone_degrees=rng.choice([0, 90, 720])
                    )
                ]
            },
            {"areas": [Area(rng.choice(["fog", "magical darkness", "straw"]), **shape)]},
            {"fill": [(*square(), 2, 1)]},
            {"creatures": [Creature(f"Rat {rng.randrange(99)}", square(), offstage=rng.random() < 0.7)]},
        ]
    )


@pytest.mark.parametrize("seed", range(12))
def test_the_export_of_any_edited_floor_loads_and_loses_nothing_unsaid(tmp_path, seed):
    rng, game = random.Random(seed), board("A.B" + "." * 17 + ("\n" + "." * 20) * 19, ambient="dim")
    for _ in range(25):
        with suppress(GloamError):
            game.do({"action": "edit", **random_edit(rng, game.scene())})
    with suppress(GloamError):
        game.do({"action": "edit", "size": (8, 6)})
    for name in ("out.dd2vtt", "out.zip", "out.toml"):
        said, again = " ".join(game.export(tmp_path / name)), gloam.load(tmp_path / name)
        assert again.scene().floor.box == game.scene().floor.box
    assert [c.name for c in again.creatures] == [c.name for c in game.creatures]
    for things, noun in (("items", "light"), ("areas", "area")):
        lost = len(getattr(game.scene(), things)) - len(getattr(again.scene(), things))
        assert not lost or f"{lost} {noun}" in said
    if not any(loss in said for loss in ("light", "wall", "fire")):
        assert (again.light_map() == game.light_map()).all()
        assert [r["cover"] for r in rulings(again)] == [r["cover"] for r in rulings(game)]


@pytest.mark.parametrize("seed", range(6))
def test_the_export_of_any_played_game_loads(tmp_path, seed):
    dice = random.Random(seed)
    game = random_game(dice)
    for _ in range(30):
        try_action(game, any_action(dice, game))
    again = exported(game, tmp_path / "out.zip")
    assert {c.name: (c.floor, c.at) for c in again.creatures} == {
        c.name: (c.floor, c.at) for c in game.creatures
    }


def test_a_shrunken_floor_keeps_the_fog_that_is_on_it_and_names_what_lies_outside(tmp_path):
    game = board("A...B..........*", ambient="bright")
    game.do(
        {
            "action": "edit",
            "areas": [Area("dense fog", boxes=((3, 0, 9, 1),)), Area("fog", at=(14, 0), radius=1)],
        }
    )
    game.do({"action": "edit", "size": (6, 1), "barriers": [Barrier(((12, 0), (12, 1)))]})
    assert "Left out 1 wall, 1 light and 1 area off the map." in game.export(tmp_path / "out.toml")
    again = gloam.load(tmp_path / "out.toml")
    assert again.scene().areas[0].boxes == ((3, 0, 3, 1),)


def test_a_zip_opens_with_its_floors_pictures_and_house_rules(tmp_path):
    (tmp_path / "house.toml").write_text(HOUSE_RULES)
    game = gloam.load("inn", rules=tmp_path / "house.toml")
    game.add_floors(Setup("", (Scene(Floor("cellar", 4, 3)),)))
    art = {floor: picture(color=color) for floor, color in zip(game.floors, ("red", "teal"), strict=True)}
    for floor, data in art.items():
        place = {"digest": game.add_picture(data), "x": 0, "y": 0, "width": 4, "height": 3}
        game.do({"action": "edit", "floor": floor, "picture": place})
    game.export(path := tmp_path / "Épée & Co.zip")
    (tmp_path / "house.toml").unlink()
    joined = board("A...B")
    joined.add_floors(path)
    dropped = start(read_upload("inn.zip", path.read_bytes()))
    with gloam.new(path, tmp_path / "inn.gloam") as saved:
        for again in (gloam.load(path), dropped, saved):
            assert (again.floors, again.rules.tables) == (game.floors, game.rules.tables)
            assert rulings(again) == rulings(game)
    for again in (dropped, joined):
        assert {floor: again.picture(again.scene(floor).floor.picture.digest) for floor in art} == art
    assert gloam.load(path, rules="5e").rules.name == "5e"


def test_a_placed_creature_needs_room_and_no_file_is_made_without_it(tmp_path):
    with pytest.raises(GloamError, match="Imp does not fit at E6: Fighter is there"):
        gloam.new("ambush", tmp_path / "a.gloam", place={"Imp": "E6"})
    assert not list(tmp_path.iterdir())


def test_fuel_and_areas_have_the_time_that_they_had_left(tmp_path):
    game = board("A..*...B", A={"holds": ["torch"]})
    for action in ("wait 40m", "cast fog F1 --lasts 15m", "wait 5m"):
        game.do(action)
    again = exported(game, tmp_path / "out.toml")
    for wait, fogs, lit in (("9m", 1, True), ("2m", 0, True), ("3m", 0, True), ("2m", 0, False)):
        again.do(f"wait {wait}")
        scene = again.scene()
        assert (len(scene.areas), scene.items[0].lit, scene.creatures[0].holds[0].lit) == (fogs, lit, lit)


def test_a_failed_attempt_to_hide_gets_no_second_try(tmp_path):
    game = board("A...B", A={"side": "party"}, ambient="dim")
    game.do("hide A --roll 20")
    assert exported(game, tmp_path / "out.toml").can_see("B", "A")


def test_options_go_in_the_file_and_house_rules_beside_it(tmp_path):
    game = board("A...B", A={"holds": ["torch"]})
    game.do("set earshot 3")
    assert exported(game, tmp_path / "plain.toml").rules.tables.options.earshot == 3
    assert not (tmp_path / "plain-rules.toml").exists()
    (tmp_path / "house.toml").write_text(HOUSE_RULES)
    game.do({"action": "rules", "rules": str(tmp_path / "house.toml")})
    (tmp_path / "house.toml").unlink()
    (tmp_path / "here").mkdir()
    game.export(tmp_path / "here" / "out.toml")
    again = gloam.load((tmp_path / "here").rename(tmp_path / "there") / "out.toml")
    assert again.rules.tables == game.rules.tables
    assert any("house rules" in sentence for sentence in game.export(tmp_path / "out.dd2vtt"))


def test_pictures_go_with_it(tmp_path):
    art = BytesIO()
    Image.new("RGB", (100, 20), "teal").save(art, "PNG")
    game = board("A...B")
    digest = game.add_picture(art.getvalue())
    game.do({"action": "edit", "picture": {"digest": digest, "x": 0, "y": 0, "width": 5, "height": 1}})
    game.do({"action": "edit", "creatures": [replace(game.creature("A"), picture=digest)]})
    again = exported(game, tmp_path / "out.toml")
    assert again.scene().floor.picture == game.scene().floor.picture
    assert again.picture(again.creature("A").picture) == art.getvalue()


def test_every_floor_goes_unless_one_is_named(tmp_path):
    upper = scene_of(0)
    lower = replace(upper, floor=replace(upper.floor, name="cellar"), creatures=(), areas=())
    game = start(Setup("House", (upper, lower)))
    assert exported(game, tmp_path / "all.toml").floors == ["yard", "cellar"]
    assert exported(game, tmp_path / "one.toml", floor="Cellar").floors == ["cellar"]


def test_what_only_a_saved_game_holds_is_named(tmp_path):
    game = board("A...B", ambient="bright")
    assert game.export(tmp_path / "still.toml") == []
    game.do("override A B --cover total")
    assert any("GM's word" in sentence for sentence in game.export(tmp_path / "played.toml"))


def test_no_file_is_replaced_unasked_and_a_game_never(tmp_path):
    source, disguised = tmp_path / "map.toml", tmp_path / "save.toml"
    source.write_text("size = [4, 4]  # my notes\n")
    gloam.new(source, tmp_path / "save.gloam").close()
    saved = (tmp_path / "save.gloam").rename(disguised).read_bytes()
    game = gloam.load(source)
    with pytest.raises(FileError, match="there already"):
        game.export(source)
    for path in (disguised, tmp_path / "new.gloam"):
        with pytest.raises(FileError, match="saved game"):
            game.export(path, overwrite=True)
    assert "my notes" in source.read_text()
    assert disguised.read_bytes() == saved
    game.export(source, overwrite=True)
    assert "my notes" not in source.read_text()


def test_an_export_that_is_added_to_its_own_game_says_how_many_creatures_came_too(tmp_path):
    game = board("A...B")
    game.export(path := tmp_path / "again.toml")
    notes = [event.text for event in game.add_floors(path) if event.type == "note"]
    assert notes == ["2 creatures came too. A name that was taken gets a number."]
