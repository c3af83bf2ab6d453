"""Slides of what a class did beside the theory, for one experiment or two."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from tabletop.art.pictures import Picture
from tabletop.art.slides import choices, payoffs, rounds, trees
from tabletop.art.slides.sheet import lines_of

if TYPE_CHECKING:
    from tabletop.lab import ClassPlay

MAX_LINES, MAX_CHARTS = 12, 6
"""So many can be read on one slide."""
MAX_PAGES = 4


def slides(plays: Sequence[ClassPlay]) -> dict[str, Callable[[], Picture]]:
    """Return a function that draws each slide, by the slide's name."""
    lines, note = lines_of(plays), ""
    if len(lines) > (most := MAX_LINES * MAX_PAGES):
        note = f"These are the {most} most played of {len(lines):,} lines."
        busiest = {*sorted(lines, key=lambda line: -line.decisions)[:most]}
        lines = [line for line in lines if line in busiest]
    seats = [(play, seat) for play in plays for seat in range(play.game.players)]
    seats.sort(key=lambda pair: pair[1])
    is_crowded = len(plays) > 1 or any(len(line.where + line.move) > 40 for line in lines)
    size = MAX_LINES // 2 if is_crowded else MAX_LINES
    kinds: dict[str, list[Callable[[], Picture]]] = {
        "Choices": [partial(choices.slide, plays, page, note) for page in _pages(lines, size)],
        "Rounds": [partial(rounds.slide, plays, it, note) for it in _pages(lines, MAX_CHARTS)],
        "Tree": trees.pages(plays),
        "Best response": [partial(payoffs.slide, plays, page) for page in _pages(seats, 2)],
    }
    return {
        name if number == 1 else f"{name} {number}": draw
        for name, pages in kinds.items()
        for number, draw in enumerate(pages, 1)
    }


def _pages(items: list[Any], size: int) -> list[list[Any]]:
    return [items[first : first + size] for first in range(0, len(items) or 1, size)]
