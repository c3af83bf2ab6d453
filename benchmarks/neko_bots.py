"""How strong the Maigo-Neko bots are. See docs/neko-bots.md.

python benchmarks/neko_bots.py [targets] [parts] [towns] [--games 1000] [--seed 2027]
"""

import argparse
import random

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


def contest(game: Game[neko.View], bot: str, rival: Bot | str, games: int, seed: int) -> None:
    """One bot against the rival in every other seat, taking each seat in turn on each deal."""
    league = lab.league(game, [bot], games, seed=seed, against=rival, workers=1, progress=False)
    name = getattr(rival, "__name__", rival)
    troubles = f"{len(league.forfeits)} forfeits, {league.capped} capped"
    print(f"{game!r}: {bot} against {name}: {league.rate(bot)}; {troubles}", flush=True)


def targets(games: int, seed: int) -> None:
    contest(neko.Game(2), "default", "random", games, seed)
    contest(neko.Game(2), "default", "greedy", games, seed)


def parts(games: int, seed: int) -> None:
    contest(neko.Game(2), "default", harmless, games, seed)
    contest(neko.Game(2), "greedy", "random", games // 5, seed)
    contest(neko.Game(4), "default", "greedy", games // 5, seed)


def towns(games: int, seed: int) -> None:
    others = [neko.Game(2, layout) for layout in neko.LAYOUTS if layout != "classic"]
    for game in (*others, HOUSE_RULES):
        contest(game, "default", "greedy", games // 5, seed)


PARTS = {"targets": targets, "parts": parts, "towns": towns}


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
