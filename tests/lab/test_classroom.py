import random

import nbformat
import pytest

from tabletop import Match, lab, mia, neko
from tabletop.examples import kuhn
from tabletop.files import course
from tabletop.hand_ins import process
from tests.lab.toys import Cups

GOOD = "def my_bot(view, rng):\n    return view.moves[0]\n"


def write_notebook(path, *cells):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    nbformat.write(notebook, path)


def test_broken_files_are_reported_and_the_rest_go_on(tmp_path, capsys):
    files = {
        "ada.py": "print('hello')\n" + GOOD + "if __name__ == '__main__':\n    1 / 0\n",
        "asks.py": "name = input('Who? ')\n",
        "empty.py": "",
        "hangs.py": GOOD + "while True:\n    pass\n",
        "quits.py": "import sys\nsys.exit()\n",
        "raises.py": "\nimport no_such_module\n",
        "syntax.py": "def bot(view, rng)\n",
        "torn.ipynb": '{"cells": [',
        "_helpers.py": "1 / 0",
        "notes.txt": "1 / 0",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    for encoding in ("utf-8-sig", "utf-16"):
        (tmp_path / f"ミケ {encoding}.py").write_text(GOOD, encoding=encoding, newline="\r\n")
    entries = lab.collect_bots(tmp_path, seconds=1)
    assert list(entries) == ["ada", "ミケ utf-16", "ミケ utf-8-sig"]
    expected = {
        "asks.py": "nobody can answer input()",
        "empty.py": "no function bot or my_bot",
        "hangs.py": "at line 3 of hangs.py: `while True:`",
        "quits.py": "SystemExit at line 2",
        "raises.py": "line 2 of raises.py: `import no_such_module`",
        "syntax.py": "at line 1 of syntax.py",
        "torn.ipynb": "cannot be read",
    }
    assert list(entries.problems) == list(expected)
    assert all(expected[file] in problem for file, problem in entries.problems.items())
    assert "Left out hangs.py" in str(entries) and not capsys.readouterr().out
    assert not lab.league(Cups(2), entries, games=3).forfeits


def test_a_notebook_runs_whole_and_an_error_in_another_cell_is_only_told_of(tmp_path):
    write_notebook(
        tmp_path / "bo.ipynb",
        "%matplotlib inline\n!echo\nimport math",
        "from dataclasses import dataclass\nimport no_such_module",
        "result = 1 / 0\nresult",
        "TASTE = {}\nfor cup in range(3):\n    TASTE[cup] = cup\nTASTE.update({1: 9})",
        "@dataclass\nclass Plan:\n    cup: int\n\ndef taste(move):\n    return TASTE[move.cup]",
        "an unfinished exercise",
        "def clever(view, rng):\n    result = max(view.moves, key=taste)\n"
        "    return f'lift {Plan(math.floor(result.cup)).cup}'",
        "import os\nos._exit(1)",
        "%%time\nTASTE[0] = 10",
        "check(clever)",
    )
    entries = lab.collect_bots(tmp_path, seconds=60)
    assert not entries.problems
    assert entries["bo"](Cups(2).start().play("hide 0 0").view(0), None).cup == 0
    assert "ZeroDivisionError" in entries.files["bo.ipynb"]
    assert "ended its Python, in bo.ipynb, code cell 8" in entries.files["bo.ipynb"]


def test_a_mistake_in_a_notebook_is_traced_to_its_cell(tmp_path):
    write_notebook(tmp_path / "cy.ipynb", "x = 1", "\ndef bot(view, rng):\n    return x / 0")
    write_notebook(tmp_path / "di.ipynb", GOOD, "def my_bot(view, rng):\n    return (")
    entries = lab.collect_bots(tmp_path, seconds=60)
    assert "line 2 of di.ipynb, code cell 2" in entries.problems["di.ipynb"]
    result = lab.league(Cups(2), entries, games=2, workers=2)
    assert "line 3 of cy.ipynb, code cell 2, in bot: `return x / 0`" in str(result)


def test_the_function_can_be_named(tmp_path):
    (tmp_path / "ed.py").write_text(GOOD + GOOD.replace("my_bot", "other"), encoding="utf-8")
    assert lab.collect_bots(tmp_path)["ed"].__name__ == "my_bot"
    assert lab.collect_bots(tmp_path, "other")["ed"].__name__ == "other"
    with pytest.raises(ValueError, match="no folder"):
        lab.collect_bots(tmp_path / "missing")


@pytest.mark.slow
def test_whatever_a_bot_does_only_its_student_suffers(tmp_path, capfd, monkeypatch):
    monkeypatch.setattr(process, "MAX_MEGABYTES", 300)
    monkeypatch.setattr(process, "GRACE_SECONDS", 1)
    bodies = {
        "counts": "sum(itertools.count())",
        "dies": "os._exit(1)",
        "hoards": "view.game.__class__.hoard = b'x' * 400_000_000",
        "loops": "while True: pass",
        "prints": "print(view.moves); os.write(1, b'{'); os.write(2, b'!')",
        "random": "taste(3)",
    }
    start = "import functools, itertools, os\n@functools.cache\ndef taste(n): return n\n"
    for name, body in bodies.items():
        source = f"{start}def bot(view, rng):\n    {body}\n    return view.moves[0]\n"
        (tmp_path / f"{name}.py").write_text(source, encoding="utf-8")
    result = lab.league(Cups(6), lab.collect_bots(tmp_path), games=6, seconds=1, workers=2)
    first = {forfeit.bot: repr(forfeit) for forfeit in reversed(result.forfeits)}
    expected = {
        "counts": "still thinking",
        "dies": "ended its Python",
        "hoards": "over 300 MB",
        "loops": "line 5 of loops.py, in bot: `while True: pass`",
    }
    assert first.keys() == expected.keys() and not result.interrupted
    assert all(expected[name] in words for name, words in first.items())
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("game", [neko.Game(2), mia.Game(5), kuhn.Game()], ids=repr)
def test_a_hand_in_sees_what_it_would_see_in_the_teachers_own_process(tmp_path, game):
    source = "def bot(view, rng):\n    move = view.game.default_bot(view, rng)\n    return move\n"
    (tmp_path / "ada.py").write_text(source, encoding="utf-8")
    ada = lab.collect_bots(tmp_path)["ada"]
    apart, here = (
        lab.league(game, {"ada": bot, "greedy": "default"}, games=4, workers=workers)
        for bot, workers in [(ada, 2), (game.default_bot, 1)]
    )
    assert apart.outcomes == here.outcomes


def test_a_lessons_own_functions_are_marked_and_never_stand_in(tmp_path):
    cells = course.code_cells(course.originals()["14_write_a_bot.ipynb"])
    sources = [source for source, _ in cells]
    dizzy, starter = (next(it for it in sources if f"def {n}(" in it) for n in ("dizzy", "my_bot"))
    write_notebook(tmp_path / "lacks.ipynb", dizzy, "for bot in [dizzy]: pass")
    write_notebook(tmp_path / "reuses.ipynb", dizzy, GOOD, "bot = dizzy")
    write_notebook(tmp_path / "starter.ipynb", dizzy, starter + "\n# my comment")
    write_notebook(tmp_path / "takes.ipynb", "from tabletop import neko\nmy_bot = neko.greedy_bot")
    entries = lab.collect_bots(tmp_path, seconds=60)
    assert entries.files == {
        "lacks.ipynb": "It defines no function bot or my_bot(view, rng).",
        "reuses.ipynb": "reuses enters my_bot.",
        "starter.ipynb": "starter enters my_bot, which is only the lesson's starter.",
        "takes.ipynb": "takes enters my_bot, which is a built-in bot.",
    }
    assert "takes's bot is a built-in bot." in str(lab.league(neko.Game(3), entries, games=1))


def test_a_starter_or_an_exported_script_never_displaces_a_students_bot(tmp_path):
    cells = course.code_cells(course.originals()["14_write_a_bot.ipynb"])
    starter = next(source for source, _ in cells if "def my_bot(" in source)
    (folder := tmp_path / "Aiko").mkdir()
    write_notebook(folder / "14_write_a_bot.ipynb", GOOD)
    write_notebook(folder / "14_write_a_bot-Copy1.ipynb", starter)
    (folder / "14_write_a_bot (2).py").write_text("get_ipython().system('')\n" + GOOD, "utf-8")
    (tmp_path / "class.csv").write_text("Name\nAiko Tanaka\nBen Roth\n", encoding="utf-8")
    entries = lab.collect_bots(tmp_path, roster=tmp_path / "class.csv")
    assert entries.files["Aiko/14_write_a_bot.ipynb"] == "Aiko Tanaka enters my_bot."
    assert list(entries) == ["Aiko Tanaka"] and "from Ben Roth" in str(entries)


def test_no_other_file_of_a_students_displaces_their_bot(tmp_path):
    (folder := tmp_path / "Aiko").mkdir()
    write_notebook(folder / "bot.ipynb", GOOD)
    later = {"backup.7z": "", "notes.ipynb": "", "final.py": "!pip install tabletop\n" + GOOD}
    for name, text in later.items():
        (folder / name).write_text(text, encoding="utf-8")
    assert lab.collect_bots(tmp_path).files["Aiko/bot.ipynb"] == "Aiko enters my_bot."


def test_a_bot_is_not_charged_for_loading_the_game(tmp_path, monkeypatch):
    monkeypatch.setattr(process, "GRACE_SECONDS", 0.05)
    source = "def bot(view, rng):\n    import networkx, numpy\n    return view.moves[0]\n"
    (tmp_path / "ada.py").write_text(source, encoding="utf-8")
    ada = lab.collect_bots(tmp_path)["ada"]
    view = next(it for it in map(Match(neko.Game(2), 1).state.view, (0, 1)) if it.moves)
    assert ada.move(view, random.Random(0), seconds=0.1) == view.moves[0]
