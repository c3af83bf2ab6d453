"""Hidden hands that fit everything seen: each card played was drawn first, from that stock.

Reshuffles cut a game into eras. When one ends the stock is empty, so the cards in the hidden
hands are known, though not who holds which. Sharing those out at each reshuffle, and once more
for the present, settles what every hidden draw was. We share them at random, and then swap cards
until no hand spends or loses a card that it could not have had.
"""

import random
from collections import Counter
from functools import lru_cache
from math import inf
from typing import NamedTuple, TypeAlias

from tabletop.core.events import Event
from tabletop.neko import events
from tabletop.neko.cards import FIRST_HAND, Cards, in_order
from tabletop.neko.view import View

Entries: TypeAlias = tuple[str | None, ...]
"""What one hidden hand did in an era: None for each draw, and each card that it spent."""
Story: TypeAlias = list[list[Cards]]
"""At the start and after each era: every hidden hand, and last the cards that are left over."""

SETBACK_ODDS = 0.03
"""How often a swap is kept that adds a fault. Without some, the search could be trapped."""
MAX_SWAPS = 3000
"""For each era, in a game with own rules. There, no story may fit at all."""


class Unrecorded(Exception):
    """An own rule has moved cards, and no event says which."""


class Era(NamedTuple):
    """The time between two reshuffles: hidden hands' entries and sizes, and the unseen cards."""

    entries: list[Entries]
    sizes: list[int]
    unseen: list[str]


def spent_in(event: Event) -> list[tuple[int, str]]:
    """Return the seat and the card for each card that an event sends from a hand to the dump."""
    match event:
        case events.Ate(seat, cards):
            return [(seat, card) for card in cards]
        case events.Discarded(seat, card) | events.Robbed(seat, card):
            return [(seat, card)]
        case events.Fought(visitor, host, _, (first, second)):
            return [(visitor, first), (host, second)]
        case events.TookShortcut(seat):
            return [(seat, "shortcut")]
        case events.RodeTruck(seat):
            return [(seat, "truck")]
        case events.CalledMrsCat(seat):
            return [(seat, "mrs-cat")]
    return []


