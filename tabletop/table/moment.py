"""A lesson's moment: a short stretch of play from a staged position, with a task and an ending."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tabletop.core import Bot, Event, Match, Move, State, View
from tabletop.table.open_session import OpenSession


class Played(NamedTuple):
    """The moves since a moment began, chance's too, and the states round them."""

    moves: Sequence[Move]
    states: Sequence[State[Any]]

    @property
    def state(self) -> State[Any]:
        return self.states[-1]

    def events(self, seat: int | None = None) -> Sequence[Event]:
        """Return the events that a seat, or the audience, has seen since the moment began."""
        view: View = self.state.view(seat)
        return view.log.since(len(self.states[0].view(seat).log))

    def by(self, seat: int) -> list[Move]:
        """Return the moves that one seat has made."""
        pairs = zip(self.moves, self.states, strict=False)
        return [move for move, state in pairs if state.to_move == seat]


@dataclass(frozen=True)
class Moment:
    """A position to play from in a lesson, with its task and what is said when play stops.

    Attributes:
        task: What to do, in Markdown.
        starts: One position for each try, in turn. A person is the first player to move.
        ending: Is asked after every move. Once it gives words, play stops and they are shown.
        bots: By seat. One person plays all the others.
        dice: That person plays chance too.
    """

    task: str
    starts: Sequence[State[Any]]
    ending: Callable[[Played], str | None]
    bots: Mapping[int, Bot | str] = field(default_factory=dict)
    dice: bool = False

    def match(self, attempt: int = 0) -> Match[Any]:
        """Return the match for one try. Its number is the seed, so a class has the same luck."""
        match = Match(self.starts[attempt % len(self.starts)], attempt, self.bots, wait=True)
        return match if self.dice else match.roll()


class MomentSession(OpenSession):
    """The session of one try at a moment. Play stops once the moment has an ending."""

    is_worth_saving = False

    def __init__(self, moment: Moment, attempt: int) -> None:
        super().__init__(moment.match(attempt))
        self.moment, self.attempt, self.dice = moment, attempt, moment.dice
        self.viewer.hides_nothing = not moment.bots
        self.first = self.match.length
        self._ended: tuple[State[Any], str | None] = self.match.state, None

    @property
    def ending(self) -> str | None:
        match = self.match
        if self._ended[0] is not match.state:
            states = [match.state_at(n) for n in range(self.first, match.length + 1)]
            played = Played(match.history[self.first :], states)
            self._ended = match.state, self.moment.ending(played) if played.moves else None
        return self._ended[1]

    @property
    def headline(self) -> str:
        has_stopped = self.ending and self.past is None and not self.over
        return "Play stops here. Try again, or read on." if has_stopped else super().headline

    @property
    def stops(self) -> Sequence[int]:
        return [self.first, *(length for length in super().stops if length > self.first)]

    @property
    def live(self) -> bool:
        return super().live and not self.ending

    @property
    def waits_for_nobody(self) -> bool:
        return super().waits_for_nobody and not self.ending
