"""A deal in which chosen seats get chosen roles."""

from __future__ import annotations

import random
from collections.abc import Mapping
from typing import TYPE_CHECKING

from tabletop.core.seating import checked_seed
from tabletop.core.seats import listing
from tabletop.mia.moves import Deal
from tabletop.mia.parts import POLICEMAN

if TYPE_CHECKING:
    from tabletop.mia.game import Game


def deal(game: Game, roles: Mapping[int, str], seed: int | None = None) -> tuple[Deal, ...]:
    """The `deal` moves that put these roles in these seats, and shuffle the other tiles.

    >>> from tabletop.mia import Game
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
