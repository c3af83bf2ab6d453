"""The default bot counts everything in turns. Here is what cards and distances cost."""

from functools import cache, lru_cache

from tabletop.neko.board.hands import meals, with_card, without
from tabletop.neko.cards import DECK, FOOD, HAND_LIMIT, Cards

CARD_TURNS = {
    "plain": 0.55, "moderate": 0.65, "deluxe": 0.8,
    "shortcut": 1.0, "truck": 0.3, "mrs-cat": 1.0,
}  # fmt: skip
"""About how many turns each card saves later on."""

TURNS_PER_FOOD = {True: 0.7, False: 1.35}
"""The wait for a useful card, in a house (two draws a turn) and outside."""
FARTHEST = 24

_FOOD_ODDS = {card: DECK[card] / sum(DECK[food] for food in FOOD) for card in FOOD}


@cache
def worth(hand: Cards) -> float:
    return sum(CARD_TURNS[card] for card in hand)


@lru_cache(maxsize=1 << 15)
def trip(steps: int, hand: Cards, in_house: bool, can_hop: bool) -> float:
    """The turns it takes to stop exactly `steps` away, less the worth of the cards left over.

    `can_hop` says that a Shortcut would land on the goal's tile.
    """
    if steps == 0:
        return -worth(hand)
    plans = [waiting(steps, hand, in_house, can_hop)]
    for meal, walked in meals(hand):
        if walked <= steps:
            plans.append(1 + trip(steps - walked, without(hand, meal), False, can_hop))
    if can_hop and "shortcut" in hand:
        rest = without(hand, ("shortcut",))
        plans += [1 + trip(left, rest, False, False) for left in (1, 2, 3)]
    return min(plans)


@lru_cache(maxsize=1 << 15)
def waiting(steps: int, hand: Cards, in_house: bool, can_hop: bool) -> float:
    """The same trip, if it begins by foraging for one more Food card."""
    if len(hand) >= HAND_LIMIT:
        return 3 + 0.8 * steps - worth(hand)
    return TURNS_PER_FOOD[in_house] + sum(
        chance * trip(steps, with_card(hand, card), in_house, can_hop)
        for card, chance in _FOOD_ODDS.items()
    )
