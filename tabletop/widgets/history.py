"""A match's history at one moment, which can be drawn while the match goes on."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tabletop.core import CHANCE, Advice, Match, State


@dataclass(frozen=True, eq=False)
class History:
    """The table goes by beats: a player's move, with all the chance moves that follow it.

    How many moves chance made can be a secret (M27). How many beats there were is not.

    Attributes:
        states: `states[n]` is the state after `n` moves.
        reasons: Why a bot made the move from `states[n]`, if it said.
        beats: The numbers of moves at which a beat ends, and the present one.
        kept: How many lines rewinds have left behind.
    """

    states: tuple[State[Any], ...] = ()
    reasons: tuple[Advice | None, ...] = ()
    beats: tuple[int, ...] = ()
    rewinds: tuple[int, ...] = ()
    kept: int = 0
    undo_point: int | None = None

    def updated(self, match: Match[Any]) -> History:
        """The match's line now. Only what is new since this one is read."""
        with match.lock:
            end = match.length
            same = min(self.length, end)
            while same > 0 and self.states[same] is not match.state_at(same):
                same -= 1
            same = max(same, 0)
            fresh = [match.state_at(n) for n in range(same, end + 1)]
            settled = [n for n in range(same, end) if fresh[n - same].to_move is not CHANCE]
            return History(
                states=(*self.states[:same], *fresh),
                reasons=(*self.reasons[:same], *map(match.reason, range(same, end))),
                beats=(*self.beats[: bisect_left(self.beats, same)], *settled, end),
                rewinds=match.rewinds,
                kept=len(match.lines),
                undo_point=match.undo_point(),
            )

    @property
    def length(self) -> int:
        return len(self.states) - 1

    @property
    def now(self) -> State[Any]:
        return self.states[-1]

    def stops(self, chance_too: bool) -> Sequence[int]:
        """Where the timeline can rest."""
        return range(len(self.states)) if chance_too else self.beats

    def beat_of(self, length: int) -> int:
        """The index of the first beat that ends at or after this many moves."""
        return bisect_left(self.beats, length)
