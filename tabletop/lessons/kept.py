"""A student's guesses and clicked answers, which live in the notebook.

A new kernel hears them from the page. On a host that lacks our extension, it reads the saved file.
"""

import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from tabletop.files import course
from tabletop.widgets.jupyter import link
from tabletop.widgets.jupyter.cells import names_in_notebook

TOPICS = (
    *("machine", "town", "brawls", "elimination", "neighbour", "errands", "worlds"),
    *("signals", "ballots", "fairness", "policies", "invention", "baskets", "bluffs"),
)
"""Each lesson's module in `topics` and in `activities`, from lesson 4 on."""

_kept = course.Kept({}, {})
_is_read = False


def saved_notebook() -> Any:
    """This kernel's notebook as it was last saved, or None. Not every host names the file."""
    paths, names = [Path(os.environ.get("JPY_SESSION_NAME", ""))], names_in_notebook()
    for number, topic in enumerate(TOPICS, 4):
        if topic in names or f"tabletop.lessons.activities.{topic}" in sys.modules:
            paths += sorted(Path().glob(f"{number:02}_*.ipynb"), key=lambda it: len(it.name))
    for path in paths if names else ():
        with suppress(OSError, ValueError):
            return json.loads(path.read_bytes())
    return None


def so_far() -> course.Kept:
    """The answers that have been given, in this kernel or before it."""
    global _is_read
    if in_page := link.answers_in_page():
        _take_in(course.Kept(**in_page))
    elif not _is_read and (notebook := saved_notebook()):
        _take_in(course.kept_in(notebook))
    else:
        return _kept
    if not _is_read:
        _take_in(course.Kept(*map(_in_answers_folder, course.Kept._fields)))
    _is_read = True
    return _kept


def _take_in(earlier: course.Kept) -> None:
    for now, before in zip(_kept, earlier, strict=True):
        now.update(before | now)


def _in_answers_folder(kind: str) -> dict[str, str]:
    """The first release's web site kept a second copy, which may be the only one."""
    if folder := os.environ.get("TABLETOP_ANSWERS"):
        with suppress(OSError, ValueError):
            return dict(json.loads(Path(folder, f"{kind}.json").read_bytes()))
    return {}


def use(clicks: dict[str, str]) -> None:
    """For marking: these are the clicked answers, whatever file may lie nearby."""
    global _kept, _is_read
    _kept, _is_read = course.Kept({}, clicks), True
