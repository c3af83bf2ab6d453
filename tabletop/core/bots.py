"""A bot is a function: it gets a view and a random generator, and returns a move."""

import random
import re
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, NamedTuple, TypeAlias

from tabletop.core.errors import BotError, describe_error, shortened
from tabletop.core.moves import Move
from tabletop.core.state import State
from tabletop.core.view import View

Bot: TypeAlias = Callable[[Any, random.Random], Move | str]

_SEAT = re.compile(r"\{(\d)\}")


class Advice(NamedTuple):
    """A bot's move, and its reason for making it.

    Attributes:
        why: A sentence that names players as `{0}`, `{1}`…; `tell` fills the names in.
        public: May everybody read the reason at once? Neither this nor, if it is True, the reason
            may depend on a secret.
    """

    move: Move
    why: str
    public: bool = False

    def tell(self, names: tuple[str, ...]) -> str:
        """Return the reason, with the players' names filled in."""
        return with_names(self.why, names)


def with_names(sentence: str, names: Sequence[str]) -> str:
    """Return the sentence with a player's name in place of each `{0}`, `{1}`…"""
    return _SEAT.sub(lambda found: names[int(found[1]) % len(names)], sentence)


def explained(advise: Callable[[Any, random.Random], Advice]) -> Bot:
    """Return a bot made from a function that returns `Advice`. A table shows its reasons."""

    @wraps(advise)
    def bot(view: Any, rng: random.Random) -> Move:
        return advise(view, rng).move

    bot.advise = advise  # type: ignore[attr-defined]
    return bot


def ask(bot: Bot, view: View, rng: random.Random) -> tuple[Move, Advice | None]:
    """Return a bot's legal move for this view, and its reason if it gives one.

    Matches, tables, rooms and leagues all ask their bots here.

    Raises:
        BotError: If the bot raises an error, which is then the cause, or names no legal move.
    """
    try:
        advice = bot.advise(view, rng) if hasattr(bot, "advise") else None
        answer: object = bot(view, rng) if advice is None else advice.move
    except Exception as error:
        raise bot_error(bot, view.seat, f"raised {describe_error(error)}") from error
    if isinstance(answer, Move) and answer in view.moves:
        return answer, advice
    if answer is not None and (move := view.game.legal_move(str(answer), view.moves)):
        return move, advice
    if isinstance(answer, Move | str):
        # The refusal itself could show the bot's cards, so only its rule is passed on.
        text, rule = shortened(str(answer), 60), view.refusal(answer).rule
        problem = f"returned `{text}`, which is not a legal move (rule {rule})"
    else:
        problem = f"returned {shortened(repr(answer), 60)}, which is not a move"
    raise bot_error(bot, view.seat, problem) from None


def bot_error(bot: Bot, seat: int | None, problem: str) -> BotError:
    """Return the error that names a bot, its seat and its `problem`, such as "was stopped"."""
    error = BotError(f"The bot {bot_name(bot)} in seat {seat} {problem.rstrip('.')}.")
    error.problem = problem
    return error


def choose(bot: Bot, state: State[Any], rng: random.Random) -> tuple[Move, Advice | None]:
    """Return what `ask` does for the view of the seat that is to move. Raises `BotError`."""
    return ask(bot, state.view(state.to_move), rng)


def bot_name(bot: Bot) -> str:
    """Return the name of a bot's function, or else of its class."""
    return str(getattr(bot, "__name__", type(bot).__name__))


def is_search(bot: Bot | None) -> bool:
    """Return whether `lab.search_bot` made this bot. Beliefs allow for how those play."""
    return getattr(bot, "__module__", None) == "tabletop.lab.search"


def random_bot(view: View, rng: random.Random) -> Move:
    """Return any of the view's legal moves, all equally likely."""
    return rng.choice(view.moves)
