"""Seats, `CHANCE` and `TRUTH`, and small helpers for lists and words that go by seat."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import TypeAlias, TypeVar

T = TypeVar("T")


class NotASeat(IntEnum):
    """The two special values that can be given where a seat number can."""

    CHANCE = -1
    TRUTH = -2

    def __repr__(self) -> str:
        return self.name

    __str__ = __repr__

    def __format__(self, spec: str) -> str:
        return format(self.name, spec)


CHANCE = NotASeat.CHANCE
"""`state.to_move` when a card is to be drawn or a tile turned."""

TRUTH = NotASeat.TRUTH
"""`state.view(TRUTH)` shows every secret."""

Names: TypeAlias = Sequence[str]
"""What the players are called, by seat."""


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """Return a copy of the tuple with one item changed. Raises IndexError for a bad index.

    >>> replaced(("a1.c", "d1.c"), 0, "b1.w")
    ('b1.w', 'd1.c')
    """
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def clockwise_from(seat: int, players: int) -> list[int]:
    """Return every seat in clockwise order, starting with this one.

    >>> clockwise_from(2, 4)
    [2, 3, 0, 1]
    """
    return [*range(seat, players), *range(seat)]


def listing(words: Iterable[str], last: str = "and") -> str:
    """Return the words joined as in a sentence.

    >>> listing(["Mikan", "Kuro", "Yuki"])
    'Mikan, Kuro and Yuki'
    """
    *others, final = list(words) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def as_seen_by(seat: int | None, names: Names) -> str:
    """Return a phrase that says whose view this is, such as "as Kuro sees it"."""
    if seat is TRUTH:
        return "with every secret shown"
    return f"as {'the audience' if seat is None else names[seat]} sees it"


def counted(number: int, noun: str) -> str:
    """Return a number with its noun, in the plural if need be.

    >>> counted(1, "step"), counted(3, "step")
    ('1 step', '3 steps')
    """
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
