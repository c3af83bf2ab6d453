"""The slide of what the class chose in each situation, beside each equilibrium."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from tabletop.art.lettering import text_width, wrap
from tabletop.art.palette import CARD, EDGE, INK, PAPER, SAND, SOFT_INK, mix
from tabletop.art.pictures import Picture
from tabletop.art.scene import Box, Nodes, Text, group, line, polygon, rect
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

_HEAD, _GAP = 62, 16


def slide(plays: Sequence[ClassPlay], lines: Sequence[Line], note: str) -> Picture:
    """Return a slide with a row for each line, and a panel for each experiment."""

    def body(box: Box) -> Iterator[Nodes]:
        pitch = min((box.height - _HEAD) / max(len(lines), 1), 220)
        size = min(max(pitch * 0.36, min(pitch * 0.6, 26)), 42 if len(plays) == 1 else 28)
        top = box.y + (box.height - _HEAD - pitch * len(lines)) / 3
        wanted = max((_label_width(each, size, pitch) for each in lines), default=0) + 2 * _GAP
        left = min(wanted, box.width * (0.42 if len(plays) == 1 else 0.3))
        lettering = size if pitch > 2.6 * size else max(size * left / wanted, min(size, 15))
        wide = (box.width - left) / len(plays)
        for number, each in enumerate(lines):
            row = Box(box.x, top + _HEAD + number * pitch, box.width, pitch)
            yield rect(*row, mix(PAPER, SAND, 0.6)) if number % 2 == 0 else None
            if number and each.player != lines[number - 1].player:
                yield line([(row.x, row.y), (row.x + row.width, row.y)], SOFT_INK, 1.5)
            yield _label(each, row._replace(width=left - _GAP), lettering, pitch > 2.6 * size)
        for index, caption in enumerate(captions(plays)):
            panel = Box(box.x + left + index * wide, top, wide - _GAP, pitch)
            yield _panel(plays, index, caption, lines, panel, size)

    notes = [_how_to_read(plays), *each_says(plays, _notes), note]
    alt = "\n".join(_in_words(plays, each) for each in lines)
    return sheet(plays, "What did we choose?", notes, body, alt)


def _how_to_read(plays: Sequence[ClassPlay]) -> str:
    basis = "suppose that games are independent"
    if any(play.students != 1 for play in plays):
        basis = "allow for repeated play"
    return f"Black lines are 95% intervals, which {basis}."


def _notes(play: ClassPlay) -> Iterator[str]:
    if play.predictions:
        yield "Triangles mark equilibria."
    views = {situation.view for situation in play.situations}
    if any(views - prediction.reached for prediction in play.predictions.values()):
        yield "In brackets: that equilibrium never comes there, and other play might do as well."
    yield from play.notes()


def _label_width(each: Line, size: float, pitch: float) -> float:
    widths = text_width(f"{each.where}: ", size), text_width(each.move, size, bold=True)
    return max(widths) if pitch > 2.6 * size else sum(widths)


def _label(each: Line, row: Box, size: float, is_stacked: bool) -> Nodes:
    """Return a line's situation and move: one above the other if there is room."""
    x, y, width = row.x + 8, row.y + row.height / 2, row.width - 8
    if is_stacked:
        small = size if text_width(each.where, size) <= width else max(0.7 * size, 18)
        most = int((row.height - 1.3 * size) / (1.2 * small))
        rows = wrap(Text(x, 0, each.where, small, INK, "start"), width, 1.2, most)
        move = words(x, rows[-1].y + 1.2 * size, each.move, size, width, bold=True)
        return group(rows, move, y=y - move.y / 2)
    move = words(x + width, y, each.move, size, width / 2, anchor="end", bold=True)
    left = width - text_width(f" {move.text}", move.size, bold=True)
    return words(x + left, y, f"{each.where}:", size, left, anchor="end"), move


