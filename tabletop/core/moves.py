"""Moves, and their notation."""

import re
from collections.abc import Iterable
from functools import cached_property
from numbers import Integral
from typing import Any

from tabletop.core.values import Value

_every_move: dict[tuple[type, tuple[Any, ...]], "Move"] = {}


class Move(Value):
    """A move. `str(move)` is its notation: the class's name, then its fields.

    Equal moves are one object, so "is this move legal?" costs next to nothing.
    """

    @classmethod
    def _compares_fields(cls) -> bool:
        return False

    def _canonical(self) -> "Move":
        values = _plain(self._values())
        return _every_move.setdefault((type(self), values), type.__call__(type(self), *values))

    @cached_property
    def verb(self) -> str:
        """The first word of the notation: `MrsCat` gives "mrs-cat"."""
        return re.sub(r"(?<=.)([A-Z])", r"-\1", type(self).__name__).lower()

    def __str__(self) -> str:
        return " ".join([self.verb, *_words(self._values())])


def named(text: str, moves: Iterable[Move]) -> Move | None:
    """Return the first of these moves that the text names, or None.

    Letter case and extra spaces do not matter.
    """
    words = text.lower().split()
    return next((move for move in moves if str(move).lower().split() == words), None)


def _plain(value: Any) -> Any:
    """Return the value with plain ints, so that NumPy's 3 and Python's 3 make the same move."""
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, float):
        raise TypeError(f"A move holds words and whole numbers, not {value!r}.")
    return value


def _words(value: Any) -> list[str]:
    if isinstance(value, tuple):
        return [word for part in value for word in _words(part)]
    return [] if value is None else [str(value)]
