"""A table's frames as JSON, for a worker's port or a socket."""

import json
from collections.abc import Callable
from typing import Any

from tabletop.table.page import Frame


class JsonDisplay:
    """A display that sends a table's frames as JSON.

    A frame or a style sheet is sent only when it changes.
    """

    def __init__(self, send: Callable[[str], object]) -> None:
        self._send, self._css = send, ""
        self._shown: dict[str, Any] = {}

    def show(self, frame: Frame) -> None:
        css = {"css": frame.css} if frame.css != self._css else {}
        self._css = frame.css
        shown = {"html": frame.with_svg(), "edition": frame.edition}
        if css or shown != self._shown:
            self._shown = shown
            self.tell(shown | css)

    def tell(self, message: dict[str, Any]) -> None:
        self._send(json.dumps(message))
