"""Running a lesson: to test its exercises, and to fill in the outputs of its copies."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tabletop.files import course
from tabletop.lessons.building.cells import MAY_FAIL, BuildError, Cell, Edition
from tabletop.lessons.building.copies import Notebook, cells_of, check_code, copy_of, notebook_of
from tabletop.lessons.building.kernels import WIDGET, Kernel, error_in, kernel_with
from tabletop.lessons.building.leaks import refuse_leaks
from tabletop.lessons.building.reading import Exercise, Lesson

SECONDS = 60.0
"""How long one cell may take."""
_VERDICT = re.compile(r"(Right|Not yet|Your turn|An error|Too slow): .*", re.DOTALL)
_RIGHT_CHOICE = re.compile(r"</summary><div[^>]*><p><strong>(Yes|No)\.")


class Question(NamedTuple):
    """A prediction, as running its lesson has worked it out."""

    question: str
    choices: tuple[str, ...]
    answer: str


@dataclass
class Built:
    """A lesson's copies, with their outputs.

    Attributes:
        notebooks: The bytes of each edition's `.ipynb` file.
        files: The helper modules and data that go with each edition, by their paths.
        notes: What its author should know, in sentences.
    """

    notebooks: dict[Edition, bytes] = field(default_factory=dict)
    files: dict[Edition, dict[str, bytes]] = field(default_factory=dict)
    predictions: list[Question] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def build(
    lesson: Lesson, editions: Iterable[Edition] = ("student",), seconds: float = SECONDS
) -> Built:
    """Run a lesson, test its exercises, and return the editions that are asked for.

    A student's copy is run with its starters, in a kernel that has never met a solution.

    Raises:
        BuildError: A solution fails its check, a starter or a wrong answer passes, or a cell fails
            or takes over `seconds`. The message names the cell.
    """
    solved, results = _run_solved(lesson, seconds)
    _run_trials(lesson, seconds)
    built = Built(predictions=predictions_in(solved))
    for edition in editions:
        files, notebook = lesson.files(edition), solved
        if edition != "solved":
            for name in sorted(results & files.keys()):
                del files[name]
                built.notes.append(f"{name} is left out, as the solved lesson writes it.")
            if edition == "bare":
                refuse_leaks(lesson, files)
            if lesson.exercises or copy_of(lesson, edition) != copy_of(lesson, "solved"):
                notebook = _run_students(lesson, edition, files, seconds)
        built.notebooks[edition], built.files[edition] = _as_file(notebook), files
    unchecked = [exercise.title for exercise in lesson.exercises if not exercise.checks]
    built.notes += (f"{title!r} has no check, so it will not be marked." for title in unchecked)
    return built


def shipped(lesson: Lesson, edition: Edition) -> Built:
    """Return an edition of one of our own lessons, with the outputs that it was shipped with."""
    content = course.originals(edition == "solved")[f"{lesson.name}.ipynb"].read_bytes()
    as_run = json.loads(content)
    if edition == "bare":
        notebook = copy_of(lesson, edition)
        ran = (cell for cell in as_run["cells"] if cell["cell_type"] == "code")
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                cell.update(next(ran), id=cell["id"])
        content = _as_file(notebook)
    return Built({edition: content}, {edition: lesson.files(edition)}, predictions_in(as_run))


def predictions_in(notebook: Notebook) -> list[Question]:
    """Return the predictions in the outputs of a notebook that has been run."""
    found = []
    for output in (it for cell in notebook["cells"] for it in cell.get("outputs", ())):
        match output.get("metadata"):
            case {"tabletop": {"question": str(question), "choices": [*choices]}}:
                verdicts = _RIGHT_CHOICE.findall("".join(output["data"]["text/html"]))
                found.append(Question(question, (*choices,), choices[verdicts.index("Yes")]))
    return found


def _run_solved(lesson: Lesson, seconds: float) -> tuple[Notebook, set[str]]:
    """The solved copy, and the names of the files that are written once a solution has run."""
    files, cells, before = lesson.files("solved"), [], None
    with kernel_with(files, seconds) as kernel:
        for origin, made in cells_of(lesson, "solved"):
            if before is None and origin.role in ("solution", "teacher") and origin.kind == "code":
                before = _times(kernel, files)
            cells.append(cell := kernel.run(made, origin))
            _refuse_an_error(cell, origin)
            exercise, verdict = lesson.exercise_of(origin), _verdict(cell)
            if exercise and "check" in _tags(cell) and not verdict.startswith("Right"):
                said = verdict or "It gives no verdict."
                words = f"this solution fails its check, in cell {origin.number}. {said}"
                raise exercise.tagged("solution")[0].error(words)
        after = _times(kernel, files)
    results = {name for name, time in (before or after).items() if after[name] != time}
    return notebook_of(lesson, cells), results


def _times(kernel: Kernel, names: Iterable[str]) -> dict[str, int | None]:
    paths = {name: kernel.folder / name for name in names}
    return {name: it.stat().st_mtime_ns if it.exists() else None for name, it in paths.items()}


def _run_trials(lesson: Lesson, seconds: float) -> None:
    """Try each starter and wrong answer in its own place, with the exercises before it solved."""
    checked = [exercise for exercise in lesson.exercises if exercise.checks]
    has_teachers = any((it.role, it.kind) == ("teacher", "code") for it in lesson.cells)
    if not checked and not has_teachers:
        return
    steps = [
        (exercise.tagged("solution")[0] if exercise and cell is exercise.place else cell)
        for cell in lesson.cells
        for exercise in [lesson.exercise_of(cell)]
        if cell.kind == "code" and cell.role != "teacher"
        if not exercise or cell is exercise.place or cell.role == "check"
    ]
    with kernel_with(lesson.files("solved"), seconds) as kernel:
        for place, cell in enumerate(steps):
            exercise = lesson.exercise_of(cell)
            if exercise in checked and exercise and cell.role == "solution":
                _try(kernel, exercise, steps[place + 1 : steps.index(exercise.checks[-1]) + 1])
                if exercise is checked[-1] and not has_teachers:
                    return
            if exercise and exercise.call and cell.role == "check":
                continue  # it has passed already, and may play hundreds of games
            error = error_in(kernel.run_code(cell.source, cell))
            if has_teachers and error.startswith("NameError") and MAY_FAIL not in _tags(vars(cell)):
                raise cell.error(f"it fails without the cells tagged 'teacher'. {error}")


def _try(kernel: Kernel, exercise: Exercise, following: Sequence[Cell]) -> None:
    def passes(with_hidden_tests: bool) -> bool:
        verdicts = []
        for cell in following:
            if cell in exercise.checks:
                code = check_code(exercise, cell, with_hidden_tests)
                verdicts.append(_verdict(kernel.run_code(code, cell)))
            else:
                kernel.run_code(cell.source, cell)
        given = [verdict for verdict in verdicts if verdict]
        return bool(given) and all(verdict.startswith("Right") for verdict in given)

    has_hidden_tests = any(cell.shown != cell.source for cell in exercise.checks)
    for with_hidden_tests in {False, has_hidden_tests}:
        with kernel.undone(exercise.place):
            kernel.run_code(exercise.starter, exercise.place)
            if passes(with_hidden_tests):
                raise exercise.place.error("its check passes the starter, with nothing filled in.")
    for wrong in exercise.tagged("wrong"):
        with kernel.undone(wrong):
            _refuse_an_error(kernel.run_code(wrong.source, wrong), wrong)
            if passes(with_hidden_tests=True):
                raise wrong.error("this wrong answer passes its check.")


def _run_students(
    lesson: Lesson, edition: Edition, files: dict[str, bytes], seconds: float
) -> Notebook:
    cells, is_waiting = [], False
    with kernel_with(files, seconds) as kernel:
        for origin, made in cells_of(lesson, edition):
            try:
                cells.append(cell := kernel.run(made, origin))
                is_waiting = is_waiting or "exercise" in _tags(cell)
                if not is_waiting:
                    _refuse_an_error(cell, origin)
            except BuildError as error:
                raise BuildError(f"In the students' copy of {error}") from None
            if error_in(cell) and MAY_FAIL not in _tags(cell):
                # It needs an answer that the student has yet to give.
                cell.update(outputs=[], execution_count=None)
                cell["metadata"]["tags"] = [*_tags(cell), MAY_FAIL]
    return notebook_of(lesson, cells)


def _refuse_an_error(cell: Any, origin: Cell) -> None:
    if (error := error_in(cell)) and MAY_FAIL not in _tags(cell):
        raise origin.error(f"it fails. {error}")


def _tags(cell: Any) -> list[str]:
    return list(cell["metadata"].get("tags", ()))


def _verdict(cell: Any) -> str:
    """A check's verdict in words, or "" if the cell gave none."""
    results = (it for it in cell.get("outputs", ()) if it["output_type"] == "execute_result")
    text = "".join(it["data"].get("text/plain", "") for it in results)
    return text if _VERDICT.fullmatch(text) else error_in(cell)


def _as_file(notebook: Notebook) -> bytes:
    import nbformat  # slow to import

    for output in (it for cell in notebook["cells"] for it in cell.get("outputs", ())):
        # A widget's entry with no kernel behind it shows "model not found", not the picture.
        output.get("data", {}).pop(WIDGET, None)
    text = nbformat.writes(nbformat.from_dict(notebook))  # type: ignore[no-untyped-call]
    return f"{text}\n".encode()
