"""A whole game, walked once, in the form that the solver needs.

A player's *choice* is a view in which it is to move: all the states behind it look the same. Each
move of each choice has a number, and 0 stands for "no move yet". A player who forgets nothing
reaches a choice by one run of its own moves, so the last of them names the whole run. An ending
then needs only each player's last move, and what it pays. (This is the sequence form.)
"""

import math
import random
from collections import defaultdict
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

from tabletop import kit
from tabletop.core import CHANCE, Game, Move, View
from tabletop.kit.faults import Fault, FaultyGame
from tabletop.kit.lines import Line, possible, shares
from tabletop.kit.walking import MAX_MOVES, GameTooLarge, refuse_crash, walk

_PROBES = 100

_Arrival: TypeAlias = tuple[float, tuple[int, int]]
"""How likely chance makes a state, and the number of each seat's last move before it."""


class Choice(NamedTuple):
    """A view in which a player is to move, with the numbers of its last move and its legal ones."""

    view: View
    before: int
    moves: range


class Tree:
    """A two-player game in sequence form. Each of its lists has an item for each seat.

    Attributes:
        choices: By view. Each comes after those that lead to it.
        sizes: How many numbers the moves take up.
        endings: (own last move, the other's last move, the payoff times its chance), unless 0.
        arrivals: By a choice's first move: {the other's last move: how likely chance makes it}.
        total: What the two payoffs add up to.
        halves_draws: Is the game won, lost or drawn? Then a draw counts as half a win.
    """

    def __init__(self, game: Game[Any], most_states: int, tick: Callable[[], object]) -> None:
        if game.players != 2:
            raise ValueError(f"The solver takes games of two players, and {game!r} is not one.")
        _check_size(game, most_states)
        self.game = game
        self.choices: list[dict[View, Choice]] = [{}, {}]
        self.arrivals: list[dict[int, dict[int, float]]] = [{}, {}]
        self.sizes = [1, 1]
        self.states = 0
        try:
            self._read(most_states, tick)
        except GameTooLarge as error:
            raise GameTooLarge(f"{error} The solver was given {most_states=:,}.") from None

    def _read(self, most_states: int, tick: Callable[[], object]) -> None:
        onward: list[dict[Move, _Arrival]] = []  # for each state on the way to this one
        ends: list[tuple[_Arrival, tuple[float, ...]]] = []
        results: dict[tuple[tuple[float, ...], bool], Line] = {}
        unordered: dict[Hashable, Line] = {}
        for line in walk(self.game, most_states):
            self.states += 1
            tick()
            del onward[line.length :]
            chance, last = arrival = onward[-1][line.move] if onward else (1.0, (0, 0))
            state = line.state
            if (seat := state.to_move) is None:
                ends.append((arrival, payoffs := state.payoffs))
                results.setdefault((payoffs, state._position.payoffs is not None), line)
            elif seat is CHANCE:
                onward.append({m: (chance * share, last) for m, share in shares(state).items()})
            else:
                numbers = self._choice(line, seat, last[seat], unordered).moves
                self.arrivals[seat][numbers.start][last[1 - seat]] += chance
                afters = [(chance, (last[0], n) if seat else (n, last[1])) for n in numbers]
                onward.append(dict(zip(possible(state), afters, strict=True)))
        self.halves_draws = _is_won_lost_or_drawn(list(results))
        self.total = 1.0 if self.halves_draws else _constant_sum(list(results.values()))
        paid: list[dict[tuple[int, int], float]] = [defaultdict(float), defaultdict(float)]
        for (chance, (first, second)), payoffs in ends:
            ours, theirs = (0.5, 0.5) if self.halves_draws and sum(payoffs) != 1 else payoffs
            paid[0][first, second] += chance * float(ours)
            paid[1][second, first] += chance * float(theirs)
        self.endings = [[(*last, won) for last, won in own.items() if won] for own in paid]

    def _choice(
        self, line: Line, seat: int, before: int, unordered: dict[Hashable, Line]
    ) -> Choice:
        try:
            view = line.state.view(seat)
        except Exception as error:
            refuse_crash(self.game, error, line.texts)
        choice = self.choices[seat].get(view)
        if choice is None:
            _check_order(view, line, unordered)
            numbers = range(self.sizes[seat], self.sizes[seat] + len(view.moves))
            choice = self.choices[seat][view] = Choice(view, before, numbers)
            self.arrivals[seat][numbers.start] = defaultdict(float)
            self.sizes[seat] = numbers.stop
        if choice.before != before:
            raise ValueError(
                f"The solver needs players who forget nothing. After {_quoted(line)}, seat {seat} "
                "has a view that it also gets after other moves of its own. Tell it its moves."
            )
        return choice


def _check_order(view: View, line: Line, unordered: dict[Hashable, Line]) -> None:
    """Raise `FaultyGame` if a new view differs from another only in the order of its moves."""
    if not isinstance(view, kit.View):
        return
    _, seen, _ = view._known
    if (first := unordered.setdefault((seen, frozenset(view.moves)), line)) is not line:
        problem = (
            f"Seat {view.seat} sees the same events on two lines of play, but its view differs in "
            "the order of its `moves`. Hide that, or tell it in an event."
        )
        raise FaultyGame(view.game.title, Fault("leak", problem, line.texts, first.texts))


def _is_won_lost_or_drawn(results: list[tuple[tuple[float, ...], bool]]) -> bool:
    """Is every ending a plain win or a draw? Each is given as (payoffs, were they set by `pay`)."""
    others = {paid for paid, is_set in results if is_set or sum(paid) != 1}
    has_wins = any(not is_set and sum(paid) == 1 for paid, is_set in results)
    return has_wins and others in ({(0, 0)}, {(1, 1)})


def _constant_sum(endings: list[Line]) -> float:
    total = float(sum(endings[0].state.payoffs))
    for line in endings:
        if not math.isclose(its := float(sum(line.state.payoffs)), total, abs_tol=1e-9):
            raise ValueError(
                "The solver needs payoffs that always add up to the same, so that one player's "
                f"gain is the other's loss. They add up to {total:g} after {_quoted(endings[0])}, "
                f"but to {its:g} after {_quoted(line)}."
            )
    return total


def _check_size(game: Game[Any], most_states: int) -> None:
    """Raise `GameTooLarge` if random lines of play suggest far more states than the limit.

    This is Knuth's estimate: each state on a line stands for all those that were passed over.
    """
    rng, total, limit = random.Random(0), 0, 3 * most_states * _PROBES
    with suppress(Exception):  # the walk meets the same crash, and says where
        for probe in range(_PROBES):
            if total > limit or (probe == 10 and total < most_states):  # plainly large, or small
                break
            state, width = game.start(), 1
            for _ in range(MAX_MOVES):
                if total > limit or not (moves := possible(state)):
                    break
                state, width = state.play(rng.choice(moves)), width * len(moves)
                total += width
    if total > limit:
        raise GameTooLarge(
            f"{game.title} is too large to solve. The solver visits every state, up to "
            f"most_states={most_states:,}, and this game has far more, to judge by random lines "
            "of play."
        )


def _quoted(line: Line) -> str:
    return f"`{'; '.join(line.texts)}`"
