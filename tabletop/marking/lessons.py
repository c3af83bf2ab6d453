"""The course as marking knows it: each lesson's exercises and predictions, and who holds which."""

import ast
import json
import re
from functools import cache
from pkgutil import resolve_name
from typing import Any, NamedTuple

from tabletop.files import course
from tabletop.hand_ins.work import Work, defines, statements

_CHECK = re.compile(r"(\w+)\.(check_\w+)\((\w+)\)")
_PREDICTION = re.compile(r"Predict(?:ion \d+)?\. (.*)\)", re.DOTALL)
_VERDICT = re.compile(r"</summary><div[^>]*><p><strong>(Yes|No)\.")


class Exercise(NamedTuple):
    """An exercise, whose check `tabletop.lessons.topics.<topic>.<check>` is given `answer`.

    Attributes:
        starter, solution: The statements of each, as `outline` gives them.
    """

    topic: str
    check: str
    answer: str
    starter: tuple[str, ...]
    solution: tuple[str, ...]

    @property
    def address(self) -> str:
        return f"tabletop.lessons.topics.{self.topic}:{self.check}"

    @property
    def title(self) -> str:
        return str(resolve_name(self.address).title)


class Lesson(NamedTuple):
    name: str
    cells: frozenset[str]
    exercises: tuple[Exercise, ...]


def outline(source: str) -> list[str]:
    """What some code does, a statement at a time: without imports, printing, comments or layout."""
    return [ast.dump(node) for node in statements(source) if _has_an_effect(node)]


def _has_an_effect(node: ast.stmt) -> bool:
    if isinstance(node, ast.Expr):  # of those, only a call such as `tour.append(…)` has
        return isinstance(node.value, ast.Call) and isinstance(node.value.func, ast.Attribute)
    return not isinstance(node, ast.Import | ast.ImportFrom)


@cache
def lessons() -> list[Lesson]:
    found = []
    for name, path in course.originals().items():
        cells, solved = course.code_cells(path), course.code_cells(course.originals(True)[name])
        exercises = []
        for place, (source, tags) in enumerate(cells):
            if "check" in tags and (call := _CHECK.search(source)):
                starter, solution = (tuple(outline(it[place - 1][0])) for it in (cells, solved))
                exercises.append(Exercise(call[1], call[2], call[3], starter, solution))
        found.append(Lesson(path.stem, frozenset(source for source, _ in cells), tuple(exercises)))
    return found


def lessons_in(work: Work) -> list[Lesson]:
    """The lessons with exercises that a work holds: its own, and any other whose check it calls."""
    own = lesson_of(work)
    return [it for it in lessons() if it.exercises and (it is own or calls_a_check(work, it))]


def calls_a_check(work: Work, lesson: Lesson) -> bool:
    code = work.code
    return any(f"{each.topic}.{each.check}(" in code for each in lesson.exercises)


def lesson_of(work: Work) -> Lesson | None:
    """The lesson that a work holds, by its cells. Its name decides only if those say nothing."""
    code, cells = work.code, {*work.cells.values()}

    def likeness(lesson: Lesson) -> tuple[int, bool]:
        checks = sum(f"{each.topic}.{each.check}" in code for each in lesson.exercises)
        answers = sum(
            each.answer in code and defines(code, each.answer) for each in lesson.exercises
        )
        same = answers + len(lesson.cells & cells)
        return 3 * checks + (same if same > 1 else 0), lesson.name[3:] in work.path.lower()

    best = max(lessons(), key=likeness)
    return best if any(likeness(best)) else None


def choices_of(lesson: str, question: str) -> dict[str, bool]:
    """Each choice of one of a lesson's predictions, and is it the right one? Empty if unknown."""
    for words, verdicts in _predictions(lesson):
        start = f"{question} ("
        choices = words.removeprefix(start).split(" / ")
        if words.startswith(start) and len(choices) == len(verdicts):
            return {it: verdict == "Yes" for it, verdict in zip(choices, verdicts, strict=True)}
    return {}


@cache
def _predictions(lesson: str) -> list[tuple[str, list[str]]]:
    """A lesson's predictions, from its saved outputs, since working them out takes seconds."""
    path = course.originals().get(f"{lesson}.ipynb")
    cells: Any = json.loads(path.read_bytes())["cells"] if path else []
    outputs = (it.get("data", {}) for cell in cells for it in cell.get("outputs", ()))
    return [
        (" ".join(found[1].split()), _VERDICT.findall("".join(data.get("text/html", ""))))
        for data in outputs
        if (found := _PREDICTION.fullmatch("".join(data.get("text/plain", ""))))
    ]
