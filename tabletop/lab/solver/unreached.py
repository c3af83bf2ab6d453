"""Best moves for the choices that a solution's own play never reaches, where CFR learns nothing.

Each player is taken to slip now and then, so that every choice is met. The choices that play
reaches stay as they are, and the others learn from their regrets.
"""

from operator import mul
from typing import TypeAlias

from tabletop.core import View
from tabletop.lab.solver import cfr
from tabletop.lab.solver.cfr import Numbers
from tabletop.lab.solver.strategies import Strategy
from tabletop.lab.solver.tree import Choice, Tree

Choices: TypeAlias = list[dict[View, Choice]]
"""Some of each seat's choices, in the tree's order."""

_SLIP = 1e-6
_MAX_RETREATS = 8


def moves_made(tree: Tree, odds: list[Numbers], iterations: int) -> list[Numbers]:
    """Return 1 for each move that a seat's own play comes to and makes, and otherwise 0.

    A tiny share does not count: it is only what is left of CFR's first, even guess.
    """
    trace = min(0.05, max(0.001, (3 / iterations) ** 3))
    made = []
    for seat in tree.seats:
        is_made = [1.0] * tree.sizes[seat]
        for _, moves in tree.forks[seat]:
            floor = trace * max(odds[seat][moves.start : moves.stop])
            for move in moves:
                is_made[move] = float(odds[seat][move] > floor)
        made.append(cfr.reach(tree, seat, is_made))
    return made


def unreached(tree: Tree, odds: list[Numbers], iterations: int) -> Choices:
    """Return the choices that come only after a move that the strategy almost never makes."""
    made = moves_made(tree, odds, iterations)
    return [
        {
            view: choice
            for view, choice in tree.choices[seat].items()
            if not (
                made[seat][choice.before] and _arriving(tree, seat, choice.moves, made[1 - seat])
            )
        }
        for seat in (0, 1)
    ]


def with_best_unreached(found: Strategy, iterations: int, until: float) -> Strategy:
    """Return the strategy with best moves at its unreached choices, but no easier to exploit."""
    tree, old = found._tree, found._odds
    free = unreached(tree, old, iterations)
    if not any(free):
        return found
    # Small games can afford more rounds than large ones.
    rounds = max(12, iterations // 30, min(200, 2000 // sum(tree.sizes)))
    odds = _learned(tree, old, free, rounds)
    lost = float(found.exploitability)
    allowed = lost * 1.1 + 1e-6
    if lost < until <= allowed:
        allowed = lost
    for _ in range(_MAX_RETREATS):
        strategy = Strategy(tree, odds)
        if strategy.exploitability <= allowed:
            return strategy
        # Some of the old play was a threat, without which the other seat would gain by coming.
        for seat in (0, 1):
            if strategy.exploitability.gains[1 - seat] > found.exploitability.gains[1 - seat]:
                reply = strategy.exploitability.best_response._odds[1 - seat]
                comes, goes = cfr.reach(tree, 1 - seat, reply), cfr.reach(tree, seat, odds[seat])
                for choice in free[seat].values():
                    if goes[choice.before] > _SLIP and _arriving(tree, seat, choice.moves, comes):
                        for move in choice.moves:
                            odds[seat][move] = old[seat][move]
    return found


def _arriving(tree: Tree, seat: int, moves: range, others_reach: Numbers) -> float:
    """Return the chance that luck and the other seat's moves lead to the choice of these."""
    lasts, chances = tree.arrivals[seat][moves.start]
    arriving: float = sum(map(mul, chances, map(others_reach.__getitem__, lasts)))
    return arriving


def _learned(tree: Tree, old: list[Numbers], free: Choices, rounds: int) -> list[Numbers]:
    """Return odds for the `free` choices, learnt by regret matching against a seat that slips.

    They are the average of the later rounds' play, without the moves that were never best.
    """
    odds = [own.copy() for own in old]
    regrets, played, was_best = ([[0.0] * size for size in tree.sizes] for _ in range(3))
    starts = [{choice.moves.start for choice in own.values()} for own in free]
    forks = [[fork for fork in tree.forks[s] if fork[1].start in starts[s]] for s in (0, 1)]
    for done in range(rounds):
        for seat in (0, 1):
            own, regret = odds[seat], regrets[seat]
            comes = cfr.reach(tree, 1 - seat, [share + _SLIP for share in odds[1 - seat]])
            worth = cfr.endings_worth(tree, seat, comes)
            for before, moves in reversed(forks[seat]):
                met, expected = _arriving(tree, seat, moves, comes) or 1.0, 0.0
                best = max(worth[moves.start : moves.stop]) - 1e-9 * met
                for move in moves:
                    expected += own[move] * worth[move]
                for move in moves:
                    gain = regret[move] + (worth[move] - expected) / met
                    regret[move] = gain if gain > 0 else 0.0
                    if 2 * done >= rounds:
                        played[seat][move] += own[move]
                        was_best[seat][move] += worth[move] >= best
                if any(regret[moves.start : moves.stop]):
                    cfr.share_out(own, moves, regret)
                for move in moves:
                    worth[before] += own[move] * worth[move]
    for seat in (0, 1):
        kept = [
            p + _SLIP if best else 0.0 for p, best in zip(played[seat], was_best[seat], strict=True)
        ]
        for _, moves in forks[seat]:
            cfr.share_out(odds[seat], moves, kept)
    return odds
