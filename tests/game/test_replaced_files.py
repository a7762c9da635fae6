"""An open game whose file is copied over, moved or deleted."""

import os
import shutil
from pathlib import Path

import pytest
from PIL import Image

import gloam
from gloam.formats.gamefile import GameFile
from tests.play.stories import stored, told

OLD = Path(__file__).parent / "saved" / "format-1.gloam"


@pytest.fixture
def path(tmp_path):
    gloam.new("ambush", tmp_path / "friday.gloam", seed=1).close()
    return tmp_path / "friday.gloam"


def played_apart(path, *actions):
    """A copy of the game, as another computer would play it."""
    other = shutil.copy(path, path.with_name("other.gloam"))
    with gloam.load(other) as game:
        for action in actions:
            game.do(action)
    return other


def in_place_with_no_sign(source, target):
    """As on a disk that keeps times to the nearest two seconds."""
    before = target.stat()
    assert source.stat().st_size == before.st_size
    shutil.copyfile(source, target)
    os.utime(target, ns=(before.st_atime_ns, before.st_mtime_ns))


COPIES = [shutil.copyfile, os.replace, in_place_with_no_sign]


@pytest.mark.parametrize("copy", COPIES)
@pytest.mark.parametrize("asked_first", [True, False])
def test_a_copy_with_as_many_actions_is_noticed_and_played_on_from(path, copy, asked_first):
    other = played_apart(path, "place Rogue B6", "mark there")
    with gloam.load(other) as theirs:
        expected = stored(theirs), theirs.log()
    game = gloam.load(path)
    game.do("place Rogue B5")
    game.do("mark here")
    assert game.log() and game.file_notice is None
    copy(other, path)
    if asked_first:
        assert (stored(game), game.log()) == expected
    game.do("next")
    assert game.history["marks"] == ["there"]
    assert "replaced by another copy" in game.file_notice.text
    with gloam.load(path) as again:
        assert stored(again) == stored(game)
        again.undo()
        assert (stored(again), again.log()) == expected


def test_play_by_another_program_is_no_replacement_but_an_older_copy_is(path):
    game = gloam.load(path)
    earlier = path.read_bytes()
    with gloam.load(path) as other:
        other.do("next")
    played_apart(path, "next").replace(path)
    assert (game.clock_s, game.file_notice) == (12, None)
    path.write_bytes(earlier)
    assert (game.clock_s, game.file_notice.kind) == (0, "replaced")


@pytest.mark.parametrize("copy", [shutil.copyfile, os.replace])
def test_a_copy_that_lands_in_the_middle_of_an_action_is_left_whole(path, copy, monkeypatch):
    other = played_apart(path, "open H6", "move Fighter P7")
    theirs, game, record = other.read_bytes(), gloam.load(path), GameFile.record
    with monkeypatch.context() as patch:
        patch.setattr(GameFile, "record", lambda *given: (record(*given), copy(other, path)))
        with pytest.raises(gloam.FileError, match="replaced or moved during the action"):
            game.do("next")
    assert path.read_bytes() == theirs
    game.do("next")
    assert (game.clock_s, game.creature("Fighter").at) == (6, (15, 6))


def test_half_a_copy_is_not_written_to_and_play_goes_on_once_it_is_whole(path):
    theirs, game = played_apart(path, "next").read_bytes(), gloam.load(path)
    path.write_bytes(theirs[:9000])
    with pytest.raises(gloam.FileError, match="damaged"):
        game.do("open H6")
    assert game.file_notice.kind == "unreadable" and path.read_bytes() == theirs[:9000]
    path.write_bytes(theirs)
    game.do("next")
    assert (game.clock_s, game.file_notice) == (12, None)


def test_adding_a_picture_checks_the_file_too(path, tmp_path):
    Image.new("RGB", (8, 8)).save(tmp_path / "art.png")
    other, game = played_apart(path, "place Rogue B6"), gloam.load(path)
    game.do("place Rogue B5")
    in_place_with_no_sign(other, path)
    digest = game.add_picture((tmp_path / "art.png").read_bytes())
    with gloam.load(path) as again:
        assert again.picture(digest) and again.creature("Rogue").at == (1, 5)


def test_one_old_game_copied_over_another_is_noticed_though_neither_has_a_stamp(tmp_path):
    path, other = Path(shutil.copy(OLD, tmp_path)), tmp_path / "other.gloam"
    other.write_bytes(OLD.read_bytes().replace(b"Ambush in the", b"Supper in the"))
    game = gloam.load(path)
    in_place_with_no_sign(other, path)
    game.do("next")
    assert game.title == "Supper in the storeroom"
    assert stored(gloam.load(path)) == stored(game)


def test_a_moved_game_says_what_to_do_and_plays_on_when_it_is_put_back(path):
    game = gloam.load(path)
    game.do("open H6")
    moved = path.rename(path.with_name("saturday.gloam"))
    with pytest.raises(gloam.FileError, match=r"moved or deleted.*Put it back in"):
        game.do("next")
    assert str(path.parent) in game.file_notice.text and "opens" in told(game.log())
    moved.rename(path)
    game.do("next")
    assert (gloam.load(path).clock_s, game.file_notice) == (6, None)


@pytest.mark.parametrize("old", [False, True])
def test_a_game_deleted_with_its_folder_can_be_saved_again_with_its_history(path, old):
    game = gloam.load(shutil.copy(OLD, path) if old else path)
    if not old:
        game.do("open H6")
    before = stored(game), game.log(), game.history
    shutil.rmtree(path.parent)
    with pytest.raises(gloam.FileError, match="save_again"):
        game.undo()
    game.save_again()
    with gloam.load(path) as again:
        assert (stored(again), again.log(), again.history) == before
    game.undo()
    assert game.file_notice is None and stored(gloam.load(path)) == stored(game)


def test_a_game_keeps_its_file_when_the_program_changes_folder(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    game = gloam.load(path.name)
    monkeypatch.chdir(path.parent.parent)
    game.do("next")
    assert gloam.load(path).clock_s == 6
