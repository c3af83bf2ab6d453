"""How rules nest: a position holds a stack of pending steps, and the top one is asked for moves."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import fields
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeAlias, TypeVar

from tabletop.core.events import OWN_RULE, Event, Log, Told
from tabletop.core.moves import Move
from tabletop.core.seats import CHANCE
from tabletop.core.values import Value

if TYPE_CHECKING:
    from tabletop.core.game import Game
    from tabletop.core.view import View


class Position:
    """Everything on the table, secrets included.

    Rules change a position in place, which reads best. They only ever get a fresh copy, and every
    attribute holds an immutable value, so no state that anybody has seen can change.
    """

    game: Game[Any]
    pending: tuple[Pending[Any], ...] = ()
    log: Log = Log()
    winners: frozenset[int] = frozenset()
    payoffs: tuple[float, ...] | None = None
    """None unless the game has ended with stakes, or in a draw."""
    _rule: str = OWN_RULE  # what `tell` cites
    _tidy: ClassVar[Any] = None  # a kit game's check of the moves that a step lists

    def copy(self) -> Self:
        """Return a shallow copy, which the rules may change."""
        twin = object.__new__(type(self))
        twin.__dict__ = {**self.__dict__}  # a plain dict: twice as fast to read as `.copy()` gives
        return twin

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        names = {**vars(self), **vars(other)}  # either may have left one at its class's default
        return all(getattr(self, name, None) == getattr(other, name, None) for name in names)

    def then(self, *steps: Pending[Any]) -> None:
        """Queue these steps to be played next, in this order, before all that were waiting."""
        if self.game.own_rules:
            steps = tuple(map(self.game.in_place_of, steps))
        self.pending = steps + self.pending

    def record(self, event: Event) -> None:
        """Add an event to the log."""
        self.log = Log(self.log, event)

    def tell(
        self,
        sentence: str,
        *seats: int,
        only: Collection[int] | None = None,
        others: str | None = None,
    ) -> None:
        """Put a sentence in the log, with the name of the next of `seats` for each `{}`.

        Raises ValueError if a seat is bad, or if there is not one seat for each `{}`.

        Args:
            only: The seats that see it. By default everybody does, the audience too.
            others: What the rest see instead. By default they notice nothing.
        """
        if sentence.count("{}") != len(seats) or (others or "").count("{}") > len(seats):
            raise ValueError(f"Give one seat for each {{}} in {sentence!r}, not {len(seats)}.")
        if not isinstance(only, Collection | None):
            raise ValueError(f"only is a list of seats, such as [{only!r}].")
        checked = self.game.check_seat
        told = None if only is None else frozenset(map(checked, only))
        self.record(Told(sentence, tuple(map(checked, seats)), self._rule, told, others))

    def finish(self, winners: frozenset[int]) -> None:
        """End the game, with these seats as its winners."""
        self.winners, self.pending = winners, ()
        if not winners and self.payoffs is None:
            self.payoffs = (0,) * self.game.players

    def view(
        self, seat: int | None, to_move: int | None, moves: tuple[Move, ...], log: Log
    ) -> View:
        """Return what `seat` knows. `moves` and `log` are already only what that seat may see."""
        raise NotImplementedError


P = TypeVar("P", bound=Position)


class Pending(Value, Generic[P]):
    """One step of the rules that is waiting its turn.

    If it has `moves`, the game stops for `mover` to pick one, and `play` follows. If it has none,
    `proceed` happens instead, so a player who is to move always has a move.
    """

    rule: ClassVar[str] = OWN_RULE
    simultaneous: ClassVar[bool] = False
    """In a row of such steps, no mover learns another's choice. A subclass must say so again."""

    def mover(self, position: P) -> int:
        """Return who chooses at this step: a seat, or `CHANCE`."""
        raise NotImplementedError

    def moves(self, position: P) -> Collection[Move]:
        """Return the legal moves. With none, `proceed` is called instead of `play`."""
        return ()

    def moves_are_secret(self, position: P) -> bool:
        """Return whether the list of legal moves is a secret. If so, a refusal suggests none."""
        return False

    def play(self, position: P, move: Any) -> None:
        """Change the position as the chosen move requires."""
        raise NotImplementedError

    def proceed(self, position: P) -> None:
        """Change the position when this step has no moves. By default nothing happens."""


class Decision(Pending[P]):
    """A step at which `seat` chooses."""

    seat: int

    def mover(self, position: P) -> int:
        return self.seat


class Chance(Pending[P]):
    """A step at which chance chooses."""

    def mover(self, position: P) -> int:
        return CHANCE

    def moves(self, position: P) -> Mapping[Move, int]:
        """Return each possible outcome with its weight: the number of ways that it can happen."""
        raise NotImplementedError

    def moves_are_secret(self, position: P) -> bool:
        return True  # what is left in a pile tells what was taken from it


# What a view may show of the pending steps


Step: TypeAlias = Pending[Any]
Steps: TypeAlias = tuple[Step, ...]


def showing_only(
    listed: Mapping[type, str], otherwise: Step, whole: tuple[type, ...] = ()
) -> Callable[[Steps], Steps]:
    """Return a function that cuts a stack down to the listed steps, with their listed fields.

    A field that is not listed is None, and a subclass of a listed step is shown as that step. Any
    other step leaves no trace while it waits, and is shown as `otherwise` while it is played.
    Steps of the kinds in `whole` are shown as they are.
    """

    @lru_cache(maxsize=1 << 12)
    def shown(step: Step) -> Step | None:
        if isinstance(step, whole):
            return step
        for kind in type(step).__mro__:
            if kind in listed:
                values = {name: getattr(step, name) for name in listed[kind].split()}
                part: Step = kind(*(values.get(field.name) for field in fields(kind)))
                return part
        return None

    def cut_down(pending: Steps) -> Steps:
        if not pending:
            return ()
        present, *waiting = map(shown, pending)
        return present or otherwise, *filter(None, waiting)

    return cut_down
