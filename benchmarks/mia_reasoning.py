"""What Mia's beliefs and samples cost, up to the largest game. See docs/mia-bots.md.

python benchmarks/mia_reasoning.py [--games 20]
"""

import argparse
import random
import time
from collections.abc import Callable
from functools import partial
from statistics import fmean, quantiles

from measuring import machine, next_state, our_game

from tabletop import TRUTH, Move, mia

FRAME_MS = 1000 / 60


def ms(work: Callable[[], object], times: int = 1) -> float:
    began = time.process_time()
    for _ in range(times):
        work()
    return 1000 * (time.process_time() - began) / times


def panel(view: mia.View) -> None:
    """All that a table's belief panel asks for."""
    mia.beliefs(view)
    mia.contraband_beliefs(view)
    mia.last_update(view, "agent")
    mia.last_update(view, "contraband")


def measure(game: mia.Game, games: int) -> None:
    rng = random.Random(0)
    updates, panels, samples = [], [], []
    for _ in range(games):
        state, seat = game.start(), rng.choice([None, *range(game.players)])
        while state.to_move is not None:
            truth = state.view(TRUTH)
            move: Move | None = None
            if truth.task == "search":  # steer to the dearest case: a long game with an early swap
                move = mia.Search(truth.contraband or "") if truth.round % 2 else None
            elif truth.task == "vote":
                decoys = [at for at in truth.hidden if truth.tiles[at] != "agent"]
                move = mia.Vote(min(decoys, key=lambda at: truth.tiles[at] != "bartender"))
            state = state.play(move) if move else next_state(state, rng)
            view = state.view(seat)
            updates.append(ms(partial(mia.beliefs, view)))
            panels.append(updates[-1] + ms(partial(panel, view)))
            if rng.random() < 0.05:
                game.sample(view, rng)
                samples.append(ms(partial(game.sample, view, rng), times=5))
    random_game = ms(partial(our_game(game), rng), times=100)
    print(repr(game))
    for name, times in (("beliefs", updates), ("a whole panel", panels)):
        slow = quantiles(times, n=100)[-1]
        print(
            f"  {name} after a move: mean {fmean(times):.2f} ms,"
            f" 99th percentile {slow:.1f} ms ({slow / FRAME_MS:.0%} of a frame)"
        )
    print(f"  a sample: {fmean(samples):.2f} ms, {fmean(samples) / random_game:.1f}x a random game")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    games = parser.parse_args().games
    print(machine())
    for game in (mia.Game(7), mia.Game(7, bartender=True), mia.Game(10, bartender=True)):
        measure(game, games)


if __name__ == "__main__":
    main()
