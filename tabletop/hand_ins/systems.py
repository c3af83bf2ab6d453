"""The layouts in which schools' systems export a class's work.

Moodle       Aiko Tanaka_1234_assignsubmission_file/bot.py, or all of that as one name
Canvas       tanakaaiko_LATE_1234_5678_bot-1.py: the student's number, and then the upload's
Blackboard   Week 3_atanaka_attempt_2026-10-01-09-15-00_bot.py, beside a receipt with her name
Brightspace  397063-2557369 - Aiko Tanaka - Sep 24, 2026 926 PM/bot.py: student, then assignment
Teams        Submitted files/Aiko Tanaka/Week 3/Version 2/bot.py
"""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from tabletop import files
from tabletop.hand_ins import naming
from tabletop.hand_ins.unpacking import File

_MOODLE = re.compile(r"(.+?)(?:_(\d+))?_assignsubmission_[a-z]+_?(.*)", re.I)
_CANVAS = re.compile(
    r"(?:(?:LATE_)?(?P<anon>anon)_(?P<code>[A-Za-z\d]+)|(?P<name>[^\s.]+?)(?:_LATE)?_(?P<id>\d+))"
    r"_(?:(?P<upload>\d{3,})_(?P<rest>.+)|(?:text|link)\.html)"
)
_BLACKBOARD = re.compile(r"(.+_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)")
_RECEIPT = re.compile(r"\w+ ?: (.+) \((\S+)\)")
_BRIGHTSPACE = re.compile(
    r"(\d+)-(\d+) - (.+?) ?- ((?:(?! - ).)*\b20\d\d\b(?:(?! - ).)*)(?: - (.+))?"
)
_TIME = re.compile(r"(\d\d?)[:_]?(\d\d)\s?([AP]M)?$", re.I)
_MONTHS = "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"
_TEAMS = re.compile(r"(submitted files|提出済みのファイル|(?P<draft>working files))(\.zip)?", re.I)


class Submission(NamedTuple):
    """What a system says of one file.

    Attributes:
        id: The system's own for the student, if it gives one that means the same everywhere.
        download: The folder that holds the class's submissions.
        parts: The file's path as the student had it.
        assignment, attempt: Of two attempts at one assignment, the later is the greater.
    """

    system: str
    name: str
    id: str
    download: tuple[str, ...]
    parts: tuple[str, ...]
    assignment: str = ""
    attempt: tuple[int, ...] = ()


def submissions(
    found: Sequence[File], works: Collection[File], export: str
) -> tuple[dict[File, Submission], list[str]]:
    """The files that lie as a system lays them, and a note for each layout that nearly fits.

    Args:
        works: Those of the files that are scripts or notebooks.
        export: The name of the folder or the zip that holds them all.
    """
    known = {file: it for file in found if (it := _unmistakable(file.parts, export))}
    known |= _with_blackboards_users(known)
    canvas, notes = _canvas([file for file in found if file not in known], works)
    return known | canvas, notes


def _unmistakable(parts: tuple[str, ...], export: str) -> Submission | None:
    if it := _teams(export, (), parts):
        return it
    for depth, part in enumerate(parts):
        for read in _moodle, _blackboard, _brightspace, _teams:
            if it := read(part, parts[:depth], parts[depth + 1 :]):
                return it
    return None


def _inner(part: str, rest: str | None, below: tuple[str, ...]) -> tuple[str, ...]:
    return (*filter(None, [rest]), *below) or (part,)


def _moodle(part: str, above: tuple[str, ...], below: tuple[str, ...]) -> Submission | None:
    """Read Moodle's name. Its number is for one assignment, and is kept as its worksheet has it."""
    if not (found := _MOODLE.fullmatch(part)):
        return None
    name, number, rest = found.groups()
    number = f"Participant {number}" if number else ""
    return Submission("Moodle", name, number, above, _inner(part, rest, below))


def _blackboard(part: str, above: tuple[str, ...], below: tuple[str, ...]) -> Submission | None:
    """Read Blackboard's name. For now, `name` is the assignment's and the user's together."""
    if not (found := _BLACKBOARD.fullmatch(part)):
        return None
    both, when, rest = found.groups()
    attempt = tuple(map(int, when.split("-")))
    return Submission("Blackboard", both, "", above, _inner(part, rest, below), "", attempt)


