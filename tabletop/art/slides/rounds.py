"""The slide of how the class's choices changed from round to round."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from tabletop.art.lettering import text_width
from tabletop.art.palette import CARD, EDGE, SOFT_INK
from tabletop.art.pictures import Picture
from tabletop.art.scene import Box, Nodes, Point, Text, circle, group, line, polygon, rect
from tabletop.art.slides.sheet import (
    COLOURS,
    THEORY,
    Line,
    captions,
    each_says,
    sheet,
    words,
)
from tabletop.core.valuing import percent

if TYPE_CHECKING:
    from tabletop.lab import ClassPlay, Estimate

_KEY, _MAX_DOTS = 34, 25


def slide(plays: Sequence[ClassPlay], lines: Sequence[Line], note: str) -> Picture:
    """Return a slide with a small chart for each line."""
    series = [
        [
            play.by_round(*found) if found else {}
            for play, found in zip(plays, it.found, strict=True)
        ]
        for it in lines
    ]

    def body(box: Box) -> Iterator[Nodes]:
        yield _key(plays, box)
        columns = max(len(lines), 1) if len(lines) <= 3 else 2 if len(lines) == 4 else 3
        rows = max(math.ceil(len(lines) / columns), 1)
        wide, high = box.width / columns, (box.height - _KEY) / rows
        is_wordy = any(text_width(it.where + it.move, 22, bold=True) > wide - 30 for it in lines)
        for number, (each, shares) in enumerate(zip(lines, series, strict=True)):
            row, column = divmod(number, columns)
            cell = Box(box.x + column * wide, box.y + _KEY + row * high, wide - 12, high)
            yield _chart(plays, each, shares, cell, is_wordy)

    notes = ["Rounds go from left to right. Bands are 95% intervals."]
    if any(play.min_students > 1 for play in plays):
        notes.append("A point that rests on too few students waits until the end.")
    alt = "\n".join(
        f"{each.where}, {each.move}, by round: "
        + "; ".join(", ".join(f"{n}: {percent(it.value)}" for n, it in s.items()) for s in shares)
        for each, shares in zip(lines, series, strict=True)
    )
    notes += [*each_says(plays, lambda play: play.notes()), note]
    return sheet(plays, "Did we change?", notes, body, alt)


def _key(plays: Sequence[ClassPlay], box: Box) -> Iterator[Nodes]:
    signs: list[tuple[str, str, tuple[float, ...]]] = [
        (caption, colour, ()) for caption, colour in zip(captions(plays), COLOURS, strict=False)
    ]
    if any(play.predictions for play in plays):
        signs.append(("Equilibrium", THEORY if len(plays) == 1 else SOFT_INK, (7, 7)))
    x, y = box.x, box.y + 12
    for caption, colour, dash in signs:
        label = words(x + 44, y, caption, 22, 440, colour, bold=True)
        yield line([(x, y), (x + 36, y)], colour, 3 if dash else 5, dash), label
        x += 72 + text_width(label.text, label.size, bold=True)


def _chart(
    plays: Sequence[ClassPlay],
    each: Line,
    series: Sequence[dict[int, Estimate]],
    cell: Box,
    is_wordy: bool,
) -> Iterator[Nodes]:
    size = min(28, max(19, cell.height / 9))
    small, last = max(16, 0.75 * size), max(max(play.rounds, default=1) for play in plays)
    left, right = text_width("100%", small) + 8, 2.6 * small * len(plays)
    title = f"{each.where}: {each.move}"
    heading = [words(cell.x, cell.y + 0.7 * size, title, size, cell.width, bold=True)]
    if is_wordy:
        first = words(cell.x, cell.y + 0.7 * size, f"{each.where}:", 22, cell.width)
        heading = [first, words(cell.x, first.y + 24, each.move, 22, cell.width, bold=True)]
    top, below = heading[-1].y - cell.y + size, 1.5 * small
    plot = Box(cell.x + left, cell.y + top, cell.width - left - right, cell.height - top - below)

    def at(number: float, share: float) -> Point:
        across = (number - 0.7) / (last - 0.4)
        return plot.x + plot.width * across, plot.y + plot.height * (1 - share)

    yield heading, rect(*plot, CARD, EDGE)
    for share in (0, 0.5, 1):
        y = at(1, share)[1]
        yield line([(plot.x, y), (plot.x + plot.width, y)], EDGE)
        yield Text(plot.x - 6, y, percent(share), small, SOFT_INK, "end")
    step = math.ceil(last / (plot.width / (2.2 * small)))
    for number in range(1, last + 1, step):
        yield Text(at(number, 0)[0], at(1, 0)[1] + 0.8 * small, str(number), small, SOFT_INK)
    for shares, colour in zip(series, COLOURS, strict=False):
        highs = [at(n, it.high) for n, it in shares.items()]
        lows = [at(n, it.low) for n, it in shares.items()]
        if shares:
            yield group(polygon([*highs, *lows[::-1]], colour, colour, 6), opacity=0.14)
    yield _equilibria(plays, each, plot, small)
    for shares, colour in zip(series, COLOURS, strict=False):
        points = [at(n, it.value) for n, it in shares.items()]
        yield line(points, colour, size / 6) if points else None
        if last <= _MAX_DOTS or len(points) == 1:
            yield [circle(*point, size / 4.5, colour) for point in points]


def _equilibria(plays: Sequence[ClassPlay], each: Line, plot: Box, size: float) -> Iterator[Nodes]:
    """Yield a dashed line for each equilibrium that comes to this situation, with its letter."""
    for index, (play, found) in enumerate(zip(plays, each.found, strict=True)):
        levels: dict[float, str] = defaultdict(str)
        for letter, (strategy, reached, _) in play.predictions.items():
            if found and found[0].view in reached:
                levels[float(strategy.policy(found[0].view)[found[1]])] += letter
        colour = THEORY if len(plays) == 1 else COLOURS[index]
        end, wide, tags = plot.x + plot.width, 2.6 * size, dict[float, str]()
        for share, letters in levels.items():
            y = plot.y + plot.height * (1 - share)
            yield line([(plot.x + 8 * index, y), (end, y)], colour, 3, (6, 10))
            near = next((other for other in tags if abs(other - y) < size), y)
            tags[near] = tags.get(near, "") + letters
        for y, letters in tags.items() if len(play.predictions) > 1 else ():
            yield Text(end + 5 + index * wide, y, letters, size, colour, "start", True)
