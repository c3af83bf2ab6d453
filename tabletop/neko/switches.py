"""House-rule switches: the numbers that a game may change, their checks, and their wording."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from itertools import combinations_with_replacement
from math import comb
from numbers import Integral
from typing import TYPE_CHECKING, Any, ClassVar

from tabletop.core.seats import counted, listing
from tabletop.core.values import FrozenDict
from tabletop.neko.cards import (
    DECK,
    FIRST_HAND,
    FOOD,
    LUCKY,
    TITLES,
    Cards,
    Deck,
    deck_of,
    in_order,
    kinds,
)
from tabletop.neko.draws import MRS_CAT_DRAWS

if TYPE_CHECKING:
    from tabletop.neko.game import Game

MAX_STEPS = 12
"""For a run, the Mouse, or one Food card."""
LARGEST_HAND = 10
MAX_COPIES = 99
MAX_NEW_FOOD = 6
MAX_NAME_LENGTH = 16
MAX_WALK_STEPS = 30
"""The routes that a preview lists grow by about a third with every step."""
MAX_MEALS = 1000


class Changes(FrozenDict[str, int]):
    """A number for each card, which stores only those that differ from the usual ones."""

    __slots__ = ("_own_cards", "_usual")
    _in_the_box: ClassVar[Mapping[str, int]]

    def __init__(self, given: Mapping[str, int], own_cards: Cards = ()) -> None:
        self._own_cards = own_cards
        self._usual = {**self._in_the_box, **dict.fromkeys(own_cards, 1)}
        changed = (card for card in given if given[card] != self._usual.get(card))
        super().__init__({card: given[card] for card in in_order(tuple(changed))})

    def __missing__(self, card: str) -> int:
        return self._usual[card]

    def get(self, card: str, default: Any = None) -> Any:
        return super().get(card, self._usual.get(card, default))

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self), self._own_cards)


class Counts(Changes):
    """How many there are of each card. An own card comes once, unless it is listed."""

    __slots__ = ()
    _in_the_box = DECK


class Steps(Changes):
    __slots__ = ()
    _in_the_box = FOOD


USUAL_COUNTS, USUAL_STEPS = Counts({}), Steps({})


def checked_number(what: str, number: object, least: int, most: int, rule: str) -> int:
    if isinstance(number, Integral) and not isinstance(number, bool):
        if least <= int(number) <= most:
            return int(number)
        number = int(number) if abs(int(number)) < 10**9 else "so large a one"
    else:
        number = repr(number)[:40]
    raise ValueError(
        f"{what} is a whole number from {least} to {most}, not {number} (rule {rule})."
    )


def checked_food(food: object, own_accidents: Cards) -> Changes:
    given = _by_card("food", food, '{"deluxe": 4}')
    new = [card for card in given if card not in FOOD]
    if len(new) > MAX_NEW_FOOD:
        raise ValueError(f"food adds at most {MAX_NEW_FOOD} kinds of card, not {len(new)}.")
    for card in new:
        if card in DECK or card in own_accidents:
            raise ValueError(f"{TITLES[card]} is not Food, so it gives no steps (rule N10).")
        fits = len(card) <= MAX_NAME_LENGTH and re.fullmatch(r"[^\W\d_][^\W_]*(-[^\W_]+)*", card)
        if not fits or card != card.lower():
            raise ValueError(
                f"A card's name is one word of up to {MAX_NAME_LENGTH} small letters, digits and "
                f'hyphens, such as "dried-fish", not {card[:40]!r}.'
            )
    steps = {c: checked_number(f"food[{c!r}]", n, 1, MAX_STEPS, "N10") for c, n in given.items()}
    return Steps(steps)


def checked_deck(deck: object, food: Mapping[str, int], own_accidents: Cards) -> Changes:
    usual = _every_card(food, own_accidents)
    given = _by_card("deck", deck, '{"dog": 3, "truck": 0}')
    for card in given:
        if card not in usual:
            raise ValueError(
                f"The deck has no card {card[:40]!r}, only {listing(usual)}. To add one, give its "
                "steps in food, or its class in own_rules (rule N10)."
            )
    counts = {c: checked_number(f"deck[{c!r}]", n, 0, MAX_COPIES, "N10") for c, n in given.items()}
    return Counts(counts, tuple(card for card in usual if card not in DECK))


def _by_card(option: str, given: object, example: str) -> Mapping[str, object]:
    if not isinstance(given, Mapping) or not all(isinstance(card, str) for card in given):
        raise ValueError(
            f"{option} gives a number for each card that changes, such as {example}, "
            f"not {repr(given)[:60]} (rule N10)."
        )
    return given


def _every_card(food: Iterable[str], own_accidents: Cards) -> Cards:
    return kinds((*FOOD, *food, *DECK, *own_accidents))


def cards_of(deck: Mapping[str, int], food: Mapping[str, int], own_accidents: Cards) -> Deck:
    counts = tuple((card, deck[card]) for card in _every_card(food, own_accidents))
    return deck_of(counts, tuple({**FOOD, **food}.items()))


def every_meal(cards: Deck, largest_hand: int) -> list[Cards]:
    sizes = range(1, largest_hand + 1)
    return [meal for n in sizes for meal in combinations_with_replacement(cards.food, n)]


def check_playable(cards: Deck, players: int, largest_hand: int) -> None:
    """Raise ValueError if these cards could run out, never end a game, or make a move too slow."""
    for card in FIRST_HAND:
        if cards.counts[card] < (needed := players * FIRST_HAND.count(card)):
            raise ValueError(
                f"The first hands of {players} cats take {needed} {TITLES[card]} cards, and the "
                f"deck has {cards.counts[card]} (rule N10)."
            )
    held = sum(cards.counts[card] for card in cards.held)
    if held < (needed := players * largest_hand - 1 + MRS_CAT_DRAWS):
        raise ValueError(
            f"The cards could run out: {players} hands of {largest_hand}, and the draws before a "
            f"trim, take {needed} Food and Lucky cards, and the deck has {held} (rule N10)."
        )
    steps = sorted(n for card, n in cards.food.items() for _ in range(cards.counts[card]))
    if not any(n % 2 for n in steps):
        raise ValueError(
            "Some Food card must give an odd number of steps. With even ones alone, half of the "
            "town is out of a walk's reach, and the game might never end (rule N14)."
        )
    if (longest := sum(steps[-largest_hand:])) > MAX_WALK_STEPS:
        raise ValueError(
            f"A hand of {largest_hand} could pay for a walk of {longest} steps. Beyond "
            f"{MAX_WALK_STEPS} there are too many routes to list (rule N13)."
        )
    if (meals := comb(len(cards.food) + largest_hand, largest_hand) - 1) > MAX_MEALS:
        raise ValueError(
            f"{len(cards.food)} kinds of Food in a hand of {largest_hand} make {meals:,} different "
            f"walks. Beyond {MAX_MEALS:,} there are too many to weigh (rule N13)."
        )


# The rulebook, reworded to say what the switches say


def reworded(markdown: str, game: Game) -> str:
    usual = phrases(type(game)(game.players))
    for pattern, words in phrases(game).items():
        if words != usual[pattern]:
            markdown = re.sub(pattern.replace(" ", r"\s+"), words, markdown, flags=re.S)
    return markdown


def phrases(game: Game) -> dict[str, str]:
    """Return a pattern for each phrase of `rules.md` that a switch changes, and its new words."""
    food, run = game.cards.food, counted(game.run_steps, "step")
    numbers = ", ".join(f"{TITLES[card]} {game.strength(card)}" for card in food)
    left = f"{counted(game.hand_limit, 'card')} {'is' if game.hand_limit == 1 else 'are'} left"
    return {
        r"up to \w+ neighbours, diagonals included": (
            f"up to {game.around} neighbours, diagonals "
            + ("included" if game.around == 8 else "left out")
        ),
        r"\d+: `plain`.*?\(Accident\)": _deck(game),
        r"until \w+ are left": f"until {left}",
        r"written plain, moderate, deluxe": f"written {', '.join(food)}",
        r"however it got there, so two may win at once": (
            "however it got there, so two may win at once"
            if game.forced_win
            else "only if its own walk ended there on this turn"
        ),
        r"walks that cat \d+ steps": f"walks that cat {counted(game.mouse_steps, 'step')}",
        r"each runs \d+ steps": f"each runs {run}",
        r"A run is \w+ steps": f"A run is {run}",
        r"Numbers: .*?Lucky cards \d+": f"Numbers: {numbers}, Lucky cards {game.fight_numbers[-1]}",
        r"The host wins a tie": f"The {game.ties} wins a tie",
    }


def _deck(game: Game) -> str:
    cards = game.cards

    def counts(family: Cards) -> str:
        return ", ".join(f"`{card}` {cards.counts[card]}" for card in family)

    own = " An own Food card counts its steps in a fight." if len(cards.food) > len(FOOD) else ""
    return (
        f"★ This game has its own deck.{own} {sum(cards.counts.values())} cards: "
        f"{counts(tuple(cards.food))} (Food: {listing(map(str, cards.food.values()))} steps); "
        f"{counts(LUCKY)} (Lucky); {counts(cards.accidents)} (Accident)"
    )
