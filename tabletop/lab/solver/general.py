"""CFR+ for any players and payoffs, where nothing promises that it finds an equilibrium.

It often does, as in three-player Kuhn poker, and the exploitability shows whether it has.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import count

from tabletop.core.seats import listing
from tabletop.lab.solver.cfr import Numbers, in_proportion, reach, share_out
from tabletop.lab.solver.responses import worth_against
from tabletop.lab.solver.solution import Solution
from tabletop.lab.solver.tree import Tree
from tabletop.lab.solver.unreached import Choices, moves_made


def rounds(tree: Tree) -> Iterator[list[Numbers]]:
    """Run CFR+ for ever, and yield the weights of each seat's average strategy after each round."""
    regrets = [[0.0] * size for size in tree.sizes]
    played = [[0.0] * size for size in tree.sizes]
    odds = [in_proportion(tree, seat, regrets[seat]) for seat in tree.seats]
    reaches = [reach(tree, seat, odds[seat]) for seat in tree.seats]
    for iteration in count(1):
        for seat in tree.seats:
            worth, own = worth_against(tree, seat, reaches), regrets[seat]
            for _, before, moves in reversed(tree.choices[seat].values()):
                expected = sum(odds[seat][move] * worth[move] for move in moves)
                for move in moves:
                    played[seat][move] += iteration**2 * reaches[seat][move]
                    own[move] = max(0.0, own[move] + worth[move] - expected)
                share_out(odds[seat], moves, own)
                worth[before] += expected
            reaches[seat] = reach(tree, seat, odds[seat])
        yield played


class Attempt(Solution):
    """What CFR+ made of a game that is not a duel. Only its exploitability vouches for it."""

    @cached_property
    def _unreached(self) -> Choices:
        tree, made = self._tree, moves_made(self._tree, self._odds, self.iterations)
        met: list[set[int]] = [{0} for _ in tree.seats]
        for last in tree.payoffs:
            if all(made[seat][last[seat]] for seat in tree.seats):
                for seat, move in enumerate(last):
                    while move not in met[seat]:
                        met[seat].add(move)
                        move = tree.befores[seat][move]
        return [
            {view: it for view, it in tree.choices[seat].items() if met[seat].isdisjoint(it.moves)}
            for seat in tree.seats
        ]

    def _notes(self) -> list[str]:
        gains = self.exploitability.gains
        return [
            f"The players can expect {listing(f'{paid:.4f}' for paid in self.payoffs)} a game.",
            "CFR+ is sure to near an equilibrium only between two players with a constant sum. Here"
            f" the most that one player could gain by changing alone is {max(gains):.2g}: at an"
            " equilibrium that is 0. Other equilibria may pay differently.",
        ]
