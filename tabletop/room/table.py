"""One table of a room: it collects its people's choices, and plays them in the engine's order."""

import asyncio
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from operator import eq
from types import MappingProxyType
from typing import Any

from tabletop.core import Match, Move, State, View
from tabletop.core.dice import dice
from tabletop.core.seating import checked_names
from tabletop.core.seats import Names
from tabletop.kit.lines import possible
from tabletop.room.dealing import Seats
from tabletop.room.people import Person
from tabletop.room.records import BOT, CLOCK, NOBODY, VOTE, Ballot, Maker, Played
from tabletop.room.seat_host import SeatHost, pane_for
from tabletop.room.thinking import RoomScheduler, seconds_to_wait
from tabletop.room.votes import Count, Run, winner
from tabletop.table.bot_driver import BotDriver, BotMoves, OutOfTime, Plan
from tabletop.table.notices import logger
from tabletop.table.pane import Drawn, Pause
from tabletop.table.session import checked_run

RETRY_SECONDS = 0.01
"""How soon a table looks again at a match that a cell, or the saver, is holding."""


class RoomTable:
    """A match, and the people who play it on their phones.

    Screens read `state`, which is always at the end of a beat: how many moves chance has made can
    be a secret.

    Attributes:
        is_shared: The whole class plays one seat, by vote.
        is_anonymous: The seats keep the game's own names, whoever sits in them.
        clock: The seconds for each choice, after which a bot makes it. None gives any time.
        chosen: What each person has chosen in this state. Nothing is played until all have.
        pauses_passed, done: How many pauses are over, and who is done with the next.
        last_count: The class's latest vote, or at other tables one that made the last move.
        trouble: Why the table has stopped, if a rule or a bot has failed. It tells no secret.
    """

    def __init__(
        self,
        match: Match[Any],
        seats: Seats,
        is_shared: bool,
        speed: float,
        changed: Callable[["RoomTable"], None],
    ) -> None:
        self.match, self.seats, self.is_shared, self.speed = match, seats, is_shared, speed
        self.is_paused, self.is_closed, self.trouble = False, False, ""
        self.is_anonymous = False
        self.clock: float | None = None
        self.last_count: Count | None = None
        self._makers: dict[int, Maker] = {}
        self._ballots: list[Ballot] = []
        self._changed, self._loop = changed, asyncio.get_running_loop()
        self._held = {person.number: seat for seat, people in seats.items() for person in people}
        self._scheduler = RoomScheduler()
        self._bots = BotDriver(self._scheduler, when_ready=self._look_soon)
        self._pane = pane_for(match.game, SeatHost(self))
        self._begin_beat()
        self._timer: asyncio.Handle = self._loop.call_soon(self._look)
        self._unwatch = match.watch(self._look_soon)

    def close(self) -> None:
        self.is_closed = True
        self._unwatch()
        self._timer.cancel()
        self._stop_thinking()

    def _begin_beat(self) -> None:
        """Let chance move, and forget all that was chosen or drawn for the last state."""
        self.match.roll()
        self._stop_thinking()
        self.state: State[Any] = self.match.state
        self.length, self._moves = self.match.length, self.match.history
        self._began = time.monotonic()
        self._replaced: dict[Person, Maker] = {}
        self.audience: View = self.state.view(None)
        self.chosen: dict[Person, Run] = {}
        self.pauses_passed, self.done = 0, set[Person]()
        self._is_hurried = False
        self._views: dict[tuple[int, bool], View] = {}
        self._drawn: dict[tuple[str, Names], Drawn] = {}
        self._pauses = self._pane.pauses(self.audience, self.match.names)
        self._agreeing = self._pane.agreeing_seats(self.audience)

    # Who sits where

    def open_for(self, seats: Seats, is_paused: bool) -> None:
        """Seat people at a table that was laid empty and paused, and start their time."""
        self.seats, self.is_paused, self._began = seats, is_paused, time.monotonic()
        self._held = {person.number: seat for seat, people in seats.items() for person in people}
        self._timer.cancel()
        self._timer = self._loop.call_later(RETRY_SECONDS, self._look)  # the screens come first

    def seat_of(self, person: Person) -> int | None:
        return next((seat for seat, people in self.seats.items() if person in people), None)

    def players_of(self, seats: Sequence[int]) -> list[Person]:
        people = (person for seat in seats for person in self.seats.get(seat, ()))
        return [it for it in people if not it.bot_plays and it not in self._replaced]

    def is_left_to_a_bot(self, seat: int) -> bool:
        """Is this seat empty, or its person gone for more than one choice?"""
        return all(person.bot_plays or person.is_away for person in self.seats.get(seat, ()))

    @property
    def free_seats(self) -> list[int]:
        """The seats that bots are playing, or else the one that the class shares.

        One that somebody has left comes first, in case the latecomer is that somebody under
        another name. One that is being kept for somebody comes last.
        """
        if self.is_shared:
            return [*self.seats]
        free = [seat for seat in range(self.match.game.players) if not self.players_of([seat])]
        held = {*self._held.values()}
        return sorted(free, key=lambda seat: (bool(self.seats.get(seat)), seat not in held))

    def seats_held(self, numbers: set[int]) -> set[int]:
        """Return the seats whose secrets the people with these numbers have been shown."""
        return {seat for number, seat in self._held.items() if number in numbers}

    def seats_for(self, person: Person) -> list[int]:
        """Return the seats that this person may be given, best first. Nobody gets a second."""
        if self.is_over or self.seat_of(person) is not None:
            return []
        known = self.seats_held({person.number, *person.earlier})
        return [seat for seat in self.free_seats if known <= {seat}]

    def sit(self, person: Person, seat: int | None = None) -> None:
        """Give a latecomer one of `seats_for`, or raise ValueError.

        Whoever a bot was playing that seat for is left without one.
        """
        allowed = self.free_seats if self.is_shared else self.seats_for(person)
        seat = next(iter(allowed), None) if seat is None else seat
        if seat is None or seat not in allowed:
            raise ValueError(f"{person.name} cannot be given that seat.")
        if not self.is_shared:
            for other in [*self.seats.get(seat, ())]:
                self._leave(other, seat)
        self.seats.setdefault(seat, []).append(person)
        self._held[person.number], person.bot_plays = seat, False
        bots = {other: bot for other, bot in self.match.bots.items() if other != seat}
        self.match.bots = MappingProxyType(bots)
        self.renamed(person)

    def unseat(self, person: Person) -> None:
        """Take somebody and their name away. The default bot plays a seat that is left empty."""
        if (seat := self.seat_of(person)) is not None:
            self._leave(person, seat)
            self.renamed(person)

    def _leave(self, person: Person, seat: int) -> None:
        self.seats[seat].remove(person)
        self.chosen.pop(person, None)
        self.done.discard(person)

    def renamed(self, person: Person) -> None:
        self.name_seats()
        self.poke()

    def name_seats(self) -> None:
        if not self.is_shared and not self.is_anonymous:
            names = {seat: person.name for seat, people in self.seats.items() for person in people}
            self.match.names = checked_names(self.match.game, names)
            self._pauses = self._pane.pauses(self.audience, self.match.names)

    # What is being waited for

    @property
    def is_over(self) -> bool:
        return self.state.to_move is None

    @property
    def pause(self) -> Pause | None:
        return next(iter(self._pauses[self.pauses_passed :]), None)

    @property
    def anybody_ends_pause(self) -> bool:
        """Is this a spoken step whose leader is not here? It happens all the same."""
        pause = self.pause
        if not pause or pause.is_private:
            return False
        return all(person.is_away for person in self.players_of(pause.seats))

    @property
    def asked(self) -> list[Person]:
        """The people who have a choice to make now, or a pause to end."""
        if pause := self.pause:
            return self.players_of([*self.seats] if self.anybody_ends_pause else pause.seats)
        return self.players_of(self._agreeing or self.state.choosers)

    @property
    def awaited(self) -> list[Person]:
        """Those of `asked` who have yet to answer. A vote waits for nobody who is away."""
        asked, answered = self.asked, self.done if self.pause else self.chosen
        missing = [person for person in asked if person not in answered]
        if len(missing) == len(asked):
            return missing
        if self._is_hurried or self.anybody_ends_pause:
            return []
        if self.is_shared or self.is_a_vote:
            return [person for person in missing if not person.is_away]
        return missing

    @property
    def is_a_vote(self) -> bool:
        """Do several people choose one move?"""
        return not self.pause and bool(self._agreeing or (self.is_shared and self.asked))

    @property
    def is_running(self) -> bool:
        return not (self.is_paused or self.trouble or self.is_over or self.is_closed)

    @property
    def seconds_left(self) -> float | None:
        """How long the clock still gives for the choices in hand, or None if it is not running."""
        if self.clock is None or not self.is_running or not self.awaited:
            return None
        return max(0, self._began + self.clock - time.monotonic())

    def may_choose(self, person: Person) -> bool:
        is_open = self.is_running and not self.pause
        return is_open and person not in self.chosen and person in self.asked

    def ballots(self, seat: int) -> dict[int, Run]:
        """Return the choices so far for a seat's move, by the chooser's number."""
        voters = self.players_of(self._agreeing or [seat])
        return {person.number: self.chosen[person] for person in voters if person in self.chosen}

    # What screens show

    def view(self, seat: int, choosing: bool) -> View:
        """Return what a seat knows. If it is `choosing`, the view is as if it were to move."""
        if (seat, choosing) not in self._views:
            if choosing and self._agreeing:
                view = replace(self.state.view(seat), to_move=seat, moves=possible(self.state))
            else:
                view = (self.state.with_first(seat) if choosing else self.state).view(seat)
            self._views[seat, choosing] = view
        return self._views[seat, choosing]

    def drawn_for_all(self, shape: str) -> Drawn:
        """Return the audience's view, drawn once for all the phones that are covered."""
        if (key := (shape, self.match.names)) not in self._drawn:
            self._pane.host.shape = shape
            self._pane.show(self.audience, self.match.names, False)
            self._drawn[key] = self._pane.draw()
        return self._drawn[key]

    def in_words(self, run: Run, view: View) -> str:
        """Return a choice that was made from this view, as sentences."""
        return " ".join(self._pane.move_in_words(view, move, self.match.names) for move in run)

    # What people do

    def choose(self, person: Person, view: View, moves: Sequence[Move | str]) -> None:
        """Note a choice, if `view` is still the one to choose from. Raises `IllegalMove`."""
        seat = self.seat_of(person)
        if seat is not None and self.may_choose(person) and view == self.view(seat, True):
            self.chosen[person] = self.checked(seat, moves)
            self.poke()

    def checked(self, seat: int, moves: Sequence[Move | str]) -> Run:
        """Return a seat's choice as legal moves. Raises `IllegalMove`."""
        state = self.state if self._agreeing else self.state.with_first(seat)
        return tuple(checked_run(state, moves, [state.to_move], seat))

    def take_back(self, person: Person) -> None:
        if self.awaited or not self._replaced:  # or the time is up, and a bot has the last word
            self.chosen.pop(person, None)
        self.poke()

    def finish_pause(self, person: Person) -> None:
        if self.pause and not self.is_paused and person in self.asked:
            self.done.add(person)
            self.poke()

    @property
    def can_hurry(self) -> bool:
        return bool(self.pause or (self.is_a_vote and self.chosen) or self.trouble)

    def hurry(self) -> None:
        """End a pause, count a vote or try again after a fault, without waiting for anybody."""
        if self.trouble:
            self.trouble = ""
        elif self.pause:
            self.done = set(self.asked)
        else:
            self._is_hurried = self.can_hurry
        self.poke()

    def set_clock(self, seconds: float | None) -> None:
        """Give each choice so long. If that is a change, the choices in hand get all of it."""
        if seconds != self.clock:
            self.clock, self._began = seconds, time.monotonic()
            self.poke()

    def move_for(self, people: Sequence[Person], maker: Maker) -> None:
        """Let a bot make the choice in hand for those of these people who are waited for."""
        if awaited := [person for person in self.awaited if person in people]:
            self._replaced |= dict.fromkeys(awaited, maker)
            self.poke()

    def poke(self) -> None:
        """Play whatever a change has made ready, and show the table."""
        self._go_on()
        self._changed(self)

    # Playing

    def stop(self, error: Exception) -> None:
        """Stop until the teacher tries again. The error is logged, as it could tell a secret."""
        logger.error("A table of the room has stopped.", exc_info=error)
        if isinstance(error, OutOfTime):
            self.trouble = "A bot took too long, and was stopped."
        else:
            self.trouble = f"A rule or a bot raised {type(error).__name__}."

    def _look(self) -> None:
        """Follow a cell's move or a bot's. Screens hear nothing unless the table has moved."""
        before = self.state, self.pauses_passed, self.trouble
        self._go_on()
        if before != (self.state, self.pauses_passed, self.trouble):
            self._changed(self)

    def _go_on(self) -> None:
        """Take every step that is ready, and set the timer."""
        if self.is_closed:
            return
        self._timer.cancel()
        if not self.match.lock.acquire(blocking=False):
            self._timer = self._loop.call_later(RETRY_SECONDS, self._look)
            return
        try:
            self._play_what_is_ready()
        except Exception as error:
            self._stop_thinking()
            self.stop(error)
        finally:
            self.match.lock.release()
        if waits := [wait for person in self.asked if (wait := person.seconds_until_away)]:
            self._timer = self._loop.call_later(min(waits), self.poke)
        if (left := self.seconds_left) is not None and left < min(waits, default=left + 1):
            self._timer.cancel()
            self._timer = self._loop.call_later(left, self.move_for, self.awaited, CLOCK)

    def _play_what_is_ready(self) -> None:
        if self.match.state is not self.state:  # a cell has moved
            self.last_count = None
            self._forget_what_was_undone()
            self._begin_beat()
        while self.is_running and not self.awaited:
            if self.pause:
                self.pauses_passed, self.done = self.pauses_passed + 1, set()
                continue
            # With no person to wait for, bots cast their ballots one by one, to be watched.
            seats = self.state.choosers if self.asked or self._replaced else self.state.choosers[:1]
            counts = {
                seat: self._count(self.length, seat, ballots)
                for seat in seats
                if (ballots := self.ballots(seat))
            }
            plan = {seat: counts[seat].played if seat in counts else None for seat in seats}
            if (bot_moves := self._bot_moves(plan)) is None:
                return
            if self.is_a_vote:
                [self.last_count] = counts.values()
            elif not self.is_shared:
                self.last_count = None
            self._play(plan, bot_moves)
        self._stop_thinking()

    def _count(self, length: int, seat: int, ballots: Mapping[int, Run]) -> Count:
        played = winner(ballots, dice(self.match.seed, -length))
        return Count(self.match.state_at(length).with_first(seat), length, seat, ballots, played)

    def _play(self, plan: Plan, bot_moves: BotMoves) -> None:
        for seat, run in plan.items():
            if self.match.state.to_move != seat:  # an own rule has come between
                break
            length, maker = self.match.length, self._maker(seat, run)
            if run is None:
                self.match.apply(*bot_moves[seat])
            for move in run or ():
                self.match.apply(move)
            self._makers |= dict.fromkeys(range(length, self.match.length), maker)
            if maker == VOTE:
                self._ballots += _cast(length, self.ballots(seat))
        self._begin_beat()

    def _maker(self, seat: int, run: Run | None) -> Maker:
        if run is None:
            return next((self._replaced.get(it, BOT) for it in self.seats.get(seat, ())), BOT)
        return VOTE if self.is_a_vote else next(iter(self.ballots(seat)))

    def _forget_what_was_undone(self) -> None:
        same = len([*takewhile(bool, map(eq, self._moves, self.match.history))])
        self._makers = {index: maker for index, maker in self._makers.items() if index < same}
        self._ballots = [ballot for ballot in self._ballots if ballot[0] < same]

    def _bot_moves(self, plan: Plan) -> BotMoves | None:
        """Return the bots' part of a plan, or None while they think. Raises what a bot raised."""
        if None not in plan.values():
            return {}
        thought = self._bots.start(self.match, plan)
        if seconds := seconds_to_wait(thought, self.speed):
            self._scheduler.call_in(seconds, self._look)
            return None
        return thought.moves()

    def _look_soon(self) -> None:
        """Call `_look` on the room's own thread, from any other."""
        with suppress(RuntimeError):  # the room has closed
            self._loop.call_soon_threadsafe(self._look)

    def _stop_thinking(self) -> None:
        if self._bots.thought:
            self._bots.stop()
            self._scheduler.call_in(None, self._look)

    # For the record, and through a restart

    def as_played(self) -> Played:
        """Return the game as it stands, and who made each move, as plain data."""
        seats = range(self.match.game.players)
        sitting = [[] if self.is_shared else self.seats.get(seat, []) for seat in seats]
        chosen = {person.number: run for person, run in self.chosen.items()}
        is_open_vote = bool(chosen) and self.is_a_vote
        sealed = {} if is_open_vote else {self._held[n]: run for n, run in chosen.items()}
        return Played(
            tuple(people[0].number if people else None for people in sitting),
            tuple(sys.intern(str(move)) for move in self._moves),
            tuple(self._makers.get(index, NOBODY) for index in range(self.length)),
            self.state.payoffs if self.is_over else None,
            tuple((seat, str(run[0])) for seat, run in sorted(sealed.items()) if run),
            (*self._ballots, *(_cast(self.length, chosen) if is_open_vote else ())),
        )

    def to_saved(self) -> dict[str, Any]:
        """Return what the table knows beyond its match and its seats, as JSON."""
        count = self.last_count
        return {
            "length": self.length,
            "pauses_passed": self.pauses_passed,
            "done": sorted(person.number for person in self.done),
            "chosen": {str(each.number): [*map(str, run)] for each, run in self.chosen.items()},
            "held": {str(number): seat for number, seat in self._held.items()},
            "makers": {str(index): maker for index, maker in self._makers.items()},
            "ballots": [*self._ballots],
            "count": count
            and {
                "length": count.length,
                "seat": count.seat,
                "ballots": {str(n): [*map(str, run)] for n, run in count.ballots.items()},
            },
        }

    def restore(self, saved: Mapping[str, Any]) -> None:
        """Go on from `to_saved`. Raises ValueError, LookupError or TypeError if it is damaged."""
        self.name_seats()
        self._held |= {int(number): seat for number, seat in saved.get("held", {}).items()}
        self._makers = {int(index): maker for index, maker in saved.get("makers", {}).items()}
        self._ballots = [(at, number, tuple(run)) for at, number, run in saved.get("ballots", ())]
        if saved["length"] != self.length:  # the game was saved a move later than the room
            return
        people = {person.number: person for each in self.seats.values() for person in each}
        self.pauses_passed, self.done = saved["pauses_passed"], {people[n] for n in saved["done"]}
        for number, run in saved["chosen"].items():
            person = people[int(number)]
            self.chosen[person] = self.checked(self._held[person.number], run)
        if count := saved.get("count"):
            length, seat = count["length"], count["seat"]
            state = self.match.state_at(length).with_first(seat)
            ballots = {
                int(number): tuple(checked_run(state, run, [seat], seat))
                for number, run in count["ballots"].items()
            }
            self.last_count = self._count(length, seat, ballots)


def _cast(index: int, runs: Mapping[int, Run]) -> list[Ballot]:
    return [(index, number, tuple(map(str, run))) for number, run in runs.items()]
