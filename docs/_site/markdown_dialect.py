"""Jupyter and GitHub read Markdown a little more freely than MkDocs does."""

import re
from collections.abc import Callable

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

_FENCED = re.compile(r"(^ *(`{3,}).*?^ *\2 *$)", re.MULTILINE | re.DOTALL)
_DOCTEST = re.compile(r"^>>> .*(?:\n.+)*", re.MULTILINE)
_ITEM = re.compile(r" *([-*]|\d+\.) ")


def outside_code(text: str, change: Callable[[str], str]) -> str:
    """Change the prose, and leave fenced code as it is."""
    pieces, start = [], 0
    for fenced in _FENCED.finditer(text):
        pieces += [change(text[start : fenced.start()]), fenced[0]]
        start = fenced.end()
    return "".join([*pieces, change(text[start:])])


def as_python_markdown(text: str) -> str:
    return outside_code(
        text, lambda prose: _spaced(prose).replace("<details>", "<details markdown>")
    )


class Doctests(Extension):
    """In a docstring, `>>>` starts an example and not a quotation."""

    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.register(_FenceDoctests(md), "doctests", 28)  # before the fences are read


class _FenceDoctests(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        def fenced(prose: str) -> str:
            return _DOCTEST.sub(r"\n```pycon\n\g<0>\n```", prose)

        return outside_code("\n".join(lines), fenced).split("\n")


def _spaced(prose: str) -> str:
    """A blank line before a list or a table, and four spaces before an inner list."""
    lines: list[str] = []
    in_list = False
    for line in prose.split("\n"):
        before = lines[-1] if lines else ""
        item = _ITEM.match(line)
        starts_list = item and not in_list and re.match(r"[-*] |1\. ", line)
        if before and (starts_list or (line.startswith("|") and not before.startswith("|"))):
            lines.append("")
        if item and in_list and re.match(r" {2,3}\S", line):
            line = "    " + line.lstrip()
        in_list = bool(starts_list) or (in_list and bool(line))
        lines.append(line)
    return "\n".join(lines)
