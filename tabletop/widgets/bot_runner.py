"""The bots at a table: each works out its move apart from the match, during the pause before it."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from tabletop.core import CHANCE, Advice, BotError, Match, Move
from tabletop.core.bots import bot_name, choose
from tabletop.core.dice import dice
from tabletop.core.match import MAX_MOVES
from tabletop.widgets.scheduler import Job, Scheduler
from tabletop.widgets.session import Session

NEW_PLAYER_PAUSE = 0.9
SAME_PLAYER_PAUSE = 0.3
THINKING_SECONDS = 10.0


class OutOfTime(BotError):
    """A bot was stopped."""


def pause_before(match: Match[Any]) -> float:
    """Seconds before the next beat. It depends only on who moves, which is no secret."""
    beats = match.beats
    again = len(beats) > 1 and match.state_at(beats[-2]).to_move == match.state.to_move
    return SAME_PLAYER_PAUSE if again else NEW_PLAYER_PAUSE


class Thought:
    """The next move of the bot, or of chance, that is to move. It holds only for its `state`."""

    def __init__(self, match: Match[Any]) -> None:
        self.state, self.began, self.pause = match.state, time.monotonic(), pause_before(match)
        self.outcome: tuple[Move, Advice | None] | Exception | None = None
        self._bots, self._rng = match.bots, dice(match.seed, match.length)

    def think(self, run: Callable[[Callable[[], Any]], Any] = lambda work: work()) -> None:
        """This reads a state, which never changes, so it is safe anywhere."""
        seat = self.state.to_move
        if seat is None or seat is CHANCE:
            try:
                self.outcome = self.state.roll(self._rng), None
            except Exception as error:  # a user's weights may be no numbers
                self.outcome = error
            return
        who = f"The bot {bot_name(self._bots[seat])} in seat {seat}"
        try:
            self.outcome = run(partial(choose, self._bots[seat], self.state, self._rng))
        except TimeoutError as error:
            self.outcome = OutOfTime(f"{who} was stopped: it was {error}.")
        except SystemExit:
            self.outcome = BotError(f"{who} called exit() in place of moving.")
        except Exception as error:
            self.outcome = error


class BotRunner:
    """Moves the bots of one session.

    Attributes:
        seconds: How long one may think.
    """

    def __init__(self, session: Session, scheduler: Scheduler) -> None:
        self.seconds = THINKING_SECONDS
        self._session, self._scheduler = session, scheduler
        self._thought: Thought | None = None

    @property
    def thought(self) -> Thought | None:
        """The one that has been started for the present state."""
        thought = self._thought
        return thought if thought and thought.state is self._session.match.state else None

    def start(self, then: Job) -> None:
        """Begin at once, so that how long a bot thinks does not show. `then` follows its answer."""
        if self.thought or not self._session.goes_on:
            return
        self._thought = thought = Thought(self._session.match)
        limited = partial(
            self._scheduler.limited, seconds=self.seconds, wanted=lambda: self.thought is thought
        )

        def think() -> None:
            thought.think(limited)
            then()

        self._scheduler.think(think)

    def stop(self) -> None:
        self._thought = None

    def play(self) -> None:
        """Make the move that is ready, or raise what the bot raised."""
        outcome = self.thought and self.thought.outcome
        if outcome and self._session.goes_on:
            self._thought = None
            try:
                if isinstance(outcome, Exception):
                    raise outcome
                self._session.play_for_bot(*outcome)
            except Exception:  # a rule that crashed would crash again, for ever
                self._session.pause()
                raise

    def play_at_once(self) -> None:
        """All the bots' moves, with no pause and no limit, as `match.run` makes them."""
        session, first = self._session, self._session.match.length
        while session.goes_on:
            self._thought = Thought(session.match)
            self._thought.think()
            self.play()
            session.paused |= session.match.length - first > MAX_MOVES
