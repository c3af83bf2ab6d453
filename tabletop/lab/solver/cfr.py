"""Counterfactual regret minimisation (Zinkevich and others, 2007), as CFR+ (Tammelin, 2014).

Each player keeps a regret for each move: how much more it would have won by always making it. It
then plays in proportion to its regrets. The average of that play tends to an equilibrium.
"""

from collections.abc import Iterator
from itertools import count
from typing import TypeAlias

from tabletop.lab.solver.tree import Tree

Numbers: TypeAlias = list[float]
"""One for each move of a seat, by the move's number."""


def in_proportion(tree: Tree, seat: int, weights: Numbers) -> Numbers:
    """Return a strategy that plays moves in proportion to weights, or evenly if all are 0."""
    odds = [1.0] * len(weights)
    for _, moves in tree.forks[seat]:
        share_out(odds, moves, weights)
    return odds


def share_out(odds: Numbers, moves: range, weights: Numbers) -> None:
    """Set the odds of one choice's moves in proportion to their weights, or evenly if all are 0."""
    total = sum(weights[moves.start : moves.stop])
    for move in moves:
        odds[move] = weights[move] / total if total else 1 / len(moves)


def reach(tree: Tree, seat: int, odds: Numbers) -> Numbers:
    """Return, for each move of a seat, the chance that it makes that move and its own before it."""
    chances = odds.copy()
    for move, before in enumerate(tree.befores[seat]):
        chances[move] *= chances[before]
    return chances


def endings_worth(tree: Tree, seat: int, others_reach: Numbers) -> Numbers:
    """Return what each move wins in the games that end with no further move by this seat."""
    worth = [0.0] * tree.sizes[seat]
    for chance, (moves, payoffs) in zip(others_reach, tree.endings[seat], strict=True):
        if chance:  # most moves are soon never made, and skipping them saves most of the work
            for move, payoff in zip(moves, payoffs):  # noqa: B905, as `strict` is slow
                worth[move] += payoff * chance
    return worth


def revise(tree: Tree, seat: int, odds: Numbers, worth: Numbers, regrets: Numbers) -> None:
    """Add to each move's regret how much better it does than the strategy, and play by that."""
    for before, moves in reversed(tree.forks[seat]):
        if any(worth[moves.start : moves.stop]):
            expected = 0.0
            for move in moves:
                expected += odds[move] * worth[move]
            for move in moves:
                regret = regrets[move] + worth[move] - expected
                regrets[move] = regret if regret > 0 else 0.0
            share_out(odds, moves, regrets)
            worth[before] += expected


def play(tree: Tree, seat: int, odds: Numbers, played: Numbers, weight: float) -> Numbers:
    """Return the `reach` of each move that is not forced, and add it by `weight` to `played`."""
    chances = [1.0] + [0.0] * (len(odds) - 1)
    for before, moves in tree.forks[seat]:
        if arriving := chances[before]:
            for move in moves:
                chances[move] = arriving * odds[move]
                played[move] += weight * chances[move]
    return chances


def rounds(tree: Tree) -> Iterator[list[Numbers]]:
    """Run CFR+ for ever, and yield the weights of each seat's average strategy after each round."""
    regrets = [[0.0] * size for size in tree.sizes]
    played = [[0.0] * size for size in tree.sizes]
    odds = [in_proportion(tree, seat, regrets[seat]) for seat in (0, 1)]
    chances = [play(tree, seat, odds[seat], played[seat], 1) for seat in (0, 1)]
    for iteration in count(2):
        yield played
        weight = iteration**2  # early play is poor, so later play counts for more
        for seat in (0, 1):
            worth = endings_worth(tree, seat, chances[1 - seat])
            revise(tree, seat, odds[seat], worth, regrets[seat])
            chances[seat] = play(tree, seat, odds[seat], played[seat], weight)
