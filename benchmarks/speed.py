"""How fast the engines are, beside Catanatron in the same run. See benchmarks/README.md.

python benchmarks/speed.py [random] [bots] [beliefs] [length] [memory] [--game neko]
python benchmarks/speed.py random bots --against d670226
"""

import argparse
import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from statistics import fmean, quantiles
from typing import Any

import memory
from checkouts import ROOT, checkout, player
from measuring import (
    catanatron_game,
    kuhn_poker_game,
    machine,
    next_state,
    our_game,
    rates,
    ratios,
    verdict,
    whole_games,
)

from tabletop import CHANCE, Game, State, lab, mia, neko

GAMES: dict[str, Game[Any]] = {"neko": neko.Game(players=4), "mia": mia.Game(players=7)}
FRAME = 1 / 60
LONG_GAME = 20_000
ROUND = 50
"""The games in a round, when two checkouts are compared."""


def random_play(games: list[Game[Any]], rounds: int, seconds: float) -> None:
    print("Uniformly random play: decisions a second, and against Catanatron")
    works = {"Catanatron": catanatron_game()}
    if kuhn := kuhn_poker_game():
        works["OpenSpiel's Python Kuhn poker"] = kuhn
    ours = {repr(game): our_game(game) for game in games}
    found = rates(works | ours, rounds, seconds)
    for name, each in found.items():
        ratio, told = ratios(each, found["Catanatron"])
        target = verdict(ratio >= 2, "2x") if name in ours else ""
        print(f"  {name:30} {fmean(each):9,.0f}  {told}  {target}")


def bot_games(games: list[Game[Any]], rounds: int, seconds: float) -> None:
    print("A whole game of default bots: ms, and against one random Catanatron game")
    ours = {repr(game): whole_games(our_game(game, game.default_bot)) for game in games}
    ours |= {f"{game.name}, in a league": partial(_league, game) for game in games}
    found = rates({"Catanatron": whole_games(catanatron_game())} | ours, rounds, seconds)
    for name, each in found.items():
        ratio, told = ratios(found["Catanatron"], each)
        target = verdict(ratio <= 1, "1x or less") if name in ours else ""
        print(f"  {name:30} {1000 / fmean(each):9.1f}  {told}  {target}")


def _league(game: Game[Any], rng: random.Random) -> int:
    return len(lab.league(game, "default", 10, seed=rng.getrandbits(32), progress=False).outcomes)


def belief_updates(games: list[Game[Any]], rounds: int, seconds: float) -> None:
    print("One seat's view and beliefs after each move: mean, 99th percentile and worst, in ms")
    for game in games:
        beliefs: Callable[[Any], object] = {"neko": neko, "mia": mia}[game.name].beliefs
        rng, times = random.Random(0), []
        for _ in range(2 * rounds):
            # The moves come first and the states afresh, so that no bot has filled their caches.
            state, moves = game.start(), []
            while (seat := state.to_move) is not None:
                bot = game.default_bot
                moves.append(state.roll(rng) if seat is CHANCE else bot(state.view(seat), rng))
                state = state.play(moves[-1])
            state, seat, dealt = game.start(), rng.randrange(game.players), False
            for move in moves:
                state = state.play(move)
                if dealt := dealt or state.to_move is not CHANCE:
                    began = time.thread_time()
                    beliefs(state.view(seat))
                    times.append(time.thread_time() - began)
        figures = fmean(times), quantiles(times, n=100)[-1], max(times)
        told = " ".join(f"{1000 * figure:7.2f}" for figure in figures)
        print(f"  {game!r:30} {told}  {verdict(figures[1] < FRAME / 4, 'a quarter of a frame')}")


def long_game(games: list[Game[Any]], rounds: int, seconds: float) -> None:
    print("A move and the mover's view: µs early, µs late, and late against early")
    for game in games:
        # Mia lasts five rounds at most. Cats that only forage wander for ever.
        starts = (200, LONG_GAME) if game.name == "neko" else (10, 70)
        states = {start: _after(game, start) for start in starts}

        def go_on(start: int, states: dict[int, State[Any]] = states) -> Callable[..., int]:
            return lambda rng: sum(
                1 for _ in zip(range(20), _wander(states[start], rng), strict=False)
            )

        early, late = rates({str(n): go_on(n) for n in starts}, rounds, seconds / 3).values()
        ratio, told = ratios(early, late)
        name = f"{game.name}, moves {starts[0]:,} and {starts[1]:,}"
        costs = f"{1e6 / fmean(early):7.1f} {1e6 / fmean(late):7.1f}"
        print(f"  {name:30} {costs}  {told}  {verdict(ratio < 1.25, 'no growth')}")


def _wander(state: State[Any], rng: random.Random) -> Iterator[State[Any]]:
    def idler(view: Any, rng: random.Random) -> Any:
        return neko.Forage() if neko.Forage() in view.moves else rng.choice(view.moves)

    while state.to_move is not None:
        state = next_state(state, rng, idler)
        yield state


def _after(game: Game[Any], moves: int) -> State[Any]:
    """A state that many moves in, of a game that goes on well beyond it."""
    rng = random.Random(0)
    while True:
        for played, state in enumerate(_wander(game.start(), rng), 1):
            if played == moves:
                found = state
                for seat in range(game.players):
                    state.view(seat)
            if played == moves + 30:
                return found


def league_memory(games: list[Game[Any]], rounds: int, seconds: float) -> None:
    memory.report(games, 50 * rounds)


def against(where: str, games: list[Game[Any]], rounds: int) -> None:
    print(f"The same games here and at {where}: games a second, and here against there")
    with checkout(where) as folder:
        for game, bots in product(games, ("random", "default")):
            setting = game.name, game.players, bots
            with player(ROOT, *setting) as here, player(folder, *setting) as there:
                # They take turns game by game. The first round fills the caches.
                times = [(here(seed), there(seed)) for seed in range((1 + rounds) * ROUND)]
            starts = range(ROUND, len(times), ROUND)
            ours, theirs = (
                [ROUND / sum(pair[side] for pair in times[n : n + ROUND]) for n in starts]
                for side in (0, 1)
            )
            ratio, told = ratios(ours, theirs)
            target = verdict(ratio >= 1, "1x") if bots == "default" else ""
            name = f"{game.name}, {bots}"
            print(f"  {name:20} {fmean(ours):9.1f} {fmean(theirs):9.1f}  {told}  {target}")


PARTS = {
    "random": random_play,
    "bots": bot_games,
    "beliefs": belief_updates,
    "length": long_game,
    "memory": league_memory,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default all")
    parser.add_argument("--game", choices=GAMES, help="only this game")
    parser.add_argument("--against", help="also compare with this commit, or checkout's folder")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=0.5, help="CPU time for each turn")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()!r}: choose from {', '.join(PARTS)}")
    games = [game for name, game in GAMES.items() if arguments.game in (name, None)]
    print(machine())
    for part in arguments.parts or ([] if arguments.against else PARTS):
        PARTS[part](games, arguments.rounds, arguments.seconds)
    if arguments.against:
        against(arguments.against, games, arguments.rounds)


if __name__ == "__main__":
    main()
