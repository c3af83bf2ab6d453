"""Is the review honest? Do its forecasts come true, is its luck fair, and does it spot bad play?

python benchmarks/review.py [--game neko|mia] [--part forecasts|luck|greedy] [--share 1.0]

It fails if a target is missed. No weights were fitted on these seeds.
"""

import argparse
import sys
import time
from collections.abc import Iterator
from statistics import fmean
from typing import Any

from tabletop import Match, games, lab, mia, neko
from tabletop.core import Game

FIRST_SEED = 86_000_000
GAMES: dict[str, list[Game[Any]]] = {
    "neko": [neko.Game(players) for players in (2, 2, 3, 4)],
    "mia": [mia.Game(players) for players in range(5, 11)],
}
FORECAST_GAMES = {"neko": 800, "mia": 1200}
LUCK_GAMES = {"neko": 40, "mia": 120}
GREEDY_GAMES = 40
STRIDE = 7
"""A forecast is taken at every seventh move of a player, for each seat in turn."""
MAX_GAP, MIN_SPOTTED = 0.05, 0.8


def played(name: str, count: int, first: int) -> Iterator[Match[Any]]:
    for n in range(count):
        game = GAMES[name][n % len(GAMES[name])]
        yield Match(game, first + n, dict.fromkeys(range(game.players), "default")).run()


def forecasts(name: str, count: int) -> bool:
    """Compare the chances on the review's curve with who won, in each fifth of the range."""
    chance = games.part(name, "values").chance
    fifths: list[list[list[tuple[float, bool]]]] = [[] for _ in range(5)]
    for match in played(name, count, FIRST_SEED):
        found: list[list[tuple[float, bool]]] = [[] for _ in fifths]
        for n, length in enumerate(match.beats[match.seed % STRIDE : -1 : STRIDE]):
            seat = (match.seed // STRIDE + n) % match.game.players
            p = chance(match.state_at(length).view(seat), match.bots)
            found[min(int(5 * p), 4)].append((p, seat in match.state.winners))
        for fifth, pairs in zip(fifths, found, strict=True):
            fifth += [pairs] if pairs else []
    every = [pair for fifth in fifths for pairs in fifth for pair in pairs]
    print(f"{name}: {count} games, Brier score {fmean((p - won) ** 2 for p, won in every):.3f}")
    gaps = []
    for n, fifth in enumerate(fifths):
        said = [p for pairs in fifth for p, _ in pairs]
        # Forecasts from one game are not independent, so the interval counts games.
        real = lab.clustered_rate((sum(won for _, won in pairs), len(pairs)) for pairs in fifth)
        if said:
            gaps.append(abs(real.value - fmean(said)))
            print(f"  {n / 5:.0%} up: {len(said):5} said {fmean(said):.1%}, and won {real}")
    return max(gaps) <= MAX_GAP


def luck(name: str, count: int) -> bool:
    """Review one seat of each game, and time it."""
    reviews, seconds, valuing = [], [], []
    for n, match in enumerate(played(name, count, FIRST_SEED + 100_000)):
        seat, began = n // len(GAMES[name]) % match.game.players, time.process_time()
        reviews.append(review := lab.review(match, seat, progress=False))
        seconds.append(time.process_time() - began)
        for decision in review.decisions[::5]:
            began = time.process_time()
            lab.move_values(match.state_at(decision.index).view(seat))
            valuing.append(time.process_time() - began)
    print(f"{name}: {count} reviews, in points")
    means = {}
    for part in "luck", "given_away", "drift":
        means[part] = lab.mean_interval(100 * getattr(each, part) for each in reviews)
        size = fmean(100 * abs(getattr(each, part)) for each in reviews)
        print(f"  {part}: mean {means[part]}, mean size {size:.1f}")
    print(f"  a review: {fmean(seconds):.2f} s, at most {max(seconds):.2f}")
    print(f"  a position's values: {fmean(valuing):.3f} s, at most {max(valuing):.3f}")
    return means["luck"].covers(0)


def greedy(count: int) -> bool:
    """Review both seats of games between Maigo-Neko's default and greedy bots."""
    losses: dict[str, list[float]] = {"default": [], "greedy": []}
    for n in range(count):
        bots = dict(enumerate(sorted(losses, reverse=n % 2 == 1)))
        match = Match(neko.Game(2), FIRST_SEED + 250_000 + n, bots).run()
        for seat, bot in bots.items():
            review = lab.review(match, seat, progress=False)
            losses[bot].append(100 * review.given_away / max(len(review.decisions), 1))
    spotted = sum(ours < theirs for ours, theirs in zip(*losses.values(), strict=True))
    print(
        f"neko: greedy gives away more in {spotted} of {count} games, {lab.wilson(spotted, count)}"
    )
    for bot, each in losses.items():
        print(f"  {bot}: {fmean(each):.2f} points a decision")
    return spotted >= MIN_SPOTTED * count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES)
    parser.add_argument("--part", choices=("forecasts", "luck", "greedy"))
    parser.add_argument("--share", type=float, default=1, help="of the games, for a quick look")
    asked, missed = parser.parse_args(), []
    for name in [asked.game] if asked.game else GAMES:
        if asked.part in (None, "forecasts"):
            is_met = forecasts(name, round(asked.share * FORECAST_GAMES[name]))
            missed += [] if is_met else [f"{name}'s forecasts"]
        if asked.part in (None, "luck") and not luck(name, round(asked.share * LUCK_GAMES[name])):
            missed.append(f"{name}'s luck")
    wanted = asked.part in (None, "greedy") and asked.game != "mia"
    if wanted and not greedy(round(asked.share * GREEDY_GAMES)):
        missed.append("greedy")
    sys.exit(f"Missed: {', '.join(missed)}." if missed else 0)


if __name__ == "__main__":
    main()
