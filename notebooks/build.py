"""Build the committed notebooks from their sources in notebooks/source/.

python notebooks/build.py           build them all
python notebooks/build.py 04 town   build those whose names hold one of these words
python notebooks/build.py --check   fail if a notebook's cells differ from its source

`--check` starts no kernel. Stale outputs and pictures are caught by `pytest -m notebooks`.
"""

import argparse
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

import jupytext
import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

Cell: TypeAlias = Any
Notebook: TypeAlias = Any

HOME = Path(__file__).resolve().parent
WIDGET = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
PARTS = {
    "check": "code",
    "hint": "markdown",
    "solution": "code",
    "why": "markdown",
    "wrong": "code",
}
"""The tags of the cells that follow a `starter`, and the kind of cell that each is."""
TAGS = ("hide", "fold", "starter", *PARTS)
FOLDED = "# (Folded code. Run it like any other cell.)"
"""JupyterLab shows a folded cell's first line."""
NAME = "**Your name:** *double-click here, and type it in place of these words*"
"""Heads each notebook that has exercises. As Markdown, it is filled in with no kernel."""
OWN_IMPORT = re.compile(
    r"^(from tabletop\.lessons\.(?:topics|activities\.\w+) import (\w+))$", re.M
)


class BuildError(Exception):
    """A source cannot be made into a notebook that reads well."""


@dataclass
class Exercise:
    """A starter cell, and the cells that belong to it by tag."""

    starter: Cell
    parts: dict[str, list[str]] = field(default_factory=lambda: {tag: [] for tag in PARTS})

    def cells(self, solved: bool) -> Iterator[Cell]:
        [check], [solution], why = self.parts["check"], self.parts["solution"], self.parts["why"]
        folds = [_fold(f"Hint {n}", hint) for n, hint in enumerate(self.parts["hint"], 1)]
        if solved:
            folds += why
        else:
            folds.append(_fold("A solution", "\n\n".join([f"```python\n{solution}\n```", *why])))
        yield _cell("code", solution if solved else self.starter.source, "exercise")
        yield _cell("code", check, "check")
        yield _cell("markdown", "\n\n".join(folds))


def sources(home: Path = HOME) -> list[Path]:
    return sorted((home / "source").glob("[0-9]*.py"))


def read(source: Path) -> list[Cell | Exercise]:
    """The source's cells, with those of each exercise gathered."""
    found: list[Cell | Exercise] = []
    text = source.read_text(encoding="utf-8")
    for cell in jupytext.reads(text, fmt="py:percent").cells:
        tag, *others = cell.metadata.get("tags") or [""]
        where = f"{source.name}, the cell that starts {cell.source[:40]!r}"
        if others or tag not in ("", *TAGS):
            raise BuildError(f"{where}: give it one tag of {', '.join(TAGS)}.")
        if tag in ("hide", "check"):
            cell.source = _with_imports(cell.source, text)
        elif tag == "fold":
            cell.source = _fold("Once you have guessed, open this", cell.source)
        if tag not in PARTS:
            cell = _cell(cell.cell_type, cell.source, tag)
            found.append(Exercise(cell) if tag == "starter" else cell)
        elif found and isinstance(found[-1], Exercise) and cell.cell_type == PARTS[tag]:
            found[-1].parts[tag].append(cell.source)
        else:
            raise BuildError(f"{where}: a {tag} is a {PARTS[tag]} cell that follows its starter.")
    for number, exercise in enumerate(_exercises(found), 1):
        count = {tag: len(cells) for tag, cells in exercise.parts.items()}
        if count["check"] != 1 or count["solution"] != 1 or not count["hint"] or not count["wrong"]:
            needs = "one check, one solution, and at least one hint and one wrong answer"
            raise BuildError(f"{source.name}: exercise {number} needs {needs}.")
    return found


def _with_imports(code: str, lesson: str) -> str:
    """So that the cell runs in a new kernel, or can say which other cell to run."""
    lines = dict(OWN_IMPORT.findall(lesson))
    needed = [line for line, name in lines.items() if f"{name}." in code and line not in code]
    return "\n".join([*needed, "", code]) if needed else code


def exercises(source: Path) -> list[Exercise]:
    return _exercises(read(source))


def _exercises(found: list[Cell | Exercise]) -> list[Exercise]:
    return [each for each in found if isinstance(each, Exercise)]


def copies(source: Path) -> dict[Path, Notebook]:
    """The student's copy and, if there are exercises, the solved one: by path, not yet run."""
    found, home, name = read(source), source.parent.parent, f"{source.stem}.ipynb"
    editions = {home / name: False} | ({home / "solved" / name: True} if _exercises(found) else {})
    notebooks = {}
    for path, solved in editions.items():
        cells = [
            deepcopy(cell)
            for each in found
            for cell in (each.cells(solved) if isinstance(each, Exercise) else [each])
        ]
        for number, cell in enumerate(cells):
            cell.id = f"cell-{number}"
        if _exercises(found):
            cells.insert(0, _cell("markdown", NAME, "name"))
            cells[0].id = "name"
        notebook = {"cells": cells, "metadata": METADATA, "nbformat": 4, "nbformat_minor": 5}
        notebooks[path] = nbformat.from_dict(notebook)  # type: ignore[no-untyped-call]
    return notebooks


