"""The cards that may come next, from what one seat has seen go by."""

from collections import Counter
from functools import lru_cache
from itertools import accumulate

from tabletop.neko.bots.trips import handfuls
from tabletop.neko.cards import Cards, Deck, in_order, kinds, without
from tabletop.neko.view import View

MAX_HANDFULS, MAX_TRIMS = 36, 5
ACCIDENT = "accident"
"""Stands for any Accident but Under Construction, the only one that can help its drawer on."""


def unseen_odds(view: View) -> tuple[tuple[str, float], ...]:
    """Return the chance of each card at the next draw. No Accident can be in a rival's hand."""
    deck = view.game.cards
    unseen = Counter(deck.counts) - Counter(view.dump + view.aside + view.hand)
    size = view.stock_size
    if not size:
        unseen, size = Counter(view.dump), len(view.dump)
    odds: dict[str, float] = {}
    for card in deck.accidents:
        kind = card if card == "construction" else ACCIDENT
        odds[kind] = odds.get(kind, 0.0) + unseen[card] / max(1, size)
    held = {card: unseen[card] for card in deck.held if unseen[card]}
    share = max(0.0, 1 - sum(odds.values()))
    odds |= {card: share * count / sum(held.values()) for card, count in held.items()}
    total = sum(odds.values())
    return tuple((card, p / total) for card, p in odds.items() if p > 1e-9) or ((ACCIDENT, 1.0),)


def held_odds(view: View) -> dict[str, float]:
    """Return the chance of each card, for one card of a rival's hand."""
    deck = view.game.cards
    unseen = Counter(deck.counts) - Counter(view.dump + view.hand)
    held = {card: unseen[card] for card in deck.held if unseen[card]} or dict.fromkeys(deck.held, 1)
    return {card: count / sum(held.values()) for card, count in held.items()}


@lru_cache(maxsize=64)
def draws(
    odds: tuple[tuple[str, float], ...], size: int, wanted: Cards
) -> tuple[tuple[Cards, float], ...]:
    """Return the `wanted` cards among so many draws, with their chance: an even spread, if many."""
    merged: dict[str, float] = {}
    for card, chance in odds:
        kind = card if card in wanted else ACCIDENT
        merged[kind] = merged.get(kind, 0.0) + chance
    found = [
        (in_order(tuple(card for card in cards if card != ACCIDENT)), chance)
        for cards, chance in handfuls(merged, size)
    ]
    if len(found) <= MAX_HANDFULS:
        return tuple(found)
    marks = [0, *(round(MAX_HANDFULS * total) for total in accumulate(p for _, p in found))]
    spread = zip(found, marks, marks[1:], strict=False)
    return tuple((cards, (b - a) / MAX_HANDFULS) for (cards, _), a, b in spread if b > a)


@lru_cache(maxsize=1 << 11)
def trims(hand: Cards, limit: int, deck: Deck) -> tuple[Cards, ...]:
    """Return the few most promising hands that a trim can leave: varied ones, with long Food."""
    if len(hand) <= limit:
        return (hand,)
    left = {kept for card in kinds(hand) for kept in trims(without(hand, (card,)), limit, deck)}

    def promise(kept: Cards) -> tuple[float, Cards]:
        steps = sum(deck.food.get(card, 0.0 if card == "truck" else 2.0) for card in kept)
        return -min(steps, 2 * limit) - len(set(kept)), kept

    return tuple(sorted(left, key=promise)[:MAX_TRIMS])
