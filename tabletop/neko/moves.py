"""Every kind of move. `str(Step("north"))` is "step north"."""

from collections.abc import Hashable
from functools import lru_cache

from tabletop.core.moves import Move

__all__ = [
    "Accident",
    "Block",
    "Chase",
    "Crow",
    "Deal",
    "Discard",
    "Disclose",
    "Dog",
    "Draw",
    "Flip",
    "Forage",
    "Gather",
    "Lose",
    "Mouse",
    "MrsCat",
    "Shortcut",
    "Show",
    "Step",
    "Truck",
    "Walk",
]


class Deal(Move):
    """N9, by chance: one House card."""

    card: str


class Flip(Move):
    """N5, by chance: which tile it is, and by how many degrees it is turned."""

    tile: str
    turn: int


class Draw(Move):
    """N10, by chance: a card from the stock."""

    card: str


class Lose(Move):
    """N22, by chance: the card that the Crow takes."""

    card: str


class Walk(Move):
    """N13: play these Food cards."""

    cards: tuple[str, ...]


class Step(Move):
    """N13, N27: one step of a walk, or the choice at a run's fork."""

    direction: str


class Shortcut(Move):
    """N15."""

    spot: str


class Truck(Move):
    """N16."""

    spot: str


class MrsCat(Move):
    """N19."""


class Forage(Move):
    """N20."""


class Discard(Move):
    """N11."""

    card: str


class Disclose(Move):
    """N18: "shape", "roof", "garden" or "nothing"."""

    feature: str


class Accident(Move):
    """N20: which of two Accidents happens."""

    card: str


class Crow(Move):
    """N22: whom the Crow robs."""

    seat: int


class Mouse(Move):
    """N23: whose cat follows the Mouse."""

    seat: int


class Block(Move):
    """N24: where the construction piece goes."""

    spot: str


class Gather(Move):
    """N25: where a cat sits at the meeting."""

    seat: int
    spot: str


class Dog(Move):
    """N26: where the dog appears, and the side from which it comes."""

    spot: str
    came_from: str

    def __str__(self) -> str:
        return f"dog {self.spot} from {self.came_from}"


class Show(Move):
    """N28: the card for a fight."""

    card: str


class Chase(Move):
    """N30: the way in which the loser must run."""

    direction: str


@lru_cache(maxsize=1 << 11)
def each(kind: type[Move], choices: tuple[Hashable, ...]) -> tuple[Move, ...]:
    """One move for each choice.

    >>> [str(move) for move in each(Step, ("north", "east"))]
    ['step north', 'step east']
    """
    return tuple(map(kind, choices))
