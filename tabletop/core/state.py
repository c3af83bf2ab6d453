"""One moment of a game."""

from __future__ import annotations

import math
import random
from collections import Counter
from collections.abc import Collection, Mapping
from fractions import Fraction
from itertools import takewhile
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from tabletop.core.errors import refusal
from tabletop.core.moves import Move
from tabletop.core.pending import Position
from tabletop.core.seats import CHANCE, TRUTH
from tabletop.core.staging import setup_in
from tabletop.core.view import View

if TYPE_CHECKING:
    from tabletop.core.game import Game

V = TypeVar("V", bound=View)


class State(Generic[V]):
    """One moment of a game, secrets included. It never changes: `play` gives the next one."""

    __slots__ = ("_legal", "_position", "_to_move")

    def __init__(self, position: Position) -> None:
        """Take over a position, and let the rules run until somebody has a choice to make."""
        self._position = position
        while pending := position.pending:
            step = pending[0]
            legal = step.moves(position)
            if position._tidy:
                legal = position._tidy(step, legal)
            if legal:
                self._legal: Collection[Move] = legal
                self._to_move: int | None = step.mover(position)
                return
            position.pending = pending[1:]
            step.proceed(position)
        self._legal, self._to_move = (), None

    @property
    def game(self) -> Game[V]:
        """The game that this is a state of, with its options."""
        return self._position.game

    @property
    def to_move(self) -> int | None:
        """Who is to move: a seat, `CHANCE`, or None when the game is over."""
        return self._to_move

    @property
    def winners(self) -> frozenset[int]:
        """The winning seats: none until the end."""
        return self._position.winners

    @property
    def payoffs(self) -> tuple[float, ...]:
        """Each seat's payoff at the end. By default it is 1 for a winner, and otherwise 0."""
        seats = range(self.game.players)
        return self._position.payoffs or tuple(int(seat in self.winners) for seat in seats)

    @property
    def setup(self) -> Any:
        """The `Setup` from which this game was staged, secrets included. None if it was dealt."""
        return setup_in(self._position.log)

    def moves(self) -> tuple[Move, ...]:
        """Return the legal moves, chance's too, in a stable order."""
        return tuple(self._legal)

    @property
    def choosers(self) -> tuple[int, ...]:
        """The seats that can choose now: the one to move, or all who choose at the same time."""
        position = self._position
        if self._to_move is None or self._to_move is CHANCE:
            return ()
        steps = takewhile(lambda step: vars(type(step)).get("simultaneous"), position.pending)
        return tuple(step.mover(position) for step in steps) or (self._to_move,)

    def with_first(self, seat: int) -> State[V]:
        """Return a copy of this state in which `seat`, one of the `choosers`, is to move.

        It lets that seat see its moves before its turn. Play the move in the real state, not in the
        copy. Raises ValueError if the seat is not a chooser.
        """
        if not (index := self.choosers.index(seat)):
            return self
        position = self._position.copy()
        steps = position.pending
        position.pending = (steps[index], *steps[:index], *steps[index + 1 :])
        return State(position)

    def chances(self) -> dict[Move, Fraction]:
        """Return the exact odds of each of chance's moves, or `{}` if chance is not to move."""
        weights = {move: _exact(weight) for move, weight in self._weights().items()}
        total = sum(weights.values())
        return {move: Fraction(weight, total) for move, weight in weights.items()}

    def roll(self, rng: random.Random) -> Move:
        """Return one of chance's moves, picked by its odds.

        Raises ValueError if chance is not to move.
        """
        weights = self._weights()
        # Only `random()` is promised to give the same numbers in every version of Python.
        ticket = rng.random() * sum(weights.values())
        for move, weight in weights.items():
            ticket -= weight
            if ticket < 0:
                return move
        raise ValueError("There is nothing to roll: chance is not to move.")

    def _weights(self) -> Mapping[Move, int]:
        legal = self._legal if self._to_move is CHANCE else {}
        # Outcomes that are given as a plain list are equally likely.
        return legal if hasattr(legal, "items") else Counter(legal)  # type: ignore[return-value]

    def play(self, move: Move | str) -> State[V]:
        """Return the state after a move, given as a `Move` or as text. Raises `IllegalMove`."""
        if not isinstance(move, Move) or move not in self._legal:
            move = self.read(move)
        position = self._position.copy()
        pending = position.pending
        position.pending = pending[1:]
        pending[0].play(position, move)
        return State(position)

    def read(self, text: Move | str) -> Move:
        """Return the legal move that the text names. Raises `IllegalMove`."""
        if move := self.game.legal_move(str(text), self._legal):
            return move
        # The refusal is worded from a view, so that it cannot tell what the mover may not know.
        view = self.view(None if self._to_move is CHANCE else self._to_move)
        position = self._position
        is_secret = any(step.moves_are_secret(position) for step in position.pending[:1])
        raise refusal(view, text, () if is_secret else self.moves())

    def view(self, seat: int | None) -> V:
        """Return what one seat knows.

        None is the audience, and `TRUTH` sees everything. Raises ValueError if there is no such
        seat.
        """
        position = self._position
        if seat is TRUTH:
            return cast(V, position.view(seat, self._to_move, self.moves(), position.log))
        if seat is not None:
            seat = position.game.check_seat(seat)
        moves = self.moves() if seat == self._to_move else ()
        return cast(V, position.view(seat, self._to_move, moves, position.log.seen_by(seat)))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return self is other or self._position == other._position

    def __hash__(self) -> int:
        return hash((self.game, self._position.log))

    def __reduce__(self) -> tuple[Any, ...]:
        return State, (self._position,)

    def __deepcopy__(self, memo: object) -> State[V]:
        return self

    def __repr__(self) -> str:
        return repr(self.view(None))

    def _repr_mimebundle_(self, **_: object) -> Any:
        return self.view(None)._repr_mimebundle_()


def _exact(weight: float | Fraction) -> int | Fraction:
    """Return a weight as the fraction that was meant: 0.1 is a tenth, and `1 / 3` a third."""
    if not isinstance(weight, float):
        return weight
    simple = Fraction(weight).limit_denominator(10**6)
    return simple if math.isclose(simple, weight, rel_tol=1e-14) else Fraction(str(weight))
