"""The whole table as one piece of HTML, and the call that opens one on any display.

static/table.css arranges the same parts for a phone, a tablet, a laptop and a projector.
"""

from types import EllipsisType
from typing import Any

from tabletop.core import TRUTH, Match
from tabletop.core.markup import Content, Html, tag
from tabletop.widgets.bar import bar
from tabletop.widgets.cannot_show import cannot_show
from tabletop.widgets.controller import Controller
from tabletop.widgets.curtain import curtain
from tabletop.widgets.demo_card import demo_card
from tabletop.widgets.foot import alerts, foot, popovers
from tabletop.widgets.moment import moment_card
from tabletop.widgets.page import Display, section
from tabletop.widgets.pane import Drawn
from tabletop.widgets.panels import Panels
from tabletop.widgets.prompt import Prompt
from tabletop.widgets.scheduler import Scheduler
from tabletop.widgets.session import SET_UP
from tabletop.widgets.setting_up.draft import SetupDraft
from tabletop.widgets.setting_up.screen import SetupScreen
from tabletop.widgets.viewer import Seat

LONG_BOARD = 2.2
"""A board of a longer shape than this lies above the controls, not beside them."""


def new_table(
    display: Display,
    scheduler: Scheduler | None = None,
    speed: float = 1.0,
    autosave: bool = True,
    coach: bool = True,
) -> Controller:
    """A table that has no match yet."""
    return Controller(Layout, display, scheduler or Scheduler(), speed, autosave, coach)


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
    coach: bool = True,
) -> Controller:
    """Show a match. Pass the page's messages to the result's `receive`. See `Table` for options."""
    controller = new_table(display, scheduler, speed, autosave, coach)
    controller.set_table(match, seat, paused)
    if dice:
        controller.session.be_the_dice()
        controller.session.tools_are_out = True
    controller.session.offers = controller.autosave.to_offer(match)
    controller.do()
    return controller


class Layout:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._prompt, self._panels = Prompt(controller), Panels(controller)
        self._around: tuple[Content, ...] = ()
        self._setup: SetupScreen | None = None

    def __call__(self) -> Html:
        controller, session = self._controller, self._controller.session
        if session.tab == SET_UP and controller.draft:
            with controller.reporting():
                return self._setting_up(controller.draft)
            session.tab = None
        self._setup = None
        with controller.reporting():
            return self._playing()
        return cannot_show(controller)

    def _setting_up(self, draft: SetupDraft) -> Html:
        controller = self._controller
        self._setup = screen = self._setup or SetupScreen(controller, draft)
        above, drawn, panel, below = screen.draw()
        play = board_and_side(drawn, section("editor", drawn.info), covered=bool(panel))
        stage = tag("div", play, panel, cls="tabletop-stage")
        parts = section("set-up", above, stage, below, alerts(controller), about=screen)
        return tag("div", parts, cls="tabletop-frame tabletop-setting-up")

    def _playing(self) -> Html:
        controller, session = self._controller, self._controller.session
        drawn = Drawn()
        with controller.reporting():
            drawn = controller.area.pane.draw()
        # While a scene plays, the words stay as they were, or they would tell how it ends.
        if not controller.area.animating or controller.alarm:
            beside, over = self._panels.draw()
            demo = section(
                "demo", None if over else demo_card(controller) or moment_card(controller)
            )
            above = section("bar", bar(controller)), self._prompt.draw()
            below = section("foot", foot(controller)), section("ask", popovers(controller))
            self._around = above, demo, beside or self._two_views(), self._ending(), over, below
        above_, card, aside, ending, panel, below_ = self._around
        covered = bool(panel) or session.viewer.curtain_is_down
        # A demonstration's card lies where it takes no room from the board.
        is_beside = controller.shape == "wide" and drawn.shape <= LONG_BOARD
        side = (
            card if is_beside else None,
            tag("div", aside, cls="tabletop-aside") if aside else info_box(drawn),
            tag(
                "div",
                ending or section("controls", drawn.controls, about=drawn.about),
                cls="tabletop-controls tabletop-choices",
            ),
        )
        play = board_and_side(drawn, side, covered)
        stage = tag("div", play, curtain(controller), panel, cls="tabletop-stage")
        band = tag("div", None if is_beside else card)
        parts = section("table", above_, band, stage, below_, about=session)
        return tag("div", parts, cls="tabletop-frame")

    def _two_views(self) -> Content:
        session, pane, halves = self._controller.session, self._controller.area.pane, []
        with self._controller.reporting():
            halves = [
                (heading, pane.secrets(view, session.match.names))
                for heading, view in (session.views if session.viewer.beside else ())
            ]
        views = [tag("div", tag("h3", heading), body) for heading, body in halves]
        return views and tag("div", views, cls="tabletop-page tabletop-views", tabindex=0)

    def _ending(self) -> Content:
        session, words = self._controller.session, None
        if session.over and session.past is None:
            with self._controller.reporting():
                truth = session.match.state.view(TRUTH)
                words = self._controller.area.pane.ending(truth, session.match.names)
        return words and tag("p", words, cls="tabletop-ending")


def board_and_side(drawn: Drawn, side: Content, covered: bool) -> Html:
    """The controls come first for the keyboard, as they do in a move. CSS puts the board first."""
    return tag(
        "div",
        tag("div", side, cls="tabletop-side"),
        tag("div", section("board", drawn.board, about=drawn.about), cls="tabletop-board"),
        cls="tabletop-play" + " tabletop-long" * (drawn.shape > LONG_BOARD),
        style=f"--shape:{drawn.shape:.4f}",
        inert=covered,
    )


def info_box(drawn: Drawn) -> Html:
    return tag("div", section("info", drawn.info), cls="tabletop-info", tabindex=drawn.info and 0)
