"""The checks that are made on each move of a line of play."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import fields
from functools import cached_property
from typing import Any

from tabletop import kit
from tabletop.core import CHANCE, Game, Move, State, View
from tabletop.core.errors import describe_error, shortened
from tabletop.core.seats import listing
from tabletop.guard.tracebacks import line_of
from tabletop.kit.faults import Fault, Kind
from tabletop.kit.lines import Line, possible
from tabletop.kit.referee import Referee
from tabletop.kit.snapshots import attributes, frozen


class Inspector:
    """Plays moves and keeps the faults that they show: a `Referee`'s, and those of views and text.

    Attributes:
        faults: The shortest that it has found of each kind.
        trying: The moves that it is playing just now.
    """

    def __init__(self, game: Game[Any], tick: Callable[[], object]) -> None:
        self.game, self._tick = game, tick
        self.faults: dict[Kind, Fault] = {}
        self.trying: Sequence[Move] = ()
        self.states = 0
        self._views: dict[Hashable, tuple[View, Line]] = {}
        self._since_chance: dict[Line, tuple[Hashable, ...]] = {}
        self._start: Line | None = None
        self._last_moved: Line | None = None
        self._by_text: dict[tuple[str, ...], Move] = {}

    @cached_property
    def referee(self) -> Referee:
        return Referee(self.game, self._keep, always_replays=True)

    def report(self, kind: Kind, problem: str, other: tuple[str, ...] = ()) -> None:
        self._keep(Fault(kind, problem, tuple(map(str, self.trying)), other))

    def _keep(self, fault: Fault) -> None:
        if fault.kind not in self.faults or len(fault.moves) < len(self.faults[fault.kind].moves):
            self.faults[fault.kind] = fault

    def report_crash(self, error: Exception) -> None:
        where = f" at {line}" if (line := line_of(error)) else ""
        self.report("crash", f"The game raised {describe_error(error)}{where}.")

    def forget_views(self) -> None:
        self._views.clear()
        self._since_chance.clear()

    def start(self) -> Line | None:
        self.trying = ()
        self._start = self._inspected(lambda: self._start or self.referee.start())
        return self._start

    def play(self, line: Line, move: Move) -> Line | None:
        """Return the line after one more move, or None if the game crashed."""
        self.trying = (*line.moves, move)
        return self._inspected(lambda: self._played(line, move))

    def _inspected(self, make: Callable[[], Line]) -> Line | None:
        self._tick()
        self.states += 1
        try:
            line = make()
            self._check_words(line.state)
            self._check_views(line)
        except Exception as error:
            self.report_crash(error)
            return None
        return line

    def _played(self, line: Line, move: Move) -> Line:
        state = line.state
        if not isinstance(move, Move):
            raise TypeError(f"`moves` gave {move!r}, which is not a Move")
        earlier: tuple[Hashable, ...] = ()
        if len(state._weights()) <= 1:
            earlier = (*self._since_chance.get(line, ()), frozen(attributes(state)))
        after = self.referee.play(line, move)
        if line is not self._last_moved:  # once for all the moves of a state, which may be many
            self._last_moved = line
            self._by_text = {_words(str(it)): it for it in reversed(state.moves())}
            self.referee.check_secrets(after, lambda: map(self._sibling, possible(state)))
        self._check_text(state, move)
        if earlier and frozen(attributes(after.state)) in earlier:
            problem = "The position has come back with no luck in between"
            self.report("endless", f"{problem}, so the players can go round for ever.")
        self._since_chance[after] = earlier
        return after

    def _sibling(self, move: Move) -> Line:
        line, trying = self._last_moved, self.trying
        assert line is not None
        self._tick()
        self.trying = (*trying[:-1], move)  # it may be this one that crashes
        sibling = Line(line.state.play(move), line, move)
        self.trying = trying
        return sibling

    def _check_text(self, state: State[Any], move: Move) -> None:
        text = str(move)
        if type(self.game).legal_move is kit.Game.legal_move:  # the same, without a search
            read = self._by_text.get(_words(text))
        else:
            read = self.game.legal_move(text, state.moves())
        if read is not move:
            other = "no legal move" if read is None else f"another move, {read!r}"
            problem = f"{move!r} is written `{shortened(text, 60)}`, which reads back as {other}."
            self.report("move text", f"{problem} So it cannot be typed or saved.")

    def _check_words(self, state: State[Any]) -> None:
        """Put the state into words, so that anything that would crash a table raises here."""
        if state.to_move is CHANCE and min(state._weights().values()) < 0:
            raise ValueError("one of chance's weights is below 0")
        view = state.view(None if state.to_move is CHANCE else state.to_move)
        view.describe()
        for event in view.log.since(max(0, len(view.log) - 10)):
            event.tell(self.game.names)
            self.game.rules[event.rule]
        self.game.rules[view.rule]

    def _check_views(self, line: Line) -> None:
        """Report a leak if a seat's view differs between two lines that should look the same to it.

        They should if it saw the same events, made the same moves, and players have moved as often.
        """
        if line.state.to_move is CHANCE:  # no seat is asked anything half-way through a deal
            return
        turns = line.turns
        beats = sum(mover is not CHANCE for mover, _ in turns)
        for seat in (*range(self.game.players), None):
            view = line.state.view(seat)
            if view.moves and seat in self.game.forgetful_seats:
                continue
            own = tuple(move for mover, move in turns if mover == seat)
            first, its_line = self._views.setdefault((seat, view.log, own, beats), (view, line))
            if first != view:
                who = "The audience" if seat is None else f"Seat {seat}"
                self.report(
                    "leak",
                    f"{who} sees the same events on two lines of play, but its view differs in "
                    f"{listing(_differences(first, view))}. Hide that, or tell it in an event.",
                    its_line.texts,
                )


def _differences(first: View, second: View) -> list[str]:
    parts = [
        {field.name: getattr(view, field.name) for field in fields(view) if field.name != "facts"}
        | {name: frozen(value) for name, value in getattr(view, "facts", ())}
        for view in (first, second)
    ]
    return [f"`{name.strip('_')}`" for name in parts[0] if parts[0][name] != parts[1].get(name)]


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.lower().split())
