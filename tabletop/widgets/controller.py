"""Runs a table. Every click, timer and move from a cell goes through `act`, and ends in a frame."""

import math
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from types import EllipsisType
from typing import Any

from tabletop import files
from tabletop.core import CHANCE, BotError, Match, Move, View
from tabletop.core.markup import Html
from tabletop.files.autosave import Unfinished
from tabletop.widgets import notices
from tabletop.widgets.autosave import NO_CODE, Autosave, reopen, share_code
from tabletop.widgets.bot_runner import BotRunner, OutOfTime
from tabletop.widgets.coach import READING_SECONDS, Coach
from tabletop.widgets.notices import Notice
from tabletop.widgets.open_session import open_session
from tabletop.widgets.page import Display, Page, static
from tabletop.widgets.play_area import PlayArea
from tabletop.widgets.scheduler import GLIMPSE, Job, Scheduler
from tabletop.widgets.session import SET_UP, Session
from tabletop.widgets.setting_up.draft import SetupDraft
from tabletop.widgets.viewer import Seat

MOST_ERRORS = 20


class Controller:
    """Ties a match to a display, and is the `Host` of its panes.

    Args:
        layout: Makes the function that draws this table.

    Attributes:
        alarm: The error that is on show.
        set_aside: The games that gave way to a demonstration or a staged position, oldest first.
        draft: The position that was last being set up.
        codes: The share code of what is on show, and of the whole game if that is more.
        way_back: A button for the bar, to whatever the table was opened from.
        next_game: The way on from a finished game, if the next is not this table's to start.
    """

    session: Session
    area: PlayArea
    way_back: notices.Action | None = None
    next_game: notices.Action | None = None
    _bots: BotRunner

    def __init__(
        self,
        layout: Callable[["Controller"], Callable[[], Html]],
        display: Display,
        scheduler: Scheduler,
        speed: float,
        autosave: bool,
        coaching: bool,
    ) -> None:
        self.page, self.autosave, self.speed = Page(display), Autosave(autosave), speed
        self.errors: list[Exception] = []
        self.alarm: Notice | None = None
        self.set_aside: dict[Session, PlayArea] = {}
        self.draft: SetupDraft | None = None
        self.closed, self.shape = False, "wide"
        self.coaching = coaching
        self._coaches: dict[tuple[str, int], Coach] = defaultdict(Coach)
        self._html, self._scheduler = layout(self), scheduler
        self.codes: dict[str, str] = {}
        self._coded: object = None  # what `codes` were made of
        self._acting = False
        self._drawn: tuple[object, float] = None, 0.0  # the match's state at the last frame; when
        self._leave: Job = lambda: None

    # Which match is on the table

    def set_table(
        self, match: Match[Any], seat: Seat | EllipsisType = ..., paused: bool | None = None
    ) -> None:
        area = PlayArea(match, self)
        paused = not match.people if paused is None else paused
        self.run(Session(match, seat, area.pane.moderates, paused), area)

    def run(self, session: Session, area: PlayArea) -> None:
        self._leave()
        self.session, self.area = session, area
        self._bots = bots = BotRunner(session, self._scheduler)
        self.alarm, unwatch = None, session.match.watch(self._match_changed)
        self._leave = lambda: (unwatch(), bots.stop())  # type: ignore[func-returns-value]

    def start(self, match: Match[Any]) -> None:
        """Deal a new match. The bots' first moves are left to be shown at the table's pace."""
        while match.state.to_move is CHANCE:
            match.step()
        self.set_table(match)
        self.session.was_asked_for = True

    def take_up(self, match: Match[Any], memo: Mapping[str, Any], *notes: str) -> None:
        """Go on with a game from a save or a code, with the table set as its `memo` says."""
        if session := open_session(match, memo):
            self.run(session, PlayArea(match, self, may_moderate=False))
        else:
            self.set_table(match)
        self.area.pane.recall(memo)
        self.session.recall_marks(memo)
        self.session.was_asked_for = True
        self.session.paused |= memo.get("paused") is True
        self.session.say(Notice("note", " ".join(notes)))

    def resume_saved(self, saved: Unfinished) -> None:
        try:
            found = reopen(saved, self.session.match)
        except (files.LoadError, OSError) as error:
            self.session.offers = []
            self.session.say(Notice("refusal", f"Not opened. {error}"))
            return
        self.take_up(found.match, found.table, "The game is back where it stood.", *found.notes)

    def close(self) -> None:
        self.closed = True
        self._leave()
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
            if not self._scheduler.can_wait:
                self._bots.play_at_once()

        self.act(change if self._acting else change_and_answer)

    def receive(self, message: Mapping[str, Any]) -> None:
        """Take a click from the page, or word of its shape."""
        with self.session.match.lock:
            self.catch_up()
            if "shape" in message:
                self.act(lambda: setattr(self, "shape", message["shape"]))
            elif handler := self.page.meaning(message):
                self.session.clicked = message["act"]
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
            if isinstance(error, OutOfTime):
                actions.insert(1, ("Give it longer", self._give_longer))
            self.alarm = notices.failed(error, *actions)

    def _dismiss(self) -> None:
        self.alarm = None

    def _stand_in(self) -> None:
        self.alarm = None
        self.session.stand_in()

    def _give_longer(self) -> None:
        self.alarm = None
        self._bots.seconds *= 6
        self.session.resume()

    @property
    def coach(self) -> Coach | None:
        """That of the person who holds the screen, while they are playing."""
        session, seat = self.session, self.session.viewer.seat
        playing = session.past is None and not session.over and not session.moderated
        if (
            self.coaching
            and playing
            and not session.viewer.hides_nothing
            and seat == session.viewer.own
            and seat in session.match.people
        ):
            return self._coaches[session.match.game.name, seat or 0]
        return None

    def _draw(self) -> None:
        """The frame first, as that is what a click is waiting for."""
        session, match, trouble = self.session, self.session.match, self.not_saved
        session.catch_up()
        with self.reporting():
            self.area.show(session, self._scheduler.can_wait and math.isfinite(self.speed))
            if (coach := self.coach) and not self.area.animating:
                pane, view = self.area.pane, session.view
                coach.meet(
                    view, pane.topics(view, view.log.since(coach.events_known(view))), pane.tips
                )
        alarm = self._show()
        with self.reporting():
            self._keep()
        with self.reporting():
            self._tell_codes()
        if (trouble, alarm) != (self.not_saved, self.alarm):
            self._show()
        self._drawn = match.state, time.monotonic()

    @property
    def memo(self) -> dict[str, Any]:
        """What a save of the game on this table keeps beyond its moves, as JSON."""
        return self.session.memo() | self.area.pane.memo()

    @property
    def not_saved(self) -> str | None:
        """The warning to show while saving fails."""
        trouble = self.autosave.trouble
        if trouble is None:
            return None
        has_code = not self.codes.get("code", NO_CODE).startswith(NO_CODE)
        if has_code and self.session.is_worth_saving and self.session.tab != SET_UP:
            return f"Not saved. {trouble} The share code under Save is up to date."
        return f"Not saved. {trouble}"

    def _keep(self) -> None:
        session = self.session
        if session.is_worth_saving:
            wanted = {"wanted": True} if session.was_asked_for else {}
            played = session.was_played or self.area.pane.is_in_use
            self.autosave.keep(session.match, wanted | session.marks() | self.memo, played)
        if self.draft:
            self.autosave.keep_draft(self.draft)

    def _tell_codes(self) -> None:
        session, match, memo = self.session, self.session.match, self.memo
        shown = memo if session.past is None else session.memo()
        # Or a bot or chance would move before anybody had seen the position.
        is_held = session.past is not None or session.paused or session.dice
        if is_held and match.people and session.state.to_move not in (None, *match.people):
            shown = shown | {"paused": True}
        if self._coded != (now := (session, id(match.state), match.state, session.at, shown)):
            self._coded = now
            self.codes = {"code": share_code(match, session.at, shown)}
            if session.past is not None:
                self.codes["whole"] = share_code(match, memo=memo)
            self.page.display.tell({**self.codes})

    def _show(self) -> Notice | None:
        """Send a frame. Returns the error that it shows."""
        html, alarm = self._html(), self.alarm
        with self.reporting():
            css = static("table.css") + static("demos.css") + self.area.pane.css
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
        with self.session.match.lock:
            now, jobs = time.monotonic(), [] if self.closed else list(self._jobs())
            due, job = min(jobs, key=lambda each: each[0], default=(now, self.act))
            self._scheduler.call_in(max(due - now, 0) if jobs else None, job)

    def _jobs(self) -> Iterator[tuple[float, Job]]:
        """All that waits to happen, each with its time."""
        session, area, thought = self.session, self.area, self._bots.thought
        if self._behind:
            yield self._drawn[1] + GLIMPSE, self.catch_up
        if (seconds := area.pane.redraw_in) is not None:
            yield time.monotonic() + seconds, self.act
        if area.animating:
            yield area.frame_due(self.speed), lambda: self.act(area.next_frame)
        elif session.goes_on and thought is None:
            yield 0, self._start_bot
        elif session.goes_on and thought and thought.outcome:
            tip = READING_SECONDS if self.coach and self.coach.is_new else 0
            pause = thought.pause + max(tip, area.pane.reading_seconds)
            due = 0 if session.paused else thought.began + pause / self.speed
            yield due, lambda: self.act(self._bots.play, self._is_worth_a_frame)

    def _start_bot(self) -> None:
        with self.session.match.lock:
            self._bots.start(then=self._set_timer)
            self._set_timer()

    def _is_worth_a_frame(self) -> bool:
        in_a_flood = math.isinf(self.speed) and self.session.goes_on
        return not in_a_flood or time.monotonic() > self._drawn[1] + GLIMPSE

    # What a pane may ask for

    @property
    def bot_seats(self) -> Sequence[int]:
        return tuple(self.session.match.bots)

    @property
    def audience(self) -> View:
        view: View = self.session.state.view(None)
        return view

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
