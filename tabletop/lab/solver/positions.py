"""The positions of a game in which nothing is hidden, each once, however many lines lead to it.

Nothing is hidden if the view of the player who is to move always tells which position it is.
"""

from __future__ import annotations

import random
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from tabletop import kit
from tabletop.core import CHANCE, Event, Game, Move, State, View
from tabletop.kit.lines import Line, possible
from tabletop.kit.snapshots import attributes, frozen
from tabletop.kit.walking import MAX_MOVES
from tabletop.lab.solver.merging import CannotMerge, Explorer, log_of, news, position_key, seen_by
from tabletop.lab.solver.tree import Result, check_size, result_of

_SIZE_UP_AT = 5_000
_PROBES = 400

Guesses: TypeAlias = frozenset[tuple[int, tuple[Event, ...]]]
"""The positions that a seat may be coming to, each with the events that it has yet to see."""


class Hidden(Exception):
    """A player may have to move without knowing the position."""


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
        self.game, explorer = game, Explorer(game, most_states)
        explorer.run(lambda: self._explore(explorer, tick))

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

    def _explore(self, explorer: Explorer, tick: Callable[[], object]) -> None:
        self.nodes: list[Node] = []
        self._numbers: dict[Hashable, int] = {}
        self._by_face: dict[Hashable, list[int]] = {}
        self._merges, size_up_at = explorer.merges, _SIZE_UP_AT
        waiting, views, count = deque([explorer.start()]), set[View](), 1
        self._opening = news(waiting[0])
        self._add(explorer, waiting[0], views)
        for node in self.nodes:
            line = waiting.popleft()
            if node.mover is None:
                continue
            if count > size_up_at:
                size_up_at = explorer.most_states
                if not self._merges or _has_more_moves(self.game, 3 * explorer.most_states):
                    check_size(self.game, explorer.most_states)
            for after in explorer.after(line, count):
                tick()
                number = self._numbers.get(self._key(after.state)) if self._merges else None
                if number is None:
                    number = self._add(explorer, after, views)
                    waiting.append(after)
                node.afters[after.move], node.news[after.move] = number, news(after)
            count += len(node.afters)

    def _add(self, explorer: Explorer, line: Line, views: set[View]) -> int:
        state, number, view = line.state, len(self.nodes), None
        if (seat := state.to_move) is not None and seat is not CHANCE:
            view = explorer.view(line, seat)
            if view in views or len(state.choosers) > 1:
                raise Hidden
            views.add(view)
            self._by_face.setdefault(self._face(view), []).append(number)
        if (key := self._key(state)) is None:
            raise CannotMerge
        self._numbers[key] = number
        self.nodes.append(Node(seat, view, result_of(state), state.chances(), {}, {}))
        return number

    def _key(self, state: State[Any]) -> Hashable:
        return position_key(state) if self._merges else (frozen(attributes(state)), log_of(state))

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
        return self._unnoticed([(0, seen_by(self._opening, seat))], seat)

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
                    waiting += [(n, seen_by(node.news[m], seat)) for m, n in node.afters.items()]
        return frozenset(found)


def _has_more_moves(game: Game[Any], limit: int) -> bool:
    """Do random lines of play suggest that the positions have more moves than this between them?

    Many positions met once, and few met twice, mean many never met (Chao's estimate).
    """
    rng, met, places = random.Random(0), Counter[Hashable](), {}
    with suppress(Exception):  # exploring meets the same crash, and says where
        for probe in range(1, _PROBES + 1):
            state = game.start()
            for depth in range(MAX_MOVES):
                if not (moves := possible(state)):
                    break
                met[key := position_key(state) or state] += 1
                places[key] = depth, len(moves)
                state = state.play(rng.choice(moves))
            if probe % 50 == 0:
                counts = Counter((depth, met[key]) for key, (depth, _) in places.items())
                once = (places[key] for key, times in met.items() if times == 1)
                unmet = sum(width * counts[at, 1] / (2 * counts[at, 2] + 2) for at, width in once)
                if unmet > limit or unmet < limit / 100 or met.total() > 10 * _SIZE_UP_AT:
                    return unmet > limit
    return False
