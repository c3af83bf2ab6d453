"""What the lab and the lessons need of IPython: a cell's output, its names and its errors."""

import re
import time
from collections.abc import Callable, Iterator
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.core.inputtransformer2 import TransformerManager
from IPython.display import display

from tabletop.core.markup import tag
from tabletop.jupyter import link

_NOTHING = {"text/plain": ""}


def show(*things: Any, **options: Any) -> Any:
    """Add each thing to the output of the cell that is running."""
    if options.get("raw"):
        for data in things:
            link.note_output(data, options.get("metadata", {}))
    return display(*things, **options)  # type: ignore[no-untyped-call]


def cells_run() -> list[str]:
    """Return the code of each cell that this kernel has run, the present one too."""
    history = getattr(get_ipython(), "history_manager", None)
    return [code for code in getattr(history, "input_hist_raw", ()) if code]


def as_python(cell: str) -> str:
    """Return a cell's code with its magics, such as `%time`, written as plain Python."""
    has_a_magic = re.search(r"(?m)(^|=)\s*[%!]", cell)
    return str(TransformerManager().transform_cell(cell)) if has_a_magic else cell  # type: ignore[no-untyped-call]


def explain_errors(sentence_for: Callable[[BaseException], str | None]) -> None:
    """Show a cell's slip, such as a NameError, in plain words, if there are any. It still stops."""

    def tell(shell: Any, kind: type, error: Any, trace: Any, tb_offset: int | None = None) -> None:
        if words := sentence_for(error):
            error._render_traceback_ = lambda: [words]
        shell.showtraceback((kind, error, trace), tb_offset=tb_offset, running_compiled_code=True)
        vars(error).pop("_render_traceback_", None)  # so that %tb gives the whole

    shell: Any = get_ipython()
    if shell and not shell.custom_exceptions:
        shell.set_custom_exc((AssertionError, NameError, ValueError), tell)


def progress(total: int | None, label: str, unit: str) -> Iterator[Callable[[], object]]:
    """Show progress as plain HTML, since a saved widget reads "model not found" with no kernel."""
    handle = show(_NOTHING, raw=True, display_id=True)
    done, drawn = 0, 0.0

    def draw() -> None:
        nonlocal drawn
        drawn = time.monotonic()
        words = f"{done:,} of {total:,} {unit}s" if total else f"{done:,} {unit}s"
        bar = tag("progress", value=total and done, max=total, style="width:20em")
        html = tag("label", label, " ", bar, " ", words)
        handle.update({"text/html": html.text, "text/plain": words}, raw=True)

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
