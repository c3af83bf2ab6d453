"""What the benchmarks share: random play, the peers, and timing things side by side."""

import os
import platform
import random
import statistics
import time
from collections.abc import Callable, Mapping
from importlib import import_module
from importlib.util import find_spec
from typing import Any, TypeAlias

from tabletop import CHANCE, Game, State
from tabletop.core import Bot

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # idle BLAS threads would count as CPU time

Work: TypeAlias = Callable[[random.Random], int]
"""Does something once, and says how many units of work that was."""


def machine() -> str:
    return f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores"


def next_state(state: State[Any], rng: random.Random, bot: Bot | None = None) -> State[Any]:
    if state.to_move is CHANCE:
        return state.play(state.roll(rng))
    return state.play(bot(state.view(state.to_move), rng) if bot else rng.choice(state.moves()))


def our_game(game: Game[Any], bot: Bot | None = None) -> Work:
    """One whole game, counted in decisions. Set-up and chance are timed, but not counted."""

    def play(rng: random.Random) -> int:
        state, decisions = game.start(), 0
        while (seat := state.to_move) is not None:
            if seat is CHANCE:
                state = state.play(state.roll(rng))
            else:
                move = bot(state.view(seat), rng) if bot else rng.choice(state.moves())
                state, decisions = state.play(move), decisions + 1
        return decisions

    return play


def catanatron_game() -> Work:
    if not find_spec("catanatron"):
        raise SystemExit('The peer is missing. Install it with: pip install ".[benchmark]"')
    catan, players = import_module("catanatron.game"), import_module("catanatron.models.player")

    def play(rng: random.Random) -> int:
        seats = [players.RandomPlayer(colour) for colour in players.Color]
        game, decisions = catan.Game(seats, seed=rng.randrange(1, 2**31)), 0
        while game.winning_color() is None and game.state.num_turns < catan.TURNS_LIMIT:
            game.play_tick()
            decisions += 1
        return decisions

    return play


def kuhn_poker_game() -> Work | None:
    if not find_spec("pyspiel"):
        return None
    pyspiel = import_module("pyspiel")
    import_module("open_spiel.python.games.kuhn_poker")
    game = pyspiel.load_game("python_kuhn_poker")

    def play(rng: random.Random) -> int:
        state, decisions = game.new_initial_state(), 0
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(pyspiel.sample_action(state.chance_outcomes(), rng.random())[0])
            else:
                state.apply_action(rng.choice(state.legal_actions()))
                decisions += 1
        return decisions

    return play


def whole_games(play: Work) -> Work:
    """The same work, counted in games."""

    def once(rng: random.Random) -> int:
        play(rng)
        return 1

    return once


def rates(works: Mapping[str, Work], rounds: int, seconds: float) -> dict[str, list[float]]:
    """Units a CPU second, for each round. The works take turns, so that all meet the same load.

    A first round fills the caches and is left out. No game is ever played twice.
    """
    found: dict[str, list[float]] = {name: [] for name in works}
    rng = random.Random(0)
    for _ in range(1 + rounds):
        for name, work in works.items():
            units, began = 0, time.process_time()
            while (spent := time.process_time() - began) < seconds:
                units += work(rng)
            found[name].append(units / spent)
    return {name: each[1:] for name, each in found.items()}


def ratios(tops: list[float], bottoms: list[float]) -> tuple[float, str]:
    """The ratio of the means; and that in words, with the lowest and the highest round's."""
    each = [top / bottom for top, bottom in zip(tops, bottoms, strict=True)]
    overall = statistics.fmean(tops) / statistics.fmean(bottoms)
    return overall, f"{overall:.2f}x ({min(each):.2f} to {max(each):.2f})"


def verdict(met: bool, target: str) -> str:
    return f"{'meets' if met else 'MISSES'} {target}"
