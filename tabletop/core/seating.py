"""Checks on what a match is set up with: the seed, the names and the bots."""

import secrets
from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import Any

from tabletop.core.bots import Bot
from tabletop.core.game import Game
from tabletop.core.seats import listing

LONGEST_NAME = 100


def checked_seed(seed: object) -> int:
    if seed is None:
        return secrets.randbelow(10**9)
    if not isinstance(seed, Integral) or abs(int(seed)) >= 2**128:
        raise ValueError("A seed is a whole number of up to 38 digits, such as 7.")
    return int(seed)


def checked_names(
    game: Game[Any], names: Sequence[str] | Mapping[int, str] | None
) -> tuple[str, ...]:
    """A name for every seat. Those missing or blank keep the game's own."""
    if isinstance(names, str) or not isinstance(names, Sequence | Mapping | None):
        raise ValueError(f"names is a list with a name for each seat, not {names!r}.")
    if len(names or ()) > game.players:
        raise ValueError(f"There are {len(names or ())} names for {game.players} players.")
    chosen = list(game.names)
    for seat, name in names.items() if isinstance(names, Mapping) else enumerate(names or ()):
        if not isinstance(name, str) or len(name) > LONGEST_NAME:
            raise ValueError(f"Seat {seat}'s name must be text of up to {LONGEST_NAME} letters.")
        if any(letter < " " or "\ud800" <= letter <= "\udfff" for letter in name):
            raise ValueError(f"Seat {seat}'s name must be one line of printable text.")
        seat = game.check_seat(seat)
        chosen[seat] = name if name.strip() else chosen[seat]
    return tuple(chosen)


def checked_bots(game: Game[Any], bots: Mapping[int, Bot | str] | None) -> dict[int, Bot]:
    if not isinstance(bots, Mapping | None):
        raise ValueError("bots maps seats to bots, such as {1: game.default_bot}.")
    return {game.check_seat(seat): checked_bot(game, bot) for seat, bot in (bots or {}).items()}


def checked_bot(game: Game[Any], bot: Bot | str) -> Bot:
    """The function itself, or the built-in bot of that name."""
    if callable(bot):
        return bot
    if isinstance(bot, str) and bot in game.bots:
        return game.bots[bot]
    known = listing(map(repr, game.bots), "or")
    raise ValueError(f"A bot is a function (view, rng) or one of {known}, not {bot!r}.")
