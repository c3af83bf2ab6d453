"""A class's export: its students, each with their work, and what became of every file."""

import os
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cmp_to_key
from pathlib import Path
from tempfile import TemporaryDirectory

from tabletop.core.errors import shortened
from tabletop.core.seating import as_read
from tabletop.core.seats import listing
from tabletop.hand_ins import naming, owners, systems
from tabletop.hand_ins.roster import Listed, read_roster
from tabletop.hand_ins.unpacking import File, Unpacker
from tabletop.hand_ins.work import Work, read_work

LITTER = "system litter"
SAME_TIME = 60
"""Files whose dates are fewer seconds apart than this were merely packed or unpacked in turn."""
MISSPELT = (
    "The zip does not declare the encoding of its files' names, so names with accents or in other "
    "scripts may be misspelt."
)
ROSTER_MISSPELT = (
    "The roster is not Unicode, so it is read as Western text, and other names may be misspelt. "
    'Saving it as "CSV UTF-8" would settle it.'
)


@dataclass(eq=False)
class Student:
    """One person, or one file whose owner is not known.

    Attributes:
        works: The latest comes first.
        ids: What the school and its system know them by.
        has_name: Is it a person's name that they go by, and not a path?
    """

    name: str
    works: list[Work]
    paths: list[str]
    ids: Listed
    has_name: bool


class Export:
    """A class's files. Its unpacked copies last as long as it does.

    Raises ValueError if the export or the roster cannot be used.

    Args:
        matters: Is this work of the kind that is wanted? Only such work says whose a folder is.

    Attributes:
        fates: What became of each file, by its path. Whoever uses one says so here.
        notes: What is not known of whose work is whose, and what would settle it.
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        roster: str | os.PathLike[str] | None = None,
        matters: Callable[[Work], object] = lambda work: True,
    ) -> None:
        listed, is_guessed = ([], False) if roster is None else read_roster(roster)
        self._scratch = TemporaryDirectory(prefix="tabletop-", ignore_cleanup_errors=True)
        unpacker = Unpacker(Path(self._scratch.name))
        every = unpacker.files(path)
        found = [file for file in every if not file.is_litter]
        self.fates = {
            it.path: LITTER if it.is_litter else "not a script or a notebook" for it in every
        }
        works = {file: work for file in found if (work := read_work(file))}
        self._submissions, self.notes = systems.submissions(found, works, Path(path).resolve().name)
        self.notes += [ROSTER_MISSPELT] if is_guessed else []
        self._set_helpers_aside(works)
        typed = {file: it.typed_name for file, it in works.items() if it.problem or matters(it)}

        others = [file for file in found if file not in self._submissions]
        known = owners.by_system(self._submissions, typed) + owners.by_path(others, works, typed)
        loose = set(others).difference(*(owner.files for owner in known))
        if listed:
            known = owners.by_roster(known, listed, typed)
        names, notes = owners.labels(known, typed)
        students = (self._student(it, name, works, loose) for it, name in names.items())
        self.students = sorted(students, key=lambda it: (as_read(it.name), it.name))

        doubted = defaultdict(list)
        for owner, name in names.items():
            if owner.doubt and not typed.keys().isdisjoint(owner.files):
                doubted[owner.doubt].append(shortened(name))
        self.notes += [
            f"{doubt} They are: {listing(sorted(its))}." for doubt, its in doubted.items()
        ]
        self.notes += [*notes, MISSPELT] if unpacker.has_guessed_names else notes

    def _set_helpers_aside(self, works: dict[File, Work]) -> None:
        """Drop each script that a file beside it imports, or whose name starts with `_`."""
        importers = defaultdict(list)
        for file, work in works.items():
            for name in work.imports:
                importers[name].append(file)
        for file in [it for it, work in works.items() if not work.is_notebook]:
            stem = naming.stem(self._submissions.get(file, file).parts[-1])
            users = (it for it in importers[stem] if it != file and self._can_import(it, file))
            if stem.startswith("_") or any(users):
                self.fates[works.pop(file).path] = "a helper"

    def _can_import(self, user: File, script: File) -> bool:
        one, other = self._submissions.get(user), self._submissions.get(script)
        if one and other:
            return (one.name, one.id) == (other.name, other.id)
        return user.parts[:-1] in (script.parts[:-1], script.parts[:-2] or None)

    def _student(
        self, owner: owners.Owner, name: str, works: Mapping[File, Work], loose: set[File]
    ) -> Student:
        files = sorted(owner.files, key=cmp_to_key(lambda *two: self._compare(*two)[0]))
        own = {owner.files[file]: file.source for file in files if file.source}
        its = [works[file] for file in reversed(files) if file in works]
        for work in its:
            folder, work.home = work.file.parts[:-1], owner.files[work.file]
            shared = (it for it in loose if it.parts[:-1] == folder)
            work.beside = {it.parts[-1:]: it.source for it in shared if it.source} | own
        ids = owner.listed or Listed(name, number=owner.name if owner.name.isdigit() else "")
        if (it := owner.submission) and it.system == "Blackboard":
            ids = replace(ids, login=ids.login or it.id)
        elif it:
            ids = replace(ids, id=ids.id or it.id)
        return Student(shortened(name), its, [it.path for it in files], ids, bool(owner.name))

    def why_preferred(self, work: Work, other: Work) -> str:
        """Why one of a student's works is taken before another, to follow "as it"."""
        if work.is_notebook and not other.is_notebook:
            return "is a notebook"
        return self._compare(work.file, other.file)[1]

    def _compare(self, one: File, other: File) -> tuple[int, str]:
        """1 if the first file is the later and otherwise -1, and how that is known."""
        first, second = self._submissions.get(one), self._submissions.get(other)
        if first and second and first.attempt and second.attempt:
            is_one_task = (first.system, first.assignment) == (second.system, second.assignment)
            if is_one_task and first.attempt != second.attempt:
                return 1 if first.attempt > second.attempt else -1, "is later, by its attempt"
        if abs(one.modified - other.modified) >= SAME_TIME:
            return 1 if one.modified > other.modified else -1, "is later, by its date"
        copies = [max(map(naming.copy_number, file.parts)) for file in (one, other)]
        if copies[0] != copies[1]:
            return 1 if copies[0] > copies[1] else -1, "is later, by its copy's number"
        is_later = (one.modified, one.path) > (other.modified, other.path)
        return 1 if is_later else -1, "comes last, though nothing shows which is later"
