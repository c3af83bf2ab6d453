"""How the Mia bots do. See docs/mia-bots.md.

python benchmarks/mia_bots.py [sides] [boldness] [players] [--games 500]
"""

import argparse
import random

from measuring import next_state

from tabletop import Move, lab, mia, random_bot
from tabletop.core import Bot

DEFAULT = mia.Game().default_bot


def law_wins(game: mia.Game, law: Bot, meowfia: Bot, games: int) -> list[bool]:
    """Game by game. Each seed gives the same deal, whoever plays."""

    def bot(view: mia.View, rng: random.Random) -> Move | str:
        return (law if view.side == "law" else meowfia)(view, rng)

    results = []
    for seed in range(games):
        state, rng = game.start(), random.Random(seed)
        while state.to_move is not None:
            state = next_state(state, rng, bot)
        results.append(0 in state.winners)
    return results


def rate(wins: list[bool]) -> lab.Estimate:
    return lab.wilson(sum(wins), len(wins))


def sides(games: int) -> None:
    print("Seven players: how often the law wins")
    bots = {"default": DEFAULT, "random": random_bot}
    wins = {
        (law, meowfia): law_wins(mia.Game(), bots[law], bots[meowfia], games)
        for law in bots
        for meowfia in bots
    }
    for (law, meowfia), results in wins.items():
        print(f"  {law:7} law, {meowfia:7} Meowfia: {rate(results)}")
    print("What a side gains by playing the default in place of random, deal by deal")
    for other in bots:
        for side, more, fewer in (
            ("law", wins["default", other], wins["random", other]),
            ("Meowfia", wins[other, "random"], wins[other, "default"]),
        ):
            gain = lab.mean_interval([a - b for a, b in zip(more, fewer, strict=True)])
            points = f"{100 * gain.value:+.1f} ({100 * gain.low:+.1f} to {100 * gain.high:+.1f})"
            print(f"  {side:7} against {other:7} opponents: {points} points")


def boldness(games: int) -> None:
    print("Seven players: how often the law wins, by the Agent's boldness, which the gang knows")
    for level in (0, 0.25, 0.5, 0.75, 1):
        bot = mia.make_bot(level, expects=level)
        print(f"  {level:4}: {rate(law_wins(mia.Game(), bot, bot, games))}")


def players(games: int) -> None:
    print("Default bots in every seat: how often the law wins")
    for game in (*map(mia.Game, range(5, 11)), mia.Game(7, bartender=True)):
        print(f"  {game!r}: {rate(law_wins(game, DEFAULT, DEFAULT, games))}")


PARTS = {"sides": sides, "boldness": boldness, "players": players}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default all")
    parser.add_argument("--games", type=int, default=500, help="for each line")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - PARTS.keys():
        parser.error(f"there is no part {unknown.pop()!r}")
    for part in arguments.parts or PARTS:
        PARTS[part](arguments.games)


if __name__ == "__main__":
    main()
