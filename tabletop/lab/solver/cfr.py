"""Counterfactual regret minimisation (Zinkevich and others, 2007), as CFR+ (Tammelin, 2014).

Each player keeps a regret for each move: how much more it would have won by always making it. It
then plays in proportion to its regrets. The average of that play tends to an equilibrium.
"""

from collections.abc import Iterator
from typing import TypeAlias

from tabletop.lab.solver.tree import Tree

Numbers: TypeAlias = list[float]
"""One for each move of a seat, by the move's number."""


def in_proportion(tree: Tree, seat: int, weights: Numbers) -> Numbers:
    """Return a strategy that plays moves in proportion to weights, or evenly if all are 0."""
    odds = [1.0] * len(weights)
    for _, _, moves in tree.choices[seat].values():
        total = sum(weights[moves.start : moves.stop])
        for move in moves:
            odds[move] = weights[move] / total if total else 1 / len(moves)
    return odds


def reach(tree: Tree, seat: int, odds: Numbers) -> Numbers:
    """Return, for each move of a seat, the chance that it makes that move and its own before it."""
    chances = odds.copy()
    for _, before, moves in tree.choices[seat].values():
        for move in moves:
            chances[move] *= chances[before]
    return chances


def endings_worth(tree: Tree, seat: int, others_reach: Numbers) -> Numbers:
    """Return what each move wins in the games that end with no further move by this seat."""
    worth = [0.0] * tree.sizes[seat]
    for own, other, payoff in tree.endings[seat]:
        worth[own] += payoff * others_reach[other]
    return worth


def add_regrets(tree: Tree, seat: int, odds: Numbers, worth: Numbers, regrets: Numbers) -> None:
    """Add to each move's regret how much better it does than the strategy, last choice first."""
    for _, before, moves in reversed(tree.choices[seat].values()):
        expected = 0.0
        for move in moves:
            expected += odds[move] * worth[move]
        for move in moves:
            regret = regrets[move] + worth[move] - expected
            regrets[move] = regret if regret > 0 else 0.0
        worth[before] += expected


def rounds(tree: Tree) -> Iterator[list[Numbers]]:
    """Run CFR+ for ever, and yield the weights of each seat's average strategy after each round."""
    regrets = [[0.0] * size for size in tree.sizes]
    played = [[0.0] * size for size in tree.sizes]
    odds = [in_proportion(tree, seat, regrets[seat]) for seat in (0, 1)]
    chances = [reach(tree, seat, odds[seat]) for seat in (0, 1)]
    iteration = 0
    while True:
        iteration += 1
        weight = iteration**2  # early play is poor, so later play counts for more
        for seat in (0, 1):
            played[seat] = [
                p + weight * c for p, c in zip(played[seat], chances[seat], strict=True)
            ]
            worth = endings_worth(tree, seat, chances[1 - seat])
            add_regrets(tree, seat, odds[seat], worth, regrets[seat])
            odds[seat] = in_proportion(tree, seat, regrets[seat])
            chances[seat] = reach(tree, seat, odds[seat])
        yield played
