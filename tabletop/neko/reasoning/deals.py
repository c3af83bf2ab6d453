"""Counting the deals of House cards that fit the evidence (N9), in whole numbers."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import cache, lru_cache
from math import lcm, prod
from typing import NamedTuple, TypeAlias

from tabletop.neko.board.houses import HOUSES, PILES, House
from tabletop.neko.reasoning.clues import NO_CLUES, Clues, Evidence, Neighbour, clue_odds, matching

Piles: TypeAlias = tuple[int, ...]
"""How many are left of each House card."""

_CARDS = {card: count for pile in PILES.values() for card, count in pile.items()}
FULL_PILES: Piles = tuple(_CARDS.values())


class Weights(NamedTuple):
    """The chance `weights[home] / out_of` for each home. Homes with none are left out."""

    weights: Mapping[House, int]
    out_of: int

    def of(self, home: House) -> Fraction:
        return Fraction(self.weights.get(home, 0), self.out_of)


@lru_cache(maxsize=1 << 12)
def likelihood(clues: Clues, neighbour: Neighbour) -> Weights:
    """The chance of one cat's clues, were each house its home."""
    weights, out_of = {home: 1 for home in HOUSES if home in clues.possible}, 1
    for house, face_down, feature in clues.shown:
        odds = {
            home: clue_odds(matching(home, house, face_down), neighbour).get(feature)
            for home in weights
        }
        scale = lcm(*(p.denominator for p in odds.values() if p))
        weights = {
            h: weights[h] * p.numerator * scale // p.denominator for h, p in odds.items() if p
        }
        out_of *= scale
    return Weights(weights, out_of)


@cache
def dealt_from(piles: Piles) -> Mapping[House, tuple[int, Piles]]:
    """For each home, the number of ways to deal it from these piles, and the piles left."""
    return {
        home: (
            prod(count for card, count in zip(_CARDS, piles, strict=True) if card in home),
            tuple(count - (card in home) for card, count in zip(_CARDS, piles, strict=True)),
        )
        for home in HOUSES
    }


@lru_cache(maxsize=1 << 12)
def joint(evidence: Evidence, cat: int, neighbour: Neighbour) -> Weights:
    """For each house, the chance that it is this cat's home and that all the evidence arises.

    The order of a deal does not matter, so this cat is dealt last, and cats of which nothing is
    known are not dealt at all.
    """
    others = [clues for seat, clues in enumerate(evidence) if seat != cat and clues != NO_CLUES]
    ways_to_leave, out_of = {FULL_PILES: 1}, 1
    for clues in others:
        homes, scale = likelihood(clues, neighbour)
        before, ways_to_leave = ways_to_leave, defaultdict(int)
        for piles, so_far in before.items():
            deals = dealt_from(piles)
            for home, weight in homes.items():
                ways, left = deals[home]
                if ways:
                    ways_to_leave[left] += so_far * ways * weight
        out_of *= scale
    homes, scale = likelihood(evidence[cat], neighbour)
    totals = dict.fromkeys(homes, 0)
    for piles, so_far in ways_to_leave.items():
        deals = dealt_from(piles)
        for home in homes:
            totals[home] += so_far * deals[home][0]
    weights = {home: total * homes[home] for home, total in totals.items() if total}
    return Weights(weights, out_of * scale * _all_deals(len(others) + 1))


@cache
def _all_deals(cats: int) -> int:
    return prod(sum(pile.values()) - dealt for pile in PILES.values() for dealt in range(cats))
