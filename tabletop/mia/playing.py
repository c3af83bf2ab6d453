"""Sitting down to a game in the role of your choice."""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from typing import Any

from tabletop.core import Match
from tabletop.core.seating import checked_seed
from tabletop.core.seats import listing
from tabletop.core.services import service
from tabletop.mia.game import Game
from tabletop.mia.moves import Deal
from tabletop.mia.parts import POLICEMAN
from tabletop.mia.view import View


def deal(game: Game, roles: Mapping[int, str], seed: int | None = None) -> tuple[Deal, ...]:
    """The `deal` moves that put these roles in these seats, and shuffle the other tiles.

    >>> str(deal(Game(), {3: "agent"})[2])
    'deal agent'
    """
    if not isinstance(roles, Mapping):
        raise ValueError(f"roles maps seats to roles, such as {{3: 'agent'}}, not {roles!r}.")
    left, chosen = list(game.tiles), {}
    for seat, role in roles.items():
        if (game.check_seat(seat) == POLICEMAN) != (role == "policeman"):
            raise ValueError("The Policeman, and nobody else, sits in seat 0 (rule M1).")
        if role == "policeman":
            continue
        if role not in game.tiles:
            known = listing(map(repr, dict.fromkeys(("policeman", *game.tiles))), "or")
            raise ValueError(f"{game!r} has no role {role!r}: choose {known} (rule M1).")
        if role not in left:
            raise ValueError(f"{game!r} has too few {role!r} tiles for that (rule M1).")
        left.remove(role)
        chosen[seat] = role
    rng = random.Random(f"{checked_seed(seed)} deal")
    left.sort(key=lambda _: rng.random())  # unlike `shuffle`, the same in every version of Python
    return tuple(Deal(chosen.get(seat) or left.pop()) for seat in range(1, game.players))


def new_match(
    players: int = 7,
    role: str | None = None,
    seat: int | None = None,
    seed: int | None = None,
    names: Sequence[str] | Mapping[int, str] | None = None,
    **options: Any,
) -> Match[View]:
    """The match that `play` puts on the table."""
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
    return Match(game, seed, dict.fromkeys(others, game.default_bot), dealt, names=names)


def play(
    players: int = 7,
    role: str | None = None,
    seat: int | None = None,
    seed: int | None = None,
    names: Sequence[str] | Mapping[int, str] | None = None,
    **options: Any,
) -> Any:
    """A table, ready to click: you against bots. With `in_person=True`, every seat is a person.

    Args:
        role: The tile that you want, such as "agent". None takes whatever your seat is dealt.
        seat: Where you sit. By default seat 0, the Policeman's, or seat 1 for another role.
        seed: The same seed and the same choices give the same game.
        names: What the players are called, by seat.
        options: Any other option of `Game`, such as `bartender=True`.
    """
    return service("table")(new_match(players, role, seat, seed, names, **options))
