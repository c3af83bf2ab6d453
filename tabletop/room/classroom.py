"""All that a room holds, and all that can be done to it. It is used on the room's thread alone."""

import random
import secrets
from collections.abc import Callable
from typing import Any, Literal, TypeAlias

from tabletop.core import Match
from tabletop.core.seating import as_read
from tabletop.room import dealing
from tabletop.room.limits import MOST_PEOPLE
from tabletop.room.people import Person, is_same_secret, new_token, tidied_name
from tabletop.room.poll import Poll
from tabletop.room.table import RoomTable

CODE_LETTERS, CODE_LENGTH = "BCDFGHJKMNPQRSTVWXZ", 5  # no vowels, so that it spells no word

Change: TypeAlias = RoomTable | Literal["overview", "everything"]
"""What has changed: one table, only what the teacher and the projector show, or more."""


class NameTaken(ValueError):
    def __init__(self, person: Person) -> None:
        super().__init__(f"Somebody here is called {person.name}. Add an initial.")
        self.person = person


class Classroom:
    """The people, their tables and the teacher's questions.

    Attributes:
        deals: How many times the class has been dealt.
        polls: The question on show, and then those that wait.
        projected: The index of the table on the projector, or None for all.
        returning: The new tokens of phones that ask for somebody's seat, until the teacher answers.
        watchers: Each is called after a change.
        unsaved: Why the last save failed, if it did.
    """

    def __init__(self, start: dealing.Start, seed: int | None, speed: float) -> None:
        self.start, self.game = start, dealing.game_of(start)
        self._seed, self._speed = seed, speed
        self.code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        self.teacher_token = new_token()
        self.addresses: list[str] = []
        self.people: list[Person] = []
        self.tables: list[RoomTable] = []
        self.polls: list[Poll] = []
        self.returning: dict[str, Person] = {}
        self.joined = self.deals = 0
        self.is_locked = self.is_paused = False
        self.projected: int | None = None
        self.unsaved = ""
        self.watchers: list[Callable[[Change], None]] = []

    def changed(self, what: Change = "everything") -> None:
        for watcher in self.watchers:
            watcher(what)

    # People

    def join(self, typed: str, is_pretend: bool = False) -> Person:
        """Raises ValueError, in words for the student."""
        name = self._free_name(typed)
        if self.is_locked and not is_pretend:
            raise ValueError("The door is locked. Ask your teacher to open it.")
        if len(self.people) >= MOST_PEOPLE:
            raise ValueError(f"The room is full: it holds {MOST_PEOPLE} people.")
        self.joined += 1
        self.people.append(person := Person(self.joined, name, is_pretend=is_pretend))
        if self.tables and self.tables[0].is_shared:
            self.tables[0].sit(person)
        self.changed("overview")
        return person

    def _free_name(self, typed: str, besides: Person | None = None) -> str:
        name = tidied_name(typed)
        for person in self.people:
            if person is not besides and as_read(person.name) == as_read(name):
                raise NameTaken(person)
        return name

    def holder_of(self, token: object) -> Person | None:
        return next((each for each in self.people if is_same_secret(token, each.token)), None)

    def table_of(self, person: Person) -> RoomTable | None:
        return next((table for table in self.tables if table.seat_of(person) is not None), None)

    def rename(self, person: Person, typed: str) -> None:
        person.name = self._free_name(typed, besides=person)
        if table := self.table_of(person):
            table.renamed(person)
        self.changed()

    def remove(self, person: Person) -> None:
        self.people = [other for other in self.people if other is not person]
        self.returning = {new: who for new, who in self.returning.items() if who is not person}
        if table := self.table_of(person):
            table.unseat(person)
        self.changed()

    def let_bot_play(self, person: Person, plays: bool) -> None:
        person.bot_plays = plays
        if table := self.table_of(person):
            table.poke()
        self.changed()

    def answer_return(self, token: str, is_let_in: bool) -> None:
        """The old phone's token stops working."""
        if (person := self.returning.pop(token, None)) and is_let_in:
            person.token = token
            self.let_bot_play(person, False)
        self.changed()

    # Games

    def deal(self, together: bool = False, seat: int = 0) -> None:
        """Raises ValueError, and leaves the tables as they are, if the class does not fit."""
        seed = None if self._seed is None else f"{self._seed} {self.deals}"
        rng = random.SystemRandom() if seed is None else random.Random(seed)
        if together:
            seat = self.game.check_seat(seat)
            dealt = [dealing.deal_together(self.start, self.people, seat, rng)]
        else:
            dealt = dealing.deal(self.start, self.people, rng)
        self.clear_tables()
        self.deals += 1
        for person in self.people:
            person.bot_plays &= not person.phones
        for match, seats in dealt:
            self.add_table(match, seats, together)
        self.changed()

    def add_table(self, match: Match[Any], seats: dealing.Seats, is_shared: bool) -> RoomTable:
        self.tables.append(table := RoomTable(match, seats, is_shared, self._speed, self.changed))
        table.is_paused = self.is_paused
        return table

    def clear_tables(self) -> None:
        for table in self.tables:
            table.close()
        self.tables, self.projected, self.is_paused = [], None, False
        self.changed()

    def pause(self, is_paused: bool) -> None:
        self.is_paused = is_paused
        for table in self.tables:
            table.is_paused = is_paused
            table.poke()
        self.changed()

    # Questions

    @property
    def poll(self) -> Poll | None:
        return self.polls[0] if self.polls else None

    def ask(self, poll: Poll) -> None:
        """It waits while the class is guessing at another. A cell that is run again asks once."""
        if self.poll and self.poll.stage == "answer":
            del self.polls[0]
        if not any((it.question, it.choices) == (poll.question, poll.choices) for it in self.polls):
            self.polls.append(poll)
        self.changed()

    def guess(self, person: Person, poll: Poll, choice: int) -> None:
        if poll is self.poll and poll.stage == "guessing":
            poll.guesses[person.number] = choice
            self.changed("overview")
