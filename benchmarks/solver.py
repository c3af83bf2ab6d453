"""The time to a given exploitability, against OpenSpiel: `python benchmarks/solver.py [GAME...]`."""

import statistics
import sys
import time
from pathlib import Path

import pyspiel
from measuring import machine
from open_spiel.python.algorithms import cfr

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


def theirs(game, target, make_solver, as_policy):
    """Only making the solver and its iterations are timed, and not the measuring."""
    start, iterations = time.process_time(), 0
    solver = make_solver(game)
    spent = time.process_time() - start
    while not iterations or pyspiel.exploitability(game, as_policy(solver)) >= target:
        start = time.process_time()
        for _ in range(1 + iterations // 50):
            solver.evaluate_and_update_policy()
            iterations += 1
        spent += time.process_time() - start
    return spent, iterations


def in_python(game, target):
    def as_policy(solver):
        return pyspiel.TabularPolicy(solver.average_policy().to_dict())

    return theirs(game, target, cfr.CFRPlusSolver, as_policy)


def in_cpp(game, target):
    return theirs(game, target, pyspiel.CFRPlusSolver, lambda solver: solver.average_policy())


def main():
    print(f"{machine()}, OpenSpiel {pyspiel.__version__}; CPU seconds, median of {ROUNDS}")
    for name in sys.argv[1:] or GAMES:
        (target, games), peer = GAMES[name], pyspiel.load_game(name)
        solvers = {repr(game): (ours, game) for game in games} | {"C++": (in_cpp, peer)}
        if name != "liars_dice":  # which would take many minutes
            solvers["Python"] = in_python, peer
        runs = [[solve(it, target) for solve, it in solvers.values()] for _ in range(ROUNDS)]
        times = [statistics.median(spent for spent, _ in each) for each in zip(*runs, strict=True)]
        for label, spent, (_, iterations) in zip(solvers, times, runs[0], strict=True):
            ratio = spent / times[0]
            print(f"{name}, {label}: {spent:.3f} s, {iterations} iterations, {ratio:.2f} x ours")


if __name__ == "__main__":
    main()
