"""What a step's `moves` may return, and the form in which a state keeps it."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from numbers import Integral, Real
from typing import Any

from tabletop.core import Move
from tabletop.core.pending import Chance, Pending


def tidied(step: Pending[Any], listed: Any) -> Collection[Move]:
    """A step's moves, in a form that finds any one of them at once. Raises TypeError."""
    if listed is None or isinstance(listed, (Move, str)):
        name = type(step).__name__
        raise TypeError(f"`{name}.moves` must return a list, not {listed!r}. [] is no move.")
    if hasattr(listed, "items") and isinstance(step, Chance):
        return _Weights(dict(listed))
    once = dict.fromkeys(listed := tuple(listed), 1)
    return once if len(once) == len(listed) else _WithTwins(listed)


class _WithTwins(dict[Move, int]):
    """How often each move is listed. It gives them as listed, since share codes count on that."""

    def __init__(self, listed: tuple[Move, ...]) -> None:
        super().__init__(Counter(listed))
        self._listed = listed

    def __iter__(self) -> Iterator[Move]:
        return iter(self._listed)


class _Weights(Mapping[Move, Any]):
    """Chance's weights. A bad one raises ValueError when they are first read, as at a roll."""

    def __init__(self, given: dict[Move, Any]) -> None:
        self._given = given

    def __iter__(self) -> Iterator[Move]:
        return iter(self._given)

    def __len__(self) -> int:
        return len(self._given)

    def __contains__(self, move: object) -> bool:
        return move in self._given

    def __getitem__(self, move: Move) -> Any:
        return self._checked[move]

    def items(self) -> Any:
        return self._checked.items()

    def values(self) -> Any:
        return self._checked.values()

    @cached_property
    def _checked(self) -> dict[Move, int | float | Fraction]:
        weights = {move: _weight(move, given) for move, given in self._given.items()}
        if not any(weights.values()):
            raise ValueError("Every weight that chance gives is 0.")
        return weights


def _weight(move: Move, given: Any) -> int | float | Fraction:
    if type(given) is int and given >= 0:
        return given
    if not isinstance(given, Real | Decimal) or not 0 <= float(given) < math.inf:
        raise ValueError(f"Chance gives `{move}` the weight {given!r}, not a number from 0 up.")
    if isinstance(given, Integral):
        return int(given)
    return Fraction(given) if isinstance(given, Fraction | Decimal) else float(given)
