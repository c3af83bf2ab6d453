"""Two cats on one spot: the fight, the reward and the chase (N17, N28 to N31)."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from tabletop.core.moves import Move
from tabletop.core.pending import Decision, Pending
from tabletop.neko import events
from tabletop.neko.board.compass import Spot
from tabletop.neko.cards import Cards, kinds
from tabletop.neko.draws import SafeDrawing, Trimming
from tabletop.neko.moves import Chase, Show, each
from tabletop.neko.streets import RUN_STEPS, open_streets
from tabletop.neko.travel import Running

if TYPE_CHECKING:
    from tabletop.neko.position import Position

LONGEST_BRAWL = 6


class Fight(NamedTuple):
    """The `number`th fight in a row, whose first visitor set out from `origin`."""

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
        [host] = (cat for cat, at in enumerate(position.cats) if at == spot and cat != self.cat)
        fight = Fight(self.cat, host, self.origin, self.fights_so_far + 1)
        position.record(events.FightBegan(self.cat, host, spot))
        visitor_is_fed, host_is_fed = bool(position.hands[self.cat]), bool(position.hands[host])
        if visitor_is_fed and host_is_fed:
            position.then(Showing(self.cat, fight), Showing(host, fight))
        else:
            settle(position, fight, visitor_is_fed - host_is_fed, cards=())


class Showing(Decision["Position"]):
    """N28: the visitor and then the host pick a card. Neither sees the other's until both have."""

    rule = "N28"
    fight: Fight

    def moves(self, position: Position) -> tuple[Move, ...]:
        return each(Show, kinds(position.hands[self.seat]))

    def play(self, position: Position, move: Show) -> None:
        position.record(events.Picked(self.seat, move.card))
        if position.picked is None:
            position.picked = move.card
            return
        visitors_card, hosts_card, position.picked = position.picked, move.card, None
        position.spend(self.fight.visitor, (visitors_card,))
        position.spend(self.fight.host, (hosts_card,))
        lead = position.game.strength(visitors_card) - position.game.strength(hosts_card)
        settle(position, self.fight, lead, (visitors_card, hosts_card))


def settle(position: Position, fight: Fight, visitors_lead: int, cards: Cards) -> None:
    """N28, N29, N30: the stronger cat wins, draws a reward, trims, and chases the other off."""
    tied = visitors_lead == 0
    visitor_wins = position.game.ties == "visitor" if tied else visitors_lead > 0
    winner, loser = (fight.visitor, fight.host) if visitor_wins else (fight.host, fight.visitor)
    position.record(events.Fought(fight.visitor, fight.host, winner, cards, tied))
    position.record(events.Rewarded(winner))
    position.then(SafeDrawing(winner, 1), Trimming(winner), Chasing(winner, loser, fight))


class Chasing(Decision["Position"]):
    """N30: the winner picks an open street, and the loser runs, perhaps into the next fight."""

    rule = "N30"
    loser: int
    fight: Fight

    def moves(self, position: Position) -> tuple[Move, ...]:
        if self.fight.number == LONGEST_BRAWL:
            return ()
        streets = open_streets(position.town, position.piece, position.cats[self.seat])
        return tuple(map(Chase, streets))

    def play(self, position: Position, move: Chase) -> None:
        position.record(events.Chased(self.seat, self.loser, move.direction))
        position.then(
            Running(self.loser, move.direction, RUN_STEPS),
            Arriving(self.loser, self.fight.origin, self.fight.number),
        )

    def proceed(self, position: Position) -> None:
        """N31: with no chase, the loser goes to where the first visitor set out from."""
        cornered = self.fight.number < LONGEST_BRAWL
        spot = position.cats[self.loser]
        position.move_cat(events.SentBack(self.loser, spot, self.fight.origin, cornered))
