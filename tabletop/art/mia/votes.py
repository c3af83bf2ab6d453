"""Who points at whom: an arrow from each voter, and a total at each target."""

import math
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from tabletop.art.mia.figures import GLOW
from tabletop.art.mia.labels import pill
from tabletop.art.mia.layout import Layout, Piece
from tabletop.art.mia.props import FELT, PALE_SECRET, eye
from tabletop.art.palette import INK, PAPER, RED, WHITE, mix
from tabletop.art.scene import Group, Point, Segment, Shape, Text, circle, group, in_print, polygon
from tabletop.mia.events import count

_DISC, _HEAD = 17, 16


class Votes(NamedTuple):
    """The votes to draw: `cast` as {voter: target}, the ring's holder, and if all can see them."""

    cast: Mapping[int, int]
    ring: int | None
    are_shown: bool


def arrows(votes: Votes, layout: Layout) -> Iterator[Piece]:
    """A piece for each seat, with the arrow of its vote. The narrow board has no arrows."""
    headings = _headings(votes.cast, layout)
    for voter, chair in enumerate(layout.chairs):
        target = votes.cast.get(voter)
        if target is None or layout.narrow:
            yield Piece(None)
            continue
        colour, width = (GLOW, 6.5) if voter == votes.ring else (WHITE, 4)
        drawing = _arrow(
            (chair.total, headings[voter, "tail"]),
            (layout.chairs[target].total, headings[voter, "head"]),
            colour if votes.are_shown else PALE_SECRET,
            width,
        )
        key = f"{target} {votes.are_shown}"
        yield Piece(drawing, *chair.total, 1, "point", key, order=list(votes.cast).index(voter))


def totals(votes: Votes, layout: Layout) -> Iterator[Piece]:
    """A piece for each seat, with the votes against it. The highest are red, or in print ringed."""
    counted = count(tuple(votes.cast.items()), votes.ring or 0) if votes.are_shown else {}
    for seat, chair in enumerate(layout.chairs):
        if seat not in counted:
            in_secret = seat in votes.cast.values() and not layout.narrow
            yield Piece(eye() if in_secret else None, *chair.total, _DISC / 10)
            continue
        words = f"{counted[seat]:g}".replace(".5", "½")
        fill, ink = (RED, WHITE) if counted[seat] == max(counted.values()) else (PAPER, INK)
        number = Text(0, 0, words, 16 if "½" in words else 21, ink, bold=True)
        ring = circle(0, 0, _DISC, WHITE, INK, 4 if fill == RED else 1)
        disc = group(in_print(circle(0, 0, _DISC, fill, WHITE, 2), ring), number)
        drawing = pill(words, layout.text, fill, ink=ink) if layout.narrow else disc
        yield Piece(drawing, *chair.total, 1, "pop", words)


def _headings(cast: Mapping[int, int], layout: Layout) -> dict[tuple[int, str], float]:
    """The angle at each end of each voter's arrow.

    At a seat the ends fan out between its two neighbours, in the order of the table.
    """
    headings, players = {}, len(layout.chairs)
    for seat in {*cast, *cast.values()}:
        here, *neighbours = (layout.chairs[(seat + n) % players].total for n in (0, 1, -1))
        first, last = (math.atan2(y - here[1], x - here[0]) for x, y in neighbours)
        half = (last - first) % math.tau / 2
        fan = min(1.2, 0.8 * half)
        ends = [(voter, "head", voter) for voter, target in cast.items() if target == seat]
        ends += [(cast[seat], "tail", seat)] if seat in cast else []
        ends.sort(key=lambda end: (_side(end[0] - seat, players), end[1]))
        step = min(0.7, 2 * fan / max(1, len(ends) - 1))
        spread = step * (len(ends) - 1) / 2
        lean = sum(_side(other - seat, players) for other, *_ in ends) / len(ends)
        for n, (_, end, voter) in enumerate(ends):
            headings[voter, end] = first + half + lean * (fan - spread) - spread + step * n
    return headings


def _side(seats_on: int, players: int) -> float:
    """Where a seat lies from another: from -1 for the next clockwise to 1 for the last."""
    return (seats_on % players - 1) / (players / 2 - 1) - 1 if seats_on else 0


def _along(start: Point, angle: float, distance: float) -> Point:
    return start[0] + distance * math.cos(angle), start[1] + distance * math.sin(angle)


@lru_cache(maxsize=256)
def _arrow(
    tail: tuple[Point, float], head: tuple[Point, float], colour: str, width: float
) -> Group:
    """A curve between two points, at an angle to each. It is drawn from the origin."""
    (x, y), length = tail[0], math.dist(tail[0], head[0])
    out, back = ((length - 30) / 2.6, 22 + length / 4) if length else (80, 80)
    tip, neck = _along(*head, _DISC + 2), _along(*head, _DISC + 2 + _HEAD)
    shaft = Segment("M", (x, y)), Segment("C", (*_along(*tail, out), *_along(*head, back), *neck))
    barbs = [_along(neck, head[1] + turn, 6 + width * 0.6) for turn in (-1.4, 1.4)]
    edge = mix(FELT, INK, 0.6)
    coloured = [
        Shape(shaft, None, edge, width + 3),
        polygon([tip, *barbs], colour, edge, 1.5),
        Shape(shaft, None, colour, width),
        circle(x, y, width + 2, colour, edge, 1.5),
    ]
    dash = (2, 6) if colour == PALE_SECRET else ()
    printed = (
        Shape(shaft, None, INK, width - 2, dash),
        polygon([tip, *barbs], INK),
        circle(x, y, 4, INK),
    )
    return group(in_print(coloured, printed), x=-x, y=-y)
