"""The 38 Action cards (N10)."""

from typing import TypeAlias

FOOD = {"plain": 1, "moderate": 2, "deluxe": 3}
"""N10: the steps that each Food card gives."""
LUCKY = ("mrs-cat", "shortcut", "truck")
ACCIDENTS = ("dog", "crow", "mouse", "construction", "meeting")

DECK = {
    "plain": 11, "moderate": 8, "deluxe": 5,
    "mrs-cat": 2, "shortcut": 4, "truck": 2,
    "dog": 1, "crow": 1, "mouse": 1, "construction": 2, "meeting": 1,
}  # fmt: skip
"""N10: how many there are of each card."""

TITLES = {card: card.title() for card in DECK} | {
    "mrs-cat": "Mrs. Cat",
    "construction": "Under Construction",
    "meeting": "Cat Meeting",
}

Cards: TypeAlias = tuple[str, ...]

FIRST_HAND: Cards = ("plain", "plain", "moderate")  # N10: what each player starts with
HAND_LIMIT = 4  # N11: the cards that a trim leaves


def in_order(cards: Cards) -> Cards:
    """Hands are kept in the deck's order, so that their order tells nothing."""
    return tuple(sorted(cards, key=list(DECK).index))


def kinds(cards: Cards) -> Cards:
    """Each kind of card once."""
    return tuple(dict.fromkeys(cards))


def steps_for(meal: Cards) -> int:
    """N13: the cards' sum is owed in steps."""
    steps = 0
    for card in meal:
        steps += FOOD[card]
    return steps
