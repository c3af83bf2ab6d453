"""Where things lie on the board, and the pieces that a board is made of."""

from typing import NamedTuple

from tabletop.art.scene import Group, Node, Point, group

WIDTH, HEIGHT = 680, 440
SEAT_WIDTH, SEAT_HEIGHT = 184, 96
PLACE_WIDTH, PLACE_HEIGHT = 116, 58
CENTRE = 340, 236

PLACES: dict[str, Point] = {
    "north": (340, 167),
    "east": (429, 234),
    "south": (340, 300),
    "west": (251, 234),
}
"""The middle of each location. South points at the Policeman."""

_TOP, _BOTTOM, _LEFT = 87, 388, 96

# The seats on the left, from the Policeman's neighbour upwards. Those on the right mirror them.
_LEFT_HALF: dict[int, list[Point]] = {
    5: [(_LEFT, 250), (215, _TOP)],
    6: [(_LEFT, 312), (_LEFT, 170)],
    7: [(_LEFT, 312), (_LEFT, 198), (236, _TOP)],
    8: [(_LEFT, 312), (_LEFT, 198), (148, _TOP)],
    9: [(148, _BOTTOM), (_LEFT, 288), (_LEFT, 187), (236, _TOP)],
    10: [(148, _BOTTOM), (_LEFT, 288), (_LEFT, 187), (148, _TOP)],
}


def seat_centres(players: int) -> list[Point]:
    """The middle of each seat: the Policeman at the bottom, and the others clockwise."""
    left = _LEFT_HALF[players]
    opposite = [] if players % 2 else [(WIDTH / 2, _TOP)]
    right = [(WIDTH - x, y) for x, y in reversed(left)]
    return [(WIDTH / 2, _BOTTOM), *left, *opposite, *right]


class Piece(NamedTuple):
    """A part of the board that can move by itself. A still picture needs only `placed`.

    Attributes:
        motion: How it arrives: "turn", "pop", "drop", "open", "slide" or "gesture".
        key: It arrives again whenever this changes.
        second_frame: The other half of a gesture, or the back of what turns over.
        order: Its place among pieces that drop one after another.
    """

    drawing: Node | None
    x: float = 0
    y: float = 0
    scale: float = 1
    motion: str = ""
    key: str = ""
    second_frame: Node | None = None
    order: int = 0

    @property
    def placed(self) -> Group:
        return group(self.drawing, x=self.x, y=self.y, scale=self.scale)
