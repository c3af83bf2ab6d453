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
from tabletop.core.match import MOST_MOVES
from tabletop.files import Restored
from tabletop.widgets import notices
from tabletop.widgets.keeper import Keeper
from tabletop.widgets.markup import Handler
from tabletop.widgets.notices import Notice
from tabletop.widgets.pace import Pace
from tabletop.widgets.sight import Sight, Viewer
from tabletop.widgets.sitting import Sitting
from tabletop.widgets.stage import Stage

MOST_ERRORS = 20


class Director:
    """Runs a table, and is the `Host` of its panes.

    Clicks, cells and the table's own task can come on different threads. Each takes its turn in
    `changing`, and the table is drawn when the turn ends.

    Attributes:
        alarm: The error that is on show.
        offering: Is the offer to resume on show?
        tab: The panel that is open, if any.
    """

    sitting: Sitting
    stage: Stage

    def __init__(self, draw: Callable[[], None], speed: float, autosave: bool) -> None:
        self._draw_around_stage = draw
        self.speed = speed
        self.errors: list[Exception] = []
        self.alarm: Notice | None = None
        self.offering = self.closed = False
        self.tab: str | None = "Log"
        self.keeper = Keeper(self.guard, autosave)
        self._pace = Pace(self)
        self._lock = threading.RLock()
        self._depth = 0
        self._dirty = self._animate = False
        self._headline: str | None = None
        self._unwatch: Callable[[], None] | None = None

    def set_table(
        self, match: Match[Any], seat: Viewer | EllipsisType = ..., paused: bool = False
    ) -> None:
        """Put a match on the table, in place of any other."""
        stage = Stage(match.game, match.names, self, self.control)
        stage.pane.moderates &= not match.bots  # bots would run ahead of the script
        moderated, people = stage.pane.moderates, match.people
        if seat is ...:
            own = people[0] if len(people) == 1 and not moderated else None
            sight = Sight(match, own, passed_round=len(people) > 1 and not moderated)
        else:
            sight = Sight(match, seat, passed_round=False)
        self._clear_table()
        with match.lock:
            self.sitting, self.stage = Sitting(match, sight, moderated, paused), stage
            self._unwatch = match.watch(self._match_changed)
        self._saved: object = self.sitting.line.now
        self._coded: object = None
        self._fresh_until = self.sitting.line.undo_point
        self.alarm, self.offering, self.tab, self._dirty = None, False, "Log", True

    def start(self, match: Match[Any]) -> None:
        """Deal a new match. The bots' first moves are left to be shown at the table's pace."""
        while match.state.to_move is CHANCE:
            match.step()
        self.set_table(match)
        self.keeper.turn_to(match)

    def take_up(self, restored: Restored, words: str) -> None:
        """Go on with a game that was saved."""
        self.set_table(restored.match, paused=not restored.match.people)
        self.sitting.say(Notice("note", " ".join([words, *restored.notes])))
        self.keeper.turn_to(restored.match)

    def resume_saved(self) -> None:
        if found := self.keeper.resumable:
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
            self.keeper.close()

    @property
    def idle(self) -> bool:
        sitting = self.sitting
        return self.closed or not (
            sitting.behind or sitting.goes_on or self._animating or self._pace.busy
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
        if outermost and self.sitting.behind and not self.closed:  # a move came just too late
            self.follow()
        elif outermost and not self.idle:
            self._pace.wake()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except notices.StillThinking:
            self.sitting.say(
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
        self.sitting.stand_in()

    def _settle(self) -> None:
        self._dirty |= self.stage.pane.headline != self._headline
        while not self.closed and (self._dirty or self.sitting.behind):
            with self._reporting():
                if self.sitting.behind:
                    self._animate = False
                    self.sitting.catch_up()
                if not self._pace.available:
                    self._run_bots_at_once()
            self._draw()

    def _run_bots_at_once(self) -> None:
        sitting, first = self.sitting, self.sitting.match.length
        if not sitting.goes_on:
            return
        try:
            while sitting.goes_on:
                sitting.steps = max(0, sitting.steps - 1)
                sitting.paused |= sitting.match.length - first > MOST_MOVES
                sitting.beat(sitting.line.now)
                sitting.catch_up()
        except Exception:
            sitting.pause()
            sitting.catch_up()
            raise

    def _draw(self) -> None:
        """The board first, as that is what a click is waiting for."""
        sitting, match, now = self.sitting, self.sitting.match, self.sitting.line.now
        animate = self._animate and self._pace.available and math.isfinite(self.speed)
        self.offering &= sitting.line.undo_point == self._fresh_until
        with self._reporting():
            self.stage.show(sitting, animate)
        self._headline = self.stage.pane.headline
        if now is not self._saved:
            with self._reporting():
                self._saved = now
                self.keeper.save(match)
        if now is not self._coded:
            with self._reporting():
                self._coded = now
                self.keeper.show_code(match)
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
        sitting = self.sitting
        if sitting.moving:
            return
        sitting.behind = True
        mid_beat = sitting.match.state.to_move is CHANCE and not sitting.dice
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
                    self.sitting.catch_up()
                self._draw()
            except KeyboardInterrupt:  # the cell was stopped half-way through this
                self.sitting.behind, self._saved, self._coded = True, None, None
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

    def show_beat(self, sitting: Sitting, error: Exception | None) -> None:
        with self.changing():
            if sitting is self.sitting:
                sitting.steps = max(0, sitting.steps - 1)
                self._animate = True
                sitting.catch_up()
                if error:
                    sitting.pause()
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
            if not self.closed and self.sitting.play(view, moves):
                self._animate, self.alarm = True, None

    def refuse(self, reason: str, rule: str) -> None:
        with self.changing():
            self.sitting.say(notices.refused(reason, rule))

    async def wait(self, seconds: float) -> None:
        await self.stage.wait(seconds, self.speed)

    def hand_to(self, seat: int | None) -> None:
        with self.changing():
            self.sitting.hand_to(seat)

    def open_moves(self) -> tuple[Move, ...]:
        sitting = self.sitting
        is_open = sitting.moderated and sitting.person_to_move is not None
        return sitting.line.now.moves() if is_open else ()
