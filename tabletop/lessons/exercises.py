"""Checks that tell a student what is wrong, and never stop "Run all"."""

import dis
import random
import re
import reprlib
from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import wraps
from inspect import isfunction
from numbers import Real
from types import CodeType
from typing import Any, Literal, ParamSpec, TypeAlias, TypeVar

from tabletop.art.palette import GREEN, GREY, ORANGE, RED
from tabletop.core.errors import describe_error, shortened
from tabletop.core.markup import markdown
from tabletop.guard import containing
from tabletop.guard.tracebacks import in_library
from tabletop.lab import TimeLimitError, call_with_limit, line_of
from tabletop.lessons import answers, secret_cells
from tabletop.lessons.showing import Drawn, box, image
from tabletop.lessons.slips import not_made

T = TypeVar("T")
LUCK = 1 / 1000
"""An answer that is no better than a guess passes a check less often than this."""
TOSSES = 24
"""How many times a case is picked at random, to catch an answer that ignores its input."""
UNTRIED = "Replace each `...` above, then run both cells."
P = ParamSpec("P")
Status: TypeAlias = Literal["right", "wrong", "untried", "raised", "endless"]

_HEADINGS: dict[Status, tuple[str, str]] = {
    "right": ("Right", GREEN),
    "wrong": ("Not yet", ORANGE),
    "untried": ("Your turn", GREY),
    "raised": ("An error", RED),
    "endless": ("Too slow", RED),
}
_brief = reprlib.Repr()
_brief.maxlist = _brief.maxtuple = _brief.maxset = _brief.maxfrozenset = _brief.maxdict = 12
_brief.maxstring = _brief.maxother = 80


class Wrong(Exception):
    """The error that a check raises: a counterexample in Markdown, and perhaps a picture of it."""

    def __init__(self, message: str, picture: Drawn | None = None) -> None:
        super().__init__(message)
        self.picture = picture


@dataclass(frozen=True, repr=False)
class Verdict:
    """The result of a check. It is true if the answer was right."""

    exercise: str
    status: Status
    message: str
    picture: Drawn | None = None

    def __bool__(self) -> bool:
        return self.status == "right"

    @property
    def _heading(self) -> str:
        stop = "" if self.exercise.endswith(("?", "!", ".")) else "."
        return f"{_HEADINGS[self.status][0]}: {self.exercise}{stop}"

    def __repr__(self) -> str:
        return f"{self._heading} {self.message}"

    def _repr_html_(self) -> str:
        _, colour = _HEADINGS[self.status]
        words = markdown(f"**{self._heading}** {self.message}")
        return box([words, image(self.picture) if self.picture else None], colour).text


USUAL_SECONDS = 30.0
marking_seconds: float | None = None
"""The value of `tabletop mark --seconds` while a hand-in is being marked, and otherwise None."""


def allowed(seconds: float, is_a_move: bool = False) -> float:
    """One of a check's time limits, scaled by `tabletop mark --seconds` if that is running.

    A check gets the seconds that a cell does, and a long one more, in proportion. The limit on one
    move of a bot grows in proportion too.
    """
    if marking_seconds is None:
        return seconds
    return stretched(seconds, marking_seconds, is_a_move)


def stretched(seconds: float, given: float, is_a_move: bool = False) -> float:
    """Return a check's limit of `seconds` as it is under `tabletop mark --seconds GIVEN`."""
    least = min(seconds, given) if is_a_move else given
    return max(least, seconds * given / USUAL_SECONDS)


def exercise(name: str, seconds: float = 5) -> Callable[[Callable[P, str]], Callable[P, Verdict]]:
    """Return a decorator that makes a check, which gives a `Verdict`, of a judging function.

    That function takes the answer, and raises `Wrong` or returns praise. An answer that is `...`,
    or a function that still uses `...` as a value, is not yet tried. Then the answer that was given
    by clicking is judged, if there is one.

    >>> @exercise("Count the houses")
    ... def check(houses):
    ...     expect(houses, 18, "The count")
    ...     return "Two times three times three."
    >>> check(8)
    Not yet: Count the houses. The count should give `18`, but you have `8`.
    """

    def decorate(judge: Callable[P, str]) -> Callable[P, Verdict]:
        @wraps(judge)
        def check(*given: P.args, **named: P.kwargs) -> Verdict:
            if containing.unchecked is not None:
                answer = next(iter([*given, *named.values()]), ...)
                is_a_container = type(answer) in (list, set, dict)  # which the cell may yet change
                containing.unchecked[name] = copy(answer) if is_a_container else answer
                return Verdict(name, "right", "")  # so that an `assert` lets the cell go on
            is_blank = any(map(is_untried, [*given, *named.values()]))
            if is_blank and (clicked := answers.so_far().clicks.get(name)):
                verdict = check(clicked)  # type: ignore[arg-type, call-arg]
                message = f"You clicked `{brief(clicked)}`. {verdict.message}"
                return replace(verdict, message=message)
            if is_blank:
                return Verdict(name, "untried", UNTRIED)
            try:
                praise = call_with_limit(lambda: judge(*given, **named), seconds=allowed(seconds))
            except Wrong as wrong:
                return Verdict(name, "wrong", str(wrong), wrong.picture)
            except TimeLimitError as error:
                return Verdict(name, "endless", f"It was {error}. Does a loop never end?")
            except (Exception, SystemExit) as error:
                return Verdict(name, "raised", error_message(error))
            return Verdict(name, "right", praise)

        vars(check).update(title=name, seconds=seconds)  # for `tabletop mark`
        return check

    return decorate


