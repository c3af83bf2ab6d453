"""Where chance is rolled: every loop that plays a game on takes its moves from here."""

import random
from collections.abc import Mapping
from typing import Any

from tabletop.core.bots import Advice, Bot, choose
from tabletop.core.moves import Move
from tabletop.core.seats import CHANCE
from tabletop.core.state import State, V


def dice(seed: int, length: int) -> random.Random:
    """Return the generator for the move that follows the first `length` moves of a match.

    Each move has its own, so a game that is undone or loaded goes on in the same way.
    """
    return random.Random(f"{seed} {length}")


def next_move(
    state: State[Any], bots: Mapping[int, Bot], seed: int, length: int
) -> tuple[Move, Advice | None] | None:
    """Return the move of chance or of the bot that is to move, and the bot's reason if it has one.

    Returns None if a person is to move, or the game is over. It changes nothing, so any thread may
    call it. Raises `BotError`.

    Args:
        seed: The match's seed.
        length: How many moves led to `state`.
    """
    seat = state.to_move
    if seat is CHANCE:
        return state.roll(dice(seed, length)), None
    if seat is not None and seat in bots:
        return choose(bots[seat], state, dice(seed, length))
    return None


def random_move(state: State[Any], rng: random.Random) -> Move:
    """Return a move at random: by its odds for chance, and evenly for a player."""
    return state.roll(rng) if state.to_move is CHANCE else rng.choice(state.moves())


def after_chance(state: State[V], rng: random.Random) -> State[V]:
    """Return the state once chance has made all its moves: a player is to move, or nobody."""
    while state.to_move is CHANCE:
        state = state.play(state.roll(rng))
    return state
