"""The game's pane on a table: which view it has, and how far its animation has got."""

import time
from collections.abc import Iterator
from functools import partial
from typing import Any

from tabletop import games
from tabletop.core import Match, State, View
from tabletop.core.bots_behind import bots_behind
from tabletop.table.pane import Host, Pane
from tabletop.table.session import Session


class PlayArea:
    """Gives a pane the session's views, and runs its animations. A stale one stops at once."""

    def __init__(self, match: Match[Any], host: Host, may_moderate: bool = True) -> None:
        self._names, make_pane = match.names, games.part(match.game, "pane")
        self.pane: Pane[Any] = make_pane(match.game, host)
        self.pane.bots_behind = partial(bots_behind, match)
        self.pane.moderates &= may_moderate and not match.bots  # bots would outrun the script
        self._shown: tuple[View, bool] | None = None
        self._state: State[Any] | None = None
        self._animation: Iterator[float] | None = None
        self._frame = 0.0, 0.0  # when it was drawn, and how long it lasts at normal speed

    def show(self, session: Session, may_animate: bool) -> None:
        """Give the pane the view on show, after acting out the last move if it `may_animate`."""
        view, live = session.view, session.live
        self.pane.labels = session.labels
        if self._shown == (view, live):
            return
        before, self._shown, self._animation = self.pane.view, None, None
        earlier, self._state = self._state, session.state
        if earlier and session.viewer.hides_nothing:  # a move is acted out as the next seat saw it
            before = earlier.view(view.seat) if earlier is not session.state else before
        if before is not None and before.seat != view.seat:
            self.pane.blank()
        elif before is not None and may_animate and session.just_played:
            self._animation = self.pane.animate(before, view, self._names)
        self._next(view, live)

    def cut_short(self) -> None:
        """Drop any animation. The next `show` gives the pane its view afresh."""
        self._animation = self._shown = None

    @property
    def animating(self) -> bool:
        return self._animation is not None

    def frame_due(self, speed: float) -> float:
        """Return when to call `next_frame`, by `time.monotonic`."""
        drawn, seconds = self._frame
        return drawn + seconds / speed

    def next_frame(self) -> None:
        if self._shown:
            self._next(*self._shown)

    def _next(self, view: View, live: bool) -> None:
        """Set up the animation's next frame or, after the last, show the view itself."""
        animation, self._animation, self._shown = self._animation, None, None
        seconds = next(animation, None) if animation else None
        if seconds is None:
            self.pane.show(view, self._names, live)
        else:
            self._animation, self._frame = animation, (time.monotonic(), seconds)
        self._shown = view, live
