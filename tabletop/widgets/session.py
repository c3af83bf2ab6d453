"""One match at one table: what is being looked at, and all that the controls can do to it."""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from types import EllipsisType
from typing import Any

from tabletop.art.lettering import short_names
from tabletop.core import CHANCE, TRUTH, Advice, IllegalMove, Match, Move, State, View
from tabletop.core.seats import Names
from tabletop.files.autosave import Unfinished
from tabletop.widgets import notices
from tabletop.widgets.kept_lines import LineNumbers
from tabletop.widgets.notices import Notice
from tabletop.widgets.viewer import Seat, Viewer, key_of

SET_UP = "Set up"
"""The tab that takes the whole table. The game waits while it is open."""


def checked_run(
    state: State[Any], moves: Sequence[Move | str], movers: Sequence[Seat], seat: Seat
) -> list[Move]:
    """As much of a run as `movers` are to make. Raises `IllegalMove`, from `seat`'s view."""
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
    """The table's state, with no HTML in it. Handlers change it, and then it is drawn.

    Attributes:
        past: The number of moves that the timeline was drawn back to, or None for the present.
        steps: How many beats have been asked for while paused.
        undone: The numbers of moves at which a move was taken back.
        runs: The states from which one click's run of moves went on, by number of moves.
        why: The number of the rule that a Why? has opened.
        clicked, asked_by: The keys of the control that was last used, and that raised the question.
        tab: The panel that is open, if any.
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
        self.steps = 0
        self.undone: set[int] = set()
        self.runs: dict[int, State[Any]] = {}
        self.notice: Notice | None = None
        self.why: str | None = None
        self.tab: str | None = None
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

    def briefly(self, tell: Callable[[Names], str], most: int) -> str:
        """A sentence, with the players' names cut short if it would pass so many letters."""
        sentence = tell(self.match.names)
        return sentence if len(sentence) <= most else tell(short_names(self.match.names, 7, 1))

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
        held = self.past is not None or (self.notice and self.notice.kind == "question")
        is_due = self.steps > 0 or not self.paused
        return self.waits_for_nobody and is_due and not held and self.tab != SET_UP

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

    def memo(self) -> dict[str, Any]:
        """How this table is set, as JSON for a save or a share code."""
        return {}

    def marks(self) -> dict[str, Any]:
        """The secrets that have been shown, as JSON, so that a reload does not clear the mark."""
        seen = {"seen": [key_of(seat) for seat in self.viewer.seen], "saw_dice": self.saw_dice}
        return {key: value for key, value in seen.items() if value}

    def recall_marks(self, memo: Mapping[str, Any]) -> None:
        """Mark the table as `marks` said. `memo` comes from a file, so it may be anything."""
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
        self._mind_curtain()

    # Talking

    def say(self, notice: Notice | None) -> None:
        self.notice, self._choosing = notice, None

    def ask(
        self,
        question: str,
        yes: str,
        then: Callable[[], object],
        choosing: tuple[str, str] | None = None,
    ) -> None:
        """Ask before doing something. `choosing` names the list and the entry that led here."""

        def agree() -> None:
            self.say(None)
            then()

        self.say(Notice("question", question, None, ((yes, agree), ("Cancel", self.hush))))
        self._choosing, self.asked_by = choosing, self.clicked

    def choosing(self, list_name: str) -> str | None:
        """The entry that a list stays on while it is asked about, so arrow keys can go past it."""
        return self._choosing[1] if self._choosing and self._choosing[0] == list_name else None

    def hush(self) -> None:
        self.say(None)

    def toggle_why(self, rule: str) -> None:
        self.why = None if self.why == rule else rule

    # Moving

    def _end_beat(self) -> None:
        while self.match.state.to_move is CHANCE and not self.dice:
            self.match.step()
        self._played_to = self.match.state
        self.catch_up()

    def pause(self) -> None:
        self.paused, self.steps = True, 0

    def resume(self) -> None:
        self.paused, self.past = False, None

    def step(self) -> None:
        self.paused, self.past = True, None
        self.steps += self.waits_for_nobody

    def play_for_bot(self, move: Move, reason: Advice | None = None) -> None:
        self.match.apply(move, reason)
        self.steps = max(0, self.steps - 1)
        self._end_beat()

    def play(self, view: View, moves: Sequence[Move | str]) -> bool:
        """Make a person's moves, if `view` is still the live one. Says whether any were made."""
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
            self.play_for_bot(self.match.hint().move)
        self.paused = not self.match.people

    # Looking

    @property
    def stops(self) -> Sequence[int]:
        """The numbers of moves at which the timeline can rest."""
        return range(self.match.length + 1) if self.dice else self.match.beats

    @property
    def stop(self) -> int:
        return bisect_left(self.stops, self.at)

    def beat_of(self, length: int) -> int:
        """The index of the first beat that ends at or after this many moves."""
        return bisect_left(self.match.beats, length)

    def scrub(self, stop: int) -> None:
        length = self.stops[max(0, min(stop, len(self.stops) - 1))]
        self.past = None if length == self.match.length else length
        self._looked_back_at, self._played_to = self.state, None
        self.say(None)

    @property
    def can_go_on(self) -> bool:
        return self.past is not None or self.waits_for_nobody

    def go_on(self) -> None:
        """One move on: along the timeline, or at its end a waiting bot's."""
        if self.past is not None:
            self.scrub(self.stop + 1)
        elif self.waits_for_nobody:
            self.step()

    def look(self, seat: Seat, beside: bool = False) -> None:
        self.say(None)
        self.why = None
        self.viewer.look(seat, beside)
        if beside and self.tab != "Beliefs":  # a panel would lie where the second view goes
            self.tab = None

    def be_the_dice(self) -> None:
        self.dice = self.saw_dice = True

    def hand_to(self, seat: int | None) -> None:
        self.viewer.lower_curtain(seat)
        self.past = self.why = None
        self.say(None)

    def _mind_curtain(self) -> None:
        """With the screen in nobody's hands, the curtain waits for the person to move."""
        if self.viewer.passed_round and self.viewer.own is None:
            self.viewer.curtain = self.person_to_move
