"""A seat's chance to win in Maigo-Neko, now and after each of its moves, from its view alone."""

import random
from collections.abc import Mapping
from statistics import fmean, stdev

from tabletop.core import Bot, Move, MoveValue, State
from tabletop.core.dice import random_move
from tabletop.core.seats import Names
from tabletop.neko.game import Game
from tabletop.neko.memory import Disclosing
from tabletop.neko.view import View

Bots = Mapping[int, Bot] | None
WORLDS = 6


def _played_on(state: State[View], seat: int, rng: random.Random) -> float:
    while state.to_move is not None:
        if guess := state.game.estimate(state):
            return guess[seat]
        state = state.play(random_move(state, rng))
    return state.payoffs[seat]


def chance(view: View, bots: Bots = None) -> float:
    """Return the chance that the view's seat wins."""
    if view.phase == "deal":
        return 1 / view.game.players
    if view.to_move is None:
        return float(view.seat in view.winners)
    rng = random.Random(0)
    return _played_on(view.game.sample(view, rng), view.seat or 0, rng)


def move_values(view: View, bots: Bots = None) -> dict[Move, MoveValue]:
    """Return the seat's chance to win after each legal move."""
    worlds = [view.game.sample(view, random.Random(n)) for n in range(WORLDS)]
    values = {}
    for move in view.moves:
        ends = [
            _played_on(world.play(move), view.seat or 0, random.Random(n))
            for n, world in enumerate(worlds)
        ]
        values[move] = MoveValue(fmean(ends), stdev(ends) / WORLDS**0.5)
    return values


def explain(view: View, move: Move, best: Move, names: Names, bots: Bots = None) -> str:
    """Return why `best` was better than `move`."""
    return f"You played {move}, where {best} looked better."


def caveat(game: Game) -> str | None:
    """Return what the estimate was not fitted for."""
    return None if game == Game(2) else "These chances were fitted for two cats and usual rules."


def is_luck(view: View) -> bool:
    """Return whether another seat's move only turns up a secret (N18)."""
    return isinstance(view.step, Disclosing) and view.to_move != view.seat
