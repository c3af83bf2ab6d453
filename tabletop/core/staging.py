"""Staged positions, which are set out by hand and not reached by play."""

from __future__ import annotations

from dataclasses import dataclass, fields
from numbers import Integral
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from tabletop.core.events import Event, Log
from tabletop.core.seats import Names, listing

if TYPE_CHECKING:
    from tabletop.core.pending import Position
    from tabletop.core.state import State

_KINDS = {
    str: "text",
    int: "a whole number",
    bool: "True or False",
    tuple: "a list of texts",
}


@dataclass(frozen=True)
class Setup:
    """A staged position as plain data, which a saved game can hold. Each game adds its fields.

    Every field has a default, and is of its default's kind: text, a whole number, True or False,
    or a tuple of texts.
    """

    @classmethod
    def read(cls, keywords: dict[str, Any]) -> Self:
        """Return a set-up made from keywords, a caller's or a file's.

        Letter case and extra spaces do not matter. Raises ValueError for an unknown keyword or a
        value of the wrong kind.
        """
        kinds = {field.name: type(field.default) for field in fields(cls)}
        for name in keywords.keys() - kinds:
            raise ValueError(f"A position has no {name[:40]!r}, only {listing(kinds)}.")
        return cls(**{name: _tidy(name, value, kinds[name]) for name, value in keywords.items()})

    @classmethod
    def like(cls, truth: Any) -> Self:
        """Return the set-up that comes closest to the position in a `TRUTH` view."""
        raise NotImplementedError

    @property
    def keywords(self) -> dict[str, Any]:
        """The keywords with which `Game.stage` makes this position again."""
        return {
            field.name: getattr(self, field.name)
            for field in fields(self)
            if getattr(self, field.name) != field.default
        }

    def position(self, game: Any) -> Position:
        """Return the position, whose log begins with `Staged`.

        Raises ValueError if it is impossible.
        """
        raise NotImplementedError

    def seen_by(self, seat: int | None) -> Self:
        """Return the set-up without the secrets that `seat` may not know."""
        raise NotImplementedError


def _tidy(name: str, value: object, kind: type) -> object:
    match value:
        case str() if kind is str:
            return " ".join(value.lower().split())
        case list() | tuple() if kind is tuple and all(isinstance(each, str) for each in value):
            return tuple(_tidy(name, each, str) for each in value)
        case bool():
            if kind is bool:
                return value
        case Integral() if kind is int:
            return int(value)
    raise ValueError(f"{name} is {_KINDS[kind]}, not {repr(value)[:60]}.")


class Staged(Event):
    """The first event of a staged game. Each game's subclass cites its own rule."""

    setup: Any

    def seen_by(self, seat: int | None) -> Event:
        return type(self)(self.setup.seen_by(seat))

    def sentence(self, names: Names) -> str:
        return "The position is set out by hand."


def setup_in(log: Log) -> Any:
    """Return the `Setup` that a log begins with, or None for a game that was dealt."""
    first = next(iter(log), None)
    return first.setup if isinstance(first, Staged) else None


class Demo(NamedTuple):
    """A position that shows one point of the rules.

    Attributes:
        rule: The number of the rule that it shows.
        words: What to do, and what to watch for.
        state: Where it starts.
        moves: One way on from there that makes the point, chance's moves included.
    """

    title: str
    rule: str
    words: str
    state: State[Any]
    moves: tuple[str, ...]
