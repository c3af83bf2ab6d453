"""Lesson 17 solves and draws the game in a student's saved lesson 16."""

import os

import nbformat
import pytest

from tabletop import lab
from tabletop.lessons.secret_cells import run_cell
from tabletop.lessons.topics import baskets
from tests.lessons import committed

NAME = "16_write_a_game.ipynb"
HUNT = """
PRIZES = {"stag": 4}
PRIZES.update(hare=3)
PRIZES["nap"] = 0


def paid(mine, theirs):
    return PRIZES[mine] if mine != "stag" or theirs == "stag" else 0


table = {}
for a in PRIZES:
    for b in PRIZES:
        table[a, b] = paid(a, b), paid(b, a)
my_game = kit.matrix(table, title="Hunt")
"""
MINE = """
class Mine(Baskets):
    title = "Mine"

my_game = Mine
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(*cells, name=NAME, copy=""):
    notebook = committed.load(committed.HOME / copy / NAME)
    notebook.cells += map(nbformat.v4.new_code_cell, cells)
    nbformat.write(notebook, name)


def last_section():
    """Run lesson 17's last cells. Return its names, and the picture that it ends with."""
    lesson = committed.LESSONS["17_solve_a_bluff"]
    names = committed.names_in(lesson)
    shown = [run_cell(it.source, names) for it in lesson.cells[-6:] if it.kind == "code"]
    return names, shown[-1]


def test_the_students_game_is_solved_and_drawn(capsys):
    save(copy="solved")
    names, tree = last_section()
    assert f"your game, Fingers, from {NAME}" in capsys.readouterr().out
    assert names["answer"].value == pytest.approx(0.5, abs=0.01)
    assert "Fingers" in tree.alt


def test_a_game_that_solve_refuses_gets_its_equilibria(capsys):
    save(HUNT)
    names, tree = last_section()
    assert "lab.equilibria" in capsys.readouterr().out
    assert isinstance(names["answer"], lab.Equilibria)
    assert names["my_game"].choices[0] == ("stag", "hare", "nap")
    assert "Hunt" in tree.alt


def test_only_what_the_game_needs_is_run(capsys):
    save("%time 1", "while True: pass", "def (", "print('scratch')\n1 / 0", MINE)
    game = baskets.your_game()
    assert [str(move) for move in game.start().play("hide left").moves()][-1] == "pick left"
    assert capsys.readouterr().out == f"This is your game, Mine, from {NAME}.\n"


def test_a_newer_untouched_copy_does_not_hide_the_work():
    save(MINE)
    save(name="16_write_a_game-Copy1.ipynb")
    os.utime(NAME, (0, 0))
    assert baskets.your_game().title == "Mine"


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        (None, "no saved lesson 16"),
        ([], "no game called my_game yet"),
        (["my_game = Nothing()"], "NameError"),
        (["my_game = ("], "SyntaxError"),
    ],
)
def test_with_no_game_it_takes_ours_and_says_why(cells, reason, capsys):
    if cells is not None:
        save(*cells)
    assert lab.solve(baskets.your_game()).value == pytest.approx(1 / 3, abs=0.01)
    said = capsys.readouterr().out
    assert reason in said
    assert "this is our game" in said
