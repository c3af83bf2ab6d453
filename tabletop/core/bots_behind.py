"""Which bots made a match's moves. A set position, or a cell, may have moved for a bot's seat."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

from tabletop.core.bots import Advice, Bot
from tabletop.core.dice import next_move
from tabletop.core.match import Match
from tabletop.core.moves import Move
from tabletop.core.own_rules import title_of
from tabletop.core.seats import CHANCE, listing
from tabletop.core.state import State

_ROLLS_CHECKED = 3


def bots_behind(match: Match[Any], *beginnings: str) -> dict[int, Bot]:
    """Return the bots by seat, less any whose seat had a move made for it by hand.

    Only moves whose text starts with one of `beginnings` count.
    """
    bots = _stand_ins(match) | dict(match.bots)
    # Only these are taken never to stray, so only their moves could mislead.
    steady = match.game.default_bot, match.game.bots.get("strong")
    for index, move in enumerate(match.history):
        seat = match.state_at(index).to_move
        if seat is None or seat not in bots or bots[seat] not in steady:
            continue
        if str(move).startswith(beginnings) and not _was_played_out(match, index, bots[seat]):
            del bots[seat]
    return bots


def without_odds(advice: Advice | None, rules_touching_secrets: Sequence[type]) -> Advice | None:
    """Return a bot's advice, less a reason that may be untrue once these own rules have acted."""
    if advice is None or advice.public or not rules_touching_secrets:
        return advice
    rules = listing(map(title_of, rules_touching_secrets))
    return Advice(
        advice.move, f"The default bot would play this, but it takes no account of {rules}."
    )


def _stand_ins(match: Match[Any]) -> dict[int, Bot]:
    """Return the default bot for each seat of a finished game that gave a reason for every move.

    That is how a room's bot that played for somebody who was away is known.
    """
    if match.state.to_move is not None:
        return {}
    movers = [(match.state_at(n).to_move, match.reason(n)) for n in range(match.length)]
    seats = {seat for seat, _ in movers} - {seat for seat, reason in movers if not reason}
    return {seat: match.game.default_bot for seat in seats if seat is not None}


def _was_played_out(match: Match[Any], index: int, bot: Bot) -> bool:
    """Does the seed give this move again, from this bot?

    A move with no reason is from a share code or a set position, and the rolls before it tell
    which. They come first: whether a set move is the bot's choice too may be a secret.
    """
    history, has_roles = match.history, bool(match.game.roles_on_offer)
    rolls = (
        n
        for n in reversed(range(index))
        if match.state_at(n).to_move is CHANCE and not (has_roles and history[n].verb == "deal")
    )
    return all(
        _seeded_move(match.state_at(n), match.seed, n, bot) is history[n]
        for n in (*islice(rolls, 0 if match.reason(index) else _ROLLS_CHECKED), index)
    )


@lru_cache(maxsize=512)
def _seeded_move(state: State[Any], seed: int, index: int, bot: Bot) -> Move | None:
    bots = dict.fromkeys(range(state.game.players), bot)
    found = next_move(state, bots, seed, index)
    return found[0] if found else None
