"""Run one handed-in lesson from top to bottom, and judge each answer as it stands at its check."""

import ast
from collections.abc import Sequence
from dataclasses import replace
from pkgutil import resolve_name
from typing import NamedTuple

from tabletop.hand_ins.choosing import SOLUTION
from tabletop.hand_ins.process import SECONDS_TO_START, Ended, Process
from tabletop.hand_ins.running import Run
from tabletop.hand_ins.work import Work, defines
from tabletop.lessons.exercises import stretched
from tabletop.marking.judging import Judged
from tabletop.marking.lessons import Exercise, outline

_JUDGING = "tabletop.marking.judging"
OURS = "one of the package's own functions"


class Answer(NamedTuple):
    """What one copy of a lesson has for one exercise.

    Attributes:
        remark: That it is the printed solution, say.
        picture: A `data:` address, and the picture's words.
    """

    status: str
    message: str
    remark: str = ""
    picture: tuple[str, str] | None = None

    @property
    def is_tried(self) -> bool:
        return self.status not in ("untried", "missing")


def answers_in(work: Work, exercises: Sequence[Exercise], seconds: float) -> dict[Exercise, Answer]:
    """Run a work, and judge these exercises. **This runs the student's code.**"""
    work = work if work.is_notebook else _as_notebook(work)
    run = Run.of(work, seconds)
    places = {exercise: _places(exercise, work) for exercise in exercises}
    outlines = _outlines_so_far(work)
    answers: dict[Exercise, Answer] = {}
    fatal: set[str | None] = set()  # what ended the process after these cells is not tried again

    def after(process: Process, cell: str | None) -> None:
        if cell is None:
            _prepare(process, exercises, work, seconds)
        for exercise in exercises:
            if cell and cell not in fatal and _ends_with(outlines[cell], exercise.starter):
                fatal.add(cell)
                which = exercise.address, exercise.answer
                process.call(f"{_JUDGING}:note_starter", *which, seconds=seconds)
                fatal.remove(cell)
            if cell in places[exercise]:
                places[exercise].remove(cell)  # once only, though the process may start again
                judge(exercise, process, cell or "")

    def judge(exercise: Exercise, process: Process, cell: str) -> None:
        before = answers.get(exercise)
        if before and before.status == "right":
            return
        limit = stretched(resolve_name(exercise.address).seconds, seconds)
        try:
            arguments = exercise.address, exercise.answer
            found: Judged = process.call(f"{_JUDGING}:judge", *arguments, seconds=limit)
        except Ended as ended:
            answers[exercise] = Answer("endless" if ended.is_timeout else "raised", f"It {ended}.")
            raise
        answer = _answer(exercise, found, run, cell, outlines.get(cell, []))
        if not before or (found["was_asked"] and answer.is_tried):
            answers[exercise] = answer

    run.start(after).close()
    return answers


def _prepare(process: Process, exercises: Sequence[Exercise], work: Work, seconds: float) -> None:
    arguments = [exercise.address for exercise in exercises], work.clicks, seconds
    try:
        process.call(f"{_JUDGING}:prepare", *arguments, seconds=SECONDS_TO_START)
    except Ended as ended:  # none of the student's code has run, so trying again would not help
        raise ValueError(f"The checks cannot be loaded: their process {ended}.") from None


def _as_notebook(script: Work) -> Work:
    """A script's statements as cells, so that it too can be judged as it goes."""
    try:
        nodes = ast.parse(script.code).body
    except (SyntaxError, ValueError, RecursionError):
        return replace(script, is_notebook=True)
    lines = script.code.split("\n")
    ends = sorted({node.end_lineno or 0 for node in nodes})
    cells = {
        f"{script.path}, up to line {end}": "\n" * start + "\n".join(lines[start:end])
        for start, end in zip([0, *ends], ends, strict=False)
    }
    return replace(script, is_notebook=True, cells=cells)


def _places(exercise: Exercise, work: Work) -> list[str | None]:
    """The cells after which to judge: the lesson's check, and any later try that is checked too.

    If the check has been deleted, it is the exercise's own cell, or else the answer's last.
    """
    call = f"{exercise.topic}.{exercise.check}"
    call = call if call in work.code else exercise.check  # two lessons have a `check_house`
    asking = [cell for cell, source in work.cells.items() if call in source]
    defining = [cell for cell, source in work.cells.items() if defines(source, exercise.answer)]
    first = next((n for n, cell in enumerate(asking) if "check" in work.tags.get(cell, ())), 0)
    tagged = [cell for cell in defining if "exercise" in work.tags.get(cell, ())]
    return [*(asking[first:] or tagged[-1:] or defining[-1:] or [*work.cells][-1:])] or [None]


def _outlines_so_far(work: Work) -> dict[str, list[str]]:
    """For each cell, every statement up to its end. One that cannot be read stands as itself."""
    so_far: list[str] = []
    cells = work.cells.items()
    return {cell: (so_far := so_far + (outline(source) or [source])) for cell, source in cells}


def _ends_with(statements: list[str], last: tuple[str, ...]) -> bool:
    return tuple(statements[-len(last) :]) == last


def _answer(exercise: Exercise, found: Judged, run: Run, cell: str, so_far: list[str]) -> Answer:
    # A later try that failed is the answer, and not whatever had that name before.
    failure = run.failure_to_define(exercise.answer, found["bound_in"], cell)
    if failure:
        return Answer("endless" if failure.is_timeout else "raised", f"It {failure.words}.")
    if found["status"] == "untried":
        return Answer("untried", "It is as it was handed out, or still has a `...`.")
    where_defined = outline(run.cells.get(found["bound_in"] or "", ""))
    solution = set(exercise.solution)
    is_pasted = solution <= set(so_far) and not solution.isdisjoint(where_defined)
    remark = OURS if found["is_ours"] else SOLUTION if is_pasted else ""
    return Answer(found["status"], found["message"], remark, found["picture"])
