"""The moves. `str(Pose("nod", "bold"))` is `pose nod bold`, and so on for all of them."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from itertools import combinations
from typing import Any

from tabletop.core.moves import Move
from tabletop.mia.parts import GESTURES, LOCATIONS, MANNERS, ONLOOKERS, PARTS, ROLES


class Deal(Move):
    """M1: chance gives the next seat its tile."""

    role: str


class Code(Move):
    """M5: the Policeman gives a location its gesture."""

    location: str
    gesture: str


class Hide(Move):
    """M6: a gang member proposes a place for the contraband."""

    location: str


class Pick(Move):
    """M6: chance settles a tie between places."""

    location: str


class Ask(Move):
    """M7: the Policeman goes round "clockwise" or "anticlockwise"."""

    direction: str


class Answer(Move):
    """M7: a hidden player names a location, true or not."""

    location: str


class Pose(Move):
    """M8: a gesture made in a "subtle" or a "bold" manner, or `Pose("still")`."""

    gesture: str
    manner: str | None = None


class Fidget(Move):
    """M8: what a player who meant to keep still does: a gesture, or "none"."""

    gesture: str


class Seen(Move):
    """M8: who notices a gesture: "all", "police" or "none"."""

    by: str


class Search(Move):
    """M9: the Policeman opens a location."""

    location: str


class Reconnect(Move):
    """M10: the Policeman meets the Agent again."""


class Vote(Move):
    """M13: a gang member names a hidden player."""

    seat: int


class Restrict(Move):
    """M16: the ring holder binds one or two parts of the body."""

    parts: tuple[str, ...]


class Blind(Move):
    """M19: the Guard keeps a gang member out of the next smuggling."""

    seat: int


class Close(Move):
    """M20: the Boss takes a location out of the game."""

    location: str


class Rose(Move):
    """M21: the Mistress gives a hidden player the Rose, and sees their tile."""

    seat: int


class Expose(Move):
    """M23: the Killer turns up a hidden player's tile."""

    seat: int


class Swap(Move):
    """M24: the Bartender exchanges two hidden players' tiles. The lower seat comes first."""

    first: int
    second: int


class Pass(Move):
    """Decline a second search, a reconnection, a restriction, or an ability that allows it."""


PASS = Pass()
STILL = Pose("still")
NO_FIDGET = Fidget("none")
DIRECTIONS = Ask("clockwise"), Ask("anticlockwise")
RESTRICTIONS = tuple(Restrict(parts) for size in (1, 2) for parts in combinations(PARTS, size))


@lru_cache(maxsize=1 << 13)
def each(kind: Callable[[Any], Any], choices: tuple[Hashable, ...]) -> tuple[Any, ...]:
    """One move, or one step, for each choice. Remembered, as the same few are wanted all game.

    >>> [str(move) for move in each(Vote, (2, 5))]
    ['vote 2', 'vote 5']
    """
    return tuple(map(kind, choices))


@lru_cache(maxsize=64)
def poses(gestures: tuple[str, ...]) -> tuple[Pose, ...]:
    return STILL, *(Pose(gesture, manner) for gesture in gestures for manner in MANNERS)


def swaps(seats: tuple[int, ...]) -> tuple[Swap, ...]:
    return tuple(Swap(*pair) for pair in combinations(seats, 2))


@lru_cache(maxsize=8)
def all_moves(players: int) -> tuple[Move, ...]:
    """The whole notation, whatever the variant, so that a refusal can say what is wrong."""
    seats = tuple(range(players))
    return (
        *each(Deal, ROLES),
        *(Code(location, gesture) for location in LOCATIONS for gesture in GESTURES),
        *(kind(place) for kind in (Hide, Pick, Answer, Search, Close) for place in LOCATIONS),
        *DIRECTIONS,
        *poses(tuple(GESTURES)),
        *each(Fidget, ("none", *GESTURES)),
        *each(Seen, ONLOOKERS),
        Reconnect(),
        *(kind(seat) for kind in (Vote, Blind, Rose, Expose) for seat in seats),
        *RESTRICTIONS,
        *swaps(seats),
        PASS,
    )
