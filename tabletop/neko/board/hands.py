"""Sums with hands of cards. There are few different hands, so each answer is kept."""

from functools import cache
from itertools import combinations

from tabletop.neko.cards import FOOD, Cards, in_order, steps_for


@cache
def with_card(hand: Cards, card: str) -> Cards:
    return in_order((*hand, card))


@cache
def without(hand: Cards, cards: Cards) -> Cards:
    left = list(hand)
    for card in cards:
        left.remove(card)
    return tuple(left)


@cache
def meals(hand: Cards) -> tuple[tuple[Cards, int], ...]:
    """Every different choice of one or more Food cards, and the steps that it gives."""
    food = [card for card in hand if card in FOOD]
    choices = (meal for size in range(len(food)) for meal in combinations(food, size + 1))
    return tuple((meal, steps_for(meal)) for meal in dict.fromkeys(choices))
