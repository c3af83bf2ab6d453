"""Backward induction (Zermelo, 1913; Kuhn, 1953), for games in which nothing is hidden.

An ending is worth what it pays. Any other position is worth what the move that is best for its
player leads to or, where chance moves, the average. The result is a subgame perfect equilibrium.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Any, TypeAlias

from tabletop.core import CHANCE, Game, Move, State, View
from tabletop.core.seats import listing
from tabletop.kit.labels import by_facts, labels
from tabletop.kit.view import amount
from tabletop.kit.walking import GameTooLarge
from tabletop.lab.solver.positions import Hidden, Node, Positions
from tabletop.lab.solver.solution import Solution
from tabletop.lab.solver.strategies import HALF_A_WIN, Strategy
from tabletop.lab.solver.tree import (
    MAX_STATES,
    counted_as,
    fraction,
    is_won_lost_or_drawn,
    naming_the_limit,
)

Payoffs: TypeAlias = tuple[Fraction, ...]
"""What each seat can expect."""


def last_first(game: Game[Any], nodes: list[Node]) -> list[int]:
    """Return the positions' numbers, each after all that it leads to. Raises `GameTooLarge`."""
    leads_to = {number: node.afters.values() for number, node in enumerate(nodes)}
    try:
        return list(TopologicalSorter(leads_to).static_order())
    except CycleError as error:
        ring = error.args[1][::-1]
        moves = (
            next(str(move) for move, after in nodes[here].afters.items() if after == there)
            for here, there in pairwise(ring)
        )
        raise GameTooLarge(
            f"{game.title} may not end: `{'; '.join(moves)}` leads back to the same position."
        ) from None


def best_moves(node: Node, worth: dict[int, Payoffs]) -> list[Move]:
    """Return the moves that pay the mover most."""
    paid = {move: worth[after][node.mover or 0] for move, after in node.afters.items()}
    most = max(paid.values())
    return [move for move in paid if paid[move] == most]


def worth_of(node: Node, worth: dict[int, Payoffs], halves_draws: bool) -> Payoffs:
    """Return what a position is worth to each seat, given what those after it are worth."""
    if node.mover is None:
        return tuple(map(fraction, counted_as(node.result[0], halves_draws)))
    if node.mover is CHANCE:
        shares = ([node.chances[m] * paid for paid in worth[n]] for m, n in node.afters.items())
        return tuple(Fraction(sum(own)) for own in zip(*shares, strict=True))
    return worth[node.afters[best_moves(node, worth)[0]]]


def backward_induction(
    game: Game[Any], most_states: int = MAX_STATES, tick: Callable[[], object] = lambda: None
) -> Induction | None:
    """Return the exact solution of a game, or None if something in it is hidden from a mover.

    Raises `kit.GameTooLarge` or `kit.FaultyGame`.
    """
    try:
        with naming_the_limit(most_states):
            positions = Positions(game, most_states, tick)
        positions.check_known(most_states)
    except Hidden:
        return None
    nodes = positions.nodes
    halves_draws = is_won_lost_or_drawn({node.result for node in nodes if node.mover is None})
    worth: dict[int, Payoffs] = {}
    for number in last_first(game, nodes):
        worth[number] = worth_of(nodes[number], worth, halves_draws)
    return Induction(positions, worth, halves_draws)


class Induction(Solution):
    """The `Solution` that backward induction found. Its numbers are exact.

    Its `views` and its table have one view for each position, however many lines lead to it.

    Attributes:
        has_ties: Has a player somewhere several best moves? Then this is one solution of several.
    """

    def __init__(self, positions: Positions, worth: dict[int, Payoffs], halves_draws: bool) -> None:
        self.game, self._positions, self._worth = positions.game, positions, worth
        self.history, self.iterations, self._halves_draws = {1: 0.0}, 1, halves_draws
        nodes = positions.nodes
        self._best = {n: best_moves(node, worth) for n, node in enumerate(nodes) if node.view}
        self.has_ties = any(len(moves) > 1 for moves in self._best.values())

    @property
    def views(self) -> tuple[View, ...]:
        views = (node.view for node in self._positions.nodes if node.view)
        return tuple(sorted(views, key=lambda view: view.seat or 0))

    @property
    def payoffs(self) -> tuple[Any, ...]:
        return tuple(map(_Exact, self._worth[0]))

    def policy(self, view: View) -> dict[Move, float]:
        best = self._best[self._number(view)][0]
        return {move: int(move is best) for move in view.moves}

    def reaches(self, view: View) -> bool:
        return self._number(view) in self._reached

    def move_payoffs(self, view: View) -> dict[Move, Payoffs]:
        """Return each seat's payoff after each move. Raises ValueError as `policy` does."""
        afters = self._positions.nodes[self._number(view)].afters
        return {move: self._worth[afters[move]] for move in view.moves}

    def payoffs_at(self, state: State[Any]) -> Payoffs:
        """Return each seat's payoff from a state on. Raises ValueError for another game's."""
        if (number := self._positions.number_of(state)) is None:
            raise ValueError(f"No line of play of {self.game!r} leads to this state.")
        return self._worth[number]

    def _number(self, view: View) -> int:
        if not isinstance(view, View) or (number := self._positions.behind(view)) is None:
            raise self._no_policy()
        return number

    @cached_property
    def _reached(self) -> set[int]:
        reached = {0}
        for number in reversed(self._worth):
            if number in reached:
                afters = self._positions.nodes[number].afters
                reached.update(afters[move] for move in self._best.get(number, [])[:1] or afters)
        return reached

    @cached_property
    def _labels(self) -> dict[View, str]:
        """A position is named by its facts if they tell it, and else by one line to it."""
        facts = by_facts(self.views)
        are_enough = len({(v.seat, text) for v, text in facts.items() if text}) == len(facts)
        return facts if are_enough else labels(self.views)

    def _best_responses(self) -> tuple[tuple[float, ...], Strategy]:
        return (0,) * self.game.players, self  # each of its moves is already a best one

    def _plays(self, view: View) -> str:
        best, *others = self._best[self._number(view)]
        as_good = f"{len(others)} others" if len(others) > 2 else ", ".join(map(str, others))
        plays = f"{best} (as good: {as_good})" if others else str(best)
        return plays if self.reaches(view) else f"{plays} (never reached)"

    def _title(self) -> str:
        return f"{self.game.title}, by backward induction"

    def _notes(self) -> list[str]:
        paid = zip(self.game.names, self._worth[0], strict=False)
        notes = [f"With best play, {listing(f'{n} can expect {amount(p)}' for n, p in paid)}."]
        if self._halves_draws:
            notes.append(HALF_A_WIN)
        if self.has_ties:
            nodes = self._positions.nodes
            matters = any(
                len({self._worth[nodes[number].afters[move]] for move in moves}) > 1
                for number, moves in self._best.items()
            )
            notes.append(
                "This is one solution of several: of moves that are as good, it takes the first. "
                + ("The others may pay differently." if matters else "All pay the same.")
            )
        return notes


class _Exact(Fraction):
    """A Fraction that takes a float's formats, such as `.3f`, which Python 3.11's does not."""

    def __format__(self, spec: str) -> str:
        return format(float(self), spec) if spec else str(self)

    def __repr__(self) -> str:
        return str(self)
