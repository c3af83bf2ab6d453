"""An experiment under way: it deals round after round, and keeps each one as plain data."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING

from tabletop import kit
from tabletop.core import CHANCE, Match, State
from tabletop.core.seats import counted, listing
from tabletop.files import SaveError, to_text
from tabletop.kit.walking import GameTooLarge, walk
from tabletop.room import dealing, limits
from tabletop.room.matching import Matching
from tabletop.room.people import Person
from tabletop.room.records import BOT, MATCHINGS, ROLES, Deal, Settings
from tabletop.room.table import RoomTable

if TYPE_CHECKING:
    from tabletop.room.classroom import Classroom

_STATES_TRIED = 3_000
_SECONDS_TO_SETTLE = 0.3  # until every phone has been sent a new round


def check_settings(settings: Settings) -> None:
    """Raise ValueError, with the reason, if no experiment can be run like this."""
    rounds, matching, roles, names, clock = settings
    if type(rounds) is not int or not 1 <= rounds <= limits.MAX_ROUNDS:
        raise ValueError(f"An experiment has 1 to {limits.MAX_ROUNDS} rounds, not {rounds!r}.")
    for name, value, allowed in ("matching", matching, MATCHINGS), ("roles", roles, ROLES):
        if value not in allowed:
            raise ValueError(f"{name} is {listing(map(repr, allowed), 'or')}, not {value!r}.")
    if not isinstance(names, bool):
        raise ValueError(f"names is True or False, not {names!r}.")
    least, most = limits.CLOCK_SECONDS
    if clock is not None and not (type(clock) in (int, float) and least <= clock <= most):
        raise ValueError(f"A clock gives {least} to {most} seconds for a choice, not {clock!r}.")


def check_class(start: dealing.Start, people: int) -> None:
    """Raise ValueError if so many people do not fill a table."""
    game = dealing.game_of(start)
    if people < game.players:
        raise ValueError(
            f"{game.title} needs {game.players} at a table, and there "
            f"{'is' if people == 1 else 'are'} {people} here. Pretend students can fill in."
        )


def check_game(start: dealing.Start) -> None:
    """Raise ValueError if this game cannot be played, or kept, round after round."""
    game = dealing.game_of(start)
    if not isinstance(game, kit.Game):
        raise ValueError(
            f"{game.title} is too long for an experiment, which takes a game written with the "
            'kit, such as "dilemma". Deal it instead: its decisions are kept too.'
        )
    has_choice = False
    try:
        for line in walk(game, _STATES_TRIED):
            has_choice |= line.state.to_move not in (None, CHANCE)
    except GameTooLarge:  # what was tried is sound
        has_choice = True
    if not has_choice or (isinstance(start, State) and start.to_move is None):
        raise ValueError(f"Nobody has a choice to make in {game.title}, as it is given.")
    try:
        to_text(Match(start, 0, wait=True))
    except SaveError as error:
        raise ValueError(f"A restart would lose this game's rounds. {error}") from error


class Experiment:
    """The class's present experiment. Only the round in play has tables, which are the room's.

    Attributes:
        deal: Its settings, and the rounds that are behind it.
        expected: Who was here when the latest round was dealt.
        sitting_out: Those of them who have no seat in it.
    """

    def __init__(self, room: Classroom, deal: Deal, matching: Matching) -> None:
        assert deal.start is not None
        self._room, self.deal, self.start, self.matching = room, deal, deal.start, matching
        self.is_over = False
        self.expected: list[Person] = []
        self.sitting_out: list[Person] = []
        self._loop = asyncio.get_running_loop()
        self._is_due = False
        self._laid: dict[int, list[RoomTable]] = {}
        for each in deal.rounds:
            matching.note([table.people for table in each.tables])

    @property
    def settings(self) -> Settings:
        assert self.deal.settings
        return self.deal.settings

    @property
    def round(self) -> int:
        """The number of the round in play, or about to be. Once it is over, of the last."""
        return len(self.deal.rounds) + (not self.is_over)

    @property
    def awaited(self) -> list[Person]:
        """Whose choices the round waits for, in an order that tells nothing of the tables."""
        people = (person for table in self._room.tables for person in table.awaited)
        return sorted(people, key=lambda person: person.number)

    @property
    def is_deserted(self) -> bool:
        """Have most phones dropped? Then it is the network, so no clock or bot moves for them."""
        return 2 * sum(person.is_here for person in self.expected) < len(self.expected)

    @property
    def left_undone(self) -> str:
        """What ending now would leave unfinished, in words. It is empty once all is over."""
        if self.is_over:
            return ""
        games, later = len(self._room.unfinished), self.settings.rounds - self.round
        parts = [f"{counted(games, 'unfinished game')} in round {self.round}"] if games else []
        if later := later + (not self._room.tables):
            parts.append(f"{counted(later, 'round')} unplayed")
        return listing(parts) if parts else ""

    # What the teacher does

    def _change(self, settings: Settings) -> None:
        check_settings(settings)
        self.deal.settings = settings
        self._room.changed()

    def set_clock(self, seconds: float | None) -> None:
        """Give each choice so long from now on, or with None any time. Raises ValueError."""
        self._change(self.settings._replace(clock=seconds))

    def add_rounds(self, more: int) -> None:
        """Play more rounds, even after the end. Raises ValueError."""
        if type(more) is not int or more < 1:
            raise ValueError(f"Add a whole number of rounds, from 1 up, not {more!r}.")
        rounds = self.round if self.is_over else self.settings.rounds
        self._change(self.settings._replace(rounds=rounds + more))
        self.is_over = False

    def end_after_this_round(self) -> None:
        self._change(self.settings._replace(rounds=self.round))

    def end(self) -> None:
        """End now. The round in play is kept as it stands."""
        self._keep_round()
        self.is_over, self._room.is_paused = True, False
        self._room.changed()

    def move_for(self, people: list[Person]) -> None:
        """Let a bot make the one choice that each of these people is waited for."""
        for person in people:
            if table := self._room.table_of(person):
                table.move_for([person], BOT)

    # From round to round

    def notice(self) -> None:
        """Look again, before any screen is drawn, at what a change has made ready."""
        if not self._is_due:
            self._is_due = True
            self._loop.call_soon(self._look)

    def _look(self) -> None:
        room, self._is_due = self._room, False
        if self.is_over or room.is_closed or room.experiment is not self:
            return
        members = set(room.people)
        self.expected = [person for person in self.expected if person in members]
        if room.tables and all(table.is_over for table in room.tables):
            self._keep_round()
            room.changed()
        if len(self.deal.rounds) >= self.settings.rounds:
            self.end()
        elif not room.tables and not room.is_paused:
            self.deal_round([person for person in room.people if self._plays_on(person)])
        is_held = room.is_paused or room.poll or self.is_deserted
        for table in room.tables:
            table.set_clock(None if is_held else self.settings.clock)
        if not is_held and (away := [person for person in room.away if person.is_away]):
            self.move_for([*set(away).intersection(self.awaited)])

    def _plays_on(self, person: Person) -> bool:
        has_just_dropped = not person.is_away and person in self.expected
        return not person.bot_plays and (person.is_here or has_just_dropped)

    def _keep_round(self) -> None:
        self._room.put_tables_away()
        self.sitting_out = []

    def deal_round(self, people: list[Person]) -> None:
        """Deal the next round to these people, unless they are too few."""
        room, rng = self._room, self._room.dice(self.deal.number, self.round)
        by_number = {person.number: person for person in room.people}
        gone = self.matching.roles.keys() - by_number.keys()
        if not (groups := self.matching.groups([it.number for it in people], gone, rng)):
            return
        self.matching.note(groups)
        for group, table in zip(groups, self._lay_tables(self.round, len(groups)), strict=True):
            seats = {seat: [by_number[n]] for seat, n in enumerate(group) if n is not None}
            self.seat(table, seats)
        self._laid.clear()
        self._loop.call_later(_SECONDS_TO_SETTLE, self._lay_next_tables)
        seated = {number for group in groups for number in group}
        self.expected = people
        self.sitting_out = [person for person in people if person.number not in seated]
        room.changed()

    def _lay_tables(self, number: int, count: int) -> list[RoomTable]:
        """Return so many empty tables for this round. Most are laid while the last is played."""
        tables = self._laid.setdefault(number, [])
        for index in range(len(tables), count):
            seed = self._room.dice(self.deal.number, number, index).getrandbits(96)
            tables.append(self.empty_table(Match(self.start, seed, wait=True)))
        return tables[:count]

    def _lay_next_tables(self) -> None:
        if self._room.experiment is self and not self.is_over and not self._room.is_closed:
            self._lay_tables(self.round + 1, len(self._room.tables))

    def empty_table(self, match: Match[kit.View]) -> RoomTable:
        table = RoomTable(match, {}, False, self._room.speed, self._room.changed)
        table.is_anonymous, table.is_paused = not self.settings.names, True
        return table

    def seat(self, table: RoomTable, seats: dealing.Seats) -> None:
        """Put an `empty_table` in play."""
        table.clock = self.settings.clock
        table.open_for(seats, self._room.is_paused)
        table.name_seats()
        self._room.put_table_out(table)
