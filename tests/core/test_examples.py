"""The examples in the README, the manual and the docstrings are true."""

import doctest
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def with_examples(*paths):
    return [path for path in paths if ">>> " in path.read_text(encoding="utf-8")]


@pytest.mark.parametrize(
    "page",
    with_examples(ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))),
    ids=lambda path: path.name,
)
def test_a_page(page):
    result = doctest.testfile(
        str(page), module_relative=False, optionflags=doctest.ELLIPSIS, encoding="utf-8"
    )
    assert result.attempted and not result.failed


@pytest.mark.parametrize(
    "name",
    [
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        for path in with_examples(*sorted(ROOT.glob("tabletop/**/*.py")))
    ],
)
def test_a_module(name):
    result = doctest.testmod(import_module(name), optionflags=doctest.ELLIPSIS)
    assert result.attempted and not result.failed
