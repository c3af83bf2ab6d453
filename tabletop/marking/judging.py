"""The part of marking that runs in a hand-in's own process."""

import re
from contextlib import suppress
from html import unescape
from pkgutil import resolve_name
from typing import Any, TypedDict

from tabletop.guard import containing
from tabletop.hand_ins.runner import Runner
from tabletop.lessons import exercises
from tabletop.lessons.answers import use_clicks
from tabletop.lessons.showing import image
from tabletop.marking.unaltered import Originals

_checks: dict[str, Any] = {}
_starters: dict[str, tuple[object, str]] = {}
_originals: list[Originals] = []


class Judged(TypedDict):
    """A verdict, as it is sent to the teacher's process.

    Attributes:
        bound_in: The cell that gave the answer its name.
        was_asked: Did the student's own code call the check?
        is_ours: Is the answer one of the package's own functions?
        picture: The `data:` address of the check's picture, and its words.
    """

    status: str
    message: str
    bound_in: str | None
    was_asked: bool
    is_ours: bool
    picture: tuple[str, str] | None


def prepare(_: Runner, addresses: list[str], clicks: dict[str, str], seconds: float) -> None:
    """Take hold of the package's checks, before any cell can alter them."""
    use_clicks(clicks)
    exercises.marking_seconds = seconds
    _checks.update({address: resolve_name(address) for address in addresses})
    _originals.append(Originals())


def note_starter(runner: Runner, address: str, name: str) -> None:
    """Remember what an unchanged starter has just made. It is untried while it stays so."""
    if name in runner.space:
        _starters[address] = runner.space[name], repr(runner.space[name])


def judge(runner: Runner, address: str, name: str) -> Judged:
    """Judge what the student has just given to the check, or else what now has this name."""
    check, unchecked = _checks[address], containing.unchecked or {}
    was_asked = check.title in unchecked
    if was_asked and not _is_ours(unchecked[check.title]):
        answers = [unchecked[check.title]]
    else:
        answers = [runner.space[name]] if name in runner.space else []
    unchecked.pop(check.title, None)
    status, message, picture = "missing", f"There is no `{name}`.", None
    if answers:
        status, message, picture = _verdict(address, answers[0])
    return Judged(
        status=status,
        message=message,
        bound_in=runner.bound_in.get(name),
        was_asked=was_asked,
        is_ours=any(map(_is_ours, answers)),
        picture=picture,
    )


def _verdict(address: str, answer: object) -> tuple[str, str, tuple[str, str] | None]:
    starter, text = _starters.get(address, (..., ""))
    if (answer is starter or type(answer) in (list, set, dict)) and repr(answer) == text:
        answer = ...
    unchecked, containing.unchecked = containing.unchecked, None
    try:
        # Seeded, so that marking twice gives the same marks.
        with _originals[0].in_place(), containing.seeded(address):
            verdict: exercises.Verdict = _checks[address](answer)
            if _originals[0].restore():
                return "wrong", "It alters the check.", None
            return verdict.status, verdict.message, _as_address(verdict.picture)
    finally:
        containing.unchecked = unchecked


def _is_ours(answer: object) -> bool:
    return callable(answer) and str(getattr(answer, "__module__", "")).startswith("tabletop.")


def _as_address(picture: Any) -> tuple[str, str] | None:
    if picture is None:
        return None
    with suppress(Exception):  # the mark matters more than its picture
        attributes = dict(re.findall(r'(src|alt)="([^"]*)"', image(picture).text))
        return unescape(attributes["src"]), unescape(attributes["alt"])
    return None
