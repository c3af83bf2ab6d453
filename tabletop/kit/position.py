"""The position of a game that was written with the kit, and the steps that change it."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

from tabletop.core import TRUTH, Move
from tabletop.core import pending as steps
from tabletop.core.events import OWN_RULE, Log, PublicEvent
from tabletop.core.seats import Names, listing
from tabletop.kit.view import Paid, View, outcome

if TYPE_CHECKING:
    from tabletop.kit.game import Game


def tidied(step: steps.Pending[Any], listed: Any) -> Collection[Move]:
    """Return a step's moves as a collection with fast look-up. Raises TypeError for a non-list."""
    if listed is None or isinstance(listed, (Move, str)):
        name = type(step).__name__
        raise TypeError(f"`{name}.moves` must return a list, not {listed!r}. [] is no move.")
    if hasattr(listed, "items") and isinstance(step, steps.Chance):
        return _Weights(dict(listed))
    once = dict.fromkeys(listed := tuple(listed), 1)
    return once if len(once) == len(listed) else _WithDuplicates(listed)


class _WithDuplicates(dict[Move, int]):
    """The count of each move in a list that repeats some.

    It iterates in the order listed, duplicates included, because share codes depend on that.
    """

    def __init__(self, listed: tuple[Move, ...]) -> None:
        super().__init__(Counter(listed))
        self._listed = listed

    def __iter__(self) -> Iterator[Move]:
        return iter(self._listed)


class _Weights(Mapping[Move, Any]):
    """Chance's weights. A bad one raises ValueError when they are first read, as at a roll."""

    def __init__(self, given: dict[Move, Any]) -> None:
        self._given = given

    def __iter__(self) -> Iterator[Move]:
        return iter(self._given)

    def __len__(self) -> int:
        return len(self._given)

    def __contains__(self, move: object) -> bool:
        return move in self._given

    def __getitem__(self, move: Move) -> Any:
        return self._checked[move]

    def items(self) -> Any:
        return self._checked.items()

    def values(self) -> Any:
        return self._checked.values()

    @cached_property
    def _checked(self) -> dict[Move, int | float | Fraction]:
        weights = {move: _weight(move, given) for move, given in self._given.items()}
        if not any(weights.values()):
            raise ValueError("Every weight that chance gives is 0.")
        return weights


def _weight(move: Move, given: Any) -> int | float | Fraction:
    if type(given) is int and given >= 0:
        return given
    if not isinstance(given, Real | Decimal) or not 0 <= float(given) < math.inf:
        raise ValueError(f"Chance gives `{move}` the weight {given!r}, not a number from 0 up.")
    if isinstance(given, Integral):
        return int(given)
    return Fraction(given) if isinstance(given, Fraction | Decimal) else float(given)


class Ended(PublicEvent):
    winners: frozenset[int]
    payoffs: tuple[float, ...] | None

    def sentence(self, names: Names) -> str:
        return outcome(self.winners, self.payoffs, names)


class Position(steps.Position):
    """Everything on the table, secrets included, in whatever attributes the rules need.

    Each must be immutable: a tuple, not a list.
    """

    game: Any
    _tidy = staticmethod(tidied)
    _together: tuple[int, ...] = ()  # the seats that are choosing at the same time
    _was_paid = False

    def __init__(self, game: Game) -> None:
        self.game = game

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...
        def __setattr__(self, name: str, value: Any) -> None: ...

    @property
    def pending(self) -> tuple[steps.Pending[Any], ...]:
        """The steps that are waiting, the next one first."""
        return vars(self).get("pending", ())  # type: ignore[no-any-return]

    @pending.setter
    def pending(self, waiting: tuple[steps.Pending[Any], ...]) -> None:
        """Set the steps, and note the rule of one that leaves to be played: `tell` cites it."""
        held = vars(self)
        if len(waiting) == len(before := held.get("pending", ())) - 1:
            self._rule = before[0].rule
        held["pending"] = waiting

    @property
    def winners(self) -> frozenset[int]:
        """The winning seats: none until the end, and none in a game that nobody wins."""
        return frozenset() if self._only_pays else vars(self).get("winners", frozenset())

    @winners.setter
    def winners(self, seats: frozenset[int]) -> None:
        vars(self)["winners"] = seats

    @property
    def _only_pays(self) -> bool:
        """Has the game ended with payoffs that make nobody a winner? Asking may explore it."""
        return self._was_paid and not self.game.has_winners

    def finish(self, winners: Iterable[int]) -> None:
        """End the game with these seats as its winners, or with none as a draw.

        Raises ValueError for a bad seat, or if the game has already ended with other winners.
        """
        if not isinstance(winners, Iterable):
            raise ValueError(f"finish takes a list of winning seats, such as [{winners!r}].")
        seats = frozenset(map(self.game.check_seat, winners))
        if vars(self).get("winners", seats) != seats:
            raise ValueError("The game is ended twice, with other winners. Is an `else` missing?")
        self.record(Ended(seats, self.payoffs))
        super().finish(seats)

    def pay(self, *payoffs: float) -> None:
        """End the game with a payoff for each seat.

        If the game `has_winners`, the highest win, unless all are equal. Raises ValueError unless
        there is one finite number for each seat.
        """
        numbers = all(isinstance(each, (int, Real)) and math.isfinite(each) for each in payoffs)
        if len(payoffs) != self.game.players or not numbers:
            raise ValueError(f"pay takes a number for each of {self.game.players} seats: {payoffs}")
        self.payoffs, self._was_paid, best = payoffs, True, max(payoffs)
        self.finish(seat for seat, paid in enumerate(payoffs) if paid == best > min(payoffs))

    def view(
        self, seat: int | None, to_move: int | None, moves: tuple[Move, ...], log: Log
    ) -> View:
        facts = [(name, self._fact(name)) for name in self.game.public.split()]
        for name in self.game.private.split():
            by_seat = enumerate(self._fact(name, by_seat=True))
            facts.append((name, tuple(own if seat in (n, TRUTH) else None for n, own in by_seat)))
        # Which step is waiting could be a secret, so only its player is told its rule.
        if moves:
            rule = self.pending[0].rule
        else:
            rule = next((event.rule for event in reversed(log)), OWN_RULE)
        winners: frozenset[int] = frozenset()
        if to_move is None:
            winners = self.winners
            if self._only_pays:
                log = Log.of(Paid(self.payoffs or ()) if isinstance(e, Ended) else e for e in log)
        moves = tuple(dict.fromkeys(moves))  # to a player, twin cards are one move
        own = tuple(facts), self.payoffs, rule, self._together
        return View(self.game, seat, to_move, moves, winners, log, *own)

    def _fact(self, name: str, by_seat: bool = False) -> Any:
        if name not in vars(self):
            known = listing(
                sorted({n for n in vars(self) if n[0] != "_"} - {"game", "pending", "log"})
            )
            raise ValueError(f"The game shows {name!r}, but `set_up` gave only: {known}.")
        if by_seat and not isinstance(vars(self)[name], tuple | list):
            raise ValueError(f"{name!r} is private, so it must be a tuple that goes by seat.")
        return vars(self)[name]


class Pending(steps.Pending[Position]):
    """A step at which nobody chooses: write `proceed`."""


class Decision(steps.Decision[Position]):
    """A step at which `seat` chooses: write `moves`, a list, and `play`."""


class Chance(steps.Chance[Position]):
    """A step at which chance chooses: write `moves`, as a list or `{move: weight}`, and `play`."""
