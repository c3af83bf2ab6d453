"""The Save panel: downloads, opening a file or a share code, and resuming."""

from importlib import import_module

from tabletop import files
from tabletop.core import TRUTH
from tabletop.core.markup import Content, button, tag
from tabletop.widgets.controller import Controller
from tabletop.widgets.jupyter.sheet import Sheet


class Saving:
    def __init__(self, controller: Controller, sheet: Sheet) -> None:
        self._controller, self._sheet = controller, sheet
        self._problem: str | None = None

    def draw(self) -> Content:
        controller, found = self._controller, self._controller.autosave.resumable
        over = controller.session.over
        autosave = "This table saves after every move." if controller.autosave.store else ""
        keep = [
            tag("h3", "Keep this game"),
            tag("p", f"{autosave} A saved game holds every secret."),
            tag("div", button("Download the game", self._download), cls="tabletop-row"),
            tag("p", "A finished game also makes a replay: one web page that needs no Python."),
            tag(
                "div",
                button("Download a replay", lambda: self._replay(None), disabled=not over),
                button("Replay with the truth", lambda: self._replay(TRUTH), disabled=not over),
                cls="tabletop-row",
            ),
        ]
        code = tag("input", name="code", autocomplete="off", spellcheck="false", required=True)
        load = [
            tag("h3", "Open another"),
            tag(
                "label",
                "A saved game",
                tag("input", type="file", on=self._open, aria_label="A saved game"),
                cls="tabletop-row",
            ),
            tag(
                "form",
                tag("label", "A share code", code),
                tag("button", "Open the code", type="submit"),
                on=lambda fields: self._open(fields["code"]),
                aria_label="Paste a share code",
                cls="tabletop-row",
            ),
            found and button(f"Resume {found.saved_at:%d %b, %H:%M}", controller.resume_saved),
            tag("p", self._problem, role="status", cls="tabletop-problem"),
        ]
        return tag("div", tag("div", keep), tag("div", load), cls="tabletop-page tabletop-halves")

    def _download(self) -> None:
        match = self._controller.session.match
        self._sheet.download(files.file_name(match), files.to_text(match))

    def _replay(self, seat: int | None) -> None:
        match = self._controller.session.match
        page = import_module("tabletop.replay").to_html(match, seat)
        self._sheet.download(files.file_name(match, ".html"), page)

    def _open(self, data: str | bytes | None) -> None:
        """`data` is None for a file that the page found too big to send."""
        try:
            if data is None:
                raise files.LoadError("This file is far too big to be a saved game.")
            restored = files.restore(data)
        except files.LoadError as error:
            self._problem = f"Not opened. {error}"
            return
        self._problem = None
        self._controller.take_up(restored, "The game is open where it stood.")
        self._sheet.reveal(".tabletop-bar")
