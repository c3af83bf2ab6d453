"""The slide of what the class got, against what a best response to it would have got."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from tabletop.art.lettering import flow, text_width
from tabletop.art.palette import CARD, EDGE, INK, PURPLE, SOFT_INK, mix
from tabletop.art.pictures import Picture
from tabletop.art.scene import Box, Nodes, Text, group, line, rect
from tabletop.art.slides.sheet import COLOURS, THEORY, captions, each_says, sheet, words
from tabletop.core.seats import counted
from tabletop.lab.solver.strategies import HALF_A_WIN

if TYPE_CHECKING:
    from tabletop.lab import ClassPlay

_MAX_PLAN_ROWS = 6


class _Bar(NamedTuple):
    name: str
    payoff: float
    colour: str


def slide(plays: Sequence[ClassPlay], seats: Sequence[tuple[ClassPlay, int]]) -> Picture:
    """Return a slide with a card for each of one or two seats, on one scale."""
    bars = [[*_bars(play, seat, COLOURS[plays.index(play)])] for play, seat in seats]
    amounts = [0, *(bar.payoff for own in bars for bar in own)]
    titles = [
        f"As {play.game.names[seat]}"
        + (f": {captions(plays)[plays.index(play)]}" if len(plays) > 1 else "")
        for play, seat in seats
    ]

    def body(box: Box) -> Iterator[Nodes]:
        wide = (box.width + 16) / len(seats)
        depth = max(_set(_plan(*seat), 0, wide - 48)[-1].y for seat in seats)
        for number, (play, seat) in enumerate(seats):
            card = Box(box.x + number * wide, box.y, wide - 16, box.height - 4)
            yield rect(*card, CARD, EDGE, radius=12)
            x, inner = card.x + 16, card.width - 32
            yield words(x, card.y + 30, titles[number], 30, inner, bold=True)
            rows = _set(_plan(play, seat), x, inner)
            yield group(rows, y=card.y + card.height - 26 - rows[-1].y)
            chart = Box(x, card.y + 60, inner, card.height - 116 - depth)
            yield _chart(bars[number], min(amounts), max(amounts), chart, max(map(len, bars)))

    notes = ["Payoffs are for one game. A best response supposes that the others do not react."]
    notes += each_says(plays, _notes)
    alt = "\n".join(
        f"{title}. {'; '.join(f'{bar.name} {_amount(bar.payoff)}' for bar in own)}. "
        + " ".join(_plan(*seat))
        for title, own, seat in zip(titles, bars, seats, strict=True)
    )
    return sheet(plays, "Could we have done better?", notes, body, alt)


def _bars(play: ClassPlay, seat: int, colour: str) -> Iterator[_Bar]:
    got, best = play.got[seat], play.best_responses[seat]
    if got is not None:
        yield _Bar("The class got", got, colour)
    if best and got is not None:
        yield _Bar("With even luck", best.usual, mix(colour, CARD, 0.45))
    if best:
        yield _Bar("Best response", best.payoff, PURPLE)
    paid = {letter: it.strategy.payoffs[seat] for letter, it in play.predictions.items()}
    for letter, payoff in paid.items():
        is_alone = len({*paid.values()}) == 1
        name = "Equilibrium" if is_alone else f"Equilibrium {letter}"
        yield _Bar(name, float(payoff), mix(THEORY, CARD, 0.35))
        if is_alone:
            return


def _plan(play: ClassPlay, seat: int) -> list[str]:
    """Return a seat's best response in words: a line for each move, with where it is made."""
    if not (best := play.best_responses[seat]):
        why = "the class's play in the other seats is not known"
        return [f"No best response: {why if play.theory.tree else 'the game is not solved'}."]
    places = defaultdict(list)
    for label, move in best.plan.items():
        places[str(move)].append(label)
    if len(places) <= 1:
        return [f"Best: always {move}." for move in places] or ["There is nothing to choose."]
    return [f"Best to {move}: {'; '.join(labels)}." for move, labels in places.items()]


def _set(plan: list[str], x: float, width: float) -> list[Text]:
    """Return a plan as lines of text from y = 0 down, cut short if it is long."""
    is_short = all(text_width(it, 28, bold=True) < width for it in plan) and len(plan) < 4
    blank = Text(x, 0, "", 28 if is_short else 22, PURPLE, "start", is_short)
    rows = [row for it in plan for row in flow(replace(blank, text=it), width)]
    if len(rows) > _MAX_PLAN_ROWS:
        rows[_MAX_PLAN_ROWS - 1 :] = [replace(blank, text="… and more")]
    return [replace(row, y=1.25 * row.size * number) for number, row in enumerate(rows)]


def _notes(play: ClassPlay) -> Iterator[str]:
    if any(play.best_responses):
        yield "Even luck: the class's frequencies, with partners and chance averaged out."
        if unknown := sum(play.policy(it.view) is None for it in play.situations):
            where = counted(unknown, "situation")
            yield f"In {where} with no figure for the class, every move is taken to be as likely."
    if play.theory.tree and play.theory.tree.halves_draws:
        yield HALF_A_WIN
    if play.theory.note:
        yield play.theory.note.strip()


def _chart(bars: Sequence[_Bar], low: float, high: float, at: Box, most: int) -> Iterator[Nodes]:
    pitch = min(at.height / max(most, 1), 90)
    size, left = min(27, 0.6 * pitch), at.x + 330
    scale = (at.x + at.width - left) / (high - low or 1)
    zero = left - low * scale
    for number, (name, payoff, colour) in enumerate(bars):
        y, is_main = at.y + pitch * (number + 0.5), name in ("The class got", "Best response")
        yield words(at.x, y, name, size, 225, INK if is_main else SOFT_INK, bold=is_main)
        yield words(left - 10, y, _amount(payoff), size, 92, INK, "end", is_main)
        x, wide = min(zero, zero + payoff * scale), abs(payoff) * scale
        yield rect(x, y - 0.36 * pitch, wide, 0.72 * pitch, colour)
    yield line([(zero, at.y), (zero, at.y + pitch * len(bars))], INK, 2)


def _amount(payoff: float) -> str:
    text = f"{payoff:,.0f}" if abs(payoff) >= 1000 else f"{round(payoff, 2) + 0.0:.2f}"
    return text.replace("-", "−")
