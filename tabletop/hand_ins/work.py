"""A script or a notebook that was handed in: its code, and what else its student put in it."""

import ast
import json
import re
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from tabletop import files
from tabletop.core.errors import shortened
from tabletop.files import course
from tabletop.files.text import read_bytes
from tabletop.hand_ins.unpacking import File

MAX_NOTEBOOK_BYTES = 50_000_000
_SCRIPT = re.compile(r".*\.py(\.txt)?", re.I)
_MAY_BE_A_NOTEBOOK = re.compile(r".*\.(ipynb.*|txt|json)|[^.]*", re.I)
_HEADING = re.compile(r"^# +(.{1,200}?)[ #]*$", re.MULTILINE)
_IMPORTED = re.compile(r"^\s*(?:from|import|%run)\s+([\w.]+(?:\s*,\s*[\w.]+)*)", re.MULTILINE)


class CopyOf(NamedTuple):
    """A lesson, as each of its copies names it. `is_ours` says that it is of our own course."""

    title: str
    exercises: tuple[str, ...]
    is_ours: bool


@dataclass(eq=False)
class Work:
    """A script or a notebook. Of its outputs, only the guesses and clicked answers are kept.

    Attributes:
        cells: The code, each cell under a name that will point a reader to it.
        tags: The tags of each of those cells.
        prose: The Markdown cells that stand just above each.
        typed_name: What the student typed as their name.
        guesses: The guess that each of a lesson's predictions has kept, by its question.
        clicks: The answer that each exercise was given at a table, by its title.
        heading: Its first heading.
        copy_of: What its metadata says of the lesson of which it is a copy.
        problem: Why it cannot be read.
        home: Its path as the student had it.
        beside: The files that it may use, by their paths as the student had them.
    """

    file: File
    is_notebook: bool
    cells: dict[str, str] = field(default_factory=dict)
    tags: dict[str, list[str]] = field(default_factory=dict)
    prose: dict[str, list[str]] = field(default_factory=dict)
    typed_name: str = ""
    guesses: dict[str, str] = field(default_factory=dict)
    clicks: dict[str, str] = field(default_factory=dict)
    heading: str = ""
    copy_of: CopyOf | None = None
    problem: str = ""
    home: tuple[str, ...] = ()
    beside: dict[tuple[str, ...], Path] = field(default_factory=dict)

    @property
    def path(self) -> str:
        return self.file.path

    @property
    def code(self) -> str:
        return "\n".join(self.cells.values())

    @property
    def imports(self) -> set[str]:
        return {it for found in _IMPORTED.findall(self.code) for it in re.split(r"[\s,.]+", found)}


def read_work(file: File) -> Work | None:
    """A script or a notebook, or None for any other file. A notebook is known by its contents."""
    name = file.parts[-1]
    is_script = bool(_SCRIPT.fullmatch(name))
    work = Work(file, not is_script, problem=file.problem)
    if file.source is None:
        return work
    try:
        if is_script:
            work.cells = {file.path: files.read_text(file.source)}
            work.typed_name = shortened(course.name_in(work.code), 60)
        elif _MAY_BE_A_NOTEBOOK.fullmatch(name):
            read_notebook(work, json.loads(read_bytes(file.source, MAX_NOTEBOOK_BYTES)))
        else:
            return None
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        if not is_script and not re.search(r"\.ipynb(\.txt|\.json)?$", name, re.I):
            return None
        work.cells, work.problem = {}, f"It cannot be read ({shortened(str(error), 100)})."
    return work


def read_notebook(work: Work, notebook: Any) -> None:
    """Fill a work in from a notebook's JSON."""
    match notebook.get("metadata"):
        case {"tabletop_lesson": {"title": str(title), "exercises": [*titles]} as facts}:
            work.copy_of = CopyOf(title, (*map(str, titles),), bool(facts.get("is_ours")))
    above: list[str] = []
    for cell in notebook["cells"]:
        source, tags = "".join(cell["source"]), [*cell.get("metadata", {}).get("tags", ())]
        if cell["cell_type"] == "code":
            name = f"{work.path}, code cell {len(work.cells) + 1}"
            work.cells[name], work.tags[name] = source, tags
            work.prose[name], above = above, []
        else:
            above.append(source.strip())
            work.heading = work.heading or "".join(_HEADING.findall(source)[:1])
        work.typed_name = work.typed_name or shortened(course.name_in(source, "name" in tags), 60)
    guesses, work.clicks = course.kept_in(notebook)
    work.guesses = {shortened(question, 600): shortened(it) for question, it in guesses.items()}


def defines(source: str, name: str) -> bool:
    """Does this code give the name a value? It goes by the text, since the code may not parse."""
    word = re.escape(name)
    return bool(re.search(rf"^((def|class) {word}\b|{word}\s*=(?!=))", source, re.MULTILINE))


_parsing = threading.Lock()


def parse(source: str) -> ast.Module:
    """Return `ast.parse(source)`. In Python 3.11, two threads in that at once can both fail."""
    with _parsing:
        return ast.parse(source)


def statements(source: str) -> list[ast.stmt]:
    """A cell's statements, without its magics or any docstring. There are none if it is broken."""
    with suppress(SyntaxError, ValueError, RecursionError):
        tree = parse(re.sub(r"(?m)^[%!].*", "", source))
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node):
                del node.body[0]
        return tree.body
    return []
