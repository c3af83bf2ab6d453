"""The layout: the whole table as one piece of HTML.

static/table.css arranges the same parts for a phone, a tablet, a laptop and a projector.
"""

from tabletop.core import TRUTH
from tabletop.core.markup import Content, Html, button, tag
from tabletop.table.layout.cards import demo_card, moment_card
from tabletop.table.layout.foot import alerts, foot, popovers
from tabletop.table.layout.head import Prompt, bar
from tabletop.table.model import TableModel
from tabletop.table.page import section, static
from tabletop.table.pane import Drawn
from tabletop.table.panels import Panels
from tabletop.table.parts import LONG_BOARD, board_and_side, info_box
from tabletop.table.session import Session
from tabletop.table.setting_up.draft import SetupDraft
from tabletop.table.setting_up.screen import SetupScreen


class Layout:
    """Draws a table's model as HTML."""

    def __init__(self, model: TableModel) -> None:
        self._model = model
        self._prompt, self._panels = Prompt(model), Panels(model)
        self._around: tuple[Content, ...] = ()
        self._setup: SetupScreen | None = None

    def draw(self) -> Html:
        """Return the whole table. An error in drawing it is shown, and not raised."""
        model, session = self._model, self._model.session
        if session.is_setting_up and model.draft:
            with model.reporting():
                return self._setting_up(model.draft)
            session.leave_set_up()
        self._setup = None
        with model.reporting():
            return self._playing()
        return _cannot_show(model)

    def _setting_up(self, draft: SetupDraft) -> Html:
        model = self._model
        self._setup = screen = self._setup or SetupScreen(model, draft)
        above, drawn, panel, below = screen.draw()
        play = board_and_side(drawn, section("editor", drawn.info), covered=bool(panel))
        stage = tag("div", play, panel, cls="tabletop-stage")
        parts = section("set-up", above, stage, below, alerts(model), about=screen)
        return tag("div", parts, cls="tabletop-frame tabletop-setting-up")

    def _playing(self) -> Html:
        model, session = self._model, self._model.session
        drawn = Drawn()
        with model.reporting():
            drawn = model.area.pane.draw()
        # While a scene plays, the words stay as they were, or they would tell how it ends.
        if not model.area.animating or model.alarm:
            beside, over = self._panels.draw()
            demo = section("demo", None if over else demo_card(model) or moment_card(model))
            above = section("bar", bar(model)), self._prompt.draw()
            below = section("foot", foot(model)), section("ask", popovers(model))
            self._around = above, demo, beside or self._two_views(), self._ending(), over, below
        above_, card, aside, ending, panel, below_ = self._around
        covered = bool(panel) or session.viewer.curtain_is_down
        # A demonstration's card lies where it takes no room from the board.
        is_beside = model.shape == "wide" and drawn.shape <= LONG_BOARD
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
        stage = tag("div", play, _curtain(session), panel, cls="tabletop-stage")
        band = tag("div", None if is_beside else card)
        parts = section("table", above_, band, stage, below_, about=session)
        return tag("div", parts, cls="tabletop-frame")

    def _two_views(self) -> Content:
        session, pane, halves = self._model.session, self._model.area.pane, []
        with self._model.reporting():
            halves = [
                (heading, pane.secrets(view, session.match.names))
                for heading, view in (session.views if session.viewer.beside else ())
            ]
        views = [tag("div", tag("h3", heading), body) for heading, body in halves]
        return views and tag("div", views, cls="tabletop-page tabletop-views", tabindex=0)

    def _ending(self) -> Content:
        session, words = self._model.session, None
        if session.over and session.past is None:
            with self._model.reporting():
                truth = session.match.state.view(TRUTH)
                words = self._model.area.pane.ending(truth, session.match.names)
        return words and tag("p", words, cls="tabletop-ending")


def _curtain(session: Session) -> Content:
    """Return the curtain behind which the screen changes hands, if it is down."""
    viewer = session.viewer
    if not viewer.curtain_is_down:
        return None
    name, last = viewer.name(viewer.curtain), viewer.last_holder
    back = None
    if session.moderated:
        back = button("Back to the script", lambda: session.hand_to(None))
    elif last not in (None, viewer.curtain):
        back = button(f"Back to {viewer.name(last)}", lambda: session.hand_to(last))
    card = tag(
        "div",
        Html(static("curtain.svg")),
        tag("p", f"Pass to {name}", cls="tabletop-pass"),
        tag("p", "Everyone else, look away."),
        tag("div", button(f"I am {name}", session.raise_curtain, cls="primary"), back),
        # The focus stops here, short of the button, so that a second Enter lifts nothing.
        tabindex=-1,
        data_holds_focus=True,
        data_key=viewer.curtain,
    )
    return section("curtain", tag("div", card, cls="tabletop-cloth"), about=viewer.curtain)


def _cannot_show(model: TableModel) -> Html:
    """Return a bare page with a way back, for a moment that a user's own code fails to draw."""
    session, alarm = model.session, model.alarm
    earlier = [length for length in session.match.beats if length < session.at]

    def go_back() -> None:
        model.dismiss_alarm()
        session.pause()  # or a bot would make the same move again
        session.rewind(earlier[-1])

    def go_home() -> None:
        model.dismiss_alarm()
        session.go_home()

    is_away = session.viewer.seat != session.viewer.own
    page = tag(
        "div",
        tag("h3", f"This moment of {session.match.game.title} cannot be shown."),
        tag("p", alarm and alarm.words, role="alert", cls="tabletop-problem tabletop-error"),
        tag(
            "div",
            button("Back to my seat", go_home) if is_away else None,
            button("Go back one move", go_back) if earlier else None,
            cls="tabletop-row tabletop-choices",
        ),
        cls="tabletop-page",
    )
    return tag("div", section("fault", page, about=session.state), cls="tabletop-frame")
