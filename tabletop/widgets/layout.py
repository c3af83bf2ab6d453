"""The whole table as one piece of HTML, and the call that opens one on any display."""

from types import EllipsisType
from typing import Any

from tabletop.core import Match
from tabletop.core.markup import Content, Html, tag
from tabletop.widgets.bar import bar
from tabletop.widgets.controller import Controller
from tabletop.widgets.page import Display, section
from tabletop.widgets.panels import Panels
from tabletop.widgets.panels.saving import share_code
from tabletop.widgets.prompt import Prompt
from tabletop.widgets.scheduler import Scheduler
from tabletop.widgets.viewer import Seat


def open_table(
    match: Match[Any],
    display: Display,
    scheduler: Scheduler | None = None,
    *,
    seat: Seat | EllipsisType = ...,
    speed: float = 1.0,
    paused: bool | None = None,
    dice: bool = False,
    autosave: bool = True,
) -> Controller:
    """Show a match. Pass the page's messages to the result's `receive`. See `Table` for options."""
    controller = Controller(Layout, display, scheduler or Scheduler(), speed, autosave)
    controller.set_table(match, seat, not match.people if paused is None else paused)
    if dice:
        controller.session.be_the_dice()
    controller.session.offering = controller.autosave.could_replace(match)
    controller.do()
    return controller


class Layout:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._prompt, self._panels = Prompt(controller), Panels(controller)
        self._above: Content = None
        self._below: Content = None

    def __call__(self) -> Html:
        controller, session = self._controller, self._controller.session
        middle = None
        with controller.reporting():
            middle = controller.area.draw(session)
        # While a scene plays, the words stay as they were, or they would tell how it ends.
        if not controller.area.animating or controller.alarm:
            self._below = section("panels", self._panels.draw()), share_code()
            self._above = section("bar", bar(controller)), self._prompt.draw()
        parts = section("table", self._above, middle, self._below, about=session)
        return tag("div", parts, cls="tabletop-frame")
