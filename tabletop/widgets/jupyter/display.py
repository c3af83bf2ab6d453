"""The table's frames in a Jupyter widget: the HTML in a trait, and each picture on a canvas."""

from collections.abc import Callable, Mapping
from typing import Any

from anywidget import AnyWidget
from traitlets import Dict, Int, Unicode

from tabletop.widgets.jupyter.canvas import Surface
from tabletop.widgets.page import SCRIPTS, Frame, static


class WidgetDisplay(AnyWidget):
    """Its `canvases` name the widget that fills each slot of the HTML."""

    _esm = Unicode("\n".join(map(static, SCRIPTS)) + static("jupyter.js")).tag(sync=True)
    css = Unicode().tag(sync=True)
    html = Unicode().tag(sync=True)
    edition = Int().tag(sync=True)
    canvases = Dict().tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self.receive: Callable[[Mapping[str, Any]], object] = lambda message: None
        self.surfaces: dict[str, Surface] = {}
        self._frame = Frame()
        self._code: dict[str, Any] = {}
        self.on_msg(self._received)

    def show(self, frame: Frame) -> None:
        self._frame = frame
        for key, surface in list(self.surfaces.items()):
            picture = frame.pictures.get(key)
            if picture is None or (picture.width, picture.height) != surface.size:
                self.surfaces.pop(key).close()
        for key, picture in frame.pictures.items():
            if key not in self.surfaces:
                self.surfaces[key] = Surface(picture.width, picture.height)
            self.surfaces[key].draw(picture.scene, frame.viewer)
        with self.hold_sync():
            self.css, self.html, self.edition = frame.css, frame.html, frame.edition
            self.canvases = {key: each.canvas.model_id for key, each in self.surfaces.items()}

    def tell(self, message: dict[str, Any]) -> None:
        """A message is no part of the widget's state, so no saved notebook holds it."""
        if "code" in message:
            self._code = message
        self.send(message)

    def _received(self, _: object, message: dict[str, Any], buffers: list[Any]) -> None:
        if "again" in message:  # the connection is back, and anything may have been lost
            self._close_surfaces()
            self.show(self._frame)
            self.send_state()
        if "act" not in message:  # a page that has just loaded has missed the messages so far
            self.send(self._code)
        try:
            self.receive(message | {"value": bytes(buffers[0])} if buffers else message)
        finally:
            self.send({"heard": True})

    def _close_surfaces(self) -> None:
        while self.surfaces:
            self.surfaces.popitem()[1].close()

    def close(self) -> None:
        self._close_surfaces()
        if self.comm:
            self.layout.close()
        super().close()
