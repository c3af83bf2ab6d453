"""The positions of a game in which nothing is hidden, each once, however many lines lead to it.

States are merged if they differ only in their logs. That is sound unless the rules read the log,
so the log is watched, and a game that reads it is explored again with nothing merged.

Nothing is hidden if the view of the player who is to move always tells which position it is.
"""

from __future__ import annotations

import random
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from copy import copy
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from tabletop import kit
from tabletop.core import CHANCE, Event, Game, Move, State, View
from tabletop.core.events import Log
from tabletop.kit.lines import Line, possible
from tabletop.kit.referee import Referee
from tabletop.kit.snapshots import attributes, frozen, is_immutable
from tabletop.kit.walking import MAX_MOVES, continuations, first_line, refuse_crash, strict_referee
from tabletop.lab.solver.tree import Result, check_size, result_of

_SIZE_UP_AT = 10_000
_PROBES = 400

Guesses: TypeAlias = frozenset[tuple[int, tuple[Event, ...]]]
"""The positions that a seat may be coming to, each with the events that it has yet to see."""


class Hidden(Exception):
    """A player may have to move without knowing the position."""


class _CannotMerge(Exception):
    pass


class Node(NamedTuple):
    """A position. `afters` gives the number of the one that each move leads to."""

    mover: int | None
    view: View | None
    result: Result
    chances: dict[Move, Fraction]
    afters: dict[Move, int]
    news: dict[Move, tuple[Event, ...]]


class Positions:
    """A game's positions, as `nodes`. The first is the start.

    Raises `Hidden`, `kit.GameTooLarge` or `kit.FaultyGame`.
    """

    def __init__(self, game: Game[Any], most_states: int, tick: Callable[[], object]) -> None:
        self.game, referee = game, strict_referee(game)
        self._merges = True
        try:
            self._explore(referee, most_states, tick)
        except _CannotMerge:
            self._merges = False
            check_size(game, most_states)
            self._explore(referee, most_states, tick)
        referee.outside.look()
        if referee.outside.has_changed:  # the first moves were taken on trust
            self._merges = False
            self._explore(referee, most_states, tick)

    def number_of(self, state: State[Any]) -> int | None:
        """Return the number of a state's position, or None if it is not one of this game."""
        return self._numbers.get(self._key(state)) if state.game == self.game else None

    def behind(self, view: View) -> int | None:
        """Return the number of the position in which the mover has this view, if there is one."""
        alike = self._by_face.get(self._face(view), [])
        if len(alike) > 1:
            assert view.seat is not None
            guesses = self._first_guesses(view.seat)
            for event in view.events:
                guesses = self._next_guesses(guesses, view.seat).get(event, frozenset())
            alike = [number for number in alike if (number, ()) in guesses]
        return alike[0] if alike and view.game == self.game else None

    # Exploring: breadth first, so that a secret at the start is found at once

    def _explore(self, referee: Referee, most_states: int, tick: Callable[[], object]) -> None:
        self.nodes: list[Node] = []
        self._numbers: dict[Hashable, int] = {}
        self._by_face: dict[Hashable, list[int]] = {}
        line, reads, views, count = first_line(referee), [0], set[View](), 1
        if self._merges:
            line = Line(_watched(line.state, reads))
        self._opening = tuple(_log(line.state))
        waiting, size_up_at = deque([line]), _SIZE_UP_AT
        self._add(line, views)
        for node in self.nodes:
            state = (line := waiting.popleft()).state
            if node.mover is None:
                continue
            count += len(moves := possible(state))
            if count > size_up_at and self._merges:
                size_up_at = most_states
                if _estimated_moves(self.game) > 3 * most_states:
                    check_size(self.game, most_states)
            reads[0] = 0
            for after in continuations(referee, line, moves, count, most_states):
                tick()
                number = self._numbers.get(self._key(after.state)) if self._merges else None
                if number is None:
                    number = self._add(after, views)
                    waiting.append(after)
                node.afters[after.move] = number
                node.news[after.move] = _log(after.state).since(len(_log(state)))
            if reads[0]:  # by the referee, or by the rules?
                reads[0] = 0
                for move in moves:
                    state.play(move)
                if reads[0]:
                    raise _CannotMerge

    def _add(self, line: Line, views: set[View]) -> int:
        state, number, view = line.state, len(self.nodes), None
        if (seat := state.to_move) not in (None, CHANCE):
            try:
                view = state.view(seat)
            except Exception as error:
                refuse_crash(self.game, error, line.texts)
            if view in views or len(state.choosers) > 1:
                raise Hidden
            views.add(view)
            self._by_face.setdefault(self._face(view), []).append(number)
        self._numbers[self._key(state)] = number
        self.nodes.append(Node(seat, view, result_of(state), state.chances(), {}, {}))
        return number

    def _key(self, state: State[Any]) -> Hashable:
        return _position_key(state) if self._merges else (frozen(attributes(state)), _log(state))

    def _face(self, view: View) -> Hashable:
        """Return what a view shows of a position, whichever line of play led to it."""
        if not isinstance(view, kit.View):
            return view
        shown = view.seat, view.rule, frozen(view.facts), frozenset(view.moves)
        return shown if self._merges else (shown, view.log)

    # Positions with the same face must be told apart by the events, on every line of play

    def check_known(self, most_states: int) -> None:
        """Raise `Hidden` unless the events always tell the mover what its view's facts do not."""
        alike = {n: own[0] for own in self._by_face.values() if len(own) > 1 for n in own}
        if alike and not self._merges:
            raise Hidden
        for seat in {seat for n in alike if (seat := self.nodes[n].mover) is not None}:
            waiting, met = [self._first_guesses(seat)], set[Guesses]()
            while waiting:
                if (guesses := waiting.pop()) in met:
                    continue
                met.add(guesses)
                here = [n for n, untold in guesses if not untold and self.nodes[n].mover == seat]
                faces = [alike[number] for number in here if number in alike]
                if len(set(faces)) < len(faces) or len(met) > 10 * most_states:
                    raise Hidden
                waiting += self._next_guesses(guesses, seat).values()

    def _first_guesses(self, seat: int) -> Guesses:
        return self._unnoticed([(0, _seen(self._opening, seat))], seat)

    def _next_guesses(self, guesses: Guesses, seat: int) -> dict[Event, Guesses]:
        """Return the guesses that remain after each event that the seat may see next."""
        onward = defaultdict(list)
        for number, untold in guesses:
            if untold:
                onward[untold[0]].append((number, untold[1:]))
        return {event: self._unnoticed(rest, seat) for event, rest in onward.items()}

    def _unnoticed(self, waiting: list[tuple[int, tuple[Event, ...]]], seat: int) -> Guesses:
        """Return these guesses, and all that can follow before the seat sees another event."""
        found = set()
        while waiting:
            if (guess := waiting.pop()) not in found:
                found.add(guess)
                if not guess[1]:
                    node = self.nodes[guess[0]]
                    waiting += [(n, _seen(node.news[m], seat)) for m, n in node.afters.items()]
        return frozenset(found)


