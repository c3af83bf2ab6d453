"""The tabs under the board, and the timeline beside them. Only the open one is drawn."""

from collections.abc import Callable

from tabletop.core.markup import Content, button, tag
from tabletop.widgets.controller import Controller
from tabletop.widgets.page import section
from tabletop.widgets.panels.debrief import debrief
from tabletop.widgets.panels.log import LogPanel
from tabletop.widgets.panels.new_game import NewGame
from tabletop.widgets.panels.phases import phase_diagram
from tabletop.widgets.panels.saving import Saving
from tabletop.widgets.panels.timeline import timeline
from tabletop.widgets.why import rules_html


class Panels:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._log: LogPanel | None = None
        self._new_game: NewGame | None = None
        self._bodies: dict[str, Callable[[], Content]] = {
            "Log": self._log_and_phases,
            "Beliefs": self._beliefs,
            "Rules": self._rules,
            "In words": self._words,
            "Save": Saving(controller).draw,
            "New game": lambda: self._form().draw(),
            "Debrief": lambda: debrief(controller),
        }

    def draw(self) -> Content:
        session, body = self._controller.session, None
        if session.tab == "Debrief" and not session.over:
            session.tab = "Log"
        tabs = [self._tab(name) for name in self._bodies if name != "Debrief" or session.over]
        group = tag("span", tabs, role="group", aria_label="Panels")
        with self._controller.reporting():
            body = session.tab and tag("div", self._bodies[session.tab](), data_key=session.tab)
        return tag(
            "div",
            tag("div", group, timeline(session), cls="tabletop-row tabletop-tabs"),
            tag("div", section("body", body), cls="tabletop-body"),
            cls="tabletop-panels",
        )

    def _tab(self, name: str) -> Content:
        controller = self._controller

        def toggle() -> None:
            controller.session.tab = None if controller.session.tab == name else name

        return button(name, toggle, key=f"tab {name}", aria_expanded=controller.session.tab == name)

    def _log_and_phases(self) -> Content:
        session = self._controller.session
        if self._log is None or self._log.session is not session:
            self._log = LogPanel(session)
        return tag("div", self._log.draw(), phase_diagram(session), cls="tabletop-columns")

    def _beliefs(self) -> Content:
        session = self._controller.session
        body = self._controller.area.pane.beliefs(session.view, session.match.names)
        return _page("Beliefs", body or tag("p", "There is nothing to believe yet."), "tall")

    def _rules(self) -> Content:
        rules = self._controller.session.match.game.rules
        return _page("The rules", rules_html(rules.markdown), "tabletop-prose tall")

    def _words(self) -> Content:
        session = self._controller.session
        lines = session.view.describe(session.match.names).splitlines()
        return _page("The position in words", [tag("p", line) for line in lines])

    def _form(self) -> NewGame:
        if self._new_game is None or self._new_game.session is not self._controller.session:
            self._new_game = NewGame(self._controller)
        return self._new_game


def _page(label: str, body: Content, cls: str = "") -> Content:
    """A part that scrolls, also by keyboard."""
    return tag("div", body, cls=f"tabletop-page {cls}", tabindex=0, role="group", aria_label=label)
