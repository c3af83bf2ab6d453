"""What stands between a match and its widgets: the lock, the errors, and when to draw."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from types import EllipsisType
from typing import Any

from tabletop.core import CHANCE, BotError, Match, Move, View
from tabletop.core.markup import Handler
from tabletop.core.match import MOST_MOVES
from tabletop.files import Restored
from tabletop.widgets import notices
from tabletop.widgets.autosave import Autosave
from tabletop.widgets.notices import Notice
from tabletop.widgets.play_area import PlayArea
from tabletop.widgets.scheduler import Pace
from tabletop.widgets.session import Session
from tabletop.widgets.viewer import Seat, Viewer

MOST_ERRORS = 20


class Controller:
    """Runs a table, and is the `Host` of its panes.

    Clicks, cells and the table's own task can come on different threads. Each takes its turn in
    `changing`, and the table is drawn when the turn ends.

    Attributes:
        alarm: The error that is on show.
        offering: Is the offer to resume on show?
        tab: The panel that is open, if any.
    """

    session: Session
    stage: PlayArea

    def __init__(self, draw: Callable[[], None], speed: float, autosave: bool) -> None:
        self._draw_around_stage = draw
        self.speed = speed
        self.errors: list[Exception] = []
        self.alarm: Notice | None = None
        self.offering = self.closed = False
        self.tab: str | None = "Log"
        self.autosave = Autosave(self.guard, autosave)
        self._pace = Pace(self)
        self._lock = threading.RLock()
        self._depth = 0
        self._dirty = self._animate = False
        self._headline: str | None = None
        self._unwatch: Callable[[], None] | None = None

    def set_table(
        self, match: Match[Any], seat: Seat | EllipsisType = ..., paused: bool = False
    ) -> None:
        """Put a match on the table, in place of any other."""
        stage = PlayArea(match.game, match.names, self, self.control)
        stage.pane.moderates &= not match.bots  # bots would run ahead of the script
        moderated, people = stage.pane.moderates, match.people
        if seat is ...:
            own = people[0] if len(people) == 1 and not moderated else None
            sight = Viewer(match, own, passed_round=len(people) > 1 and not moderated)
        else:
            sight = Viewer(match, seat, passed_round=False)
        self._clear_table()
        with match.lock:
            self.session, self.stage = Session(match, sight, moderated, paused), stage
            self._unwatch = match.watch(self._match_changed)
        self._saved: object = self.session.line.now
        self._coded: object = None
        self._fresh_until = self.session.line.undo_point
        self.alarm, self.offering, self.tab, self._dirty = None, False, "Log", True

    def start(self, match: Match[Any]) -> None:
        """Deal a new match. The bots' first moves are left to be shown at the table's pace."""
        while match.state.to_move is CHANCE:
            match.step()
        self.set_table(match)
        self.autosave.turn_to(match)

    def take_up(self, restored: Restored, words: str) -> None:
        """Go on with a game that was saved."""
        self.set_table(restored.match, paused=not restored.match.people)
        self.session.say(Notice("note", " ".join([words, *restored.notes])))
        self.autosave.turn_to(restored.match)

    def resume_saved(self) -> None:
        if found := self.autosave.resumable:
            self.take_up(Restored(found.match, found.notes), "The game is back where it stood.")

    def _clear_table(self) -> None:
        if self._unwatch:
            self._unwatch()
            self.stage.close()

    def close(self) -> None:
        with self._lock:
            self.closed = True
            self._pace.stop()
            self._clear_table()
            self.autosave.close()

    @property
    def idle(self) -> bool:
        session = self.session
        return self.closed or not (
            session.behind or session.goes_on or self._animating or self._pace.busy
        )

    @property
    def _animating(self) -> bool:
        return self.stage.frame_due(self.speed) is not None

    # Taking turns

    @contextmanager
    def changing(self, redraw: bool = True) -> Iterator[None]:
        with self._lock:
            self._depth += 1
            self._dirty |= redraw
            try:
                with self._reporting():
                    yield
                if self._depth == 1:
                    self._settle()
            finally:
                self._depth -= 1
            outermost = self._depth == 0
        if outermost and self.session.behind and not self.closed:  # a move came just too late
            self.follow()
        elif outermost and not self.idle:
            self._pace.wake()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except notices.StillThinking:
            self.session.say(
                Notice("refusal", "A bot is still thinking. Try again after its move.")
            )
        except Exception as error:
            self._report(error)

    def _report(self, error: Exception) -> None:
        self.errors[:] = [*self.errors, error][-MOST_ERRORS:]
        actions = [("Dismiss", self._dismiss)]
        if isinstance(error, BotError):
            actions.insert(0, ("Let the default bot move", self._stand_in))
        self.alarm, self._dirty = notices.failed(error, *actions), True

    def _dismiss(self) -> None:
        self.alarm = None
        self.stage.forget()

    def _stand_in(self) -> None:
        self.alarm = None
        self.session.stand_in()

    def _settle(self) -> None:
        self._dirty |= self.stage.pane.headline != self._headline
        while not self.closed and (self._dirty or self.session.behind):
            with self._reporting():
                if self.session.behind:
                    self._animate = False
                    self.session.catch_up()
                if not self._pace.available:
                    self._run_bots_at_once()
            self._draw()

    def _run_bots_at_once(self) -> None:
        session, first = self.session, self.session.match.length
        if not session.goes_on:
            return
        try:
            while session.goes_on:
                session.steps = max(0, session.steps - 1)
                session.paused |= session.match.length - first > MOST_MOVES
                session.beat(session.line.now)
                session.catch_up()
        except Exception:
            session.pause()
            session.catch_up()
            raise

    def _draw(self) -> None:
        """The board first, as that is what a click is waiting for."""
        session, match, now = self.session, self.session.match, self.session.line.now
        animate = self._animate and self._pace.available and math.isfinite(self.speed)
        self.offering &= session.line.undo_point == self._fresh_until
        with self._reporting():
            self.stage.show(session, animate)
        self._headline = self.stage.pane.headline
        if now is not self._saved:
            with self._reporting():
                self._saved = now
                self.autosave.save(match)
        if now is not self._coded:
            with self._reporting():
                self._coded = now
                self.autosave.show_code(match)
        with self._reporting():
            if not (animate and self._animating):  # or the words would tell how the scene ends
                self._draw_around_stage()
            self._dirty = False
        if self._dirty:  # the error that has just been caught has yet to be shown
            with self._reporting():
                self._draw_around_stage()
        self._dirty = self._animate = False

    # Following the match

    def _match_changed(self) -> None:
        """Called with the match locked, so it must never wait for the table's own lock."""
        session = self.session
        if session.moving:
            return
        session.behind = True
        mid_beat = session.match.state.to_move is CHANCE and not session.dice
        if not mid_beat and self._pace.may_draw(self.follow) and self._lock.acquire(blocking=False):
            try:
                self._show_outside_change()
            finally:
                self._lock.release()
        self._pace.wake()

    def _show_outside_change(self) -> None:
        # A cell that is playing moves is not to be interrupted by this table's bots.
        if self._depth == 0 and not self.closed:
            self._depth += 1
            try:
                with self._reporting():
                    self.session.catch_up()
                self._draw()
            except KeyboardInterrupt:  # the cell was stopped half-way through this
                self.session.behind, self._saved, self._coded = True, None, None
                self.stage.forget()
                self._pace.wake()
                raise
            finally:
                self._depth -= 1

    def follow(self) -> None:
        with self.changing(redraw=False):
            pass

    def next_frame(self) -> None:
        with self.changing(redraw=False):
            due = self.stage.frame_due(self.speed)
            if due is not None and due <= time.monotonic():
                self.stage.next_frame()
                self._dirty |= not self._animating

    def show_beat(self, session: Session, error: Exception | None) -> None:
        with self.changing():
            if session is self.session:
                session.steps = max(0, session.steps - 1)
                self._animate = True
                session.catch_up()
                if error:
                    session.pause()
                    raise error

    # What a pane may ask for

    def guard(self, handler: Handler, redraw: bool = False) -> Handler:
        @wraps(handler)
        def guarded(*arguments: Any, **keywords: Any) -> None:
            with self.changing(redraw):
                if not self.closed:
                    handler(*arguments, **keywords)

        return guarded

    def control(self, handler: Handler) -> Handler:
        """The guard for the table's own controls, after which it is always drawn."""
        return self.guard(handler, redraw=True)

    def play(self, view: View, *moves: Move | str) -> None:
        with self.changing():
            if not self.closed and self.session.play(view, moves):
                self._animate, self.alarm = True, None

    def refuse(self, reason: str, rule: str) -> None:
        with self.changing():
            self.session.say(notices.refused(reason, rule))

    async def wait(self, seconds: float) -> None:
        await self.stage.wait(seconds, self.speed)

    def hand_to(self, seat: int | None) -> None:
        with self.changing():
            self.session.hand_to(seat)

    def open_moves(self) -> tuple[Move, ...]:
        session = self.session
        is_open = session.moderated and session.person_to_move is not None
        return session.line.now.moves() if is_open else ()
