"""A vote that has been counted: several people chose, and one choice was played."""

import random
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

from tabletop.core import Move, State

Run: TypeAlias = tuple[Move, ...]
"""The moves that one tap makes."""


class Count(NamedTuple):
    """The ballots for one seat's move, and the one that was played.

    Attributes:
        state, length: Where the game stood when the vote was held, and after how many moves.
        ballots: Each voter's choice, by their number.
    """

    state: State[Any]
    length: int
    seat: int
    ballots: Mapping[int, Run]
    played: Run

    @property
    def tally(self) -> list[tuple[Run, int]]:
        """Each choice and its votes, from the one that was played down."""
        votes = Counter(self.ballots.values())
        return sorted(votes.items(), key=lambda row: (row[0] != self.played, -row[1]))

    @property
    def is_by_lot(self) -> bool:
        return len(leaders(self.ballots)) > 1


def leaders(ballots: Mapping[int, Run]) -> list[Run]:
    """The choices with most votes, in an order that does not depend on who voted first."""
    votes = Counter(ballots.values())
    return sorted((run for run in votes if votes[run] == max(votes.values())), key=str)


def winner(ballots: Mapping[int, Run], lot: random.Random) -> Run:
    """The choice with most votes. A tie goes by lot."""
    return lot.choice(leaders(ballots))
