"""What both adapters need: their optional libraries, moves as numbers, and rewards."""

from functools import lru_cache
from importlib import import_module
from numbers import Integral
from typing import Any

from tabletop import kit
from tabletop.core import Game, Move, State
from tabletop.core.seating import checked_game
from tabletop.core.seats import listing
from tabletop.kit.exploring import until_edited


def require(module: str, extra: str) -> Any:
    """Import and return a module of an optional extra.

    Raises ModuleNotFoundError, which says how to install it.
    """
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"This adapter needs {error.name}, which comes with an optional extra. "
            f'In the project\'s folder, run: pip install ".[{extra}]"',
            name=error.name,
        ) from error


def adaptable(game: Game[Any]) -> Game[Any]:
    """Return the game if an adapter can take it. Raises ValueError if it has own rules."""
    if checked_game(game, "An adapter").own_rules:
        raise ValueError(
            f"An adapter numbers every move before play, and the moves of own rules are known only "
            f"in play. Leave out {listing(rule.__name__ for rule in game.own_rules)}."
        )
    return game


class Actions:
    """A game's moves as the numbers that other libraries want: their places in `all_moves()`."""

    def __init__(self, game: Game[Any]) -> None:
        self.moves = tuple(game.all_moves())
        self.numbers = {move: number for number, move in enumerate(self.moves)}

    def number(self, move: Move) -> int:
        if move not in self.numbers:
            raise ValueError(f"`{move}` is legal, but the game's `all_moves` leaves it out.")
        return self.numbers[move]

    def move(self, action: Any) -> Move:
        number = action.item() if getattr(action, "shape", None) == () else action
        if not isinstance(number, Integral) or not 0 <= int(number) < len(self.moves):
            last = len(self.moves) - 1
            raise ValueError(f"An action is a whole number from 0 to {last}, not {action!r}.")
        return self.moves[int(number)]


@until_edited
@lru_cache(maxsize=64)
def actions_of(game: Game[Any]) -> Actions:
    return Actions(game)


def rewards(state: State[Any]) -> list[float]:
    """Return each seat's reward: a kit game's payoffs, or else 1 to win and -1 to lose."""
    if isinstance(state.game, kit.Game) or not state.winners:
        return list(map(float, state.payoffs))
    return [1.0 if seat in state.winners else -1.0 for seat in range(state.game.players)]