def _cell(kind: str, source: str, tag: str = "") -> Cell:
    metadata: dict[str, Any] = {"tags": [tag]} if tag else {}
    if tag == "hide":
        metadata["jupyter"] = {"source_hidden": True}
        source = f"{FOLDED}\n{source}"
    unrun: dict[str, Any] = {"execution_count": None, "outputs": []} if kind == "code" else {}
    cell = {"cell_type": kind, "source": source, "metadata": metadata, **unrun}
    return nbformat.from_dict(cell)  # type: ignore[no-untyped-call]


def _fold(title: str, markdown: str) -> str:
    return f"<details><summary><b>{title}</b></summary>\n\n{markdown}\n\n</details>"


def run(notebook: Notebook) -> None:
    """Fill in the outputs, in a kernel of this Python, away from the user's saves and settings."""
    with tempfile.TemporaryDirectory() as folder:
        manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        client = NotebookClient(
            notebook, km=manager, timeout=600, record_timing=False, coalesce_streams=True
        )
        environment = {**os.environ, "TABLETOP_SAVES": folder, "IPYTHONDIR": folder}
        client.extra_arguments = ["--log-level=ERROR"]
        client.execute(cwd=folder, env=environment, cleanup_kc=True)
    notebook.metadata = nbformat.from_dict(METADATA)  # type: ignore[no-untyped-call]
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            # A widget's entry with no kernel behind it shows "model not found", not the picture.
            output.get("data", {}).pop(WIDGET, None)


def faults(notebook: Notebook) -> Iterator[str]:
    """What would read badly with no kernel, or differently on another machine."""
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            data = output.get("data", {})
            text = "".join([output.get("text", ""), data.get("text/plain", "")])
            fault = None
            if output.output_type == "error" or output.get("name") == "stderr":
                fault = f"an error or a warning: {text[:200]}"
            elif WIDGET in data or re.match(r"\w*(Box|Slider|Output|interactive)\(", text):
                fault = "a widget with no picture in its place"
            elif "image/png" in data and not output.metadata.get("image/png", {}).get("alt"):
                fault = "a picture with no alt text"
            elif found := re.search(r" at 0x\w+|(?<![\w.])/(tmp|home|usr|var)/|\b[A-Z]:\\", text):
                fault = f"something of this machine, {found[0]!r}"
            if fault:
                yield f"the cell that starts {cell.source[:40]!r} shows {fault}"


def build(source: Path) -> list[Path]:
    """Run and write a source's copies. If one of them fails, none is written."""
    notebooks = copies(source)
    for path, notebook in notebooks.items():
        try:
            run(notebook)
        except CellExecutionError as error:
            raise BuildError(f"{_short(path)}: {error}") from None
        if found := list(faults(notebook)):
            raise BuildError(f"{_short(path)}: " + "; ".join(found))
    for path, notebook in notebooks.items():
        path.parent.mkdir(exist_ok=True)
        text = nbformat.writes(notebook)  # type: ignore[no-untyped-call]
        path.write_text(text + "\n", encoding="utf-8", newline="\n")
    return list(notebooks)


def load(path: Path) -> Notebook:
    return nbformat.reads(path.read_text(encoding="utf-8"), 4)  # type: ignore[no-untyped-call]


def stale(source: Path) -> Iterator[str]:
    """How a source's committed copies differ from what a build would write, outputs aside."""

    def written(notebook: Notebook) -> object:
        cells = [(cell.cell_type, cell.source, cell.metadata) for cell in notebook.cells]
        return cells, notebook.metadata

    for path, fresh in copies(source).items():
        if not path.exists():
            yield f"{_short(path)} is missing"
            continue
        committed = load(path)
        if written(committed) != written(fresh):
            yield f"{_short(path)} differs from its source"
        if any(cell.get("execution_count", 1) is None for cell in committed.cells):
            yield f"{_short(path)} has a cell that was not run"
        yield from (f"{_short(path)}: {fault}" for fault in faults(committed))


def strays(home: Path = HOME) -> list[str]:
    """The notebooks that no source makes."""
    made = {path for source in sources(home) for path in copies(source)}
    found = [*home.glob("[0-9]*.ipynb"), *home.glob("solved/*.ipynb")]
    return [f"{_short(path)} has no source" for path in sorted(found) if path not in made]


def _short(path: Path) -> str:
    return f"solved/{path.name}" if path.parent.name == "solved" else path.name


def main(arguments: list[str], home: Path = HOME) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("words", nargs="*", help="parts of the notebooks' names")
    parser.add_argument("--check", action="store_true", help="write nothing; fail if stale")
    chosen = parser.parse_args(arguments)
    words, every = [Path(word).stem for word in chosen.words], sources(home)
    for word in words:
        if not any(word in source.stem for source in every):
            parser.error(f"no source has {word!r} in its name")
    problems: list[str] = []
    for source in every:
        if words and not any(word in source.stem for word in words):
            continue
        try:
            if chosen.check:
                problems += stale(source)
            else:
                print("Built", " and ".join(map(_short, build(source))), flush=True)
        except BuildError as error:
            problems.append(str(error))
    if chosen.check and not words and not problems:
        problems = strays(home)
    if problems:
        advice = ["To rebuild: python notebooks/build.py"] * chosen.check
        sys.exit("\n".join(problems + advice))


if __name__ == "__main__":
    main(sys.argv[1:])
