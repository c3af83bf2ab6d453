"""A whole game, walked once, in the form that the solver needs.

A player's *choice* is a view in which it is to move: all the states behind it look the same. Each
move of each choice has a number, and 0 stands for "no move yet". A player who forgets nothing
reaches a choice by one run of its own moves, so the last of them names the whole run. An ending
then needs only each player's last move, and what it pays. (This is the sequence form.)
"""

import random
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from tabletop import kit
from tabletop.core import CHANCE, Game, Move, State, View
from tabletop.core.state import _exact
from tabletop.kit.faults import Fault, FaultyGame
from tabletop.kit.lines import Line, possible, shares
from tabletop.kit.walking import MAX_MOVES, GameTooLarge, refuse_crash, walk

MAX_STATES = 300_000
_PROBES = 100

Lasts: TypeAlias = tuple[int, ...]
"""The number of each seat's last move."""

Result: TypeAlias = tuple[tuple[float, ...], bool]
"""An ending's payoffs, and whether the rules set them, as `pay` does."""


class Choice(NamedTuple):
    """A view in which a player is to move, with the numbers of its last move and its legal ones."""

    view: View
    before: int
    moves: range


class Node(NamedTuple):
    """A state: how deep it is, how likely chance makes it, and the choice or the payoffs there."""

    depth: int
    chance: Fraction
    last: Lasts
    choice: Choice | None
    paid: tuple[float, ...]


class Tree:
    """A game in sequence form, for any players and payoffs. Each list has an item for each seat.

    Its numbers are floats, or Fractions if it is `exact`.

    Attributes:
        choices: By view. Each comes after those that lead to it.
        sizes: How many numbers the moves take up.
        payoffs: By the last move of every seat: each seat's payoff there, times its chance.
        results: One line of play for each different result.
        nodes: Only if it is `exact`: every state, depth first.
        halves_draws: Do two players win, lose or draw? Then a draw counts as half a win.

    Raises:
        kit.GameTooLarge: Beyond `most_states`.
        kit.FaultyGame: If the rules have a fault that would make an answer wrong.
        ValueError: If a player forgets its own moves.
    """

    def __init__(
        self,
        game: Game[Any],
        most_states: int = MAX_STATES,
        tick: Callable[[], object] = lambda: None,
        *,
        exact: bool = False,
    ) -> None:
        check_size(game, most_states)
        self.game, self.exact, self.seats = game, exact, range(game.players)
        self.number: Callable[[Any], Any] = fraction if exact else float
        self.choices: list[dict[View, Choice]] = [{} for _ in self.seats]
        self.arrivals: list[dict[int, dict[int, float]]] = [{} for _ in self.seats]
        self.sizes = [1 for _ in self.seats]
        self.results: dict[Result, Line] = {}
        self.nodes: list[Node] = []
        with naming_the_limit(most_states):
            self._read(most_states, tick)

    @cached_property
    def endings(self) -> list[list[tuple[int, int, float]]]:
        """For two players: (own last move, the other's, the payoff times its chance), unless 0."""
        ends = self.payoffs.items()
        return [[(at[s], at[1 - s], paid[s]) for at, paid in ends if paid[s]] for s in (0, 1)]

    def _read(self, most_states: int, tick: Callable[[], object]) -> None:
        onward: list[dict[Move, tuple[Any, Lasts]]] = []  # for each state on the way to this one
        ends: list[tuple[Any, Lasts, tuple[float, ...]]] = []
        unordered: dict[Hashable, Line] = {}
        start = self.number(1), (0,) * len(self.seats)
        for line in walk(self.game, most_states):
            tick()
            del onward[line.length :]
            chance, last = onward[-1][line.move] if onward else start
            state, choice = line.state, None
            if (seat := state.to_move) is None:
                result = result_of(state)
                self.results.setdefault(result, line)
                ends.append((chance, last, result[0]))
            elif seat is CHANCE:
                odds = state.chances() if self.exact else shares(state)
                onward.append({move: (chance * share, last) for move, share in odds.items()})
            else:
                numbers = (choice := self._choice(line, seat, last[seat], unordered)).moves
                self.arrivals[seat][numbers.start][last[seat - 1]] += chance
                afters = [(chance, (*last[:seat], n, *last[seat + 1 :])) for n in numbers]
                onward.append(dict(zip(possible(state), afters, strict=True)))
            if self.exact:
                paid = state.payoffs if seat is None else ()
                self.nodes.append(Node(line.length, chance, last, choice, paid))
        self.halves_draws = is_won_lost_or_drawn(self.results)
        worth = {
            paid: [self.number(each) for each in counted_as(paid, self.halves_draws)]
            for paid, _ in self.results
        }
        self.payoffs: dict[Lasts, list[Any]] = {}
        for chance, last, paid in ends:
            won = [chance * each for each in worth[paid]]
            if before := self.payoffs.get(last):
                won = [old + new for old, new in zip(before, won, strict=True)]
            self.payoffs[last] = won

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
                f"The solver needs players who forget nothing. After {quoted(line)}, seat {seat} "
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


def fraction(number: Any) -> Fraction:
    """Return a number as the fraction that was meant: 0.1 is a tenth, and `1 / 3` a third."""
    return Fraction(_exact(number if isinstance(number, int | Fraction) else float(number)))


def result_of(state: State[Any]) -> Result:
    return state.payoffs, state._position.payoffs is not None


def is_won_lost_or_drawn(results: Collection[Result]) -> bool:
    """Is every ending a plain win for one of two players, or a draw?"""
    others = {paid for paid, is_set in results if is_set or sum(paid) != 1}
    has_wins = any(not is_set and sum(paid) == 1 for paid, is_set in results)
    return has_wins and others in ({(0, 0)}, {(1, 1)})


def counted_as(payoffs: tuple[float, ...], halves_draws: bool) -> tuple[float, ...]:
    return (0.5, 0.5) if halves_draws and sum(payoffs) != 1 else payoffs


@contextmanager
def naming_the_limit(most_states: int) -> Iterator[None]:
    """Add to a `GameTooLarge` which argument raises the limit."""
    try:
        yield
    except GameTooLarge as error:
        if "most_states" in str(error):
            raise
        raise GameTooLarge(f"{error} The solver was given {most_states=:,}.") from None


def check_size(game: Game[Any], most_states: int) -> None:
    """Raise `GameTooLarge` if random lines of play suggest far more states than the limit.

    This is Knuth's estimate: each state on a line stands for all those that were passed over.
    """
    rng, total, probes, limit = random.Random(0), 0, 0, 3 * most_states * _PROBES
    with suppress(Exception):  # the walk meets the same crash, and says where
        while probes < _PROBES and total <= limit and (probes < 10 or total >= most_states):
            state, width, probes = game.start(), 1, probes + 1
            for _ in range(MAX_MOVES):
                if total > 10**21 or not (moves := possible(state)):
                    break
                state, width = state.play(rng.choice(moves)), width * len(moves)
                total += width
    if total > limit:
        size = total // probes
        about = "over 10^18" if size > 10**18 else f"about {round(size, 1 - len(str(size))):,}"
        raise GameTooLarge(
            f"{game.title} is too large to solve: to judge by random lines of play, it has {about} "
            f"states. The limit is most_states={most_states:,}."
        )


def quoted(line: Line) -> str:
    return f"`{'; '.join(line.texts)}`"
