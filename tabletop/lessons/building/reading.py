"""A folder of lessons as data: each one's cells and exercises. Reading runs nothing."""

import ast
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from unicodedata import normalize

from tabletop.files import course
from tabletop.lessons.building import helpers
from tabletop.lessons.building.cells import (
    BuildError,
    Cell,
    Edition,
    cells_in,
    may_be_a_lesson,
    text_of,
)
from tabletop.lessons.building.markers import names_in, parsed
from tabletop.lessons.building.roles import Code, with_markers_read

_HEADING = re.compile(r"^ {0,3}(#{1,6}) +(.+?)[ #]*$", re.MULTILINE)
_SCRATCH = re.compile(r"Untitled\d*|.*-Copy\d+")
"""JupyterLab's names for a notebook that nobody has named."""


@dataclass(eq=False)
class Exercise:
    """An exercise: the cell for its answer, and the cells that belong to it.

    Attributes:
        place: The cell that stands where the answer does: its starter, or else its solution.
        title: That of its `@exercise`, or else the heading above it. No two in a lesson are alike.
        checks: The cells that judge it. With none, it is not marked.
        call: The check and the name of its answer, if it is judged by one `check(answer)`.
        parts: All its cells.
    """

    place: Cell
    title: str = ""
    call: tuple[str, str] | None = None
    parts: list[Cell] = field(default_factory=list)

    def tagged(self, role: str) -> list[Cell]:
        return [cell for cell in self.parts if cell.role == role]

    @property
    def starter(self) -> str:
        return self.place.shown

    @property
    def solution(self) -> str:
        return "\n".join(cell.source for cell in self.tagged("solution"))

    @property
    def checks(self) -> list[Cell]:
        return self.tagged("check")

    @property
    def check(self) -> str:
        """The code of all its checks, with their hidden tests."""
        return "\n".join(cell.source for cell in self.checks)

    @property
    def hints(self) -> list[str]:
        return [cell.shown for cell in self.tagged("hint")]

    @property
    def why(self) -> list[str]:
        return [cell.shown for cell in self.tagged("why")]

    @property
    def wrongs(self) -> list[str]:
        return [cell.source for cell in self.tagged("wrong")]

    @property
    def names(self) -> set[str]:
        """The names that its answer defines."""
        return names_in(self.solution or self.starter)


@dataclass(frozen=True, eq=False)
class Lesson:
    """A lesson's source.

    Attributes:
        title: Its first heading, by which its copies are known whatever their files are called.
        cells: Its cells, in order and with nothing packed.
    """

    path: Path
    title: str
    cells: Sequence[Cell]
    exercises: Sequence[Exercise]

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def is_ours(self) -> bool:
        return self.path.parent.resolve() == (course.notebooks_folder() / "source").resolve()

    @property
    def plan(self) -> Path | None:
        return self._beside("plan")

    @property
    def worksheet(self) -> Path | None:
        return self._beside("worksheet")

    def _beside(self, kind: str) -> Path | None:
        path = self.path.with_name(f"{self.name}.{kind}.md")
        return path if path.is_file() else None

    def exercise_of(self, cell: Cell) -> Exercise | None:
        return next((it for it in self.exercises if cell in it.parts), None)

    def texts(self, edition: Edition, kind: str) -> list[str]:
        """Return all that an edition holds of the cells of one kind."""
        texts = []
        for cell in (it for it in self.cells if it.kind == kind):
            if edition == "solved":
                texts.append(cell.source)
            elif edition == "student" and cell.role == "solution":
                texts.append(cell.answer)
            elif cell.role not in ("teacher", "wrong") and (edition, cell.role) != ("bare", "why"):
                texts.append(cell.shown)
        return texts

    def files(self, edition: Edition) -> dict[str, bytes]:
        """Return the helper modules and data that an edition needs, by path within the folder."""
        code, prose = self.texts(edition, "code"), self.texts(edition, "markdown")
        files = helpers.files_for(self.path.parent, code, prose, edition == "solved")
        modules = (data.decode("latin-1") for name, data in files.items() if name.endswith(".py"))
        told, whole = (
            "\n".join([*code, *prose, *modules]),
            "\n".join(it.source for it in self.cells),
        )
        # A folder that students get may hold a file that only a solution or a hidden test names.
        return {
            name: content
            for name, content in files.items()
            if name.endswith(".py") or Path(name).name in told or Path(name).name not in whole
        }


