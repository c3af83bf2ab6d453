"""Signing notebooks. In one that is not trusted, saved outputs lose their styles."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

import nbformat
from jupyter_core.paths import jupyter_data_dir
from nbformat.sign import NotebookNotary

from tabletop.files.course import GUESS

_CANNOT_RUN = {
    "text/plain",
    "image/png",
    "image/jpeg",
    GUESS,
    "application/vnd.jupyter.widget-view+json",
}


def trust(copies: Mapping[Path, bytes]) -> list[Path]:
    """Sign each of `{copy: original}` for this user, and return those that stay untrusted.

    A trusted notebook's outputs run scripts as it opens, and a changed copy may be anybody's. So
    one is signed only if all that could run in it is also in its original.
    """
    try:
        Path(jupyter_data_dir()).mkdir(mode=0o700, parents=True, exist_ok=True)
        notary: Any = NotebookNotary(data_dir=jupyter_data_dir())  # type: ignore[no-untyped-call]
        with closing(notary.store):
            return [copy for copy, original in copies.items() if not _sign(notary, copy, original)]
    except (OSError, sqlite3.Error):  # the lessons still open, so this is no reason to stop
        return list(copies)


def _sign(notary: Any, copy: Path, original: bytes) -> bool:
    try:
        notebook = _read(copy.read_bytes())
        if notary.check_signature(notebook):
            return True
        if copy.read_bytes() != original:
            ours = list(_could_run(_read(original)))
            if any(each not in ours for each in _could_run(notebook)):
                return False
    except Exception:  # nbformat raises errors of many kinds at what is no notebook
        return False
    notary.sign(notebook)
    return True


def _read(content: bytes) -> Any:
    return nbformat.reads(content.decode(), as_version=4)  # type: ignore[no-untyped-call]


def _could_run(notebook: Any) -> Iterator[object]:
    if "widgets" in notebook.metadata:
        yield notebook.metadata.widgets
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            yield from (
                item for item in output.get("data", {}).items() if item[0] not in _CANNOT_RUN
            )
