"""The five Accidents, and which of them happens (N20, N22 to N26)."""

from __future__ import annotations

from functools import cache
from itertools import chain
from typing import TYPE_CHECKING

from tabletop.core.moves import Move
from tabletop.core.pending import Chance, Decision, Pending
from tabletop.neko import events
from tabletop.neko.board.compass import DIRECTIONS, Spot, place_of
from tabletop.neko.cards import in_order, kinds
from tabletop.neko.fights import Arriving
from tabletop.neko.moves import Accident, Block, Crow, Dog, Gather, Lose, Mouse
from tabletop.neko.streets import MOUSE_STEPS, RUN_STEPS, scared_by_dog
from tabletop.neko.travel import Running, Walking

if TYPE_CHECKING:
    from tabletop.neko.position import Position


class EndOfForage(Pending["Position"]):
    """N20: Accidents are dumped after the last draw, and one of them happens."""

    rule = "N20"
    seat: int

    def proceed(self, position: Position) -> None:
        drawn = position.aside
        if drawn:
            position.dump, position.aside = position.dump + drawn, ()
            position.then(ChoosingAccident(self.seat, kinds(in_order(drawn))))


class ChoosingAccident(Decision["Position"]):
    """N20: if two different Accidents came, the player picks the one that happens."""

    rule = "N20"
    cards: tuple[str, ...]

    def moves(self, position: Position) -> tuple[Move, ...]:
        return tuple(map(Accident, self.cards)) if len(self.cards) > 1 else ()

    def play(self, position: Position, move: Accident) -> None:
        position.record(events.AccidentHappened(self.seat, move.card))
        position.then(FIRST_STEP[move.card](self.seat))

    def proceed(self, position: Position) -> None:
        self.play(position, Accident(self.cards[0]))


class SendingCrow(Decision["Position"]):
    """N22: another player who holds cards loses one."""

    rule = "N22"

    def moves(self, position: Position) -> tuple[Move, ...]:
        return tuple(Crow(seat) for seat in position.others(self.seat) if position.hands[seat])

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
    """N23: the drawer walks another cat three steps."""

    rule = "N23"

    def moves(self, position: Position) -> tuple[Move, ...]:
        return tuple(map(Mouse, position.others(self.seat)))

    def play(self, position: Position, move: Mouse) -> None:
        cat = move.seat
        position.record(events.MouseSent(self.seat, cat))
        position.then(Walking(self.seat, cat, MOUSE_STEPS), Arriving(cat, position.cats[cat]))


class Blocking(Decision["Position"]):
    """N24: the piece goes to any free face-up spot."""

    rule = "N24"

    def moves(self, position: Position) -> tuple[Move, ...]:
        return tuple(map(_block_on, position.free(position.town.spots)))

    def play(self, position: Position, move: Block) -> None:
        position.piece = move.spot
        position.record(events.Blocked(self.seat, move.spot))

    def proceed(self, position: Position) -> None:
        position.record(events.Blocked(self.seat, None))


_block_on = cache(Block)


class Meeting(Pending["Position"]):
    """N25: clockwise from the drawer, each cat on a tile around is gathered."""

    rule = "N25"
    seat: int

    def proceed(self, position: Position) -> None:
        around = position.town.around(place_of(position.cats[self.seat]), position.game.around)
        cats = [cat for cat in position.others(self.seat) if place_of(position.cats[cat]) in around]
        if not cats:
            position.record(events.NobodyNearby())
        position.then(*(Gathering(self.seat, cat) for cat in cats))


class Gathering(Decision["Position"]):
    """N25: a cat is set on a free spot of the drawer's tile. With none left, it stays away."""

    rule = "N25"
    cat: int

    def moves(self, position: Position) -> tuple[Move, ...]:
        spots = position.town.spots_on(place_of(position.cats[self.seat]))
        return tuple(Gather(self.cat, spot) for spot in position.free(spots))

    def play(self, position: Position, move: Gather) -> None:
        position.move_cat(events.Gathered(self.cat, position.cats[self.cat], move.spot))

    def proceed(self, position: Position) -> None:
        position.record(events.NoRoom(self.cat))


class PlacingDog(Decision["Position"]):
    """N26: every cat on the dog's tile runs, the drawer's first."""

    rule = "N26"

    def moves(self, position: Position) -> tuple[Move, ...]:
        return tuple(chain.from_iterable(map(_dogs_on, position.town.spots)))

    def play(self, position: Position, move: Dog) -> None:
        scared = scared_by_dog(position.town, position.cats, self.seat, move.spot, move.came_from)
        position.record(events.DogCame(self.seat, move.spot, move.came_from, tuple(scared)))
        position.then(*(Fleeing(cat, position.cats[cat], way) for cat, way in scared.items()))


@cache
def _dogs_on(spot: Spot) -> tuple[Move, ...]:
    return tuple(Dog(spot, side) for side in DIRECTIONS)


class Fleeing(Pending["Position"]):
    """N26: a cat runs only if it is still where the dog found it."""

    rule = "N26"
    cat: int
    found_on: Spot
    heading: str

    def proceed(self, position: Position) -> None:
        if position.cats[self.cat] == self.found_on:
            run = Running(self.cat, self.heading, RUN_STEPS)
            position.then(run, Arriving(self.cat, self.found_on))


FIRST_STEP: dict[str, type[Decision[Position] | Meeting]] = {
    "crow": SendingCrow,
    "mouse": SendingMouse,
    "construction": Blocking,
    "meeting": Meeting,
    "dog": PlacingDog,
}
