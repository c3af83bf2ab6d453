"""A sentence in place of a traceback, for the slips that a lesson invites."""

import linecache
import re
import traceback
from pathlib import Path

from tabletop.guard.tracebacks import in_library
from tabletop.lessons.answers import saved_notebook
from tabletop.lessons.secret_cells import opened

_PACKAGE = Path(__file__).parents[1]
RUN_ABOVE = "click this cell, choose Run → Run All Above Selected Cell, and then run this one again"


def sentence_for(error: BaseException) -> str | None:
    """A sentence to show in place of this error's traceback, or None to show the traceback.

    There is one for a name that a cell has yet to make, for a failed `assert`, and for whatever
    the package refuses.
    """
    if isinstance(error, NameError) and error.name:
        return not_made(error.name)
    *_, (frame, line) = traceback.walk_tb(error.__traceback__)
    if isinstance(error, AssertionError) and not in_library(frame.f_code.co_filename):
        failed = linecache.getline(frame.f_code.co_filename, line).strip()
        return f"Not yet: `{failed}` does not hold. {error}".strip()
    if isinstance(error, ValueError) and Path(frame.f_code.co_filename).is_relative_to(_PACKAGE):
        return f"Refused. {error}"
    return None


def not_made(name: str) -> str | None:
    """A sentence that says which cell makes this name, or None if none of the notebook's does."""
    word = re.escape(name)
    makes = rf"^((def|class) {word}\b|(\w+, )*{word}(, \w+)* = |(from \S+ )?import .*\b{word}\b).*"
    for cell in (saved_notebook() or {}).get("cells", ()):
        source = "".join(cell["source"])
        found = re.search(makes, code := opened(source), re.MULTILINE)
        if found and code != source:
            return f"Python has not met `{name}`, which a folded cell makes. Please {RUN_ABOVE}."
        if found and cell["cell_type"] == "code":
            return (
                f"Python has not met `{name}` since it started. Run the cell that has the line "
                f"`{found[0].partition('  #')[0]}`. If you have just come back, {RUN_ABOVE}."
            )
    return None
