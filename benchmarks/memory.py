"""A league's memory as its games go by. See benchmarks/README.md.

python benchmarks/memory.py [GAMES]
"""

import argparse
import gc
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from typing import Any

from measuring import machine, verdict

from tabletop import Game, lab, mia, neko

STAGES = 4


def sizes(game: Game[Any], games: int) -> list[float]:
    """Resident megabytes after each of several leagues, with all their results kept."""
    process, kept, found = import_module("psutil").Process(), [], []
    for seed in range(STAGES):
        kept.append(lab.league(game, "default", games, seed=seed, progress=False))
        gc.collect()
        found.append(process.memory_info().rss / 1e6)
    return found


def report(games: list[Game[Any]], each: int) -> None:
    counts = ", ".join(f"{each * stage:,}" for stage in range(1, STAGES + 1))
    print(f"Leagues of default bots: MB after {counts} games, and kB a game over the last stage")
    for game in games:
        # A new process, so that nothing measured before counts.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            found = pool.submit(sizes, game, each).result()
        told = " ".join(f"{size:6.0f}" for size in found)
        growth = 1000 * (found[-1] - found[-2]) / each
        print(f"  {game!r:30} {told}  {growth:6.1f}  {verdict(max(found) < 500, '500 MB')}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="?", default=4000, help="of each game")
    total = parser.parse_args().games
    print(machine())
    report([neko.Game(players=4), mia.Game(players=7)], max(total // STAGES, 1))
