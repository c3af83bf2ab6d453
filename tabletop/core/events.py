"""Events, and the log that keeps them."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import reduce
from typing import Any, ClassVar, TypeVar

from tabletop.core.seats import Names
from tabletop.core.values import Value

T = TypeVar("T")

OWN_RULE = "X1"
"""What a step or an event cites unless it says otherwise: the rules that a user has written."""

_SEAT_NAMES = tuple(f"Seat {seat}" for seat in range(10))


class Event(Value):
    """Something that happened in a game.

    Each subclass must say who sees it: nothing is public by default.
    """

    rule: ClassVar[str] = OWN_RULE
    reveals: ClassVar[bool] = False
    """Could seeing this teach anybody something? An ordinary undo stops at such events."""

    def seen_by(self, seat: int | None) -> Event | None:
        """Return the event as `seat` sees it, or None if that seat notices nothing.

        A seat of None is the audience. Raises NotImplementedError unless a subclass has written it.
        """
        raise NotImplementedError(
            f"{type(self).__name__} must say who sees it: write `seen_by`, or be a PublicEvent."
        )

    def sentence(self, names: Names) -> str:
        """Return the event as a sentence, given the players' names.

        Subclasses write their own. The default gives the class's name and each field that is not
        None.
        """
        known = [(name, value) for name, value in vars(self).items() if value is not None]
        parts = [names[value] if name == "seat" else f"{name} {value}" for name, value in known]
        kind = type(self).__name__
        return f"{kind}: {', '.join(parts)}." if parts else f"{kind}."

    def tell(self, names: Names | None = None) -> str:
        """Return the event in plain English. Without `names`, players are "Seat 0" and so on."""
        return self.sentence(names or _SEAT_NAMES)

    def __str__(self) -> str:
        return f"{self.tell()} ({self.rule})"


class PublicEvent(Event):
    """An event that everybody sees whole."""

    def seen_by(self, seat: int | None) -> Event | None:
        return self


class Told(Event):
    """The event that `Position.tell` records. Its fields are that method's arguments."""

    reveals = True
    text: str
    seats: tuple[int, ...]
    cites: str = OWN_RULE
    only: frozenset[int] | None = None
    others: str | None = None

    @property
    def rule(self) -> str:  # type: ignore[override]
        return self.cites

    def seen_by(self, seat: int | None) -> Event | None:
        """Return the sentence that this seat is told, with no trace of what the others are told."""
        text = self.text if self.only is None or seat in self.only else self.others
        return None if text is None else Told(text, self.seats[: text.count("{}")], self.cites)

    def sentence(self, names: Names) -> str:
        first, *rest = self.text.split("{}")
        return first + "".join(names[s] + part for s, part in zip(self.seats, rest, strict=True))


class Log:
    """An immutable list of events. Adding one shares all the rest, so length costs nothing.

    No method recurses: a log of any length compares, hashes and pickles.
    """

    __slots__ = ("_before", "_folds", "_last", "_length")

    def __init__(self, before: Log | None = None, last: Event | None = None) -> None:
        """`Log()` is empty; `Log(log, event)` is one event longer than `log`."""
        self._before = before
        self._last = last
        self._length: int = 0 if before is None else before._length + 1
        self._folds: dict[Hashable, Any] | None = None

    @staticmethod
    def of(events: Iterable[Event]) -> Log:
        """Return a log of these events, given oldest first."""
        return reduce(Log, events, Log())

    def fold(self, key: Hashable, step: Callable[[T, Event], T], start: T) -> T:
        """Return `functools.reduce(step, log, start)`, reusing the last result for this `key`.

        The key must name both `step` and `start`, and `step` must not change its argument.
        """
        return self.resume(key, lambda so_far, news: reduce(step, news, so_far), start)

    def resume(self, key: Hashable, catch_up: Callable[[T, list[Event]], T], start: T) -> T:
        """Return what `fold` does, for a function that takes all the new events at once."""
        news: list[Any] = []
        log, result = self, start
        while (before := log._before) is not None:
            if (folds := log._folds) and key in folds:
                result = folds[key]
                break
            news.append(log._last)
            log = before
        if news:  # so nothing is kept on the empty log, which all games share
            news.reverse()
            result = catch_up(result, news)
            if self._folds is None:
                self._folds = {}
            self._folds[key] = result
        return result

    def seen_by(self, seat: int | None) -> Log:
        """Return the log as one seat saw it. The result holds no link back to the secrets."""

        def notice(seen: Log, news: list[Event]) -> Log:
            for event in news:
                if (noticed := event.seen_by(seat)) is not None:
                    seen = Log(seen, noticed)
            return seen

        return self.resume(("seen by", seat), notice, _EMPTY)

    def first(self, length: int) -> Log:
        """Return the log of the first `length` events."""
        log = self
        while log._length > length and log._before is not None:
            log = log._before
        return log

    def since(self, length: int) -> tuple[Event, ...]:
        """Return the events after the first `length`, oldest first. Older ones are not read."""
        newest = zip(range(self._length - length), reversed(self), strict=False)
        return tuple(event for _, event in newest)[::-1]

    def __reversed__(self) -> Iterator[Event]:
        log = self
        while log._before is not None and log._last is not None:
            yield log._last
            log = log._before

    def __iter__(self) -> Iterator[Event]:
        return reversed(list(reversed(self)))

    def __len__(self) -> int:
        return self._length

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Log):
            return NotImplemented
        if self._length != other._length:
            return False
        ours, theirs = self, other
        while ours is not theirs and ours._before is not None and theirs._before is not None:
            if ours._last != theirs._last:
                return False
            ours, theirs = ours._before, theirs._before
        return True

    def __hash__(self) -> int:
        return self.fold("hash", lambda so_far, event: hash((so_far, type(event), event)), 0)

    def __reduce__(self) -> tuple[Any, ...]:
        return Log.of, (list(self),)

    def __repr__(self) -> str:
        return f"<Log of {self._length} events>"


_EMPTY = Log()
