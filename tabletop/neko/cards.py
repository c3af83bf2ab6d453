"""The Action cards (N10): the 38 of the box, and the deck that a game's switches make of them."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import TypeAlias

from tabletop.core.values import FrozenDict

FOOD = {"plain": 1, "moderate": 2, "deluxe": 3}
"""N10: the steps that each Food card gives, unless the `food` switch changes them."""
LUCKY = ("mrs-cat", "shortcut", "truck")
ACCIDENTS = ("dog", "crow", "mouse", "construction", "meeting")

DECK = {
    "plain": 11, "moderate": 8, "deluxe": 5,
    "mrs-cat": 2, "shortcut": 4, "truck": 2,
    "dog": 1, "crow": 1, "mouse": 1, "construction": 2, "meeting": 1,
}  # fmt: skip
"""N10: how many there are of each card, unless the `deck` switch changes that."""


class _Titles(dict[str, str]):
    def __missing__(self, card: str) -> str:
        return card.replace("-", " ").title()


TITLES = _Titles({card: card.title() for card in DECK})
"""Any card's name in a sentence, an own card's too."""
TITLES |= {"mrs-cat": "Mrs. Cat", "construction": "Under Construction", "meeting": "Cat Meeting"}

Cards: TypeAlias = tuple[str, ...]

FIRST_HAND: Cards = ("plain", "plain", "moderate")  # N10: what each player starts with
HAND_LIMIT = 4  # N11: the cards that a trim leaves, unless a switch changes that

_PLACES = {card: (place, "") for place, card in enumerate(DECK)}


def in_order(cards: Cards) -> Cards:
    """Return cards in the standard order, so that a hand's order tells nothing.

    Own cards follow the Food, by name.
    """
    return tuple(sorted(cards, key=lambda card: _PLACES.get(card, (len(FOOD) - 1, card))))


def kinds(cards: Cards) -> Cards:
    """Return each kind of card once, in the order given."""
    return tuple(dict.fromkeys(cards))


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Deck:
    """One game's cards, own ones included: `game.cards`.

    Attributes:
        counts: How many there are of each card.
        food: The steps that each Food card gives.
        held: The cards that go into a hand: Food and Lucky.
        accidents: The rest.
        meals: For a hand, every different choice of Food cards, and the steps that it gives.
    """

    counts: Mapping[str, int]
    food: Mapping[str, int]
    held: Cards
    accidents: Cards
    meals: Callable[[Cards], tuple[tuple[Cards, int], ...]]

    def steps_for(self, meal: Cards) -> int:
        """N13: the cards' sum is owed in steps."""
        steps = 0
        for card in meal:
            steps += self.food[card]
        return steps

    def __reduce__(self) -> tuple[object, ...]:
        return deck_of, (tuple(self.counts.items()), tuple(self.food.items()))

    def __repr__(self) -> str:
        return ", ".join(f"{count} {TITLES[card]}" for card, count in self.counts.items())


@lru_cache(maxsize=32)
def deck_of(counts: tuple[tuple[str, int], ...], steps: tuple[tuple[str, int], ...]) -> Deck:
    """Return the deck with these counts and steps. Equal decks are one object, and share caches."""
    food = FrozenDict(steps)
    held = (*food, *LUCKY)
    accidents = tuple(card for card, _ in counts if card not in held)

    @lru_cache(maxsize=1 << 13)
    def meals(hand: Cards) -> tuple[tuple[Cards, int], ...]:
        edible = Counter(card for card in hand if card in food)
        helpings = ([(card,) * n for n in range(count, -1, -1)] for card, count in edible.items())
        choices = sorted((sum(parts, ()) for parts in product(*helpings)), key=len)
        return tuple((meal, deck.steps_for(meal)) for meal in choices if meal)

    deck = Deck(FrozenDict(counts), food, held, accidents, meals)
    return deck


USUAL = deck_of(tuple(DECK.items()), tuple(FOOD.items()))
steps_for = USUAL.steps_for


@lru_cache(maxsize=1 << 15)
def with_card(hand: Cards, card: str) -> Cards:
    """Return a hand with one more card."""
    return in_order((*hand, card))


@lru_cache(maxsize=1 << 15)
def without(hand: Cards, cards: Cards) -> Cards:
    """Return a hand without these cards. Raises ValueError if it does not hold them."""
    left = list(hand)
    for card in cards:
        left.remove(card)
    return tuple(left)
