"""The session: one match on a table, what is being looked at, and all that can be done to it.

A beat is one player's move, with all of chance's moves that follow it. A table shows whole beats.
"""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from types import EllipsisType
from typing import TYPE_CHECKING, Any

from tabletop.art.lettering import short_names
from tabletop.core import CHANCE, TRUTH, Advice, IllegalMove, Match, Move, State, View
from tabletop.core.seats import Names
from tabletop.files.autosave import Unfinished
from tabletop.table import notices
from tabletop.table.bot_driver import BotMoves
from tabletop.table.kept_lines import LineNumbers
from tabletop.table.notices import Notice
from tabletop.table.pane import Label
from tabletop.table.viewer import Seat, Viewer, key_of
from tabletop.table.work import Work

if TYPE_CHECKING:
    from tabletop.lab.reviewing.reviews import Moment
    from tabletop.table.debriefing import Debriefing
    from tabletop.table.panels import Panel


def checked_run(
    state: State[Any], moves: Sequence[Move | str], movers: Sequence[Seat], seat: Seat
) -> list[Move]:
    """Return `moves` as legal moves, cut off where none of `movers` is to move any more.

    Raises `IllegalMove`, worded from `seat`'s view.
    """
    run = []
    for text in moves:
        if state.to_move not in movers:
            break
        move = state.game.legal_move(str(text), state.moves())
        if move is None:
            raise state.view(seat).refusal(text)
        run.append(move)
        state = state.play(move)
    return run


