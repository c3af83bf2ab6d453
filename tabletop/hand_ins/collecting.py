"""Collect a class's bots. This runs their code, with all of your permissions."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from tabletop.core import Bot
from tabletop.core.errors import shortened
from tabletop.core.seats import counted, listing
from tabletop.guard.time_limits import checked_seconds
from tabletop.hand_ins import naming
from tabletop.hand_ins.bots import HandInBot
from tabletop.hand_ins.choosing import EXAMPLE, STARTER, USUAL_NAMES, NoBot, choose
from tabletop.hand_ins.exports import LITTER, Export, Student
from tabletop.hand_ins.process import Ended
from tabletop.hand_ins.running import Run, on_every_core
from tabletop.hand_ins.work import Work, defines
from tabletop.progress import progress_bar

_TAKES_A_VIEW = re.compile(r"def \w+\(\s*view\b")
_EXPORTED = re.compile(r"^# In\[|^get_ipython\(\)\.", re.MULTILINE)


class Entries(Mapping[str, Bot]):
    """A class's bots by their students' names, ready for `league`.

    Attributes:
        problems: For each file that should have given a bot and gave none, why not.
        files: What became of every file.
        notes: What is not known of whose work is whose, and what would settle it.
    """

    def __init__(
        self,
        bots: dict[str, Bot],
        problems: dict[str, str],
        files: dict[str, str] | None = None,
        notes: Sequence[str] = (),
    ) -> None:
        self._bots, self.problems, self.files = bots, problems, files or {}
        self.notes = tuple(notes)

    def __getitem__(self, name: str) -> Bot:
        return self._bots[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._bots)

    def __len__(self) -> int:
        return len(self._bots)

    def __repr__(self) -> str:
        lines = [f"{counted(len(self), 'bot')}: {listing(self)}." if self else "No bots."]
        lines += [f"Left out {file}: {problem}" for file, problem in self.problems.items()]
        told = {file: fate for file, fate in self.files.items() if file not in self.problems}
        lines += [f"{file}: {fate}" for file, fate in told.items() if fate != LITTER]
        if litter := [*told.values()].count(LITTER):
            lines.append(f"{counted(litter, 'file')} of system litter.")
        return "\n".join(shortened(line, 100_000) for line in [*lines, *self.notes])


def collect_bots(
    folder: str | os.PathLike[str],
    name: str | None = None,
    *,
    roster: str | os.PathLike[str] | None = None,
    seconds: float = 10.0,
    progress: bool = True,
) -> Entries:
    """Each student's latest bot, from a folder or a zip. **This runs the code in them.**

    Each hand-in runs whole, in a process of its own. That guards against accidents, not malice.

    Args:
        folder: A folder or a zip, nested or not, as a hand-in system exports it.
        name: What the function is called. By default `bot`, else `my_bot`, else the student's last
            function that takes `(view, rng)`.
        roster: A CSV file of the class, which says whose a file is where its name does not.
        seconds: The processor time that a script, or one cell of a notebook, may take.
        progress: Show a progress bar.
    """
    checked_seconds(seconds)
    names = [name] if name else list(USUAL_NAMES)
    export = Export(folder, roster, partial(_likeness, names=names))
    students = [student for student in export.students if student.paths]
    bots: dict[str, Bot] = {}
    problems: dict[str, str] = {}
    enter = partial(_enter, export=export, name=name, seconds=seconds)
    with progress_bar(len(students), "Running", progress, "hand-in") as advance:
        for student, (path, result) in zip(students, on_every_core(enter, students), strict=True):
            if isinstance(result, str):
                problems[path] = export.fates[path] = result
            else:
                bots[student.name] = result
            advance()
    absent = [student.name for student in export.students if not student.paths]
    notes = [f"No file is known to be from {listing(absent)}."] if absent else []
    return Entries(bots, problems, export.fates, export.notes + notes)


def _enter(
    student: Student, export: Export, name: str | None, seconds: float
) -> tuple[str, HandInBot | str]:
    """The file that counts, and its bot or its problem. A starter gives way to older work."""
    if not student.works:
        return student.paths[-1], "No script or notebook was handed in."
    works = _candidates(student.works, [name] if name else list(USUAL_NAMES))
    attempts = ((work, *_run(work, export, name, seconds)) for work in works)
    work, result, words = next(attempts)
    if _is_untouched(result):
        real = (it for it in attempts if not isinstance(it[1], str) and not _is_untouched(it[1]))
        work, result, words = next(real, (work, result, words))
    export.fates |= {other.path: f"not used, in favour of {work.path}" for other in student.works}
    export.fates[work.path] = f"{student.name} enters {words}"
    return work.path, result


def _is_untouched(result: HandInBot | str) -> bool:
    return isinstance(result, HandInBot) and result.remark in (STARTER, EXAMPLE)


def _run(
    work: Work, export: Export, name: str | None, seconds: float
) -> tuple[HandInBot | str, str]:
    """A file's bot or its problem, and what to say of that bot."""
    if work.problem:
        return work.problem, ""
    run = Run.of(work, seconds)
    process = run.start()
    try:
        if run.failures and not work.is_notebook:
            raise NoBot(f"It {run.failures[work.path].words}.")
        names = [name] if name else list(USUAL_NAMES)
        found = process.call("tabletop.hand_ins.runner:functions", names, seconds=seconds)
        key, remark = choose(found, run, name)
    except (NoBot, Ended) as error:
        process.close()
        return str(error) if isinstance(error, NoBot) else f"It {error}.", ""
    words = f"{key}, which is {remark}." if remark else f"{key}."
    words += "".join(f" It {failure.words}." for failure in run.failures.values())
    return HandInBot(run, key, remark, export, process), words


def _candidates(works: list[Work], names: list[str]) -> list[Work]:
    """The works that look most like a bot, latest first, with a notebook before its own export."""
    best = max(_likeness(work, names) for work in works)
    found = [work for work in works if _likeness(work, names) == best]
    notebooks = {naming.stem(work.home[-1]) for work in found if work.is_notebook}

    def is_an_export(work: Work) -> bool:
        has_the_signs = naming.stem(work.home[-1]) in notebooks or _EXPORTED.search(work.code)
        return not work.is_notebook and bool(has_the_signs)

    return sorted(found, key=is_an_export)


def _likeness(work: Work, names: list[str]) -> int:
    """How much it looks like a bot. One that cannot be read may have been meant as one."""
    if work.problem or any(defines(work.code, name) for name in names):
        return 2
    return bool(_TAKES_A_VIEW.search(work.code))