def read_course(folder: str | os.PathLike[str] | None = None) -> list[Lesson]:
    """Return the lessons in a folder, by name: ours, if none is given. One file will do too.

    Raises `BuildError` if there are none, or if one cannot be understood.
    """
    path = Path(folder or course.notebooks_folder() / "source").expanduser().absolute()
    if not path.exists():
        raise BuildError(f"There is no {path}.")
    found = sorted(path.iterdir()) if path.is_dir() else [path]
    sources = {
        it: cells
        for it in found
        if it == path or (may_be_a_lesson(it) and not _SCRATCH.fullmatch(it.stem))
        if (cells := cells_in(it))
    }
    imported = {module for it, cells in sources.items() for module in _modules(it, cells)}
    lessons: list[Lesson] = []
    # Of a notebook and the script that jupytext pairs with it, the notebook has the attachments.
    for source in sorted(sources.keys() - imported, key=lambda it: (it.stem, it.suffix)):
        lesson = _lesson(source, sources[source])
        twin = next((it for it in lessons if lesson.name == it.name), None)
        if twin and _outline(twin) != _outline(lesson):
            both = f"{twin.path.name} and {source.name}"
            raise BuildError(f"{both} differ. Save them alike, or move one away.")
        if not twin:
            lessons.append(lesson)
    _refuse_a_shared_title(lessons)
    if not lessons:
        kinds = "a notebook that you have named, or a jupytext .py or .md file"
        raise BuildError(f"There is no lesson in {path}. A lesson is {kinds}.")
    return lessons


def _modules(path: Path, cells: list[Cell]) -> list[Path]:
    code = (cell.source for cell in cells if cell.kind == "code")
    return [it for source in code for it in helpers.modules_of(source, path.parent) if it != path]


def _outline(lesson: Lesson) -> tuple[list[str], list[str]]:
    words = (re.sub(r"attachment:\S+", "", cell.source).split() for cell in lesson.cells)
    return [word for it in words for word in it], [it.role for it in lesson.cells if it.role]


def _refuse_a_shared_title(lessons: list[Lesson]) -> None:
    first: dict[str, Lesson] = {}
    for lesson in lessons:
        if (other := first.setdefault(lesson.title, lesson)) is not lesson:
            raise BuildError(
                f"{other.path.name} and {lesson.path.name} are both headed {lesson.title!r}. "
                "A hand-in is known by its heading, so change one."
            )


def _lesson(path: Path, found: list[Cell]) -> Lesson:
    cells = list(with_markers_read(found))
    sources = [cell.source for cell in cells if cell.kind == "code"]
    code = Code([*sources, *map(text_of, _modules(path, cells))])
    for place, cell in enumerate(cells):
        may_be_packed = cell.kind == "code" and cell.role in ("", "hide", "check")
        if cell.role == "secret" or (may_be_packed and code.tells_an_answer(cell.source)):
            cells[place] = replace(cell, is_secret=True)
    exercises = _gather(cells, code)
    for place, cell in enumerate(cells):
        if cell.is_secret and cell.role != "check":
            cells[place] = replace(cell, role="secret")
    headings = [found for cell in cells for found in _headings(cell)]
    title = min(headings, key=lambda it: it[0] != "#", default=("", path.stem))[1]
    for number, exercise in enumerate(exercises, 1):
        if exercise.title == title:
            exercise.title = exercise.place.grade_id
        _complete(exercise, number, exercises, code)
    _refuse_an_endless_wait(cells, code)
    return Lesson(path, normalize("NFC", " ".join(title.split())), cells, exercises)


def _headings(cell: Cell) -> list[tuple[str, str]]:
    is_prose = cell.kind == "markdown" and cell.role in ("", "solution")
    return _HEADING.findall(re.sub(r"(?s)```.*?```", "", cell.shown)) if is_prose else []


