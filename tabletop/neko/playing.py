"""The quickest way to a game."""

from collections.abc import Sequence
from typing import Any

from tabletop.core.match import Match
from tabletop.core.services import service
from tabletop.neko.game import Game
from tabletop.neko.view import View


def new_match(
    players: int = 3,
    *,
    seat: int = 0,
    seed: int | None = None,
    names: Sequence[str] | None = None,
    **options: Any,
) -> Match[View]:
    """The match that `play` puts on the table."""
    game = Game(players, **options)
    seat = game.check_seat(seat)
    bots = {other: game.default_bot for other in range(game.players) if other != seat}
    return Match(game, seed, bots, names=names)


def play(
    players: int = 3,
    *,
    seat: int = 0,
    seed: int | None = None,
    names: Sequence[str] | None = None,
    **options: Any,
) -> Any:
    """A `Table`, ready to click: you in `seat`, against bots. Options go to `Game`."""
    return service("table")(new_match(players, seat=seat, seed=seed, names=names, **options))
