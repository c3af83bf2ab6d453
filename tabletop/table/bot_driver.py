"""The bot driver, for a table and for a room: bots think during the pause before they move."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

from tabletop.core import Advice, Bot, BotError, Match, Move
from tabletop.core.bots import bot_error
from tabletop.core.dice import next_move
from tabletop.table.scheduler import Job, Scheduler

NEW_PLAYER_PAUSE = 0.9
SAME_PLAYER_PAUSE = 0.3
THINKING_SECONDS = 10.0

Plan: TypeAlias = dict[int, tuple[Move, ...] | None]
"""The seats that move next, in order, each with its person's moves, or with None for a bot."""
BotMoves: TypeAlias = dict[int, tuple[Move, Advice | None]]
"""Each bot's move and its reason, by seat."""
Limited: TypeAlias = Callable[[Callable[[], Any]], Any]
"""Makes a call under a time limit, and raises `TimeoutError` if it has to stop it."""


class OutOfTime(BotError):
    """A bot was stopped for taking too long."""


def pause_before(match: Match[Any]) -> float:
    """Return the seconds before the next beat. They depend only on who moves, which is public."""
    beats = match.beats
    again = len(beats) > 1 and match.state_at(beats[-2]).to_move == match.state.to_move
    return SAME_PLAYER_PAUSE if again else NEW_PLAYER_PAUSE


def answer_in_time(
    bot: Bot, seat: int, ask: Callable[[], object], limited: Limited
) -> tuple[Move, Advice | None]:
    """Return what `ask` gets from a bot. Raises `OutOfTime`, or `BotError` for any other fault."""
    try:
        move, advice = limited(ask)
    except TimeoutError as error:
        raise OutOfTime(str(bot_error(bot, seat, f"was stopped: it was {error}"))) from None
    except SystemExit:
        raise bot_error(bot, seat, "called exit() in place of moving") from None
    return move, advice


class Thought:
    """The working-out of the bots' moves in a plan. It never changes the match.

    Attributes:
        began, ended: When it was started and finished, by `time.monotonic`.
        pause: The seconds that its moves should wait, at normal speed.
        seconds: How long each bot may think.
    """

    def __init__(self, match: Match[Any], plan: Plan, patience: float = 1) -> None:
        self.plan, self.pause, self.seconds = plan, pause_before(match), THINKING_SECONDS * patience
        self.began = self.ended = time.monotonic()
        self._match, self._state, self._length = match, match.state, match.length
        self._outcome: BotMoves | Exception | None = None

    def is_for(self, match: Match[Any]) -> bool:
        """Is this the match that it began from, with no move made or taken back since?"""
        return match is self._match and match.state is self._state

    @property
    def is_ready(self) -> bool:
        return self._outcome is not None

    def moves(self) -> BotMoves:
        """Return the bots' moves, once it `is_ready`. Raises `BotError`, or a rule's own error."""
        assert self._outcome is not None
        if isinstance(self._outcome, Exception):
            raise self._outcome
        return self._outcome

    def think(self, limited: Limited = lambda work: work()) -> None:
        """Work the moves out, on any thread. Each call to a bot goes through `limited`."""
        outcome: BotMoves | Exception
        try:
            outcome = self._work_out(limited)
        except Exception as error:
            outcome = error
        self.ended, self._outcome = time.monotonic(), outcome

    def _work_out(self, limited: Limited) -> BotMoves:
        match, state, length = self._match, self._state, self._length
        found: BotMoves = {}
        before: tuple[Move, ...] = ()
        for seat, run in self.plan.items():
            for move in before:
                state, length = state.play(move), length + 1
            if state.to_move != seat:  # an own rule has come between
                break
            if run is None:
                bot = match.bots.get(seat, match.game.default_bot)
                ask = partial(next_move, state, {seat: bot}, match.seed, length)
                found[seat] = answer_in_time(bot, seat, ask, limited)
            before = found[seat][:1] if run is None else run
        return found


class BotDriver:
    """Keeps one `Thought` going, wherever its scheduler lets bots think.

    Args:
        when_ready: Is called, perhaps on another thread, when a thought has ended.
    """

    def __init__(self, scheduler: Scheduler, when_ready: Job) -> None:
        self._scheduler, self._when_ready = scheduler, when_ready
        self.thought: Thought | None = None

    def start(self, match: Match[Any], plan: Plan, patience: float = 1) -> Thought:
        """Return the thought for this plan, which is begun unless it is under way already.

        `patience` multiplies the time limit.
        """
        if self.thought and self.thought.is_for(match) and self.thought.plan == plan:
            return self.thought
        self.run(thought := Thought(match, plan, patience))
        return thought

    def run(self, thought: Thought) -> None:
        """Set a thought going, in place of the last."""
        self.thought = thought
        limited = partial(
            self._scheduler.limited, seconds=thought.seconds, wanted=lambda: self.thought is thought
        )

        def think() -> None:
            thought.think(limited)
            self._when_ready()

        self._scheduler.think(think)

    def stop(self) -> None:
        """Drop the thought. A scheduler that can stop its bot then does so."""
        self.thought = None

    def drop_unless_for(self, match: Match[Any]) -> None:
        """Drop a thought that is out of date for this match."""
        if self.thought and not self.thought.is_for(match):
            self.stop()
