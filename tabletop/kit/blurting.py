"""A private attribute that is told to everybody as soon as it is set."""

import re
from collections.abc import Hashable, Iterable, Iterator
from itertools import chain
from typing import Any

from tabletop.core import CHANCE, Event, State
from tabletop.kit.lines import Line
from tabletop.kit.snapshots import frozen


def newly_set(before: State[Any], after: State[Any]) -> Iterator[tuple[str, int]]:
    """The name and the seat of each private value that a move changed, unless it ended the game."""
    if after.to_move is None:
        return
    old, new = vars(before._position), vars(after._position)
    for name in getattr(before.game, "private", "").split():
        if new.get(name) is not old.get(name) and isinstance(new.get(name), tuple | list):
            for seat in range(before.game.players):
                if _own(after, name, seat) != _own(before, name, seat):
                    yield name, seat


def blurted(line: Line, afters: Iterable[Line], name: str, seat: int) -> tuple[Line, Line] | None:
    """Two lines that show it, if each other seat can tell this value from what the move told it.

    To play a card from a hand in the open is no such fault: the hand was set long before.

    Args:
        afters: The line after each of its possible moves. Only as many are read as it takes.
    """
    state = line.state
    others = [other for other in range(state.game.players) if other != seat]
    if not others or (state.to_move is not CHANCE and _answers_a_secret_move(line)):
        return None
    was_blank = _own(state, name, seat) in (None, (), "", frozenset())
    meanings: dict[Hashable, Hashable] = {}
    by_value: dict[Hashable, Line] = {}
    for after in afters:
        value, news = _own(after.state, name, seat), _first_news(after)
        by_value.setdefault(value, after)
        for other in others:
            seen = tuple(filter(None, (event.seen_by(other) for event in news)))
            if meanings.setdefault((other, seen), value) != value:
                return None
            if not was_blank and not _names(seen, value):
                return None
    shown = list(by_value.values())
    return (shown[0], shown[1]) if len(shown) > 1 else None


def _own(state: State[Any], name: str, seat: int) -> Hashable:
    by_seat = vars(state._position).get(name)
    is_there = isinstance(by_seat, tuple | list) and seat < len(by_seat)
    return frozen(by_seat[seat]) if by_seat and is_there else None


def _first_news(line: Line) -> tuple[Event, ...]:
    """The last move's events, as far as the first secret one. A showdown may follow that."""
    news = line.state._position.log.since(
        len(line.before.state._position.log) if line.before else 0
    )
    secret = (n for n, event in enumerate(news, 1) if _is_secret(event, line.state))
    return news[: next(secret, len(news))]


def _is_secret(event: Event, state: State[Any]) -> bool:
    return len({event.seen_by(seat) for seat in range(state.game.players)}) > 1


def _answers_a_secret_move(line: Line) -> bool:
    """When players choose at the same time, the last choice may well be shown at once."""
    if line.before is None or line.before.state.to_move in (CHANCE, line.state.to_move):
        return False
    return _may_be_unknown(line)


def _may_be_unknown(line: Line) -> bool:
    news = _first_news(line)
    if not news or _is_secret(news[-1], line.state):
        return True
    assert line.before is not None
    state = line.before.state
    other = next((move for move in state.moves() if move is not line.move), None)
    return other is not None and _first_news(Line(state.play(other), line.before)) == news


def _names(events: Iterable[Event], value: Hashable) -> bool:
    """Do these events say every word of the value?"""
    said = set(chain.from_iterable(_words(event.tell(["-"] * 10)) for event in events))
    words = _words(" ".join(map(str, value)) if isinstance(value, tuple | frozenset) else value)
    return bool(words) and said.issuperset(words)


def _words(text: object) -> list[str]:
    return re.findall(r"\w+", str(text).lower())
