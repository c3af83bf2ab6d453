"""The judge: whatever puts a value on a seat's positions and moves, in one kind of game."""

from collections.abc import Callable, Generator, Iterator, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias, TypeVar

from tabletop.core import Move, MoveValue, State, View
from tabletop.core.seats import Names
from tabletop.core.valuing import percent

T = TypeVar("T")

Slices: TypeAlias = Generator[float, None, T]
"""Work that stops now and then, to say what share of it is done, and at last returns its result."""


class Stretch(NamedTuple):
    """What a seat sees as one happening: the moves of `history` from `start` up to `end`.

    Attributes:
        value: The seat's value afterwards.
        luck: That value less its mean over all that could have come, by the seat's own odds.
        others: How much of the change was the other players' doing, with any loss of the seat's
            own still in it. None if no other player had a part.
    """

    start: int
    end: int
    value: float
    luck: float
    others: float | None


class Judge(Protocol):
    """Values one seat's positions. Nothing that it returns depends on what that seat cannot see.

    Attributes:
        is_chance: Are the values chances to win, and not payoffs?
        note: How they were found, and what they assume.
        caveat: What in this game they were not made for, if anything.
    """

    is_chance: bool
    note: str
    caveat: str | None

    def move_values(self, view: View) -> dict[Move, MoveValue]: ...

    def explain(self, view: View, move: Move, best: Move, names: Names) -> str:
        """Return why `best` was better than `move`."""

    def remarks(self, view: View, names: Names) -> list[str]:
        """Return anything else that the seat should hear of its game so far."""

    def start(self, state: State[Any]) -> float:
        """Return the value of a match's first state."""

    def stretches(self, states: Sequence[State[Any]], moves: Sequence[Move]) -> Iterator[Stretch]:
        """Yield a line of play from end to end. `states[n]` is the state before `moves[n]`."""


def finished(work: Slices[T], show: Callable[[float], object] = lambda share: None) -> T:
    """Return the result of some work, doing it all at once. `show` is told how far it has got."""
    try:
        while True:
            show(next(work))
    except StopIteration as end:
        result: T = end.value
        return result


def written(value: float, is_chance: bool) -> str:
    """Return a value as text. Only a certain result is 0% or 100%.

    >>> written(0.618, True), written(0.999, True), written(-1 / 3, False), written(2, False)
    ('62%', '>99%', '−0.33', '2')
    """
    if not is_chance:
        return f"{value:z,.2f}".removesuffix(".00").replace("-", "−")
    return percent(value)


def written_change(change: float, is_chance: bool) -> str:
    """Return a change of value as text, with its sign. A chance changes by points.

    >>> written_change(-0.124, True), written_change(0.5, False), written_change(0.001, True)
    ('−12', '+0.50', '+0.1')
    """
    size = abs(100 * change if is_chance else change)
    text = written(round(size) if is_chance else size, False)
    if text == "0" and size > 1e-6:
        text = f"{size:.1g}"
    return text if text == "0" else f"−{text}" if change < 0 else f"+{text}"
