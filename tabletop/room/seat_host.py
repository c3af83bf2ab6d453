"""The `Host` that a pane has in a room. It can make one person's choices, and nothing else."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from tabletop import games
from tabletop.core import Game, IllegalMove, Move, View
from tabletop.room.people import Person
from tabletop.table import notices
from tabletop.table.pane import Pane

if TYPE_CHECKING:
    from tabletop.room.table import RoomTable


class SeatHost:
    """What a phone's pane may do: make its person's choices, and with no person nothing."""

    def __init__(self, table: RoomTable, person: Person | None = None) -> None:
        self._table, self._person = table, person
        self.shape = "phone"
        self.refusal: notices.Notice | None = None

    @property
    def bot_seats(self) -> Sequence[int]:
        return tuple(self._table.match.bots)

    @property
    def audience(self) -> View:
        return self._table.audience

    def play(self, view: View, *moves: Move | str) -> None:
        try:
            if self._person:
                self._table.choose(self._person, view, moves)
        except IllegalMove as error:
            self.refusal = notices.illegal(error)

    def refuse(self, reason: str, rule: str) -> None:
        self.refusal = notices.refused(reason, rule)

    def hand_to(self, seat: int | None) -> None:
        """Do nothing, since a phone is never passed round."""

    def open_moves(self) -> tuple[Move, ...]:
        return ()


def pane_for(game: Game[Any], host: SeatHost) -> Pane[Any]:
    pane: Pane[Any] = games.part(game, "pane")(game, host)
    pane.moderates = False
    return pane
