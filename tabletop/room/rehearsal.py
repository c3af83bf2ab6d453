"""Pretend students, who join, play and guess by themselves, so that a teacher can rehearse."""

import asyncio
import random
from collections.abc import Callable, Coroutine, Hashable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any, TypeAlias

from tabletop.core import Match, View
from tabletop.core.bots import ask
from tabletop.room import limits
from tabletop.room.classroom import Classroom, NameTaken
from tabletop.room.people import Person
from tabletop.room.poll import Poll
from tabletop.room.table import RoomTable
from tabletop.room.thinking import wait_for_moves
from tabletop.table.bot_driver import BotMoves, Limited, Thought, answer_in_time

SECONDS_TO_TAP = 0.8, 2.4
"""A pretend student takes between these, by a lot that knows nothing of their role."""
SECONDS_TO_SPEAK = 5
"""How long they leave a spoken step on show."""

Job: TypeAlias = Callable[[], Coroutine[Any, Any, None]]


def rehearse(room: Classroom, students: int) -> None:
    """Add or remove pretend students until there are so many.

    Raises ValueError, and changes nothing, if they would not fit.
    """
    places = limits.MAX_PEOPLE - sum(not person.is_pretend for person in room.people)
    if type(students) is not int or not 0 <= students <= places:
        raise ValueError(f"There is room for 0 to {places} pretend students, not {students!r}.")
    for person in _pretend(room)[students:]:
        room.remove(person)
    numbers = count(1)
    while len(_pretend(room)) < students:
        with suppress(NameTaken):
            room.join(f"Pretend {next(numbers)}", is_pretend=True)
    play_for_pretend(room)


def play_for_pretend(room: Classroom) -> None:
    """Let the pretend students play and guess from now on, as after a restart."""
    if not any(isinstance(watcher, _Rehearsal) for watcher in room.watchers):
        room.watchers.append(_Rehearsal(room))
    room.changed()


def end_rehearsal(room: Classroom) -> None:
    """Remove every pretend student, and the tables too if nobody else sits at them."""
    pretend, students = _pretend(room), [each for each in room.people if not each.is_pretend]
    if pretend and not any(room.experiment or room.table_of(each) for each in students):
        room.clear_tables()
    for person in pretend:
        room.remove(person)


def _pretend(room: Classroom) -> list[Person]:
    return [person for person in room.people if person.is_pretend]


class _Rehearsal:
    """A watcher of the room. It keeps one task for each thing that a pretend student has to do."""

    def __init__(self, room: Classroom) -> None:
        self._room, self._loop = room, asyncio.get_running_loop()
        self._tasks: dict[Hashable, asyncio.Task[None]] = {}
        self._is_due = False

    def __call__(self, _: object) -> None:
        if not self._is_due:
            self._is_due = True
            self._loop.call_later(0.001, self._assign)  # the real phones are drawn first

    def _assign(self) -> None:
        self._is_due = False
        jobs = dict(self._jobs()) if self in self._room.watchers else {}
        for key, task in [*self._tasks.items()]:
            if key not in jobs or task.done():
                self._tasks.pop(key).cancel()
        for key, job in jobs.items():
            if key not in self._tasks:
                self._tasks[key] = self._loop.create_task(job())

    def _jobs(self) -> Iterator[tuple[Hashable, Job]]:
        poll = self._room.poll
        if poll and poll.stage == "guessing":
            for person in _pretend(self._room):
                if person.number not in poll.guesses:
                    yield (person, poll), partial(self._guess, person, poll)
        for table in self._room.tables:
            for person in table.awaited if table.is_running else ():
                if person.is_pretend:
                    moment = person, table, table.length, table.pauses_passed
                    yield moment, partial(_end_pause if table.pause else _move, person, table)

    async def _guess(self, person: Person, poll: Poll) -> None:
        """Guess at random for a pretend student, who does not know the answer."""
        rng = random.Random(f"{poll.question} {person.number}")
        await asyncio.sleep(rng.uniform(*SECONDS_TO_TAP) / self._room.speed)
        self._room.guess(person, poll, rng.randrange(len(poll.choices)))


async def _end_pause(person: Person, table: RoomTable) -> None:
    pause = table.pause
    seconds = max(SECONDS_TO_TAP) if pause and pause.is_private else SECONDS_TO_SPEAK
    await asyncio.sleep(seconds / table.speed)
    if table.pause == pause:
        table.finish_pause(person)


class _Choice(Thought):
    """What the default bot would choose from a pretend student's view."""

    def __init__(
        self, match: Match[Any], seat: int, view: View, rng: random.Random, pause: float
    ) -> None:
        super().__init__(match, {seat: None})
        self.pause = pause
        self._seat, self._view, self._rng = seat, view, rng

    def _work_out(self, limited: Limited) -> BotMoves:
        bot, seat = self._view.game.default_bot, self._seat
        return {seat: answer_in_time(bot, seat, partial(ask, bot, self._view, self._rng), limited)}


async def _move(person: Person, table: RoomTable) -> None:
    seat, match = table.seat_of(person), table.match
    if seat is None or not table.may_choose(person):
        return
    rng = random.Random(f"{match.seed} {table.length} {person.number}")
    state, half = table.state, rng.uniform(*SECONDS_TO_TAP) / 2
    await asyncio.sleep(half / table.speed)  # or a whole class would start to think at once
    if table.state is not state:
        return
    view = table.view(seat, True)
    try:
        moves = await wait_for_moves(_Choice(match, seat, view, rng, half), table.speed)
        table.choose(person, view, moves[seat][:1])
    except Exception as error:
        table.stop(error)
    table.poke()
