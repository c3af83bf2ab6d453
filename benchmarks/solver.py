"""The time to solve a game, against OpenSpiel: `python benchmarks/solver.py [GAME...]`."""

import statistics
import sys
import time
from functools import cache
from pathlib import Path

import pyspiel
from measuring import machine

from tabletop import lab
from tabletop.examples import kuhn

sys.path.append(str(Path(__file__).resolve().parent.parent))
from tests.kit.leduc import Leduc
from tests.kit.liars_dice import LiarsDice

ROUNDS = 3
GAMES = {  # OpenSpiel's name: the target, and our games
    "kuhn_poker": (0.001, [kuhn.Game()]),
    "leduc_poker": (0.001, [Leduc()]),
    "liars_dice": (0.01, [LiarsDice(), LiarsDice(keeps_bids=True)]),
}


def ours(game, target):
    """All of it is timed: walking the game, the iterations, and measuring between them."""
    start = time.process_time()
    solution = lab.solve(game, 100_000, until=target, progress=False)
    return time.process_time() - start, solution.iterations


@cache
def iterations_needed(name, target):
    game, iterations = pyspiel.load_game(name), 0
    solver = pyspiel.CFRPlusSolver(game)
    while (lost := pyspiel.exploitability(game, solver.average_policy())) >= target:
        # Measuring a large game takes seconds, so it is done often only near the target.
        for _ in range(1 + iterations // (3 if lost > 3 * target else 50)):
            solver.evaluate_and_update_policy()
            iterations += 1
    return iterations


def theirs(name, target):
    """Only making the solver and its iterations are timed, and not the measuring."""
    iterations, game = iterations_needed(name, target), pyspiel.load_game(name)
    start = time.process_time()
    solver = pyspiel.CFRPlusSolver(game)
    for _ in range(iterations):
        solver.evaluate_and_update_policy()
    return time.process_time() - start, iterations


def main():
    print(f"{machine()}, OpenSpiel {pyspiel.__version__}; CPU seconds, median of {ROUNDS}")
    for name in sys.argv[1:] or GAMES:
        target, games = GAMES[name]
        solvers = {"C++": (theirs, name)} | {repr(game): (ours, game) for game in games}
        runs = [[solve(it, target) for solve, it in solvers.values()] for _ in range(ROUNDS)]
        times = [statistics.median(spent for spent, _ in each) for each in zip(*runs, strict=True)]
        for label, spent, (_, iterations) in zip(solvers, times, runs[0], strict=True):
            ratio = spent / times[0]
            print(f"{name}, {label}: {spent:.3f} s, {iterations} iterations, {ratio:.2f} x C++")


if __name__ == "__main__":
    main()
