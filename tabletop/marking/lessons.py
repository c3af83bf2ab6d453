"""A lesson as marking knows it: its exercises, and the code of its own that judges them."""

import ast
import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from tabletop.hand_ins.unpacking import File
from tabletop.hand_ins.work import Work, read_notebook, statements
from tabletop.lessons import building
from tabletop.lessons.building.copies import check_code
from tabletop.lessons.building.markers import parsed
from tabletop.lessons.exercises import USUAL_SECONDS
from tabletop.lessons.secret_cells import opened
from tabletop.marking.steps import Step, bound_by, imported_by, steps_of, used_as_values


class Exercise(NamedTuple):
    """An exercise.

    Attributes:
        key: Its title in the source. A check in the package has a `title` of its own.
        call: Its check and the name of its answer, or None if asserts judge it.
        address: The full name of that check, if it is in a module.
        names: What an answer may set. Of those, `wanted` are the ones that its checks use.
        starter, solution: The statements of each, as `outline` gives them.
        checks: The code of its check cells, as students have it. With none, it is marked by hand.
        seconds: The time limit of its checks.
        prose: The Markdown cell that leads to it, if that tells it from the other exercises.
    """

    key: str
    title: str
    call: tuple[str, str] | None
    address: str
    names: frozenset[str]
    wanted: frozenset[str]
    starter: tuple[str, ...]
    solution: tuple[str, ...]
    checks: tuple[str, ...]
    seconds: float
    prose: str = ""
    has_hidden_tests: bool = False

    @property
    def asking(self) -> str:
        """What a cell has in it if it asks for this exercise's verdict."""
        title = json.dumps(self.title, ensure_ascii=False)
        return self.call[0] if self.call else f"check_asserts({title}"


@dataclass(frozen=True, eq=False)
class Lesson:
    """A lesson.

    Attributes:
        cells: The code of its students' copy.
        steps: Its source, to run beside a hand-in. There are none if modules hold all its checks.
        values: The names that its solutions use as values.
        imports: Its import statements.
        files: Its helper modules and data, by their paths beside it.
    """

    name: str
    title: str
    is_ours: bool
    cells: frozenset[str]
    exercises: tuple[Exercise, ...]
    steps: tuple[Step, ...]
    values: frozenset[str]
    imports: tuple[str, ...]
    files: dict[tuple[str, ...], Path] = field(default_factory=dict)


def outline(source: str) -> list[str]:
    """What some code does, a statement at a time: without imports, printing, comments or layout."""
    return [ast.dump(node) for node in statements(source) if _has_an_effect(node)]


def _has_an_effect(node: ast.stmt) -> bool:
    if isinstance(node, ast.Expr):  # of those, only a call such as `tour.append(…)` has
        return isinstance(node.value, ast.Call) and isinstance(node.value.func, ast.Attribute)
    return not isinstance(node, ast.Import | ast.ImportFrom)


def lesson_from(source: building.Lesson, name: str, is_ours: bool) -> Lesson:
    """Return what marking needs of a lesson's source."""
    steps, files = steps_of(source), source.files("solved")
    code = [node for step in steps for node in parsed(step.code).body]
    helpers = [parsed(it.decode(errors="replace")) for k, it in files.items() if k.endswith(".py")]
    modules, seconds = imported_by(code), _longest_limit([*code, *helpers])
    copy = copy_of(source)
    exercises = tuple(
        _exercise(it, steps, modules, seconds)._replace(prose=prose)
        for it, prose in zip(source.exercises, _leading_prose(copy), strict=True)
    )
    is_in_modules = all(it.address or not it.checks for it in exercises)
    nodes = (node for statement in code for node in ast.walk(statement))
    imports = [ast.unparse(it) for it in nodes if isinstance(it, ast.Import | ast.ImportFrom)]
    return Lesson(
        *(name, source.title, is_ours, frozenset(copy.cells.values()), exercises),
        steps=() if is_in_modules else tuple(steps),
        values=used_as_values(it.solution for it in source.exercises),
        imports=tuple(dict.fromkeys(imports)),
        files={(*path.split("/"),): source.path.parent / path for path in files},
    )


def copy_of(source: building.Lesson, is_solved: bool = False) -> Work:
    """Return a students' copy as a hand-in: untouched, or with the solutions typed in."""
    notebook = building.copy_of(source, "bare")
    answers = [it for it in notebook["cells"] if "exercise" in it["metadata"].get("tags", ())]
    for cell, exercise in zip(answers, source.exercises, strict=True):
        cell["source"] = exercise.solution if is_solved else exercise.starter
    name = source.path.name
    read_notebook(work := Work(File((name,), source.path, 0), True, home=(name,)), notebook)
    return work


def with_secrets_opened(work: Work) -> Work:
    """Return a work with plain code in place of each packed cell. A script stays as it is."""
    if not work.is_notebook:
        return work
    return replace(work, cells={cell: opened(source) for cell, source in work.cells.items()})


def _leading_prose(copy: Work) -> Iterator[str]:
    every, last = [text for above in copy.prose.values() for text in above], ""
    for cell, above in copy.prose.items():
        last = [last, *(it for it in above if not it.startswith("<details>"))][-1]
        if "exercise" in copy.tags[cell]:
            yield last if every.count(last) == 1 else ""
            last = ""


def _exercise(
    source: building.Exercise, steps: list[Step], modules: dict[str, str], seconds: float
) -> Exercise:
    own = [number for number, step in enumerate(steps) if step.exercise == source.title]
    names, title, address = steps[own[0]].names, source.title, ""
    tests = (node for it in steps[own[0] : own[-1] + 1] for node in ast.walk(parsed(it.code)))
    wanted = names & {it.id for it in tests if isinstance(it, ast.Name)}
    if source.call:
        first, dot, rest = source.call[0].partition(".")
        address = modules[first] + dot + rest if first in modules else ""
        wanted = frozenset(source.call[1:])
    if address.startswith("tabletop."):
        title, seconds = resolve_name(address).title, resolve_name(address).seconds
    return Exercise(
        *(source.title, title, source.call, address, names),
        wanted=wanted or frozenset(bound_by(parsed(source.starter).body) & names),
        starter=tuple(outline(source.starter)),
        solution=tuple(outline(source.solution)),
        checks=tuple(check_code(source, cell, with_hidden_tests=False) for cell in source.checks),
        seconds=seconds,
        has_hidden_tests=any(cell.shown != cell.source for cell in source.checks),
    )


def _longest_limit(code: list[ast.AST]) -> float:
    """The most seconds that an `@exercise` gives its check."""
    limits = [USUAL_SECONDS]
    for node in (node for tree in code for node in ast.walk(tree)):
        if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("exercise"):
            for given in [*node.args[1:], *(it.value for it in node.keywords)]:
                with suppress(ValueError, TypeError):
                    limits.append(float(ast.literal_eval(given)))
    return max(limits)
