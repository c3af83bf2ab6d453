"""What a tile does when it is turned up (M15, M18–M24)."""

from collections.abc import Mapping
from itertools import combinations
from typing import Any

from tabletop.core.moves import Move
from tabletop.core.seats import clockwise_from
from tabletop.core.values import FrozenDict
from tabletop.mia import events
from tabletop.mia.events import Revealed, RingDropped
from tabletop.mia.moves import Blind, Close, Expose, Pass, Rose, Swap
from tabletop.mia.parts import SCORE_TO_WIN, swapped, without
from tabletop.mia.position import Decision, Position


def reveal(position: Position, seat: int) -> None:
    """M15: the tile is turned up, and its ability happens."""
    role = position.tiles[seat]
    position.hidden = without(position.hidden, seat)
    position.record(Revealed(seat, role))
    if not ability_happens(role, position.busts, position.game.own_roles):
        return
    match role:
        case "agent":  # M18: the Meowfia win at once
            position.end(events.WonByUnmasking(position.meowfia()))
        case "newsboy":
            lose_newsboy(position, seat)
        case "guard":
            position.then(Blinding(seat))
        case "boss":
            position.then(Closing(seat))
        case "mistress":
            position.then(GivingTheRose(seat))
        case "counselor":  # M22: a second search, in the next round
            position.second_search = True
            position.record(events.SearchGranted())
        case "killer":
            position.then(Exposing(seat))
        case "bartender":
            position.then(Swapping(seat))
        case _ if role in position.game.own_roles:
            position.then(position.game.own_roles[role](seat))


def ability_happens(role: str, busts: int, own: Mapping[str, Any] = FrozenDict()) -> bool:
    """M25: after the third bust, the Killer and the Mistress are the only ones who still move.

    The Agent's and the Newsboy's abilities take no move, and the Counselor's has no next round.
    """
    if role in own and own[role].after_last_vote:
        return True
    return busts < SCORE_TO_WIN or role in ("killer", "mistress", "agent", "newsboy")


def lose_newsboy(position: Position, seat: int) -> None:
    """M18: no reconnection from now on. M2: he leaves the gang. M12: the ring goes clockwise."""
    position.can_reconnect = False
    position.gang = without(position.gang, seat)
    position.record(events.NewsboyLost(seat))
    if position.ring == seat:
        clockwise = clockwise_from(seat, position.game.players)
        position.ring = next(other for other in clockwise if other in position.gang)
        position.record(RingDropped(position.ring))


class Blinding(Decision):
    """M19: another gang member takes no part in the next round's smuggling."""

    rule, task = "M19", "blind"

    def moves(self, position: Position) -> list[Blind]:
        return [Blind(seat) for seat in position.gang if seat != self.seat]

    def play(self, position: Position, move: Blind) -> None:
        position.blinded = move.seat
        position.record(events.Blinded(self.seat, move.seat))


class Closing(Decision):
    """M20: the Boss picks a location, which leaves the game."""

    rule, task = "M20", "close"

    def moves(self, position: Position) -> list[Close]:
        return [Close(place) for place in position.locations]

    def play(self, position: Position, move: Close) -> None:
        position.locations = without(position.locations, move.location)
        position.record(events.Closed(self.seat, move.location))


class GivingTheRose(Decision):
    """M21: the Mistress alone sees a hidden player's tile. If it is the Agent, she turns."""

    rule, task = "M21", "rose"

    def moves(self, position: Position) -> list[Rose]:
        return [Rose(seat) for seat in position.hidden]

    def play(self, position: Position, move: Rose) -> None:
        position.rose = move.seat
        position.record(events.RoseGiven(self.seat, move.seat, position.tiles[move.seat]))
        if position.tiles[move.seat] == "agent":
            position.turned = self.seat


class Exposing(Decision):
    """M23: the Killer reveals a hidden player, whose ability happens in turn; or passes."""

    rule, task = "M23", "expose"

    def moves(self, position: Position) -> list[Move]:
        return [*[Expose(seat) for seat in position.hidden], Pass()]

    def play(self, position: Position, move: Expose | Pass) -> None:
        if isinstance(move, Expose):
            position.record(events.Exposed(self.seat, move.seat))
            reveal(position, move.seat)
        else:
            position.record(events.Exposed(self.seat, None))


class Swapping(Decision):
    """M24: the Bartender exchanges two hidden tiles, or passes. Either way, all then look."""

    rule, task = "M24", "swap"

    def moves(self, position: Position) -> list[Move]:
        pairs = combinations(position.hidden, 2)
        return [*[Swap(first, second) for first, second in pairs], Pass()]

    def play(self, position: Position, move: Swap | Pass) -> None:
        if isinstance(move, Swap):
            position.tiles = swapped(position.tiles, move.first, move.second)
            position.record(events.Swapped(self.seat, (move.first, move.second)))
        else:
            position.record(events.Swapped(self.seat, ()))
        for seat in position.hidden:
            position.record(events.Looked(seat, position.tiles[seat]))


def show(position: Position, seat: int, target: int) -> None:
    """Let `seat` alone see the tile of `target`, for an own rule.

    Raises ValueError for a bad seat.
    """
    seat, target = map(position.game.check_seat, (seat, target))
    position.record(events.Shown(seat, target, position.tiles[target]))
