"""A league's entrants, cheats included, and who sits where on which deal."""

import random
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import Any, TypeAlias

from tabletop.core import Bot, Game, Move, State, View
from tabletop.core.bots import bot_name
from tabletop.core.errors import shortened
from tabletop.core.seating import checked_bot
from tabletop.guard.pickling import PicklableBots


class Peeker:
    """A bot that a league calls with the state. Anywhere else it refuses to play."""

    def __init__(self, choose: Callable[[State[Any], random.Random], Move | str]) -> None:
        self.choose = choose
        self.__name__ = bot_name(choose)

    def __call__(self, view: View, rng: random.Random) -> Move | str:
        raise TypeError(f"{self.__name__} peeks, so it plays only in a league or a sweep.")


def peeking(choose: Callable[[State[Any], random.Random], Move | str]) -> Bot:
    """Return a cheating bot, made from a function `(state, rng)`.

    A league marks its name with "(peeks)". Raises ValueError if it is given no function.

    The state holds every secret dealt so far, but no future: chance has not moved yet.
    """
    if not callable(choose):
        raise ValueError(f"peeking takes a function (state, rng), not {choose!r}.")
    return Peeker(choose)


Bots: TypeAlias = Bot | str | Iterable[Bot | str] | Mapping[str, Bot | str]
Side: TypeAlias = Collection[int] | Callable[[Any], object]


@dataclass(frozen=True)
class Schedule:
    """All that is needed to play any game of a league, given only its number.

    Attributes:
        start: The state from which every game is played.
        past: The moves that led to `start`.
        bots: Every bot by name, the fixed opponent included.
        entrants: The names that rotate. One may stand more than once.
        opponent: The name of the bot that fills the seats which the entrant does not take.
        side: The seats that an entrant takes against the opponent. None: each in turn.
    """

    start: State[Any]
    past: tuple[Move, ...]
    bots: PicklableBots
    entrants: tuple[str, ...]
    opponent: str | None
    side: Side | None
    seed: int
    seconds: float
    most_moves: int

    @property
    def game(self) -> Game[Any]:
        return self.start.game

    @property
    def games_per_deal(self) -> int:
        seat_by_seat = self.opponent is not None and self.side is None
        return len(self.entrants) * (self.game.players if seat_by_seat else 1)

    def seed_of(self, number: int) -> int:
        """Return the seed of game `number`, which all the games of its deal share."""
        deal = number // self.games_per_deal
        return int(random.Random(f"deal {self.seed} {deal}").random() * 2**48)

    def seating(self, number: int) -> Callable[[View], str]:
        """Return a function from a seat's first view to its bot's name in game `number`."""
        deal, turn = divmod(number, self.games_per_deal)
        if self.opponent is None:
            # Each deal has its own circle, so that no bot always follows the same neighbour.
            rng = random.Random(f"circle {self.seed} {deal}")
            circle = sorted(self.entrants, key=lambda _: rng.random())
            return lambda view: circle[((view.seat or 0) + turn) % len(circle)]
        seat, index = divmod(turn, len(self.entrants))
        entrant, opponent = self.entrants[index], self.opponent
        side = (seat,) if self.side is None else self.side
        if callable(side):
            return lambda view: entrant if side(view) else opponent
        return lambda view: entrant if view.seat in side else opponent


def named_bots(game: Game[Any], bots: Bots) -> tuple[PicklableBots, tuple[str, ...]]:
    """Return the bots by name, and the names in the order given.

    A bot that is given twice has its name twice. Raises ValueError.
    """
    if isinstance(bots, str) or callable(bots):
        bots = [bots]
    if not isinstance(bots, Iterable):
        raise ValueError(f"bots is a list of bots or a dict of them by name, not {bots!r}.")
    named = PicklableBots()
    names = []
    for name, given in bots.items() if isinstance(bots, Mapping) else ((None, b) for b in bots):
        bot = checked_bot(game, given)
        known = next((other for other in named if named[other] is bot), None)
        if name is not None or known is None:
            known = fresh_name(given if name is None else str(name), bot, named)
            named[known] = bot
        names.append(known)
    if not names:
        raise ValueError("A league needs at least one bot.")
    return named, tuple(names)


def fresh_name(given: Bot | str, bot: Bot, taken: Collection[str], note: str = "") -> str:
    """Return a name for a bot that is not `taken`, with a number added if need be."""
    name = shortened(given if isinstance(given, str) else bot_name(given), 60) or "bot"
    name += (" (peeks)" if isinstance(bot, Peeker) else "") + note
    choices = (name, *(f"{name} {copy}" for copy in range(2, len(taken) + 2)))
    return next(choice for choice in choices if choice not in taken)


def checked_side(game: Game[Any], side: Side | None) -> Side | None:
    if side is None or callable(side):
        return side
    if isinstance(side, str) or not isinstance(side, Collection) or not len(side):
        raise ValueError(f"side is a list of seats, such as [0], or a test of a view: {side!r}.")
    return frozenset(map(game.check_seat, side))


def checked_count(name: str, count: object) -> int:
    if isinstance(count, bool) or not isinstance(count, Integral) or int(count) < 1:
        raise ValueError(f"{name} must be a whole number from 1 up, not {count!r}.")
    return int(count)
