"""The part of marking that runs in a hand-in's own process."""

import re
from contextlib import closing, suppress
from html import unescape
from pkgutil import resolve_name
from typing import Any, TypedDict

from tabletop.files import room_inbox
from tabletop.guard import containing
from tabletop.hand_ins.runner import Runner
from tabletop.lessons import check_asserts, exercises
from tabletop.lessons.answers import use_clicks
from tabletop.lessons.exercises import Verdict
from tabletop.lessons.showing import image
from tabletop.marking.lessons import Exercise, Lesson
from tabletop.marking.source_run import SourceRun
from tabletop.marking.unaltered import Originals

_checks: dict[str, Any] = {}
_starters: dict[str, dict[str, tuple[object, str]]] = {}
_predictions: list[Any] = []
_originals: list[Originals] = []
_source: list[SourceRun] = []


class Judged(TypedDict):
    """A verdict, as it is sent to the teacher's process.

    Attributes:
        bound_in: The cell that gave each of the answer's names its value.
        was_asked: Did the student's own code call the check?
        is_ours: Is the answer one of the package's own functions?
        picture: The `data:` address of the check's picture, and its words.
    """

    status: str
    message: str
    bound_in: dict[str, str | None]
    was_asked: bool
    is_ours: bool
    picture: tuple[str, str] | None


def prepare(runner: Runner, lesson: Lesson, clicks: dict[str, str], seconds: float) -> None:
    """Take hold of the checks that are in modules, before any cell can alter them."""
    use_clicks(clicks)
    exercises.marking_seconds = seconds
    vars(room_inbox)["post"] = _predictions.append
    _source.append(SourceRun(runner, lesson.steps, lesson.values, seconds))
    _source[0].preload(lesson.imports)
    _checks.update({it.key: resolve_name(it.address) for it in lesson.exercises if it.address})
    _originals.append(Originals.of_the_package())


def run_step(_: Runner, number: int) -> None:
    with _originals[0].in_place():
        _source[0].run_step(number)


def before_cell(_: Runner, number: int | None) -> None:
    _source[0].before_cell(number)


def predictions(_: Runner) -> list[Any]:
    """Each prediction that has been made: its question, its choices and its answer."""
    return _predictions


def note_starter(runner: Runner, exercise: Exercise) -> None:
    """Remember what an unchanged starter has just made. It is untried while it stays so."""
    _starters[exercise.key] = {
        name: (runner.space[name], repr(runner.space[name]))
        for name in exercise.names & runner.space.keys()
    }


def judge(runner: Runner, exercise: Exercise) -> Judged:
    """Judge what the student has just given to the check, or else what now has the right names."""
    given = containing.unchecked or {}  # what the last cell gave to each check
    containing.unchecked = None
    try:
        # Seeded, so that marking twice gives the same marks.
        with (
            _originals[0].in_place(),
            _source[0].judging(exercise.key) as steps,
            containing.seeded(exercise.key),
            closing(steps),
        ):
            if exercise.call:
                check = _checks.get(exercise.key) or _check_in_source(exercise, next(steps).code)
                title = getattr(check, "title", exercise.title)
                name = exercise.call[1]
                is_given = title in given and not _is_ours(given[title])
                named = [runner.space[name]] if name in runner.space else []
                answers = [given[title]] if is_given else named
                verdict = _of_a_check(exercise, check, answers)
            else:
                title, answers = exercise.title, []
                verdict = _of_asserts(runner, exercise, steps)
            if _originals[0].restore():
                verdict = Verdict(title, "wrong", "It alters the check.")
            missing = " or ".join(f"`{name}`" for name in sorted(exercise.wanted))
            return Judged(
                status="missing" if verdict is None else verdict.status,
                message=f"There is no {missing}." if verdict is None else verdict.message,
                bound_in={name: runner.bound_in.get(name) for name in exercise.wanted},
                was_asked=given.pop(title, given) is not given,
                is_ours=any(map(_is_ours, answers)),
                picture=None if verdict is None else _as_address(verdict.picture),
            )
    finally:
        containing.unchecked = given


def _check_in_source(exercise: Exercise, cell: str) -> Any:
    """The check that a cell calls. It is None if the lesson's own code has failed to make it."""
    containing.unchecked = {}
    with suppress(Exception):  # the cell may define the check, and the answer may be missing
        _source[0].execute(cell)
    containing.unchecked = None
    with suppress(NameError, AttributeError):
        return eval((exercise.call or "")[0], _source[0].space)
    return None


def _of_a_check(exercise: Exercise, check: Any, answers: list[object]) -> Verdict | None:
    if not answers:
        return None
    is_starter = _is_the_starter(exercise, (exercise.call or "")[-1], answers[0])
    if check is None:
        words = "The lesson's own cells fail before its check. Is an earlier answer wrong?"
        return Verdict(exercise.title, "untried" if is_starter else "raised", words)
    verdict: Verdict = check(... if is_starter else answers[0])
    return verdict


def _of_asserts(runner: Runner, exercise: Exercise, checks: Any) -> Verdict | None:
    verdict = None
    for step in checks:
        if not (verdict := check_asserts(exercise.title, step.code, _source[0].space)):
            break
    present = exercise.names & runner.space.keys()
    if verdict:
        return verdict
    is_as_given = exercise.key in _starters or (not exercise.starter and not present)
    if is_as_given and all(_is_the_starter(exercise, it, runner.space[it]) for it in present):
        return Verdict(exercise.title, "untried", "")
    return None if exercise.wanted and not exercise.wanted & present else verdict


def _is_the_starter(exercise: Exercise, name: str, answer: object) -> bool:
    starter, text = _starters.get(exercise.key, {}).get(name, (..., ""))
    return (answer is starter or type(answer) in (list, set, dict)) and repr(answer) == text


def _is_ours(answer: object) -> bool:
    return callable(answer) and str(getattr(answer, "__module__", "")).startswith("tabletop.")


def _as_address(picture: Any) -> tuple[str, str] | None:
    if picture is None:
        return None
    with suppress(Exception):  # the mark matters more than its picture
        attributes = dict(re.findall(r'(src|alt)="([^"]*)"', image(picture).text))
        return unescape(attributes["src"]), unescape(attributes["alt"])
    return None
