"""A quick walk of every line of play, which runs the rules only once for each position.

A view is a position's facts and the events that its seat has seen. So the walk keeps each seat's
events as it goes, and puts a view together only when it meets a new one.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import reduce
from typing import TypeAlias

from tabletop.core import CHANCE, Event, Move, State, View
from tabletop.core.events import Log
from tabletop.kit.lines import Line
from tabletop.kit.walking import MAX_MOVES, refuse_crash, too_large
from tabletop.lab.solver.merging import EMPTY, Explorer, news, position_key, seen_by

_TRIAL = 1_000

Seen: TypeAlias = tuple[tuple[Event, ...], ...]
"""What each seat sees of one move."""


@dataclass(slots=True, eq=False)
class _Place:
    """A position: the first line that led to it, its mover's view without events, and its moves."""

    line: Line
    face: View | None = None
    afters: list[tuple[Move, _Place, Seen]] | None = None


class Visits:
    """Every state of a game, depth first, as (depth, a line to its position, the mover's view).

    The line may be another one to the same position: `line()` gives the very one. Equal views are
    one object. It raises as `walk` does.
    """

    def __init__(self, explorer: Explorer) -> None:
        self._explorer, self._seats = explorer, range(explorer.game.players)
        self._places: dict[Hashable, _Place] = {}
        self._repeats, self._keeps = 0, explorer.merges
        self._moves: list[Move | None] = []
        self._views: dict[Hashable, View] = {}
        self._seen: dict[tuple[Event, ...], Seen] = {}
        self._logs: dict[tuple[int, Hashable], Log] = {}

    def __iter__(self) -> Iterator[tuple[int, Line, View | None]]:
        explorer, count = self._explorer, 1
        first = self._step(explorer.start())
        waiting = [(0, (EMPTY,) * len(self._seats), first)]
        while waiting:
            depth, logs, (move, place, seen) = waiting.pop()
            self._moves[depth:] = [move]
            if (mover := place.line.state.to_move) is None:
                yield depth, place.line, None
                continue
            logs = tuple(map(self._extended, logs, seen))
            yield depth, place.line, None if mover is CHANCE else self._view(place, mover, logs)
            if (afters := place.afters) is None:
                afters = [self._step(line) for line in explorer.after(place.line, count)][::-1]
                place.afters = afters if self._keeps else None
            count += len(afters)
            if count > explorer.most_states or depth >= MAX_MOVES:
                raise too_large(explorer.game, explorer.most_states, self.line())
            waiting += [(depth + 1, logs, after) for after in afters]

    def line(self) -> Line:
        """Return the line of play that is being visited, by playing it again."""
        line = Line(self._explorer.game.start())
        for move in filter(None, self._moves):
            line = Line(State.play(line.state, move), line, move)
        return line

    def _step(self, line: Line) -> tuple[Move, _Place, Seen]:
        place = _Place(line)
        if line.state.to_move is None or not self._explorer.merges:
            return line.move, place, ()
        if self._keeps and (key := position_key(line.state)) is not None:
            place = self._places.setdefault(key, place)
            self._repeats += place.line is not line
            # Where positions seldom recur, keeping them costs more than it saves.
            self._keeps = len(self._places) < _TRIAL + 4 * self._repeats
        try:
            if (seen := self._seen.get(events := news(line))) is None:
                seen = self._seen[events] = tuple(seen_by(events, seat) for seat in self._seats)
        except Exception as error:
            refuse_crash(self._explorer.game, error, line.texts)
        return line.move, place, seen

    def _extended(self, log: Log, events: tuple[Event, ...]) -> Log:
        """Return the log with these events too. Equal logs are one object, so ids compare them."""
        if (longer := self._logs.get(key := (id(log), id(events)))) is None:
            longer = self._logs[key] = reduce(self._with, events, log)
        return longer

    def _with(self, log: Log, event: Event) -> Log:
        return self._logs.setdefault((id(log), event), Log(log, event))

    def _view(self, place: _Place, seat: int, logs: tuple[Log, ...]) -> View:
        if place.face is None:
            face = self._explorer.view(place.line, seat, with_log=not self._explorer.merges)
            place.face = self._views.setdefault(face, face)
        if not self._explorer.merges:
            return place.face
        if (view := self._views.get(key := (id(place.face), id(logs[seat])))) is None:
            view = self._views[key] = replace(place.face, log=logs[seat])
        return view
