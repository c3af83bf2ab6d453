"""A match's moves and states, and the lines of play that rewinds left behind."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import Generic

from tabletop.core.errors import IllegalMove
from tabletop.core.moves import Move
from tabletop.core.seats import CHANCE
from tabletop.core.state import State, V


class Timeline(Generic[V]):
    """The present line of play: `states[n]` is the state after the first `n` of `moves`.

    Attributes:
        choices: The indices of the moves that players made, and not chance.
        rewinds: The numbers of moves after which play went on anew, knowing what had come later.
        lines: The histories that rewinds left behind, oldest first.
    """

    def __init__(self, start: State[V]) -> None:
        self.states = [start]
        self.moves: list[Move] = []
        self.choices: list[int] = []
        self.rewinds: tuple[int, ...] = ()
        self.lines: tuple[tuple[Move, ...], ...] = ()

    def add(self, move: Move | str) -> None:
        state = self.states[-1]
        if not isinstance(move, Move) or move not in state.moves():
            move = state.read(move)
        self.states.append(state.play(move))
        if state.to_move is not CHANCE:
            self.choices.append(len(self.moves))
        self.moves.append(move)

    def replay(self, moves: Iterable[Move | str]) -> None:
        """Add many moves. A refusal says which of them it was, counting from 1."""
        for number, move in enumerate(moves, start=len(self.moves) + 1):
            try:
                self.add(move)
            except IllegalMove as refusal:
                refusal.args = (f"move {number}, {refusal}",)
                raise

    def cut(self, length: int) -> None:
        """Forget all but the first `length` moves."""
        del self.moves[length:], self.states[length + 1 :]
        del self.choices[bisect_left(self.choices, length) :]
        self.rewinds = tuple(sorted({min(at, length) for at in self.rewinds}))

    def rewind(self, length: int) -> None:
        """Go back to the first `length` moves, and add the line that is left to `lines`."""
        left = tuple(self.moves)
        if not any(line[: len(left)] == left for line in self.lines):
            self.lines = (*(line for line in self.lines if left[: len(line)] != line), left)
        self.cut(length)
        self.rewinds = tuple(sorted({*self.rewinds, length}))

    def switch(self, line: tuple[Move, ...]) -> None:
        """Resume one of `lines`, and keep the present line there instead."""
        pairs = enumerate(zip(self.moves, line, strict=False))
        fork = next((n for n, (a, b) in pairs if a is not b), min(len(self.moves), len(line)))
        self.rewind(fork)
        self.lines = tuple(other for other in self.lines if other != line)
        self.replay(line[fork:])
