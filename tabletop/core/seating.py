"""Checks on what a match is set up with: the seed, the names and the bots."""

import re
import secrets
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import count
from numbers import Integral
from typing import Any

from tabletop.core.bots import Bot
from tabletop.core.game import Game
from tabletop.core.seats import listing
from tabletop.core.state import State

LONGEST_NAME = 100

# Saved games may hold these, so they are taken out and not refused.
_BREAKS = re.compile(r"[\x85\u2028\u2029]")
_CONTROLS = re.compile(r"[\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]")


def checked_game(game: object, needed_by: str) -> Game[Any]:
    if not isinstance(game, Game):
        raise ValueError(f"{needed_by} needs a game, such as neko.Game(), not {game!r}.")
    return game


def checked_start(start: object, needed_by: str) -> State[Any]:
    """Return the state to play from: the one given, or a game's first. Raises ValueError."""
    return start if isinstance(start, State) else checked_game(start, needed_by).start()


def checked_seed(seed: object) -> int:
    """Return the seed as an int, or a random one for None. Raises ValueError."""
    if seed is None:
        return secrets.randbelow(10**9)
    if not isinstance(seed, Integral) or abs(int(seed)) >= 2**128:
        raise ValueError("A seed is a whole number of up to 38 digits, such as 7.")
    return int(seed)


def checked_names(
    game: Game[Any], names: Sequence[str] | Mapping[int, str] | None
) -> tuple[str, ...]:
    """Return a name for every seat, no two alike.

    A seat with none gets the game's default name. Raises ValueError.
    """
    if isinstance(names, str) or not isinstance(names, Sequence | Mapping | None):
        raise ValueError(f"names is a list with a name for each seat, not {names!r}.")
    if len(names or ()) > game.players:
        raise ValueError(f"There are {len(names or ())} names for {game.players} players.")
    given: dict[int, str] = {}
    for seat, name in names.items() if isinstance(names, Mapping) else enumerate(names or ()):
        if not isinstance(name, str) or len(name) > LONGEST_NAME:
            raise ValueError(f"Seat {seat}'s name must be text of up to {LONGEST_NAME} letters.")
        if any(letter < " " or "\ud800" <= letter <= "\udfff" for letter in name):
            raise ValueError(f"Seat {seat}'s name must be one line of printable text.")
        given[game.check_seat(seat)] = _CONTROLS.sub("", _BREAKS.sub(" ", name))
    chosen = {seat: given[seat] for seat in sorted(given) if as_read(given[seat])}
    chosen |= {seat: name for seat, name in enumerate(game.names) if seat not in chosen}
    return tuple(name for _, name in sorted(_made_distinct(chosen).items()))


def _made_distinct(names: dict[int, str]) -> dict[int, str]:
    """Return the names with repeats numbered: the first Sam stays Sam, and the next is Sam 2."""
    wanted, taken, apart = set(map(as_read, names.values())), set[str](), {}
    for seat, name in names.items():
        if as_read(name) in taken:
            stem = name[: LONGEST_NAME - 4].rstrip()
            numbered = (f"{stem} {number}" for number in count(2))
            name = next(each for each in numbered if as_read(each) not in wanted | taken)
        taken.add(as_read(name))
        apart[seat] = name
    return apart


@lru_cache(maxsize=256)
def as_read(name: str) -> str:
    """Return a name in the form for comparing: no case, extra spaces or invisible marks."""
    seen = (letter for letter in name if unicodedata.category(letter) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", "".join(seen)).casefold().split())


def checked_bots(game: Game[Any], bots: Mapping[int, Bot | str] | None) -> dict[int, Bot]:
    if not isinstance(bots, Mapping | None):
        raise ValueError("bots maps seats to bots, such as {1: game.default_bot}.")
    return {game.check_seat(seat): checked_bot(game, bot) for seat, bot in (bots or {}).items()}


LEVELS = {
    "random": "Very easy (random)",
    "greedy": "Easy (greedy)",
    "default": "Normal (default)",
    "strong": "Hard (strong)",
}


def levels_of(game: Game[Any]) -> dict[str, str]:
    """Return the game's built-in bots in plain words, easiest first, if it has a strong one."""
    bots = game.bots
    return {name: LEVELS[name] for name in LEVELS if name in bots} if "strong" in bots else {}


def checked_bot(game: Game[Any], bot: Bot | str) -> Bot:
    """Return the function itself, or the built-in bot of that name. Raises ValueError."""
    if callable(bot):
        return bot
    if isinstance(bot, str) and bot in game.bots:
        return game.bots[bot]
    known = listing(map(repr, game.bots), "or")
    raise ValueError(f"A bot is a function (view, rng) or one of {known}, not {bot!r}.")
