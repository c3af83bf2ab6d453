"""Collect a class's bots from a folder. This runs their code, with all of your permissions."""

import ast
import contextlib
import inspect
import io
import os
import sys
import tokenize
from collections.abc import Iterator, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from tabletop.core import Bot
from tabletop.core.seats import counted, listing
from tabletop.lab.student_code.notebooks import USUAL_NAMES, code_cells, needed_statements
from tabletop.lab.student_code.time_limits import TimeLimitError, call_with_limit, checked_seconds
from tabletop.lab.student_code.tracebacks import Line, line_of, remember_source, shortened, told


class Entries(Mapping[str, Bot]):
    """A class's bots, each named after its file, ready for `league`.

    Attributes:
        problems: For each file that gave no bot, why not.
    """

    def __init__(self, bots: dict[str, Bot], problems: dict[str, str]) -> None:
        self._bots, self.problems = bots, problems

    def __getitem__(self, name: str) -> Bot:
        return self._bots[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._bots)

    def __len__(self) -> int:
        return len(self._bots)

    def __repr__(self) -> str:
        found = f"{counted(len(self), 'bot')}: {listing(self)}." if self else "No bots."
        problems = (f"Left out {file}: {problem}" for file, problem in self.problems.items())
        return "\n".join([found, *problems])


class _NoBot(Exception):
    """The file holds nothing that could be entered."""


def collect_bots(
    folder: str | os.PathLike[str], name: str | None = None, *, seconds: float = 10.0
) -> Entries:
    """One bot from each .py file and notebook in a folder. **This runs the code in them.**

    A file that is broken, or hangs, is named in `problems`, and the rest go on. Of a notebook,
    only what the bot needs is run: not the lesson's own tables, checks and leagues.

    Args:
        folder: Files whose names start with "." or "_" are skipped, and so are subfolders.
        name: What the function is called. By default `bot`, else `my_bot`, else the last function
            in the file that takes `(view, rng)`.
        seconds: How long one file may take to load.
    """
    checked_seconds(seconds)
    if not Path(folder).is_dir():
        raise ValueError(f"There is no folder {os.fspath(folder)!r}.")
    bots: dict[str, Bot] = {}
    problems: dict[str, str] = {}
    for path in sorted(Path(folder).iterdir(), key=lambda path: (path.name.casefold(), path.name)):
        if path.suffix.lower() not in (".py", ".ipynb") or path.name.startswith((".", "_")):
            continue
        try:
            sources = _read(path)
            with contextlib.redirect_stdout(io.StringIO()):
                bot = call_with_limit(_load, path, sources, name, seconds=seconds)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # `sys.exit()` too
            problems[path.name] = _problem(error)
        else:
            bots[path.name if path.stem in bots else path.stem] = bot
    return Entries(bots, problems)


def _problem(error: BaseException) -> str:
    if isinstance(error, _NoBot | TimeLimitError):
        return f"{error}."
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        line = Line(error.filename, error.lineno, "<module>")
        return f"{type(error).__name__}: {error.msg} at {line}."
    return f"raised {told(error)} at {line_of(error)}."


def _read(path: Path) -> dict[str, str]:
    try:
        return code_cells(path) if path.suffix.lower() == ".ipynb" else {str(path): _source(path)}
    except (OSError, ValueError, LookupError, TypeError, SyntaxError) as error:
        raise _NoBot(f"it cannot be read ({shortened(told(error), 100)})") from None


def _load(path: Path, sources: dict[str, str], name: str | None) -> Bot:
    module = ModuleType(f"tabletop_entry_{path.stem}")
    space = vars(module)
    space |= {"__file__": str(path), "input": _nobody_answers}
    # Dataclasses look their module up. It is taken away again, so that bots go to workers whole.
    sys.modules[module.__name__] = module
    try:
        for file, source in sources.items():
            remember_source(file, source)
        if path.suffix.lower() == ".ipynb":
            for file, statement in needed_statements(sources, name):
                exec(compile(ast.Module([statement], []), file, "exec"), space)
        else:
            exec(compile(sources[str(path)], str(path), "exec"), space)
    finally:
        del sys.modules[module.__name__]
    return _find_bot(space, name)


def _source(path: Path) -> str:
    if path.read_bytes()[:2] in (b"\xff\xfe", b"\xfe\xff"):
        return path.read_text(encoding="utf-16")
    with tokenize.open(path) as file:
        return file.read()


def _find_bot(space: dict[str, Any], name: str | None) -> Bot:
    names = (
        [name] if name else [*USUAL_NAMES, *(key for key in reversed(space) if _own(space, key))]
    )
    for candidate in names:
        if callable(bot := space.get(candidate)):
            return bot  # type: ignore[no-any-return]
    wanted = name or " or ".join(USUAL_NAMES)
    raise _NoBot(f"it defines no function {wanted}(view, rng)")


def _own(space: dict[str, Any], key: str) -> bool:
    """Is this a function `(view, rng)` that the file defined itself?"""
    function = space[key]
    is_own = inspect.isfunction(function) and function.__module__ == space["__name__"]
    return is_own and list(inspect.signature(function).parameters)[:2] == ["view", "rng"]


def _nobody_answers(prompt: object = "") -> NoReturn:
    raise EOFError("nobody can answer input() in a league")
