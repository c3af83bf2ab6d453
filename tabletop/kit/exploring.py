"""What a small game gets by trying every move: the list of its moves, and exact samples."""

from contextlib import suppress
from functools import lru_cache
from typing import Any, TypeVar

from tabletop.core import Game, Move, State, View
from tabletop.kit.lines import Line, possible, shares
from tabletop.kit.outside import Outside
from tabletop.kit.walking import GameTooLarge, walk

C = TypeVar("C")

MAX_STATES = 100_000
_FIRST_STATES = 2_000

_outside = lru_cache(maxsize=64)(Outside)
_caches: list[Any] = [_outside]


def until_edited(cached: C) -> C:
    """A decorator for a cache of what a walk found, which `forget_if_edited` then empties."""
    _caches.append(cached)
    return cached


def forget_if_edited(game: Game[Any]) -> None:
    """A notebook can change a game's steps and leave its class alone. Old answers must then go."""
    if _outside(game).is_edited():
        for cache in _caches:
            cache.cache_clear()


@until_edited
@lru_cache(maxsize=64)
def every_move(game: Game[Any], refuses: bool = True) -> tuple[Move, ...] | None:
    """Every move, in alphabetical order, or None if the game is too large to try them all.

    Raises `FaultyGame`, as `walk` does.
    """
    if _is_plainly_large(game):
        return None
    try:
        lines = walk(game, MAX_STATES, refuses=refuses)
        moves = {move for line in lines for move in line.state.moves()}
    except GameTooLarge:
        return None
    return tuple(sorted(moves, key=str))


@until_edited
@lru_cache(maxsize=16)
def states_behind(view: View) -> tuple[list[State[Any]], list[float]]:
    """Each state that gives this view, and how likely it is if all the players move at random."""
    seen = view.events

    def may_lead_there(state: State[Any]) -> bool:
        so_far: tuple[object, ...] = state.view(view.seat).events
        return so_far == seen[: len(so_far)]

    odds: dict[Line, dict[Move, float]] = {}
    states, chances = [], []
    for line in walk(view.game, MAX_STATES, may_lead_there):
        chance = odds[line.before][line.move] if line.before else 1.0
        odds[line] = {move: chance * share for move, share in shares(line.state).items()}
        if line.state.view(view.seat) == view:
            states.append(line.state)
            chances.append(chance)
    return states[::-1], chances[::-1]


def _is_plainly_large(game: Game[Any]) -> bool:
    """Do the first few states alone have too many moves? That is far quicker to find out."""
    count = 0
    with suppress(Exception):  # the walk meets the same crash, and says where
        states = [game.start()]
        for state in states:
            count += len(moves := possible(state))
            states += map(state.play, moves[: _FIRST_STATES - len(states)])
    return count > MAX_STATES
