"""A kernel in which a lesson's cells are run, away from the user's files, saves and rooms."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tabletop.core.errors import shortened
from tabletop.lessons.building.cells import Cell

WIDGET = "application/vnd.jupyter.widget-view+json"
_NOT_COPIED = (
    " A file goes with the lesson only if it is in the lesson's folder, and a cell imports or"
    " names it."
)
_kept: list[tuple[str, Any, Any]] = []


class Kernel:
    """A running kernel, and the cells that it has run."""

    def __init__(self, client: Any, folder: Path, seconds: float) -> None:
        self._client, self.folder, self._seconds = client, folder, seconds

    def run(self, made: Any, origin: Cell) -> Any:
        """Run a notebook's cell, and return it with its outputs, of which one may be an error.

        Raises `BuildError`, which names `origin`, if the cell never ends or kills the kernel.
        """
        from nbclient.exceptions import CellTimeoutError, DeadKernelError
        from nbformat import from_dict

        cells = self._client.nb.cells
        cells.append(from_dict(made))  # type: ignore[no-untyped-call]
        try:
            return self._client.execute_cell(cells[-1], len(cells) - 1)
        except CellTimeoutError:
            words = f"it had not ended after {self._seconds:g} seconds."
            raise origin.error(f"{words} If it is only slow, allow more with --seconds.") from None
        except DeadKernelError:
            raise origin.error("it ends Python itself.") from None

    def run_code(self, code: str, origin: Cell) -> Any:
        return self.run({"cell_type": "code", "source": code, "metadata": {}}, origin)

    @contextmanager
    def undone(self, origin: Cell) -> Iterator[None]:
        """Put the notebook's names back as they were, after what is run within."""
        module = f"__import__('importlib').import_module({__name__!r})"
        self.run_code(f"{module}.keep_names(globals())", origin)
        yield
        self.run_code(f"{module}.restore_names(globals())", origin)


@contextmanager
def kernel_with(files: Mapping[str, bytes], seconds: float) -> Iterator[Kernel]:
    """Start a kernel of this Python, in a new folder that has only these files."""
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager
    from nbclient import NotebookClient
    from nbformat.v4 import new_notebook

    with TemporaryDirectory(ignore_cleanup_errors=True) as home:
        (folder := Path(home, "lesson")).mkdir()
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
            os.utime(folder / name, (0, 0))  # so that writing it shows, however coarse the clock
        client: Any = NotebookClient(
            new_notebook(),  # type: ignore[no-untyped-call]
            km=AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[])),
            timeout_func=lambda _: seconds,
            allow_errors=True,
            record_timing=False,
            coalesce_streams=True,
            shutdown_kernel="immediate",
            startup_timeout=300,
            extra_arguments=["--log-level=CRITICAL"],
        )
        client.log.disabled = True
        environment = {**os.environ, "TABLETOP_SAVES": home, "IPYTHONDIR": home}
        environment.pop("JPY_SESSION_NAME", None)  # that notebook's guesses are not this one's
        with client.setup_kernel(cwd=folder, env=environment, cleanup_kc=True):
            yield Kernel(client, folder, seconds)


def error_in(cell: Any) -> str:
    """Return the error that a cell has raised, in one line, or else ""."""
    for output in cell.get("outputs", ()):
        if output["output_type"] == "error":
            name, words = output["ename"], shortened(" ".join(output["evalue"].split()), 300)
            is_missing = name in ("FileNotFoundError", "ModuleNotFoundError")
            said = re.sub(r"[.: ]*$", ".", f"{name}: {words}", count=1)
            return said + _NOT_COPIED if is_missing else said
    return ""


def keep_names(names: dict[str, Any]) -> None:
    """In the kernel: note what each name is, and what each plain list, set and dict holds."""
    _kept[:] = [
        (name, it, it.copy() if type(it) in (list, set, dict) else None)
        for name, it in names.items()
        if _is_the_lessons(name)
    ]


def restore_names(names: dict[str, Any]) -> None:
    """In the kernel: go back to what `keep_names` noted."""
    for name in [*filter(_is_the_lessons, names)]:
        del names[name]
    for name, value, contents in _kept:
        names[name] = value
        if contents is not None:
            value.clear()
            (value.extend if isinstance(value, list) else value.update)(contents)


def _is_the_lessons(name: str) -> bool:
    return not re.fullmatch(r"In|Out|_+|_i+|_i?\d+|_[iod]h|__\w+__", name)
