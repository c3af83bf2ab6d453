"""The middle of the table: the game's pane, a second one beside it, and the curtain."""

import asyncio
import time
import types
from collections.abc import Coroutine, Generator
from importlib import import_module
from typing import Any

from ipywidgets import Box

from tabletop.core import Game, View
from tabletop.core.markup import Html, button, tag
from tabletop.core.seats import Names
from tabletop.widgets.jupyter.sheet import Guard, Sheet, close_all, static
from tabletop.widgets.pane import Host, Pane
from tabletop.widgets.session import Session


@types.coroutine
def _until_the_next_frame(seconds: float) -> Generator[float, None, None]:
    yield seconds


class PlayArea:
    """Shows views on panes.

    It steps a pane's animation itself, a frame at a time. So the first frame is drawn within the
    click, every frame is drawn under the table's lock, and an animation stops the moment it is
    out of date.
    """

    def __init__(self, game: Game[Any], names: Names, host: Host, control: Guard) -> None:
        self._game, self._names, self._host = game, names, host
        self.pane = self._new_pane()
        self._second: Pane[Any] | None = None
        self._second_view: View | None = None
        self._shown: tuple[View, bool] | None = None
        self._animation: Coroutine[Any, Any, None] | None = None
        self._in_frame = self._was_covered = False
        self._frame = 0.0, 0.0  # when it was drawn, and how long it lasts at normal speed
        self._curtain = Sheet(control, "tabletop-curtain", "tabletop-choices")
        self._captions = Sheet(control, "tabletop-captions")
        self._panes = Box([self.pane.widget], _dom_classes=["tabletop-panes"])
        parts = [self._captions, self._panes, self._curtain]
        self.widget = Box(parts, _dom_classes=["tabletop-stage"])

    def _new_pane(self) -> Pane[Any]:
        package = import_module(f"tabletop.widgets.{self._game.name}")
        pane: Pane[Any] = package.make_pane(self._game, self._host)
        return pane

    def show(self, session: Session, animate: bool) -> None:
        view, live, covered = session.view, session.live, session.sight.curtain_is_down
        before = self._shown[0] if self._shown else None
        changed_hands = before is not None and before.seat != view.seat
        if changed_hands or (covered and not self._was_covered):
            self._stop()
            self.pane.blank()
            self._shown = before = None
        self._was_covered = covered
        try:
            if self._shown != (view, live):
                self._stop()
                self._shown = view, live
                if animate and before is not None and len(before.log) < len(view.log):
                    self._animation = self.pane.animate(before, view, self._names)
                self.next_frame()
        finally:
            self._show_curtain(session)
            self._show_second(session)

    def forget(self) -> None:
        """Draw the pane again at the next `show`, whatever it was last given."""
        self._shown = self._second_view = None

    def next_frame(self) -> None:
        """Draw the animation's next frame or, after the last, the view itself."""
        animation, self._animation = self._animation, None
        try:
            if animation:
                self._in_frame = True
                self._frame = time.monotonic(), animation.send(None)
                self._animation = animation
        except StopIteration:
            pass
        finally:
            self._in_frame = False
            if self._shown and not self._animation:
                view, live = self._shown
                self.pane.show(view, self._names, live)

    def frame_due(self, speed: float) -> float | None:
        """When to call `next_frame`, by `time.monotonic`. None if no animation is on."""
        drawn, seconds = self._frame
        return drawn + seconds / speed if self._animation else None

    async def wait(self, seconds: float, speed: float) -> None:
        await (_until_the_next_frame(seconds) if self._in_frame else asyncio.sleep(seconds / speed))

    def _stop(self) -> None:
        animation, self._animation = self._animation, None
        if animation:
            animation.close()

    def _show_curtain(self, session: Session) -> None:
        sight = session.sight
        if not sight.curtain_is_down:
            self._curtain.clear()
            return
        name = sight.name(sight.curtain)
        card = [
            Html(static("curtain.svg")),
            tag("p", f"Pass to {name}", cls="tabletop-pass"),
            tag("p", "Everyone else, look away."),
            button(f"I am {name}", sight.raise_curtain, cls="primary"),
        ]
        self._curtain.draw(tag("div", tag("div", card), cls="tabletop-cloth"), about=sight.curtain)

    def _show_second(self, session: Session) -> None:
        sight = session.sight
        if not sight.beside:
            self._captions.clear()
            self._close_second()
            return
        view = session.state.view(sight.beside[0])
        if self._second is None:
            self._second = self._new_pane()
            self._panes.children = [self.pane.widget, self._second.widget]
        self._captions.draw(tag("p", f"As {sight.name(s)}") for s in (sight.seat, view.seat))
        if view != self._second_view:
            if self._second_view and self._second_view.seat != view.seat:
                self._second.blank()
            self._second_view = view
            self._second.show(view, self._names, False)

    def _close_second(self) -> None:
        second, self._second, self._second_view = self._second, None, None
        if second:
            self._panes.children = [self.pane.widget]
            second.close()

    def close(self) -> None:
        self._stop()
        self._close_second()
        self._panes.children = []
        self.pane.close()
        close_all(self.widget)
