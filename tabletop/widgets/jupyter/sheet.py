"""A widget of real HTML controls, which knows what the page showed when it was clicked.

A plain `ipywidgets.Button` cannot tell that, so a late click would land on its next meaning.
"""

from collections.abc import Callable, Mapping
from importlib.resources import files
from typing import Any, TypeAlias

from anywidget import AnyWidget
from ipywidgets import Widget
from traitlets import Int, Unicode

from tabletop.core.markup import Content, Handler, join

Guard: TypeAlias = Callable[[Handler], Handler]


def static(name: str) -> str:
    """The text of one of the table's style sheets or scripts."""
    return files("tabletop.widgets").joinpath("static", name).read_text(encoding="utf-8")


class Sheet(AnyWidget):
    """Shows HTML. A redraw keeps the focus, the scrolling and what has been typed.

    Args:
        guard: Wraps every handler, so that its errors reach the table: pass `host.guard`.
        classes: CSS classes. With "tabletop-choices", the sheet takes up the keyboard's focus
            when the control that had it has gone.
    """

    _esm = Unicode(static("sheet.js")).tag(sync=True)
    html = Unicode().tag(sync=True)
    edition = Int().tag(sync=True)

    def __init__(self, guard: Guard, *classes: str) -> None:
        super().__init__(_dom_classes=("tabletop-sheet", *classes))
        self._about: object = None
        self._handlers: Mapping[str, Handler] = {}
        self._receive = guard(self._act)
        self.on_msg(lambda _, message, buffers: self._receive(message, buffers))

    def draw(self, *parts: Content, about: object = None) -> None:
        """Show the parts. Once `about` (as a rule, the view) changes, older clicks are ignored."""
        html = join(*parts)
        with self.hold_sync():
            if about is not self._about and about != self._about:
                self.edition += 1
            self._about, self._handlers, self.html = about, html.handlers, html.text

    def clear(self) -> None:
        self.draw()

    def download(self, name: str, text: str) -> None:
        """Hand a file to the page that clicked last. No widget keeps it."""
        self.send({"download": name}, [text.encode("utf-8")])

    def reveal(self, selector: str) -> None:
        """Scroll the page that clicked last to another part of the table."""
        self.send({"reveal": selector})

    def _act(self, message: Mapping[str, Any], buffers: list[Any]) -> None:
        handler = self._handlers.get(message.get("act", ""))
        if handler is None or message.get("edition") != self.edition:
            return
        if buffers:
            handler(bytes(buffers[0]))
        elif "value" in message:
            handler(message["value"])
        else:
            handler()


def close_all(widget: Widget) -> None:
    """Close a widget with its children, layouts and styles, which `close` alone leaves alive."""
    for child in getattr(widget, "children", ()):
        close_all(child)
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    widget.close()
    for part in parts:
        if isinstance(part, Widget):
            part.close()
