"""Runs a table. Every click, timer and move from a cell goes through `act`, and ends in a frame."""

import math
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from types import EllipsisType
from typing import Any

from tabletop import files
from tabletop.core import CHANCE, BotError, Match, Move, View
from tabletop.core.markup import Html
from tabletop.core.match import MOST_MOVES
from tabletop.widgets import notices
from tabletop.widgets.autosave import Autosave
from tabletop.widgets.bot_move import BotMove
from tabletop.widgets.notices import Notice
from tabletop.widgets.page import Display, Page, static
from tabletop.widgets.play_area import PlayArea
from tabletop.widgets.scheduler import GLIMPSE, Job, Scheduler
from tabletop.widgets.session import Session
from tabletop.widgets.viewer import Seat

MOST_ERRORS = 20


class Controller:
    """Ties a match to a display, and is the `Host` of its panes.

    Args:
        layout: Makes the function that draws this table.

    Attributes:
        alarm: The error that is on show.
    """

    session: Session
    area: PlayArea

    def __init__(
        self,
        layout: Callable[["Controller"], Callable[[], Html]],
        display: Display,
        scheduler: Scheduler,
        speed: float,
        autosave: bool,
    ) -> None:
        self.page, self.autosave, self.speed = Page(display), Autosave(autosave), speed
        self.errors: list[Exception] = []
        self.alarm: Notice | None = None
        self.closed = False
        self._html, self._scheduler = layout(self), scheduler
        self._acting = False
        self._bot: BotMove | None = None
        self._drawn: tuple[object, float] = None, 0.0  # the match's state at the last frame; when
        self._unwatch: Job = lambda: None

    # Which match is on the table

    def set_table(
        self, match: Match[Any], seat: Seat | EllipsisType = ..., paused: bool = False
    ) -> None:
        area = PlayArea(match, self)
        self._unwatch()
        self.session, self.area = Session(match, seat, area.pane.moderates, paused), area
        self._unwatch = match.watch(self._match_changed)
        self.alarm = self._bot = None
        self.autosave.turn_to(match)

    def start(self, match: Match[Any]) -> None:
        """Deal a new match. The bots' first moves are left to be shown at the table's pace."""
        while match.state.to_move is CHANCE:
            match.step()
        self.set_table(match)
        self.autosave.save(match)

    def take_up(self, restored: files.Restored, words: str) -> None:
        """Go on with a game that was saved."""
        self.set_table(restored.match, paused=not restored.match.people)
        self.session.say(Notice("note", " ".join([words, *restored.notes])))
        self.autosave.save(restored.match)

    def resume_saved(self) -> None:
        if found := self.autosave.resumable:
            restored = files.Restored(found.match, found.notes)
            self.take_up(restored, "The game is back where it stood.")

    def close(self) -> None:
        self.closed = True
        self._unwatch()
        self.autosave.close()
        self._set_timer()

    # Changing it

    def act(self, change: Job = lambda: None, draw: Callable[[], bool] = lambda: True) -> None:
        """Make a change, show the table as it then is, and set the timer for what comes next."""
        with self.session.match.lock:  # a cell may be playing on another thread
            if self._acting:  # a handler has called its host, and the frame is still to come
                change()
            elif not self.closed:
                self._acting = True
                try:
                    with self.reporting():
                        self.session.catch_up()
                        change()
                    if draw():
                        self._draw()
                finally:
                    self._acting = False
                    self._set_timer()

    def do(self, change: Job = lambda: None) -> None:
        """`act`, for a person's doing. Where nothing can wait, the bots answer at once."""

        def change_and_answer() -> None:
            change()
            first = self.session.match.length
            while not self._scheduler.can_wait and self.session.goes_on:
                self.session.paused |= self.session.match.length - first > MOST_MOVES
                bot = BotMove(self.session.match)
                bot.think()
                self._play_bot(bot)

        self.act(change if self._acting else change_and_answer)

    def receive(self, message: Mapping[str, Any]) -> None:
        """Take a click from the page."""
        with self.session.match.lock:
            self.catch_up()
            if handler := self.page.meaning(message):
                self.do(handler)

    def catch_up(self) -> None:
        """Show any move that a cell has made since the last frame."""
        if self._behind:
            self.act()

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """An error inside this is shown on the table, and the table goes on."""
        try:
            yield
        except Exception as error:
            self.errors[:] = [*self.errors, error][-MOST_ERRORS:]
            actions = [("Dismiss", self._dismiss)]
            if isinstance(error, BotError):
                actions.insert(0, ("Let the default bot move", self._stand_in))
            self.alarm = notices.failed(error, *actions)

    def _dismiss(self) -> None:
        self.alarm = None

    def _stand_in(self) -> None:
        self.alarm = None
        self.session.stand_in()

    def _draw(self) -> None:
        """The frame first, as that is what a click is waiting for."""
        session, match, trouble = self.session, self.session.match, self.autosave.trouble
        session.catch_up()
        with self.reporting():
            self.area.show(session, self._scheduler.can_wait and math.isfinite(self.speed))
        alarm = self._show()
        if self._behind:
            with self.reporting():
                self.autosave.keep_up(match)
                self.page.display.tell({"code": files.to_code(match)})
        if (trouble, alarm) != (self.autosave.trouble, self.alarm):
            self._show()
        self._drawn = match.state, time.monotonic()

    def _show(self) -> Notice | None:
        """Send a frame. Returns the error that it shows."""
        html, alarm = self._html(), self.alarm
        with self.reporting():
            css = static("table.css") + self.area.pane.css
            self.page.show(html, css, self.session.viewer.seat)
        return alarm

    # What happens by itself

    @property
    def idle(self) -> bool:
        busy = self._behind or self.session.goes_on or self.area.animating
        return self.closed or not busy

    @property
    def _behind(self) -> bool:
        return self.session.match.state is not self._drawn[0]

    def _match_changed(self) -> None:
        if self._acting:
            return
        # How many moves chance makes can be a secret, so a beat is drawn only when it has ended.
        if self.session.match.state.to_move is not CHANCE or self.session.dice:
            self._scheduler.follow(self.catch_up)
        self._set_timer()

    def _set_timer(self) -> None:
        """Find the next thing that is due, and wait for it."""
        now, bot = time.monotonic(), self._bot
        jobs: list[tuple[float, Job]] = []
        if self._behind:
            jobs.append((self._drawn[1] + GLIMPSE, self.catch_up))
        if (seconds := self.area.pane.redraw_in) is not None:
            jobs.append((now + seconds, self.act))
        if self.area.animating:
            jobs.append((self.area.frame_due(self.speed), lambda: self.act(self.area.next_frame)))
        elif self.session.goes_on and (bot is None or bot.state is not self.session.match.state):
            jobs.append((now, self._start_bot))
        elif self.session.goes_on and bot and bot.outcome:
            pause = 0 if self.session.paused else bot.pause / self.speed
            jobs.append((bot.began + pause, lambda: self._finish_bot(bot)))
        due, job = min(jobs, key=lambda each: each[0], default=(now, self.act))
        self._scheduler.call_in(max(due - now, 0) if jobs and not self.closed else None, job)

    def _start_bot(self) -> None:
        """The bot thinks during its pause, so how long it thinks does not show."""

        def think() -> None:
            bot.think()
            with self.session.match.lock:
                self._set_timer()

        with self.session.match.lock:
            self._bot = bot = BotMove(self.session.match)
            self._set_timer()
            if self.session.goes_on:
                self._scheduler.think(think)
            else:
                self._bot = None

    def _finish_bot(self, bot: BotMove) -> None:
        def worth_a_frame() -> bool:
            in_a_flood = math.isinf(self.speed) and self.session.goes_on
            return not in_a_flood or time.monotonic() > self._drawn[1] + GLIMPSE

        self.act(lambda: self._play_bot(bot), worth_a_frame)

    def _play_bot(self, bot: BotMove) -> None:
        session, self._bot = self.session, None
        if isinstance(bot.outcome, Exception) and bot.state is session.match.state:
            session.pause()
            raise bot.outcome
        if isinstance(bot.outcome, tuple) and bot.state is session.match.state and session.goes_on:
            session.play_for_bot(*bot.outcome)

    # What a pane may ask for

    def play(self, view: View, *moves: Move | str) -> None:
        def play() -> None:
            if self.session.play(view, moves):
                self.alarm = None

        self.do(play)

    def refuse(self, reason: str, rule: str) -> None:
        self.do(lambda: self.session.say(notices.refused(reason, rule)))

    def hand_to(self, seat: int | None) -> None:
        self.do(lambda: self.session.hand_to(seat))

    def open_moves(self) -> tuple[Move, ...]:
        is_open = self.session.moderated and self.session.person_to_move is not None
        return self.session.match.state.moves() if is_open else ()
