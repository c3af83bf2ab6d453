"""Playing each move of a position once, however many lines of play lead to that position.

States are merged if they differ only in their logs. That is sound unless the rules read the log,
so the log is watched, and a game that reads it is explored again with nothing merged.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from copy import copy
from typing import Any, ClassVar

from tabletop import kit
from tabletop.core import Event, Game, State, View
from tabletop.core.events import Log
from tabletop.kit.lines import Line, possible
from tabletop.kit.snapshots import attributes, is_immutable
from tabletop.kit.walking import continuations, first_line, refuse_crash, strict_referee

EMPTY = Log()


class CannotMerge(Exception):
    """Equal positions may play differently, so the game must be explored line by line."""


class Explorer:
    """Plays a game's moves under a referee, and knows whether equal positions may be merged."""

    def __init__(self, game: Game[Any], most_states: int) -> None:
        self.game, self.most_states, self.merges = game, most_states, True
        self._referee = strict_referee(game)

    def run(self, explore: Callable[[], object]) -> None:
        """Call `explore`, and call it afresh if what it found cannot be trusted."""
        try:
            explore()
        except CannotMerge:
            self.merges = False
            explore()
        self._referee.outside.look()
        if self._referee.outside.has_changed:  # the first moves were taken on trust
            self.merges = False
            explore()

    def start(self) -> Line:
        line = first_line(self._referee)
        return Line(_watched(line.state)) if self.merges else line

    def after(self, line: Line, count: int) -> list[Line]:
        """Return the line after each move, beyond `count` states so far. Raises as `walk` does."""
        moves, uses = possible(line.state), _Watched._uses
        afters = continuations(self._referee, line, moves, count + len(moves), self.most_states)
        if self.merges and _Watched._uses != uses:  # by the referee, or by the rules?
            uses = _Watched._uses
            for move in moves:
                line.state.play(move)
            if _Watched._uses != uses:
                raise CannotMerge
        return afters

    def view(self, line: Line, seat: int, *, with_log: bool = True) -> View:
        """Return the view of the seat that is to move. Raises `FaultyGame` for a crash."""
        state: State[View] = line.state
        try:
            if with_log:
                return state.view(seat)
            return state._position.view(seat, seat, state.moves(), EMPTY)
        except Exception as error:
            refuse_crash(self.game, error, line.texts)


def position_key(state: State[Any]) -> Hashable:
    """Return what is equal for states that differ only in their logs, or None if it is unsure."""
    held = attributes(state)
    return frozenset(held.items()) if is_immutable(tuple(held.values())) else None


def log_of(state: State[Any]) -> Log:
    """Return a state's log, unnoticed by the watch on it."""
    log: Log = vars(state._position).get("log", EMPTY)
    return log


def news(line: Line) -> tuple[Event, ...]:
    """Return the events of a line's last move, or of the set-up."""
    return log_of(line.state).since(len(log_of(line.before.state)) if line.before else 0)


def seen_by(events: Iterable[Event], seat: int) -> tuple[Event, ...]:
    return tuple(filter(None, (event.seen_by(seat) for event in events)))


class _Watched(kit.Position):
    """A position that counts each use of its log, other than adding to it."""

    _uses: ClassVar[int] = 0

    @property
    def log(self) -> Log:
        _Watched._uses += 1
        log: Log = vars(self).get("log", EMPTY)
        return log

    @log.setter
    def log(self, log: Log) -> None:
        _Watched._uses += 1
        vars(self)["log"] = log

    def record(self, event: Event) -> None:
        held = self.__dict__
        held["log"] = Log(held.get("log", EMPTY), event)


def _watched(start: State[Any]) -> State[Any]:
    if type(start._position) is not kit.Position:
        raise CannotMerge
    state = copy(start)
    state._position = start._position.copy()
    state._position.__class__ = _Watched
    return state
