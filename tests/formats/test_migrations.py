"""Upgrading a game file: only when it is played, after a backup, and whole or not at all."""

import io
import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from PIL import ExifTags, Image

import gloam
from gloam.formats.gamefile import migrations
from gloam.formats.gamefile.migrations import FORMAT_VERSION, format_of
from gloam.scene.pictures import decode
from tests.game.records import whole

OLD = Path(__file__).parent.parent / "game" / "saved" / "format-1-full.gloam"
unix_only = pytest.mark.skipif(os.name != "posix", reason="Needs Unix's signals and permissions.")


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(OLD, tmp_path / "friday.gloam"))


def contents(path):
    with closing(sqlite3.connect(path)) as db:
        return format_of(db), list(db.iterdump())


def names(path):
    return sorted(each.name for each in path.parent.iterdir())


def python(code, *arguments):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def test_a_question_or_a_refused_action_leaves_an_old_game_as_it_is(path):
    with gloam.load(path) as game:
        assert game.see_all() and game.log() and game.suppose("next").clock_s > game.clock_s
        with pytest.raises(gloam.GloamError):
            game.do("move Nobody C3")
        assert game.history["marks"] == ["the gate", "downstairs"]
    assert path.read_bytes() == OLD.read_bytes() and names(path) == ["friday.gloam"]


def test_the_first_action_makes_a_backup_and_upgrades_the_file(path):
    path.chmod(0o600)
    with gloam.load(path) as game:
        game.do("next")
        game.do("next")
    backup = path.with_name("friday.format-1.gloam")
    assert names(path) == [backup.name, path.name]
    assert contents(backup) == contents(OLD) and backup.stat().st_mode == path.stat().st_mode
    assert contents(path)[0] == FORMAT_VERSION


def test_an_upgraded_file_has_the_tables_of_a_new_one(path):
    def schema(game):
        with game, closing(sqlite3.connect(game.path)) as db:
            game.do("next")
            return sorted(db.execute("SELECT name, sql FROM sqlite_master"))

    assert schema(gloam.load(path)) == schema(gloam.new("ambush", path.with_name("new.gloam")))


def test_a_backup_takes_no_other_files_place(path):
    path.with_name("friday.format-1.gloam").write_text("Mine")
    for _ in range(2):
        with gloam.load(shutil.copy(OLD, path)) as game:
            game.do("next")
    assert names(path) == ["friday.format-1.2.gloam", "friday.format-1.gloam", "friday.gloam"]
    assert path.with_name("friday.format-1.gloam").read_text() == "Mine"


def test_with_no_backup_there_is_no_upgrade(path):
    path.with_name(".friday.gloam.backup").mkdir()
    with gloam.load(path) as game, pytest.raises(gloam.FileError, match="needs a backup"):
        game.do("next")
    assert path.read_bytes() == OLD.read_bytes()


def test_steps_are_taken_in_order_from_the_files_own_format(monkeypatch):
    taken = []
    monkeypatch.setattr(migrations, "STEPS", {n: lambda db: taken.append(format_of(db)) for n in (4, 3, 2)})
    monkeypatch.setattr(migrations, "FORMAT_VERSION", 4)
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("PRAGMA user_version = 2")
        migrations.migrate(db)
        assert (taken, format_of(db)) == ([2, 3], 4)


def wound_to(path, position):
    """Undo or redo in a format 1 file, as its own release would."""
    with closing(sqlite3.connect(path)) as db, db:
        history = [json.loads(text) for (text,) in db.execute("SELECT changes FROM history ORDER BY id")]
        undone = [(*change[:3], change[3]) for changes in history[::-1] for change in changes]
        redone = [(*change[:3], change[4]) for changes in history[:position] for change in changes]
        for *row, value in undone + redone:
            db.execute("DELETE FROM state WHERE (tbl, grp, key) = (?, ?, ?)", row)
            if value is not None:
                db.execute("INSERT INTO state VALUES (?, ?, ?, ?)", (*row, json.dumps(value)))


@pytest.mark.parametrize(("position", "locked"), [(0, False), (2, False), (3, True), (4, True), (22, True)])
def test_old_locks_are_no_steps_whether_in_force_or_undone(path, position, locked):
    wound_to(path, position)
    with gloam.load(path) as game:
        game.wall_clock = lambda: 0
        for word in ("redo", "undo", "redo"):
            while summary := game.history[word]:
                assert "movement" not in summary
                getattr(game, word)()
                assert game.view("Pip")["frozen"] == locked
        expected = json.loads(OLD.with_suffix(".json").read_text(encoding="utf-8"))["redone"]
        assert whole(game)["logs"] == expected["logs"]


