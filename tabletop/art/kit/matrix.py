"""The picture of a two-player game that is given as a table of payoffs."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from tabletop.art.frames import FRAME_WIDTH
from tabletop.art.kit.pieces import text
from tabletop.art.palette import CARD, EDGE, INK, NIGHT, PAPER, RED, SAND, YELLOW
from tabletop.art.pictures import Picture
from tabletop.art.scene import Node, group, rect
from tabletop.core.seats import Names
from tabletop.kit import MatrixGame, View
from tabletop.kit.matrices import Picked, Shown
from tabletop.kit.simultaneous import Sealed
from tabletop.kit.view import amount

MAX_SIDE = 6
"""A larger table is too small to read. The rules list it."""
_LEFT, _TOP, _MARGIN, _KEY = 112, 70, 12, 34
_INKS = RED, NIGHT


def picture(game: MatrixGame, view: View, names: Names) -> Picture | None:
    """The table, with the row or column that this seat knows to be chosen lit up."""
    if game.players != 2 or max(map(len, game.choices)) > MAX_SIDE:
        return None
    chosen = _known_choices(view)
    return _table(game.payoffs, names, [chosen.get(0)], chosen.get(1))


def signalling(game: Any, view: View, names: Names) -> Picture:
    """The signalling example's table, with each row lit up that this seat cannot rule out."""
    kind = view.shown or view.kind[0]
    payoffs: dict[tuple[str, ...], Sequence[Any]] = {}
    lit = []
    for (its_kind, signal, answer), paid in game.payoffs.items():
        payoffs[row := f"{its_kind}, {signal}", answer] = paid
        if (kind or view.signal) and kind in (None, its_kind) and view.signal in (None, signal):
            lit.append(row)
    odds = f"{names[0]} is strong {game.percent_strong}% of the time."
    return _table(payoffs, names, lit, view.answer, left=170, note=odds)


def _table(
    payoffs: Mapping[tuple[str, ...], Sequence[Any]],
    names: Names,
    lit_rows: Collection[str | None],
    lit_column: str | None,
    left: float = _LEFT,
    note: str = "",
) -> Picture:
    rows, columns = (list(dict.fromkeys(own)) for own in zip(*payoffs, strict=True))
    wide, high = (FRAME_WIDTH - left - _MARGIN) / len(columns), min(84, 220 / len(rows))
    bottom = _TOP + high * len(rows)
    height = bottom + _KEY + (22 if note else 0)

    def cells() -> Iterator[Node]:
        for (row, column), paid in payoffs.items():
            x, y = left + wide * columns.index(column), _TOP + high * rows.index(row)
            lit = (row in lit_rows) + (column == lit_column)
            yield rect(x, y, wide, high, (CARD, SAND, YELLOW)[lit], EDGE, 2)
            size, middle = min(28, high * 0.55), y + high / 2
            first = text(x + wide / 2, middle, f"{amount(paid[0])},", size, _INKS[0], wide / 2 - 6)
            second = text(x + wide / 2 + 6, middle, amount(paid[1]), size, _INKS[1], wide / 2 - 12)
            yield from (replace(first, anchor="end"), replace(second, anchor="start"))

    scene = group(
        rect(0, 0, FRAME_WIDTH, height, PAPER, radius=12),
        text(left / 2, _TOP - 20, names[0], 20, _INKS[0], left - 12),
        text(left + wide * len(columns) / 2, 20, names[1], 20, _INKS[1], 320),
        [
            text(left / 2, _TOP + high * (n + 0.5), row, 20, INK, left - 12)
            for n, row in enumerate(rows)
        ],
        [
            text(left + wide * (n + 0.5), _TOP - 20, c, 20, INK, wide - 6)
            for n, c in enumerate(columns)
        ],
        list(cells()),
        text(
            FRAME_WIDTH / 2,
            bottom + _KEY / 2,
            f"{names[0]} gets the first number, and {names[1]} the second.",
            16,
        ),
        text(FRAME_WIDTH / 2, bottom + _KEY + 5, note, 16) if note else None,
    )
    return Picture(scene, FRAME_WIDTH, height)


def _known_choices(view: View) -> dict[int, str]:
    known: dict[int, str] = {}
    for event in view.events:
        if isinstance(event, Sealed):
            known[event.seat] = str(event.move)
        elif isinstance(event, Picked):
            known[event.seat] = event.label
        elif isinstance(event, Shown):
            known |= dict(enumerate(event.labels))
    return known