def _with_blackboards_users(known: dict[File, Submission]) -> dict[File, Submission]:
    """Blackboard's files with their users, whom a receipt names: an assignment may hold `_` too.

    With no receipt, only what all the files begin with is cut off, which can join no two people.
    """
    its = {file: it for file, it in known.items() if it.system == "Blackboard"}
    shared = len(naming.shared_start([it.name.split("_")[:-1] for it in its.values()]))
    users = {it.name: (it.name.split("_", shared)[-1],) * 2 for it in its.values()}
    users |= {both: (both.split("_")[1],) * 2 for both in users if both.count("_") == 1}
    for file, it in its.items():
        if file.source and re.search(r"_attempt_[\d-]+\.txt$", file.path):
            with suppress(OSError, ValueError):
                found = _RECEIPT.match(files.read_text(file.source))
                if found and it.name.endswith(f"_{found[2]}"):
                    users[it.name] = found[1], found[2]
    return {
        file: it._replace(name=users[it.name][0], id=users[it.name][1]) for file, it in its.items()
    }


def _brightspace(part: str, above: tuple[str, ...], below: tuple[str, ...]) -> Submission | None:
    if not (found := _BRIGHTSPACE.fullmatch(part)):
        return None
    user, _, name, when, rest = found.groups()
    return Submission("Brightspace", name, user, above, _inner(part, rest, below), "", _date(when))


def _date(text: str) -> tuple[int, ...]:
    """The date in "Sep 24, 2026 926 PM" or "24 September, 2026 21:26", or else nothing."""
    time = _TIME.search(text)
    day = text[: time.start()] if time else ""
    months = [number for number, month in enumerate(_MONTHS) if month in day.lower()]
    numbers = sorted(map(int, re.findall(r"\d+", day)))
    if not time or len(months) != 1 or len(numbers) != 2:
        return ()
    hour = int(time[1]) % 12 + 12 * (time[3].upper() == "PM") if time[3] else int(time[1])
    return numbers[1], months[0], numbers[0], hour, int(time[2])


def _teams(part: str, above: tuple[str, ...], below: tuple[str, ...]) -> Submission | None:
    """Read Teams's folders, which have no ids. A working file is older than any submitted one."""
    if not (found := _TEAMS.fullmatch(part)) or len(below) < 3:
        return None
    name, assignment, *rest = below
    if found["draft"]:
        return Submission("Teams", name, "", above, tuple(rest), assignment, (0,))
    if rest[1:] and (version := re.fullmatch(r"\D+(\d+)", rest[0])):
        attempt = (int(version[1]),)
        return Submission("Teams", name, "", above, tuple(rest[1:]), assignment, attempt)
    return None


def _canvas(
    found: Sequence[File], works: Collection[File]
) -> tuple[dict[File, Submission], list[str]]:
    """Canvas's files. Anybody might put two numbers in a name, so a whole folder has to fit."""
    downloads: dict[tuple[str, ...], dict[File, Submission]] = defaultdict(dict)
    for file in found:
        if it := _in_canvas(file.parts):
            downloads[it.download][file] = it
    known: dict[File, Submission] = {}
    notes = []
    for download, its in downloads.items():
        strays = [it for it in works if it.parts[:-1] == download and it not in its]
        uploads = {file.parts[len(download)]: it for file, it in its.items() if it.attempt}
        if len({it.attempt for it in uploads.values()}) < len(uploads):
            continue  # Canvas gives each upload a number of its own
        names = {it.name for it in its.values()}
        if len(names) == 1 and re.search(r"\d", min(names)) and not min(names).startswith("anon"):
            continue  # a course's code, such as cs101
        if not strays:
            known |= its
        elif len(strays) < len(uploads):
            notes.append(
                f"These would be Canvas's files, but for {strays[0].path}. Take it out, or put it "
                "in a folder with its student's name."
            )
    return known, notes


def _in_canvas(parts: tuple[str, ...]) -> Submission | None:
    for depth, part in enumerate(parts):
        if found := _CANVAS.fullmatch(part):
            name = found["name"] or f"anon {found['code']}"
            if found["anon"] or (name == name.lower() and naming.phrases(name)):
                rest = re.sub(r"-\d+(?=\.\w+$)", "", found["rest"] or "")
                inner = _inner(part, rest, parts[depth + 1 :])
                attempt = (int(found["upload"]),) if found["upload"] else ()
                name = name.removesuffix("_late")
                return Submission(
                    "Canvas", name, found["id"] or "", parts[:depth], inner, "", attempt
                )
    return None
