"""The turns that a hand needs to stop exactly so many steps away, by dynamic programming."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import combinations, combinations_with_replacement
from math import factorial, prod
from statistics import fmean
from typing import NamedTuple, TypeAlias, TypeVar

from tabletop.neko.cards import HAND_LIMIT, LUCKY, Cards, Deck

T = TypeVar("T")
Food: TypeAlias = tuple[int, ...]
"""The steps that each Food card of a hand gives, the shortest first."""

MAX_STEPS, MAX_FOOD, MAX_KINDS = 20, 5, 3
"""The longest trip, the largest hand and the kinds of drawn Food that are worked out."""

# In turns. These only shape the features, whose weights are then fitted.
FOOD_WORTH = (0.55, 0.7, 0.85)
LUCKY_WORTH = 0.5
DETOUR = 0.2


def handfuls(odds: Mapping[T, float], size: int) -> list[tuple[tuple[T, ...], float]]:
    """Return each unordered result of so many draws, and its chance."""
    found = []
    for drawn in combinations_with_replacement(odds, size):
        orders = factorial(size) / prod(factorial(drawn.count(card)) for card in set(drawn))
        found.append((drawn, orders * prod(odds[card] for card in drawn)))
    return found


def worth(food: Iterable[int]) -> float:
    """Return about how many turns these Food cards will save on a later trip."""
    return sum(FOOD_WORTH[min(steps, len(FOOD_WORTH)) - 1] for steps in food)


@lru_cache(maxsize=1 << 10)
def _meals(food: Food) -> tuple[tuple[int, Food], ...]:
    """Return the steps of each different meal, and the Food that it leaves."""
    leftovers = {rest for size in range(len(food)) for rest in combinations(food, size)}
    return tuple((sum(food) - sum(rest), rest) for rest in sorted(leftovers))


class Holding(NamedTuple):
    """The features of a hand."""

    cards_of_one_step: float
    cards_of_two_steps: float
    longer_cards: float
    shortcuts: float
    trucks: float
    mrs_cats: float
    has_mrs_cat: float
    room_for_mrs_cat: float
    is_full: float
    spare_lucky_cards: float


class Bag:
    """A hand, or the mean of the hands that a rival may hold, as the trips that it can make."""

    def __init__(self, trips: Trips, foods: list[tuple[Food, float]], lucky: Cards) -> None:
        self._trips, self._foods = trips, foods
        self.jumps = [card for card in ("shortcut", "truck") if card in lucky]
        self.worth = sum(chance * worth(food) for food, chance in foods)
        self.trip = lru_cache(maxsize=None)(self._trip)
        size, mrs_cat = len(foods[0][0]) + len(lucky), "mrs-cat" in lucky
        ones, twos, longer = (
            sum(chance * sum(min(steps, 3) == n for steps in food) for food, chance in foods)
            for n in (1, 2, 3)
        )
        self.holding = Holding(
            ones,
            twos,
            longer,
            lucky.count("shortcut"),
            lucky.count("truck"),
            lucky.count("mrs-cat"),
            mrs_cat,
            mrs_cat * max(0, HAND_LIMIT - size),
            size >= trips.hand_limit,
            min(max(0, len(lucky) - 1), 3),
        )

    def _trip(self, steps: int, in_house: bool, to_gate: bool) -> tuple[float, float]:
        """Return the turns of a trip, and what the cards that can be saved are worth."""
        if to_gate:  # the walk may be of any length, and houses lie 1 or 3 steps past a gate
            beyond = [self.trip(steps + more, in_house, False) for more in range(4)]
            turns, saved = zip(beyond[1], beyond[3], min(beyond), strict=True)
            return fmean(turns), fmean(saved)
        steps = min(steps, MAX_STEPS)
        hasty, thrifty = (
            sum(p * self._trips.turns(steps, food, in_house, saves) for food, p in self._foods)
            for saves in (False, True)
        )
        return hasty, hasty - thrifty


class Trips:
    """The trips of one deck and hand limit. Answers are cached."""

    def __init__(self, cards: Deck, hand_limit: int) -> None:
        self.cards, self.hand_limit, self._full = cards, hand_limit, min(hand_limit, MAX_FOOD)
        counts: Counter[int] = Counter()
        for card, steps in cards.food.items():
            counts[steps] += cards.counts[card]
        common = dict(sorted((+counts).most_common(MAX_KINDS)))
        self._food_odds = {steps: n / sum(common.values()) for steps, n in common.items()}
        deck = sum(cards.counts.values())
        self._lucky = LUCKY_WORTH * sum(cards.counts[card] for card in LUCKY) / deck
        food = counts.total() / deck
        odds = {0: 1 - food} | {steps: food * p for steps, p in self._food_odds.items()}
        self._draws = {n: handfuls(odds, n) for n in (1, 2)}
        self.turns = lru_cache(maxsize=1 << 15)(self._turns)
        self._walking = lru_cache(maxsize=1 << 14)(self._walk_first)
        self.bag = lru_cache(maxsize=1 << 9)(self._bag)

    def _bag(self, hand: Cards | int) -> Bag:
        """Return the bag of a hand, or of an unseen hand of this size."""
        if isinstance(hand, int):
            return Bag(self, handfuls(self._food_odds, min(hand, self._full)), ())
        food = sorted(self.cards.food[card] for card in hand if card in self.cards.food)
        while len(food) > MAX_FOOD:
            food.remove(max(food, key=food.count))
        return Bag(self, [(tuple(food), 1.0)], tuple(card for card in hand if card in LUCKY))

    def _turns(self, steps: int, food: Food, in_house: bool, saves: bool) -> float:
        """Return the turns of the best plan, less the worth of the cards left if it `saves`."""
        draws, is_full = 1 + in_house, len(food) >= self._full
        foraging, in_vain = 1 - draws * self._lucky, 0.0
        for drawn, chance in self._draws[draws]:
            more = sorted([*food, *filter(None, drawn)])
            hands = set(combinations(more, min(len(more), self._full)))
            if is_full:  # it swaps cards once, and then walks
                foraging += chance * min(self._walking(steps, hand, saves) for hand in hands)
            elif any(drawn):
                foraging += chance * min(self.turns(steps, h, in_house, saves) for h in hands)
            else:
                in_vain = chance
        return min(self._walking(steps, food, saves), foraging / (1 - in_vain))

    def _walk_first(self, steps: int, food: Food, saves: bool) -> float:
        plans = [5 + 1.5 * steps - saves * worth(food)]  # somehow, with the wrong cards
        for first, rest in _meals(food):
            if first == steps:
                plans.append(1 - saves * worth(rest))
            elif first < steps:
                plans.append(1 + self.turns(steps - first, rest, False, saves))
            for second, left in _meals(rest):  # up a side street, and back
                extra = first + second - steps
                if abs(first - second) <= steps and extra > 0 and extra % 2 == 0:
                    plans.append(2 + DETOUR - saves * worth(left))
        return min(plans)


trips_of = lru_cache(maxsize=4)(Trips)
