"""Solutions that would reach a copy with no solutions, where their author would not see them."""

import ast
import re
from collections.abc import Sequence

from tabletop.files.text import decode
from tabletop.lessons.building import helpers, markers
from tabletop.lessons.building.reading import Lesson

MIN_TELLING_LENGTH = 24
"""A solution with fewer characters, such as `return a + b`, may stand elsewhere by chance."""


def refuse_leaks(lesson: Lesson, files: dict[str, bytes]) -> None:
    """Raise `BuildError` if a solution would go out in a secret cell, or in one of these files."""
    _refuse_a_second_copy(lesson, files)
    _refuse_a_module_of_answers(lesson)


def refuse_answer_sheets(lessons: Sequence[Lesson]) -> None:
    """Raise `BuildError` if a notebook with no exercises holds another lesson's solution."""
    sheets = {it.path.name: "".join(it.texts("bare", "code")) for it in lessons if not it.exercises}
    advice = "Start that file's name with `_`, or choose the lessons with --only."
    for lesson in lessons:
        _refuse_solutions_in(lesson, sheets, advice)


def _refuse_a_second_copy(lesson: Lesson, files: dict[str, bytes]) -> None:
    unseen = {f"cell {it.number}": it.shown for it in lesson.cells if it.is_secret}
    unseen |= {name: decode(data) for name, data in files.items() if name.endswith(".py")}
    advice = f"Take it out there, or put it between {markers.HIDDEN_TESTS}."
    _refuse_solutions_in(lesson, unseen, advice)


def _refuse_solutions_in(lesson: Lesson, texts: dict[str, str], advice: str) -> None:
    for exercise in lesson.exercises:
        given = {line.strip() for line in exercise.starter.split("\n")}
        lines = (line for line in exercise.solution.split("\n") if line.strip() not in given)
        work = "".join("".join(lines).split())
        for where, text in texts.items() if len(work) >= MIN_TELLING_LENGTH else ():
            if work in "".join(text.split()):
                words = f"this solution is also in {where}, which students get. {advice}"
                raise exercise.tagged("solution")[0].error(words)


def _refuse_a_module_of_answers(lesson: Lesson) -> None:
    """A module goes out if a shown cell imports it, though only the solutions may be using it."""
    shown, whole = (
        "\n".join(lesson.texts(edition, "code") + lesson.texts(edition, "markdown"))
        for edition in ("bare", "solved")
    )
    for cell in (it for it in lesson.cells if it.shown in lesson.texts("bare", "code")):
        for node in ast.walk(markers.parsed(cell.shown)):
            if not isinstance(node, ast.Import | ast.ImportFrom):
                continue
            names = "|".join(re.escape(alias.asname or alias.name) for alias in node.names)
            use = re.compile(rf"^(?!\s*(from|import) ).*\b({names})\b", re.MULTILINE)
            is_local = any(helpers.modules_of(ast.unparse(node), lesson.path.parent))
            if is_local and use.search(whole) and not use.search(shown):
                raise cell.error(
                    f"only solutions or hidden tests use what `{ast.unparse(node)}` brings. Move "
                    "that line in among them; or, if students should have it, name it in the text."
                )
