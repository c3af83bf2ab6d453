"""Bars and lines as pictures. A simulated value, an `Estimate`, is drawn with its interval."""

import math
from collections.abc import Collection, Iterator, Mapping
from fractions import Fraction
from typing import Any, TypeAlias

from tabletop.art import Picture, palette
from tabletop.art.lettering import text_width, written
from tabletop.art.pictures import on_paper
from tabletop.art.scene import Nodes, Point, Text, circle, group, line, polygon, rect
from tabletop.lab import Estimate

Amount: TypeAlias = float | Fraction | Estimate

COLOURS = (palette.BLUE, palette.RED, palette.GREEN, palette.PURPLE, palette.WOOD, palette.NIGHT)
DASHES: tuple[tuple[float, ...], ...] = ((), (9, 6), (2, 6), (12, 5, 2, 5))
"""Lines differ in more than their colour."""
MOST_TOLD = 12
"""The alt text of a longer line gives about this many of its points."""


def bar_chart(
    amounts: Mapping[Any, Amount],
    title: str = "",
    highlight: Collection[Any] = (),
    top: float | None = None,
) -> Picture:
    """A labelled bar for each amount. Give `top` to keep the scale still under a slider."""
    if not amounts:
        raise ValueError("A bar chart needs at least one amount.")
    longest, row = 420, 30 if len(amounts) <= 12 else 23
    ends = [0, top or 0, *(end for amount in amounts.values() for end in _span(amount))]
    scale = longest / ((max(ends) - min(ends)) or 1)
    left = max(text_width(written(name), 15) for name in amounts) + 10
    zero = left - scale * min(ends)
    parts: list[Nodes] = []
    for n, (name, amount) in enumerate(amounts.items()):
        y, (low, high) = (n + 0.5) * row, (zero + scale * end for end in _span(amount))
        colour = (
            palette.ORANGE if name in highlight else palette.mix(palette.BLUE, palette.SKY, 0.4)
        )
        length = scale * _value(amount)
        parts += [
            Text(left - 10, y, written(name), 15, anchor="end"),
            rect(zero + min(length, 0), y - 0.36 * row, abs(length), 0.72 * row, colour),
            Text(max(high, zero) + 8, y, written(amount), 15, anchor="start"),
        ]
        if isinstance(amount, Estimate):
            parts.append(line([(low, y), (high, y)], width=2))
            parts += [line([(x, y - 5), (x, y + 5)], width=2) for x in (low, high)]
    parts.append(line([(zero, 0), (zero, len(amounts) * row)], palette.SOFT_INK))
    right = max(60, *(text_width(written(amount), 15) + 10 for amount in amounts.values()))
    told = "; ".join(f"{written(name)}: {written(amount)}" for name, amount in amounts.items())
    alt = f"Bar chart. {title}\n{told}."
    return on_paper(parts, left + longest + right, len(amounts) * row, title, alt)


def line_chart(
    lines: Mapping[str, Mapping[Any, Amount]],
    title: str = "",
    x: str = "",
    y: str = "",
    *,
    percent: bool = False,
    top: float | None = None,
) -> Picture:
    """Named lines, each `{x: amount}`. Estimates get a band. The y axis always shows zero."""
    if not lines or not all(lines.values()):
        raise ValueError("A line chart needs at least one line, and a point on each.")
    left, width, height = 64, 640, 250
    xs = sorted({float(at) for points in lines.values() for at in points})
    ends = [end for points in lines.values() for each in points.values() for end in _span(each)]
    levels = _ticks(min(0, *ends), max(top or 0, *ends))
    marks = xs if len(xs) <= 11 and _evenly_spaced(xs) else _ticks(xs[0], xs[-1])

    def place(at: float, level: float) -> Point:
        across = (float(at) - marks[0]) / ((marks[-1] - marks[0]) or 1)
        return left + width * across, height * (levels[-1] - level) / (levels[-1] - levels[0])

    parts: list[Nodes] = [
        Text(left + width / 2, height + 40, x, 15),
        group(Text(0, 0, y, 15), x=6, y=height / 2, rotate=-90),
        [Text(place(mark, 0)[0], height + 16, f"{mark:,g}") for mark in marks],
    ]
    for level in levels:
        _, down = place(0, level)
        label = f"{100 * level:g}%" if percent else f"{level:,g}"
        parts.append(line([(left, down), (left + width, down)], palette.EDGE, 1 if level else 2))
        parts.append(Text(left - 8, down, label, anchor="end"))
    key_x, key_y, told = left, height + 66, []
    for n, (name, points) in enumerate(lines.items()):
        colour, dash = COLOURS[n % len(COLOURS)], DASHES[n % len(DASHES)]
        series = sorted(points.items(), key=lambda point: float(point[0]))
        lows, highs = ([place(at, _span(each)[side]) for at, each in series] for side in (0, 1))
        middles = [place(at, _value(each)) for at, each in series]
        if lows != highs:
            parts.append(group(polygon(lows + highs[::-1], colour, colour, 2), opacity=0.2))
        parts.append(line(middles, colour, 3, dash))
        parts += [circle(*point, 4, colour) for point in middles if len(middles) <= 25]
        room = 70 + round(text_width(name, 15))
        if key_x + room > left + width + 20:
            key_x, key_y = left, key_y + 22
        parts.append(line([(key_x, key_y), (key_x + 36, key_y)], colour, 3, dash))
        parts.append(Text(key_x + 44, key_y, name, 15, anchor="start"))
        key_x += room
        told.append(f"{name}: {'; '.join(_told(series, percent))}.")
    alt = "\n".join([f"Line chart of {y or 'y'} against {x or 'x'}. {title}".strip(), *told])
    return on_paper(parts, left + width + 20, key_y + 8, title, alt)


def _told(series: list[tuple[Any, Amount]], percent: bool) -> Iterator[str]:
    stride = math.ceil(len(series) / MOST_TOLD)
    for at, amount in [*series[:-1:stride], series[-1]]:
        as_percent = percent and not isinstance(amount, Estimate)
        yield f"at {written(at)}, {f'{_value(amount):.1%}' if as_percent else written(amount)}"


def _value(amount: Amount) -> float:
    return amount.value if isinstance(amount, Estimate) else float(amount)


def _span(amount: Amount) -> tuple[float, float]:
    span = (amount.low, amount.high) if isinstance(amount, Estimate) else (float(amount),) * 2
    if not all(map(math.isfinite, span)):
        raise ValueError(f"{amount} cannot be drawn: a chart needs finite numbers.")
    return span


def _evenly_spaced(xs: list[float]) -> bool:
    return all(math.isclose(x - xs[0], n * (xs[1] - xs[0])) for n, x in enumerate(xs) if n)


def _ticks(low: float, high: float) -> list[float]:
    """Round numbers that cover the range.

    >>> _ticks(0, 43)
    [0, 10, 20, 30, 40, 50]
    """
    high = high if high > low else low + 1
    power = 10 ** math.floor(math.log10((high - low) / 5))
    step = next(n * power for n in (1, 2, 5, 10) if (high - low) / (n * power) <= 6)
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    return [round(n * step, 12) for n in range(first, last + 1)]
