"""Tests that keep a lucky guess, or a list of answers learned by heart, from passing a check."""

import random
from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")

LUCK = 1 / 1000
"""An answer that is no better than a guess passes a check less often than this."""
TOSSES = 24


def and_again(cases: Iterable[T], times: int = TOSSES) -> list[T]:
    """A few cases in order, and then some of them again in an order that nobody can foresee.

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