def _seen(events: Iterable[Event], seat: int) -> tuple[Event, ...]:
    return tuple(filter(None, (event.seen_by(seat) for event in events)))


def _position_key(state: State[Any]) -> Hashable:
    held = attributes(state)
    if not all(map(is_immutable, held.values())):
        raise _CannotMerge
    return frozenset(held.items())


def _log(state: State[Any]) -> Log:
    return vars(state._position).get("log", kit.Position.log)  # type: ignore[no-any-return]


def _watched(start: State[Any], reads: list[int]) -> State[Any]:
    """Return the state with a position that counts in `reads` how often its log is read."""
    if type(start._position) is not kit.Position:
        raise _CannotMerge

    class Watched(kit.Position):
        @property
        def log(self) -> Log:  # type: ignore[override]
            reads[0] += 1
            return vars(self).get("log", kit.Position.log)  # type: ignore[no-any-return]

        @log.setter
        def log(self, log: Log) -> None:
            reads[0] += 1
            vars(self)["log"] = log

        def record(self, event: Event) -> None:
            vars(self)["log"] = Log(vars(self).get("log", kit.Position.log), event)

    state = copy(start)
    state._position = start._position.copy()
    state._position.__class__ = Watched
    return state


def _estimated_moves(game: Game[Any]) -> float:
    """Return about how many moves the positions have between them, from random lines of play.

    Many positions met once, and few met twice, mean many never met (Chao's estimate).
    """
    rng, met, first = random.Random(0), Counter[Hashable](), {}
    with suppress(Exception):  # exploring meets the same crash, and says where
        for _ in range(_PROBES):
            state = game.start()
            for depth in range(MAX_MOVES):
                if not (moves := possible(state)):
                    break
                met[key := _position_key(state)] += 1
                first[key] = depth, len(moves)
                state = state.play(rng.choice(moves))
            if met.total() > 5 * _SIZE_UP_AT:
                break
    counts = Counter((depth, met[key]) for key, (depth, _) in first.items())
    once = (first[key] for key, times in met.items() if times == 1)
    return sum(width * counts[depth, 1] / (2 * counts[depth, 2] + 2) for depth, width in once)
