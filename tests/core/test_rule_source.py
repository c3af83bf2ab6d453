"""`rule.source` is the code that plays the rule, read from the files themselves."""

import ast
import inspect
import pickle
import re
from pathlib import Path

import pytest

import tabletop
from tabletop import mia, neko
from tabletop.core import Rule
from tabletop.core.pending import Pending
from tabletop.core.rules import Rulebook

RULES = {**neko.rules, **mia.rules}
ROOT = Path(tabletop.__file__).parents[1]


def descendants(kind):
    return [each for child in kind.__subclasses__() for each in (child, *descendants(child))]


@pytest.mark.parametrize("number", RULES)
def test_every_rule_has_code_that_is_in_the_files_it_names(number):
    source = RULES[number].source
    assert ast.parse(source).body
    assert not re.search(r"@cache\b|cache\(|\beach\(", source), "speed belongs beneath the rules"
    for part in f"\n{source}".split("\n# tabletop/")[1:]:
        file, *lines = part.splitlines()
        assert not {"bots", "reasoning", "text"} & {*Path(file).with_suffix("").parts}
        written = (ROOT / "tabletop" / file).read_text(encoding="utf-8").splitlines()
        assert {*lines} - {"    ..."} <= {*written}


def test_every_step_is_in_the_source_of_its_rule():
    ours = ("tabletop.neko", "tabletop.mia")
    steps = [s for s in descendants(Pending) if s.__module__.startswith(ours) and "rule" in vars(s)]
    assert len(steps) > 40
    for step in steps:
        assert inspect.getsource(step).strip() in RULES[step.rule].source, step


def test_source_is_text_that_a_notebook_shows_as_code():
    source = pickle.loads(pickle.dumps(neko.rules["N26"])).source
    assert isinstance(source, str)
    assert "nx.shortest_path" in source and "class SendingCrow" not in source
    assert source._repr_markdown_() == f"```python\n{source}\n```"
    assert Rule("X1", "Loose", "It belongs to no game.").source == ""


def test_source_follows_the_code(tmp_path, monkeypatch):
    package = tmp_path / "tiny_game"
    package.mkdir()
    (package / "rules.md").write_text("**T1 One.** First.\n\n**T12 Twelve.** Second.\n")
    (package / "__init__.py").write_text(
        'LIMIT = 3\n"""T1, T12: both."""\n\n'
        "class Table:\n    def clear(self): pass\n    def lay(self): pass  # T12: only this\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    rules = Rulebook("tiny_game")
    assert rules["T1"].source == '# tiny_game/__init__.py\nLIMIT = 3\n"""T1, T12: both."""'
    assert "def lay" in rules["T12"].source and "clear" not in rules["T12"].source
