"""Sessions in which one person plays every seat, so that there is no curtain."""

from collections.abc import Mapping
from typing import Any

from tabletop import games
from tabletop.core import CHANCE, Demo, Match, Move
from tabletop.widgets.session import Session


class OpenSession(Session):
    """The table shows the view of whichever person is to move, and any other on request."""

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
    """A demonstration. As long as play keeps to its moves, so does chance."""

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
            self.play_for_bot(moves[0])
        else:
            super().go_on()

    def _end_beat(self) -> None:
        while self.match.state.to_move is CHANCE and not self.dice and (moves := self.moves_left):
            self.match.apply(moves[0])
        super()._end_beat()


def open_session(match: Match[Any], memo: Mapping[str, Any]) -> OpenSession | None:
    """The session that a save's or a code's `memo` asks for, or None for the ordinary one."""
    if "demo" in memo and match.game.name in games.names(kit=False):
        for demo in games.part(match.game.name, "demos")():
            if demo.title == memo["demo"] and demo.state.setup == match.state.setup:
                return DemoSession(demo, match)
    return OpenSession(match) if memo.get("curtain") is False else None
