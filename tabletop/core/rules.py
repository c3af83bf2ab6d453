"""The numbered rules, read from a game's `rules.md`, and the code that plays each of them.

A definition plays a rule if a docstring or a comment in it has the rule's number and then a colon:
"N26: every cat runs", or "N13, N14: a walk goes on". A class that does not say so in its own
docstring gives only those of its methods that do.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from itertools import groupby
from typing import Any, NamedTuple

from tabletop.core import own_rules
from tabletop.core.events import OWN_RULE

HOUSE_MARK = "★"
_RULE = re.compile(r"^\*\*([A-Z]\d+) (.*?)\*\*(.*?)(?=^\*\*[A-Z]\d+ |^#|\Z)", re.M | re.S)


@dataclass(frozen=True)
class Rule:
    """One numbered rule. Its `text` is Markdown, in which ★ marks our house rulings."""

    number: str
    title: str
    text: str
    package: str | None = field(default=None, compare=False)
    """The package whose code plays it."""

    @property
    def source(self) -> Source:
        """The code that plays this rule, as text."""
        return source_of(self.package, self.number) if self.package else Source()

    @property
    def has_house_ruling(self) -> bool:
        """Whether any part of this rule is our own ruling, marked ★."""
        return HOUSE_MARK in self.title + self.text

    @property
    def markdown(self) -> str:
        """The whole rule, with a note that explains ★ wherever it has one."""
        note = f"\n\n*{HOUSE_MARK} marks our house ruling, not the published game's.*"
        whole = f"**{self.number} {self.title}.** {self.text}"
        return whole + note if self.has_house_ruling else whole

    def _repr_markdown_(self) -> str:
        return self.markdown

    def __repr__(self) -> str:
        return f"{self.number} {self.title}"


@dataclass(frozen=True, eq=False, repr=False)
class Rulebook(Mapping[str, Rule]):
    """A game's rules by number: `rules["N14"]`. `game.rules` follows that game's options."""

    package: str
    text: str | None = None

    def __get__(self, game: Any, kind: type | None = None) -> Rulebook:
        return self if game is None else _worded_for(self.package, self.markdown, game)

    @cached_property
    def markdown(self) -> str:
        return self.text or files(self.package).joinpath("rules.md").read_text(encoding="utf-8")

    @cached_property
    def _rules(self) -> dict[str, Rule]:
        return {
            number: Rule(number, title.rstrip("."), text.strip(), self.package)
            for number, title, text in _RULE.findall(self.markdown)
        }

    def __getitem__(self, number: str) -> Rule:
        try:
            return self._rules[str(number).upper()]
        except KeyError:
            known = list(self._rules)
            there_are = f"they go from {known[0]} to {known[-1]}"
            raise KeyError(f"There is no rule {number}: {there_are}.") from None

    def __iter__(self) -> Iterator[str]:
        return iter(self._rules)

    def __len__(self) -> int:
        return len(self._rules)

    def _repr_markdown_(self) -> str:
        return self.markdown

    def __repr__(self) -> str:
        return "\n".join(map(repr, self.values()))


@lru_cache(maxsize=64)
def _worded_for(package: str, markdown: str, game: Any) -> Rulebook:
    text = game.reworded(markdown)
    for rule in game.own_rules:
        if step := own_rules.replaced_by(rule, package):
            note = f" *Changed in this game by {own_rules.title_of(rule)} ({OWN_RULE}).*"
            heading = re.search(rf"^\*\*{step.rule} .*?\*\*", text, re.M)  # type: ignore[attr-defined]
            text = text.replace(heading[0], heading[0] + note) if heading else text
    if game.own_rules:
        text += own_rules.section(game.own_rules, package)
    return type(game).rules if text == markdown else Rulebook(package, text)


# The code that plays a rule


_CITATION = re.compile(r"\b(?:[A-Z]\d+, )*[A-Z]\d+(?=: )")


class Source(str):
    """Python code, as text. A notebook shows it highlighted."""

    def _repr_markdown_(self) -> str:
        return f"```python\n{self}\n```"

    def __repr__(self) -> str:
        return str(self)


class Definition(NamedTuple):
    """One function, class or constant that cites a rule: its file, its code and its rules."""

    file: str
    code: str
    rules: list[str]
    """Those that it cites, the main one first."""


def source_of(package: str, rule: str) -> Source:
    """Return the code of every definition that cites the rule, under the name of its file."""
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
    """Yield the text of each function, class and constant."""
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
