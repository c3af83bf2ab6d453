"""Do Mia's forecasts come true for each role, and is a random player shown to give more away?

python benchmarks/mia_values.py [--part roles|random]

It adds to benchmarks/review.py, and uses that file's seeds, on which nothing was fitted.
"""

import argparse
from collections import defaultdict
from statistics import fmean

from review import FIRST_SEED, FORECAST_GAMES, GAMES, played

from tabletop import TRUTH, Match, lab, mia
from tabletop.mia import values

ROLES = ("policeman", "agent", "meowfia")
BOTS = ("default", "random")
STRIDE, PAIRS = 8, 90


def roles() -> None:
    """Compare the forecasts of the Policeman, the Agent and one other seat with who won."""
    fifths: dict[tuple[str, int], list[list[tuple[float, bool]]]] = defaultdict(list)
    for match in played("mia", FORECAST_GAMES["mia"], FIRST_SEED):
        found = defaultdict(list)
        for n, length in enumerate(match.beats[match.seed % STRIDE : -1 : STRIDE]):
            state, role = match.state_at(length), ROLES[(match.seed // STRIDE + n) % len(ROLES)]
            if state.view(None).task != "deal":
                seat = seat_of(state.view(TRUTH), role, match.seed)
                p = values.chance(state.view(seat), match.bots)
                found[role, min(int(5 * p), 4)].append((p, seat in match.state.winners))
        for key, pairs in found.items():
            fifths[key].append(pairs)
    for (role, n), games in sorted(fifths.items()):
        said = [p for pairs in games for p, _ in pairs]
        real = lab.clustered_rate((sum(won for _, won in pairs), len(pairs)) for pairs in games)
        print(f"{role}, {n / 5:.0%} up: {len(said):5} said {fmean(said):.1%}, and won {real}")


def seat_of(truth: mia.View, role: str, seed: int) -> int:
    """Return a seat that has this tile, or for "meowfia" any of that side's."""
    kinds = [tile if tile in truth.game.law_roles else "meowfia" for tile in truth.tiles]
    seats = [seat for seat, kind in enumerate(kinds) if kind == role]
    return seats[seed % len(seats)]


def at_random() -> None:
    """Give one seat of the same deal to the default bot and to the random one."""
    losses: dict[str, list[list[float]]] = defaultdict(list)
    for n in range(PAIRS):
        game, seed = GAMES["mia"][n // len(ROLES) % len(GAMES["mia"])], FIRST_SEED + 200_000 + n
        role, bots = ROLES[n % len(ROLES)], dict.fromkeys(range(game.players), "default")
        seat = 0 if role == "policeman" else 1 + n % (game.players - 1)
        deal = mia.deal(game, {seat: "boss" if role == "meowfia" else role}, seed)
        matches = (Match(game, seed, bots | {seat: bot}, moves=deal) for bot in BOTS)
        losses[role].append([given_away(match.run(), seat) for match in matches])
    for role, pairs in losses.items():
        default, random = (fmean(each) for each in zip(*pairs, strict=True))
        more = lab.mean_interval(theirs - ours for ours, theirs in pairs)
        print(f"{role}: default {default:.2f} points a decision, random {random:.2f}; {more} more")


def given_away(match: Match[mia.View], seat: int) -> float:
    """Return the seat's mean loss for each decision, in points, as a review counts it."""
    others = {at: bot for at, bot in match.bots.items() if at != seat}
    losses = []
    for index, move in enumerate(match.history):
        state = match.state_at(index)
        if state.to_move == seat and len(state.moves()) > 1:
            prices = values.move_values(state.view(seat), others)
            gap = max(prices.values()) - prices[move]
            losses.append(100 * gap)
    return fmean(losses)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=("roles", "random"))
    asked = parser.parse_args().part
    for name, part in ("random", at_random), ("roles", roles):
        if asked in (None, name):
            part()


if __name__ == "__main__":
    main()
