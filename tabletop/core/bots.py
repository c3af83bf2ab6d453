"""A bot is a function: it gets a view and a random generator, and returns a move."""

import random
import re
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple, TypeAlias

from tabletop.core.errors import BotError, IllegalMove
from tabletop.core.moves import Move
from tabletop.core.state import State
from tabletop.core.view import View

Bot: TypeAlias = Callable[[Any, random.Random], Move | str]

_SEAT = re.compile(r"\{(\d)\}")


class Advice(NamedTuple):
    """A move, and why.

    Attributes:
        why: A sentence that names players as `{0}`, `{1}`…; `tell` fills the names in.
        public: May everybody read the reason at once? Neither this nor, if it is True, the reason
            may depend on a secret.
    """

    move: Move
    why: str
    public: bool = False

    def tell(self, names: tuple[str, ...]) -> str:
        """The reason, with the players' names."""
        return _SEAT.sub(lambda found: names[int(found[1]) % len(names)], self.why)


def explained(advise: Callable[[Any, random.Random], Advice]) -> Bot:
    """Make a bot of a function that returns `Advice`. The table then shows its reasons."""

    @wraps(advise)
    def bot(view: Any, rng: random.Random) -> Move:
        return advise(view, rng).move

    bot.advise = advise  # type: ignore[attr-defined]
    return bot


def ask(bot: Bot, view: View, rng: random.Random) -> tuple[Move | str, Advice | None]:
    """A bot's move, and its reason if it gives any."""
    if advise := getattr(bot, "advise", None):
        advice = advise(view, rng)
        return advice.move, advice
    return bot(view, rng), None


def choose(bot: Bot, state: State[Any], rng: random.Random) -> tuple[Move, Advice | None]:
    """A bot's legal move for the seat to move, and its reason. Raises `BotError`."""
    who = f"The bot {bot_name(bot)} in seat {state.to_move}"
    try:
        move, advice = ask(bot, state.view(state.to_move), rng)
    except Exception as error:
        raise BotError(f"{who} raised {type(error).__name__}: {error}") from error
    try:
        is_legal = isinstance(move, Move) and move in state.moves()
        return move if is_legal else state.read(move), advice  # type: ignore[return-value]
    except IllegalMove as error:
        # The refusal itself could show the bot's cards, so only its rule is passed on.
        problem = f"returned `{error.text}`, which is not a legal move (rule {error.rule})."
        raise BotError(f"{who} {problem}") from None


def bot_name(bot: Bot) -> str:
    return str(getattr(bot, "__name__", type(bot).__name__))


def is_search(bot: Bot | None) -> bool:
    """Is this one of `lab.search_bot`'s? Beliefs know how those give clues and signals."""
    return getattr(bot, "__module__", None) == "tabletop.lab.search"


def random_bot(view: View, rng: random.Random) -> Move:
    """Any legal move, all equally likely."""
    return rng.choice(view.moves)
