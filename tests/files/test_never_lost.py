"""Kills, full disks and damaged files: the last good save opens, and the caller is told."""

import errno
import os
import subprocess
import sys

import pytest

from tabletop import Match, files
from tabletop.files import autosave
from tests.files.games import GAMES, essence, in_progress

SAVE_TWICE = """
import os, sys
from tabletop import Match, files, mia
store = files.Autosaves(sys.argv[1])
match = Match(mia.Game(), seed=1).play("code east nod")
store.save(match)
match.play("code south clap")
"""


def in_a_new_process(script, folder):
    command = [sys.executable, "-B", "-c", SAVE_TWICE + script, str(folder)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


@pytest.fixture
def store(tmp_path):
    return files.Autosaves(tmp_path / "not" / "there yet")


def save_at(store, match, seconds):
    path = store.save(match)
    os.utime(path, (1.7e9 + seconds,) * 2)
    return path


def test_killed_in_the_middle_of_a_save(store):
    kill = "os.fsync = lambda file: (os.ftruncate(file, 99), os.kill(os.getpid(), 9))\n"
    assert in_a_new_process(kill + "store.save(match)", store.folder).returncode != 0
    found = store.latest("mia")
    assert str(found.match.history[-1]) == "code east nod"
    assert found.notes == ("The last save was cut short, so this is the one before it.",)
    assert [store.save(found.match)] == list(store.folder.iterdir())


def test_the_system_stops_a_write_half_way(store):
    pytest.importorskip("resource")
    script = """
import resource
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
try:
    store.save(match)
except files.SaveError as error:
    print(error)
"""
    assert "The last good save is still there" in in_a_new_process(script, store.folder).stdout
    assert str(store.latest("mia").match.history[-1]) == "code east nod"
    assert len(list(store.folder.iterdir())) == 1


def test_a_full_disk_is_named_and_saving_goes_on_once_there_is_room(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "game.json"
    in_progress(length=20).save(path)
    with monkeypatch.context() as patch, pytest.raises(files.SaveError) as caught:
        patch.setattr(os, "fsync", full)
        in_progress(length=30).save(path)
    said = "Could not save game.json: the disk is full. The last good save is still there."
    assert (str(caught.value), caught.value.errno) == (said, errno.ENOSPC)
    assert (Match.load(path).length, list(tmp_path.iterdir())) == (20, [path])
    in_progress(length=30).save(path)
    assert Match.load(path).length == 30


def test_a_place_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(files.SaveError, match="its folder does not exist"):
        in_progress().save(tmp_path / "nowhere" / "game.json")
    with pytest.raises(files.SaveError, match="that is a folder"):
        in_progress().save(tmp_path)
    (tmp_path / "file").touch()
    blocked = files.Autosaves(tmp_path / "file" / "saves")
    with pytest.raises(files.SaveError, match="Could not save"):
        blocked.save(in_progress())
    assert blocked.latest("neko") is None


def test_the_newest_unfinished_game_of_that_game_is_offered(store):
    assert store.latest("neko") is None
    older, newer, other = in_progress(length=20), in_progress(length=30), in_progress("mia")
    for seconds, match in enumerate([older, newer, other, in_progress("mia", 999)]):
        save_at(store, match, seconds)
    assert essence(store.latest("neko").match) == essence(newer)
    assert essence(store.latest("neko", besides=newer).match) == essence(older)
    assert essence(store.latest("mia").match) == essence(other)
    store.discard(store.latest("neko"))
    assert store.latest("neko").match.length == 20


def test_a_table_that_nobody_has_touched_buries_no_game(store):
    store.save(in_progress())
    assert store.save(Match(GAMES["neko"], bots={0: "random", 1: "random"})) is None
    assert store.latest("neko").match.length == 60


def test_a_match_keeps_one_file_and_is_not_offered_once_it_is_over(store):
    match = in_progress("mia", bots=dict.fromkeys(range(6), "random"))
    store.save(match)
    resumed = store.latest("mia").match
    store.save(resumed)
    path = store.save(resumed.run())
    assert list(store.folder.iterdir()) == [path]
    assert Match.load(path).state.winners
    assert store.latest("mia") is None


def test_two_kernels_on_one_game_do_not_overwrite_each_other(store):
    first = in_progress()
    store.save(first)
    second = store.latest("neko").match.rewind(30)
    paths = store.save(second), store.save(first)
    assert [Match.load(path).length for path in paths] == [30, 60]


def test_a_damaged_save_is_passed_over_and_reported(store):
    save_at(store, in_progress(length=20), 1)
    path = save_at(store, in_progress(length=30), 2)
    path.write_bytes(path.read_bytes()[:300])
    found = store.latest("neko")
    assert found.match.length == 20
    assert path.name in found.notes[0]
    assert "breaks off" in found.notes[0]


def test_the_store_is_bounded_and_removes_only_its_own_files(store, monkeypatch):
    monkeypatch.setattr(autosave, "MOST_KEPT", 3)
    store.folder.mkdir(parents=True)
    mine = store.folder / "neko-my-own-playing.json"
    mine.touch()
    os.utime(mine, (0, 0))
    paths = [save_at(store, in_progress(length=20), seconds) for seconds in range(6)]
    assert set(store.folder.iterdir()) == {mine, *paths[-3:]}


def test_the_folder_is_a_setting(monkeypatch, tmp_path):
    monkeypatch.setenv("TABLETOP_SAVES", str(tmp_path))
    assert files.Autosaves().folder == tmp_path
    monkeypatch.delenv("TABLETOP_SAVES")
    assert files.Autosaves().folder.parts[-2:] == ("tabletop-cats", "autosaves")
