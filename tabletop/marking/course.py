"""The lessons that can be marked, ours and a teacher's own, and which of them a hand-in holds."""

import os
import re
from functools import cache, cached_property
from pathlib import PurePosixPath

from tabletop.hand_ins.choosing import EXAMPLE, SOLUTION, STARTER, bodies_in
from tabletop.hand_ins.running import Run
from tabletop.hand_ins.work import Work, defines
from tabletop.lessons import building
from tabletop.marking.lessons import Lesson, lesson_from, with_secrets_opened

MIN_SHARE = 0.6
"""A work that has this share of a lesson's cells is a copy of it, whatever its heading."""
_BUILT_CELL = re.compile(r'^(check_asserts|run_secret)\("', re.MULTILINE)


class Course:
    """Our lessons, and those in a folder. Raises ValueError if that holds none, or a faulty one.

    Attributes:
        sources: Each lesson's source.
    """

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        ours = _ours()
        paths = {source.path.resolve() for source in ours.values()}
        taken = {lesson.name for lesson in ours}
        own = [] if folder is None else building.read_course(folder)
        self.sources = {
            lesson_from(it, f"{it.name} (own)" if it.name in taken else it.name, False): it
            for it in own
            if it.path.resolve() not in paths
        } | ours

    @cached_property
    def functions(self) -> dict[tuple[str, str], str]:
        """What to say of a bot that is one of the lessons' functions, by its name and its body."""
        sources = self.sources.values()
        exercises = [it for source in sources for it in source.exercises]
        cells = [it for source in sources for it in source.cells if it.kind == "code"]
        kinds = {
            SOLUTION: [it.solution for it in exercises],
            EXAMPLE: [it.shown for it in cells if it.role in ("", "hide", "secret")],
            STARTER: [it.starter for it in exercises],
        }
        return {
            function: kind
            for kind, codes in kinds.items()
            for code in codes
            for function in bodies_in([code]).items()
        }

    def run_of(self, work: Work, seconds: float) -> Run:
        """A work's run, with its secret cells opened, and with the lessons' own helper files."""
        own = self.lesson_of(work)
        lessons = [own] if own and work.is_notebook else self.sources
        files = {parts: path for it in lessons for parts, path in it.files.items()}
        return Run.of(with_secrets_opened(work), seconds, files)

    def lessons_in(self, work: Work) -> list[Lesson]:
        """The lessons with exercises that a work holds: its own, and any that is pasted into it."""
        own = self.lesson_of(work)
        if not own and self.unknown_in(work):
            return []
        return [
            it for it in self.sources if it.exercises and (it is own or _is_pasted(it, work, own))
        ]

    def unknown_in(self, work: Work) -> str | None:
        """The title of the lesson that a work is a copy of, if no such lesson is known."""
        if self.lesson_of(work):
            return None
        if work.copy_of:
            return work.copy_of.title if work.copy_of.exercises else None
        return (work.heading or work.path) if _BUILT_CELL.search(work.code) else None

    def lesson_of(self, work: Work) -> Lesson | None:
        """The lesson that a work holds: by its metadata, else its cells, and else its name."""
        copy_of, known = work.copy_of, [*self.sources]
        if copy_of:
            known = [it for it in known if it.is_ours == copy_of.is_ours]
            for lesson in known:
                titles = {it.key for it in lesson.exercises}
                is_alike = not titles or titles & {*copy_of.exercises} or _share(lesson, work) > 0.2
                if lesson.title == copy_of.title and is_alike:
                    return lesson
            # Its author may have changed the heading since.
            known = [it for it in known if (*(e.key for e in it.exercises),) == copy_of.exercises]
            known = [it for it in known if _share(it, work) >= MIN_SHARE]
        best = max(known, key=lambda it: (it.title == work.heading, _share(it, work)), default=None)
        if best and (copy_of or not best.is_ours or _BUILT_CELL.search(work.code)):
            is_named = best.title == work.heading and _share(best, work) > 0
            if is_named or _share(best, work) >= MIN_SHARE:
                return best
        if copy_of or _BUILT_CELL.search(work.code):
            return None
        best = max(known, key=lambda it: (*_likeness(it, work), it.is_ours))
        return best if any(_likeness(best, work)) else None


@cache
def _ours() -> dict[Lesson, building.Lesson]:
    return {lesson_from(it, it.name, True): it for it in building.read_course()}


def calls_a_check(work: Work, lesson: Lesson) -> bool:
    code = work.code
    return any(each.asking + ("(" if each.call else "") in code for each in lesson.exercises)


def _is_pasted(lesson: Lesson, work: Work, own: Lesson | None) -> bool:
    """Does a work hold a second lesson? What its own has in common with that one is no sign."""
    code, common = work.code, own.cells if own else frozenset()
    if lesson.is_ours and not lesson.steps:
        calls = (f"{it.asking}(" for it in lesson.exercises)
        return any(it in code and not any(it in cell for cell in common) for it in calls)
    apart = lesson.cells - common
    is_most = sum(cell in code for cell in apart) >= max(2, MIN_SHARE * len(lesson.cells))
    return is_most and calls_a_check(work, lesson)


def _share(lesson: Lesson, work: Work) -> float:
    """How much of a lesson's code a work has unchanged. Its answers are expected to differ."""
    code = work.code
    same = sum(cell.strip() in code for cell in lesson.cells)
    return same / max(1, len(lesson.cells) - len(lesson.exercises), same)


def _likeness(lesson: Lesson, work: Work) -> tuple[int, bool]:
    """How much a work, which may be a script or a few cells, looks like a lesson."""
    code = work.code
    checks = sum(each.asking in code for each in lesson.exercises)
    answers = sum(
        any(name in code and defines(code, name) for name in each.wanted)
        for each in lesson.exercises
    )
    same = answers + len(lesson.cells & {*work.cells.values()})
    if lesson.is_ours:
        is_named = lesson.name[3:] in work.path.lower()
    else:
        words = rf"(?<![^\W_]){re.escape(lesson.name)}(?![^\W_])"
        is_named = bool(re.search(words, PurePosixPath(work.path).name, re.IGNORECASE))
    return 3 * checks + (same if same > 1 else 0), is_named
