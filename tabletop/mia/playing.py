"""The quickest ways to a game: in the role of your choice, or from a staged position."""

from collections.abc import Mapping, Sequence
from typing import Any

from tabletop.core import Match, State
from tabletop.core.seating import checked_seed
from tabletop.core.seats import listing
from tabletop.mia.game import Game
from tabletop.mia.parts import POLICEMAN
from tabletop.mia.setting_up import deal
from tabletop.mia.staging import Setup
from tabletop.mia.view import View


def stage(tiles: str | Sequence[str] | Mapping[int, str] = "", **keywords: Any) -> State[View]:
    """Return the start of a round or a vote, set out by hand.

    `Match` and `Table` play on from it. `mia.Setup` describes the keywords, and any others are
    options of `Game`. Unless `players` says otherwise, a list of four or more `tiles` fills the
    table. Raises ValueError, with the cause, for an impossible position.

    >>> stage("boss agent guard counselor", busts=1, face_up=[1], closed="east").view(0).locations
    ('south', 'west', 'north')
    """
    options = {name: keywords.pop(name) for name in Game().options if name in keywords}
    setup = Setup.read({"tiles": tiles, **keywords})
    if not isinstance(tiles, Mapping) and (count := len(setup.tiles.split())) >= 4:
        options.setdefault("players", count + 1)
    if "bartender" in setup.given.values() and "roles" not in options:
        options.setdefault("bartender", True)
    return Game(**options).stage(**setup.keywords)


def new_match(
    players: int = 7,
    role: str | None = None,
    seat: int | None = None,
    seed: int | None = None,
    names: Sequence[str] | Mapping[int, str] | None = None,
    level: str = "default",
    **options: Any,
) -> Match[View]:
    """Return the match that `play` puts on the table. Raises ValueError for a bad argument."""
    if unknown := sorted(options.keys() - Game().options.keys()):
        raise ValueError(f"There is no option {unknown[0]!r}: try {listing(Game().options, 'or')}.")
    role = role.strip().lower() if isinstance(role, str) else role
    if role == "bartender" and "roles" not in options:
        options.setdefault("bartender", True)
    game = Game(players, **options)
    if seat is None:
        seat = POLICEMAN if role in (None, "policeman") else 1
    seat, seed = game.check_seat(seat), checked_seed(seed)
    others = () if game.in_person else (other for other in range(game.players) if other != seat)
    dealt = () if role is None else deal(game, {seat: role}, seed)
    return Match(game, seed, dict.fromkeys(others, level), dealt, names=names)


def play(
    players: int = 7,
    role: str | None = None,
    seat: int | None = None,
    seed: int | None = None,
    names: Sequence[str] | Mapping[int, str] | None = None,
    level: str = "default",
    **options: Any,
) -> Any:
    """Return a `Table`, ready to click: you against bots.

    With `in_person=True`, every seat is a person. Raises ValueError for a bad argument.

    Args:
        role: The tile that you want, such as "agent". None takes whatever your seat is dealt.
        seat: Where you sit. By default seat 0, the Policeman's, or seat 1 for another role.
        seed: The same seed and the same choices give the same game.
        names: What the players are called, by seat.
        level: The bots: "random", "default" or "strong".
        options: Any other option of `Game`, such as `bartender=True`.
    """
    from tabletop.jupyter.table import Table

    return Table(new_match(players, role, seat, seed, names, level, **options))
