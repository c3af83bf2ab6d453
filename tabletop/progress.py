"""A progress bar that leaves nothing behind, so a saved notebook is the same after every run."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(
    total: int | None, label: str, shown: bool, unit: str = "game"
) -> Iterator[Callable[[], object]]:
    """Gives the function to call after each game, or other unit. The total may be unknown."""
    ipython = sys.modules.get("IPython")
    if not shown:
        yield lambda: None
    elif ipython and hasattr(ipython.get_ipython(), "kernel"):
        from tabletop.jupyter.cells import progress

        yield from progress(total, label, unit)
    else:
        from tqdm import tqdm

        # disable=None: only a terminal gets a bar, never a file or a pipe.
        with tqdm(total=total, desc=label, unit=unit, leave=False, disable=None) as bar:
            yield bar.update
