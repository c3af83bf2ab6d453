"""What a cat remembers of its home, and what a visit would add, in floats for a quick search."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property, lru_cache
from math import log2
from typing import NamedTuple

from tabletop.neko.board.houses import FEATURES, HOUSES, PILES, House
from tabletop.neko.reasoning.clues import Evidence, Features, Neighbour, clue_odds, matching
from tabletop.neko.reasoning.deals import joint

CARDS = tuple(card for pile in PILES.values() for card in pile)
A_CARD, WINNING = 3.0, 6.0
"""In turns. These only shape a feature, whose weight is then fitted."""


def grudging(matches: Features) -> dict[str, Fraction]:
    """Return the odds of each clue from a neighbour who wants to win, but may pick any.

    The shape tells least, so it comes first four times in five, and then the roof.
    """
    return {name: Fraction(1, len(matches)) + 4 * (name == matches[0]) for name in matches}


@lru_cache(maxsize=1 << 12)
def _clues(home: House, house: House, face_down: Features) -> dict[str, float]:
    odds = clue_odds(matching(home, house, face_down), grudging)
    return {clue: float(chance) for clue, chance in odds.items()}


class Visit(NamedTuple):
    """What a cat can expect of a visit to one house.

    Attributes:
        is_home: The chance that the house is its home.
        no_card: The chance that no House card turns up.
        doubt: The bits of doubt that will be left.
        missing: For each of the `CARDS`, the chance that it is the cat's and still lies face down.
    """

    is_home: float
    no_card: float
    doubt: float
    missing: tuple[float, ...]


class Memory:
    """The chance of each home, and the cards that lie face down. Equal memories are one object."""

    def __init__(self, homes: tuple[tuple[House, float], ...], face_down: Features) -> None:
        self.homes, self.face_down = dict(homes), face_down
        self._visits: dict[House, Visit] = {}
        self._clues: dict[House, dict[str, float]] = {}

    def clues(self, house: House) -> dict[str, float]:
        """Return the chance of each clue at this house, "nothing" included."""
        if house not in self._clues:
            odds: dict[str, float] = {}
            for home, chance in self.homes.items():
                for clue, share in _clues(home, house, self.face_down).items():
                    odds[clue] = odds.get(clue, 0.0) + chance * share
            self._clues[house] = odds
        return self._clues[house]

    @lru_cache(maxsize=1 << 10)  # noqa: B019 - a search asks again on every turn
    def after(self, house: House, clue: str) -> Memory:
        """Return the memory after a clue, by Bayes' rule."""
        weights = [
            (home, chance * share)
            for home, chance in self.homes.items()
            if (share := _clues(home, house, self.face_down).get(clue))
        ]
        face_down = tuple(name for name in self.face_down if name != clue)
        return memory_of(weights or self.homes.items(), face_down)  # an own rule can defy the odds

    @cached_property
    def lures(self) -> dict[House, float]:
        """Roughly the turns that a visit to each house would save."""
        if not self.face_down:
            return dict.fromkeys(HOUSES, -WINNING) | dict.fromkeys(self.homes, 0.0)
        misses = dict.fromkeys(CARDS, 1.0)
        for home, chance in self.homes.items():
            for name in self.face_down:
                misses[getattr(home, name)] -= chance
        wins = WINNING / 2 ** len(self.face_down)
        return {
            house: A_CARD * (1 - misses[house.shape] * misses[house.roof] * misses[house.garden])
            + wins * self.homes.get(house, 0.0)
            for house in HOUSES
        }

    def visit(self, house: House) -> Visit:
        if house not in self._visits:
            self._visits[house] = self._visit(house)
        return self._visits[house]

    def _visit(self, house: House) -> Visit:
        missing, doubt = dict.fromkeys(CARDS, 0.0), 0.0
        odds = self.clues(house)
        for home, chance in self.homes.items():
            shares = _clues(home, house, self.face_down)
            for clue, share in shares.items():
                doubt -= chance * share * log2(chance * share / odds[clue])
            for name, card in zip(FEATURES, home, strict=True):
                if name in self.face_down:
                    missing[card] += chance * (1 - shares.get(name, 0.0))
        no_card = odds.get("nothing", 0.0)
        return Visit(self.homes.get(house, 0.0), no_card, doubt, tuple(missing.values()))


_memory = lru_cache(maxsize=1 << 10)(Memory)


def memory_of(weights: Iterable[tuple[House, float]], face_down: Features) -> Memory:
    """Return the memory in which each home is as likely as its weight says."""
    weights = list(weights)
    total = sum(weight for _, weight in weights)
    return _memory(tuple([(home, weight / total) for home, weight in weights]), face_down)


@lru_cache(maxsize=64)
def remembered(evidence: Evidence, cat: int, neighbour: Neighbour, face_down: Features) -> Memory:
    """Return a cat's memory, given this evidence and how neighbours pick their clues."""
    weights = joint(evidence, cat, neighbour).weights
    return memory_of((weights or dict.fromkeys(HOUSES, 1)).items(), face_down)


@lru_cache(maxsize=256)
def knowing(home: House, face_down: Features) -> Memory:
    """Return the memory of a cat that knew its home, with these cards still to turn up."""
    return memory_of([(home, 1.0)], face_down)
