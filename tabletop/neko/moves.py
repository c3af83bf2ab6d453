"""Every kind of move. `str(Step("north"))` is "step north"."""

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
    """By chance: one House card (N9)."""

    card: str


class Flip(Move):
    """By chance: which tile it is, and by how many degrees it is turned (N5)."""

    tile: str
    turn: int


class Draw(Move):
    """By chance: a card from the stock (N10)."""

    card: str


class Lose(Move):
    """By chance: the card that the Crow takes (N22)."""

    card: str


class Walk(Move):
    """Play these Food cards (N13)."""

    cards: tuple[str, ...]


class Step(Move):
    """One step of a walk, or the choice at a run's fork (N13, N27)."""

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
    """ "shape", "roof", "garden" or "nothing" (N18)."""

    feature: str


class Accident(Move):
    """Which of two Accidents happens (N20)."""

    card: str


class Crow(Move):
    """Whom the Crow robs (N22)."""

    seat: int


class Mouse(Move):
    """Whose cat follows the Mouse (N23)."""

    seat: int


class Block(Move):
    """Where the construction piece goes (N24)."""

    spot: str


class Gather(Move):
    """Where a cat sits at the meeting (N25)."""

    seat: int
    spot: str


class Dog(Move):
    """Where the dog appears, and the side from which it comes (N26)."""

    spot: str
    came_from: str

    def __str__(self) -> str:
        return f"dog {self.spot} from {self.came_from}"


class Show(Move):
    """The card for a fight (N28)."""

    card: str


class Chase(Move):
    """The way in which the loser must run (N30)."""

    direction: str
