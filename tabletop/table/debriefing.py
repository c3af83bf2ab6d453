"""A debriefing: the reviews of one finished game, and which moment of one is being looked at."""

from typing import Any
from weakref import WeakKeyDictionary

from tabletop.core import Match, Move
from tabletop.lab.reviewing.judge import written
from tabletop.lab.reviewing.reviews import Moment, Review, reviewing
from tabletop.table.pane import Label
from tabletop.table.work import MAX_STATES, Work

_kept: WeakKeyDictionary[Match[Any], tuple[object, dict[int, Work[Review]]]] = WeakKeyDictionary()
"""Each match's reviews by seat, for all the screens that show it, and what they were made for."""


class Debriefing:
    """What the Debrief shows, on a table or a phone.

    Attributes:
        seat: Whose review it is.
        moment: The one that has been opened, if any.
    """

    def __init__(self, match: Match[Any], seat: int) -> None:
        self._match, self._made_for = match, (match.state, match.names)
        made_for, self._works = _kept.get(match, (None, {}))
        if made_for != self._made_for:
            self._works = {}
            _kept[match] = self._made_for, self._works
        self.choose(seat)

    def is_for(self, match: Match[Any]) -> bool:
        """Is this the same game to the last move, with the same names?"""
        return match is self._match and (match.state, match.names) == self._made_for

    def choose(self, seat: int) -> None:
        """Turn to a seat's review, which is then `work` to be done unless it has been already."""
        self.seat = seat
        self.moment: Moment | None = None
        if seat not in self._works:
            self._works[seat] = Work(reviewing(self._match, seat, MAX_STATES))

    @property
    def work(self) -> Work[Review]:
        return self._works[self.seat]

    @property
    def moments(self) -> list[Moment]:
        return self.work.result.moments if self.work.result else []

    def open(self, moment: Moment | None) -> None:
        self.moment = moment

    @property
    def at(self) -> int | None:
        """The number of moves that lead to the open moment: before a decision, or after luck."""
        if (moment := self.moment) is None:
            return None
        if moment.decision:
            return moment.decision.index
        return next(length for length in self._match.beats if length >= moment.step.end)

    @property
    def labels(self) -> dict[Move, Label]:
        """What to write on the board for the open moment."""
        if not (self.moment and (made := self.moment.decision)):
            return {}
        values = made.values
        return {
            move: Label(
                written(values[move], values.is_chance), move is made.best, values[move].spot
            )
            for move in (made.best, made.move)
        }
