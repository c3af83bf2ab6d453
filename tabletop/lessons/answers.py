"""A student's guesses and clicked answers, which live in the notebook.

A new kernel hears them from the page. On a host that lacks our extension, it reads the saved file.
"""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from tabletop.files import course
from tabletop.jupyter import link
from tabletop.jupyter.cells import cells_run

_answers = course.Kept({}, {})
_is_read = False


def saved_notebook() -> Any:
    """This kernel's notebook as it was last saved, or None.

    Not every host names the file. Then it is the one here that has most of the cells that have run.
    """
    if not (run := {code.strip() for code in cells_run()}):
        return None
    if named := _read(Path(os.environ.get("JPY_SESSION_NAME", ""))):
        return named
    best, most = None, 0
    for path in sorted(Path().glob("*.ipynb"), key=lambda it: (len(it.name), it.name)):
        notebook = _read(path) or {"cells": []}
        shared = run & {"".join(cell["source"]).strip() for cell in notebook["cells"]}
        if len(shared) > most:
            best, most = notebook, len(shared)
    return best


def _read(path: Path) -> Any:
    with suppress(OSError, ValueError, LookupError, TypeError):
        notebook = json.loads(path.read_bytes())
        return notebook if all("source" in cell for cell in notebook["cells"]) else None
    return None


def so_far() -> course.Kept:
    """The answers that have been given, in this kernel or before it."""
    global _is_read
    if in_page := link.answers_in_page():
        _add_earlier(course.Kept(**in_page))
    elif not _is_read and (notebook := saved_notebook()):
        _add_earlier(course.kept_in(notebook))
    else:
        return _answers
    if not _is_read:
        _add_earlier(course.Kept(*map(_in_answers_folder, course.Kept._fields)))
    _is_read = True
    return _answers


def _add_earlier(earlier: course.Kept) -> None:
    """Add answers from before this kernel, except where it has a newer one."""
    for now, before in zip(_answers, earlier, strict=True):
        now.update(before | now)


def _in_answers_folder(kind: str) -> dict[str, str]:
    """The "guesses" or the "clicks" that the first web site stored outside the notebooks."""
    if folder := os.environ.get("TABLETOP_ANSWERS"):
        with suppress(OSError, ValueError):
            return dict(json.loads(Path(folder, f"{kind}.json").read_bytes()))
    return {}


def use_clicks(clicks: dict[str, str]) -> None:
    """Take these as the only clicked answers, and read no saved notebook. Marking calls this."""
    global _answers, _is_read
    _answers, _is_read = course.Kept({}, clicks), True
