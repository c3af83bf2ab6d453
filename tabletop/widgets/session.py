"""One match at one table: what is being looked at, and all that the controls can do to it."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from tabletop.core import CHANCE, IllegalMove, Match, Move, State, View
from tabletop.core.markup import tag
from tabletop.widgets import notices
from tabletop.widgets.history import History
from tabletop.widgets.notices import Notice
from tabletop.widgets.viewer import Seat, Viewer


class Session:
    """The table's state, with no widget in it. Handlers change it, and then it is drawn.

    Attributes:
        line: The history that is on show. The match may be a beat ahead of it.
        past: The number of moves that the timeline was drawn back to, or None for the present.
        behind: Has something other than this table changed the match since `line` was read?
        steps: How many beats have been asked for while paused.
        undone: The numbers of moves at which a move was taken back.
        runs: The states from which one click's run of moves went on, by number of moves.
        why: Which Why? is open: its key, and the rule.
    """

    def __init__(self, match: Match[Any], sight: Viewer, moderated: bool, paused: bool) -> None:
        self.match, self.sight, self.moderated, self.paused = match, sight, moderated, paused
        self.line = History().updated(match)
        self.past: int | None = None
        self.behind = self.moving = self.dice = self.saw_dice = False
        self.steps = 0
        self.undone: set[int] = set()
        self.notice: Notice | None = None
        self._choosing: tuple[str, str] | None = None
        self.why: tuple[str, str] | None = None
        self.runs: dict[int, State[Any]] = {}
        self._view: tuple[State[Any], View] | None = None
        self._mind_curtain()

    # What is on show

    @property
    def at(self) -> int:
        return self.line.length if self.past is None else self.past

    @property
    def state(self) -> State[Any]:
        return self.line.states[self.at]

    @property
    def view(self) -> View:
        state, seat = self.state, self.sight.seat
        if not self._view or self._view[0] is not state or self._view[1].seat != seat:
            self._view = state, state.view(seat)
        return self._view[1]

    @property
    def over(self) -> bool:
        return self.line.now.to_move is None

    @property
    def person_to_move(self) -> int | None:
        seat = self.line.now.to_move
        return seat if seat in self.match.people else None

    @property
    def my_move(self) -> bool:
        """Is the present on show, as the person to move sees it?"""
        seat = self.person_to_move
        return self.past is None and seat is not None and seat == self.sight.seat

    @property
    def live(self) -> bool:
        """May the pane take clicks?"""
        if self.moderated:
            at_home = self.sight.seat == self.sight.own and self.sight.curtain is None
            return self.past is None and at_home
        return self.my_move

    @property
    def waits_for_nobody(self) -> bool:
        """Is it for a bot to move, or for chance with nobody being the dice?"""
        seat = self.line.now.to_move
        return seat in self.match.bots or (seat is CHANCE and not self.dice)

    @property
    def goes_on(self) -> bool:
        held = self.past is not None or (self.notice and self.notice.kind == "question")
        return self.waits_for_nobody and not held and (self.steps > 0 or not self.paused)

    def catch_up(self) -> None:
        """Show the match as it is now."""
        self.behind = False
        before, self.line = self.line, self.line.updated(self.match)
        if self.line.now is before.now:
            return
        if self.past is not None and (
            self.past >= self.line.length or self.state is not before.states[self.past]
        ):
            self.past = None
        self.undone = {length for length in self.undone if length <= self.line.length}
        self.runs = {n: state for n, state in self.runs.items() if n < self.line.length}
        somebody_moved = self.line.undo_point != before.undo_point and bool(self.match.people)
        if somebody_moved or (self.notice and self.notice.kind in ("hint", "refusal")):
            self.say(None)
        if not self.waits_for_nobody:
            self.steps = 0
        self._mind_curtain()

    # Talking

    def say(self, notice: Notice | None) -> None:
        self.notice, self._choosing = notice, None
        if self.why and self.why[0] == "notice":
            self.why = None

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
        self._choosing = choosing

    def choosing(self, list_name: str) -> str | None:
        """The entry that a list stays on while it is asked about, so arrow keys can go past it."""
        return self._choosing[1] if self._choosing and self._choosing[0] == list_name else None

    def hush(self) -> None:
        self.say(None)

    def toggle_why(self, key: str, rule: str) -> None:
        self.why = None if self.why and self.why[0] == key else (key, rule)

    # Moving

    @contextmanager
    def own_change(self, patience: float = 1.0) -> Iterator[None]:
        """Change the match as one act, which the table shows when it is ready to."""
        if not self.match.lock.acquire(timeout=patience):
            raise notices.StillThinking
        self.moving = True
        try:
            yield
        finally:
            self.moving = False
            self.match.lock.release()

    def _roll(self) -> None:
        while self.match.state.to_move is CHANCE and not self.dice:
            self.match.step()

    def pause(self) -> None:
        self.paused, self.steps = True, 0

    def resume(self) -> None:
        self.paused, self.past = False, None

    def step(self) -> None:
        self.paused, self.past = True, None
        self.steps += self.waits_for_nobody

    def beat(self, expected: State[Any]) -> State[Any] | None:
        """Let a bot or chance move, unless something else has. Safe on any thread."""
        with self.own_change(patience=-1):
            if self.match.state is not expected:
                return None
            self.match.step()
            self._roll()
            return self.match.state

    def play(self, view: View, moves: Sequence[Move | str]) -> bool:
        """Make a person's moves, if `view` is still the live one. Says whether any were made."""
        if not self.live or self.person_to_move is None or view != self.view:
            return False
        with self.own_change():
            if self.match.state is not self.line.now:
                return False
            try:
                run = self._checked(moves, view.seat)
            except IllegalMove as refusal:
                self.say(notices.illegal(refusal))
                return False
            for index, move in enumerate(run):
                if index:
                    self.runs[self.match.length] = self.match.state
                self.match.apply(move)
            self._roll()
        self.say(None)
        self.why = None
        self.catch_up()
        return bool(run)

    def _checked(self, moves: Sequence[Move | str], seat: Seat) -> list[Move]:
        """As much of a run as people are to make. Raises `IllegalMove`, from `seat`'s view."""
        state, run = self.line.now, []
        for text in moves:
            if state.to_move not in (self.match.people if self.moderated else (seat,)):
                break
            move = state.game.parse(str(text))
            if move is None or move not in state.moves():
                raise state.view(seat).refusal(text)
            run.append(move)
            state = state.play(move)
        return run

    def choose_chance(self, expected: State[Any], move: Move | None) -> None:
        """Be the dice. With no move given, roll them."""
        with self.own_change():
            if self.match.state is expected and move:
                self.match.apply(move)
            elif self.match.state is expected:
                self.match.step()
        self.catch_up()

    def hint(self, play: Callable[[View, Move], object]) -> None:
        with self.match.lock:
            if not self.my_move or self.match.state is not self.line.now:
                return
            advice, view = self.match.hint(), self.view
        words = ["Hint: ", tag("code", str(advice.move)), " ", advice.tell(self.match.names)]
        self.say(Notice("hint", words, None, (("Play it", lambda: play(view, advice.move)),)))

    def stand_in(self) -> None:
        """Let the default bot make the move that another bot failed to."""
        with self.own_change():
            if self.match.state.to_move in self.match.bots:
                self.match.apply(self.match.hint().move)
                self._roll()
        self.paused = not self.match.people
        self.catch_up()

    # Looking

    def scrub(self, stop: int) -> None:
        stops = self.line.stops(self.dice)
        length = stops[max(0, min(stop, len(stops) - 1))]
        self.past = None if length == self.line.length else length
        self.say(None)

    @property
    def stop(self) -> int:
        return bisect_left(self.line.stops(self.dice), self.at)

    def look(self, viewer: Seat, beside: bool = False) -> None:
        self.say(None)
        self.why = None
        self.sight.look(viewer, beside)

    def be_the_dice(self) -> None:
        self.dice = self.saw_dice = True

    def hand_to(self, seat: int | None) -> None:
        self.sight.lower_curtain(seat)
        self.past = self.why = None
        self.say(None)

    def _mind_curtain(self) -> None:
        """With the screen in nobody's hands, the curtain waits for the person to move."""
        if self.sight.passed_round and self.sight.own is None:
            self.sight.curtain = self.person_to_move