def _panel(
    plays: Sequence[ClassPlay],
    index: int,
    caption: str,
    lines: Sequence[Line],
    at: Box,
    size: float,
) -> Iterator[Nodes]:
    """Yield one experiment's columns. `at` has the height of one row."""
    play, colour, is_alone = plays[index], COLOURS[index], len(plays) == 1
    predictions = play.predictions
    cell = min(at.width * 0.5 / max(len(predictions), 2), 190)
    wide = at.width - cell * len(predictions)
    yield words(at.x, at.y + (44 if is_alone else 14), caption, 26, at.width, colour, bold=True)
    if predictions:
        middle, span = at.x + (wide + at.width) / 2, at.width - wide
        title = "Equilibria" if len(predictions) > 1 else "Equilibrium"
        if is_alone or len(predictions) == 1:
            y = at.y + (14 if len(predictions) > 1 else 44)
            yield words(middle, y, title, 26, span, THEORY, "middle", True)
        else:
            yield words(at.x + wide, at.y + 44, title, 20, wide, THEORY, "end", True)
    for column, letter in enumerate(predictions if len(predictions) > 1 else ()):
        yield Text(
            at.x + wide + cell * (column + 0.5) + 4, at.y + 44, letter, 26, THEORY, bold=True
        )
    high = min(at.height * 0.74, 120)
    for number, each in enumerate(lines):
        if not (found := each.found[index]):
            continue
        (situation, move), y = found, at.y + _HEAD + at.height * (number + 0.5) - high / 2
        bar = Box(at.x, y, wide - 8, high)
        if share := play.share(situation.rows, move):
            reaching = (it for it in predictions.values() if situation.view in it.reached)
            marks = {float(it.strategy.policy(situation.view)[move]) for it in reaching}
            yield _class_bar(share, len(situation.rows), marks, bar, size, colour)
        else:
            why = "too few to show yet" if play.min_students > 1 else "no student came here"
            yield words(bar.x, y + high / 2, why, min(size, 22), bar.width, SOFT_INK)
        for column, (strategy, reached, _) in enumerate(predictions.values()):
            box = Box(at.x + wide + cell * column + 8, y, cell - 8, high)
            odds = strategy.policy(situation.view)[move]
            yield _theory_bar(odds, situation.view in reached, box, size)


def _class_bar(
    share: Estimate, count: int, marks: set[float], at: Box, size: float, colour: str
) -> Iterator[Nodes]:
    """Yield a share in figures, with how many decisions it is of, and as a marked bar."""
    figure, y = text_width("100%", size, bold=True), at.y + at.height / 2
    is_stacked, small = at.height > 1.9 * size, max(0.6 * size, 17)
    beside = text_width("of 000", small) + 8 if not is_stacked else 0
    x, wide = at.x + figure + beside + 8, at.width - figure - beside - 8
    lift = 0.5 * small if is_stacked else 0
    yield Text(at.x + figure, y - lift, percent(share.value), size, colour, "end", True)
    if is_stacked:
        yield words(at.x + figure, y + 0.6 * size, f"of {count:,}", small, figure, SOFT_INK, "end")
    else:
        yield words(at.x + figure + 6, y, f"of {count:,}", small, beside - 4, SOFT_INK)
    yield rect(x, at.y, wide, at.height, CARD, EDGE)
    yield rect(x, at.y, wide * share.value, at.height, mix(colour, CARD, 0.25))
    for mark in sorted(marks):
        tip, foot, side = x + wide * mark, at.y + at.height + 3, min(at.height / 3, 16)
        corners = (tip, foot - side - 3), (tip - 0.7 * side, foot), (tip + 0.7 * side, foot)
        yield polygon(corners, THEORY, CARD, 1.5)
    ends, tick = [x + wide * share.low, x + wide * share.high], min(at.height / 4, 10)
    yield line([(end, y) for end in ends], INK, 3)
    yield [line([(end, y - tick), (end, y + tick)], INK, 3) for end in ends]


def _theory_bar(odds: float, is_reached: bool, at: Box, size: float) -> Iterator[Nodes]:
    x, y = at.centre
    if not is_reached:
        yield rect(*at, None, EDGE, dash=(4, 4))
        yield words(x, y, f"({percent(odds)})", 0.85 * size, at.width - 2, SOFT_INK, "middle")
        return
    yield rect(*at, CARD, EDGE)
    yield rect(at.x, at.y, at.width * float(odds), at.height, mix(THEORY, CARD, 0.55))
    yield words(x, y, percent(odds), size, at.width - 6, INK, "middle", True)


def _in_words(plays: Sequence[ClassPlay], each: Line) -> str:
    parts = []
    for play, caption, found in zip(plays, captions(plays), each.found, strict=True):
        if found:
            situation, move = found
            parts.append(f"{caption}: {play.share(situation.rows, move) or 'not shown'}")
            for letter, (strategy, _, _) in play.predictions.items():
                parts.append(f"{letter}: {percent(strategy.policy(situation.view)[move])}")
    return f"{each.where}, {each.move}. {'; '.join(parts)}."
