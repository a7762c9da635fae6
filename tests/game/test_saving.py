import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import PureWindowsPath

import pytest
from PIL import Image

import gloam
from gloam.formats.gamefile.disk import connect, uri_of
from gloam.formats.gamefile.migrations import FORMAT_VERSION, format_of
from tests.play.stories import state, stored, told


@pytest.fixture
def path(tmp_path):
    gloam.new("ambush", tmp_path / "friday.gloam", seed=1).close()
    return tmp_path / "friday.gloam"


def test_undo_restores_position_memory_hiding_fuel_and_fire_together(path):
    game = gloam.load(path)
    game.do("mark Before the door")
    before = stored(game), game.view("Fighter")
    for action in ("open H6", "move Fighter P7", "throw Fighter torch S9", "next 2"):
        game.do(action)
    assert game.scene().fires and state(game, "Fighter", "Goblin 2") == "seen"
    assert len(game.undo(to="before the door")) == 4
    assert (stored(game), game.view("Fighter")) == before
    with pytest.raises(gloam.UnknownNameError, match='Did you mean "before the door"'):
        game.undo(to="befor the door")


def test_a_new_action_takes_the_place_of_what_was_undone(path):
    game = gloam.load(path)
    with pytest.raises(gloam.RefusedError, match="nothing to undo"):
        game.undo()
    game.do("open H6")
    game.undo()
    assert game.history["redo"] == "The door at H6 opens."
    game.do("next")
    with pytest.raises(gloam.RefusedError, match="nothing to redo"):
        game.redo()
    assert told(game.log()) == "A round passes."


def test_the_log_that_was_read_follows_undo_and_another_handle(path):
    game, other = gloam.load(path), gloam.load(path)
    game.do("open H6")
    assert game.log(last=1) == other.log(last=1)
    game.undo()
    game.do("next")
    assert told(game.log(last=1)) == told(other.log(last=1)) == "A round passes."


def test_memory_is_kept_in_the_file_for_a_player_who_was_never_connected(path):
    with gloam.load(path) as game:
        at_first = game.view("Fighter")["ground"]
    with gloam.load(path) as game:
        for action in ("open H6", "move Fighter P6", "move Fighter E6", "shut H6"):
            game.do(action)
    assert len(gloam.load(path).view("Fighter")["ground"]) > len(at_first)


def test_the_map_its_picture_and_the_house_rules_are_inside_the_file(tmp_path):
    Image.new("RGB", (80, 40), "teal").save(tmp_path / "art.png")
    (tmp_path / "house.toml").write_text('extends = "4e"\n[lights.torch]\nbright = 1')
    (tmp_path / "scene.toml").write_text(
        'rules = "house.toml"\nsize = [8, 4]\npicture = "art.png"\n[[light]]\nkind = "torch"\nat = "A1"'
    )
    art = (tmp_path / "art.png").read_bytes()
    gloam.new(tmp_path / "scene.toml", tmp_path / "g.gloam").close()
    for name in ("art.png", "house.toml", "scene.toml"):
        (tmp_path / name).unlink()
    game = gloam.load(tmp_path / "g.gloam")
    assert (game.light("B1").light, game.light("C1").light) == ("bright", "dark")
    assert game.picture(game.scene().floor.picture.digest) == art


def test_new_never_overwrites_and_a_bad_scene_leaves_no_file(path):
    before = path.read_bytes()
    with pytest.raises(gloam.FileError, match="never overwrites"):
        gloam.new("hall", path)
    with pytest.raises(gloam.InputError, match="solid"):
        gloam.new("hall", path.with_name("other.gloam"), place={"Ranger": "A1"})
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def run_sql(path, sql):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(sql)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("Dear diary, " * 50), "not a Gloam game"),
        (lambda path: path.write_bytes(b""), "not a Gloam game"),
        (lambda path: run_sql(path, "PRAGMA application_id = 7"), "not a Gloam game"),
        (lambda path: run_sql(path, f"PRAGMA user_version = {FORMAT_VERSION + 1}"), "newer Gloam"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (
            lambda path: path.write_bytes(
                path.read_bytes()[:4096] + b"\xff" * 4096 + path.read_bytes()[8192:]
            ),
            "damaged",
        ),
        (lambda path: path.write_bytes(path.read_bytes().replace(b'"Rogue"', b'"Rogue?')), "damaged"),
        (
            lambda path: path.write_bytes(path.read_bytes().replace(b'\\"losses\\"', b'\\"losses??')),
            "damaged",
        ),
        (lambda path: path.write_bytes(path.read_bytes().replace(b"group", b"gvoup")), "damaged"),
        (lambda path: run_sql(path, "DROP TABLE state"), "damaged"),
    ],
)
def test_a_file_that_cannot_be_played_is_named_as_such_and_left_untouched(path, spoil, cause):
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(gloam.FileError, match=cause):
        gloam.load(path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_a_missing_game_is_not_created(tmp_path):
    with pytest.raises(gloam.FileError, match=r"no game at .* If it has been moved, open it"):
        gloam.load(tmp_path / "typo.gloam")
    assert list(tmp_path.iterdir()) == []


def test_a_full_disk_refuses_the_action_and_loses_none_before_it(path):
    game, done = gloam.load(path), 0
    game._file._db.execute("PRAGMA max_page_count = 1")  # It can now grow no larger than it is.
    with pytest.raises(gloam.FileError, match="disk is full"):
        for done in range(1000):  # noqa: B007
            game.do("next")
    assert game.clock_s == gloam.load(path).clock_s == 6 * done


def test_a_copy_of_an_open_game_holds_every_action(path):
    game = gloam.load(path)
    game.do("open H6")
    assert stored(gloam.load(shutil.copy(path, path.with_name("copy.gloam")))) == stored(game)


def test_each_of_two_handles_sees_and_undoes_the_others_actions(path):
    one, other = gloam.load(path), gloam.load(path)
    revision = other.revision
    one.do("open H6")
    assert other.revision > revision
    other.do("move Fighter K6")
    one.undo()
    assert stored(one) == stored(other)
    assert other.creature("Fighter").at == (4, 5)


def test_threads_may_share_a_game():
    game = gloam.load("ambush")

    def play(number):
        for _ in range(10):
            game.do("next") if number % 2 else (game.view("Rogue"), game.see_all())

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(play, range(4)))
    assert game.clock_s == 120


