"""Expected payoffs and best responses, for any number of players, in floats or in Fractions."""

from math import prod
from operator import mul

from tabletop.lab.solver.cfr import Numbers, endings_worth, reach
from tabletop.lab.solver.tree import Tree


def worth_against(tree: Tree, seat: int, reaches: list[Numbers]) -> Numbers:
    """Return what each move wins in the games that end with no further move by this seat.

    `reaches` has the `reach` of each seat's strategy. This seat's own is not read.
    """
    if len(tree.seats) == 2 and not tree.exact:  # the same sums, three times as fast
        return endings_worth(tree, seat, reaches[1 - seat])
    worth = [tree.number(0)] * tree.sizes[seat]
    others = [other for other in tree.seats if other != seat]
    for last, paid in tree.payoffs.items():
        worth[last[seat]] += prod(
            (reaches[other][last[other]] for other in others), start=paid[seat]
        )
    return worth


def best_response(tree: Tree, seat: int, worth: Numbers) -> tuple[float, Numbers]:
    """Return the most that a seat can expect, given its `worth_against`, and odds that get it."""
    worth, one = worth.copy(), tree.number(1)
    odds = [one] + [tree.number(0)] * (tree.sizes[seat] - 1)
    for _, before, moves in reversed(tree.choices[seat].values()):
        best = max(moves, key=worth.__getitem__) if len(moves) > 1 else moves.start
        odds[best] = one
        worth[before] += worth[best]
    return worth[0], odds


def evaluate(tree: Tree, odds: list[Numbers]) -> tuple[tuple[float, ...], list[Numbers]]:
    """Return each seat's expected payoff when all play by these odds, and its `worth_against`."""
    reaches = [reach(tree, seat, odds[seat]) for seat in tree.seats]
    worths = [worth_against(tree, seat, reaches) for seat in tree.seats]
    payoffs = (sum(map(mul, reaches[seat], worths[seat])) for seat in tree.seats)
    return tuple(payoffs), worths
