"""How the search bot does against the default bots. See docs/performance.md.

python benchmarks/search.py [duel] [policeman] [gang] [--scale 1] [--workers 2]
"""

import argparse
import math
from typing import Any, NamedTuple

from tabletop import Game, lab, mia, neko
from tabletop.core import Bot


class Trial(NamedTuple):
    """Each bot takes the same seats on the same deals, with default bots in all the others."""

    about: str
    game: Game[Any]
    side: Any
    searchers: dict[str, Bot]
    deals: int


TRIALS = {
    "duel": Trial(
        "One cat against another",
        neko.Game(players=2),
        None,
        {"search": lab.search_bot(20), "guided search": lab.search_bot(20, playout="default")},
        deals=6,
    ),
    "policeman": Trial(
        "As the Policeman",
        mia.Game(players=7),
        [0],
        {"search": lab.search_bot(30), "peeking search": lab.search_bot(30, peek=True)},
        deals=50,
    ),
    "gang": Trial(
        "As all the Meowfia",
        mia.Game(players=7),
        lambda view: view.side == "meowfia",
        {"search": lab.search_bot(20)},
        deals=40,
    ),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", nargs="*", help=f"any of {', '.join(TRIALS)}; by default all")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of deals")
    parser.add_argument("--workers", type=int)
    arguments = parser.parse_args()
    if unknown := set(arguments.trials) - set(TRIALS):
        parser.error(f"there is no trial {unknown.pop()!r}: choose from {', '.join(TRIALS)}")
    for about, game, side, searchers, deals in map(TRIALS.__getitem__, arguments.trials or TRIALS):
        bots: dict[str, Bot | str] = {"default": "default", "random": "random", **searchers}
        games = math.ceil(deals * arguments.scale) * len(bots) * (1 if side else game.players)
        result = lab.league(
            game, bots, games, against="default", side=side, workers=arguments.workers, seconds=600
        )
        print(about, result, sep="\n")
        for other in ("default", "random"):
            print(f"search minus {other}: {result.difference('search', other)}")
        print()


if __name__ == "__main__":
    main()
