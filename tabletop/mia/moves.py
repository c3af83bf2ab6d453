"""The moves. `str(Pose("nod", "bold"))` is `pose nod bold`, and so on for all of them."""

from itertools import combinations

from tabletop.core.moves import Move
from tabletop.mia.parts import GESTURES, LOCATIONS, MANNERS, ONLOOKERS, PARTS, ROLES

__all__ = [
    "Answer",
    "Ask",
    "Blind",
    "Close",
    "Code",
    "Deal",
    "Expose",
    "Fidget",
    "Hide",
    "Pass",
    "Pick",
    "Pose",
    "Reconnect",
    "Restrict",
    "Rose",
    "Search",
    "Seen",
    "Swap",
    "Vote",
]


class Deal(Move):
    """Chance gives the next seat its tile (M1)."""

    role: str


class Code(Move):
    """The Policeman gives a location its gesture (M5)."""

    location: str
    gesture: str


class Hide(Move):
    """A gang member proposes a place for the contraband (M6)."""

    location: str


class Pick(Move):
    """Chance settles a tie between places (M6)."""

    location: str


class Ask(Move):
    """The Policeman goes round "clockwise" or "anticlockwise" (M7)."""

    direction: str


class Answer(Move):
    """A hidden player names a location, true or not (M7)."""

    location: str


class Pose(Move):
    """A gesture made in a "subtle" or a "bold" manner, or `Pose("still")` (M8)."""

    gesture: str
    manner: str | None = None


class Fidget(Move):
    """What a player who meant to keep still does: a gesture, or "none" (M8)."""

    gesture: str


class Seen(Move):
    """Who notices a gesture: "all", "police" or "none" (M8)."""

    by: str


class Search(Move):
    """The Policeman opens a location (M9)."""

    location: str


class Reconnect(Move):
    """The Policeman meets the Agent again (M10)."""


class Vote(Move):
    """A gang member names a hidden player (M13)."""

    seat: int


class Restrict(Move):
    """The ring holder binds one or two parts of the body (M16)."""

    parts: tuple[str, ...]


class Blind(Move):
    """The Guard keeps a gang member out of the next smuggling (M19)."""

    seat: int


class Close(Move):
    """The Boss takes a location out of the game (M20)."""

    location: str


class Rose(Move):
    """The Mistress gives a hidden player the Rose, and sees their tile (M21)."""

    seat: int


class Expose(Move):
    """The Killer turns up a hidden player's tile (M23)."""

    seat: int


class Swap(Move):
    """The Bartender exchanges two hidden players' tiles. The lower seat comes first (M24)."""

    first: int
    second: int


class Pass(Move):
    """Decline a second search, a reconnection, a restriction, or an ability that allows it."""


PASS = Pass()
STILL = Pose("still")
NO_FIDGET = Fidget("none")
DIRECTIONS = Ask("clockwise"), Ask("anticlockwise")
RESTRICTIONS = tuple(Restrict(parts) for size in (1, 2) for parts in combinations(PARTS, size))


def poses(gestures: tuple[str, ...]) -> tuple[Pose, ...]:
    return STILL, *(Pose(gesture, manner) for gesture in gestures for manner in MANNERS)


def swaps(seats: tuple[int, ...]) -> tuple[Swap, ...]:
    return tuple(Swap(*pair) for pair in combinations(seats, 2))


def all_moves(players: int) -> tuple[Move, ...]:
    """Return every move of every variant, so that a refusal can say what is wrong with any."""
    seats = tuple(range(players))
    return (
        *map(Deal, ROLES),
        *(Code(location, gesture) for location in LOCATIONS for gesture in GESTURES),
        *(kind(place) for kind in (Hide, Pick, Answer, Search, Close) for place in LOCATIONS),
        *DIRECTIONS,
        *poses(tuple(GESTURES)),
        *map(Fidget, ("none", *GESTURES)),
        *map(Seen, ONLOOKERS),
        Reconnect(),
        *(kind(seat) for kind in (Vote, Blind, Rose, Expose) for seat in seats),
        *RESTRICTIONS,
        *swaps(seats),
        PASS,
    )
