"""The table's frames in a Jupyter widget: the HTML in a trait, with its pictures as SVG."""

from collections.abc import Callable, Mapping
from typing import Any
from uuid import uuid4

from anywidget import AnyWidget
from traitlets import Dict, Int, Unicode

from tabletop.table.page import SCRIPTS, Frame, static


class WidgetDisplay(AnyWidget):
    """A widget that shows frames. A subclass may fill slots with the widgets in `canvases`."""

    _esm = Unicode("\n".join(map(static, SCRIPTS)) + static("jupyter.js")).tag(sync=True)
    id = Unicode().tag(sync=True)
    css = Unicode().tag(sync=True)
    html = Unicode().tag(sync=True)
    edition = Int().tag(sync=True)
    canvases = Dict().tag(sync=True)

    def __init__(self) -> None:
        # jupyter.js is given only a stand-in for the model, and may miss all but the first state.
        name = uuid4().hex
        super().__init__(model_id=name, id=name)
        self.receive: Callable[[Mapping[str, Any]], object] = lambda message: None
        self._frame = Frame()
        self._code: dict[str, Any] = {}
        self.on_msg(self._received)

    def show(self, frame: Frame) -> None:
        self._frame = frame
        html, canvases = self._fill_slots(frame)
        with self.hold_sync():
            self.css, self.html, self.edition = frame.css, html, frame.edition
            self.canvases = canvases

    def _fill_slots(self, frame: Frame) -> tuple[str, dict[str, str]]:
        return frame.with_svg(), {}

    def _empty_slots(self) -> None:
        """Free the widgets that fill the slots."""

    def tell(self, message: dict[str, Any]) -> None:
        """Send a message to the page. It is no widget state, so no saved notebook holds it."""
        if "code" in message:
            self._code = message
        self.send(message)

    def _received(self, _: object, message: dict[str, Any], buffers: list[Any]) -> None:
        if "again" in message:  # the connection is back, and anything may have been lost
            self._empty_slots()
            self.show(self._frame)
            self.send_state()
        if "act" not in message:  # a page that has just loaded has missed the messages so far
            self.send(self._code)
        try:
            self.receive(message | {"value": bytes(buffers[0])} if buffers else message)
        finally:
            self.send({"heard": True})

    def close(self) -> None:
        self._empty_slots()
        if self.comm:
            self.layout.close()
        super().close()
