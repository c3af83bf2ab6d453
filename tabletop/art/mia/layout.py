"""Where things lie on the wide board and on the narrow one, and the pieces that they hold."""

from functools import cache
from typing import NamedTuple

from tabletop.art.scene import Anchor, Box, Group, Node, Point, group

_PLACES = "west", "north", "south", "east"


class Slot(NamedTuple):
    """Where a line of text goes."""

    x: float
    y: float
    anchor: Anchor = "middle"


class Chair(NamedTuple):
    """Where the parts of one seat go.

    Attributes:
        box: All of it, for a click.
        lines: For its role, what it did, and a note.
        total: The votes against it. Arrows begin and end here.
        inward: 1 if the table is to its right, and -1 if to its left.
    """

    box: Box
    portrait: Point
    name: Slot
    lines: tuple[Slot, ...]
    speech: Point
    total: Point
    inward: int = 1


class Layout(NamedTuple):
    """One arrangement of the board.

    Attributes:
        text: The size of the smallest lettering.
        header: The height of the bar with the scores.
        name_size: The size of names, if they are all short.
        name_width: The room for a name.
        portrait: The scale of a seat's portrait.
        stage: Where whoever is speaking is shown large, if there is room.
        notes: The middle of the lowest line of notes.
    """

    narrow: bool
    width: int
    height: int
    text: float
    header: float
    name_size: float
    name_width: float
    portrait: float
    chairs: tuple[Chair, ...]
    places: dict[str, Box]
    stage: Box | None
    notes: Point


@cache
def layout_for(players: int, narrow: bool = False) -> Layout:
    """The layout for so many players: a round table, or two columns if it is `narrow`."""
    return _list(players) if narrow else _round_table(players)


TABLE = Box(144, 80, 372, 296)
"""The wide board's table. The gang sit on three sides of it, clockwise from the Policeman."""

_ROWS = {2: (280, 140), 3: (306, 202, 98), 4: (317, 236, 155, 74)}


def _round_table(players: int) -> Layout:
    def at_the_side(y: float, inward: int) -> Chair:
        x = 330 - 180 * inward
        edge = x - 38 * inward
        name, *lines = (
            Slot(edge, y + dy, "end" if inward > 0 else "start") for dy in (-22, -3, 14, 31)
        )
        box = Box(2 if inward > 0 else 476, y - 35, 182, 80)
        total = x + 51 * inward, y + (TABLE.centre[1] - y) * 0.14
        return Chair(box, (x, y), name, tuple(lines), (x, y + 35), total, inward)

    def at_the_end(box: Box, y: float, *slots: Slot) -> Chair:
        total = 330, y + (63 if y < TABLE.centre[1] else -50)
        return Chair(box, (330, y), slots[0], slots[1:], (330, y + 35), total)

    below = Slot(330, 413), Slot(330, 431), Slot(292, 354, "end"), Slot(369, 354, "start")
    above = (
        Slot(293, 49, "end"),
        Slot(293, 68, "end"),
        Slot(368, 49, "start"),
        Slot(368, 68, "start"),
    )
    rows = _ROWS[(players - 1) // 2]
    chairs = (
        at_the_end(Box(270, 340, 120, 99), 367, *below),
        *(at_the_side(y, 1) for y in rows),
        *([] if players % 2 else [at_the_end(Box(186, 36, 288, 80), 69, *above)]),
        *(at_the_side(y, -1) for y in reversed(rows)),
    )
    lefts = 5, 138, 394, 527
    places = {place: Box(x, 380, 128, 56) for place, x in zip(_PLACES, lefts, strict=True)}
    stage = Box(182, 102, 292, 212)
    return Layout(False, 660, 440, 14, 34, 18, 108, 0.47, chairs, places, stage, (330, 322))


def _list(players: int) -> Layout:
    """The narrow layout: two columns, clockwise from the bottom left. The stage gets spare rows."""
    rows = (players + 1) // 2
    top = 211 - 37.5 * rows

    def chair(seat: int) -> Chair:
        x, row = (2, rows - 1 - seat) if seat < rows else (173, seat - rows)
        y, left, right = top + 37.5 * row, x + 35, x + 167
        return Chair(
            Box(x, y, 169, 36.5),
            portrait=(x + 17, y + 18),
            name=Slot(left, y + 7, "start"),
            lines=(
                Slot(left, y + 18.5, "start"),
                Slot(right, y + 30.5, "end"),
                Slot(right, y + 18.5, "end"),
            ),
            speech=(left + 21, y + 30.5),
            total=(right - 11, y + 6.5),
        )

    places = {place: Box(2 + 85.5 * n, 226, 83.5, 42) for n, place in enumerate(_PLACES)}
    stage = Box(2, 24, 340, top - 26) if rows < 5 else None
    chairs = tuple(map(chair, range(players)))
    return Layout(True, 344, 270, 11, 22, 12, 106, 0.25, chairs, places, stage, (172, 218))


class Piece(NamedTuple):
    """A part of the board that can move by itself. A still picture needs only `placed`.

    Attributes:
        motion: How it arrives: "turn", "pop", "drop", "open", "point", "slide" or "gesture".
        key: It arrives again whenever this changes.
        second_frame: The other half of a gesture, or the back of what turns over.
        order: Its place among pieces that arrive one after another.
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
