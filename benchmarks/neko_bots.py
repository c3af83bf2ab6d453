"""How strong the Maigo-Neko bots are. See docs/neko-bots.md.

python benchmarks/neko_bots.py [targets|strong|parts|towns ...] [--games 1000] [--seed 2027]
"""

import argparse
import random
import statistics
import time

from tabletop import Game, lab, neko
from tabletop.core import Bot
from tabletop.core.moves import Move
from tabletop.neko import travel

HOUSE_RULES = neko.Game(2, fight_numbers=(3, 2, 1, 4), ties="visitor", around=4, forced_win=False)


def harmless(view: neko.View, rng: random.Random) -> Move | str:
    """The default bot's own journey, with its Accidents, fights and clues left to chance."""
    step = view.step
    leads_another = isinstance(step, travel.Walking) and step.cat != step.seat
    chases = isinstance(view.moves[0], neko.Chase)
    if leads_another or chases or view.phase in ("accident", "fight", "remember"):
        return rng.choice(view.moves)
    return neko.default_bot(view, rng)


def contest(game: Game[neko.View], bot: Bot | str, rival: Bot | str, games: int, seed: int) -> None:
    """One bot against the rival in every other seat, taking each seat in turn on each deal."""
    league = lab.league(game, [bot], games, seed=seed, against=rival, workers=1, progress=False)
    own, name = league.names[0], getattr(rival, "__name__", rival)
    troubles = f"{len(league.forfeits)} forfeits, {league.capped} capped"
    print(f"{game!r}: {own} against {name}: {league.rate(own)}; {troubles}", flush=True)


def targets(games: int, seed: int) -> None:
    contest(neko.Game(2), "default", "random", games, seed)
    contest(neko.Game(2), "default", "greedy", games, seed)


def strong(games: int, seed: int) -> None:
    seconds = []

    def strong_bot(view: neko.View, rng: random.Random) -> Move | str:
        began = time.process_time()
        move = neko.strong_bot(view, rng)
        if len(view.moves) > 1:
            seconds.append(time.process_time() - began)
        return move

    contest(neko.Game(2), strong_bot, "default", games, seed)
    mean, slow = statistics.fmean(seconds), statistics.quantiles(seconds, n=100)[-1]
    print(f"a choice: mean {mean:.4f} s, 99th percentile {slow:.3f}, at most {max(seconds):.3f}")


def parts(games: int, seed: int) -> None:
    contest(neko.Game(2), "default", harmless, games, seed)
    contest(neko.Game(2), "greedy", "random", games // 5, seed)
    contest(neko.Game(4), "default", "greedy", games // 5, seed)


def towns(games: int, seed: int) -> None:
    others = [neko.Game(2, layout) for layout in neko.LAYOUTS if layout != "classic"]
    for game in (*others, HOUSE_RULES):
        contest(game, "default", "greedy", games // 5, seed)


PARTS = {"targets": targets, "strong": strong, "parts": parts, "towns": towns}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default all")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=2027)
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()!r}: choose from {', '.join(PARTS)}")
    for part in arguments.parts or PARTS:
        PARTS[part](arguments.games, arguments.seed)


if __name__ == "__main__":
    main()
