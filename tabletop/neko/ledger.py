"""Hidden hands that fit everything seen: each card played was drawn first, from that stock.

Reshuffles cut a game into eras. When one ends the stock is empty, so the cards in the hidden
hands are known, though not who holds which. Sharing those out at each reshuffle, and once more
for the present, settles what every hidden draw was.
"""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import chain, combinations
from typing import NamedTuple, TypeAlias

from tabletop.core.events import Event
from tabletop.neko import events
from tabletop.neko.cards import ACCIDENTS, DECK, FIRST_HAND, Cards, in_order
from tabletop.neko.view import View

Entries: TypeAlias = list[str | None]
"""What one hidden hand did: None for each draw, and each card that it spent."""
Hands: TypeAlias = tuple[Cards, ...]


class Era(NamedTuple):
    """The entries of each hidden hand, and at the end their sizes and the cards they could hold."""

    entries: list[Entries]
    sizes: list[int]
    unseen: list[str]


def spent_in(event: Event) -> list[tuple[int, str]]:
    """Who sends which card from hand to dump."""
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
    """The draws and the plays of the hands that one view cannot see."""

    def __init__(self, view: View) -> None:
        self.seats = [seat for seat, hand in enumerate(view.hands) if hand is None]
        self.eras: list[Era] = []
        unseen = Counter(DECK) - Counter(FIRST_HAND * (view.game.players - len(self.seats)))
        entries: dict[int, Entries] = {seat: [] for seat in self.seats}
        sizes = dict.fromkeys(self.seats, len(FIRST_HAND))
        dump: list[str] = []

        def end_era() -> None:
            holdable = [card for card in unseen.elements() if card not in ACCIDENTS]
            self.eras.append(Era([*entries.values()], [*sizes.values()], holdable))
            entries.update({seat: [] for seat in self.seats})

        for event in view.log:
            match event:
                case events.Drew(seat, None):
                    entries[seat].append(None)
                    sizes[seat] += 1
                case events.Drew(_, str(card)):
                    unseen[card] -= 1
                    dump += [card] * (card in ACCIDENTS)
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

    def sample(self, rng: random.Random) -> tuple[dict[int, Cards], dict[int, list[str]]]:
        """Each hidden seat's hand now, and the cards that it drew, oldest first."""
        story = self._hands_by_era(rng)
        draws: dict[int, list[str]] = {seat: [] for seat in self.seats}
        for era, before, after in zip(self.eras, story, story[1:], strict=False):
            for n, seat in enumerate(self.seats):
                kept, needed = _played_through(before[n], era.entries[n])
                draws[seat] += needed + (_less(list(after[n]), kept) or [])
        return dict(zip(self.seats, story[-1], strict=True)), draws

    def _hands_by_era(self, rng: random.Random) -> list[Hands]:
        """A depth-first search, which backs up when a later era cannot be explained."""
        story = [(FIRST_HAND,) * len(self.seats)]
        choices = [self._endings(0, story[0], rng)]
        tried = set()
        while True:
            hands = next(choices[-1], None)
            if hands is None:
                del story[-1], choices[-1]
            elif len(story) == len(self.eras):
                return [*story, hands]
            elif (len(story), hands) not in tried:
                tried.add((len(story), hands))
                choices.append(self._endings(len(story), hands, rng))
                story.append(hands)

    def _endings(self, era: int, hands: Hands, rng: random.Random) -> Iterator[Hands]:
        """Every way for these hands to end the era, in a random order."""
        entries, sizes, unseen = self.eras[era]
        kept = [_played_through(*pair)[0] for pair in zip(hands, entries, strict=True)]

        def share(n: int, free: list[str]) -> Iterator[Hands]:
            if n == len(hands):
                yield ()
                return
            tried = set()
            for drawn in combinations(free, sizes[n] - len(kept[n])):
                hand = in_order((*kept[n], *drawn))
                if hand not in tried:
                    tried.add(hand)
                    future = chain.from_iterable(later.entries[n] for later in self.eras[era + 1 :])
                    if _can_play(hand, future):
                        left = _less(free, list(drawn)) or []
                        yield from ((hand, *rest) for rest in share(n + 1, left))

        free = _less(unseen, list(chain(*kept)))
        if free is not None:
            rng.shuffle(free)
            yield from share(0, free)


def _played_through(hand: Cards, entries: Entries) -> tuple[list[str], list[str]]:
    """The cards of this hand that are never spent, and those spent that it must have drawn."""
    kept, needed = list(hand), []
    for card in filter(None, entries):
        if card in kept:
            kept.remove(card)
        else:
            needed.append(card)
    return kept, needed


def _can_play(hand: Cards, entries: Iterator[str | None]) -> bool:
    """Could this hand go on so, if each draw were whatever it needs?"""
    held, jokers = list(hand), 0
    for card in entries:
        if not held or jokers < 0:
            break
        if card is None:
            jokers += 1
        elif card in held:
            held.remove(card)
        else:
            jokers -= 1
    return jokers >= 0


def _less(cards: list[str], taken: list[str]) -> list[str] | None:
    """The cards that are left, or None if some are not there to take."""
    left = cards.copy()
    for card in taken:
        if card not in left:
            return None
        left.remove(card)
    return left
