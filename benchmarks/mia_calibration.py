"""Do things that Mia's beliefs call 30% likely happen 3 times in 10? See docs/mia-bots.md.

python benchmarks/mia_calibration.py [--games 1000] [--bots follower|default|strong]
"""

import argparse
import random
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from statistics import fmean

from measuring import next_state

from tabletop import TRUTH, State, lab, mia
from tabletop.core import Bot

GAME = mia.Game(players=7, bartender=True)
EDGES = (0, 0.1, 0.2, 0.3, 0.5, 0.8, 1)


def forecasts(state: State[mia.View], seat: int, bot: Bot) -> Iterator[tuple[str, float, bool]]:
    """At each search and each vote: what is forecast, how likely, and whether it is so."""
    truth, bots = state.view(TRUTH), dict.fromkeys(range(GAME.players), bot)
    if truth.task == "search":
        for place, p in mia.contraband_beliefs(state.view(0), bots=bots).items():
            yield "The Policeman, on the contraband", p, place == truth.contraband
    if truth.task == "search" or (truth.task == "vote" and state.to_move == truth.gang[0]):
        for suspect, p in mia.beliefs(state.view(seat), bots=bots).items():
            yield "A gang member, on the Agent", p, truth.tiles[suspect] == "agent"


def calibrate(bot: Bot, games: int) -> None:
    found: dict[tuple[str, int], list[list[tuple[float, bool]]]] = defaultdict(list)
    for seed in range(games):
        state, rng, bins = GAME.start(), random.Random(seed), defaultdict(list)
        while state.to_move is not None:
            for about, p, is_so in forecasts(state, 1 + seed % (GAME.players - 1), bot):
                if 1e-9 < p < 1 - 1e-9:  # what is certain would flatter the result
                    bins[about, bisect(EDGES, p) - 1].append((p, is_so))
            state = next_state(state, rng, bot)
        for key, pairs in bins.items():
            found[key].append(pairs)
    print(f"{GAME!r}, {games} games: forecasts, their mean, and how often they came true")
    for (about, index), by_game in sorted(found.items()):
        low, high = list(pairwise(EDGES))[index]
        every = [p for pairs in by_game for p, _ in pairs]
        # Forecasts from one game are not independent, so the interval counts games.
        real = lab.clustered_rate([(sum(so for _, so in pairs), len(pairs)) for pairs in by_game])
        mark = "" if real.covers(fmean(every)) else "  outside the interval"
        print(
            f"  {about}, {low:.0%} to {high:.0%}: {len(every):6}  {fmean(every):.1%}  {real}{mark}"
        )


def main() -> None:
    bots = {"follower": mia.Follower(), "default": mia.default_bot, "strong": mia.strong_bot}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--bots", choices=bots, default="follower")
    arguments = parser.parse_args()
    calibrate(bots[arguments.bots], arguments.games)


if __name__ == "__main__":
    main()
