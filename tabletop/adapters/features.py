"""A view as numbers from 0 to 1, for programs that learn. Nothing here ever sees a state."""

from collections.abc import Collection, Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from tabletop import games
from tabletop.core import View

Array: TypeAlias = NDArray[np.float32]


def features(view: View) -> dict[str, Array]:
    """Return a view as named arrays, whose shapes depend only on the game's options.

    Raises ValueError if it is given no view.
    """
    if not isinstance(view, View):
        raise ValueError(f"There are no features for {type(view).__name__}.")
    seats = range(view.game.players)
    parts = {
        "seat": one_of(view.seat, seats),
        "to_move": one_of(view.to_move, seats),
        "phase": one_of(view.phase, [phase.name for phase in view.game.phases]),
        **games.part(view.game, "features")(view),
    }
    return {name: np.array(part, np.float32).clip(0, 1) for name, part in parts.items()}


def vector(view: View) -> Array:
    """Return all of a view's features as one flat array."""
    return np.concatenate([part.ravel() for part in features(view).values()])


def one_of(value: object, choices: Iterable[object]) -> list[bool]:
    """Return a one-hot list: True where the choice is the value.

    An unknown value gives all False.
    """
    return [value == choice for choice in choices]


def some_of(values: Collection[object], choices: Iterable[object]) -> list[bool]:
    """Return a list that is True where the choice is among the values."""
    return [choice in values for choice in choices]
