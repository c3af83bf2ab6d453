"""Noticing, move by move, the faults in a game's rules that would make any answer wrong."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import partial, reduce
from itertools import chain
from typing import Any

from tabletop.core import CHANCE, Event, Game, Move, State
from tabletop.kit.faults import Fault, Kind
from tabletop.kit.lines import Line
from tabletop.kit.outside import Outside
from tabletop.kit.snapshots import attributes, frozen, is_immutable

_USE_CHANCE = "Luck must be a `kit.Chance` step, and all that changes must be in the position."


class Referee:
    """Plays a game's moves, and calls `report` with each fault they show. A crash is raised.

    A move is played again only where there is a reason to doubt it, unless `always_replays`.
    """

    def __init__(
        self, game: Game[Any], report: Callable[[Fault], object], always_replays: bool = False
    ) -> None:
        self.game, self._report = game, report
        self.outside = Outside(game if not game.own_rules else (game, *game.own_rules))
        self._always_replays = always_replays or self.outside.may_use_luck
        self._plays, self._next_look = 0, 0.0
        self._state: State[Any] | None = None
        self._mutable: dict[str, Hashable] = {}

    def start(self) -> Line:
        line = Line(self.game.start())
        self._check_replay(line, self.game.start)
        self._check_state(line)
        return line

    def play(self, line: Line, move: Move) -> Line:
        state = line.state
        if state is not self._state:
            held = attributes(state).items()
            self._mutable = {name: frozen(v) for name, v in held if not is_immutable(v)}
            self._state = state
        after = Line(state.play(move), line, move)
        self._plays += 1
        if self._plays >= self._next_look:  # ever more seldom, as there may be much to look at
            self.outside.look()
            self._next_look = self._plays * 1.2
        if self._mutable and (name := self._changed(state)):
            problem = f"The last move changed `{name}` in the state before it, too."
            advice = "Keep tuples in a position, not lists or dicts."
            self._fault("changed state", f"{problem} {advice}", after)
        elif self.outside.has_changed:
            self._check_replay(after, lambda: reduce(State.play, after.moves, self.game.start()))
        elif self._mutable or self._always_replays:
            self._check_replay(after, partial(state.play, move))
        self._check_state(after)
        return after

    def check_secrets(self, after: Line, siblings: Callable[[], Iterable[Line]]) -> None:
        """Report a leak if the last move told everybody a private value that it set.

        `siblings` returns the line after each move that could have been made there.
        """
        assert after.before is not None
        for name, seat in _newly_set(after.before.state, after.state):
            if shown := _leaking_lines(after.before, siblings(), name, seat):
                problem = (
                    f"`{name}` is private, but everybody is told seat {seat}'s as soon as it is "
                    f"set. Tell it with `only=[{seat}]`, or keep what is no secret in `public`."
                )
                self._report(Fault("leak", problem, shown[0].texts, shown[1].texts))

    def check_ending(self, state: State[Any], moves: Callable[[], Iterable[Move]]) -> None:
        has_ended = state._position.payoffs is not None or bool(state.winners)
        if state.to_move is None and not has_ended:
            problem = (
                "Nobody has a move, but the game was never ended. Add the next step with "
                "`position.then`, or end it with `position.finish` or `position.pay`."
            )
            self._report(Fault("dead end", problem, tuple(map(str, moves()))))
        elif state.to_move is not None and has_ended:
            problem = "The game was ended, but `position.then` came after that, so play goes on."
            self._report(Fault("endless", problem, tuple(map(str, moves()))))

    def _fault(self, kind: Kind, problem: str, line: Line) -> None:
        self._report(Fault(kind, problem, line.texts))

    def _changed(self, state: State[Any]) -> str | None:
        held = vars(state._position)
        return next(
            (name for name, was in self._mutable.items() if frozen(held[name]) != was), None
        )

    def _check_state(self, line: Line) -> None:
        self.check_ending(line.state, lambda: line.moves)
        if (seat := line.state.to_move) is not CHANCE:
            if seat is not None:
                self.game.check_seat(seat)
        elif twin := _dropped_duplicate(line.state):
            problem = (
                f"Chance lists `{twin}` more than once in a dict, which keeps only one of them. "
                "Give a list of the outcomes instead, or give each its number as its weight."
            )
            self._fault("odds", problem, line)

    def _check_replay(self, line: Line, again: Callable[[], State[Any]]) -> None:
        what = "The last move" if line.length else "The set-up"
        if luck := self.outside.luck_in(lambda: _run_views_and_notation(again())):
            self._fault("changed state", f"{what} uses {luck}. {_USE_CHANCE}", line)
        elif _outcome(again()) != _outcome(line.state):
            problem = (
                f"{what} gives another result when it is played again. It uses `random`, or "
                "something that is kept outside the position."
            )
            self._fault("changed state", f"{problem} {_USE_CHANCE}", line)


def _outcome(state: State[Any]) -> tuple[object, ...]:
    held, log = frozen(attributes(state)), state._position.log
    return held, log, state.to_move, state.moves(), dict(state._weights().items())


def _run_views_and_notation(state: State[Any]) -> None:
    """Run the rest of the author's code: who sees the newest events, and how a move is written."""
    for seat in range(state.game.players):
        state.view(seat)
    if state.moves():
        str(state.moves()[0])