class Ledger:
    """The draws and the plays of the hands that one view cannot see. Raises `Unrecorded`."""

    def __init__(self, view: View) -> None:
        self.seats = [seat for seat, hand in enumerate(view.hands) if hand is None]
        self.eras: list[Era] = []
        self._may_not_fit = bool(view.game.own_rules)
        setup, deck = view.setup, view.game.cards
        hands = [hand.split() for hand in setup.hands] if setup else [FIRST_HAND] * len(view.hands)
        dump: list[str] = setup.dumped.split() if setup else []
        in_sight = [card for n, hand in enumerate(hands) if n not in self.seats for card in hand]
        unseen = Counter(deck.counts) - Counter(in_sight + dump)
        sizes = {seat: len(hands[seat]) for seat in self.seats}
        # A staged hand is secret, so it counts as drawn, card by card, before the game began.
        entries: dict[int, list[str | None]] = {
            seat: [None] * sizes[seat] if setup else [] for seat in self.seats
        }

        def end_era() -> None:
            holdable = [card for card in unseen.elements() if card in deck.held]
            if min(sizes.values(), default=0) < 0 or sum(sizes.values()) > len(holdable):
                raise Unrecorded
            self.eras.append(Era([*map(tuple, entries.values())], [*sizes.values()], holdable))
            entries.update({seat: [] for seat in self.seats})

        for event in view.log:
            match event:
                case events.Drew(seat, None):
                    entries[seat].append(None)
                    sizes[seat] += 1
                case events.Drew(_, str(card)):
                    unseen[card] -= 1
                    if card in deck.accidents:
                        dump.append(card)
                case events.Restocked(count):
                    end_era()
                    unseen.update(dump[:count])
                    del dump[:count]  # an Accident that a forage has set aside stays behind
            for seat, card in spent_in(event):
                dump.append(card)
                if seat in entries:
                    entries[seat].append(card)
                    sizes[seat] -= 1
                    unseen[card] -= 1
        end_era()
        if self._may_not_fit:
            in_sight = [
                card for hand in (*view.hands, view.dump, view.aside) for card in hand or ()
            ]
            adds_up = unseen == Counter(deck.counts) - Counter(in_sight)
            if not adds_up or any(view.hand_sizes[seat] != sizes[seat] for seat in sizes):
                raise Unrecorded
        # One story that fits is found once. Samples retell only its end, where it matters.
        first = [() if setup else FIRST_HAND] * len(self.seats)
        self._story = self._completed([first], random.Random(0))

    def sample(self, rng: random.Random) -> tuple[dict[int, Cards], dict[int, list[str]]]:
        """Return a random hand for each hidden seat, and the cards that it drew, oldest first."""
        story = self._completed(
            [hands.copy() for hands in self._story[:-2] or self._story[:1]], rng
        )
        draws: dict[int, list[str]] = {seat: [] for seat in self.seats}
        for era, before, after in zip(self.eras, story, story[1:], strict=False):
            for n, seat in enumerate(self.seats):
                kept, needed, _ = _played(before[n], era.entries[n])
                draws[seat] += needed + _less(after[n], kept)
        return dict(zip(self.seats, story[-1], strict=False)), draws

    def _completed(self, story: Story, rng: random.Random) -> Story:
        """Return a `Story` with its remaining eras filled in, given a faultless beginning."""
        new = range(len(story) - 1, len(self.eras))
        for era in new:
            story.append(self._share(era, story[-1], rng))
        suspects = [(era, n) for era in new for n in range(len(self.seats))]
        swaps_left = MAX_SWAPS * len(new) if self._may_not_fit else inf
        while suspects:
            era, n = suspects[-1]
            if self._faults(story, era, n):
                if (swaps_left := swaps_left - 1) < 0:
                    raise Unrecorded
                suspects += self._try_swap(story, rng.choice([era or 1, era + 1]), n, rng)
            else:
                suspects.pop()
        return story

    def _share(self, era: int, before: list[Cards], rng: random.Random) -> list[Cards]:
        """Return hands for an era's end: each keeps what it did not spend, and is filled up."""
        entries, sizes, unseen = self.eras[era]
        free, hands = unseen.copy(), []
        for hand, own, size in zip(before, entries, sizes, strict=False):
            kept: list[str] = []
            for card in _played(hand, own).kept[:size]:
                if card in free:
                    free.remove(card)
                    kept.append(card)
            hands.append(kept)
        rng.shuffle(free)
        for kept, size in zip(hands, sizes, strict=True):
            kept += [free.pop() for _ in range(size - len(kept))]
        return [in_order(tuple(cards)) for cards in (*hands, free)]

    def _faults(self, story: Story, era: int, n: int) -> int:
        """Count the cards that a hand spends too early in an era, or loses unspent."""
        kept, _, too_early = _played(story[era][n], self.eras[era].entries[n])
        return too_early + len(_less(kept, story[era + 1][n]))

    def _try_swap(self, story: Story, at: int, n: int, rng: random.Random) -> list[tuple[int, int]]:
        """Trade one of a hand's cards at one moment. Returns what must be checked again."""
        hands, other = story[at], rng.randrange(len(self.seats) + 1)
        ours, theirs = hands[n], hands[other]
        if other == n or not ours or not theirs:
            return []
        given, taken = rng.choice(ours), rng.choice(theirs)
        if given == taken:
            return []
        eras = range(at - 1, min(at + 1, len(self.eras)))
        touched = [(era, m) for era in eras for m in (other, n) if m < len(self.seats)]
        faults = sum(self._faults(story, *pair) for pair in touched)
        hands[n] = in_order((*_less(ours, (given,)), taken))
        hands[other] = in_order((*_less(theirs, (taken,)), given))
        added = sum(self._faults(story, *pair) for pair in touched) - faults
        if added > 0 and rng.random() > SETBACK_ODDS**added:
            hands[n], hands[other] = ours, theirs
            return []
        rng.shuffle(touched)
        return touched


class Played(NamedTuple):
    """A hand's unspent cards in an era, those it had to draw, and how many it spent too early."""

    kept: Cards
    needed: Cards
    too_early: int


@lru_cache(maxsize=1 << 12)
def _played(hand: Cards, entries: Entries) -> Played:
    kept, needed, draws, too_early = list(hand), [], 0, 0
    for card in entries:
        if card is None:
            draws += 1
        elif card in kept:
            kept.remove(card)
        else:
            needed.append(card)
            too_early = max(too_early, len(needed) - draws)
    return Played(tuple(kept), tuple(needed), too_early)


@lru_cache(maxsize=1 << 12)
def _less(cards: Cards, taken: Cards) -> Cards:
    left = list(cards)
    for card in taken:
        if card in left:
            left.remove(card)
    return tuple(left)
