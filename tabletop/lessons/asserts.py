"""Checks that are plain `assert` statements, with a sentence in place of the traceback."""

import ast
import builtins
import linecache
import sys
import traceback
from types import FrameType
from typing import Any

from tabletop.guard import containing
from tabletop.jupyter.cells import as_python
from tabletop.lab import TimeLimitError, call_with_limit
from tabletop.lessons import exercises
from tabletop.lessons.exercises import USUAL_SECONDS, Verdict, brief
from tabletop.lessons.secret_cells import FILE, file_for

_NOTE = "_tabletop_note"
_noted: dict[tuple[int, int], object] = {}
"""The latest value of each side of an `assert`, by the line and column where it starts."""


def check_asserts(title: str, code: str, names: dict[str, Any] | None = None) -> Verdict:
    """Return the verdict of code that tests an answer with `assert`.

    The copies of a lesson call this. Its author writes only the asserts. They run among `names`,
    which are the caller's unless given.

    >>> check_asserts("Double it", "assert double(3) == 6", {"double": lambda n: n * n})
    Not yet: Double it. `double(3)` should give `6`, but you have `9`.
    """
    if containing.unchecked is not None:
        containing.unchecked[title] = ...
        return Verdict(title, "right", "")
    space = sys._getframe(1).f_globals if names is None else names
    source = as_python(code)
    seconds = exercises.allowed(USUAL_SECONDS)
    try:
        return call_with_limit(_run, title, source, space, seconds=seconds)
    except TimeLimitError as error:
        return Verdict(title, "endless", f"It was {error}. Does a loop never end?")
    except (Exception, SystemExit) as error:
        used = [space.get(it.id) for it in ast.walk(ast.parse(source)) if isinstance(it, ast.Name)]
        if isinstance(error, NotImplementedError) or any(map(exercises.is_untried, used)):
            return Verdict(title, "untried", exercises.UNTRIED)
        if isinstance(error, AssertionError):
            return _failed(title, error)
        return Verdict(title, "raised", exercises.error_message(error))
    finally:
        _noted.clear()


def _run(title: str, source: str, space: dict[str, Any]) -> Verdict:
    module, file = ast.parse(source), file_for(source)
    for node in [*ast.walk(module)]:
        match node:
            case ast.Assert(test=ast.Compare(comparators=[right]) as test):
                test.left, test.comparators = _noting(test.left), [_noting(right)]
            case ast.Assert(test=test):
                node.test = _noting(test)
    space[_NOTE] = _note
    verdict = Verdict(title, "right", "Every test passes.")
    for statement in ast.fix_missing_locations(module).body:
        if not isinstance(statement, ast.Expr):
            exec(compile(ast.Module([statement], []), file, "exec"), space)
            continue
        value = eval(compile(ast.Expression(statement.value), file, "eval"), space)
        if isinstance(value, Verdict) and not (verdict := value):
            break
    return verdict


def _noting(side: ast.expr) -> ast.expr:
    place = map(ast.Constant, [side.lineno, side.col_offset, not _is_given(side)])
    return ast.copy_location(ast.Call(ast.Name(_NOTE, ast.Load()), [side, *place], []), side)


def _note(value: object, line: int, column: int, is_computed: bool) -> object:
    if value is ... and is_computed:  # it is true, and equals any other gap
        raise NotImplementedError
    _noted[line, column] = value
    return value


def _failed(title: str, error: AssertionError) -> Verdict:
    stack = [*traceback.walk_tb(error.__traceback__)]
    frame, line = [it for it in stack if it[0].f_code.co_filename.startswith(FILE)][-1]
    lines = linecache.getlines(frame.f_code.co_filename)
    nodes = [*ast.walk(ast.parse("".join(lines)))]
    asserts = [it for it in nodes if isinstance(it, ast.Assert) and it.lineno <= line]
    said = " ".join(str(error).split())
    if not asserts or frame is not stack[-1][0]:  # a function that the check calls has raised it
        return Verdict(title, "wrong", f"`{lines[line - 1].strip()}` fails. {said}".strip())
    test = max(asserts, key=lambda it: it.lineno).test
    if isinstance(verdict := _noted.get((test.lineno, test.col_offset)), Verdict):
        return verdict
    return Verdict(title, "wrong", f"{_case(test, nodes, frame)}{_in_words(test)} {said}".strip())


def _case(test: ast.expr, nodes: list[ast.AST], frame: FrameType) -> str:
    """Which time round its loop an assert failed, as "With `n = 3`, ", or else ""."""
    looped = {
        it.id
        for loop in nodes
        if isinstance(loop, ast.For) and loop.lineno <= test.lineno <= (loop.end_lineno or 0)
        for it in ast.walk(loop.target)
        if isinstance(it, ast.Name) and it.id in frame.f_locals
    }
    values = [f"`{name} = {brief(frame.f_locals[name])}`" for name in sorted(looped - {"_"})]
    return f"With {' and '.join(values)}, " if values else ""


def _in_words(test: ast.expr) -> str:
    def value(side: ast.expr) -> object:
        return _noted.get((side.lineno, side.col_offset))

    if not isinstance(test, ast.Compare) or len(test.ops) > 1:
        return f"`{ast.unparse(test)}` should be true, but it is not."
    got, wanted = test.left, test.comparators[0]
    if _is_given(got) or (_calls(wanted) and not _calls(got)):
        got, wanted = wanted, got
    forgot = " Is a `return` missing?" if value(got) is None and isinstance(got, ast.Call) else ""
    have = f"`{brief(value(got))}`.{forgot}"
    if isinstance(test.ops[0], ast.Eq | ast.Is):
        return f"`{ast.unparse(got)}` should give `{brief(value(wanted))}`, but you have {have}"
    return f"`{ast.unparse(test)}` should be true, but `{ast.unparse(got)}` is {have}"


def _is_given(side: ast.expr) -> bool:
    return not any(isinstance(it, ast.Name) for it in ast.walk(side))


def _calls(side: ast.expr) -> bool:
    """Does it call something that could be the student's function, unlike `max`?"""
    calls = (it.func for it in ast.walk(side) if isinstance(it, ast.Call))
    return any(not hasattr(builtins, ast.unparse(called)) for called in calls)
