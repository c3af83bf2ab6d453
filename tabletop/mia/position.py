"""Everything on the table, and the two kinds of step that the rules are made of."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from tabletop.core import pending
from tabletop.core.events import Log
from tabletop.core.moves import Move
from tabletop.mia import knowledge
from tabletop.mia.events import Looked, Revealed, Won, WonByOwnRule
from tabletop.mia.parts import LOCATIONS, OWN_TASK
from tabletop.mia.text.wording import own_step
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
        """Return the seat that has this tile, or None if it is not in the game."""
        return self.tiles.index(role) if role in self.tiles else None

    def law(self) -> tuple[int, ...]:
        """M2: the Policeman, the Agent, the Newsboy and a turned Mistress."""
        roles = self.game.law_roles
        return tuple(
            seat for seat, role in enumerate(self.tiles) if role in roles or seat == self.turned
        )

    def meowfia(self) -> tuple[int, ...]:
        """M2: everyone else."""
        law = self.law()
        return tuple(seat for seat in range(self.game.players) if seat not in law)

    def then(self, *steps: pending.Pending[Any]) -> None:
        if self.game.own_rules:
            super().then(*[each for step in steps for each in (Checking(), step)])
        else:
            self.pending = steps + self.pending

    def end(self, result: Won) -> None:
        if self.game.own_rules:
            Checking().proceed(self)
        self.record(result)
        super().finish(frozenset(result.winners))

    def finish(self, winners: frozenset[int]) -> None:
        self.end(WonByOwnRule(tuple(sorted(map(self.game.check_seat, winners)))))

    def view(
        self, seat: int | None, to_move: int | None, moves: tuple[Move, ...], log: Log
    ) -> View:
        """M27: what everybody knows. The rest a seat works out from the events in its log."""
        step = self.pending[0] if self.pending else None
        return View(
            self.game,
            seat,
            to_move,
            moves,
            self.winners,
            log,
            getattr(step, "task", OWN_TASK) if step else "over",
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
            own_step(step, to_move, self.log) if step and self.game.own_rules else None,
        )


class Automatic(pending.Pending[Position]):
    """A step that happens by itself."""


class Checking(Automatic):
    """A step that records an event for each tile that an own rule silently moved or turned up."""

    def proceed(self, position: Position) -> None:
        told = knowledge.secrets(position.log, position.game.players)
        for seat, role in enumerate(position.tiles):
            if seat in position.hidden:
                if role != told.tiles[seat]:
                    position.record(Looked(seat, role))
            elif role != told.tiles[seat] or seat not in told.face_up:
                position.record(Revealed(seat, role))


class Decision(pending.Decision[Position]):
    task: ClassVar[str] = OWN_TASK
    """What everybody sees going on: one of `wording.TASKS`."""


class Chance(pending.Chance[Position]):
    task: ClassVar[str] = OWN_TASK
    """An unseen chance move goes by the task of the move before it, so that it stays unseen."""
