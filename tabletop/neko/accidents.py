"""Which Accident happens (N20), and all of them but the Dog (N22 to N25)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tabletop.core.moves import Move
from tabletop.core.pending import Chance, Decision, Pending
from tabletop.neko import events
from tabletop.neko.board.compass import place_of
from tabletop.neko.cards import in_order, kinds
from tabletop.neko.dog import PlacingDog
from tabletop.neko.fights import Arriving
from tabletop.neko.moves import Accident, Block, Crow, Gather, Lose, Mouse
from tabletop.neko.travel import Walking

if TYPE_CHECKING:
    from tabletop.neko.position import Position


class EndOfForage(Pending["Position"]):
    """N20: Accidents are dumped after the last draw, and one of them happens."""

    rule = "N20"
    seat: int

    def proceed(self, position: Position) -> None:
        drawn = position.aside
        if drawn:
            position.dump += drawn
            position.aside = ()
            position.then(ChoosingAccident(self.seat, kinds(in_order(drawn))))


class ChoosingAccident(Decision["Position"]):
    """N20: if two different Accidents came, the player picks the one that happens."""

    rule = "N20"
    cards: tuple[str, ...]

    def moves(self, position: Position) -> list[Accident]:
        if len(self.cards) == 1:
            return []
        return [Accident(card) for card in self.cards]

    def play(self, position: Position, move: Accident) -> None:
        position.record(events.AccidentHappened(self.seat, move.card))
        first_step = FIRST_STEP.get(move.card) or position.game.own_accidents[move.card]
        position.then(first_step(self.seat))

    def proceed(self, position: Position) -> None:
        """Play the Accident at once, since only one kind was drawn."""
        self.play(position, Accident(self.cards[0]))


class SendingCrow(Decision["Position"]):
    """N22: another player who holds cards loses one."""

    rule = "N22"

    def moves(self, position: Position) -> list[Crow]:
        return [Crow(seat) for seat in position.others(self.seat) if position.hands[seat]]

    def play(self, position: Position, move: Crow) -> None:
        position.record(events.CrowSent(self.seat, move.seat))
        position.then(Robbing(move.seat))

    def proceed(self, position: Position) -> None:
        position.record(events.NobodyToRob())


class Robbing(Chance["Position"]):
    """N22: chance dumps one card, weighted by that hand."""

    rule = "N22"
    victim: int

    def moves(self, position: Position) -> dict[Move, int]:
        hand = position.hands[self.victim]
        return {Lose(card): hand.count(card) for card in hand}

    def play(self, position: Position, move: Lose) -> None:
        position.spend(self.victim, (move.card,))
        position.record(events.Robbed(self.victim, move.card))


class SendingMouse(Decision["Position"]):
    """N23: the drawer walks another cat."""

    rule = "N23"

    def moves(self, position: Position) -> list[Mouse]:
        return [Mouse(cat) for cat in position.others(self.seat)]

    def play(self, position: Position, move: Mouse) -> None:
        cat, steps = move.seat, position.game.mouse_steps
        position.record(events.MouseSent(self.seat, cat))
        position.then(Walking(self.seat, cat, steps), Arriving(cat, position.cats[cat]))


class Blocking(Decision["Position"]):
    """N24: the piece goes to any free face-up spot."""

    rule = "N24"

    def moves(self, position: Position) -> list[Block]:
        return [Block(spot) for spot in position.free(position.town.spots)]

    def play(self, position: Position, move: Block) -> None:
        position.piece = move.spot
        position.record(events.Blocked(self.seat, move.spot))

    def proceed(self, position: Position) -> None:
        position.record(events.Blocked(self.seat, None))


class Meeting(Pending["Position"]):
    """N25: clockwise from the drawer, each cat on a tile around is gathered."""

    rule = "N25"
    seat: int

    def proceed(self, position: Position) -> None:
        around = position.town.around(place_of(position.cats[self.seat]), position.game.around)
        cats = [cat for cat in position.others(self.seat) if place_of(position.cats[cat]) in around]
        if not cats:
            position.record(events.NobodyNearby())
        position.then(*[Gathering(self.seat, cat) for cat in cats])


class Gathering(Decision["Position"]):
    """N25: a cat is set on a free spot of the drawer's tile. With none left, it stays away."""

    rule = "N25"
    cat: int

    def moves(self, position: Position) -> list[Gather]:
        spots = position.town.spots_on(place_of(position.cats[self.seat]))
        return [Gather(self.cat, spot) for spot in position.free(spots)]

    def play(self, position: Position, move: Gather) -> None:
        position.move_cat(events.Gathered(self.cat, position.cats[self.cat], move.spot))

    def proceed(self, position: Position) -> None:
        position.record(events.NoRoom(self.cat))


FIRST_STEP: dict[str, type[Decision[Position] | Meeting]] = {
    "crow": SendingCrow,
    "mouse": SendingMouse,
    "construction": Blocking,
    "meeting": Meeting,
    "dog": PlacingDog,
}
"""N20: how each Accident begins."""
