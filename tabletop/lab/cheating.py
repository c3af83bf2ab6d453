"""Bots that are shown the true state, to measure what a secret is worth."""

import random
from collections.abc import Callable
from typing import Any

from tabletop.core import Bot, Move, State, View
from tabletop.core.bots import bot_name


class Peeker:
    """A bot that a league calls with the state. Anywhere else it refuses to play."""

    def __init__(self, choose: Callable[[State[Any], random.Random], Move | str]) -> None:
        self.choose = choose
        self.__name__ = bot_name(choose)

    def __call__(self, view: View, rng: random.Random) -> Move | str:
        raise TypeError(f"{self.__name__} peeks, so it plays only in a league or a sweep.")


def peeking(choose: Callable[[State[Any], random.Random], Move | str]) -> Bot:
    """Make a cheat of a function `(state, rng)`. A league marks its name with "(peeks)".

    The state holds every secret dealt so far, but no future: chance has not moved yet.
    """
    if not callable(choose):
        raise ValueError(f"peeking takes a function (state, rng), not {choose!r}.")
    return Peeker(choose)
