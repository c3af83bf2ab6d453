"""The tabs under the board, and the timeline beside them. Only the open one is drawn."""

from collections.abc import Callable

from ipywidgets import Box, VBox

from tabletop.core.markup import Content, button, tag
from tabletop.widgets.controller import Controller
from tabletop.widgets.jupyter.sheet import Sheet, close_all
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
        self._tabs = Sheet(controller.control, "tabletop-tabs")
        self._body = Sheet(controller.control, "tabletop-body")
        self._open = Box([self._body], _dom_classes=["tabletop-panel"])
        self.widget = VBox([self._tabs, self._open], _dom_classes=["tabletop-panels"])
        self._log: LogPanel | None = None
        self._new_game: NewGame | None = None
        self._bodies: dict[str, Callable[[], Content]] = {
            "Log": self._log_and_phases,
            "Beliefs": self._beliefs,
            "Rules": self._rules,
            "In words": self._words,
            "Save": Saving(controller, self._body).draw,
            "New game": lambda: self._form().draw(),
            "Debrief": lambda: debrief(controller, self._body),
        }

    def draw(self) -> None:
        controller, session = self._controller, self._controller.session
        if self._new_game and self._new_game.session is not session:
            self._close_form()
        if controller.tab == "Debrief" and not session.over:
            controller.tab = "Log"
        tab = controller.tab
        tabs = [self._tab(name) for name in self._bodies if name != "Debrief" or session.over]
        group = tag("span", tabs, role="group", aria_label="Panels")
        self._tabs.draw(tag("div", group, timeline(session), cls="tabletop-row"))
        self._open.children = [self._body, *(self._form().editors if tab == "New game" else ())]
        body = None
        try:
            body = tab and tag("div", self._bodies[tab](), data_key=tab)
        finally:  # a panel that fails must not go on showing another seat's secrets
            self._body.draw(body)

    def _tab(self, name: str) -> Content:
        controller = self._controller

        def toggle() -> None:
            controller.tab = None if controller.tab == name else name

        return button(name, toggle, key=f"tab {name}", aria_expanded=controller.tab == name)

    def _log_and_phases(self) -> Content:
        session = self._controller.session
        if self._log is None or self._log.session is not session:
            self._log = LogPanel(session)
        return tag("div", self._log.draw(), phase_diagram(session), cls="tabletop-columns")

    def _beliefs(self) -> Content:
        session = self._controller.session
        body = self._controller.stage.pane.beliefs(session.view, session.match.names)
        return _page("Beliefs", body or tag("p", "There is nothing to believe yet."), "tall")

    def _rules(self) -> Content:
        rules = self._controller.session.match.game.rules
        return _page("The rules", rules_html(rules.markdown), "tabletop-prose tall")

    def _words(self) -> Content:
        session = self._controller.session
        lines = session.view.describe(session.match.names).splitlines()
        return _page("The position in words", [tag("p", line) for line in lines])

    def _form(self) -> NewGame:
        self._new_game = self._new_game or NewGame(self._controller, self._body)
        return self._new_game

    def _close_form(self) -> None:
        self._open.children = [self._body]
        for editor in self._new_game.editors if self._new_game else ():
            close_all(editor)
        self._new_game = None

    def close(self) -> None:
        self._close_form()
        close_all(self.widget)


def _page(label: str, body: Content, cls: str = "") -> Content:
    """A part that scrolls, also by keyboard."""
    return tag("div", body, cls=f"tabletop-page {cls}", tabindex=0, role="group", aria_label=label)
