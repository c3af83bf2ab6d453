"""The 18 houses, each with a weight: what a cat believes about its home."""

from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction

from tabletop.art.lettering import fit
from tabletop.art.neko.houses import house
from tabletop.art.neko.marks import GLOW
from tabletop.art.neko.town import paper
from tabletop.art.palette import CARD, EDGE, GREY, INK, SAND, SOFT_INK, TEAL
from tabletop.art.pictures import Picture
from tabletop.art.scene import Group, Nodes, Text, group, in_print, line, rect
from tabletop.neko.board.houses import HOUSES, House

_ACROSS, _WIDTH = 9, 96


def homes(
    weights: Mapping[House, Fraction | float] | Iterable[House] = HOUSES,
    *,
    highlight: Collection[House] = (),
    notes: Mapping[House, str] | None = None,
    alt: str | None = None,
) -> Picture:
    """Return a picture of the 18 houses, with those that are ruled out crossed out.

    Args:
        weights: A number for each house, shown with a bar; or just the houses still possible.
        highlight: Houses to frame.
        notes: A word or two to write under a house, such as its spot.

    Raises:
        ValueError: A house is unknown, or a weight is negative or not finite.
    """
    numbered = isinstance(weights, Mapping)
    weight = dict(weights) if isinstance(weights, Mapping) else dict.fromkeys(weights, 1)
    for home in [*weight, *highlight, *(notes or {})]:
        if home not in HOUSES:
            raise ValueError(f"{home!r} is not one of neko.HOUSES.")
        if not 0 <= weight.get(home, 0) < float("inf"):
            raise ValueError(f"The weight of {home} must be 0 or more, not {weight[home]}.")
    heaviest = max(weight.values(), default=0) or 1
    height = 76 + (34 if numbered else 0) + (14 if notes else 0)

    def cell(n: int, home: House) -> Group:
        share = weight.get(home, 0)
        frame = (GLOW, 3) if home in highlight else (EDGE, 1)
        return group(
            rect(2, 2, _WIDTH - 4, height - 4, CARD if share else SAND, *frame, radius=8),
            group(house(*home), x=_WIDTH / 2, y=37, scale=0.8, opacity=1 if share else 0.2),
            None if share else line([(18, 64), (_WIDTH - 18, 14)], GREY, 3),
            _bar(share, float(share / heaviest)) if numbered else None,
            fit(Text(_WIDTH / 2, height - 12, (notes or {}).get(home, ""), 12, SOFT_INK), 86),
            x=4 + n % _ACROSS * _WIDTH,
            y=4 + n // _ACROSS * height,
        )

    if alt is None:
        left = [home for home in HOUSES if weight.get(home)]
        words = [f"{home} {_number(weight[home])}" if numbered else str(home) for home in left]
        alt = f"{len(left)} of the 18 houses remain: {'; '.join(words) or 'none'}."
    size = 8 + _ACROSS * _WIDTH, 8 + 2 * height
    return Picture(group(paper(*size), map(cell, range(len(HOUSES)), HOUSES)), *size, alt)


def _bar(weight: Fraction | float, length: float) -> Nodes:
    return [
        rect(10, 73, 76, 8, SAND, radius=3),
        in_print(*(rect(10, 73, 76 * length, 8, c, radius=3) for c in (TEAL, INK)))
        if weight
        else None,
        fit(Text(_WIDTH / 2, 94, _number(weight), 16, bold=bool(weight)), 86),
    ]


def _number(weight: Fraction | float) -> str:
    if isinstance(weight, Fraction) and weight.denominator < 10_000:
        return str(weight)
    return f"{float(weight):.3g}"
