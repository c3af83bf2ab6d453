"""The files that are lessons, and their cells: notebooks, and jupytext's scripts and Markdown."""

import json
import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Literal, TypeAlias
from urllib.parse import quote

from tabletop.core.errors import shortened
from tabletop.core.seats import listing
from tabletop.files.limits import MAX_BYTES
from tabletop.files.text import decode

Edition: TypeAlias = Literal["solved", "student", "bare"]
"""The teacher's copy, the students' with its solutions folded, or theirs with none."""
KINDS = {
    "hide": ("code",),
    "secret": ("code",),
    "fold": ("markdown",),
    "teacher": ("code", "markdown", "raw"),
    "starter": ("code",),
    "check": ("code",),
    "hint": ("markdown",),
    "solution": ("code", "markdown", "raw"),
    "why": ("markdown",),
    "wrong": ("code",),
}
"""Our tags, and the kinds of cell that may have each."""
BUILT = "tabletop_lesson"
"""The key in a copy's metadata that names its lesson."""
MAY_FAIL = "raises-exception"
"""Jupyter's own tag for a cell whose error does not stop "Run all"."""
_HAS_CELLS = {
    ".py": re.compile(r"^[ \t]*# ?%%|^# +jupytext:", re.MULTILINE),
    ".md": re.compile(r"^(```+ *(python|\{code-cell\})| *jupytext:)", re.MULTILINE),
}
_TEACHES = re.compile(r"jupytext:|%% *\[(markdown|md)\]|tags=|BEGIN SOLUTION|tabletop\.lessons")
"""Tells a lesson from notes and scripts, which may well hold answers."""
_NEVER_A_LESSON = re.compile(r"[._].*|readme\..*|.*\.(plan|worksheet)\.md", re.IGNORECASE)


class BuildError(ValueError):
    """A lesson cannot be handed out. The message names the file, and the cell if there is one."""


@dataclass(frozen=True)
class Cell:
    """A cell of a lesson's source.

    Attributes:
        file: The name of the source.
        number: Its place among all the source's cells, from 1.
        kind: "code", "markdown" or "raw".
        source: Its text, with any solution and hidden tests.
        role: Its tag, or the one that its contents stand for, or "".
        shown: Its text with no solution and no hidden tests.
        answer: A solution's text, without its mark scheme.
        is_secret: Does a student's copy hold it packed?
        metadata: What its copies keep of the source's metadata.
        grade_id: nbgrader's name for it, or "".
    """

    file: str
    number: int
    kind: str
    source: str
    role: str = ""
    shown: str = ""
    answer: str = ""
    is_secret: bool = False
    attachments: dict[str, Any] = field(default_factory=dict, compare=False)
    metadata: dict[str, Any] = field(default_factory=dict, compare=False)
    grade_id: str = ""

    def error(self, words: str) -> BuildError:
        """Return an error that names this cell."""
        start = shortened(self.source.strip().partition("\n")[0], 50)
        return BuildError(f"{self.file}, cell {self.number}, which starts {start!r}: {words}")


def may_be_a_lesson(path: Path) -> bool:
    """Return whether a file is a notebook, or a script or Markdown file with cells in it."""
    ending = path.suffix.lower()
    if not path.is_file() or _NEVER_A_LESSON.fullmatch(path.name):
        return False
    if ending not in _HAS_CELLS:
        return ending == ".ipynb"
    text = text_of(path)
    return bool(_HAS_CELLS[ending].search(text) and _TEACHES.search(text))


def text_of(path: Path) -> str:
    """Return a file's text, however its editor saved it. Raises `BuildError`."""
    data = path.read_bytes()
    try:
        return decode(data) if len(data) <= MAX_BYTES else data.decode("utf-8-sig")
    except ValueError as error:
        raise BuildError(f"{path.name} cannot be read. {error}") from None


def cells_in(path: Path) -> list[Cell]:
    """Return a source's cells, but for the empty ones. Its outputs are never read."""
    text, ending = text_of(path), path.suffix.lower()
    try:
        if ending == ".ipynb":
            notebook = json.loads(text)
        else:
            import jupytext  # slow to import

            is_percent = ending == ".py" and re.search(r"(?m)^[ \t]*# ?%%", text)
            notebook = jupytext.reads(text, "py:percent" if is_percent else ending)
        if BUILT in notebook.get("metadata", {}):
            raise BuildError(f"{path.name} is a copy to hand out. Name the folder of its source.")
        cells = [_cell(path.name, *numbered) for numbered in enumerate(notebook["cells"], 1)]
    except BuildError:
        raise
    except Exception as error:  # jupytext and its YAML parser raise errors of many kinds
        cause = shortened(" ".join(str(error).split()), 120)
        raise BuildError(f"{path.name} cannot be read as a notebook ({cause}).") from None
    return [cell for cell in cells if cell.source.strip()]


def _cell(file: str, number: int, found: Any) -> Cell:
    source, metadata = re.sub(r"\r\n?", "\n", "".join(found["source"])), found.get("metadata", {})
    attachments: dict[str, Any] = {}
    for name, content in found.get("attachments", {}).items():
        own = f"{number}-{len(attachments)}{Path(name).suffix}"  # most are called "image.png"
        source = re.sub(
            f"attachment:({re.escape(name)}|{re.escape(quote(name))})", f"attachment:{own}", source
        )
        attachments[own] = content
    cell = Cell(file, number, found["cell_type"], source)
    if cell.kind not in KINDS["teacher"]:
        raise cell.error(f"{cell.kind!r} is no kind of cell.")
    tags = metadata.get("tags", [])
    if "incorrectly_encoded_metadata" in metadata or not isinstance(tags, list):
        raise cell.error('its tags cannot be read. Write them as in tags=["hint"].')
    kept: dict[str, Any] = {"tags": [MAY_FAIL]} if MAY_FAIL in tags else {}
    if slide := metadata.get("slideshow", {}).get("slide_type"):
        kept["slideshow"] = {"slide_type": slide}
    return Cell(
        *(file, number, cell.kind, source, _role(cell, tags, metadata)),
        attachments=attachments,
        metadata=kept,
        grade_id=metadata.get("nbgrader", {}).get("grade_id", ""),
    )


def _role(cell: Cell, tags: list[str], metadata: Any) -> str:
    tags = [re.sub("^remove[-_]cell$", "teacher", tag.strip().lower()) for tag in tags]
    for tag in set(tags) - KINDS.keys():
        # To pass over a mistyped tag might hand out a solution.
        if meant := get_close_matches(tag, KINDS, 1, 0.75) or re.findall("solution", tag):
            raise cell.error(f"its tag {tag!r} is not known. Did you mean {meant[0]!r}?")
    ours = sorted(KINDS.keys() & tags)
    if len(ours) > 1:
        raise cell.error(f"it is tagged {listing(ours)}. Give it one of those.")
    if ours and cell.kind not in KINDS[ours[0]]:
        raise cell.error(f"only a {KINDS[ours[0]][0]} cell can be tagged {ours[0]!r}.")
    nbgrader = metadata.get("nbgrader", {})
    if nbgrader.get("solution") and not {"starter", "teacher", "why", "wrong"} & {*ours}:
        return "solution"
    if ours:
        return ours[0]
    if cell.kind == "code" and nbgrader.get("grade") and not nbgrader.get("task"):
        return "check"
    is_folded = metadata.get("jupyter", {}).get("source_hidden")
    return "hide" if cell.kind == "code" and is_folded else ""
