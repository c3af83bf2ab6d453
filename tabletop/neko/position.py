"""All that lies on the table, and how much of it each seat sees (N32)."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from tabletop.core import pending
from tabletop.core.events import Log
from tabletop.core.moves import Move
from tabletop.core.seats import TRUTH, clockwise_from, replaced
from tabletop.neko import events
from tabletop.neko.board.compass import Spot
from tabletop.neko.board.houses import UNKNOWN, House, HouseCards
from tabletop.neko.board.layout import read_layout
from tabletop.neko.board.town import town_of
from tabletop.neko.cards import ACCIDENTS, FIRST_HAND, Cards, with_card, without
from tabletop.neko.public import public_steps
from tabletop.neko.view import View

if TYPE_CHECKING:
    from tabletop.neko.game import Game


class Position(pending.Position):
    """Everything on the table, secrets included. `View` describes the fields."""

    game: Game
    next_cards: Cards = ()
    """The top of the stock, where a staged position has chosen it."""

    def __init__(self, game: Game) -> None:
        """N8, N10: each cat in its Lot, with its first hand."""
        players = game.players
        self.game = game
        self.town = town_of(read_layout(game.layout))
        self.cats = tuple(f"{lot}.c" for lot in self.town.layout.lots[:players])
        self.piece: Spot | None = None
        self.hands = (FIRST_HAND,) * players
        self.stock = {
            card: count - players * FIRST_HAND.count(card)
            for card, count in game.cards.counts.items()
        }
        self.dump: Cards = ()
        self.aside: Cards = ()
        self.picked: str | None = None
        self.homes: tuple[HouseCards, ...] = (UNKNOWN,) * players
        self.disclosed: tuple[HouseCards, ...] = (UNKNOWN,) * players
        self.looked_at: frozenset[int] = frozenset()
        self.walked_in: int | None = None
        self.turns = 0

    def others(self, seat: int) -> list[int]:
        """Return the other seats, clockwise from this one."""
        return clockwise_from(seat, len(self.cats))[1:]

    def home(self, seat: int) -> House:
        return House._make(self.homes[seat])

    def free(self, spots: Iterable[Spot]) -> list[Spot]:
        """Return those of the spots that hold neither a cat nor the construction piece."""
        return [spot for spot in spots if spot not in self.cats and spot != self.piece]

    def move_cat(self, event: events.Moved) -> None:
        self.cats = replaced(self.cats, event.seat, event.end)
        self.record(event)

    def place_cat(self, cat: int, spot: Spot) -> None:
        """Put a cat straight on a spot, for an own rule.

        If another cat may be there, let `Arriving` follow. Raises ValueError unless the spot is
        face up and not blocked.
        """
        if spot not in self.town.spots or spot == self.piece:
            raise ValueError(f"{spot!r} is not a face-up spot without the construction piece.")
        self.move_cat(events.Placed(self.game.check_seat(cat), self.cats[cat], spot))

    def draw(self, seat: int, card: str) -> None:
        """Move a card from the stock to a hand.

        An Accident is never held: the caller puts it down.
        """
        self.stock = self.stock.copy()
        self.stock[card] -= 1
        if self.next_cards:
            self.next_cards = self.next_cards[1:]
        if card in self.game.cards.held:
            self.hands = replaced(self.hands, seat, with_card(self.hands[seat], card))
            self.record(events.Drew(seat, card))
        else:
            self.record(events.Drew(seat, card, card not in ACCIDENTS))

    def spend(self, seat: int, cards: Cards) -> None:
        """Move cards from a hand to the dump."""
        self.hands = replaced(self.hands, seat, without(self.hands[seat], cards))
        self.dump += cards

    def view(
        self, seat: int | None, to_move: int | None, moves: tuple[Move, ...], log: Log
    ) -> View:
        """N32: what lies face up, a seat's own hand, and the home that it has looked at."""
        truth = seat is TRUTH
        hands: tuple[Cards | None, ...] = (None,) * len(self.cats)
        homes, stock = self.disclosed, None
        if truth:
            hands, homes = self.hands, self.homes
            stock = tuple(card for card, count in self.stock.items() for _ in range(count))
        elif seat is not None:
            hands = replaced(hands, seat, self.hands[seat])
            previous = (seat - 1) % len(self.cats)
            if previous in self.looked_at:
                homes = replaced(homes, previous, self.homes[previous])
        # A card that is picked for a fight is the newest event, which only its player sees whole.
        newest = next(reversed(log)) if self.picked else None
        return View(
            game=self.game,
            seat=seat,
            to_move=to_move,
            moves=moves,
            winners=self.winners,
            log=log,
            town=self.town,
            cats=self.cats,
            piece=self.piece,
            hands=hands,
            hand_sizes=tuple(map(len, self.hands)),
            stock=stock,
            stock_size=sum(self.stock.values()),
            dump=self.dump,
            aside=self.aside,
            picked=newest.card if isinstance(newest, events.Picked) else None,
            homes=homes,
            disclosed=self.disclosed,
            looked_at=self.looked_at,
            walked_in=self.walked_in,
            turns=self.turns,
            pending=self.pending if truth else public_steps(self.pending),
        )
