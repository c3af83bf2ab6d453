"""What a seat remembers, worked out only from the events that it saw, so that nothing can leak."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from tabletop.core.events import Event, Log
from tabletop.core.seats import replaced
from tabletop.mia import events
from tabletop.mia.events import Looked, Noticed, RoseGiven, Shown, Swapped, Tallied
from tabletop.mia.moves import Pose
from tabletop.mia.parts import POLICEMAN, swapped

E = TypeVar("E", bound=Event)


class Secrets(NamedTuple):
    """What a seat has been shown of the tiles and the codes. The View explains each field."""

    tiles: tuple[str | None, ...]
    last_seen: tuple[str | None, ...]
    face_up: tuple[int, ...] = (POLICEMAN,)
    codes: tuple[tuple[str, str], ...] = ()
    codes_are_current: bool = True
    contact: int | None = None
    turned: int | None = None

    def seeing(self, seat: int | None, role: str | None) -> Secrets:
        if seat is None or role is None:
            return self
        tiles, last_seen = replaced(self.tiles, seat, role), replaced(self.last_seen, seat, role)
        return self._replace(tiles=tiles, last_seen=last_seen)


def secrets(log: Log, players: int) -> Secrets:
    tiles = ("policeman", *[None] * (players - 1))
    return log.resume(("secrets", players), _catch_up, Secrets(tiles, tiles))


_TEACHING = {events.Dealt, events.Revealed, events.Connected, events.Coded}
_TEACHING |= {events.Staged, Looked, RoseGiven, Shown, Swapped}


def _catch_up(known: Secrets, news: list[Event]) -> Secrets:
    for event in news:
        if type(event) in _TEACHING:
            known = _learn(known, event)
    return known


def _learn(known: Secrets, event: Event) -> Secrets:
    match event:
        case events.Staged(setup):
            for seat, role in setup.given.items():
                known = known.seeing(seat, role)
            return known._replace(face_up=(*known.face_up, *setup.shown))
        case events.Dealt(seat, role) | Looked(seat, role) | Shown(_, seat, role):
            return known.seeing(seat, role)
        case events.Revealed(seat, role):
            return known.seeing(seat, role)._replace(face_up=(*known.face_up, seat))
        case events.Connected(None, _):
            return known._replace(codes_are_current=not known.codes, contact=None)
        case events.Connected(agent, newsboy):
            known = known.seeing(agent, "agent").seeing(newsboy, "newsboy")
            return known._replace(codes=(), codes_are_current=True, contact=agent)
        case events.Coded(location, str(gesture)):
            return known._replace(codes=(*known.codes, (location, gesture)))
        case RoseGiven(mistress, target, seen):
            known = known.seeing(target, seen)
            return known._replace(turned=mistress) if known.tiles[target] == "agent" else known
        case Swapped(_, None):  # any hidden tile may have moved
            tiles = [role if at in known.face_up else None for at, role in enumerate(known.tiles)]
            return known._replace(tiles=tuple(tiles))
        case Swapped(_, (first, second)):
            return known._replace(
                tiles=swapped(known.tiles, first, second),
                last_seen=swapped(known.last_seen, first, second),
            )
    return known


@dataclass(frozen=True)
class Round:
    """One round as a seat saw it, from the smuggling to the restriction."""

    number: int
    events: tuple[Event, ...] = ()

    def _all(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if type(event) is kind]

    @property
    def proposals(self) -> dict[int, str | None]:
        """The place that each seat has proposed so far. It is None unless this seat took part."""
        return {event.seat: event.location for event in self._all(events.Proposed)}

    @property
    def stashed(self) -> bool:
        """Whether the contraband has been hidden yet."""
        return bool(self._all(events.Stashed))

    @property
    def contraband(self) -> str | None:
        """The contraband's location, if this seat helped to hide it or the search is over."""
        telling = events.Stashed, events.Busted, events.Smuggled
        places = [event.location for event in self.events if isinstance(event, telling)]
        return places[-1] if places else None

    @property
    def direction(self) -> str | None:
        """The way that the questioning goes round, or None before it starts."""
        return next((event.direction for event in self._all(events.Asked)), None)

    @property
    def answers(self) -> dict[int, str]:
        """The location that each seat named, in the order in which they answered."""
        return {event.seat: event.location for event in self._all(events.Answered)}

    @property
    def poses(self) -> dict[int, Pose | None]:
        """The pose of each seat that has posed. It is None for all but this seat's own."""
        return {
            event.seat: Pose(event.gesture, event.manner) if event.gesture else None
            for event in self._all(events.Posed)
        }

    @property
    def fidgets(self) -> dict[int, str]:
        """This seat's own fidget, by seat: a gesture, or "none". It sees nobody else's."""
        return {event.seat: event.gesture for event in self._all(events.Fidgeted)}

    @property
    def noticed(self) -> dict[int, Noticed]:
        """The gestures that this seat noticed, by who made them. The others seemed still."""
        return {event.seat: event for event in self._all(Noticed)}

    @property
    def searched(self) -> dict[str, bool]:
        """The locations that were opened, and whether the contraband was there."""
        return {event.location: event.found for event in self._all(events.Searched)}

    @property
    def outcome(self) -> str | None:
        """How the search ended, "bust" or "smuggled", or None before that."""
        if self._all(events.Busted):
            return "bust"
        return "smuggled" if self._all(events.Smuggled) else None

    @property
    def ballots(self) -> dict[int, int | None]:
        """The vote of each seat that has voted in the open ballot.

        It is None for all but this seat.
        """
        cast: dict[int, int | None] = {}
        for event in self.events:
            if isinstance(event, events.Voted):
                cast[event.seat] = event.target
            elif isinstance(event, Tallied):
                cast = {}
        return cast

    @property
    def tallies(self) -> tuple[Tallied, ...]:
        """The ballots that have been counted: the vote, then its run-offs."""
        return tuple(self._all(Tallied))

    @property
    def revealed(self) -> dict[int, str]:
        """The tiles turned up in this round, in order."""
        return {event.seat: event.role for event in self._all(events.Revealed)}


def rounds(log: Log) -> tuple[Round, ...]:
    return log.resume("rounds", _into_rounds, ())


def _into_rounds(before: tuple[Round, ...], news: list[Event]) -> tuple[Round, ...]:
    """Put each new event in its round. Those of the deal belong to none.

    The rounds before a staged position are empty.
    """
    over = list(before[:-1])
    number, happened = len(before), list(before[-1].events if before else ())
    for event in news:
        if type(event) is events.RoundBegan:
            over += [Round(number, tuple(happened))] if number else []
            over += map(Round, range(number + 1, event.number))
            number, happened = event.number, []
        else:
            happened.append(event)
    return (*over, Round(number, tuple(happened))) if number else ()
