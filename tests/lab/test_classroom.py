import nbformat
import pytest

from tabletop import lab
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


def test_of_a_notebook_only_what_the_bot_needs_is_run(tmp_path):
    write_notebook(
        tmp_path / "bo.ipynb",
        "%pip list\n!ls\nimport math\nfrom dataclasses import dataclass\nimport no_such_module",
        "result = 1 / 0\nresult",
        "TASTE = {}\nfor cup in range(3):\n    TASTE[cup] = cup\nTASTE.update({1: 9})",
        "@dataclass\nclass Plan:\n    cup: int\n\ndef taste(move):\n    return TASTE[move.cup]",
        "an unfinished exercise",
        "def clever(view, rng):\n    result = max(view.moves, key=taste)\n"
        "    return f'lift {Plan(math.floor(result.cup)).cup}'",
        "check(clever)",
    )
    entries = lab.collect_bots(tmp_path, seconds=60)
    assert not entries.problems
    assert entries["bo"](Cups(2).start().play("hide 0 0").view(0), None) == "lift 1"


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
