"""Everything on the table, and the two kinds of step that the rules are made of."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, cast

from tabletop.core import pending
from tabletop.core.events import Log
from tabletop.core.moves import Move
from tabletop.mia.ability_events import Won
from tabletop.mia.parts import LAW_ROLES, LOCATIONS
from tabletop.mia.view import View

if TYPE_CHECKING:
    from tabletop.mia.game import Game


class Position(pending.Position):
    game: Game

    # Everybody knows these. The View says what each means.
    hidden: tuple[int, ...]
    gang: tuple[int, ...]
    locations: tuple[str, ...] = LOCATIONS
    round: int = 0
    busts: int = 0
    smuggled: int = 0
    ring: int | None = None
    rose: int | None = None
    blinded: int | None = None
    restricted: tuple[str, ...] = ()
    second_search: bool = False
    can_reconnect: bool = True
    asked_last: int = 0

    # These are secret. A view never copies them: it works out what it knows from its own events.
    tiles: tuple[str, ...] = ("policeman",)
    turned: int | None = None
    codes: tuple[str, ...] = ()
    proposals: tuple[str, ...] = ()
    contraband: str = ""
    ballots: tuple[tuple[int, int], ...] = ()

    def __init__(self, game: Game) -> None:
        self.game = game
        self.hidden = self.gang = tuple(range(1, game.players))

    def holder(self, role: str) -> int | None:
        """The seat that has this tile, if it is in the game."""
        return self.tiles.index(role) if role in self.tiles else None

    def law(self) -> tuple[int, ...]:
        """M2: the Policeman, the Agent, the Newsboy and a turned Mistress."""
        return tuple(
            seat for seat, role in enumerate(self.tiles) if role in LAW_ROLES or seat == self.turned
        )

    def meowfia(self) -> tuple[int, ...]:
        """M2: everyone else."""
        law = self.law()
        return tuple(seat for seat in range(self.game.players) if seat not in law)

    def end(self, result: Won) -> None:
        self.record(result)
        self.finish(frozenset(result.winners))

    def view(
        self, seat: int | None, to_move: int | None, moves: tuple[Move, ...], log: Log
    ) -> View:
        """M27: what everybody knows. The rest a seat works out from the events in its log."""
        step = cast("Decision | Chance", self.pending[0]) if self.pending else None
        return View(
            self.game,
            seat,
            to_move,
            moves,
            self.winners,
            log,
            step.task if step else "over",
            self.hidden,
            self.gang,
            self.locations,
            self.round,
            self.busts,
            self.smuggled,
            self.ring,
            self.rose,
            self.blinded,
            self.restricted,
            self.second_search,
            self.can_reconnect,
        )


class Automatic(pending.Pending[Position]):
    """A step that happens by itself."""


class Decision(pending.Decision[Position]):
    task: ClassVar[str]
    """What everybody sees going on: one of `wording.TASKS`."""


class Chance(pending.Chance[Position]):
    task: ClassVar[str]
    """An unseen chance move goes by the task of the move before it, so that it stays unseen."""