class Session:
    """One match on a table, and how it is being looked at. Only its own methods change it.

    Attributes:
        past: The number of moves that the timeline was drawn back to, or None for the present.
        steps: How many beats have been asked for while paused.
        patience: How many times the usual limit a bot may think for.
        dice: Is a person making chance's moves?
        undone: The numbers of moves at which a move was taken back.
        runs: The states from which one click's run of moves went on, by number of moves.
        why: The number of the rule that a Why? has opened.
        clicked, asked_by: The keys of the control that was last used, and that raised the question.
        panel: The panel that is open, if any.
        is_setting_up: Has the set-up editor taken the table? The game waits meanwhile.
        was_asked_for: Did somebody set this game up or open it here? Then it is worth resuming.
        offers: The saves that are being offered in place of this game.
        first: The number of moves that cannot be undone.
    """

    is_worth_saving = True
    first = 0

    def __init__(
        self, match: Match[Any], seat: Seat | EllipsisType, moderated: bool, paused: bool
    ) -> None:
        self.match, self.moderated, self.paused = match, moderated, paused
        people = () if moderated else match.people
        if seat is ...:
            self.viewer = Viewer(match, people[0] if len(people) == 1 else None, len(people) > 1)
        else:
            self.viewer = Viewer(match, seat, passed_round=False)
        self.past: int | None = None
        self.dice = self.saw_dice = self.was_asked_for = False
        self.tools_are_out = not match.people
        self.offers: list[Unfinished] = []
        self.line_numbers = LineNumbers()
        self.line_numbers.update(match)
        self.clicked = self.asked_by = ""
        self.steps, self.patience = 0, 1
        self.undone: set[int] = set()
        self.runs: dict[int, State[Any]] = {}
        self.notice: Notice | None = None
        self.why: str | None = None
        self.panel: Panel | None = None
        self.is_setting_up = False
        self._debriefing: Debriefing | None = None
        self._awaited: Work[Any] | None = None
        self._choosing: tuple[str, str] | None = None
        self._known = match.state, match.undo_point()
        self._undo_point_at_first = match.undo_point()
        self._looked_back_at = match.state
        self._played_to: State[Any] | None = None
        self._view: tuple[State[Any], View] | None = None
        self._mind_curtain()

    # What is on show

    @property
    def at(self) -> int:
        """The number of moves that led to the moment on show."""
        return self.match.length if self.past is None else self.past

    @property
    def state(self) -> State[Any]:
        return self.match.state_at(self.at)

    @property
    def view(self) -> View:
        state, seat = self.state, self.viewer.seat
        if not self._view or self._view[0] is not state or self._view[1].seat != seat:
            self._view = state, state.view(seat)
        return self._view[1]

    @property
    def views(self) -> list[tuple[str, View]]:
        """The view on show and any beside it, each under its heading."""
        seats = self.viewer.seat, *self.viewer.beside
        return [(f"As {self.viewer.name(seat)}", self.state.view(seat)) for seat in seats]

    def briefly(self, tell: Callable[[Names], str], max_letters: int) -> str:
        """Return a sentence, with the players' names cut short if it would be too long."""
        sentence = tell(self.match.names)
        return (
            sentence if len(sentence) <= max_letters else tell(short_names(self.match.names, 7, 1))
        )

    @property
    def headline(self) -> str:
        return self.briefly(self.view.prompt, 110)

    @property
    def over(self) -> bool:
        return self.match.state.to_move is None

    @property
    def person_to_move(self) -> int | None:
        seat = self.match.state.to_move
        return seat if seat in self.match.people else None

    @property
    def my_move(self) -> bool:
        """Is the present on show, as the person to move sees it?"""
        seat = self.person_to_move
        return self.past is None and seat is not None and seat == self.viewer.seat

    @property
    def live(self) -> bool:
        """May the pane take clicks?"""
        if self.moderated:
            at_home = self.viewer.seat == self.viewer.own and self.viewer.curtain is None
            return self.past is None and at_home
        return self.my_move

    @property
    def waits_for_nobody(self) -> bool:
        """Is it for a bot to move, or for chance with nobody being the dice?"""
        seat = self.match.state.to_move
        return seat in self.match.bots or (seat is CHANCE and not self.dice)

    @property
    def goes_on(self) -> bool:
        """Should a bot or chance move now, with no pause, question or look back to hold it?"""
        held = self.past is not None or (self.notice and self.notice.kind == "question")
        is_due = self.steps > 0 or not self.paused
        return self.waits_for_nobody and is_due and not held and not self.is_setting_up

    @property
    def just_played(self) -> bool:
        """Is this a beat that the table itself has just made? Only those are acted out."""
        return self.state is self._played_to

    @property
    def was_played(self) -> bool:
        """Has anybody played this game? The moves that a cell laid it out with do not count."""
        point = self.match.undo_point()
        has_moved = point is not None and (self.was_asked_for or point != self._undo_point_at_first)
        return has_moved or bool(self.match.lines)

    @property
    def labels(self) -> Mapping[Move, Label]:
        """What a hint, or an open moment of a review, writes on the board."""
        if (it := self.debriefing) and (it.at, it.seat) == (self.at, self.viewer.seat):
            return it.labels
        return self.notice.labels if self.notice else {}

    @property
    def work(self) -> Work[Any] | None:
        """The hint or the review that is being waited for."""
        work = self._awaited or (self.debriefing.work if self.debriefing else None)
        return work if work and not work.is_done else None

    def memo(self) -> dict[str, Any]:
        """Return how this table is set, as JSON for a save or a share code."""
        return {}

    def marks(self) -> dict[str, Any]:
        """Return whose secrets have been shown, as JSON, so that a reload keeps the mark."""
        seen = {"seen": [key_of(seat) for seat in self.viewer.seen], "saw_dice": self.saw_dice}
        return {key: value for key, value in seen.items() if value}

    def mark_asked_for(self) -> None:
        self.was_asked_for = True

    def recall(self, memo: Mapping[str, Any]) -> None:
        """Pause and mark the table as a save says. `memo` is from a file, so may hold anything."""
        self.was_asked_for = True
        self.paused |= memo.get("paused") is True
        self.saw_dice = memo.get("saw_dice") is True
        for seat in TRUTH, *range(self.match.game.players):
            if isinstance(memo.get("seen"), list) and key_of(seat) in memo["seen"]:
                self.viewer.mark(seat)

    def catch_up(self) -> None:
        """Drop whatever the match's latest moves have put out of date."""
        match, (state, undo_point) = self.match, self._known
        if match.state is state:
            return
        self._known = match.state, match.undo_point()
        if self.past is not None and (
            self.past >= match.length or self.state is not self._looked_back_at
        ):
            self.past = None
        self.undone = {length for length in self.undone if length <= match.length}
        self.runs = {n: state for n, state in self.runs.items() if n < match.length}
        somebody_moved = match.undo_point() != undo_point
        self.offers = [] if somebody_moved else self.offers
        self.line_numbers.update(match)
        is_passing = self.notice and self.notice.kind in ("hint", "refusal")
        if is_passing or (somebody_moved and match.people):
            self.say(None)
        if not self.waits_for_nobody:
            self.steps = 0
        if self.debriefing and not self.debriefing.is_for(match):
            self.panel = None
        self._mind_curtain()

    # Panels and tools

    def show_panel(self, panel: "Panel | None") -> None:
        self.panel = panel
        if panel and panel.is_for_the_end:
            self._begin_debriefing()

    def show_tools(self, are_out: bool) -> None:
        self.tools_are_out = are_out

    def open_set_up(self) -> None:
        self.panel, self.is_setting_up = None, True

    def leave_set_up(self) -> None:
        self.is_setting_up = False

    def tidy_away(self) -> None:
        """Shut whatever is open or is being said, before the game is set aside."""
        self.panel, self.is_setting_up, self.offers = None, False, []
        self.say(None)

    # The reviews of a finished game

    @property
    def debriefing(self) -> "Debriefing | None":
        """The reviews, while their panel is open."""
        return self._debriefing if self.panel and self.panel.is_for_the_end else None

    def _begin_debriefing(self) -> None:
        from tabletop.table.debriefing import Debriefing  # the lab, which no game waits for

        if not (self._debriefing and self._debriefing.is_for(self.match)):
            seats = self.viewer.own, *self.match.people, 0
            seat = next(seat for seat in seats if seat is not None and seat is not TRUTH)
            self._debriefing = Debriefing(self.match, seat)
        self._debriefing.open(None)

    def review(self, seat: int) -> None:
        if self.debriefing:
            self.debriefing.choose(seat)

    def open_moment(self, moment: "Moment | None") -> None:
        """Show a moment of the review as its seat saw it or, with None, the whole game again."""
        if debriefing := self.debriefing:
            debriefing.open(moment)
            at = self.match.length if debriefing.at is None else debriefing.at
            self.scrub(bisect_left(self.stops, at))
            self.go_home()
            if moment:
                self.look(debriefing.seat)

    def show_the_truth(self) -> None:
        self.panel = None
        self.look(TRUTH)

    # Talking

    def note_click(self, key: str) -> None:
        """Remember which control is being used, so that a question can be put beside it."""
        self.clicked = key

    def offer(self, saves: list[Unfinished]) -> None:
        self.offers = saves

    def say(self, notice: Notice | None) -> None:
        """Show a notice in place of the last one, or none."""
        self.notice, self._choosing, self._awaited = notice, None, None

    def wait_for(self, work: Work[Any], words: str) -> None:
        """Begin some work, and say these words until it says its own. Any other notice ends it."""
        self.say(Notice("hint", words))
        self._awaited = work
        work.advance()

    def ask(
        self,
        question: str,
        yes: str,
        then: Callable[[], object],
        choosing: tuple[str, str] | None = None,
    ) -> None:
        """Ask a question, and call `then` if the button labelled `yes` is pressed.

        `choosing` names the drop-down list and the entry that led to the question.
        """

        def agree() -> None:
            self.say(None)
            then()

        self.say(Notice("question", question, None, ((yes, agree), ("Cancel", self.hush))))
        self._choosing, self.asked_by = choosing, self.clicked

    def choosing(self, list_name: str) -> str | None:
        """Return the entry of a list that is being asked about. The list stays on it meanwhile."""
        return self._choosing[1] if self._choosing and self._choosing[0] == list_name else None

    def hush(self) -> None:
        self.say(None)

    def toggle_why(self, rule: str) -> None:
        self.why = None if self.why == rule else rule

    # Moving

    def _end_beat(self) -> None:
        if not self.dice:
            self.match.roll()
        self._played_to = self.match.state
        self.catch_up()

    def pause(self) -> None:
        self.paused, self.steps = True, 0

    def resume(self) -> None:
        self.paused, self.past = False, None

    def step(self) -> None:
        self.paused, self.past = True, None
        if self.waits_for_nobody:
            self.steps += 1

    def give_bots_longer(self) -> None:
        self.patience *= 6
        self.resume()

    def play_for_bots(self, moves: Callable[[], BotMoves]) -> None:
        """Play the next beat: the bots' moves, then chance's. An error pauses, and is raised."""
        try:
            self._play_beat(*moves().values())
        except Exception:  # it would be raised again, for ever
            self.pause()
            raise

    def _play_beat(self, *moves: tuple[Move, Advice | None]) -> None:
        for move, reason in moves:
            self.match.apply(move, reason)
        self.steps = max(0, self.steps - 1)
        self._end_beat()

    def play(self, view: View, moves: Sequence[Move | str]) -> bool:
        """Make a person's moves if `view` is still the live one. Returns whether any were made."""
        if not self.live or self.person_to_move is None or view != self.view:
            return False
        try:
            movers = self.match.people if self.moderated else (view.seat,)
            run = checked_run(self.match.state, moves, movers, view.seat)
        except IllegalMove as refusal:
            self.say(notices.illegal(refusal))
            return False
        for index, move in enumerate(run):
            if index:
                self.runs[self.match.length] = self.match.state
            self.match.apply(move)
        self.say(None)
        self.why = None
        self._end_beat()
        return bool(run)

    def stand_in(self) -> None:
        """Let the default bot make the move that another bot failed to."""
        if self.match.state.to_move in self.match.bots:
            self._play_beat((self.match.hint().move, None))
        self.paused = not self.match.people

    def play_for_chance(self, move: str | None = None) -> None:
        """Make one move for a person who is being the dice: the one picked, or else a roll."""
        if move is None:
            self.match.step()
        else:
            self.match.apply(move)

    # Going back

    def undo(self, is_mid_click: Callable[[View], bool]) -> None:
        """Take back the last click's moves. If anything was revealed since, ask to rewind."""
        match, point = self.match, self.match.undo_point()
        if point is None:
            return
        state = match.state_at(point)
        while self.runs.get(point) is state or is_mid_click(state.view(None)):
            point -= 1
            state = match.state_at(point)
        what = self._first_event_since(point)
        # Whether somebody else has learnt anything since their move is their secret.
        plays_all = self.moderated or self.viewer.hides_nothing or not match.people
        mine = state.to_move == self.viewer.seat or plays_all
        if not (mine and match.can_undo()):
            since = "Something has been revealed since" if mine else "That was not your move"
            words = f"Go back to before {what} {since}, so this is a rewind. The log will say so."
            self.ask(words, "Rewind", lambda: self.rewind(min(point, match.length)))
        elif self.moderated:  # the script may have gone on a long way since that move
            self.ask(
                f"Go back to before {what}", "Take it back", lambda: self._take_back(point, what)
            )
        else:
            self._take_back(point, what)

    def _first_event_since(self, length: int) -> str:
        seat, match = self.viewer.seat, self.match
        since = match.state.view(seat).log.since(len(match.state_at(length).view(seat).log))
        return f"“{since[0].tell(match.names)}”" if since else "the last move."

    def _take_back(self, length: int, what: str) -> None:
        while self.match.length > length:
            self.match.undo()
        self.undone.add(length)
        self._went_back()
        self.say(Notice("hint", f"Taken back: {what}"))

    def rewind(self, length: int) -> None:
        """Go back to the state after so many moves, and keep the line that is left."""
        self.match.rewind(length)
        self._went_back()

    def play_on_from_here(self) -> None:
        """Make the moment that the timeline shows the present. The line that is left is kept."""
        match, viewer = self.match, self.viewer
        finished = match.history if self.over else None
        # Where nobody holds the screen, a review's seat is played from its own view.
        stays = self.debriefing and viewer.own is None and viewer.seat in match.people
        self.rewind(self.at)
        if match.people and (not stays or viewer.passed_round or self.moderated):
            viewer.go_home()
        if finished in match.lines:
            back = "Back to it", lambda: self.switch_line(match.lines.index(finished))
            words = "The finished game is kept, among the lines in the teacher's tools."
            self.say(Notice("note", words, None, (back, ("OK", self.hush))))

    def switch_line(self, index: int) -> None:
        self.match.switch_line(index)
        self._went_back()

    def _went_back(self) -> None:
        self.past = self.why = None
        self.paused = self.paused or not self.match.people
        self.say(None)
        self.catch_up()

    # Looking

    @property
    def stops(self) -> Sequence[int]:
        """The numbers of moves at which the timeline can rest."""
        return range(self.match.length + 1) if self.dice else self.match.beats

    @property
    def stop(self) -> int:
        """The index in `stops` of the moment on show."""
        return bisect_left(self.stops, self.at)

    def beat_of(self, length: int) -> int:
        """Return the index of the first beat that ends at or after this many moves."""
        return bisect_left(self.match.beats, length)

    def scrub(self, stop: int) -> None:
        """Move the timeline to one of its `stops`, by index. The match is not changed."""
        length = self.stops[max(0, min(stop, len(self.stops) - 1))]
        self.past = None if length == self.match.length else length
        self._looked_back_at, self._played_to = self.state, None
        self.say(None)

    @property
    def can_go_on(self) -> bool:
        return self.past is not None or self.waits_for_nobody

    def go_on(self) -> None:
        """Go one move on along the timeline or, at its end, let a waiting bot move."""
        if self.past is not None:
            self.scrub(self.stop + 1)
        elif self.waits_for_nobody:
            self.step()

    def look(self, seat: Seat, beside: bool = False) -> None:
        """Show a seat's view: in place of the present one, or `beside` it."""
        self.say(None)
        self.why = None
        self.viewer.look(seat, beside)
        if beside and self.panel and not self.panel.shows_both_views:
            self.panel = None  # it would lie where the second view goes

    def drop_second_view(self) -> None:
        self.viewer.beside = ()

    def go_home(self) -> None:
        """Show the view of whoever holds the screen, and no other."""
        self.viewer.go_home()
        self.drop_second_view()

    def mark_seen(self, seat: Seat) -> None:
        """Note that this seat's secrets have been on show."""
        self.viewer.mark(seat)

    def be_the_dice(self) -> None:
        self.dice = self.saw_dice = True

    def give_up_the_dice(self) -> None:
        self.dice = False
        self.scrub(self.beat_of(self.at))

    # Passing the screen round

    def hand_to(self, seat: int | None) -> None:
        """Lower the curtain until a seat takes the screen. None shows the audience's view."""
        self.viewer.lower_curtain(seat)
        self.past = self.why = None
        self.say(None)

    def hand_back(self) -> None:
        """Lower the curtain on a game that was set aside, as the screen may have changed hands."""
        if self.viewer.passed_round or self.moderated:
            self.hand_to(self.viewer.curtain if self.viewer.own is None else self.viewer.own)

    def raise_curtain(self) -> None:
        self.viewer.raise_curtain()

    def _mind_curtain(self) -> None:
        """Address the curtain to the person to move, if nobody holds the screen."""
        if self.viewer.passed_round and self.viewer.own is None:
            self.viewer.curtain = self.person_to_move
