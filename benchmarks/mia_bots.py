"""How the Mia bots do. See docs/mia-bots.md.

python benchmarks/mia_bots.py [sides] [boldness] [players] [strong] [codes] [sizes] [--games 500]
"""

import argparse
import random
from collections.abc import Callable
from itertools import permutations

from measuring import next_state

from tabletop import Move, lab, mia, random_bot
from tabletop.core import Bot

DEFAULT, STRONG = mia.default_bot, mia.strong_bot

Code = Callable[[mia.View, str], str]
"""Gives the Agent's answer, for the contraband's place."""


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


def gain(more: list[bool], fewer: list[bool]) -> str:
    """The difference of two rates, paired by deal."""
    mean = lab.mean_interval([a - b for a, b in zip(more, fewer, strict=True)])
    return f"{100 * mean.value:+.1f} ({100 * mean.low:+.1f} to {100 * mean.high:+.1f}) points"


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
            print(f"  {side:7} against {other:7} opponents: {gain(more, fewer)}")


def boldness(games: int) -> None:
    print("Seven players: how often the law wins, by the Agent's boldness, which the gang knows")
    for level in (0, 0.25, 0.5, 0.75, 1):
        bot = mia.make_bot(level, expects=level)
        print(f"  {level:4}: {rate(law_wins(mia.Game(), bot, bot, games))}")


def players(games: int) -> None:
    print("Default bots in every seat: how often the law wins")
    for game in (*map(mia.Game, range(5, 11)), mia.Game(7, bartender=True)):
        print(f"  {game!r}: {rate(law_wins(game, DEFAULT, DEFAULT, games))}")


def strong(games: int) -> None:
    print("Seven players: how often the law wins, and the change from default bots on both sides")
    bots = {"default": DEFAULT, "strong": STRONG}
    wins = {
        (law, meowfia): law_wins(mia.Game(), bots[law], bots[meowfia], games)
        for law in bots
        for meowfia in bots
    }
    for (law, meowfia), results in wins.items():
        change = gain(results, wins["default", "default"])
        print(f"  {law:7} law, {meowfia:7} Meowfia: {rate(results)}, {change}")


def speaking(code: Code, otherwise: Bot = DEFAULT) -> Bot:
    """A law whose Agent keeps still and answers in a code, which the Policeman reads."""

    def bot(view: mia.View, rng: random.Random) -> Move | str:
        if view.role == "agent" and view.task == "answer" and view.contraband:
            return mia.Answer(code(view, view.contraband))
        if view.role == "agent" and view.task == "pose":
            return "pose still"
        if view.task == "search" and view.contact in view.this_round.answers:
            said = view.this_round.answers[view.contact]
            return mia.Search(next(at for at in view.locations if code(view, at) == said))
        return otherwise(view, rng)

    return bot


def shift(steps: Callable[[mia.View], int]) -> Code:
    """The code that names a place so many steps on, among those in play."""

    def code(view: mia.View, place: str) -> str:
        return view.locations[(view.locations.index(place) + steps(view)) % len(view.locations)]

    return code


def fixed(answers: tuple[str, ...]) -> Code:
    """The code with these answers for the four places. A closed answer gives way to its own."""
    table = dict(zip(mia.LOCATIONS, answers, strict=True))

    def code(view: mia.View, place: str) -> str:
        return table[place] if table[place] in view.locations else table[table[place]]

    return code


NEXT_PLACE = shift(lambda view: 1)
HARDEST = fixed(("north", "west", "east", "south"))


def codes(games: int) -> None:
    print("Seven players: how often the law wins by a spoken code, against each gang")
    laws = {
        "the next place": speaking(NEXT_PLACE),
        "the next place, with the strong Newsboy": speaking(NEXT_PLACE, STRONG),
        "the truth": speaking(shift(lambda view: 0)),
        "one place further each round": speaking(shift(lambda view: view.round)),
        "a new secret shift each round": speaking(shift(_secret_steps)),
    }
    for name, law in laws.items():
        default, wary = (rate(law_wins(mia.Game(), law, gang, games)) for gang in (DEFAULT, STRONG))
        print(f"  {name}: default {default}, strong {wary}")
    print(f"Every fixed code against the strong gang, {games // 4} games each")
    for answers in permutations(mia.LOCATIONS):
        wins = law_wins(mia.Game(), speaking(fixed(answers)), STRONG, games // 4)
        print(f"  {' '.join(answers)}: {rate(wins)}")
    print(f"The hardest of those, {games} games, with each Newsboy")
    for name, bot in ("default", DEFAULT), ("strong", STRONG):
        print(f"  {name}: {rate(law_wins(mia.Game(), speaking(HARDEST, bot), STRONG, games))}")


def _secret_steps(view: mia.View) -> int:
    """A number that only those who hold the gestures' codes can work out."""
    return random.Random(str((view.round, view.codes))).randrange(12)


def sizes(games: int) -> None:
    print("How often the law wins: default, strong law, strong gang; the next place v. each gang")
    spoken = speaking(NEXT_PLACE)
    pairs = (DEFAULT, DEFAULT), (STRONG, DEFAULT), (DEFAULT, STRONG)
    for game in mia.Game(5), mia.Game(6), mia.Game(10), mia.Game(7, bartender=True):
        lines = (*pairs, (spoken, DEFAULT), (spoken, STRONG))
        print(f"  {game!r}:", *(rate(law_wins(game, *line, games)) for line in lines), sep="  ")


PARTS = {part.__name__: part for part in (sides, boldness, players, strong, codes, sizes)}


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
