"""A bot is a function: it gets a view and a random generator, and returns a move."""

import random
import re
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple, TypeAlias

from tabletop.core.moves import Move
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


def bot_name(bot: Bot) -> str:
    return str(getattr(bot, "__name__", type(bot).__name__))


def random_bot(view: View, rng: random.Random) -> Move:
    """Any legal move, all equally likely."""
    return rng.choice(view.moves)
