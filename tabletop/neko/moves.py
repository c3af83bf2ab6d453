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
    """Chance deals one House card (N9)."""

    card: str


class Flip(Move):
    """Chance picks the tile that turns up, and by how many degrees it is turned (N5)."""

    tile: str
    turn: int


class Draw(Move):
    """Chance draws a card from the stock (N10)."""

    card: str


class Lose(Move):
    """Chance picks the card that the Crow takes (N22)."""

    card: str


class Walk(Move):
    """Play these Food cards, to walk as many steps as they give (N13)."""

    cards: tuple[str, ...]


class Step(Move):
    """One step of a walk, or the choice at a run's fork (N13, N27)."""

    direction: str


class Shortcut(Move):
    """Play a Shortcut, to jump to a white spot on a tile around (N15)."""

    spot: str


class Truck(Move):
    """Play a Truck, to ride to another Empty Lot (N16)."""

    spot: str


class MrsCat(Move):
    """Play Mrs. Cat, to draw four cards with no Accidents (N19)."""


class Forage(Move):
    """Draw cards instead of moving (N20)."""


class Discard(Move):
    """Dump one card from a hand that is over the limit (N11)."""

    card: str


class Disclose(Move):
    """Turn up a visiting cat's "shape", "roof" or "garden" card, or show "nothing" (N18)."""

    feature: str


class Accident(Move):
    """Pick which of two Accidents happens (N20)."""

    card: str


class Crow(Move):
    """Pick the seat that the Crow robs (N22)."""

    seat: int


class Mouse(Move):
    """Pick the seat whose cat follows the Mouse (N23)."""

    seat: int


class Block(Move):
    """Put the construction piece on a spot (N24)."""

    spot: str


class Gather(Move):
    """Pick the spot where a cat sits at the meeting (N25)."""

    seat: int
    spot: str


class Dog(Move):
    """Pick where the dog appears, and the side from which it comes (N26)."""

    spot: str
    came_from: str

    def __str__(self) -> str:
        return f"dog {self.spot} from {self.came_from}"


class Show(Move):
    """Pick a card for a fight (N28)."""

    card: str


class Chase(Move):
    """Pick the direction in which the loser of a fight must run (N30)."""

    direction: str
