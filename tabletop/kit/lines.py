"""A line of play: one node of a game's tree."""

from __future__ import annotations

from typing import Any

from tabletop.core import CHANCE, Move, State


class Line:
    """A state, and the moves that lead to it. Making one costs the same however long it is.

    Attributes:
        before: The line without its last move. None at the start.
        move: That last move.
        length: How many moves it has, chance's included.
    """

    __slots__ = ("before", "length", "move", "state")

    def __init__(self, state: State[Any], before: Line | None = None, move: Any = None) -> None:
        self.state, self.before = state, before
        self.move: Move = move
        self.length: int = 0 if before is None else before.length + 1

    @property
    def turns(self) -> list[tuple[int | None, Move]]:
        """Who made each move, and the move, oldest first."""
        turns, line = [], self
        while line.before is not None:
            turns.append((line.before.state.to_move, line.move))
            line = line.before
        return turns[::-1]

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(move for _, move in self.turns)

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(map(str, self.moves))


def possible(state: State[Any]) -> tuple[Move, ...]:
    """Return the legal moves, each once, leaving out those of chance that have no weight."""
    if state.to_move is CHANCE:
        return tuple(move for move, weight in state._weights().items() if weight)
    return tuple(dict.fromkeys(state.moves()))


def shares(state: State[Any]) -> dict[Move, float]:
    """Return the chance of each possible move: by its weight, or evenly if a player is to move."""
    weights = state._weights() or dict.fromkeys(state.moves(), 1)
    total = sum(weights.values())
    return {move: float(weight / total) for move, weight in weights.items() if weight}
