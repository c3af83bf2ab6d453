"""Counting the deals of House cards that fit the evidence (N9), in whole numbers."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import cache, lru_cache
from math import lcm, prod
from operator import itemgetter, mul
from typing import NamedTuple, TypeAlias

from tabletop.neko.board.houses import HOUSES, PILES, House
from tabletop.neko.reasoning.clues import Clues, Evidence, Neighbour, clue_odds, matching

Piles: TypeAlias = int
"""How many are left of each House card: one decimal digit for each, so 33222222 at first."""

_COUNTS = {card: count for pile in PILES.values() for card, count in pile.items()}
_DIGIT: dict[str, int] = {card: 10**place for place, card in enumerate(reversed(_COUNTS))}
_CARDS_OF = {home: sum(_DIGIT[card] for card in home) for home in HOUSES}
_PLACE = {home: place for place, home in enumerate(HOUSES)}
FULL_PILES: Piles = sum(_DIGIT[card] * count for card, count in _COUNTS.items())


class Weights(NamedTuple):
    """The chance `weights[home] / out_of` for each home. Homes with none are left out."""

    weights: Mapping[House, int]
    out_of: int

    def of(self, home: House) -> Fraction:
        return Fraction(self.weights.get(home, 0), self.out_of)


@lru_cache(maxsize=1 << 12)
def likelihood(clues: Clues, neighbour: Neighbour) -> Weights:
    """Return the chance of one cat's clues, for each house that could be its home."""
    weights, out_of = {home: 1 for home in HOUSES if home in clues.possible}, 1
    for house, face_down, feature, picker in clues.shown:
        odds = {
            home: clue_odds(matching(home, house, face_down), picker or neighbour).get(feature)
            for home in weights
        }
        scale = lcm(*(p.denominator for p in odds.values() if p))
        weights = {
            h: weights[h] * p.numerator * scale // p.denominator for h, p in odds.items() if p
        }
        out_of *= scale
    return Weights(weights, out_of)


@lru_cache(maxsize=1 << 10)
def joint(evidence: Evidence, cat: int, neighbour: Neighbour) -> Weights:
    """Return, for each house, the chance that it is this cat's home and all the evidence arises.

    The order of a deal does not matter. So this cat is dealt last, cats whose homes are nearly
    known come first, and cats of which nothing is known are not dealt at all.
    """
    others = [c for seat, c in enumerate(evidence) if seat != cat and len(c.possible) < len(HOUSES)]
    others.sort(key=lambda clues: len(clues.possible))
    ways_to_leave, out_of = _dealt(tuple(others), neighbour)
    homes, scale = likelihood(evidence[cat], neighbour)
    ways = [*map(_ways_to_deal, ways_to_leave)]
    weights = {}
    for home, weight in homes.items():
        ways_to_get_it = map(itemgetter(_PLACE[home]), ways)
        if total := sum(map(mul, ways_to_get_it, ways_to_leave.values())):
            weights[home] = total * weight
    return Weights(weights, out_of * scale * _all_deals(len(others) + 1))


@lru_cache(maxsize=256)
def _dealt(cats: Evidence, neighbour: Neighbour) -> tuple[Mapping[Piles, int], int]:
    """Return the piles that a deal to these cats can leave, with weights, and their denominator."""
    if not cats:
        return {FULL_PILES: 1}, 1
    before, out_of = _dealt(cats[:-1], neighbour)
    homes, scale = likelihood(cats[-1], neighbour)
    after: dict[Piles, int] = defaultdict(int)
    taken = [(_PLACE[home], _CARDS_OF[home], weight) for home, weight in homes.items()]
    for piles, so_far in before.items():
        ways = _ways_to_deal(piles)
        for n, cards, weight in taken:
            if ways[n]:
                after[piles - cards] += so_far * ways[n] * weight
    return after, out_of * scale


@cache
def _ways_to_deal(piles: Piles) -> tuple[int, ...]:
    """Return, for each of the `HOUSES`, the number of ways to deal its cards from these piles."""
    return tuple(prod(piles // _DIGIT[card] % 10 for card in home) for home in HOUSES)


@cache
def _all_deals(cats: int) -> int:
    return prod(sum(pile.values()) - dealt for pile in PILES.values() for dealt in range(cats))
