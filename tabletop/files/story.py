"""Fingerprints of how a saved game went, by which loading notices that its rules were edited.

Saves and codes hold these, so what goes into them is part of both formats.
"""

import json
import re
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from enum import Enum
from numbers import Rational, Real
from typing import Any, NamedTuple

from tabletop import kit
from tabletop.core import TRUTH, Event, Match, State
from tabletop.core.events import Told
from tabletop.files.beginning import Beginning, as_json
from tabletop.files.errors import LoadError

FINGERPRINTS = 1 << 20


class Story(NamedTuple):
    """Three fingerprints of what the rules made of a game's moves.

    Attributes:
        result: The winners and the payoffs.
        position: Whose move it was each time, and how things stand at the end.
        events: What a user's own code has told. Our own sentences may be reworded, so are left out.
    """

    result: int
    position: int
    events: int

    @staticmethod
    def of(states: Sequence[State[Any]]) -> "Story":
        """Return the fingerprints of a line of play, given all its states in order."""
        end = states[-1]
        truth, game = end.view(TRUTH), end.game
        if isinstance(truth, kit.View):
            facts = dict(truth.facts)
        else:
            facts = game.setups.like(truth).keywords if game.setups else {}
        # The winners as the rules gave them, even in a game where nobody is said to win.
        highest = vars(end._position).get("winners", frozenset())
        has_own_code = game.own_rules or not _is_ours(type(game))
        return Story(
            _fingerprint(_plain([highest, end.payoffs])),
            _fingerprint([[state.to_move for state in states], _plain(facts)]),
            _fingerprint(_own_events(truth.log if has_own_code else ())),
        )

    def check(self, states: Sequence[State[Any]]) -> None:
        """Raise `LoadError`, with the cause, unless these states have the same fingerprints."""
        changes = "give another result", "lead to another position", "tell other events"
        for then, now, change in zip(self, Story.of(states), changes, strict=True):
            if then != now:
                raise LoadError(
                    f"The rules of {states[0].game.title} have changed since this game was saved: "
                    f"the same moves now {change}. Put the rules back as they were to open it."
                )


def states_of(match: Match[Any], length: int) -> list[State[Any]]:
    """Return a match's states, from the first to the one after `length` moves."""
    return match._timeline.states[: length + 1]


def fingerprint_of_play(beginning: Beginning, moves: Sequence[str]) -> int:
    """Return a fingerprint of the options and moves, which tells whether a file was hand-edited."""
    start = json.dumps(_plain(json.loads(as_json([beginning.options, beginning.extras]))))
    return _fingerprint("".join("/".join([start, *moves]).lower().split()))


def _is_ours(kind: type) -> bool:
    return kind.__module__.startswith("tabletop.")


def _own_events(log: Iterable[Event]) -> list[Any]:
    told = []
    for event in log:
        if isinstance(event, Told):
            told.append([_words(event.text), _words(event.others), event.seats, _plain(event.only)])
        elif not _is_ours(type(event)):
            told.append([type(event).__name__, _plain(event)])
    return told


def _words(sentence: str | None) -> list[str]:
    """Return a sentence's words, sorted, since each run of Python prints a set in another order."""
    return sorted(re.findall(r"-?\w+", (sentence or "").lower()))


def _plain(value: object) -> Any:
    """Return a value as JSON data that is the same in every run of Python."""
    match value:
        case Enum():
            return value.name
        case str() | None:
            return value
        case Rational() if value.denominator == 1:
            return f"{value.numerator:x}"
        case Real():
            number = float(value)
            return _plain(int(number)) if number.is_integer() else f"{number:.9g}"
        case tuple() | list():
            return [_plain(each) for each in value]
        case set() | frozenset():
            return sorted(map(_plain, value), key=repr)
        case Mapping():
            return sorted(map(_plain, value.items()), key=repr)
        case _ if is_dataclass(value):
            return [_plain(getattr(value, field.name)) for field in fields(value)]
    return type(value).__name__


def _fingerprint(plain: object) -> int:
    return zlib.crc32(json.dumps(plain).encode("ascii")) % FINGERPRINTS
