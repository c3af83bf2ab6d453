"""A progress bar that leaves nothing behind, so a saved notebook is the same after every run."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from importlib import import_module

_NOTHING = {"text/plain": ""}


@contextmanager
def progress_bar(total: int, label: str, shown: bool) -> Iterator[Callable[[], object]]:
    """Gives the function to call after each game."""
    ipython = sys.modules.get("IPython")
    if not shown:
        yield lambda: None
    elif ipython and hasattr(ipython.get_ipython(), "kernel"):
        yield from _notebook_bar(total, label)
    else:
        tqdm = import_module("tqdm").tqdm
        # disable=None: only a terminal gets a bar, never a file or a pipe.
        with tqdm(total=total, desc=label, unit="game", leave=False, disable=None) as bar:
            yield bar.update


def _notebook_bar(total: int, label: str) -> Iterator[Callable[[], object]]:
    """Plain HTML, since a saved widget reads "model not found" when its kernel is gone."""
    handle = import_module("IPython.display").display(_NOTHING, raw=True, display_id=True)
    done, drawn = 0, 0.0

    def draw() -> None:
        nonlocal drawn
        drawn = time.monotonic()
        words = f"{done:,} of {total:,} games"
        bar = f'<progress value="{done}" max="{total}" style="width:20em"></progress>'
        html = f"<label>{escape(label)} {bar} {words}</label>"
        handle.update({"text/html": html, "text/plain": words}, raw=True)

    def advance() -> None:
        nonlocal done
        done += 1
        if time.monotonic() - drawn > 0.2:
            draw()

    try:
        draw()
        yield advance
    finally:
        handle.update(_NOTHING, raw=True)
