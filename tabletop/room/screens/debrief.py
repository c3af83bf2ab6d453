"""A finished game on the ordinary table, for the teacher alone."""

import copy
from typing import Any

from tabletop.core.seating import checked_names
from tabletop.room.classroom import Classroom
from tabletop.room.screens.screen import Connection, Screen
from tabletop.table.controller import open_table


class Debrief(Screen):
    """A finished game on the ordinary table. It is a copy, so replaying it changes no phone."""

    def __init__(self, room: Classroom, connection: Connection, page: str) -> None:
        super().__init__(room, connection)
        over = {f"debrief-{n}": table for n, table in enumerate(room.tables, 1) if table.is_over}
        if page not in over or room.experiment:  # an experiment's seats may be anonymous
            self._lead_back()
            raise PermissionError("That table has no finished game to show.")
        self._match = match = copy.copy(over[page].match)
        self._numbers = {
            seat: people[0].number
            for seat, people in over[page].seats.items()
            if people and not over[page].is_shared
        }
        self._table = open_table(match, self.display, seat=None, autosave=False, coach=False)
        self._table.model.next_game = "Next game", self._lead_back

    def _lead_back(self) -> None:
        self.display.tell({"go": f"/{self.room.code}/teacher"})

    def receive(self, message: dict[str, Any]) -> None:
        if "act" in message:
            self.room.tapped()
        self._table.receive(message)
        self.display.tell({"heard": True})

    def follow(self, room: Classroom) -> None:
        is_another_class, self.room = room.code != self.room.code, room
        if is_another_class:
            self._numbers = dict.fromkeys(self._numbers, 0)  # nobody has that number
            self._lead_back()

    def refresh(self) -> None:
        """Draw the table again if a name has changed or gone. Nothing else in the room matters."""
        here = {person.number: person.name for person in self.room.people}
        seated = {seat: here[n] for seat, n in self._numbers.items() if n in here}
        names = checked_names(self._match.game, seated)
        if self._numbers and names != self._match.names:
            self._match.names = names
            # Afresh, as a notice may hold the old name.
            self._table.act(lambda: self._table.model.set_table(self._match, seat=None))

    def close(self) -> None:
        self._table.close()
