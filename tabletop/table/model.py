"""The table's model: the game on it, the games set aside, the settings and the last error.

The layout draws it and the handlers change it. It knows nothing of the controller or the display.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from types import EllipsisType
from typing import Any

from tabletop import files
from tabletop.core import BotError, Demo, Match, Move, View
from tabletop.files.autosave import Unfinished
from tabletop.table import notices
from tabletop.table.autosave import NO_CODE, Autosave, reopen, share_code
from tabletop.table.bot_driver import OutOfTime
from tabletop.table.coach import Coach
from tabletop.table.moment import Moment, MomentSession
from tabletop.table.notices import Action, Notice
from tabletop.table.open_session import DemoSession, OpenSession, open_session
from tabletop.table.play_area import PlayArea
from tabletop.table.session import Session
from tabletop.table.setting_up.draft import SetupDraft
from tabletop.table.viewer import Seat

MAX_ERRORS = 20


class TableModel:
    """All that a table remembers. It is also the `Host` of its panes.

    Attributes:
        session, area: The game that is on the table, and its pane.
        set_aside: The games that gave way to a demonstration or a staged position, oldest first.
        draft: The position that was last being set up.
        alarm: The error that is on show.
        codes: The share code of what is on show, and of the whole game if that is more.
        downloads: The name and the text of each file that has yet to be sent to the page.
        way_back: A button for the bar, which leads to whatever the table was opened from.
        next_game: A button in place of Play again, if this table does not start the next game.
    """

    session: Session
    area: PlayArea
    way_back: Action | None = None
    next_game: Action | None = None

    def __init__(
        self,
        match: Match[Any],
        seat: Seat | EllipsisType = ...,
        *,
        speed: float = 1.0,
        paused: bool | None = None,
        autosave: bool = True,
        coach: bool = True,
    ) -> None:
        self.autosave, self.speed, self.coaching = Autosave(autosave), speed, coach
        self.shape = "wide"
        self.set_aside: dict[Session, PlayArea] = {}
        self.draft: SetupDraft | None = None
        self.errors: list[Exception] = []
        self.alarm: Notice | None = None
        self.codes: dict[str, str] = {}
        self.downloads: list[tuple[str, str]] = []
        self._coaches: dict[tuple[str, int], Coach] = defaultdict(Coach)
        self._coded: object = None  # what `codes` were made of
        self.set_table(match, seat, paused)

    @property
    def match(self) -> Match[Any]:
        return self.session.match

    def set_speed(self, speed: float) -> None:
        self.speed = speed

    def set_shape(self, shape: str) -> None:
        self.shape = shape

    def set_coaching(self, wanted: bool) -> None:
        self.coaching = wanted

    # Which game is on the table

    def set_table(
        self, match: Match[Any], seat: Seat | EllipsisType = ..., paused: bool | None = None
    ) -> None:
        """Put a match on the table as it stands, in place of the one that was there."""
        area = PlayArea(match, self)
        paused = not match.people if paused is None else paused
        self._put(Session(match, seat, area.pane.moderates, paused), area)

    def _put(self, session: Session, area: PlayArea | None = None) -> None:
        self.area = area or PlayArea(session.match, self, may_moderate=False)
        self.session, self.alarm = session, None

    def start(self, match: Match[Any], hides_nothing: bool = False) -> None:
        """Deal a new match. The bots' first moves are left to be shown at the table's pace."""
        match.roll()
        if hides_nothing:
            self._put(OpenSession(match))
        else:
            self.set_table(match)
        self.session.mark_asked_for()

    def resume(self, match: Match[Any], memo: Mapping[str, Any], *notes: str) -> None:
        """Go on with a game from a save or a code, with the table set as its `memo` says."""
        if session := open_session(match, memo):
            self._put(session)
        else:
            self.set_table(match)
        self.area.pane.recall(memo)
        self.session.recall(memo)
        self.session.say(Notice("note", " ".join(notes)))

    def resume_saved(self, saved: Unfinished) -> None:
        """Go on with an autosave, or say why it cannot be opened."""
        try:
            found = reopen(saved, self.match)
        except (files.LoadError, OSError) as error:
            self.session.offer([])
            self.session.say(Notice("refusal", f"Not opened. {error}"))
            return
        self.resume(found.match, found.table, "The game is back where it stood.", *found.notes)

    def begin_moment(self, moment: Moment, attempt: int = 0) -> None:
        self._put(MomentSession(moment, attempt))

    def demonstrate(self, demo: Demo) -> None:
        """Set the game aside, and put a demonstration in its place."""
        self.put_aside()
        self._put(DemoSession(demo))
        self.session.show_tools(self.shape == "wide")  # See it as is then one click away

    def play_staged(self, match: Match[Any], hides_nothing: bool) -> None:
        """Set the game aside, and start one from a position that has been set up."""
        was_kept = self.put_aside()
        self.start(match, hides_nothing)
        if was_kept:
            self.session.say(Notice("note", "The game that was here is set aside, under Demos."))

    def put_aside(self) -> bool:
        """Keep the game for `go_back_to`. Returns False for a demonstration, which is not kept."""
        if isinstance(self.session, DemoSession):
            return False
        self.session.tidy_away()
        self.area.cut_short()
        self.set_aside[self.session] = self.area
        return True

    def go_back_to(self, session: Session) -> None:
        """Swap the game on the table for one that was set aside."""
        area = self.set_aside.pop(session)
        self.put_aside()
        session.hand_back()
        self._put(session, area)

    def edit_set_up(self, draft: SetupDraft) -> None:
        """Give the whole table to the set-up editor. The game waits meanwhile."""
        self.draft = draft
        self.session.open_set_up()

    # Errors

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Catch any error in the block, and show it on the table."""
        try:
            yield
        except Exception as error:
            self.errors[:] = [*self.errors, error][-MAX_ERRORS:]
            actions = [("Dismiss", self.dismiss_alarm)]
            if isinstance(error, BotError):
                actions.insert(0, ("Let the default bot move", self._stand_in))
            if isinstance(error, OutOfTime):
                actions.insert(1, ("Give it longer", self._give_longer))
            self.alarm = notices.failed(error, *actions)

    def dismiss_alarm(self) -> None:
        self.alarm = None

    def _stand_in(self) -> None:
        self.alarm = None
        self.session.stand_in()

    def _give_longer(self) -> None:
        self.alarm = None
        self.session.give_bots_longer()

    # Before and after each frame

    @property
    def coach(self) -> Coach | None:
        """The coach of the person who holds the screen, or None if no tips are due."""
        session, viewer = self.session, self.session.viewer
        is_playing = session.past is None and not session.over and not session.moderated
        is_own_seat = viewer.seat == viewer.own and viewer.seat in self.match.people
        if self.coaching and is_playing and is_own_seat and not viewer.hides_nothing:
            return self._coaches[self.match.game.name, viewer.seat or 0]
        return None

    def update_pane(self, may_animate: bool) -> None:
        """Give the pane and the coach the view that is now on show."""
        self.area.show(self.session, may_animate)
        if (coach := self.coach) and not self.area.animating:
            pane, view = self.area.pane, self.session.view
            coach.meet(view, pane.topics(view, view.log.since(coach.events_known(view))), pane.tips)

    @property
    def memo(self) -> dict[str, Any]:
        """What a save of the game on this table keeps beyond its moves, as JSON."""
        return self.session.memo() | self.area.pane.memo()

    def save(self) -> None:
        """Autosave the game and the set-up. A failure to write shows in `not_saved`."""
        session = self.session
        if session.is_worth_saving:
            wanted = {"wanted": True} if session.was_asked_for else {}
            played = session.was_played or self.area.pane.is_in_use
            self.autosave.keep(self.match, wanted | session.marks() | self.memo, played)
        if self.draft:
            self.autosave.keep_draft(self.draft)

    @property
    def not_saved(self) -> str | None:
        """The warning to show while saving fails."""
        trouble = self.autosave.trouble
        if trouble is None:
            return None
        has_code = not self.codes.get("code", NO_CODE).startswith(NO_CODE)
        if has_code and self.session.is_worth_saving and not self.session.is_setting_up:
            return f"Not saved. {trouble} The share code under Save is up to date."
        return f"Not saved. {trouble}"

    def update_codes(self) -> bool:
        """Bring `codes` up to date, and return whether they had to be made again."""
        session, match, memo = self.session, self.match, self.memo
        shown = memo if session.past is None else session.memo()
        # Or a bot or chance would move before anybody had seen the position.
        is_held = session.past is not None or session.paused or session.dice
        if is_held and match.people and session.state.to_move not in (None, *match.people):
            shown = shown | {"paused": True}
        now = session, id(match.state), match.state, session.at, shown
        if self._coded == now:
            return False
        self._coded = now
        self.codes = {"code": share_code(match, session.at, shown)}
        if session.past is not None:
            self.codes["whole"] = share_code(match, memo=memo)
        return True

    # What a pane may ask for: see `Host`

    @property
    def bot_seats(self) -> Sequence[int]:
        return tuple(self.match.bots)

    @property
    def audience(self) -> View:
        view: View = self.session.state.view(None)
        return view

    def play(self, view: View, *moves: Move | str) -> None:
        if self.session.play(view, moves):
            self.alarm = None

    def refuse(self, reason: str, rule: str) -> None:
        self.session.say(notices.refused(reason, rule))

    def hand_to(self, seat: int | None) -> None:
        self.session.hand_to(seat)

    def open_moves(self) -> tuple[Move, ...]:
        is_open = self.session.moderated and self.session.person_to_move is not None
        return self.match.state.moves() if is_open else ()
