"""The quickest ways to a game."""

from collections.abc import Sequence
from typing import Any

from tabletop.core.match import Match
from tabletop.core.state import State
from tabletop.neko.game import Game
from tabletop.neko.view import View


def stage(
    tiles: str = "",
    cats: str = "",
    hands: Sequence[str] = (),
    *,
    homes: Sequence[str] = (),
    remembered: Sequence[str] = (),
    piece: str | None = None,
    dumped: str = "",
    next_cards: str = "",
    turn: int = 0,
    **options: Any,
) -> State[View]:
    """Return the start of a turn, set out by hand.

    `Match` and `Table` play on from it. `neko.Setup` describes the arguments, and options go to
    `Game`. There are as many players as `cats`, or else two. Raises ValueError, with the cause, for
    an impossible position.

    >>> stage("b1=cross1", "b1.c d4.c", ["deluxe", ""]).view(0).hand_sizes
    (1, 0)
    """
    count = len(cats.split()) if isinstance(cats, str) else 0
    return Game(**{"players": count or 2, **options}).stage(
        tiles=tiles,
        cats=cats,
        hands=hands,
        homes=homes,
        remembered=remembered,
        piece=piece or "",
        dumped=dumped,
        next_cards=next_cards,
        turn=turn,
    )


def new_match(
    players: int = 3,
    *,
    seat: int = 0,
    seed: int | None = None,
    names: Sequence[str] | None = None,
    level: str = "default",
    **options: Any,
) -> Match[View]:
    """Return the match that `play` puts on the table. Raises ValueError for a bad argument."""
    game = Game(players, **options)
    seat = game.check_seat(seat)
    bots = {other: level for other in range(game.players) if other != seat}
    return Match(game, seed, bots, names=names)


def play(
    players: int = 3,
    *,
    seat: int = 0,
    seed: int | None = None,
    names: Sequence[str] | None = None,
    level: str = "default",
    **options: Any,
) -> Any:
    """Return a `Table`, ready to click: you in `seat`, against bots.

    Their `level` is "random", "greedy", "default" or "strong". Options go to `Game`. Raises
    ValueError for a bad argument.
    """
    from tabletop.jupyter.table import Table

    return Table(new_match(players, seat=seat, seed=seed, names=names, level=level, **options))
