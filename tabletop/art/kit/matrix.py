"""The picture of a two-player game that is given as a table of payoffs."""

from collections.abc import Iterator
from dataclasses import replace

from tabletop.art.frames import FRAME_WIDTH
from tabletop.art.kit.pieces import text
from tabletop.art.palette import CARD, EDGE, INK, NIGHT, PAPER, RED, SAND, YELLOW
from tabletop.art.pictures import Picture
from tabletop.art.scene import Node, group, rect
from tabletop.core.seats import Names
from tabletop.kit import Matrix, View
from tabletop.kit.matrices import Shown
from tabletop.kit.simultaneous import Sealed
from tabletop.kit.view import amount

MAX_SIDE = 6
"""A larger table is too small to read. The rules list it."""
_LEFT, _TOP, _MARGIN, _KEY = 112, 70, 12, 34
_INKS = RED, NIGHT


def picture(game: Matrix, view: View, names: Names) -> Picture | None:
    """The table, with the row or column that this seat knows to be chosen lit up."""
    if game.players != 2 or max(map(len, game.choices)) > MAX_SIDE:
        return None
    rows, columns = game.choices
    wide, high = (FRAME_WIDTH - _LEFT - _MARGIN) / len(columns), min(84, 220 / len(rows))
    chosen, bottom = _known_choices(view), _TOP + high * len(rows)

    def cells() -> Iterator[Node]:
        for (row, column), paid in game.payoffs.items():
            x, y = _LEFT + wide * columns.index(column), _TOP + high * rows.index(row)
            lit = (chosen.get(0) == row) + (chosen.get(1) == column)
            yield rect(x, y, wide, high, (CARD, SAND, YELLOW)[lit], EDGE, 2)
            size, middle = min(28, high * 0.55), y + high / 2
            first = text(x + wide / 2, middle, f"{amount(paid[0])},", size, _INKS[0], wide / 2 - 6)
            second = text(x + wide / 2 + 6, middle, amount(paid[1]), size, _INKS[1], wide / 2 - 12)
            yield from (replace(first, anchor="end"), replace(second, anchor="start"))

    scene = group(
        rect(0, 0, FRAME_WIDTH, bottom + _KEY, PAPER, radius=12),
        text(_LEFT / 2, _TOP - 20, names[0], 20, _INKS[0], _LEFT - 12),
        text(_LEFT + wide * len(columns) / 2, 20, names[1], 20, _INKS[1], 320),
        [
            text(_LEFT / 2, _TOP + high * (n + 0.5), row, 20, INK, _LEFT - 12)
            for n, row in enumerate(rows)
        ],
        [
            text(_LEFT + wide * (n + 0.5), _TOP - 20, c, 20, INK, wide - 6)
            for n, c in enumerate(columns)
        ],
        list(cells()),
        text(
            FRAME_WIDTH / 2,
            bottom + _KEY / 2,
            f"{names[0]} gets the first number, and {names[1]} the second.",
            16,
        ),
    )
    return Picture(scene, FRAME_WIDTH, bottom + _KEY)


def _known_choices(view: View) -> dict[int, str]:
    known: dict[int, str] = {}
    for event in view.events:
        if isinstance(event, Sealed):
            known[event.seat] = str(event.move)
        elif isinstance(event, Shown):
            known |= dict(enumerate(event.labels))
    return known