def _dropped_duplicate(state: State[Any]) -> Move | None:
    """Return an outcome that a dict such as `{Deal(card): 1 for card in deck}` has merged."""
    weights, step = state._weights(), state._position.pending[0]
    is_ours = type(step).moves.__module__.startswith("tabletop.")
    if len(set(weights.values())) > 1 or is_ours:
        return None
    makers = {kind: kind._make for kind in set(map(type, weights)) if issubclass(kind, Move)}
    made: Counter[Any] = Counter()

    def counted(make: Callable[..., Any], /, *fields: Any, **named: Any) -> Any:
        made[move := make(*fields, **named)] += 1
        return move

    try:
        for kind, make in makers.items():
            kind._make = partial(counted, make)
        listed = step.moves(state._position.copy())
    finally:
        for kind, make in makers.items():
            kind._make = make
    # Outcomes of two kinds may be made in two ways, so each is compared with its own kind.
    fewest: dict[type, int] = {}
    for move in weights:
        fewest[type(move)] = min(made[move], fewest.get(type(move), made[move]))
    twins = (move for move in weights if made[move] > fewest[type(move)] > 0)
    return next(twins, None) if isinstance(listed, Mapping) else None


# A leak: a private attribute that everybody is told as soon as it is set


def _newly_set(before: State[Any], after: State[Any]) -> Iterator[tuple[str, int]]:
    """Yield the name and seat of each private value that a move changed, unless the game ended."""
    if after.to_move is None:
        return
    old, new = vars(before._position), vars(after._position)
    for name in getattr(before.game, "private", "").split():
        if new.get(name) is not old.get(name) and isinstance(new.get(name), tuple | list):
            for seat in range(before.game.players):
                if _private_value(after, name, seat) != _private_value(before, name, seat):
                    yield name, seat


def _leaking_lines(
    line: Line, afters: Iterable[Line], name: str, seat: int
) -> tuple[Line, Line] | None:
    """Return two lines that show a leak, if every other seat can tell a newly set private value.

    To play a card from a hand in the open is no such fault: the hand was set long before.

    Args:
        afters: The line after each of its possible moves. Only as many are read as it takes.
    """
    state = line.state
    others = [other for other in range(state.game.players) if other != seat]
    if not others or (state.to_move is not CHANCE and _answers_a_secret_move(line)):
        return None
    was_blank = _private_value(state, name, seat) in (None, (), "", frozenset())
    meanings: dict[Hashable, Hashable] = {}
    by_value: dict[Hashable, Line] = {}
    for after in afters:
        value, news = _private_value(after.state, name, seat), _events_up_to_a_secret(after)
        by_value.setdefault(value, after)
        for other in others:
            seen = tuple(filter(None, (event.seen_by(other) for event in news)))
            if meanings.setdefault((other, seen), value) != value:
                return None
            if not was_blank and not _spells_out(seen, value):
                return None
    shown = list(by_value.values())
    return (shown[0], shown[1]) if len(shown) > 1 else None


def _private_value(state: State[Any], name: str, seat: int) -> Hashable:
    by_seat = vars(state._position).get(name)
    is_there = isinstance(by_seat, tuple | list) and seat < len(by_seat)
    return frozen(by_seat[seat]) if by_seat and is_there else None


def _events_up_to_a_secret(line: Line) -> tuple[Event, ...]:
    """Return the last move's events up to the first secret one. A showdown may follow that."""
    news = line.state._position.log.since(
        len(line.before.state._position.log) if line.before else 0
    )
    secret = (n for n, event in enumerate(news, 1) if _is_secret(event, line.state))
    return news[: next(secret, len(news))]


def _is_secret(event: Event, state: State[Any]) -> bool:
    return len({event.seen_by(seat) for seat in range(state.game.players)}) > 1


def _answers_a_secret_move(line: Line) -> bool:
    """Does this move follow another player's secret one? Then it may fairly be shown at once."""
    if line.before is None or line.before.state.to_move in (CHANCE, line.state.to_move):
        return False
    return _may_be_unknown(line)


def _may_be_unknown(line: Line) -> bool:
    news = _events_up_to_a_secret(line)
    if not news or _is_secret(news[-1], line.state):
        return True
    assert line.before is not None
    state = line.before.state
    other = next((move for move in state.moves() if move is not line.move), None)
    return (
        other is not None and _events_up_to_a_secret(Line(state.play(other), line.before)) == news
    )


def _spells_out(events: Iterable[Event], value: Hashable) -> bool:
    """Do these events say every word of the value?"""
    said = set(chain.from_iterable(_words(event.tell(["-"] * 10)) for event in events))
    words = _words(" ".join(map(str, value)) if isinstance(value, tuple | frozenset) else value)
    return bool(words) and said.issuperset(words)


def _words(text: object) -> list[str]:
    return re.findall(r"\w+", str(text).lower())