def test_a_question_with_changes_leaves_a_saved_game_alone(path):
    before = path.read_bytes()
    game = gloam.load(path, ambient="bright", rules="percent", place={"Rogue": "K6", "Ogre": "O6"})
    assert game.see("Rogue", "Ogre").visibility == 100
    assert "Ogre" in game.notes[-1]
    assert path.read_bytes() == before


@pytest.mark.parametrize("saved", [True, False])
def test_the_lock_on_movement_is_no_step_of_the_story(path, saved):
    game = gloam.load(path if saved else "ambush")
    start = game.creature("Fighter").at
    game.do("move Fighter G6", seat="Fighter")
    log, revision = game.log(), game.revision
    assert told(game.do("freeze")) == "The GM locks movement."
    assert game.revision > revision and game.log() == log
    game.undo()
    assert game.creature("Fighter").at == start and game.view("Rogue")["frozen"]
    game.do("unfreeze")
    game.redo()
    assert game.log() == log and not game.view("Rogue")["frozen"]
    with pytest.raises(gloam.RefusedError, match="Only the GM"):
        game.do("freeze", seat="Rogue")


def test_undoing_a_setting_leaves_the_lock_alone_and_the_lock_is_saved(path):
    with gloam.load(path) as game:
        game.do("set pace 6")
        game.do("freeze")
        game.do("order Rogue Fighter")
        game.undo()
        game.undo()
    with gloam.load(path) as game:
        assert game.view("Rogue")["frozen"] and game.history["undo"] is None
        game.do("unfreeze")
        game.redo()
        game.redo()
    assert not gloam.load(path).view("Rogue")["frozen"]


def test_a_game_on_a_windows_share_is_named_in_a_way_that_sqlite_takes(tmp_path):
    assert uri_of(PureWindowsPath(r"C:\Games\a b#.gloam")) == "file:///C:/Games/a%20b%23.gloam?mode=rw"
    assert uri_of(PureWindowsPath(r"\\nas\games\a.gloam")) == "file:////nas/games/a.gloam?mode=rw"
    path = tmp_path / "50% é#.gloam"
    gloam.new("ambush", path).close()
    # Unix reads //tmp/game as /tmp/game, so its first two folders stand in for a server and a share.
    share = path if os.name == "nt" else PureWindowsPath(f"/{path}")
    with closing(connect(uri_of(share))) as db:
        assert format_of(db) == FORMAT_VERSION


def test_added_floors_take_a_grid_and_say_that_their_house_rules_are_left_out(path, tmp_path):
    Image.new("RGB", (80, 40), "teal").save(tmp_path / "loft.png")
    (tmp_path / "house.toml").write_text('extends = "5e"')
    (tmp_path / "barn.toml").write_text('rules = "house.toml"\nsize = [8, 4]')
    with gloam.load(path) as game:
        game.add_floors(tmp_path / "loft.png", grid="4x2")
        assert game.scene("loft").floor.width == 4
        assert "keeps its own rules" in told(game.add_floors(tmp_path / "barn.toml")) + " ".join(game.notes)


def test_a_held_game_takes_in_another_programs_move_only_afterwards(tmp_path):
    with gloam.new("ambush", tmp_path / "a.gloam") as game, gloam.load(tmp_path / "a.gloam") as other:
        with game.held():
            start = game.creature("Fighter").at
            other.do("move Fighter G6")
            assert game.creature("Fighter").at == game.player_view("Fighter")["you"]["at"] == start
        assert game.creature("Fighter").at == (6, 5) != start
