"""What a class has played, as plain data: deals, their rounds, and each table's moves."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from tabletop.core import Game, Match, State
from tabletop.room.dealing import Start, game_of, resized

BOT, CLOCK, VOTE, NOBODY = "bot", "clock", "vote", ""
Maker: TypeAlias = int | str
"""Who made a move: a person's number, `BOT`, `CLOCK` or `VOTE`. It is `NOBODY` for chance, for
the moves that led to a staged position, and for a move that a cell made."""
Ballot: TypeAlias = tuple[int, int, tuple[str, ...]]

MATCHINGS, ROLES = ("strangers", "partners"), ("fixed", "rotating")


class Played(NamedTuple):
    """One table of one round.

    Attributes:
        people: By seat, the number of whoever sat there last. None for a bot, or the whole class.
        moves: Every move from the game's first state, chance's too.
        makers: Who made each of the `moves`.
        payoffs: By seat, or None if the game is unfinished.
        sealed: (seat, move) for each choice that was in, but still waited for the others'.
        ballots: (index in `moves`, person's number, their run of moves) for each ballot of each
            vote. Those of a vote that is still open have the index `len(moves)`.
    """

    people: tuple[int | None, ...]
    moves: tuple[str, ...]
    makers: tuple[Maker, ...]
    payoffs: tuple[float, ...] | None
    sealed: tuple[tuple[int, str], ...] = ()
    ballots: tuple[Ballot, ...] = ()


class Round(NamedTuple):
    """One round's tables, and the numbers of the people whose turn it was to sit out."""

    tables: tuple[Played, ...]
    sat_out: tuple[int, ...] = ()


class Settings(NamedTuple):
    """How an experiment is run. See `Room.experiment`."""

    rounds: int = 10
    matching: str = "strangers"
    roles: str = "fixed"
    names: bool = False
    clock: float | None = None


@dataclass(eq=False)
class Deal:
    """One deal of a class: an experiment, or else one round of ordinary games.

    Attributes:
        number: It counts the class's deals, from 1.
        start: The game or position. None after a restart, if the game's code is not at hand.
        settings: None, unless it is an experiment.
        pretend: The numbers of the pretend students who were in the room.
    """

    number: int
    title: str
    start: Start | None
    settings: Settings | None = None
    rounds: list[Round] = field(default_factory=list)
    pretend: set[int] = field(default_factory=set)

    @property
    def game(self) -> Game[Any] | None:
        return None if self.start is None else game_of(self.start)

    def states(self, table: Played) -> Iterator[State[Any]]:
        """Yield the state before each of a table's moves, and then its last.

        Raises ValueError if the game is not at hand, or has been changed since it was played.
        """
        if self.start is None:
            raise ValueError(f"The code of {self.title} is not at hand. Give the room that game.")
        state = Match(resized(self.start, len(table.people)), 0, wait=True).state_at(0)
        for move in table.moves:
            yield state
            state = state.play(move)
        if table.payoffs != (state.payoffs if state.to_move is None else None):
            raise ValueError(f"{self.title} has been changed since the class played it.")
        yield state