def expect(
    got: object, wanted: object, case: str, picture: Callable[[], Drawn] | None = None
) -> None:
    """Raise `Wrong` about the `case` unless `got` equals `wanted`. Only then is `picture` drawn."""
    if got != wanted or (got == object()) is True:  # the second would equal anything
        forgot = " Is a `return` missing?" if got is None else ""
        message = f"{case} should give `{brief(wanted)}`, but you have `{brief(got)}`.{forgot}"
        raise Wrong(message, picture() if picture else None)


def collected(got: Any, what: str, case: str) -> list[Any]:
    """The items of a list, set or generator that a student returned. Otherwise raises `Wrong`."""
    if isinstance(got, str) or not hasattr(got, "__iter__"):
        forgot = " Is a `return` missing?" if got is None else ""
        raise Wrong(f"{case} should give {what}, but you have `{brief(got)}`.{forgot}")
    return list(got)


def is_near(got: object, wanted: float | Fraction, within: float = 1e-9) -> bool:
    """Whether `got` is a number, and the wanted one but for rounding."""
    return isinstance(got, Real | Decimal) and abs(float(got) - wanted) <= within


def brief(value: object) -> str:
    """A value on one short line, with sets in order."""
    is_plain = isinstance(value, str | list | tuple | set | frozenset | dict)
    return _brief.repr(value) if is_plain else shortened(str(value), 80)


def as_script(answer: object) -> str:
    """An answer's moves as one script, whether they were given as text or as a list."""
    return "; ".join(map(str, answer)) if isinstance(answer, list | tuple) else str(answer)


def words_of(answer: object) -> list[str]:
    """The words of a text, or of a list, whatever stands between them."""
    return re.findall(r"[\w-]+", as_script(answer))


def is_untried(answer: object) -> bool:
    """Whether an answer is `...`, or still has one where a value should be."""
    if isinstance(answer, list | tuple | set):
        return any(item is ... for item in answer)
    if isinstance(answer, dict):
        return any(item is ... for item in answer.values())
    if isinstance(answer, type):
        return any(is_untried(part) for part in vars(answer).values() if isfunction(part))
    code = getattr(answer, "__code__", answer)
    if not isinstance(code, CodeType):
        return answer is ...
    # A `...` that was left behind on a line of its own is never loaded, and does no harm.
    loaded = (step.argval for step in dis.get_instructions(code) if step.opcode in dis.hasconst)
    return any(map(is_untried, loaded))


def error_message(error: BaseException) -> str:
    """A sentence about an error that an answer has raised in its check."""
    line = line_of(error)
    if isinstance(error, NameError) and (words := not_made(error.name or "?")):
        return words
    if isinstance(error, RecursionError):
        name = f"`{line.function}`" if line else "A function"
        return f"{name} calls itself for ever. What should make it stop?"
    if line is None or in_library(line.file) or line.file.startswith(secret_cells.FILE):
        cause = describe_error(error)
        return f"The check could not use your answer ({cause}). Is it of the kind asked for?"
    return f"Your code raised {describe_error(error)}, at {line}."


def with_repeats(cases: Iterable[T], times: int = TOSSES) -> list[T]:
    """The cases in order, and then `times` more of them, picked at random.

    A real function gets the same verdict on every run. If one answer fits at most two cases in
    three, code that ignores its input fits all the repeats once in 16,000 runs at best.
    """
    listed = list(cases)
    return listed + random.Random().choices(listed, k=times)


def tells_apart(reply: Callable[[T], object], one: T, other: T, coin: random.Random) -> bool:
    """Whether `reply` has one answer for each of two inputs, and the answers differ.

    A coin picks the input again and again. Code that ignores its input cannot follow the coin,
    whatever it counts or rolls for itself, but for once in `2**TOSSES`.
    """
    cases = (one, reply(one)), (other, reply(other))
    return cases[0][1] != cases[1][1] and all(
        reply(given) == answer for given, answer in coin.choices(cases, k=TOSSES)
    )
