"""The deal and the undercover connection (M1, M5)."""

from __future__ import annotations

import random
from collections.abc import Mapping
from typing import TYPE_CHECKING

from tabletop.core.moves import Move
from tabletop.core.seating import checked_seed
from tabletop.core.seats import listing
from tabletop.mia.events import Coded, Connected, Dealt
from tabletop.mia.moves import Code, Deal
from tabletop.mia.parts import GESTURES, POLICEMAN
from tabletop.mia.position import Automatic, Chance, Decision, Position

if TYPE_CHECKING:
    from tabletop.mia.game import Game


class Dealing(Chance):
    """M1: chance deals the seats in order, weighted by the tiles left."""

    rule, task = "M1", "deal"
    left: tuple[str, ...]

    def moves(self, position: Position) -> dict[Move, int]:
        return {Deal(role): self.left.count(role) for role in self.left}

    def play(self, position: Position, move: Deal) -> None:
        position.record(Dealt(len(position.tiles), move.role))
        position.tiles += (move.role,)
        left = list(self.left)
        left.remove(move.role)
        position.then(Dealing(tuple(left)))


class Connection(Automatic):
    """M5: the Policeman and the Agent learn who is who, and each location gets a code."""

    rule = "M5"

    def proceed(self, position: Position) -> None:
        position.record(Connected(position.holder("agent"), position.holder("newsboy")))
        position.codes = ()
        if not position.game.in_person:  # M26: at a real table, the codes are acted out
            position.then(*[Coding(POLICEMAN, location) for location in position.locations])


class Coding(Decision):
    """M5: the Policeman gives a location a gesture of its own."""

    rule, task = "M5", "code"
    location: str

    def moves(self, position: Position) -> list[Code]:
        unused = [gesture for gesture in GESTURES if gesture not in position.codes]
        return [Code(self.location, gesture) for gesture in unused]

    def moves_are_secret(self, position: Position) -> bool:
        return bool(position.codes)  # the gestures that are left would tell which are taken

    def play(self, position: Position, move: Code) -> None:
        position.codes += (move.gesture,)
        position.record(Coded(move.location, move.gesture, position.holder("agent")))


def deal(game: Game, roles: Mapping[int, str], seed: int | None = None) -> tuple[Deal, ...]:
    """Return the `deal` moves that put these roles in these seats, and shuffle the other tiles.

    Raises ValueError if the game's tiles do not allow that.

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
