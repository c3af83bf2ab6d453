"""House cards: how they are dealt, and how a cat remembers them (N9, N18)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tabletop.core.moves import Move
from tabletop.core.pending import Chance, Decision, Pending
from tabletop.core.seats import replaced
from tabletop.neko import events
from tabletop.neko.board.compass import Spot
from tabletop.neko.board.houses import FEATURES, PILES, House
from tabletop.neko.moves import Deal, Disclose

if TYPE_CHECKING:
    from tabletop.neko.position import Position


class Dealing(Chance["Position"]):
    """N9: one House card, weighted by what its pile still holds."""

    rule = "N9"
    seat: int
    feature: str

    def moves(self, position: Position) -> dict[Move, int]:
        if self.staged_card(position):
            return {}
        dealt = [card for home in position.homes for card in home]
        left = {card: count - dealt.count(card) for card, count in PILES[self.feature].items()}
        return {Deal(card): count for card, count in left.items() if count}

    def play(self, position: Position, move: Deal) -> None:
        home = replaced(position.homes[self.seat], FEATURES.index(self.feature), move.card)
        position.homes = replaced(position.homes, self.seat, home)
        position.record(events.Dealt(self.seat, self.feature, move.card))

    def staged_card(self, position: Position) -> str | None:
        return position.homes[self.seat][FEATURES.index(self.feature)]

    def proceed(self, position: Position) -> None:
        """Record the deal of a card that a staged position has already chosen."""
        position.record(events.Dealt(self.seat, self.feature, self.staged_card(position)))


class Recalling(Pending["Position"]):
    """N18: in a staged position, a face-up House card means that the neighbour has looked."""

    rule = "N18"
    cat: int

    def proceed(self, position: Position) -> None:
        position.looked_at |= {self.cat}
        neighbour = position.others(self.cat)[0]
        position.record(events.Knows(neighbour, self.cat, position.home(self.cat)))


class Remembering(Pending["Position"]):
    """N18: the walk ended in a house, the cat is still there, and it has more to remember."""

    rule = "N18"
    cat: int
    spot: Spot

    def proceed(self, position: Position) -> None:
        if position.cats[self.cat] != self.spot:
            return
        position.walked_in = self.cat
        if None in position.disclosed[self.cat]:  # some House card is still face down
            neighbour = position.others(self.cat)[0]
            house = position.town.houses[self.spot]
            position.looked_at |= {self.cat}
            position.record(events.Looked(neighbour, self.cat, house, position.home(self.cat)))
            position.then(Disclosing(neighbour, self.cat, house))


class Disclosing(Decision["Position"]):
    """N18: the neighbour turns up one face-down card that matches the house, if any does."""

    rule = "N18"
    owner: int
    house: House

    def moves(self, position: Position) -> list[Disclose]:
        home, face_up = position.homes[self.owner], position.disclosed[self.owner]
        matches = [
            Disclose(feature)
            for n, feature in enumerate(FEATURES)
            if face_up[n] is None and home[n] == self.house[n]
        ]
        return matches or [Disclose("nothing")]

    def moves_are_secret(self, position: Position) -> bool:
        return True  # they describe the owner's home

    def play(self, position: Position, move: Disclose) -> None:
        card = None
        if move.feature in FEATURES:
            n = FEATURES.index(move.feature)
            card = self.house[n]
            face_up = replaced(position.disclosed[self.owner], n, card)
            position.disclosed = replaced(position.disclosed, self.owner, face_up)
        position.record(events.Disclosed(self.seat, self.owner, self.house, move.feature, card))
