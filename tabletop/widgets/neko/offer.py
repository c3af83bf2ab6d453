"""What can be clicked at one moment, and what each click does."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from tabletop.art.scene import Box, Nodes
from tabletop.core.moves import Move
from tabletop.neko.board.compass import Place, Spot
from tabletop.neko.reasoning.preview import Route


class Draft(NamedTuple):
    """A move that is half made. Nothing of it has reached the match.

    Attributes:
        cards: The places in the hand of the picked cards.
        cat: The cat that is to follow the Mouse, and `route` its way.
        spot: Where the dog is to appear.
        way: The side from which the dog comes, or the direction of a chase.
        tile: The tile whose spots are offered as buttons, where there are too many for all.
    """

    cards: frozenset[int] = frozenset()
    cat: int | None = None
    route: Route | None = None
    spot: Spot | None = None
    way: str | None = None
    tile: Place | None = None


class Refusal(NamedTuple):
    reason: str
    rule: str


Action: TypeAlias = Draft | Refusal | list[Move]
"""Change the draft, say why not, or send moves."""


class Control(NamedTuple):
    """A real button: over a `box` of the town, a card of the hand, or in the row under the cards.

    Attributes:
        label: What it does, in full. `caption` is a shorter text for the row.
        spot: The spot that it stands for, if any.
        route: Traced while the pointer or the focus is on it.
    """

    label: str
    action: Action
    box: Box | None = None
    caption: str = ""
    pressed: bool | None = None
    primary: bool = False
    spot: Spot | None = None
    route: Route | None = None


@dataclass
class Offer:
    """The controls over the town, on the hand and in the row, and what is drawn to explain them.

    Attributes:
        elsewhere: What a click means on a spot that has no control.
    """

    hint: str = ""
    town: list[Control] = field(default_factory=list)
    hand: list[Control] = field(default_factory=list)
    row: list[Control] = field(default_factory=list)
    elsewhere: Callable[[Spot], Action] | None = None
    under_cats: list[Nodes] = field(default_factory=list)
    over_cats: list[Nodes] = field(default_factory=list)
