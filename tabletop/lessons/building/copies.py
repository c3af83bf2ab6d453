"""A lesson's copies, as notebooks that have not been run."""

import json
import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Any, TypeAlias

from tabletop.lessons import secret_cells
from tabletop.lessons.building.cells import BUILT, Cell, Edition
from tabletop.lessons.building.reading import Exercise, Lesson

Notebook: TypeAlias = dict[str, Any]

METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
FOLDED = "# (Folded code. Run it like any other cell.)"
"""JupyterLab shows a folded cell's first line."""
NAME = "**Your name:** *double-click here, and type it in place of these words*"
"""Heads each notebook that has exercises. As Markdown, it is filled in with no kernel."""
_ONLY_HIDDEN = "# Your answer is checked when you hand it in. Keep it above this cell."
_OWN_IMPORT = re.compile(
    r"^(from tabletop\.lessons\.(?:topics|activities\.\w+) import (\w+))$", re.MULTILINE
)


def copy_of(lesson: Lesson, edition: Edition) -> Notebook:
    """Return one of a lesson's copies as a notebook's JSON, with no outputs.

    It is made of the source's text alone: no output or metadata of the source gets into it.
    """
    return notebook_of(lesson, [made for _, made in cells_of(lesson, edition)])


def notebook_of(lesson: Lesson, cells: Sequence[Any]) -> Notebook:
    numbered = [{**cell, "id": f"cell-{number}"} for number, cell in enumerate(cells)]
    if lesson.exercises:
        name = {"cell_type": "markdown", "source": NAME, "metadata": {"tags": ["name"]}}
        numbered.insert(0, {**name, "id": "name"})
    titles = [exercise.title for exercise in lesson.exercises]
    known_as = {"title": lesson.title, "exercises": titles, "is_ours": lesson.is_ours}
    metadata = {**deepcopy(METADATA), BUILT: known_as}
    return {"cells": numbered, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def cells_of(lesson: Lesson, edition: Edition) -> Iterator[tuple[Cell, Any]]:
    """Yield each cell of a copy, beside the source's cell that it comes from."""
    is_solved = edition == "solved"
    for cell in lesson.cells:
        exercise = lesson.exercise_of(cell)
        if not exercise:
            yield from ((cell, made) for made in _ordinary(lesson, cell, edition))
            continue
        if cell is exercise.place and is_solved:
            yield exercise.tagged("solution")[0], _made(cell, exercise.solution, "exercise")
        elif cell is exercise.place:
            yield cell, _made(cell, exercise.starter, "exercise")
        is_last = cell is [exercise.place, *exercise.checks][-1]
        if cell.role == "check":
            code = _with_imports(check_code(exercise, cell, is_solved), lesson)
            yield cell, _made(cell, _packed(code, cell, is_solved), "check", cell.is_secret)
        if is_last and (folds := _folds(exercise, edition)):
            yield cell, _markdown(folds, exercise.parts)


def _ordinary(lesson: Lesson, cell: Cell, edition: Edition) -> Iterator[Any]:
    is_solved = edition == "solved"
    text = cell.source if is_solved else cell.shown
    if cell.role in ("hide", "secret"):
        code = _packed(_with_imports(text, lesson), cell, is_solved)
        yield _made(cell, code, "hide", is_folded=True)
    elif cell.role == "fold":
        yield _made(cell, _fold("Once you have guessed, open this", text), "fold")
    elif text and (is_solved or cell.role != "teacher"):
        yield _made(cell, text)
    if cell.role == "solution" and edition == "student":  # an answer in words
        yield _markdown(_fold("A solution", cell.answer), [cell])


def check_code(exercise: Exercise, check: Cell, with_hidden_tests: bool) -> str:
    """Return the code that ends in a check's verdict."""
    code = check.source if with_hidden_tests else check.shown
    if exercise.call:
        return code
    if not re.search(r"(?m)^\s*[^#\s]", code):
        return _ONLY_HIDDEN
    quotes = next((it for it in ('"""', "'''") if it not in code), None)
    text = f"r{quotes}\n{code}\n{quotes}" if quotes else repr(code)
    title = json.dumps(exercise.title, ensure_ascii=False)
    return f"from tabletop.lessons import check_asserts\n\ncheck_asserts({title}, {text})"


def _packed(code: str, cell: Cell, is_solved: bool) -> str:
    return secret_cells.packed(code) if cell.is_secret and not is_solved else code


def _with_imports(code: str, lesson: Lesson) -> str:
    """So that the cell runs in a new kernel, or can say which other cell to run."""
    lines = dict(_OWN_IMPORT.findall("\n".join(cell.shown for cell in lesson.cells)))
    needed = [line for line, name in lines.items() if f"{name}." in code and line not in code]
    return "\n".join([*needed, "", code]) if needed else code


def _folds(exercise: Exercise, edition: Edition) -> str:
    folds = [_fold(f"Hint {number}", hint) for number, hint in enumerate(exercise.hints, 1)]
    if edition == "solved":
        folds += exercise.why
    elif edition == "student":
        solution = f"```python\n{exercise.solution}\n```"
        folds.append(_fold("A solution", "\n\n".join([solution, *exercise.why])))
    return "\n\n".join(folds)


def _fold(title: str, markdown: str) -> str:
    return f"<details><summary><b>{title}</b></summary>\n\n{markdown}\n\n</details>"


def _made(cell: Cell, source: str, tag: str = "", is_folded: bool = False) -> Any:
    metadata = deepcopy(cell.metadata)
    if tag:
        metadata["tags"] = [tag, *metadata.get("tags", ())]
    if is_folded:
        metadata["jupyter"], source = {"source_hidden": True}, f"{FOLDED}\n{source}"
    if cell.kind != "code":
        return _markdown(source, [cell]) | {"cell_type": cell.kind, "metadata": metadata}
    unrun: dict[str, Any] = {"execution_count": None, "outputs": []}
    return {"cell_type": "code", "source": source, "metadata": metadata, **unrun}


def _markdown(text: str, made_of: Sequence[Cell]) -> dict[str, Any]:
    """A Markdown cell, with only those attachments that it still shows."""
    pictures = (item for cell in made_of for item in cell.attachments.items())
    shown = {name: content for name, content in pictures if f"attachment:{name}" in text}
    cell = {"cell_type": "markdown", "source": text, "metadata": {}}
    return {**cell, "attachments": shown} if shown else cell
