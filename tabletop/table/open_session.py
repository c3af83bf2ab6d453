"""Sessions in which one person plays every seat, so that there is no curtain."""

import re
from collections.abc import Mapping
from typing import Any

from tabletop import games
from tabletop.core import CHANCE, Demo, Match, Move
from tabletop.core.seats import Names
from tabletop.table.session import Session


class OpenSession(Session):
    """A session that shows the view of whichever person is to move, and any other on request."""

    def __init__(self, match: Match[Any]) -> None:
        super().__init__(match, None, moderated=False, paused=not match.people)
        self.viewer.hides_nothing = True

    def memo(self) -> dict[str, Any]:
        return {"curtain": False}

    def scrub(self, stop: int) -> None:
        super().scrub(stop)
        self._mind_curtain()

    def _mind_curtain(self) -> None:
        viewer, mover = self.viewer, self.state.to_move
        if mover in self.match.people:
            viewer.seat = mover if viewer.seat == viewer.own else viewer.seat
            viewer.own = mover


class DemoSession(OpenSession):
    """The session of a demonstration. As long as play keeps to its moves, so does chance."""

    is_worth_saving = False

    def __init__(self, demo: Demo, match: Match[Any] | None = None) -> None:
        """`match` is the demonstration as far as it has got. By default it starts afresh."""
        start = Match(demo.state, wait=True)
        super().__init__(match or start)
        self.demo, state = demo, demo.state
        self._line = list(start.history)
        for text in demo.moves:
            self._line.append(state.read(text))
            state = state.play(text)
        if match is None:
            self._end_beat()

    def memo(self) -> dict[str, Any]:
        return super().memo() | {"demo": self.demo.title}

    @property
    def moves_left(self) -> list[Move] | None:
        """The rest of the demonstration, or None if play has gone another way."""
        played = list(self.match.history[: len(self._line)])
        return self._line[len(played) :] if played == self._line[: len(played)] else None

    @property
    def can_go_on(self) -> bool:
        return bool(self.moves_left) or super().can_go_on

    def go_on(self) -> None:
        if self.past is None and (moves := self.moves_left):
            self.say(None)
            self._play_beat((moves[0], None))
        else:
            super().go_on()

    def _end_beat(self) -> None:
        while self.match.state.to_move is CHANCE and not self.dice and (moves := self.moves_left):
            self.match.apply(moves[0])
        super()._end_beat()


def open_session(match: Match[Any], memo: Mapping[str, Any]) -> OpenSession | None:
    """Return the session that a save's or a code's `memo` asks for, or None for the usual one."""
    if "demo" in memo and match.game.name in games.names(kit=False):
        for demo in games.part(match.game.name, "demos")():
            if demo.title == memo["demo"] and demo.state.setup == match.state.setup:
                return DemoSession(demo, match)
    return OpenSession(match) if memo.get("curtain") is False else None


def by_name(words: str, names: Names) -> str:
    """Return a demonstration's words with names in place of seat numbers, as on the buttons.

    >>> by_name("Swap seats 1 and 2. Seat 0 has 2 tries.", ["Tora", "Mochi", "Kuro"])
    'Swap Mochi and Kuro. Tora has 2 tries.'
    """
    seats = r"[Ss]eat (\d)\b|[Ss]eats (\d) and (\d)\b"
    return re.sub(seats, lambda it: " and ".join(names[int(n)] for n in it.groups() if n), words)