def _gather(cells: list[Cell], code: Code) -> list[Exercise]:
    """The exercises. A cell that turns out to be a check is given that role in `cells`."""
    exercises: list[Exercise] = []
    early: list[Cell] = []  # hints and wrong answers that stand ahead of their exercise's answer
    heading, is_within = "", False
    for place, cell in enumerate(cells):
        latest = exercises[-1] if exercises else None
        if cell.kind == "code" and cell.role in ("starter", "solution"):
            if not latest or cell.role == "starter" or latest.solution:
                exercises.append(latest := Exercise(cell, heading or cell.grade_id))
            latest.parts += [*early, cell]
            early, heading, is_within = [], "", True
        elif owner := _judged_by(cell, exercises, is_within, code):
            cells[place] = replace(cell, role="check")
            owner.parts.append(cells[place])
            is_within = True
        elif cell.role in ("hint", "wrong", "why"):
            is_late = latest and (not heading or cell.role == "why" or _redefines(cell, latest))
            (latest.parts if latest and is_late else early).append(cell)
        else:
            is_within = False
            for _, words in _headings(cell):
                heading = words
                if latest:  # no exercise came under their heading
                    latest.parts, early = latest.parts + early, []
    if early and not exercises:
        raise early[0].error("it belongs to no exercise, as the lesson has none.")
    if early:
        exercises[-1].parts += early
    return exercises


def _redefines(cell: Cell, exercise: Exercise) -> bool:
    return cell.kind == "code" and not exercise.names.isdisjoint(names_in(cell.source))


def _judged_by(
    cell: Cell, exercises: list[Exercise], is_within: bool, code: Code
) -> Exercise | None:
    """The exercise whose check this cell is, if it is one: the latest, unless it names another."""
    is_tagged = cell.role == "check"
    if not is_tagged and not (
        cell.kind == "code" and cell.role in ("", "hide") and code.is_a_test(cell.source)
    ):
        return None
    if not exercises:
        if is_tagged:
            raise cell.error("a check needs an exercise before it.")
        return None
    words, latest = set(re.findall(r"\w+", cell.source)), exercises[-1]
    waiting = [latest, *(it for it in reversed(exercises) if not it.checks)]
    named = next((it for it in waiting if it.names & words), None)
    return named or (latest if is_tagged or is_within else None)


def _complete(exercise: Exercise, number: int, exercises: list[Exercise], code: Code) -> None:
    if not exercise.solution:
        raise exercise.place.error("it needs a cell tagged 'solution' after it.")
    if not exercise.checks and exercise.wrongs:
        raise exercise.tagged("wrong")[0].error("its exercise has no check to reject it.")
    is_broken = not parsed(exercise.starter).body and parsed(exercise.solution).body
    if is_broken and exercise.place.role != "starter":
        raise exercise.place.error("it is not Python without its solution. Give it a starter.")
    if len(exercise.checks) == 1 and exercise.checks[0].shown == exercise.check:
        exercise.call = code.check_call(exercise.check)
    declared = code.checks.get(exercise.call[0].rpartition(".")[2]) if exercise.call else ""
    exercise.title = declared or exercise.title or f"Exercise {number}"
    if exercise.title in [it.title for it in exercises[: number - 1]]:
        if declared:
            raise exercise.checks[0].error(f"another exercise is called {declared!r} too.")
        exercise.title += f" ({number})"


def _refuse_an_endless_wait(cells: list[Cell], code: Code) -> None:
    numbers = [
        keyword.value
        for cell in cells
        for call in code.calls(cell.source, "predict")
        for keyword in call.keywords
        if keyword.arg == "number"
    ]
    asks_here = any(code.calls(cell.source, "predict") for cell in cells)
    if not asks_here or not all(isinstance(it, ast.Constant) for it in numbers):
        return
    for cell in cells:
        for call in code.calls(cell.source, "after_guess"):
            match call.args:
                case [ast.Constant(wanted), *_] if repr(wanted) not in map(ast.unparse, numbers):
                    raise cell.error(f"no prediction has `number={wanted!r}`, so this never shows.")
