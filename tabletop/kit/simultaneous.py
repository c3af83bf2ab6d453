"""Choosing at the same time: each choice is sealed, and the rules get them all together."""

from collections.abc import Collection
from typing import Any

from tabletop.core import Event, Move
from tabletop.core.events import OWN_RULE
from tabletop.core.seats import Names, replaced
from tabletop.kit.position import Decision, Pending, Position, tidied


class Simultaneous(Pending):
    """A step at which the seats choose at the same time: write `moves_for` and `play_all`.

    Each seat is told its own choice, and nothing of the others' until `play_all` tells it. In a
    match's history the choices stand in the order of the seats.
    """

    def __init_subclass__(cls) -> None:
        if {"moves", "play"} & vars(cls).keys():
            raise TypeError(
                f"{cls.__name__} is for all the seats at once, so write `moves_for(self, position, "
                "seat)` and `play_all(self, position, moves)`, not `moves` and `play`."
            )
        super().__init_subclass__()

    def moves_for(self, position: Position, seat: int) -> Collection[Move]:
        """Return a seat's legal moves. A seat with none takes no part."""
        raise NotImplementedError(f"{type(self).__name__} needs `moves_for(self, position, seat)`.")

    def play_all(self, position: Position, moves: tuple[Any, ...]) -> None:
        """Change the position, given each seat's move, or None for one that took no part."""
        raise NotImplementedError(f"{type(self).__name__} needs `play_all(self, position, moves)`.")

    def proceed(self, position: Position) -> None:
        everybody = range(position.game.players)
        seats = tuple(s for s in everybody if tidied(self, self.moves_for(position, s)))
        position._together, position._sealed = seats, (None,) * len(everybody)
        position.then(*(_Sealing(seat, self) for seat in seats), _Opening(self))


class Sealed(Event):
    """A seat's own choice, of which the others notice nothing."""

    seat: int
    move: Move
    cites: str = OWN_RULE

    @property
    def rule(self) -> str:  # type: ignore[override]
        return self.cites

    def seen_by(self, seat: int | None) -> Event | None:
        return self if seat == self.seat else None

    def sentence(self, names: Names) -> str:
        return f"{names[self.seat]} secretly chooses: {self.move}."


class _Sealing(Decision):
    simultaneous = True
    step: Simultaneous

    @property
    def rule(self) -> str:  # type: ignore[override]
        return self.step.rule

    def moves(self, position: Position) -> Collection[Move]:
        return self.step.moves_for(position, self.seat)

    def play(self, position: Position, move: Move) -> None:
        position._sealed = replaced(position._sealed, self.seat, move)
        position.record(Sealed(self.seat, move, self.rule))


class _Opening(Pending):
    step: Simultaneous

    @property
    def rule(self) -> str:  # type: ignore[override]
        return self.step.rule

    def proceed(self, position: Position) -> None:
        moves = position._sealed
        del position._together, position._sealed
        self.step.play_all(position, moves)
