"""Secret cells: code that a student's copy holds packed, so that it gives no answer away.

Packing keeps an answer out of sight. It is no lock: the student's own Python runs the code.
"""

import ast
import base64
import hashlib
import linecache
import re
import sys
from contextlib import suppress
from typing import Any

from tabletop.jupyter.cells import as_python

FILE = "<folded cell"
"""How the file name of a secret cell's code starts, in a traceback."""
_PACKED = re.compile(r'^run_secret\("([\w+/=]*)"\)$', re.MULTILINE)


def packed(source: str) -> str:
    """Return a cell that runs this code without showing it."""
    text = base64.b64encode(source.encode()).decode()
    return f'from tabletop.lessons import run_secret\n\nrun_secret("{text}")'


def opened(source: str) -> str:
    """Return the code that a packed cell runs. Any other cell is returned as it is.

    >>> opened(packed("answer = 6"))
    'answer = 6'
    """
    if found := _PACKED.search(source):
        with suppress(ValueError):
            return base64.b64decode(found[1]).decode()
    return source


def run_secret(text: str) -> object:
    """Run a packed cell among its notebook's names, and return its last expression's value.

    The copies of a lesson call this. Its author only tags the cell `secret`.
    """
    return run_cell(base64.b64decode(text).decode(), sys._getframe(1).f_globals)


def run_cell(code: str, names: dict[str, Any]) -> object:
    """Run code among these names, and return its last expression's value, as a notebook does."""
    source = as_python(code)
    file = file_for(source)
    module = ast.parse(source)
    last = module.body[-1] if module.body else None
    if not isinstance(last, ast.Expr):
        exec(compile(module, file, "exec"), names)
        return None
    module.body.pop()
    exec(compile(module, file, "exec"), names)
    return eval(compile(ast.Expression(last.value), file, "eval"), names)


def file_for(source: str) -> str:
    """Return a file name under which tracebacks and `inspect` will find this code."""
    file = f"{FILE} {hashlib.sha256(source.encode()).hexdigest()[:8]}>"
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    return file
