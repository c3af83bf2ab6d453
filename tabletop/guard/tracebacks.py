"""Which line of somebody's code went wrong."""

import ast
import io
import linecache
import re
import sysconfig
import traceback
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path, PurePath
from types import FrameType
from typing import NamedTuple, TypeAlias

_PACKAGE = Path(__file__).parents[1]
_STANDARD = Path(ast.__file__).parent  # in a browser it is a zip, of which sysconfig knows nothing
_LIBRARIES = _PACKAGE, _STANDARD, *(Path(sysconfig.get_path(n)) for n in ("purelib", "platlib"))
_UNNAMED = re.compile(r"ipykernel_\d+|^<")  # a cell's file name changes with every kernel

Stack: TypeAlias = list[tuple[FrameType, int]]
"""The calls under way, outermost first, each with its line's number."""


class Line(NamedTuple):
    """A line of source. `str(line)` tells it, in the same words on every machine."""

    file: str
    number: int
    function: str

    @property
    def text(self) -> str:
        """The line's source code, without its indent."""
        return linecache.getline(self.file, self.number).strip()

    def __str__(self) -> str:
        file = "" if _UNNAMED.search(self.file) else f" of {PurePath(self.file).name}"
        function = "" if self.function == "<module>" else f", in {self.function}"
        text = f": `{self.text}`" if self.text else ""
        return f"line {self.number}{file}{function}{text}"


def line_of(error: BaseException) -> Line | None:
    """The last line of the user's own code that ran before the error, or None if none ran."""
    return users_line(traceback.walk_tb(error.__traceback__))


def users_line(stack: Iterable[tuple[FrameType, int]]) -> Line | None:
    """The innermost line of a stack, given outermost first, that is not a library's."""
    return innermost(
        Line(frame.f_code.co_filename, number or frame.f_code.co_firstlineno, frame.f_code.co_name)
        for frame, number in stack
    )


def innermost(stack: Iterable[Line]) -> Line | None:
    lines = list(stack)
    lines = [line for line in lines if not in_library(line.file)] or lines
    return lines[-1] if lines else None


def loop_around(line: Line) -> Line:
    """The head of the loop that holds the line. Where in it the time ran out is mere luck."""
    try:
        tree = ast.parse("".join(linecache.getlines(line.file)))
    except (SyntaxError, ValueError):
        return line
    for kind in (ast.While, ast.For):
        for node in ast.walk(tree):  # outermost first
            if isinstance(node, kind) and node.lineno <= line.number <= (node.end_lineno or 0):
                return line._replace(number=node.lineno)
    return line


def remember_source(file: str, source: str) -> None:
    """Let reports quote code that is in no file here: a notebook's cell, or another machine's."""
    linecache.cache[file] = len(source), None, io.StringIO(source, None).readlines(), file


@lru_cache(maxsize=1024)
def in_library(file: str) -> bool:
    return file.startswith("<frozen") or any(map(PurePath(file).is_relative_to, _LIBRARIES))
