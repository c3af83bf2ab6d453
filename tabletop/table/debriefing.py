"""A debriefing: the reviews of one finished game, and which moment of one is being looked at."""

from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from tabletop.core import Match, Move
from tabletop.lab.reviewing.judge import written
from tabletop.lab.reviewing.reviews import Review, Step, reviewing
from tabletop.table.pane import Label
from tabletop.table.work import MAX_STATES, Work

_kept: WeakKeyDictionary[Match[Any], tuple[object, dict[int, Work[Review]]]] = WeakKeyDictionary()
"""Each match's reviews by seat, for all the screens that show it, and what they were made for."""


class Highlight(NamedTuple):
    """A step that mattered: for the mistake that was made in it, or else for its luck."""

    step: Step
    is_mistake: bool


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
        self.moment: Highlight | None = None
        if seat not in self._works:
            self._works[seat] = Work(reviewing(self._match, seat, MAX_STATES))

    @property
    def work(self) -> Work[Review]:
        return self._works[self.seat]

    @property
    def moments(self) -> list[Highlight]:
        """Those that mattered most, the mistakes first."""
        if (review := self.work.result) is None:
            return []
        strokes = review.unluckiest + review.luckiest
        return [Highlight(step, True) for step in review.mistakes] + [
            Highlight(step, False) for step in strokes
        ]

    def open(self, moment: Highlight | None) -> None:
        self.moment = moment

    @property
    def at(self) -> int | None:
        """The number of moves that lead to the open moment: before a mistake, or after luck."""
        if self.moment is None:
            return None
        step, is_mistake = self.moment
        if is_mistake and step.decision:
            return step.decision.index
        return next(length for length in self._match.beats if length >= step.end)

    @property
    def labels(self) -> dict[Move, Label]:
        """What to write on the board for the open moment."""
        if not self.moment or not self.moment.is_mistake or not (made := self.moment.step.decision):
            return {}
        values = made.values
        return {
            move: Label(
                f"{word} {written(values[move], values.is_chance)}",
                move is made.best,
                values[move].spot,
            )
            for word, move in (("Better", made.best), ("Played", made.move))
        }