def test_a_photograph_that_format_1_showed_unturned_still_lies_under_its_walls(path):
    photo, exif = io.BytesIO(), Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    Image.new("RGB", (140, 80)).save(photo, "JPEG", exif=exif)
    with gloam.load(path) as game:
        digest = game.scene("yard").floor.picture.digest
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE pictures SET data = ? WHERE digest = ?", (photo.getvalue(), digest))

    def size(game):
        return decode(game.picture(game.scene("yard").floor.picture.digest)).size

    with gloam.load(path) as game:
        assert size(game) == (140, 80)
        game.undo(to="the gate")  # Past a change to the floor's weather, whose rows name the picture.
        assert size(game) == size(gloam.load(path)) == (140, 80)


KILLED = """
import os, signal, sys, gloam
with gloam.load(sys.argv[1]) as game:
    game.suppose("next")
for line in sys.stdin:
    path, left = line.split("\\t")[0], int(line.split("\\t")[1])
    if os.fork() == 0:
        def count(*_):
            global left
            if (left := left - 1) == 0:
                os.kill(os.getpid(), signal.SIGKILL)
        game = gloam.load(path)
        # Each call into SQLite or the file system is a moment to be killed at.
        sys.setprofile(lambda frame, event, function: event == "c_return" and function.__name__ in (
            "execute", "executemany", "backup", "replace", "unlink", "connect", "close", "chmod"
        ) and function.__qualname__ != "str.replace" and count())
        game.do("mark upgraded")
        os._exit(0)
    print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
"""


def assert_old_or_upgraded(path):
    """The game opens, is wholly one or the other, and plays on with one backup and no litter."""
    with gloam.load(path) as game:
        upgraded = "upgraded" in game.history["marks"]
        assert contents(path)[0] == FORMAT_VERSION if upgraded else contents(path) == contents(OLD)
        game.do("next")
    assert names(path) == ["friday.format-1.gloam", "friday.gloam"]
    assert contents(path.with_name("friday.format-1.gloam")) == contents(OLD)
    return upgraded


@unix_only
def test_a_kill_at_any_moment_of_an_upgrade_loses_nothing(path):
    outcomes = []
    with python(KILLED, OLD) as killer:
        for moment in range(1, 1000):
            if moment < 75 and moment % 12:
                continue  # These are the many statements of one step.
            for each in path.parent.iterdir():
                each.unlink()
            print(shutil.copy(OLD, path), moment, sep="\t", file=killer.stdin, flush=True)
            if int(killer.stdout.readline()) != -signal.SIGKILL:
                break
            outcomes.append(assert_old_or_upgraded(path))
    assert outcomes.count(False) > 15 and outcomes[-1]


TORN = """
import resource, signal, sys, gloam
game = gloam.load(sys.argv[1])
game.suppose("next")
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[2]), int(sys.argv[2])))
game.add_picture(game.picture(game.scene().floor.picture.digest) + bytes(200_000))
"""


@unix_only
@pytest.mark.parametrize(("most_bytes", "torn"), [(100_000, False), (200_000, True)])
def test_a_kill_while_the_backup_or_the_file_is_half_written_loses_nothing(path, most_bytes, torn):
    """The system kills a process as it writes past a limit on the size of files."""
    with python(TORN, path, most_bytes) as process:
        assert process.wait() == -signal.SIGXFSZ
    assert (path.read_bytes() != OLD.read_bytes()) == torn
    assert (".friday.gloam.backup" in names(path)) != torn
    assert not assert_old_or_upgraded(path)


RACING = """
import sys, gloam
game = gloam.load(sys.argv[1])
game.suppose("next")
print(flush=True)
sys.stdin.read()
game.do("next")
game.do("mark upgraded")
"""


def test_two_processes_that_open_an_old_game_upgrade_it_once(path):
    watcher, racers = gloam.load(path), [python(RACING, path) for _ in range(2)]
    clock_s = watcher.clock_s
    for racer in racers:
        racer.stdout.readline()
    for racer in racers:
        racer.stdin.close()
    for racer in racers:
        with racer:
            assert racer.wait() == 0
    assert (watcher.clock_s, watcher.file_notice) == (clock_s + 12, None)
    assert assert_old_or_upgraded(path)


UNPRIVILEGED = """
import os, sys, gloam
gloam.load(sys.argv[1]).suppose("next").see_all()
if os.geteuid() == 0:
    os.setuid(65534)
game = gloam.load(sys.argv[1])
print(len(game.see_all()) > 0)
try:
    game.do("next")
except gloam.FileError as error:
    print(error)
"""


@unix_only
@pytest.mark.parametrize(("file_mode", "folder_mode"), [(0o444, 0o777), (0o666, 0o555)])
def test_an_old_game_that_cannot_be_written_answers_questions_and_refuses_actions(file_mode, folder_mode):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(shutil.copy(OLD, folder))
        path.chmod(file_mode)
        path.parent.chmod(folder_mode)
        answered, refusal = python(UNPRIVILEGED, path).communicate()[0].splitlines()
        assert answered == "True" and "is read-only, or its folder is" in refusal
        assert path.read_bytes() == OLD.read_bytes() and names(path) == [path.name]
