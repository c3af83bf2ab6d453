"""The `tabletop` command. What needs a server and a browser is in tests/install/."""

import argparse
import csv
import os
import subprocess
import sys
from contextlib import closing

import nbformat
import pytest
from nbformat.sign import NotebookNotary

import tabletop
from tabletop import TRUTH, Match, files, mia, neko
from tabletop.cli import main, play
from tests.files.games import KEPT, in_progress

MIA = KEPT / "mia.json"


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))

    def run(*words, status=0):
        try:
            assert main([str(word) for word in words]) == status
        except SystemExit as exit:
            assert exit.code == status
        out, err = capsys.readouterr()
        return err if status else out

    return run


def test_help_and_version(run):
    assert run("--version") == f"tabletop {tabletop.__version__}\n"
    for command in "open", "lessons", "play", "replay", "league":
        assert command in run("--help")
        assert f"usage: tabletop {command}" in run(command, "--help")


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A course of two notebooks, of which one has exercises."""
    home = tmp_path / "course"
    (home / "solved").mkdir(parents=True)
    (home / ".ipynb_checkpoints").mkdir()
    contents = {"a.ipynb": "play", "b.ipynb": "try", "solved/b.ipynb": "answer"}
    for name, text in {**contents, ".ipynb_checkpoints/a.ipynb": "old", "build.py": ""}.items():
        (home / name).write_bytes(text.encode())
    monkeypatch.setattr("tabletop.files.course.notebooks_folder", lambda: home)
    return home


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("[a-z]*.*")
    }


def test_students_get_no_solutions_and_teachers_get_the_whole_course(run, course, tmp_path):
    assert "Wrote 2 notebooks" in run("lessons", tmp_path / "my class" / "7é")
    assert contents(tmp_path / "my class" / "7é") == {"a.ipynb": b"play", "b.ipynb": b"try"}
    run("lessons", tmp_path / "mine", "--solved")
    assert contents(tmp_path / "mine") == {"a.ipynb": b"play", "b.ipynb": b"answer"}


def test_a_new_edition_replaces_untouched_copies_but_never_work(run, course, tmp_path):
    folder = tmp_path / "class"
    run("lessons", folder)
    (folder / "b.ipynb").write_bytes(b"my work")
    for name in "a.ipynb", "b.ipynb":
        (course / name).write_bytes(b"new")
    assert "Kept as you left them: b.ipynb" in run("lessons", folder)
    assert contents(folder) == {"a.ipynb": b"new", "b.ipynb": b"my work"}


def test_solutions_never_land_on_the_students_copies(run, course, tmp_path):
    run("lessons", tmp_path / "class")
    assert "b.ipynb" in run("lessons", tmp_path / "class", "--solved")
    assert contents(tmp_path / "class")["b.ipynb"] == b"try"


def is_trusted(path):
    notary = NotebookNotary(data_dir=os.environ["JUPYTER_DATA_DIR"])
    with closing(notary.store):
        return notary.check_signature(nbformat.read(path, 4))


def notebook_showing(*outputs, **metadata):
    cell = nbformat.v4.new_code_cell("1", id="one")
    cell.outputs = [nbformat.v4.new_output("display_data", data) for data in outputs]
    return nbformat.writes(nbformat.v4.new_notebook(cells=[cell], metadata=metadata)).encode()


def test_copies_are_trusted_but_not_a_strangers_script(run, course, tmp_path, monkeypatch):
    ours, folder = {"text/html": "<b>ours</b>"}, tmp_path / "class"
    for name in "a.ipynb", "b.ipynb", "c.ipynb", "d.ipynb":
        (course / name).write_bytes(notebook_showing(ours))
    assert "Not trusted" not in run("lessons", folder)
    assert is_trusted(folder / "a.ipynb")

    (folder / "b.ipynb").write_bytes(notebook_showing(ours, {"text/plain": "my work"}))
    (folder / "c.ipynb").write_bytes(notebook_showing({"text/html": "<script></script>"}))
    (folder / "d.ipynb").write_bytes(notebook_showing(ours, widgets={}))
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "on another machine"))
    assert "run: c.ipynb and d.ipynb." in run("lessons", folder)
    assert [is_trusted(folder / f"{name}.ipynb") for name in "abcd"] == [True, True, False, False]

    monkeypatch.setenv("JUPYTER_DATA_DIR", str(folder / "a.ipynb" / "no folder"))
    assert "Not trusted" in run("lessons", folder)


def test_replay_keeps_the_secrets_unless_asked(run):
    match = Match.load(MIA)
    told = {
        None: run("replay", MIA),
        2: run("replay", MIA, "--seat", 2),
        TRUTH: run("replay", MIA, "--truth"),
    }
    for seat, text in told.items():
        events = [f"{e.tell(match.names)} ({e.rule})" for e in match.state.view(seat).events]
        assert [line[6:] for line in text.splitlines()[3:-2]] == events
        assert text.splitlines()[-1] == match.state.view(seat).prompt(match.names)
    assert [text.count("is dealt") for text in told.values()] == [0, 1, 7]
    assert run("replay", files.to_code(match)) == told[None]


def test_replay_in_an_ascii_locale(tmp_path):
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "tabletop", "replay", KEPT / "mia-house-rules.json"]
    done = subprocess.run(command, env=os.environ | plain, cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"Played by Zo" in done.stdout


def test_replay_writes_a_page_but_not_over_the_game(run, tmp_path):
    in_progress(length=12).save(tmp_path / "game.json")
    run("replay", tmp_path / "game.json", "--html", tmp_path / "game.html")
    assert b"<svg" in (tmp_path / "game.html").read_bytes()
    same = run("replay", tmp_path / "game.json", "--html", tmp_path / "game.json", status=1)
    assert "would overwrite" in same


def test_a_league_of_a_classs_bots(run, tmp_path):
    bots = tmp_path / "bots"
    bots.mkdir()
    (bots / "=ann.py").write_bytes(b"def bot(view, rng):\n    return view.moves[0]\n")
    (bots / "ben.py").write_bytes(b"def bot(view, rng):\n    return 1 / 0\n")
    (bots / "cy.py").write_bytes(b"def bot(view rng): pass\n")
    outputs = "--csv", tmp_path / "r.csv", "--forfeits", tmp_path / "lost"
    said = run("league", "mia", "--players", 5, bots, "--games", 3, "random", *outputs)
    assert "Left out cy.py" in said
    assert "ZeroDivisionError" in said
    with (tmp_path / "r.csv").open(encoding="utf-8-sig", newline="") as file:
        assert {row["bot"] for row in csv.DictReader(file)} == {"'=ann", "ben", "random"}
    (lost,) = (tmp_path / "lost").iterdir()
    assert "ben" in run("replay", lost)


def page_code(*words):
    commands = (parser := argparse.ArgumentParser()).add_subparsers()
    play.add_to(commands)
    return play.cell(parser.parse_args(["play", *map(str, words)]))


def table_of(code):
    *setup, last = code.split("\n")
    space = {}
    exec("\n".join(setup), space)
    table = eval(last, space)
    table.close()
    return table


def test_play_passes_its_options_to_the_table(tmp_path):
    words = "--players", 6, "--seed", 4, "--role", "Bartender", "--seat", 3
    match = table_of(page_code("mia", *words, "--set", "final-vote=False")).match
    assert (match.game, match.seed) == (mia.Game(6, bartender=True, final_vote=False), 4)
    assert (match.people, match.state.view(3).role) == ((3,), "bartender")
    for name in "neko", "mia":
        match = table_of(page_code(name, "--level", "strong")).match
        assert set(match.bots.values()) == {match.game.bots["strong"]}
    (tmp_path / "town.txt").write_text("1######2\r\n4######3\r\n", encoding="utf-16")
    assert (
        table_of(page_code("neko", "--layout", tmp_path / "town.txt")).match.game.layout == "strip"
    )
    words = "--set", "deck.mrs-cat=0", "--set", "deck.dog=3", "--set", 'food={"tuna": 4}'
    changed = neko.Game(deck={"mrs-cat": 0, "dog": 3}, food={"tuna": 4})
    assert table_of(page_code("neko", *words)).match.game == changed
    assert table_of(page_code("mia", "--load", MIA)).match.state == Match.load(MIA).state


MISTAKES = {
    "takes 2 to 4 players": ["play", "neko", "--players", "9"],
    "has no option 'layout'": ["play", "mia", "--layout", "strip"],
    "OPTION=VALUE": ["play", "mia", "--set", "bartender"],
    "has no role 'chef'": ["play", "mia", "--role", "chef"],
    "use `play mia`": ["play", "neko", "--load", MIA],
    "no-such.json: No such file": ["replay", "no-such.json"],
    "no seat 8": ["replay", MIA, "--seat", "8"],
    "neither a built-in bot": ["league", "neko", "no-such-folder"],
    "a folder that exists": ["league", "neko", "--csv", "no-such-folder/r.csv"],
    "is a file": ["lessons", MIA],
}


@pytest.mark.parametrize("message", MISTAKES)
def test_a_mistake_gets_one_line(run, message):
    said = run(*MISTAKES[message], status=1)
    assert message in said
    assert said.count("\n") == 1


def test_worksheets_are_written_for_the_lessons_that_have_them(run, tmp_path):
    assert "Wrote 1 worksheet" in run("lessons", tmp_path, "--worksheets", "--only", "00", "07")
    [page] = tmp_path.glob("*.html")
    assert page.name == "07_eighteen_homes.html"
    assert "<svg" in page.read_text(encoding="utf-8")
