"""The code that plays a rule, found by reading the game's own files.

A definition plays a rule if a docstring or a comment in it has the rule's number and then a colon:
"N26: every cat runs", or "N13, N14: a walk goes on". A class that does not say so in its own
docstring gives only those of its methods that do.
"""

import ast
import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from itertools import groupby
from typing import NamedTuple

_CITATION = re.compile(r"\b(?:[A-Z]\d+, )*[A-Z]\d+(?=: )")


class Source(str):
    """Python code, as text. A notebook shows it highlighted."""

    def _repr_markdown_(self) -> str:
        return f"```python\n{self}\n```"

    def __repr__(self) -> str:
        return str(self)


class Definition(NamedTuple):
    file: str
    code: str
    rules: list[str]
    """Those that it cites, the main one first."""


def source_of(package: str, rule: str) -> Source:
    """Every definition that cites the rule, under the name of its file."""
    found = [each for each in _definitions(package) if rule in each.rules]
    by_file = [list(group) for _, group in groupby(found, lambda each: each.file)]
    by_file.sort(key=lambda group: -sum(len(e.code) for e in group if e.rules[0] == rule))
    return Source(
        "\n\n\n".join(
            f"# {group[0].file}\n" + "\n\n\n".join(each.code for each in group) for group in by_file
        )
    )


@cache
def _definitions(package: str) -> tuple[Definition, ...]:
    return tuple(
        Definition(file, code, rules)
        for file, text in _python_files(files(package), package.replace(".", "/"))
        for code in _pieces(ast.parse(text).body, text.split("\n"))
        if (rules := _cited(code))
    )


def _python_files(folder: Traversable, path: str) -> Iterator[tuple[str, str]]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.is_dir():
            yield from _python_files(entry, f"{path}/{entry.name}")
        elif entry.name.endswith(".py") and _cited(text := entry.read_text(encoding="utf-8")):
            yield f"{path}/{entry.name}", text


def _pieces(body: list[ast.stmt], lines: list[str]) -> Iterator[str]:
    """The text of each function, class and constant."""
    for node, following in zip(body, [*body[1:], None], strict=True):
        if isinstance(node, ast.ClassDef) and not _cited(ast.get_docstring(node) or ""):
            heading = lines[node.lineno - 1]
            yield from (f"{heading}\n    ...\n\n{piece}" for piece in _pieces(node.body, lines))
        elif isinstance(node, ast.ClassDef | ast.FunctionDef):
            yield "\n".join(lines[[*node.decorator_list, node][0].lineno - 1 : node.end_lineno])
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            last = following if isinstance(following, ast.Expr) else node  # its docstring
            yield "\n".join(lines[node.lineno - 1 : last.end_lineno])


def _cited(text: str) -> list[str]:
    return [rule for citation in _CITATION.findall(text) for rule in citation.split(", ")]
