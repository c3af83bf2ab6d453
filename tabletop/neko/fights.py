"""Two cats on one spot: the fight, the reward and the chase (N17, N28 to N31)."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from tabletop.core.moves import Move
from tabletop.core.pending import Chance, Decision, Pending
from tabletop.neko import events
from tabletop.neko.board.compass import DIRECTIONS, Spot
from tabletop.neko.cards import Cards, kinds
from tabletop.neko.draws import SafeDrawing, Trimming
from tabletop.neko.moves import Chase, Show
from tabletop.neko.streets import open_streets
from tabletop.neko.travel import Running

if TYPE_CHECKING:
    from tabletop.neko.position import Position

LONGEST_BRAWL = 6  # N31: the most fights in a row


class Fight(NamedTuple):
    """One fight: the `number`th in a row, whose first visitor set out from `origin`."""

    visitor: int
    host: int
    origin: Spot
    number: int


class Arriving(Pending["Position"]):
    """N17: a move that ends on another cat starts a fight."""

    rule = "N17"
    cat: int
    origin: Spot
    fights_so_far: int = 0

    def proceed(self, position: Position) -> None:
        spot = position.cats[self.cat]
        if position.cats.count(spot) == 1:
            return
        [host] = [cat for cat in position.others(self.cat) if position.cats[cat] == spot]
        position.record(events.FightBegan(self.cat, host, spot))
        position.then(Fighting(Fight(self.cat, host, self.origin, self.fights_so_far + 1)))


class Fighting(Chance["Position"]):
    """N28: how a fight is settled.

    An own rule that replaces this ends by calling `self.win`: from `proceed`, or from `play` if it
    gives chance some `moves`.
    """

    rule = "N28"
    fight: Fight

    def moves(self, position: Position) -> dict[Move, int]:
        return {}

    def proceed(self, position: Position) -> None:
        begin(position, self.fight)

    def win(self, position: Position, winner: int) -> None:
        """Declare the winner, after which the reward and the chase follow as usual.

        Raises ValueError unless the winner is one of the two cats.
        """
        visitor, host, *_ = self.fight
        if winner not in (visitor, host):
            raise ValueError(f"The winner is seat {visitor} or seat {host}, not {winner!r}.")
        position.record(events.Settled(visitor, host, int(winner), (), False))
        reward(position, self.fight, int(winner))


def begin(position: Position, fight: Fight) -> None:
    """N28: if both cats hold cards, each shows one. If only one does, that one wins."""
    visitors_hand, hosts_hand = position.hands[fight.visitor], position.hands[fight.host]
    if visitors_hand and hosts_hand:
        position.then(Showing(fight.visitor, fight), Showing(fight.host, fight))
    elif visitors_hand:
        win(position, fight, fight.visitor)
    elif hosts_hand:
        win(position, fight, fight.host)
    else:
        tie(position, fight)


class Showing(Decision["Position"]):
    """N28: the visitor and then the host pick a card. Neither sees the other's until both have."""

    rule = "N28"
    simultaneous = True
    fight: Fight

    def moves(self, position: Position) -> list[Show]:
        return [Show(card) for card in kinds(position.hands[self.seat])]

    def play(self, position: Position, move: Show) -> None:
        position.record(events.Picked(self.seat, move.card))
        if position.picked is None:
            position.picked = move.card  # the visitor's card waits, face down
        else:
            compare(position, self.fight, visitors_card=position.picked, hosts_card=move.card)
            position.picked = None


def compare(position: Position, fight: Fight, visitors_card: str, hosts_card: str) -> None:
    """N28: both cards are dumped, and the higher number wins."""
    position.spend(fight.visitor, (visitors_card,))
    position.spend(fight.host, (hosts_card,))
    cards, strength = (visitors_card, hosts_card), position.game.strength
    if strength(visitors_card) > strength(hosts_card):
        win(position, fight, fight.visitor, cards)
    elif strength(hosts_card) > strength(visitors_card):
        win(position, fight, fight.host, cards)
    else:
        tie(position, fight, cards)


def tie(position: Position, fight: Fight, cards: Cards = ()) -> None:
    """N28: the host wins a tie, unless the game's switch gives it to the visitor."""
    winner = fight.host if position.game.ties == "host" else fight.visitor
    win(position, fight, winner, cards, tied=True)


def win(
    position: Position, fight: Fight, winner: int, cards: Cards = (), tied: bool = False
) -> None:
    """N28: everybody sees the cards, and who won."""
    position.record(events.Fought(fight.visitor, fight.host, winner, cards, tied))
    reward(position, fight, winner)


def reward(position: Position, fight: Fight, winner: int) -> None:
    """N29, N30: the winner draws a reward, trims, and chases the loser off."""
    loser = fight.host if winner == fight.visitor else fight.visitor
    position.record(events.Rewarded(winner))
    position.then(SafeDrawing(winner, 1), Trimming(winner), Chasing(winner, loser, fight))


class Chasing(Decision["Position"]):
    """N30: the winner picks an open street, and the loser runs, perhaps into the next fight."""

    rule = "N30"
    loser: int
    fight: Fight

    def moves(self, position: Position) -> list[Chase]:
        if self.fight.number == LONGEST_BRAWL:
            return []
        streets = open_streets(position.town, position.piece, position.cats[self.seat])
        return [Chase(way) for way in DIRECTIONS if way in streets]

    def play(self, position: Position, move: Chase) -> None:
        position.record(events.Chased(self.seat, self.loser, move.direction))
        position.then(
            Running(self.loser, move.direction, position.game.run_steps),
            Arriving(self.loser, self.fight.origin, self.fight.number),
        )

    def proceed(self, position: Position) -> None:
        """N31: with no chase, the loser goes to where the first visitor set out from."""
        cornered = self.fight.number < LONGEST_BRAWL
        spot = position.cats[self.loser]
        position.move_cat(events.SentBack(self.loser, spot, self.fight.origin, cornered))
